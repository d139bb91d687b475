"""Lists what text may mean, best first, and says how well each item matches."""

import difflib
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from cache.local.layered import LayeredLexicon
from cache.shipped.everyday import curated_synonyms, everyday_names
from cache.shipped.name_index import NameIndex
from chem.core.grammar import FormulaError
from chem.core.statement import Bonding
from chem.core.substance import Substance, entries_of
from chem.naming.folding import fold, fold_all
from chem.spelling.matching import known_substance
from chem.text.typed import read_text
from molscrabble.lookup.candidates import Candidate, listed, stated
from molscrabble.lookup.choice import Choice
from molscrabble.lookup.meaning import meaning_of
from molscrabble.lookup.synonyms import is_chemical, is_curated, without_locants

Match = Literal["exact", "partial", "similar"]

_MOST_WEIGHED = 100  # entries that hold a piece of text, of which the familiar ones come first
_SHORTEST_PIECE = 5  # letters; a shorter piece is inside other words by chance
_LEAST_LIKENESS, _MARGIN = 0.7, 0.07  # the margin is below the likest name


class Hit(NamedTuple):
    candidate: Candidate
    match: Match


def _isomers(text: str, lexicon: LayeredLexicon) -> Iterator[Hit]:
    """Yields a formula's isomers. The known one that its order spells is the exact hit."""
    with suppress(FormulaError):
        formula = read_text(text, lexicon).formula
        if isinstance(formula.stated, Bonding) and not formula.isotopes:
            yield Hit(stated(formula, lexicon), "exact")
        elif known := known_substance(formula, lexicon):
            yield Hit(listed(known), "partial" if formula.isotopes else "exact")
        yield from (Hit(listed(entry), "partial") for entry in entries_of(formula, lexicon))


def _closeness(entry: Substance, key: str) -> int | None:
    """Returns how closely an entry's names hold the key, from 0 (best) to 3, or None."""

    def holds(name: str) -> bool:
        starts = (name[word.start() :] for word in re.finditer(r"\w+", name))
        return key in fold(name) and (
            len(key) >= _SHORTEST_PIECE or any(fold(rest).startswith(key) for rest in starts)
        )

    if key == without_locants(entry.name) or key in map(fold, entry.synonyms):
        return 0  # a trade name counts only in full
    if holds(entry.name):
        return 1 if fold(entry.name).startswith(key) else 2
    own = (s for s in entry.synonyms if is_curated(s, entry) or is_chemical(s, entry))
    return 3 if any(map(holds, own)) else None


def _partial(text: str, lexicon: LayeredLexicon) -> list[Substance]:
    """Returns the entries whose names hold the text: whole matches, then curated ones first."""
    key = fold(text)
    if key.isdigit():  # part of a CAS number means nothing
        return []
    found = dict.fromkeys(
        entry
        for find in (NameIndex.bearing, NameIndex.beginning, NameIndex.containing)
        for index in lexicon.names
        for entry in itertools.islice(find(index, text), _MOST_WEIGHED)
    )
    ranks = {
        entry: (closeness > 0, "curated" not in entry.sources, closeness, not entry.known)
        for entry in found
        if (closeness := _closeness(entry, key)) is not None
    }
    return sorted(ranks, key=ranks.__getitem__)


@lru_cache(maxsize=2)
def _familiar(index: NameIndex) -> dict[str, str]:
    everyday = (row.name for row in everyday_names().values())
    names = [*curated_synonyms(), *reversed(index.familiar), *everyday]  # the last of a key wins
    return dict(zip(fold_all(names), names, strict=True))


def similar_names(text: str, lexicon: LayeredLexicon) -> list[str]:
    """Returns the familiar names of which the text may be a misspelling."""
    key, names = fold(text), _familiar(lexicon.names[0])
    if len(key) < _SHORTEST_PIECE or key.isdigit():
        return []
    # A typo seldom spoils both ends, and comparing with every name would take ten times as long.
    start, end, lengths = key[:2], key[-4:], range(len(key) - 3, len(key) + 4)
    near = [n for n in names if len(n) in lengths and (n.startswith(start) or n.endswith(end))]
    close = difflib.get_close_matches(key, near, 4, _LEAST_LIKENESS)
    likeness = {name: difflib.SequenceMatcher(None, name, key).ratio() for name in close}
    return [names[name] for name in close if likeness[name] >= likeness[close[0]] - _MARGIN]


def build_indexes(lexicon: LayeredLexicon) -> None:
    """Builds the indexes of names, so that the first search need not wait for them."""
    meaning_of("no name", lexicon)
    _familiar(lexicon.names[0])


def _hits(text: str, choice: Choice, lexicon: LayeredLexicon) -> Iterator[Hit]:
    meaning, as_formula = choice.meaning, choice.is_formula
    if meaning.exact:
        yield Hit(meaning.exact, "exact")
    yield from (Hit(choice, "partial") for choice in meaning.choices)
    if meaning.is_mixture:
        return
    isomers = list(_isomers(text, lexicon))
    for reading in () if isomers else choice.readings:  # co is CO or Co
        yield from (hit._replace(match="partial") for hit in _isomers(reading, lexicon))
    yield from (hit if as_formula else hit._replace(match="partial") for hit in isomers)
    if (as_formula and isomers) or (meaning.choices and not meaning.exact):
        return
    partial = _partial(text, lexicon)
    yield from (Hit(listed(entry), "partial") for entry in partial)
    for name in () if meaning.exact or meaning.note or partial else similar_names(text, lexicon):
        if similar := meaning_of(name, lexicon).exact:
            yield Hit(similar, "similar")


def search(text: str, choice: Choice, limit: int, lexicon: LayeredLexicon) -> list[Hit]:
    """Returns up to `limit` hits, best first. Only the first can be exact."""
    found: dict[str, Hit] = {}
    for hit in _hits(text, choice, lexicon):
        found.setdefault(hit.candidate.species, hit)
        if len(found) == limit:
            break
    return list(found.values())
