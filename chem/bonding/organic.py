"""Whether a structure is organic, and whether some atoms could make one that is."""

import itertools

from chem.bonding.valency import Choice, is_realisable, lowest_valencies
from chem.core.elements import HALOGENS, METALS, VALENCIES
from chem.core.formula import Composition
from chem.core.structure import Graph

_CRAMPED = 6  # atoms. Among more, a swap of two bonds can always give a carbon the bond it needs
_UREA = (("C", 1), ("H", 4), ("N", 2), ("O", 1))
CARBON_PARTNERS = HALOGENS | {"C", "H"}


def _is_oxide_or_carbide(others: set[str], charge: int = 0) -> bool:
    # An oxide of carbon is neutral. Oxalate and squarate are the anions of organic acids.
    return (others <= {"O", "S"} and not charge) or others <= METALS | {"B", "Si"}


def is_organic(graph: Graph) -> bool:
    """Returns whether it has a C-C, C-H or C-halogen bond, or is urea.

    The oxides and sulfides of carbon, cyanides and carbides don't count.
    """
    atoms, around = graph.atoms, graph.neighbours
    carbons = [index for index, atom in enumerate(atoms) if atom.element == "C"]
    others = {atom.element for atom in atoms} - {"C"}
    if not carbons or _is_oxide_or_carbide(others, graph.charge):
        return False
    if graph.composition == _UREA and len(graph.pieces()) == 1:
        return sorted(atoms[other].element for other in around[carbons[0]]) == ["N", "N", "O"]
    for carbon in carbons:
        partners = [(atoms[other].element, order) for other, order in around[carbon].items()]
        # A cyanide carbon counts only through a neighbour that is more than another cyanide.
        if ("N", 3) not in partners and any(e in CARBON_PARTNERS for e, _ in partners):
            return True
    return False


def _may_hold_carbon_bond(counts: dict[str, int]) -> bool:
    others = counts.keys() - {"C"}
    if "C" not in counts or _is_oxide_or_carbide(others):
        return False
    is_cyanide = "N" in counts and sum(counts.values()) == 3  # X-C≡N has no other structure
    return not is_cyanide and (counts["C"] > 1 or not others.isdisjoint(CARBON_PARTNERS))


def _has_room(choice: Choice, partners: set[str]) -> bool:
    """Returns whether the rest can still bond once a carbon is joined to one of these partners."""
    valencies = [valency for _, valency in choice]
    valencies.remove(4)
    if partners != {"C"}:
        rest = [*valencies, 3]
        rest.remove(1)
        if is_realisable(rest):
            return True
    if "C" not in partners:
        return False
    valencies.remove(4)
    return is_realisable([*valencies, 3, 3], pieces=2)


def organic_valencies(composition: Composition) -> Choice | None:
    """Returns valencies with which these atoms can form an organic structure, if there are any."""
    counts = dict(composition)
    if not _may_hold_carbon_bond(counts):
        return None
    lowest = lowest_valencies(composition)
    if lowest is None or len(lowest) > _CRAMPED:
        return lowest
    partners = {symbol for symbol in CARBON_PARTNERS if counts.get(symbol, 0) > (symbol == "C")}
    symbols = [symbol for symbol, _ in lowest]
    every = itertools.product(*(VALENCIES[symbol] for symbol in symbols))
    others = (tuple(zip(symbols, way, strict=True)) for way in every if is_realisable(way))
    return next((c for c in itertools.chain([lowest], others) if _has_room(c, partners)), None)


def could_be_organic(composition: Composition) -> bool:
    """Returns whether atoms that `can_bond` can do so as an organic structure. It builds none."""
    counts = dict(composition)
    if sum(counts.values()) > _CRAMPED:
        return _may_hold_carbon_bond(counts)
    return organic_valencies(composition) is not None
