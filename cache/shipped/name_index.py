"""Finds the entries that bear a name, or one like it. `molscrabble.lookup` ranks them."""

import bisect
import itertools
import operator
import re
from array import array
from collections.abc import Iterable, Iterator

from cache.shipped.rows import COLUMNS, read_row
from chem.core.substance import KNOWN_EVIDENCE, Substance
from chem.naming.folding import fold, fold_lists

_NAME, _CHARGE, _EVIDENCE, _CAS, _SOURCES, _FLAGS, _SYNONYMS = map(
    COLUMNS.index, ("name", "charge", "evidence", "cas", "sources", "flags", "synonyms")
)
_PADDING = "\t" * len(COLUMNS)
_ROWS_AT_ONCE = 1000  # the copies made in folding them all would stay in a worker's memory


def _cells(row: str) -> list[str]:
    return (row + _PADDING).split("\t", len(COLUMNS))


def _obscurity(cells: list[str]) -> tuple[bool, bool, bool, int]:
    unknown, rare = cells[_EVIDENCE] not in KNOWN_EVIDENCE, "common" not in cells[_FLAGS]
    return unknown, rare, cells[_CHARGE] != "0", len(cells[_NAME])


def _names(cells: list[str]) -> str:
    return f";{cells[_NAME].replace(';', ',')};{cells[_SYNONYMS]};{cells[_CAS]};"


class NameIndex:
    """All names as one text, familiar entries first, so that a search is a few passes over it."""

    def __init__(self, rows: Iterable[str]) -> None:
        curated, others = [], []
        for row in rows:
            if "curated" in row and "curated" in (cells := _cells(row))[_SOURCES]:
                curated.append((_obscurity(cells), cells[_NAME], row))
            else:
                others.append(row)
        curated.sort(key=operator.itemgetter(0))
        self.familiar = [name for _, name, _ in curated]  # the names of the curated entries
        self._rows = [row for _, _, row in curated] + others
        self._text = "\n".join(
            fold_lists([_names(_cells(row)) for row in self._rows[at : at + _ROWS_AT_ONCE]])
            for at in range(0, len(self._rows), _ROWS_AT_ONCE)
        )
        ends = (found.end() for found in re.finditer("\n", self._text))
        self._ends = array("L", itertools.chain(ends, [len(self._text) + 1]))

    def _holding(self, piece: str) -> Iterator[Substance]:
        at = 0
        while (at := self._text.find(piece, at)) >= 0:
            place = bisect.bisect_right(self._ends, at)
            yield read_row(self._rows[place])
            at = self._ends[place]

    def bearing(self, name: str) -> Iterator[Substance]:
        """Yields the entries with a name, synonym or CAS number that folds as this does."""
        return self._holding(f";{key};") if (key := fold(name)) else iter(())

    def beginning(self, text: str) -> Iterator[Substance]:
        return self._holding(f";{key}") if (key := fold(text)) else iter(())

    def containing(self, text: str) -> Iterator[Substance]:
        return self._holding(key) if (key := fold(text)) else iter(())
