"""Forms of a structure that other programs read, with the same atoms and charge.

Open Babel refuses RDKit's arrows, and RDKit by default refuses atoms with many bonds.
"""

from collections.abc import Iterator
from functools import lru_cache

from rdkit import Chem

from chem.bonding.electrons import lent_bonds, loans, shared
from chem.core.structure import Atom, Bond, Graph, read_graph, write_smiles

_TAKERS = ("O", "N", "S")  # the atoms that best carry a negative charge
# RDKit's other steps list every smallest ring, and an invented cage can have astronomically many.
_VALENCY_CHECKS = (
    Chem.SANITIZE_CLEANUP | Chem.SANITIZE_CLEANUP_ORGANOMETALLICS | Chem.SANITIZE_PROPERTIES
)


def _is_read(smiles: str, graph: Graph) -> bool:
    """Returns whether RDKit's defaults keep the atoms and the charge.

    They turn N#N=O into HN2O⁻.
    """
    molecule = Chem.MolFromSmiles(smiles, sanitize=False)
    if Chem.SanitizeMol(molecule, _VALENCY_CHECKS, catchErrors=True):
        return False
    size = molecule.GetNumAtoms(onlyExplicit=False)
    return (size, Chem.GetFormalCharge(molecule)) == (len(graph.atoms), graph.charge)


def _polarised(graph: Graph) -> Graph:
    """Returns the graph with X=O as X⁺–O⁻: all on halogens and xenon, one on five-bond nitrogen."""
    atoms, orders = list(graph.atoms), {frozenset(bond[:2]): bond.order for bond in graph.bonds}
    for index, around in enumerate(graph.neighbours):
        element = atoms[index].element
        double = [
            other
            for taker in _TAKERS
            for other in around
            if atoms[other].element == taker and orders[frozenset((index, other))] > 1
        ]
        if element == "N" and sum(orders[frozenset((index, other))] for other in around) == 5:
            double = double[:1]
        elif element not in ("Cl", "Br", "I", "Xe"):
            continue
        for other in double:
            orders[frozenset((index, other))] -= 1
            atoms[index] = Atom(element, atoms[index].charge + 1)
            atoms[other] = Atom(atoms[other].element, atoms[other].charge - 1)
    return Graph(
        tuple(atoms), tuple(Bond(a, b, orders[frozenset((a, b))]) for a, b, _ in graph.bonds)
    )


def _bridged(graph: Graph) -> Graph:
    """Returns the graph with each bridge's pair lent to the end with most bonds for its charge."""
    for bridge, loan in loans(graph).items():
        if loan.pairs == 1:
            host = max(loan.hosts, key=lambda end: -graph.unshared_electrons(end))
            graph = shared(graph, [(bridge, host)])
    return graph


def _forms(graph: Graph) -> Iterator[Graph]:
    """Yields forms to try, the most faithful first. Only a ligand's bond is ever cut."""
    lent = lent_bonds(graph)
    joined = shared(graph, lent)
    yield joined
    yield _polarised(joined)
    yield _bridged(joined)
    cut = set(map(frozenset, lent))
    yield Graph(graph.atoms, tuple(b for b in graph.bonds if frozenset(b[:2]) not in cut))


def portable_graph(graph: Graph) -> Graph:
    """Returns a form that RDKit reads, with the atoms in the same order.

    Where there is none, as for ClF3, it returns the graph itself.
    """
    return next((form for form in _forms(graph) if _is_read(write_smiles(form), form)), graph)


@lru_cache(maxsize=4096)
def portable_smiles(smiles: str) -> str:
    """Returns SMILES that other programs read. If it is so already, it keeps its stereo."""
    if "[" not in smiles:  # only ordinary valencies are written without brackets
        return smiles
    graph, has_arrows = read_graph(smiles), "->" in smiles or "<-" in smiles
    if not has_arrows and _is_read(smiles, graph):
        return smiles
    form = portable_graph(graph)
    return smiles if form == graph and not has_arrows else write_smiles(form)
