"""The oxidation state of each atom of a structure."""

from fractions import Fraction

from chem.bonding.electrons import OUTER_ELECTRONS, claims_bonds, loans
from chem.core.elements import BY_ELECTRONEGATIVITY, METALS
from chem.core.structure import Graph, Structure

Number = Fraction | int

_PULL = {symbol: -rank for rank, symbol in enumerate(BY_ELECTRONEGATIVITY)}
_METAL_PULL = -len(_PULL)


def pull(symbol: str) -> int:
    """Returns a rank that is higher for a more electronegative element. All metals tie."""
    return _PULL.get(symbol, _METAL_PULL)


def _as_drawn(graph: Graph) -> list[Number]:
    """Returns each atom's oxidation state in this one drawing.

    A bond's electrons go to the atom that pulls harder, unless that atom lent them.
    """
    atoms, lent = graph.atoms, loans(graph)

    def kept(giver: int, taker: int) -> Number:
        """Returns the share of the bond that was the taker's own."""
        if taker in lent and giver in lent[taker].hosts:
            return Fraction(lent[taker].pairs, len(lent[taker].hosts))
        if atoms[taker].element == "C" and atoms[giver].element in METALS:
            around = graph.neighbours[taker]
            others = [atoms[a].element for a in around if atoms[a].element not in METALS]
            return int(others == ["O"] and len(around) > 2)  # a bridging carbonyl
        return 0

    states: list[Number] = [atom.charge for atom in atoms]
    for a, b, order in graph.bonds:
        if difference := pull(atoms[a].element) - pull(atoms[b].element):
            giver, taker = (b, a) if difference > 0 else (a, b)
            moved = order - kept(giver, taker)
            states[giver] += moved
            states[taker] -= moved
    for ligand, loan in lent.items():  # schools count a nitrosyl as NO⁺
        others = [atoms[a].element for a in graph.neighbours[ligand] if a not in loan.hosts]
        if atoms[ligand].element == "N" and others == ["O"]:
            states[loan.hosts[0]] -= 3 - states[ligand]
            states[ligand] = 3
    return states


def _is_blurred(graph: Graph, run: list[int]) -> bool:
    """Returns whether another drawing of these like atoms would give them other states.

    So it is with N3⁻, O2⁻, N2O, C5H5⁻, S2O3²⁻ and the cages of the boranes.
    """
    element, members = graph.atoms[run[0]].element, set(run)
    if element not in OUTER_ELECTRONS or element == "B":
        return True
    for index in run:
        spare = graph.unshared_electrons(index)
        if graph.atoms[index].charge or spare % 2:
            return True
        alike = (order for other, order in graph.neighbours[index].items() if other in members)
        if element not in ("C", "N") and max(alike) > 1:
            return True
        if element == "N" and not spare:  # five bonds
            return True
    return False


def states_and_blur(graph: Graph) -> list[tuple[Number, bool]]:
    """Returns each atom's state, and whether that is only the mean of a run of like atoms."""
    atoms, states = graph.atoms, _as_drawn(graph)
    found = [(state, state.denominator > 1) for state in states]
    alike = tuple(bond for bond in graph.bonds if atoms[bond.a].element == atoms[bond.b].element)
    for run in graph.pieces(alike):
        if len(run) > 1 and len({states[a] for a in run}) > 1 and _is_blurred(graph, run):
            mean = Fraction(sum(states[index] for index in run), len(run))
            for index in run:
                found[index] = mean, True
    return [(int(state) if state.denominator == 1 else state, blur) for state, blur in found]


def atom_states(structure: Structure) -> list[int | None]:
    """Returns each atom's oxidation state, or None if only a mean is sure or no bonds are drawn."""
    graph = structure.graph
    if len(graph.composition) == 1 and not graph.charge:
        return [0] * len(graph.atoms)
    if not claims_bonds(structure):
        return [None] * len(graph.atoms)
    return [None if is_mean else int(state) for state, is_mean in states_and_blur(graph)]
