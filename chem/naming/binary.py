"""Compounds of two non-metals, named with prefixes."""

from chem.core.elements import ELEMENTS, NOBLE_GASES
from chem.core.states import STATES
from chem.naming.counting import PREFIXES

IDES = {
    **{"C": "carbide", "As": "arsenide", "P": "phosphide", "N": "nitride", "Te": "telluride"},
    **{"Se": "selenide", "S": "sulfide", "I": "iodide", "Br": "bromide", "Cl": "chloride"},
    **{"O": "oxide", "F": "fluoride"},
}
# The order in which formulas put them.
_ORDER = ("B", "Si", "C", "As", "P", "N", "Te", "Se", "S", "At", "I", "Br", "Cl", "O", "F")
# The most bonds that each can make, and those that it makes as the second element.
HIGHEST = {symbol: max(map(abs, STATES[symbol].every)) for symbol in _ORDER}
BONDS = {symbol: -min(STATES[symbol].usual) for symbol in IDES}

_NITRIDES = {("S", "N"), ("Se", "N")}  # books write S4N4
UNPREFIXED = {("B", "N"), ("B", "P"), ("B", "As"), ("Si", "C")}
_CAGES = {("P", 4), ("As", 4)}
_FRAMES = {("S", 4, "N", 4), ("Se", 4, "N", 4), ("Si", 3, "N", 4), ("P", 3, "N", 5)}


def _could_bond(first: str, m: int, second: str, n: int) -> bool:
    if first not in HIGHEST:
        is_noble = m == 1 and first in NOBLE_GASES
        return is_noble and n * BONDS[second] in STATES[first].rarer_beside([second])
    in_order = _ORDER.index(first) < _ORDER.index(second) or (first, second) in _NITRIDES
    return in_order and min(m, 2) <= n * BONDS[second] <= m * HIGHEST[first]


def prefix_name(first: str, m: int, second: str, n: int) -> str | None:
    """Returns the name of m atoms of the first element and n of the second.

    >>> prefix_name("N", 2, "O", 1), prefix_name("S", 1, "O", 4)
    ('dinitrogen monoxide', None)
    """
    if second not in IDES or max(m, n) >= len(PREFIXES) or not _could_bond(first, m, second, n):
        return None
    if m == n == 1 and (first, second) in UNPREFIXED:
        return f"{ELEMENTS[first].name} {IDES[second]}"
    if m == n == 1 and BONDS[second] in STATES[first].paired:
        return None  # the name would be taken for the doubled molecule, such as S2Cl2
    prefix = PREFIXES[n].rstrip("ao") if second == "O" else PREFIXES[n]
    return f"{PREFIXES[m] if m > 1 else ''}{ELEMENTS[first].name} {prefix}{IDES[second]}"


def hides_isomers(first: str, m: int, second: str, n: int) -> bool:
    """Returns whether a name with prefixes would fit several chains or rings."""
    if first == "C":
        return m > 1 or second in ("N", "P", "As")
    is_cage = (first, m) in _CAGES and second in ("O", "S", "Se") and n >= 3
    return m > 2 and not is_cage and (first, m, second, n) not in _FRAMES
