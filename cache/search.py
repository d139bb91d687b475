"""Search by name or CAS number."""

import bisect
import difflib
import itertools
import operator
import re
import unicodedata
from collections.abc import Iterable

from cache.names import GREEK_LETTERS, respell
from cache.rows import COLUMNS, read_row
from chem.substance import Substance

_MOST_HITS = 3000
_NAMING = operator.itemgetter(*map(COLUMNS.index, ("name", "cas", "sources", "synonyms")))
_STOCK_NUMERAL = re.compile(r"\((?:I{1,3}|IV|VI{0,3})\)")


def _folded(text: str, unwanted: str) -> str:
    plain = text.casefold()
    if not plain.isascii():
        plain = unicodedata.normalize("NFKD", plain.translate(GREEK_LETTERS))
    return respell(re.sub(unwanted, "", plain))


def fold(name: str) -> str:
    """A name without what people vary: case, accents, spaces, hyphens, and sulphur for sulfur."""
    return _folded(name, "[^a-z0-9]+")


class NameIndex:
    """All names as one text, so that a search is a few passes of `str.find`."""

    def __init__(self, rows: Iterable[str]) -> None:
        self._rows = list(rows)
        lines, self._familiar = [], set()
        for row in self._rows:
            name, cas, sources, synonyms = _NAMING((row + "\t" * len(COLUMNS)).split("\t"))
            plainer = _STOCK_NUMERAL.sub("", name)  # "copper sulfate" finds copper(II) sulfate
            names = f"{name.replace(';', ',')};{synonyms};{cas};{plainer * (plainer != name)}"
            folded = _folded(names, "[^a-z0-9;]+")
            lines.append(f">{folded};")
            if "curated" in sources:
                self._familiar.update(folded.split(";"))
        self._text = "".join(lines)
        self._starts = [0, *itertools.accumulate(map(len, lines))]

    def _holding(self, piece: str) -> list[int]:
        found = itertools.islice(re.finditer(re.escape(piece), self._text), _MOST_HITS)
        return [bisect.bisect_right(self._starts, hit.start()) - 1 for hit in found]

    def search(self, query: str, limit: int) -> list[Substance]:
        """Whole names first, then beginnings, then parts; failing all, near misspellings."""
        text = fold(query)
        if not text:
            return []
        tiers = [[f">{text};"], [f";{text};"]]
        if not text.isdigit():  # part of a CAS number means nothing
            tiers += [[f">{text}", f";{text}"], [text]]
            if text not in self._text:
                tiers = [
                    [f">{n};", f";{n};"]
                    for n in difflib.get_close_matches(text, self._familiar, 3, 0.8)
                ]
        found: dict[int, Substance] = {}
        for pieces in tiers:
            hits = {place for piece in pieces for place in self._holding(piece)} - found.keys()
            entries = {place: read_row(self._rows[place]) for place in sorted(hits)}
            found |= sorted(entries.items(), key=lambda hit: _obscurity(hit[1]))
            if len(found) >= limit:
                break
        return list(found.values())[:limit]


def _obscurity(entry: Substance) -> tuple[bool, bool, bool, bool, int]:
    curated = "curated" in entry.sources
    return not entry.known, bool(entry.charge), not entry.common, not curated, len(entry.name)
