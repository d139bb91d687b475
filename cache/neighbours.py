"""Finds the known formulas that are fewest changes of tiles away from a composition."""

from collections.abc import Iterator, Mapping

import numpy as np

from chem.formula import Composition, hill_terms

_SHORTLIST = 24
# Costs in half changes. A pupil would rather mend a count than bring in or give up an element,
# and would rather be shown something familiar.
_CHANGE, _NEW_ELEMENT, _LOST_ELEMENT, _FAMILIAR = 2, 4, 3, 2


class Neighbours:
    def __init__(self, familiarity: Mapping[str, int]) -> None:
        terms = {hill: hill_terms(hill) for hill in familiarity}
        sizes = {hill: sum([count for _, count in terms[hill]]) for hill in terms}
        self._hills = sorted(terms, key=sizes.__getitem__)
        self._sizes = np.array([sizes[hill] for hill in self._hills], np.int16)
        self._base = self._sizes * _CHANGE + np.array(
            [len(terms[h]) * _NEW_ELEMENT - familiarity[h] * _FAMILIAR for h in self._hills],
            np.int16,
        )
        self._counts: dict[str, np.ndarray] = {}
        for place, hill in enumerate(self._hills):
            for symbol, count in terms[hill]:
                if symbol not in self._counts:
                    self._counts[symbol] = np.zeros(len(terms), np.int16)
                self._counts[symbol][place] = count

    def _end(self, longest: int) -> int:
        return int(self._sizes.searchsorted(longest, "right"))

    def up_to(self, longest: int) -> Iterator[str]:
        return iter(self._hills[: self._end(longest)])

    def nearest(self, composition: Composition) -> Iterator[str]:
        end = self._end(sum(count for _, count in composition) + 4)
        cost = self._base[:end].copy()
        for symbol, count in composition:
            if symbol in self._counts:
                shared = np.minimum(self._counts[symbol][:end], count)
                cost -= shared * (2 * _CHANGE)
                cost -= np.sign(shared) * (_NEW_ELEMENT + _LOST_ELEMENT)
        if end:
            near = np.flatnonzero(cost <= cost.min() + 12)
            for place in near[cost[near].argsort(kind="stable")[:_SHORTLIST]].tolist():
                yield self._hills[place]
