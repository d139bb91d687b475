"""The lexicon that ships in the wheel."""

import hashlib
import threading
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from cache.shipped.habits import shipped_habits
from cache.shipped.name_index import NameIndex
from cache.shipped.neighbours import Neighbours
from cache.shipped.rows import read_row
from cache.shipped.salts import ion_table
from cache.shipped.words import shipped_words
from chem.core.formula import Composition
from chem.core.habits import Habits
from chem.core.ions import Ions
from chem.core.substance import KNOWN_EVIDENCE, HouseRuling, Substance

LEXICON_FILE = Path(__file__).parents[1] / "data" / "lexicon.tsv"
PARSED_FORMULAS = 4096  # kept as objects, at 2 kB each. Games use about 2,000


class ShippedLexicon:
    """The shipped entries. Rows stay text until asked for, to start quickly and stay small."""

    def __init__(self, path: Path = LEXICON_FILE) -> None:
        self._rows: dict[str, tuple[str, ...]] = {}
        with path.open(encoding="utf-8") as lines:  # read whole, it would leave 7 MB more behind
            digest = hashlib.sha256(next(lines).encode())
            for line in lines:
                digest.update(line.encode())
                hill = line[: line.index("\t")]
                self._rows[hill] = (*self._rows.get(hill, ()), line.rstrip("\n"))
        self.version = digest.hexdigest()[:8]
        self._read = lru_cache(maxsize=PARSED_FORMULAS)(self._read_entries)
        self._names: NameIndex | None = None
        self._indexing = threading.Lock()

    def _read_entries(self, hill: str) -> tuple[Substance, ...]:
        return tuple(map(read_row, self._rows[hill]))

    def entries(self, hill: str) -> tuple[Substance, ...]:
        return self._read(hill) if hill in self._rows else ()

    def house_ruling(self, hill: str, charge: int, word: str = "") -> HouseRuling | None:
        return None

    @property
    def ions(self) -> Ions:
        return ion_table()

    @property
    def habits(self) -> Habits:
        return shipped_habits()

    def rows(self) -> Iterator[str]:
        return (row for rows in self._rows.values() for row in rows)

    @cached_property
    def neighbours(self) -> Neighbours:
        def is_known(row: str) -> bool:
            return row.split("\t", 3)[2] in KNOWN_EVIDENCE

        known = {hill: rows for hill, rows in self._rows.items() if any(map(is_known, rows))}
        return Neighbours({hill: _familiarity(rows[0]) for hill, rows in known.items()})

    @property
    def names(self) -> NameIndex:
        with self._indexing:  # or a class that searches at once would each build it
            self._names = self._names or NameIndex(self.rows())
            return self._names

    def nearest(self, composition: Composition) -> Iterator[str]:
        return self.neighbours.nearest(composition)

    def words(self) -> dict[str, list[str]]:
        return shipped_words()


def _familiarity(row: str) -> int:
    """Returns 2 for a school substance, 1 for another curated one, and less for an ion."""
    cells = row.split("\t")
    flags = cells[10] if len(cells) > 10 else ""
    return ("common" in flags) + cells[9].startswith("curated") - (cells[1] != "0")
