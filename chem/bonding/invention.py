"""The most plausible structures for atoms whose valencies can be satisfied."""

import itertools
from collections.abc import Iterator
from functools import lru_cache

from chem.bonding import growth
from chem.bonding.construction import construct
from chem.bonding.likelihood import METAL, Likelihood, environment, is_end, likelihood_of
from chem.bonding.mending import impossible_states, mended
from chem.bonding.organic import is_organic, organic_valencies
from chem.bonding.topology import skeleton, with_octets
from chem.bonding.valency import valency_choices
from chem.core.formula import Composition
from chem.core.habits import Habits
from chem.core.structure import Graph

_WIDTH, _WIDE = 12, 60  # shoots kept at each step: for the best structure, and for its rivals
_MOST_CHOICES = 3  # of valencies, for the builder that can close any ring


def _is_familiar(graph: Graph, likelihood: Likelihood) -> bool:
    """Returns whether every non-metal atom is bonded as it is in some known substance."""
    inner = (environment(graph, n) for n, atom in enumerate(graph.atoms) if not is_end(atom[0]))
    return all(seen.element == METAL or likelihood.is_seen(seen) for seen in inner)


def _candidates(
    composition: Composition, likelihood: Likelihood, organic: bool, width: int
) -> Iterator[list[Graph]]:
    """Yields each search's structures, likeliest first. The quickest search comes first."""
    small = growth.fits(composition)
    grown = growth.grow(composition, likelihood, width) if small else ()
    yield [graph for graph in grown if not organic or is_organic(graph)]
    choices = itertools.islice(valency_choices(composition), _MOST_CHOICES if small else 1)
    yield [graph for graph in map(construct, choices) if not organic or is_organic(graph)]
    if organic and (choice := organic_valencies(composition)):
        yield [construct(choice, organic=True)]


@lru_cache(maxsize=64)
def likeliest(composition: Composition, habits: Habits, organic: bool = False) -> Graph:
    """Returns the structure to draw for atoms that `can_bond`. The search is bounded by steps.

    With `organic` it is an organic one, so the atoms must pass `could_be_organic`.
    """
    likelihood = likelihood_of(habits)
    if organic and is_organic(plain := likeliest(composition, habits)):
        return plain
    searches = _candidates(composition, likelihood, organic, _WIDTH)
    grown = next(searches)
    best = next((graph for graph in grown if _is_familiar(graph, likelihood)), None)
    if best is None:
        best = min(itertools.chain(grown[:1], *searches), key=likelihood.of_structure)
    if impossible_states(best):
        sound = mended(best, lambda graph: not organic or is_organic(graph))
        best = min(sound, key=likelihood.of_structure, default=best)
    return with_octets(best)


def plausible(composition: Composition, habits: Habits) -> Iterator[Graph]:
    """Yields structures with different skeletons: the likeliest, and then its rivals in order."""
    yield (best := likeliest(composition, habits))
    likelihood, seen = likelihood_of(habits), {skeleton(best)}
    for graph in itertools.chain(*_candidates(composition, likelihood, False, _WIDE)):
        if (shape := skeleton(graph)) not in seen:
            seen.add(shape)
            yield with_octets(graph)
