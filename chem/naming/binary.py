"""Compounds of two non-metals, named with prefixes."""

from chem.core.elements import ELEMENTS

PREFIXES = (
    *("", "mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona", "deca"),
    *("undeca", "dodeca"),
)
IDES = {
    **{"C": "carbide", "As": "arsenide", "P": "phosphide", "N": "nitride", "Te": "telluride"},
    **{"Se": "selenide", "S": "sulfide", "I": "iodide", "Br": "bromide", "Cl": "chloride"},
    **{"O": "oxide", "F": "fluoride"},
}
# In the order that formulas put them, each with the most bonds that it can make.
HIGHEST = {
    **{"B": 3, "Si": 4, "C": 4, "As": 5, "P": 5, "N": 5, "Te": 6, "Se": 6, "S": 6},
    **{"At": 7, "I": 7, "Br": 7, "Cl": 7, "O": 2, "F": 1},
}
BONDS = {"C": 4, "As": 3, "P": 3, "N": 3, "Te": 2, "Se": 2, "S": 2, "O": 2} | dict.fromkeys(
    ("I", "Br", "Cl", "F"), 1
)

_ORDER = list(HIGHEST)
_NITRIDES = {("S", "N"), ("Se", "N")}  # books write S4N4
_NOBLE = {
    *(("Xe", "F", count) for count in (2, 4, 6)),
    *(("Xe", "O", count) for count in (2, 3, 4)),
    *(("Xe", "Cl", 2), ("Kr", "F", 2), ("Rn", "F", 2)),
}
UNPREFIXED = {("B", "N"), ("B", "P"), ("B", "As"), ("Si", "C")}
_CAGES = {("P", 4), ("As", 4)}
_FRAMES = {("S", 4, "N", 4), ("Se", 4, "N", 4), ("Si", 3, "N", 4), ("P", 3, "N", 5)}


def _could_bond(first: str, m: int, second: str, n: int) -> bool:
    if first not in HIGHEST:
        return m == 1 and (first, second, n) in _NOBLE
    in_order = _ORDER.index(first) < _ORDER.index(second) or (first, second) in _NITRIDES
    return in_order and min(m, 2) <= n * BONDS[second] <= m * HIGHEST[first]


def prefix_name(first: str, m: int, second: str, n: int) -> str | None:
    """The name of m atoms of the first element and n of the second.

    >>> prefix_name("N", 2, "O", 1), prefix_name("S", 1, "O", 4)
    ('dinitrogen monoxide', None)
    """
    if second not in IDES or max(m, n) >= len(PREFIXES) or not _could_bond(first, m, second, n):
        return None
    if m == n == 1 and (first, second) in UNPREFIXED:
        return f"{ELEMENTS[first].name} {IDES[second]}"
    if m == n == 1 and first in ("S", "Se") and BONDS[second] == 1:
        return None  # sulfur monochloride is the everyday name of S2Cl2
    prefix = PREFIXES[n].rstrip("ao") if second == "O" else PREFIXES[n]
    return f"{PREFIXES[m] if m > 1 else ''}{ELEMENTS[first].name} {prefix}{IDES[second]}"


def hides_isomers(first: str, m: int, second: str, n: int) -> bool:
    """A carbon skeleton, or a longer chain or ring of anything, needs more than its counts."""
    if first == "C":
        return m > 1 or second in ("N", "P", "As")
    is_cage = (first, m) in _CAGES and second in ("O", "S", "Se") and n >= 3
    return m > 2 and not is_cage and (first, m, second, n) not in _FRAMES
