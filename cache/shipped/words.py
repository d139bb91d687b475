"""Every way to lay each known formula that fits the board, as the lexicon's build writes it.

Hints search these words. Working them out from the entries would take each process two seconds.
"""

from collections.abc import Iterable
from pathlib import Path

from chem.core.formula import hill_terms
from chem.core.substance import Substance
from chem.spelling.matching import LISTED_ATOMS

WORDS_FILE = Path(__file__).parents[1] / "data" / "words.tsv"


def _size(hill: str) -> int:
    return sum(count for _, count in hill_terms(hill))


def words_of(entries: Iterable[Substance]) -> dict[str, list[str]]:
    """Returns the words of the known entries that fit the board, by Hill formula."""
    found: dict[str, set[str]] = {}
    for entry in entries:
        if entry.known and _size(entry.hill) <= LISTED_ATOMS:
            words = (*entry.words, entry.hill_word) if entry.organic else entry.words
            found.setdefault(entry.hill, set()).update(words)
    return {hill: sorted(words) for hill, words in found.items()}


def write_words(entries: Iterable[Substance]) -> str:
    """Returns the file's text: a row for each formula and its words, the smallest formula first."""
    words = words_of(entries)
    rows = (f"{hill}\t{' '.join(words[hill])}\n" for hill in sorted(words, key=_size))
    return "hill\twords\n" + "".join(rows)


def shipped_words() -> dict[str, list[str]]:
    rows = map(str.split, WORDS_FILE.read_text("utf-8").splitlines()[1:])
    return {hill: words for hill, *words in rows}
