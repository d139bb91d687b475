"""The oxidation states of metals that only a name needs, beyond their usual charges."""

from chem.core.elements import ELEMENTS
from chem.core.ions import Ions

# Met in halides and oxides. Model-labelled.
_RARER = {
    **{"Cr": (4, 5), "Mn": (5,), "Co": (4,), "Ni": (4,), "Cu": (3,), "Zr": (2, 3), "Hf": (3,)},
    **{"Nb": (2, 4), "Mo": (2, 5), "Tc": (5, 6), "Ru": (5, 6), "Rh": (4, 5, 6), "Ta": (3, 4)},
    **{"W": (2, 3, 5), "Re": (3, 5), "Os": (5, 6), "Ir": (5, 6), "Pt": (5, 6), "Au": (5,)},
}
_WITH_RARER = {"F", "Cl", "Br", "I", "O"}
_WITH_HIGH = {*_WITH_RARER, "S"}

MIXED_OXIDES = {
    "Fe3O4": "iron(II,III) oxide",
    "Co3O4": "cobalt(II,III) oxide",
    "Mn3O4": "manganese(II,III) oxide",
    "Pb3O4": "lead(II,IV) oxide",
}


def states(metal: str, anion: str, ions: Ions) -> list[int]:
    """The metal's states beside this anion. Few anions survive a high state, or a rare one."""
    usual = [charge for charge in ions.charges[metal] if charge <= 4 or anion in _WITH_HIGH]
    return [*usual, *(_RARER.get(metal, ()) if anion in _WITH_RARER else ())]


def could_have(metal: str, state: int, ions: Ions) -> bool:
    """Exercises ask for platinum(III) bromide, but sodium(II) chloride is a mistake."""
    known = (*ions.charges[metal], *_RARER.get(metal, ()))
    if state in known:
        return True
    is_transition = ELEMENTS[metal].number in (*range(22, 30), *range(40, 47), *range(72, 80))
    return is_transition and 0 < state < max(known)
