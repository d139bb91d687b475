"""The lexicon arranged for search. Here a word is a string with one character for each tile."""

import bisect
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from chem.elements import ELEMENTS
from chem.formula import from_tiles, hill_terms, tiles_of
from chem.ruleset import Mode, Ruleset, Variant
from chem.ruling import rule
from chem.substance import Lexicon
from game.board import SIZE, WILD

# Familiar elements sort first, so that they are the ones chosen to stand for a wild.
_FAMILIAR = ("H", "O", "C", "N", "Cl", "Na", "S", "Ca", "Mg", "Al", "Fe", "Cu", "K", "F", "P")
LETTER = {s: chr(0x40 + place) for place, s in enumerate(dict.fromkeys((*_FAMILIAR, *ELEMENTS)))}
SYMBOL = {letter: symbol for symbol, letter in LETTER.items()}
EVERY_LETTER = frozenset(SYMBOL)
_MEMO = 60_000


def encode(faces: Iterable[str]) -> str:
    return "".join([LETTER.get(face, WILD) for face in faces])


def decode(word: str) -> tuple[str, ...]:
    return tuple([SYMBOL.get(letter, WILD) for letter in word])


def in_order(word: str) -> str:
    return "".join(sorted(word))


class Trie(dict[str, dict[str, str]]):
    """For a prefix, each letter that can follow and the longer prefix. Grown as it is walked."""

    def __init__(self, words: Iterable[str]) -> None:
        super().__init__()
        self.words = frozenset(words)
        self._sorted = sorted(self.words)

    def __missing__(self, prefix: str) -> dict[str, str]:
        words, depth, onward = self._sorted, len(prefix) + 1, {}
        at = bisect.bisect_right(words, prefix)
        while at < len(words) and words[at].startswith(prefix):
            longer = words[at][:depth]
            onward[longer[-1]] = longer
            at = bisect.bisect_right(words, longer + "\uffff", at)
        if len(self) > _MEMO:
            self.clear()
        self[prefix] = onward
        return onward


class Vocabulary:
    """Candidates only: a superset of what any variant accepts. The umpire has the last word."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._umpires: dict[tuple[Ruleset, bool], Umpire] = {}

    @cached_property
    def _spellings(self) -> tuple[Trie, Trie]:
        every, common = [], []
        for hill in self.lexicon.playable(SIZE):
            for entry in self.lexicon.entries(hill):
                if entry.known:
                    ways = (*entry.words, *[entry.hill_word] * entry.organic)
                    words = [encode(tiles_of(word)) for word in ways]
                    every += words
                    common += words * entry.common
        return Trie(every), Trie(common)

    def prepare(self) -> None:
        """Builds the indexes now, so that no search's deadline pays for them."""
        _ = self._spellings, self._compositions

    def trie(self, common_only: bool) -> Trie:
        return self._spellings[common_only]

    @cached_property
    def _compositions(self) -> tuple[list[str], dict[object, int]]:
        """The known sets of atoms, and a bit mask of those with each size and each least count."""
        words, places = [], dict[object, list[int]]()
        for place, hill in enumerate(self.lexicon.playable(SIZE)):
            terms = [(LETTER[symbol], count) for symbol, count in hill_terms(hill)]
            words.append("".join(letter * count for letter, count in sorted(terms)))
            least = ((letter, n) for letter, count in terms for n in range(1, count + 1))
            for key in (len(words[-1]), *least):
                places.setdefault(key, []).append(place)
        return words, {key: sum(1 << place for place in found) for key, found in places.items()}

    def completions(self, atoms: str, more: int) -> Iterator[str]:
        """The sets of `more` atoms that would turn these into something known."""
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

    def umpire(self, ruleset: Ruleset, common_only: bool = False) -> "Umpire":
        relevant = ruleset.variants & {Variant.ORGANIC, Variant.IONS, Variant.BIOLOGY}
        key = Ruleset(ruleset.mode, relevant), common_only
        if key not in self._umpires:
            for stale in list(itertools.islice(self._umpires, max(0, len(self._umpires) - 3))):
                self._umpires.pop(stale, None)
            self._umpires[key] = Umpire(self, *key)
        return self._umpires[key]


class Umpire:
    """`rule`, remembered. An answer is None for a rejection, or else whether it earns a bonus."""

    def __init__(self, vocabulary: Vocabulary, ruleset: Ruleset, common_only: bool) -> None:
        self.vocabulary, self.ruleset, self.common_only = vocabulary, ruleset, common_only
        self._by_spelling = ruleset.mode is Mode.STANDARD or common_only
        self._answers: dict[str, bool | None] = {}
        self._crossings: dict[tuple[str, str, frozenset[str]], dict[str, bool]] = {}

    def answer(self, word: str) -> bool | None:
        if not self._by_spelling:
            word = in_order(word)
        elif word not in self.vocabulary.trie(self.common_only).words:
            return None
        if word not in self._answers:
            if len(self._answers) > _MEMO:
                self._answers.clear()
            ruling = rule(from_tiles(decode(word)), self.ruleset, self.vocabulary.lexicon)
            if self.common_only and not (ruling and ruling.substance and ruling.substance.common):
                ruling = None
            bonus = Variant.BIOLOGY in self.ruleset.variants
            self._answers[word] = None if ruling is None else bonus and ruling.biological
        return self._answers[word]

    def cross_check(
        self, before: str, after: str, letters: frozenset[str], check_time: Callable[[], None]
    ) -> dict[str, bool]:
        """Those of the letters that may fill the gap, each with whether it earns a bonus."""
        if self._by_spelling:
            letters = letters.intersection(self.vocabulary.trie(self.common_only)[before])
        else:
            before, after = in_order(before + after), ""
        if (before, after, letters) not in self._crossings:
            if len(self._crossings) > _MEMO // 30:
                self._crossings.clear()
            allowed = {}
            for letter in sorted(letters):
                check_time()  # the organic rule builds a structure for each
                if (answer := self.answer(before + letter + after)) is not None:
                    allowed[letter] = answer
            self._crossings[before, after, letters] = allowed
        return self._crossings[before, after, letters]
