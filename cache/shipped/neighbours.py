"""Finds the known formulas that are fewest changes of tiles away from a composition."""

from collections.abc import Iterator, Mapping

import numpy as np

from chem.core.formula import Composition, hill_terms

_SHORTLIST = 24
# Costs in half changes. A pupil would rather mend a count than bring in or give up an element,
# and would rather be shown something familiar.
_CHANGE, _NEW_ELEMENT, _LOST_ELEMENT, _FAMILIAR = 2, 4, 3, 2


def _saving(shared: int) -> int:
    """Returns the cost saved when two formulas have so many atoms of an element in common."""
    return shared * 2 * _CHANGE + _NEW_ELEMENT + _LOST_ELEMENT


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
        self._savings: dict[str, np.ndarray] = {}
        for place, hill in enumerate(self._hills):
            for symbol, count in terms[hill]:
                if symbol not in self._savings:
                    self._savings[symbol] = np.zeros(len(terms), np.int16)
                self._savings[symbol][place] = _saving(count)

    def nearest(self, composition: Composition) -> Iterator[str]:
        longest = sum(count for _, count in composition) + 4
        end = int(self._sizes.searchsorted(np.int16(longest), "right"))
        cost = self._base[:end].copy()
        for symbol, count in composition:
            if symbol in self._savings:
                cost -= np.minimum(self._savings[symbol][:end], _saving(count))
        if end:
            near = np.flatnonzero(cost <= cost.min() + 12)
            for place in near[cost[near].argsort(kind="stable")[:_SHORTLIST]].tolist():
                yield self._hills[place]
