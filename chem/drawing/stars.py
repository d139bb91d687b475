"""Places the atoms around a single centre so that its shape shows."""

import cmath
import math
from enum import Enum
from typing import NamedTuple

from chem.bonding.electrons import lent_bonds, shared
from chem.bonding.shapes import hub_of, shape_of
from chem.core.elements import HALOGENS, METALS
from chem.core.structure import Graph
from chem.drawing.overlaps import BOND_LENGTH


class Depth(Enum):
    FLAT = "flat"
    NEAR = "near"  # a wedge
    FAR = "far"  # dashes


class Arm(NamedTuple):
    tip: complex
    depth: Depth


# The directions in degrees of the arms in the page, before it and behind it. Atoms that pull
# least take the first places, as they take the equator of a bipyramid.
_FLAT, _NEAR, _FAR = Depth
_OCTAHEDRON = ((90, _FLAT), (-90, _FLAT), (-28, _NEAR), (208, _NEAR), (28, _FAR), (152, _FAR))
_VIEWS: dict[str, tuple[tuple[float, Depth], ...]] = {
    "linear": ((180, _FLAT), (0, _FLAT)),
    "bent": ((215, _FLAT), (-35, _FLAT)),
    "trigonal planar": ((90, _FLAT), (210, _FLAT), (-30, _FLAT)),
    "trigonal pyramidal": ((205, _FLAT), (-72, _NEAR), (-22, _FAR)),
    "t-shaped": ((-90, _FLAT), (180, _FLAT), (0, _FLAT)),
    "tetrahedral": ((90, _FLAT), (200, _FLAT), (-68, _NEAR), (-16, _FAR)),
    "seesaw": ((-27, _NEAR), (27, _FAR), (90, _FLAT), (-90, _FLAT)),
    "square planar": _OCTAHEDRON[2:],
    "trigonal bipyramidal": ((180, _FLAT), (-27, _NEAR), (27, _FAR), (90, _FLAT), (-90, _FLAT)),
    "square pyramidal": (_OCTAHEDRON[0], *_OCTAHEDRON[2:]),
    "pentagonal planar": tuple((90 + 72 * arm, _FLAT) for arm in range(5)),
    "octahedral": _OCTAHEDRON,
    "distorted octahedral": (
        (105, _FLAT),
        (-90, _FLAT),
        *_OCTAHEDRON[2:4],
        (15, _FAR),
        (160, _FAR),
    ),
    "pentagonal bipyramidal": (
        *((90, _FLAT), (-90, _FLAT), (180, _FLAT)),
        *((-20, _NEAR), (222, _NEAR), (20, _FAR), (138, _FAR)),
    ),
}
_TETRAHEDRAL_METALS = ("Ti", "V", "Nb", "Cr", "Mo", "W", "Mn", "Tc", "Re", "Fe", "Ru", "Os")
_PULL = {"F": 3, "Cl": 2, "Br": 1}


def _likely_view(graph: Graph, hub: int) -> str:
    """Returns the likely shape of a centre that VSEPR leaves out, as in MnO4⁻, or else ""."""
    centre, outer = (
        graph.atoms[hub].element,
        [graph.atoms[a].element for a in graph.neighbours[hub]],
    )
    if len(outer) == 2:
        return "bent" if centre not in METALS and graph.unshared_electrons(hub) > 0 else "linear"
    if lent_bonds(graph) or not set(outer) <= {"O", "S", *HALOGENS}:
        return ""
    if len(outer) == 4 and centre in _TETRAHEDRAL_METALS:
        return "tetrahedral"
    return "octahedral" if len(outer) == 6 else ""


def arms(graph: Graph) -> dict[int, Arm]:
    """Returns where each outer atom lies from the centre, or nothing unless there is one centre."""
    if (hub := hub_of(graph)) is None:
        return {}
    around, shape = graph.neighbours[hub], shape_of(graph)
    view = _VIEWS.get(shape.name if shape else _likely_view(graph, hub))
    view = view or tuple((90 + 360 * arm / len(around), _FLAT) for arm in range(len(around)))
    length = max(BOND_LENGTH, len(around) * 0.29)

    def rank(atom: int) -> tuple[int, int]:
        return -around[atom], _PULL.get(graph.atoms[atom].element, 0)

    return {
        atom: Arm(cmath.rect(length, math.radians(turn)), depth)
        for atom, (turn, depth) in zip(sorted(around, key=rank), view, strict=True)
    }


def as_drawn(graph: Graph) -> Graph:
    """Returns the graph with ordinary bonds for the lent pairs of an ion that has a shape.

    A bond of AlF6³⁻ can't be drawn as both a wedge and an arrow.
    """
    if not (lent := lent_bonds(graph)):
        return graph
    pieces = zip(graph.pieces(), graph.parts, strict=True)
    shaped = {atom for piece, part in pieces if shape_of(part) for atom in piece}
    return shared(graph, [bond for bond in lent if bond[0] in shaped])
