"""Which bonds of an invented structure are drawn as ions."""

from chem.core.elements import HALOGENS, VALENCIES
from chem.core.structure import Atom, Bond, Graph, Structure, write_smiles
from chem.core.substance import Kind

ION_METALS = frozenset({"Li", "Na", "K", "Rb", "Cs", "Fr", "Mg", "Ca", "Sr", "Ba", "Ra"})
_HELD_AS_IONS = HALOGENS | {"O", "S", "N"}


def is_ionic_pair(metal: str, other: str) -> bool:
    """Returns whether this element, as a metal, holds the other as an ion."""
    return metal in ION_METALS and other in _HELD_AS_IONS


def as_ions(graph: Graph) -> Graph:
    """Returns the structure with ions for bonds from group 1 or 2 to O, S, N or a halogen.

    Beryllium keeps its bonds, and so does any metal to other elements: CH3MgCl gives CH3Mg⁺ Cl⁻.
    The atoms keep their order. A structure with no such bond is returned as it is.
    """
    if ION_METALS.isdisjoint(element for element, _ in graph.atoms):
        return graph
    symbols = [atom.element for atom in graph.atoms]
    charges, bonds = [atom.charge for atom in graph.atoms], []
    for bond in graph.bonds:
        metal, other = bond[:2] if symbols[bond.a] in ION_METALS else bond[1::-1]
        if is_ionic_pair(symbols[metal], symbols[other]):
            charges[metal] += bond.order
            charges[other] -= bond.order
        else:
            bonds.append(bond)
    if len(bonds) == len(graph.bonds):
        return graph
    return _charged_on_oxygen(Graph(tuple(map(Atom, symbols, charges)), tuple(bonds)))


def invented_structure(graph: Graph) -> Structure:
    """Returns what is drawn for an invention, which is ionic if `as_ions` finds ions in it."""
    ions = as_ions(graph)
    return Structure(
        Kind.MOLECULAR if ions is graph else Kind.IONIC, write_smiles(ions), real=False
    )


def _charged_on_oxygen(graph: Graph) -> Graph:
    """Returns the graph with a centre's negative charge moved to an =O, as in a sulfinate."""
    atoms, bonds = list(graph.atoms), list(graph.bonds)
    made = [sum(around.values()) for around in graph.neighbours]
    for place, (a, b, order) in enumerate(bonds):
        for centre, end in ((a, b), (b, a)):
            element, charge = atoms[centre]
            has_spare = charge < 0 and made[centre] - charge - 2 in VALENCIES[element]
            if has_spare and order == 2 and atoms[end] == ("O", 0):
                atoms[centre], atoms[end] = Atom(element, charge + 1), Atom("O", -1)
                bonds[place] = Bond(a, b, 1)
                made[centre] -= 1
    return Graph(tuple(atoms), tuple(bonds))
