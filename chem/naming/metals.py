"""The states in which a metal is named."""

from chem.core.elements import ELEMENTS, HALOGENS
from chem.core.states import HIGHEST_CHARGE, STATES

_WITH_HIGH = {*HALOGENS - {"At"}, "O", "S"}

MIXED_OXIDES = {
    "Fe3O4": "iron(II,III) oxide",
    "Co3O4": "cobalt(II,III) oxide",
    "Mn3O4": "manganese(II,III) oxide",
    "Pb3O4": "lead(II,IV) oxide",
}


def states(metal: str, anion: str) -> list[int]:
    """Returns the metal's states beside this anion. High and rare ones need certain anions."""
    row = STATES[metal]
    usual = [state for state in row.usual if state <= HIGHEST_CHARGE or anion in _WITH_HIGH]
    return [*usual, *row.rarer_beside([anion])]


def could_have(metal: str, state: int) -> bool:
    """Returns whether a name may state it: platinum(III) may be asked for, but not sodium(II)."""
    known = STATES[metal].every
    is_transition = ELEMENTS[metal].number in (*range(22, 30), *range(40, 47), *range(72, 80))
    return state in known or (is_transition and 0 < state < max(known))
