"""Where a structure's outer electrons are: lone pairs, and the pairs that ligands lend."""

from typing import NamedTuple

from chem.core.elements import ELEMENTS, METALS, VALENCIES
from chem.core.structure import Atom, Graph, Structure
from chem.core.substance import Kind

_GROUPS = (
    *("H Li Na K Rb Cs Fr", "He Be Mg Ca Sr Ba Ra", "B Al Ga In Tl", "C Si Ge Sn Pb"),
    *("N P As Sb Bi", "O S Se Te Po", "F Cl Br I At", "Ne Ar Kr Xe Rn"),
)
# The main groups, where the Lewis model holds.
OUTER_ELECTRONS = {s: count for count, group in enumerate(_GROUPS, 1) for s in group.split()}
_HYDRIDE_HOSTS = METALS | {"B"}


class Loan(NamedTuple):
    """An atom's bonds to metals, where it has more bonds than its own electrons explain."""

    hosts: list[int]
    pairs: int  # fewer than the hosts in a bridge, as in Ga2H6


def keeps_octet(element: str) -> bool:
    """Returns whether the element's outer shell holds at most eight electrons."""
    return ELEMENTS[element].number <= 10


def _usual_bonds(atom: Atom, made: int) -> int:
    if atom.charge or not VALENCIES[atom.element]:
        electrons = OUTER_ELECTRONS.get(atom.element, 8) - atom.charge
        return min(electrons, (2 if atom.element == "H" else 8) - electrons)
    return max((valency for valency in VALENCIES[atom.element] if valency <= made), default=made)


def loans(graph: Graph) -> dict[int, Loan]:
    """Returns the atoms that lend electron pairs: ligands, and the hydrogen bridges of boranes."""
    atoms, neighbours, found = graph.atoms, graph.neighbours, {}
    centres = [at for at, (element, _) in enumerate(atoms) if element in _HYDRIDE_HOSTS]
    for index in sorted({other for centre in centres for other in neighbours[centre]}):
        around = neighbours[index]
        element, made = atoms[index].element, sum(around.values())
        takers = _HYDRIDE_HOSTS if element == "H" else METALS
        hosts = [other for other in around if atoms[other].element in takers]
        if hosts and element not in METALS and all(around[host] == 1 for host in hosts):
            spare = made - _usual_bonds(atoms[index], made)
            if spare > 0:
                found[index] = Loan(hosts, min(spare, len(hosts)))
    return found


def lent_bonds(graph: Graph) -> list[tuple[int, int]]:
    """Returns each (ligand, metal) whose bond is a pair from the ligand alone."""
    whole = ((atom, loan) for atom, loan in loans(graph).items() if loan.pairs == len(loan.hosts))
    return [(atom, host) for atom, loan in whole for host in loan.hosts]


def shared(graph: Graph, lent: list[tuple[int, int]]) -> Graph:
    """Returns the graph with these lent pairs as ordinary bonds.

    Al³⁺ with six F⁻ becomes Al³⁻ with six F.
    """
    atoms = list(graph.atoms)
    for ligand, metal in lent:
        for index, change in ((ligand, 1), (metal, -1)):
            atoms[index] = Atom(atoms[index].element, atoms[index].charge + change)
    return Graph(tuple(atoms), graph.bonds) if lent else graph


def claims_bonds(structure: Structure) -> bool:
    """Returns whether the structure says how its atoms bond.

    A network, a metal and a substance with no known structure are only lists of atoms.
    """
    if structure.kind is Kind.MOLECULAR:
        return structure.real or bool(structure.graph.bonds)
    return structure.kind is Kind.IONIC


def unshared(graph: Graph) -> list[int | None]:
    """Returns each atom's outer electrons that are in no bond, or None where that is unsure."""
    formal = shared(graph, lent_bonds(graph))
    bridges = {atom for atom, loan in loans(formal).items() if loan.pairs < len(loan.hosts)}

    def count(index: int) -> int | None:
        (element, charge), around = formal.atoms[index], graph.neighbours[index]
        if element not in OUTER_ELECTRONS or index in bridges:
            return None
        left = OUTER_ELECTRONS[element] - charge - sum(around.values())
        near = [element, *(graph.atoms[other].element for other in around)]
        # Beside a metal or a bridge, an odd electron comes of the drawing and is no radical.
        is_false = left % 2 and not (METALS.isdisjoint(near) and bridges.isdisjoint(around))
        return None if left < 0 or is_false else left

    return list(map(count, range(len(graph.atoms))))


def lone_pairs(structure: Structure) -> list[int | None]:
    """Returns each atom's number of lone pairs. A radical's odd electron is not counted."""
    if not claims_bonds(structure):
        return [None] * len(structure.graph.atoms)
    return [None if left is None else left // 2 for left in unshared(structure.graph)]
