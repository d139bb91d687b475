"""CAS Registry Numbers."""


def has_check_digit(number: str) -> bool:
    """Says whether the last digit fits the others.

    >>> has_check_digit("64-17-5"), has_check_digit("64-17-6")
    (True, False)
    """
    check, *digits = map(int, reversed(number.replace("-", "")))
    return sum(place * digit for place, digit in enumerate(digits, 1)) % 10 == check
