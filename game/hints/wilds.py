"""Chooses elements for wilds in Theory Mode, without trying all 118 for each."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from chem.bonding.valency import can_bond
from chem.core.elements import HALOGENS, NOBLE_GASES, VALENCIES
from chem.verdicts.ruleset import Variant
from game.hints.word_index import (
    EVERY_LETTER,
    LETTER,
    SYMBOL,
    CrossCheck,
    RulingMemo,
    decode,
    in_order,
)

Chosen = tuple[int, str]  # how many Biology Bonuses the choice earns, and a letter for each wild

_ANYTHING = CrossCheck("".join(sorted(EVERY_LETTER)), "")
_CARBON = LETTER["C"]
_ORGANIC_ENDS = frozenset(LETTER[symbol] for symbol in HALOGENS | {"H"})
_NOBLE = frozenset(LETTER[symbol] for symbol in NOBLE_GASES)


@lru_cache(maxsize=256)
def _classes_in(check: CrossCheck) -> list[str]:
    """Returns the letters that may fill a square, in groups that bond and score alike."""
    classes: dict[object, str] = defaultdict(str)
    for letter in check.letters:
        if letter not in _NOBLE:
            organic_role = letter == _CARBON, letter in _ORGANIC_ENDS
            classes[VALENCIES[SYMBOL[letter]], letter in check.earning, organic_role] += letter
    return list(classes.values())


class Wilds:
    """Chooses by looking up known substances, then by trying one of each kind of element."""

    def __init__(self, rulings: RulingMemo, check_time: Callable[[], None]) -> None:
        self._rulings, self._check_time = rulings, check_time
        self._organic = Variant.ORGANIC in rulings.ruleset.variants
        self._biology = Variant.BIOLOGY in rulings.ruleset.variants
        self._chosen: dict[tuple[object, ...], Chosen | None] = {}
        self._bondable: dict[str, bool] = {}

    def choose(self, atoms: str, squares: list[CrossCheck | None]) -> Chosen | None:
        """Returns the best elements for wilds on these squares to join the atoms, or None."""
        if not squares:
            answer = self._rulings.answer(atoms)
            return None if answer is None else (answer, "")
        key = (atoms, *squares)
        if key not in self._chosen:
            self._chosen[key] = self._search(atoms, [check or _ANYTHING for check in squares])
        return self._chosen[key]

    def _search(self, atoms: str, checks: list[CrossCheck]) -> Chosen | None:
        best: Chosen | None = None
        for rest in self._rulings.word_index.completions(atoms, len(checks)):
            self._check_time()
            for letters in dict.fromkeys(itertools.permutations(rest)):
                pairs = list(zip(letters, checks, strict=True))
                if all(letter in check.letters for letter, check in pairs):
                    answer = self._rulings.answer(atoms + rest)
                    earned = sum([letter in check.earning for letter, check in pairs])
                    if answer is not None and (best is None or answer + earned > best[0]):
                        best = answer + earned, "".join(letters)
            if best and not self._biology:
                return best
        for classes in self._class_choices(atoms, checks):
            earned = sum(
                members[0] in check.earning for check, members in zip(checks, classes, strict=True)
            )
            if best is None or earned > best[0]:
                # One member stands for all, unless a ban or the organic rule tells them apart.
                for letters in itertools.product(*classes):
                    self._check_time()
                    if self._rulings.answer(atoms + "".join(letters)) is not None:
                        best = earned, "".join(letters)
                        break
            if best and best[0] >= sum(bool(check.earning) for check in checks):
                break
        return best

    def _class_choices(self, atoms: str, checks: list[CrossCheck]) -> Iterator[tuple[str, ...]]:
        if not _NOBLE.isdisjoint(atoms):
            return
        for classes in itertools.product(*map(_classes_in, checks)):
            word = in_order(atoms + "".join([members[0] for members in classes]))
            if word not in self._bondable:
                self._check_time()
                self._bondable[word] = self._may_count(word)
            if self._bondable[word]:
                yield classes

    def _may_count(self, word: str) -> bool:
        if self._organic and word.count(_CARBON) < 1 + _ORGANIC_ENDS.isdisjoint(word):
            return False
        return can_bond(tuple(sorted(Counter(decode(word)).items())))
