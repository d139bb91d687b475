"""Finds the entries that bear a name, or one like it. `molscrabble.lookup` weighs the finds."""

import bisect
import itertools
import operator
from collections.abc import Iterable, Iterator

from cache.rows import COLUMNS, read_row
from chem.core.substance import KNOWN_EVIDENCE, Substance
from chem.naming.folding import fold, fold_lists

_NAME, _CHARGE, _EVIDENCE, _CAS, _SOURCES, _FLAGS, _SYNONYMS = map(
    COLUMNS.index, ("name", "charge", "evidence", "cas", "sources", "flags", "synonyms")
)
_PADDING = [""] * len(COLUMNS)


def _obscurity(cells: list[str]) -> tuple[bool, bool, bool, int]:
    unknown, rare = cells[_EVIDENCE] not in KNOWN_EVIDENCE, "common" not in cells[_FLAGS]
    return unknown, rare, cells[_CHARGE] != "0", len(cells[_NAME])


class NameIndex:
    """All names as one text, familiar entries first, so that a search is a few passes over it."""

    def __init__(self, rows: Iterable[str]) -> None:
        self._rows: list[str] = []
        lines, curated = [], []
        for row in rows:
            cells = row.split("\t") + _PADDING
            line = f";{cells[_NAME].replace(';', ',')};{cells[_SYNONYMS]};{cells[_CAS]};"
            if "curated" in cells[_SOURCES]:
                curated.append((_obscurity(cells), cells[_NAME], line, row))
            else:
                lines.append(line)
                self._rows.append(row)
        curated.sort(key=operator.itemgetter(0))
        self.familiar = [name for _, name, _, _ in curated]  # the names of the curated entries
        lines[:0] = [line for _, _, line, _ in curated]
        self._rows[:0] = [row for _, _, _, row in curated]
        self._text = fold_lists(lines)
        lengths = [len(line) + 1 for line in self._text.split("\n")]
        self._ends = list(itertools.accumulate(lengths))

    def _holding(self, piece: str) -> Iterator[Substance]:
        at = 0
        while (at := self._text.find(piece, at)) >= 0:
            place = bisect.bisect_right(self._ends, at)
            yield read_row(self._rows[place])
            at = self._ends[place]

    def bearing(self, name: str) -> Iterator[Substance]:
        """The entries with a name, synonym or CAS number that folds as this does."""
        return self._holding(f";{key};") if (key := fold(name)) else iter(())

    def beginning(self, text: str) -> Iterator[Substance]:
        return self._holding(f";{key}") if (key := fold(text)) else iter(())

    def containing(self, text: str) -> Iterator[Substance]:
        return self._holding(key) if (key := fold(text)) else iter(())
