"""What counts in Organic Chemistry Mode."""

from chem.elements import HALOGENS, METALS
from chem.structure import Graph

_UREA = (("C", 1), ("H", 4), ("N", 2), ("O", 1))
_PARTNERS = HALOGENS | {"C", "H"}


def is_organic(graph: Graph) -> bool:
    """A C-C, C-H or C-halogen bond, or urea; but no oxide, sulfide, cyanide or carbide."""
    atoms, around = graph.atoms, graph.neighbours
    carbons = [index for index, atom in enumerate(atoms) if atom.element == "C"]
    others = {atom.element for atom in atoms} - {"C"}
    if not carbons or others <= {"O", "S"} or others <= METALS | {"B", "Si"}:
        return False
    if graph.composition == _UREA and len(graph.pieces()) == 1:
        return sorted(atoms[other].element for other in around[carbons[0]]) == ["N", "N", "O"]
    for carbon in carbons:
        partners = [(atoms[other].element, order) for other, order in around[carbon].items()]
        # A cyanide carbon counts only through a neighbour that is more than another cyanide.
        if ("N", 3) not in partners and any(e in _PARTNERS for e, _ in partners):
            return True
    return False
