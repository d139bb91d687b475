"""Separates a typed formula from its charge, in any of the styles that people write."""

import re

from chem.core.elements import ELEMENTS
from chem.core.grammar import FormulaError
from chem.text.tidying import RAISED, lowered

MAX_CHARGE = 99

_SIGNS = r"(?P<signs>\+{1,8}|-{1,8})"
_AROUND_CHARGE = ((r"\^? *\(", r"\)"), (r"\^? *\{", r"\}"), (r"\[", r"\]"), (r"[\^/] *", ""))
_PLAIN_CHARGES = [
    re.compile(rf"{before}{body}{after} *$")
    for before, after in _AROUND_CHARGE
    for body in (rf"(?P<size>[0-9]*) *{_SIGNS}", r"(?P<signs>[+-]) *(?P<size>[0-9]+)")
] + [
    re.compile(rf"(?<= )(?P<size>[0-9]+) *{_SIGNS} *$"),
    re.compile(r"(?P<signs>[+-]) *(?P<size>[0-9]+) *$"),
    re.compile(rf"(?<![0-9+-])(?P<size>){_SIGNS} *$"),
    re.compile(r"(?P<size>)(?P<signs>\+{2,8}|-{2,8}) *$"),
]
_RAISED_CHARGE = re.compile(rf"\^?[{RAISED}]*[⁺⁻][{RAISED}]* *$|[{RAISED}]+[+-] *$")
_DIGITS_AND_SIGN = re.compile(r"(?P<digits>[0-9]+)(?P<sign>[+-]) *$")
_ALL_IN_BRACKETS = re.compile(r"( *)\[([^][]+[+-][0-9]*)\]")  # [NH4+]


def charge_readings(text: str, original: str) -> list[tuple[str, int | None]]:
    """Returns each way to separate a formula from its charge, the likeliest first."""
    if enclosed := _ALL_IN_BRACKETS.fullmatch(text):
        text = f"{enclosed[1]} {enclosed[2]}"
    if raised := _RAISED_CHARGE.search(text):
        text = f"{text[: raised.start()]}^{lowered(raised[0]).lstrip('^')}"
    for pattern in _PLAIN_CHARGES:
        if found := pattern.search(text):
            size = int(found["size"] or len(found["signs"]))
            if size > MAX_CHARGE:
                raise FormulaError(f"A charge can't be above {MAX_CHARGE}", found.start() + 1)
            return [(text[: found.start()], size if found["signs"][0] == "+" else -size)]
    found = _DIGITS_AND_SIGN.search(text)
    return _count_or_charge(found, original) if found else [(text, None)]


def _count_or_charge(found: re.Match[str], original: str) -> list[tuple[str, int | None]]:
    """Returns the readings of a digit before a sign, which may be a count or the charge's size."""
    text = found.string
    sign, last = 1 if found["sign"] == "+" else -1, found.end("digits") - 1
    as_count, as_charge = (text[: last + 1], sign), (text[:last], sign * int(text[last]))
    if (original[last] != text[last] and original[last] in "₀₁₂₃₄₅₆₇₈₉") or text[last] == "0":
        return [as_count]
    if found["digits"] == "1":
        return [as_charge]  # Na1+
    stem = text[: found.start()].strip()
    lone = stem.capitalize() in ELEMENTS and (not stem.isupper() or len(stem) == 1)
    if len(found["digits"]) == 1 and (lone or stem.endswith("]")):
        return [as_charge, as_count]  # Fe3+, [AsO4]3-
    if len(found["digits"]) > 1 and text[last] in "234" and not stem.endswith(("C", "H")):
        return [as_charge, as_count]  # SO42-
    return [as_count, as_charge]
