"""The VSEPR shape of a molecule or ion that has one main-group centre."""

from typing import NamedTuple

from chem.bonding.electrons import OUTER_ELECTRONS, keeps_octet, unshared
from chem.core.elements import METALS
from chem.core.formula import hill_formula
from chem.core.structure import Graph

# By the centre's bonded atoms and lone pairs.
_SHAPES = {
    (2, 0): ("linear", "180°"),
    (2, 1): ("bent", "usually less than 120°"),
    (2, 2): ("bent", "usually less than 109.5°"),
    (2, 3): ("linear", "180°"),
    (3, 0): ("trigonal planar", "120°"),
    (3, 1): ("trigonal pyramidal", "usually less than 109.5°"),
    (3, 2): ("t-shaped", "about 90°"),
    (4, 0): ("tetrahedral", "109.5°"),
    (4, 1): ("seesaw", "about 90°, and less than 120°"),
    (4, 2): ("square planar", "90°"),
    (5, 0): ("trigonal bipyramidal", "90° and 120°"),
    (5, 1): ("square pyramidal", "about 90°"),
    (5, 2): ("pentagonal planar", "72°"),
    (6, 0): ("octahedral", "90°"),
    (7, 0): ("pentagonal bipyramidal", "72° and 90°"),
}
# Measured angles that textbooks quote, or that the rule of thumb misses, by Hill formula.
_MEASURED = {
    **{"H2O": 104.5, "H3N": 107, "H2S": 92, "H3P": 93.5, "F3N": 102, "F2O": 103},
    **{"Cl2O": 111, "Br2O": 112, "O2S": 119, "O3": 117, "NO2": 134, "ClO2": 117.5},
}


class Shape(NamedTuple):
    name: str
    centre: int
    angle: str | None


def hub_of(graph: Graph) -> int | None:
    """Returns the atom that holds all the others, if they have no other bonds."""
    arms = len(graph.atoms) - 1
    hubs = (atom for atom, around in enumerate(graph.neighbours) if len(around) == arms)
    return next(hubs, None) if len(graph.bonds) == arms > 1 else None


def _follows_vsepr(graph: Graph, hub: int, electrons: int) -> bool:
    centre, around = graph.atoms[hub].element, graph.neighbours[hub]
    if any(graph.atoms[arm].element in METALS for arm in around):
        return False
    if keeps_octet(centre) and electrons + 2 * sum(around.values()) > 8:
        return False
    if electrons % 2:  # NO2 and ClO2 are bent, but CH3 is flat and CF3 is not
        return len(around) == 2 and electrons < 4
    if centre in ("Tl", "Pb", "Bi", "Po") and electrons and len(around) > 3:
        return False  # so heavy an atom's pair may take up no room
    return centre == "Be" or OUTER_ELECTRONS[centre] > 2


def shape_of(graph: Graph) -> Shape | None:
    """Returns the VSEPR shape, or None unless there is one centre that follows the model."""
    hub = hub_of(graph)
    electrons = None if hub is None else unshared(graph)[hub]
    if hub is None or electrons is None or not _follows_vsepr(graph, hub, electrons):
        return None
    arms, hill = graph.neighbours[hub], hill_formula(graph.composition)
    if (hill, graph.charge) in (("F6Xe", 0), ("F6I", -1)):
        return Shape("distorted octahedral", hub, None)
    if (key := (len(arms), (electrons + 1) // 2)) not in _SHAPES:
        return None
    name, angle = _SHAPES[key]
    if not graph.charge and hill in _MEASURED:
        return Shape(name, hub, f"{_MEASURED[hill]}°")
    is_uneven = len({graph.atoms[arm].element for arm in arms}) > 1
    if is_uneven and name != "linear" and angle[0].isdigit():
        angle = f"about {angle}"
    return Shape(name, hub, None if electrons % 2 else angle)
