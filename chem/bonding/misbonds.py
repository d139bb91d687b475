"""Finds the atom of a stated structure that makes an unusual number of bonds."""

from collections.abc import Collection

from chem.core.elements import METALS, VALENCIES
from chem.core.statement import Misbonding
from chem.core.structure import Bond, Graph


def _is_usual(element: str, charge: int, made: int) -> bool:
    """Returns whether an atom with this charge usually makes so many bonds.

    A charge stands for one bond less, as in O⁻ and Na⁺, or one more, as in NH4⁺ and BF4⁻.
    """
    if charge and not made and element != "H" and (charge > 0) != (element in METALS):
        return False
    return made + abs(charge) in VALENCIES[element] or made - abs(charge) in VALENCIES[element]


def misbonding(graph: Graph, typed: Collection[Bond] = ()) -> Misbonding | None:
    """Returns an atom with an unusual number of bonds, a carbon if possible, or None."""
    made = [sum(around.values()) for around in graph.neighbours]
    wrong = [n for n, atom in enumerate(graph.atoms) if not _is_usual(*atom, made[n])]
    if not wrong:
        return None
    index = min(wrong, key=lambda n: graph.atoms[n].element != "C")
    element, charge = graph.atoms[index]
    alike = [n for n, atom in enumerate(graph.atoms) if atom.element == element]
    has = made[index] + abs(charge)
    wanted = min(VALENCIES[element], key=lambda valency: abs(valency - has), default=0)
    own = [bond for bond in typed if index in bond[:2]]
    shared = [bond for bond in own if {bond.a, bond.b} <= set(wrong)]
    return Misbonding(
        element=element,
        place=alike.index(index) + 1 if len(alike) > 1 else 0,
        hydrogens=sum(graph.atoms[other].element == "H" for other in graph.neighbours[index]),
        made=has,
        wanted=wanted,
        bond=max((bond.order for bond in shared or own), default=0),
    )
