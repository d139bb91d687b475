"""Rings, skeletons and the two ways to draw a five-bond nitrogen."""

from collections.abc import Mapping, Sequence

from chem.core.elements import METALS
from chem.core.structure import Atom, Bond, Graph, write_smiles


def ring_size(neighbours: Sequence[Mapping[int, int]], a: int, b: int) -> int:
    """Returns the size of the smallest ring through a bond, or 0."""
    found, queue = {b: 1}, [b]
    for atom in queue:
        around, size = neighbours[atom], found[atom] + 1
        if a in around and atom != b:
            return size
        for other in around:
            if other not in found and other != a:
                found[other] = size
                queue.append(other)
    return 0


def ring_bonds(graph: Graph) -> dict[Bond, int]:
    """Returns each bond that lies in a ring, with the size of the smallest."""
    if len(graph.bonds) == len(graph.atoms) - len(graph.pieces()):
        return {}
    around = graph.neighbours
    inner = (bond for bond in graph.bonds if len(around[bond.a]) > 1 < len(around[bond.b]))
    return {bond: size for bond in inner if (size := ring_size(around, bond.a, bond.b))}


def skeleton(graph: Graph) -> str:
    """Returns text that says which atom is joined to which. Resonance forms have the same."""
    atoms = tuple(Atom(atom.element) for atom in graph.atoms)
    return write_smiles(
        Graph(atoms, tuple(bond._replace(order=1) for bond in graph.bonds)), explicit=True
    )


def ionic_skeleton(graph: Graph) -> str:
    """Returns the skeleton without its bonds to metals, which only some drawings show."""
    is_metal = [atom.element in METALS for atom in graph.atoms]
    bonds = tuple(bond for bond in graph.bonds if not is_metal[bond.a] and not is_metal[bond.b])
    return skeleton(Graph(graph.atoms, bonds))


def exceeds_octet(graph: Graph) -> bool:
    """Returns whether a nitrogen atom has five bonds, counting those that are drawn as ions."""
    atoms = zip(graph.atoms, graph.neighbours, strict=True)
    return any(
        element == "N" and sum(around.values()) - min(charge, 0) > 4
        for (element, charge), around in atoms
    )


def without_charges(graph: Graph) -> Graph:
    """Returns the graph with one more bond for each bonded + and −: N(=O)=O for a nitro group."""
    charges, bonds = [atom.charge for atom in graph.atoms], []
    for a, b, order in graph.bonds:
        if charges[a] * charges[b] < 0 and order < 3:
            step = 1 if charges[a] > 0 else -1
            charges[a], charges[b], order = charges[a] - step, charges[b] + step, order + 1
        bonds.append(Bond(a, b, order))
    atoms = (Atom(atom.element, charge) for atom, charge in zip(graph.atoms, charges, strict=True))
    return Graph(tuple(atoms), tuple(bonds))


def with_octets(graph: Graph) -> Graph:
    """Returns the graph with five-bond nitrogen drawn with charges, as in a nitro group."""
    atoms, bonds, around = list(graph.atoms), list(graph.bonds), graph.neighbours
    for place, (a, b, order) in sorted(enumerate(bonds), key=lambda item: -item[1].order):
        for centre, end in ((a, b), (b, a)):
            has_five = atoms[centre] == ("N", 0) and sum(around[centre].values()) == 5
            if has_five and order > 1 and len(around[end]) == 1 and atoms[end][0] in ("O", "N"):
                atoms[centre], atoms[end] = Atom("N", 1), Atom(atoms[end].element, -1)
                bonds[place] = Bond(a, b, order - 1)
    return Graph(tuple(atoms), tuple(bonds))
