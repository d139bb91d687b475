"""The lexicon arranged for search. Here a word is a string with one character for each tile."""

import bisect
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from chem.core.elements import ELEMENTS
from chem.core.formula import from_tiles, hill_terms, tiles_of
from chem.core.substance import Lexicon
from chem.naming.school import senior_salts
from chem.verdicts.ruleset import Mode, Ruleset, Variant
from chem.verdicts.ruling import Acceptance, rule
from chem.verdicts.word_lists import allowed_words
from game.board import SIZE, WILD

# Familiar elements sort first, so that they are the ones chosen to stand for a wild.
_FAMILIAR = ("H", "O", "C", "N", "Cl", "Na", "S", "Ca", "Mg", "Al", "Fe", "Cu", "K", "F", "P")
LETTER = {s: chr(0x40 + place) for place, s in enumerate(dict.fromkeys((*_FAMILIAR, *ELEMENTS)))}
SYMBOL = {letter: symbol for symbol, letter in LETTER.items()}
EVERY_LETTER = frozenset(SYMBOL)
_STAND_IN = {s: s if len(s) == 1 else chr(0x100 + place) for place, s in enumerate(LETTER)}
# A memo that outgrows its limit is emptied. Full, these take about 11, 1.5 and 1.5 MB.
_MOST_PREFIXES, _MOST_ANSWERS, _MOST_CROSSINGS = 40_000, 15_000, 2000


def encode(faces: Iterable[str]) -> str:
    return "".join([LETTER.get(face, WILD) for face in faces])


def _encode_all(words: Iterable[str]) -> list[str]:
    """Encodes words such as "NaOH" in one pass, which spares a third of a first hint's time."""
    text = re.sub("[A-Z][a-z]", lambda found: _STAND_IN[found[0]], " ".join(words))
    return text.translate({ord(_STAND_IN[s]): LETTER[s] for s in LETTER}).split(" ")


def decode(word: str) -> tuple[str, ...]:
    return tuple([SYMBOL.get(letter, WILD) for letter in word])


def in_order(word: str) -> str:
    return "".join(sorted(word))


class CrossCheck(NamedTuple):
    """What may fill an empty square through which another formula runs."""

    letters: str
    earning: str  # those of them with which that formula earns the Biology Bonus


class Trie(dict[str, dict[str, str]]):
    """For a prefix, each letter that can follow and the longer prefix. Grown as it is walked.

    It also holds the words of any `base`, whose memory it shares.
    """

    def __init__(self, words: Iterable[str], base: "Trie | None" = None) -> None:
        super().__init__()
        own = frozenset(words)
        self._sorted, self._base = sorted(own), base
        self.words: frozenset[str] = own if base is None else own | base.words

    def __missing__(self, prefix: str) -> dict[str, str]:
        words, depth, onward = self._sorted, len(prefix) + 1, {}
        at = bisect.bisect_right(words, prefix)
        while at < len(words) and words[at].startswith(prefix):
            longer = words[at][:depth]
            onward[longer[-1]] = longer
            at = bisect.bisect_right(words, longer + "\uffff", at)
        if self._base is not None:
            shared = self._base[prefix]
            onward = dict(sorted((shared | onward).items())) if onward else shared
        if len(self) > _MOST_PREFIXES:
            self.clear()
        self[prefix] = onward
        return onward


class WordIndex:
    """The words that a search tries. Not every ruleset accepts them, so `rule` checks each."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._memos: dict[Ruleset, RulingMemo] = {}

    @cached_property
    def trie(self) -> Trie:
        salts = (w for w in senior_salts(self.lexicon.ions).by_word if len(tiles_of(w)) <= SIZE)
        return Trie(_encode_all(itertools.chain(salts, *self.lexicon.words().values())))

    @cached_property
    def _compositions(self) -> tuple[list[str], dict[object, int]]:
        """Returns the known sets of atoms, and bit masks of them by size and by least count."""
        words, places = [], dict[object, list[int]]()
        for place, hill in enumerate(self.lexicon.words()):
            terms = [(LETTER[symbol], count) for symbol, count in hill_terms(hill)]
            words.append("".join(letter * count for letter, count in sorted(terms)))
            least = ((letter, n) for letter, count in terms for n in range(1, count + 1))
            for key in (len(words[-1]), *least):
                places.setdefault(key, []).append(place)
        return words, {key: sum(1 << place for place in found) for key, found in places.items()}

    def prepare(self) -> None:
        """Loads what a search would otherwise load as it goes: the indexes and the school list."""
        _ = self.trie, self._compositions
        rule(from_tiles(("H", "H")), Ruleset().at_school_level(), self.lexicon)

    def completions(self, atoms: str, more: int) -> Iterator[str]:
        """Yields the sets of `more` atoms that would turn these into something known."""
        words, masks = self._compositions
        mask = masks.get(len(atoms) + more, 0)
        for key in Counter(atoms).items():
            mask &= masks.get(key, 0)
        while mask:
            lowest = mask & -mask
            mask ^= lowest
            rest = words[lowest.bit_length() - 1]
            for letter in atoms:
                rest = rest.replace(letter, "", 1)
            yield rest

    def rulings(self, ruleset: Ruleset) -> "RulingMemo":
        relevant = ruleset.variants & {Variant.ORGANIC, Variant.IONS, Variant.BIOLOGY}
        key = replace(ruleset, variants=relevant)
        if key not in self._memos:
            for stale in list(itertools.islice(self._memos, max(0, len(self._memos) - 5))):
                self._memos.pop(stale, None)
            self._memos[key] = RulingMemo(self, key)
        return self._memos[key]


class RulingMemo:
    """Remembers what `rule` said about each word under one ruleset."""

    def __init__(self, word_index: WordIndex, ruleset: Ruleset) -> None:
        self.word_index, self.ruleset = word_index, ruleset
        self._by_spelling = ruleset.mode is Mode.STANDARD
        self._answers: dict[str, bool | None] = {}
        self._crossings: dict[tuple[str, str, frozenset[str]], CrossCheck] = {}

    @cached_property
    def trie(self) -> Trie:
        shared = self.word_index.trie
        own = {encode(tiles_of(word)) for word in allowed_words(self.ruleset)}
        return shared if own <= shared.words else Trie(own, shared)

    def answer(self, word: str) -> bool | None:
        """Returns None for a refusal, or else whether the word earns the Biology Bonus."""
        if not self._by_spelling:
            word = in_order(word)
        elif word not in self.trie.words:
            return None
        if word not in self._answers:
            if len(self._answers) > _MOST_ANSWERS:
                self._answers.clear()
            ruling = rule(from_tiles(decode(word)), self.ruleset, self.word_index.lexicon)
            with_bonus = Variant.BIOLOGY in self.ruleset.variants
            earns = with_bonus and bool(ruling.natural) if isinstance(ruling, Acceptance) else None
            self._answers[word] = earns
        return self._answers[word]

    def cross_check(
        self, before: str, after: str, letters: frozenset[str], check_time: Callable[[], None]
    ) -> CrossCheck:
        """Returns which of these letters may fill the gap between two parts of a word."""
        if self._by_spelling:
            letters = letters.intersection(self.trie[before])
        else:
            before, after = in_order(before + after), ""
        if (before, after, letters) not in self._crossings:
            if len(self._crossings) > _MOST_CROSSINGS:
                self._crossings.clear()
            check_time()
            answers = {letter: self.answer(before + letter + after) for letter in sorted(letters)}
            allowed = "".join([letter for letter in answers if answers[letter] is not None])
            earning = "".join([letter for letter in allowed if answers[letter]])
            self._crossings[before, after, letters] = CrossCheck(allowed, earning)
        return self._crossings[before, after, letters]
