"""The rack from which a substance is made. It holds the usual wrong answers too."""

import math
from collections import Counter

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.naming.salts import Salt

_STACKS = {"H": 12, "O": 12, "C": 6}  # the same whatever the answer, so that they tell nothing
_STACK, _KINDS, _SPARE, _MOST_IONS = 4, 6, 2, 3
# Elements whose symbols pupils take for each other's, and then some to make up the number.
_MIX_UPS = (
    *("Na S N", "K P", "Fe I F", "Cu Co C", "Mg Mn", "Ag S Au", "Pb Li P", "Sn Ti", "Ca C"),
    *("Cl C", "Br B", "Ba B", "Be B", "Ni N", "Cr C", "Co Cu", "Mn Mg", "Si S", "F Fe", "P K"),
    *("S Na", "N Ni", "I Fe", "Al Ag", "Hg Mg", "Au Ag", "Cs Ca", "B Br"),
)
_MISTAKEN = {row.split()[0]: row.split()[1:] for row in _MIX_UPS}
_FILLERS = ("C", "N", "S", "Cl")


def _most_needed(formula: Formula, salt: Salt | None) -> Counter[str]:
    """Returns the tiles for a salt in any usual ratio, or else for the answer and some more."""
    if salt is None:
        return Counter({symbol: count + _SPARE for symbol, count in formula.composition})
    times = max(_MOST_IONS, salt.cation.charge, -salt.anion.charge)
    pair = Counter(dict(salt.cation.composition)) + Counter(dict(salt.anion.composition))
    return Counter({symbol: count * times for symbol, count in pair.items()}) | Counter(
        formula.counts
    )


def generous_rack(formula: Formula, salt: Salt | None) -> tuple[str, ...]:
    """Returns whole stacks of a few elements, by atomic number.

    Hydrogen and oxygen are always there, so it doesn't tell a sulfide from a sulfate.
    """
    needed = _most_needed(formula, salt)
    own = list(dict.fromkeys(("H", "O", *needed)))
    mistaken = [_MISTAKEN.get(symbol, []) for symbol in own]
    likeliest = [symbol for symbols in mistaken for symbol in symbols[:1]]
    others = [symbol for symbols in mistaken for symbol in symbols[1:]]
    kinds = list(dict.fromkeys((*own, *likeliest, *others, *_FILLERS)))[: max(_KINDS, len(own) + 1)]
    rack: list[str] = []
    for symbol in sorted(kinds, key=lambda symbol: ELEMENTS[symbol].number):
        stack = _STACKS.get(symbol, _STACK)
        rack += [symbol] * stack * max(1, math.ceil(needed[symbol] / stack))
    return tuple(rack)
