"""Finds oxidation states that no atom can have in an invention, and redraws it to avoid them."""

import heapq
import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress

from chem.bonding.construction import construct
from chem.bonding.electrons import OUTER_ELECTRONS
from chem.bonding.oxidation import states_and_blur
from chem.bonding.valency import MAX_BOND_ORDER, valency_choices
from chem.bonding.wiring import Kit, OutOfStepsError, Steps
from chem.core.elements import METALS, VALENCIES
from chem.core.formula import Composition
from chem.core.structure import Graph, Structure

_MOST_ATOMS = 24
_MOST_STEPS = 15_000  # for each choice of valencies
_MOST_CHOICES = 2


def _lowest_state(element: str) -> int:
    if element in METALS:
        return VALENCIES[element][0]
    return -1 if element == "H" else OUTER_ELECTRONS.get(element, 8) - 8


def impossible_states(graph: Graph) -> int:
    """Returns how many atoms have an impossible state, as S in SH4 or Mg in ClMg-MgCl.

    A non-metal can gain no more electrons than fill its octet. A metal's state is its valency,
    unless a bond to another metal lowers it.
    """
    if len(graph.composition) == 1:
        return 0
    symbols, count = [atom.element for atom in graph.atoms], 0
    for symbol, around, (state, _) in zip(
        symbols, graph.neighbours, states_and_blur(graph), strict=True
    ):
        if symbol not in METALS:
            count += state < _lowest_state(symbol)
        elif any(symbols[other] in METALS for other in around):
            count += state not in VALENCIES[symbol]
    return count


def has_true_states(structure: Structure) -> bool:
    """Returns whether it is real, or an invention with no impossible oxidation state."""
    return structure.real or not impossible_states(structure.graph)


def _may_cancel(composition: Composition) -> bool:
    return sum(_lowest_state(symbol) * count for symbol, count in composition) <= 0


def _search(start: Graph, fits: Callable[[Graph], bool]) -> Iterator[Graph]:
    """Yields structures that fit and have no impossible state, found by swapping bonds."""
    kit, found = Kit(start, Steps(_MOST_STEPS)), False
    queue, seen = [(0, kit.first)], set[object]([None])
    with suppress(OutOfStepsError):
        while queue and not found:
            _, wiring = heapq.heappop(queue)
            for swapped in itertools.chain([wiring], kit.swaps(wiring)):
                if (identity := kit.identity(swapped)) not in seen:
                    seen.add(identity)
                    faults = impossible_states(graph := kit.graph(swapped))
                    faults += any(bond.order > MAX_BOND_ORDER for bond in graph.bonds)
                    heapq.heappush(queue, (faults, swapped))
                    if not faults and fits(graph):
                        found = True
                        yield graph


def mended(graph: Graph, fits: Callable[[Graph], bool]) -> list[Graph]:
    """Returns structures of the same atoms that fit and have no impossible state.

    The search is short.
    """
    composition = graph.composition
    if len(graph.atoms) > _MOST_ATOMS or not _may_cancel(composition):
        return []
    others = map(construct, itertools.islice(valency_choices(composition), _MOST_CHOICES))
    searches = (list(_search(start, fits)) for start in itertools.chain([graph], others))
    return next(filter(None, searches), [])
