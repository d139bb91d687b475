"""Every constitutional isomer of a formula, where they are few.

Let two bonds change partners: A-B and C-D become A-C and B-D. Such swaps lead from any connected
structure to any other with the same valencies, through connected ones alone. So a search that has
tried every swap on every structure that it found has found them all.
"""

import itertools
import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from chem.bonding.construction import construct
from chem.bonding.ionic import as_ions
from chem.bonding.likelihood import likelihood_of
from chem.bonding.topology import skeleton, with_octets
from chem.bonding.valency import MAX_BOND_ORDER, Choice, is_realisable, lowest_valencies
from chem.bonding.wiring import Kit, OutOfStepsError, Steps
from chem.core.elements import VALENCIES
from chem.core.formula import Composition
from chem.core.habits import Habits
from chem.core.structure import Graph

MOST_ISOMERS = 50
_MOST_ATOMS = 64
_MOST_CHOICES = 5000  # of valencies, to look through
_MOST_STEPS = 800_000
_CAGE = 12  # rings and multiple bonds. With more, isomers abound and are slow to tell apart


class Enumeration(NamedTuple):
    graphs: tuple[Graph, ...]  # with different skeletons, likeliest first
    complete: bool


def _lowest_choices(composition: Composition) -> list[Choice] | None:
    """Returns each choice of valencies with the least sum that has a structure.

    Returns None if there are too many to try. Nitrogen rises to five only where no other element
    can rise in its place.
    """
    lowest = lowest_valencies(composition)
    if lowest is None:
        return []
    if all(valency == VALENCIES[symbol][0] for symbol, valency in lowest):
        return [lowest]
    if math.prod(math.comb(n + len(VALENCIES[s]) - 1, n) for s, n in composition) > _MOST_CHOICES:
        return None
    symbols = [symbol for symbol, count in composition for _ in range(count)]
    each = (itertools.combinations_with_replacement(VALENCIES[s], n) for s, n in composition)
    every = (sum(parts, ()) for parts in itertools.product(*each))
    least = sum(valency for _, valency in lowest)
    fitting = (way for way in every if sum(way) == least and is_realisable(way))
    choices = [tuple(zip(symbols, way, strict=True)) for way in fitting]
    fewest = min(choice.count(("N", 5)) for choice in choices)
    return [choice for choice in choices if choice.count(("N", 5)) == fewest]


def _structures(choice: Choice, steps: Steps) -> Iterator[Graph]:
    """Yields each structure with these valencies, once."""
    kit = Kit(construct(choice), steps)
    yield kit.graph(kit.first)
    queue, seen = [kit.first], {None, kit.identity(kit.first)}
    for wiring in queue:
        for swapped in kit.swaps(wiring):
            if (identity := kit.identity(swapped)) not in seen:
                seen.add(identity)
                queue.append(swapped)
                graph = kit.graph(swapped)
                # The way from one structure to another may lead through a quadruple bond.
                if all(bond.order <= MAX_BOND_ORDER for bond in graph.bonds):
                    yield graph


@lru_cache(maxsize=16)
def enumerate_isomers(composition: Composition, habits: Habits) -> Enumeration:
    """Returns the structures at the lowest valencies that have any.

    It stops once there are too many. Those that differ only in the places of their multiple bonds
    or their ions count as one.
    """
    is_small = sum(count for _, count in composition) <= _MOST_ATOMS
    if not is_small or (choices := _lowest_choices(composition)) is None:
        return Enumeration((), complete=False)
    is_cage = any(sum(valency - 2 for _, valency in choice) >= 2 * _CAGE for choice in choices)
    steps = Steps(_MOST_STEPS // 8 if is_cage else _MOST_STEPS)
    cost, complete = likelihood_of(habits).of_structure, False
    best: dict[str, tuple[float, str, Graph]] = {}
    with suppress(OutOfStepsError):
        for graph in (graph for choice in choices for graph in _structures(choice, steps)):
            # Rounded, so that a tie is broken alike on every machine.
            shape, price = skeleton(as_ions(graph)), round(cost(graph), 6)
            if shape not in best or price < best[shape][0]:
                best[shape] = price, shape, graph
            if len(best) > MOST_ISOMERS:
                break
        else:
            complete = True
    return Enumeration(tuple(with_octets(graph) for *_, graph in sorted(best.values())), complete)
