"""Chooses elements for wilds in Theory Mode, without trying all 118 for each."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator

from chem.elements import HALOGENS, NOBLE_GASES, VALENCIES
from chem.ruleset import Variant
from chem.valency import can_bond
from game.hints.vocabulary import EVERY_LETTER, LETTER, SYMBOL, Umpire, decode, in_order

Allowed = dict[str, bool] | None  # a square's cross-check
Chosen = tuple[int, str]  # how many Biology Bonuses the choice earns, and a letter for each wild

_ANYTHING = dict.fromkeys(sorted(EVERY_LETTER), False)
_CARBON = LETTER["C"]
_ORGANIC_ENDS = frozenset(LETTER[symbol] for symbol in HALOGENS | {"H"})
_NOBLE = frozenset(LETTER[symbol] for symbol in NOBLE_GASES)


class Wilds:
    """Known substances are looked up. For the rest, elements that bond alike are one class."""

    def __init__(self, umpire: Umpire, check_time: Callable[[], None]) -> None:
        self._umpire, self._check_time = umpire, check_time
        self._organic = Variant.ORGANIC in umpire.ruleset.variants
        self._biology = Variant.BIOLOGY in umpire.ruleset.variants
        self._chosen: dict[tuple[object, ...], Chosen | None] = {}
        self._classes: dict[int, list[str]] = {}
        self._bondable: dict[str, bool] = {}
        self._kept: list[Allowed] = []  # so that no id in a key is ever reused

    def choose(self, atoms: str, squares: list[Allowed]) -> Chosen | None:
        """The best elements for wilds on these squares to go with the atoms, if any will do."""
        if not squares:
            answer = self._umpire.answer(atoms)
            return None if answer is None else (answer, "")
        key = (atoms, *map(id, squares))
        if key not in self._chosen:
            self._kept += squares
            checks = [_ANYTHING if allowed is None else allowed for allowed in squares]
            self._chosen[key] = self._search(atoms, checks)
        return self._chosen[key]

    def _search(self, atoms: str, checks: list[dict[str, bool]]) -> Chosen | None:
        best: Chosen | None = None
        for rest in self._umpire.vocabulary.completions(atoms, len(checks)):
            for letters in dict.fromkeys(itertools.permutations(rest)):
                if all(map(dict.__contains__, checks, letters)):
                    answer = self._umpire.answer(atoms + rest)
                    earned = sum(map(dict.__getitem__, checks, letters))
                    if answer is not None and (best is None or answer + earned > best[0]):
                        best = answer + earned, "".join(letters)
            if best and not self._biology:
                return best
        for classes in self._class_choices(atoms, checks):
            earned = sum(check[members[0]] for check, members in zip(checks, classes, strict=True))
            if best is None or earned > best[0]:
                # One member stands for all, unless a ban or the organic rule tells them apart.
                for letters in itertools.product(*classes):
                    self._check_time()
                    if self._umpire.answer(atoms + "".join(letters)) is not None:
                        best = earned, "".join(letters)
                        break
            if best and best[0] >= sum(any(check.values()) for check in checks):
                break
        return best

    def _class_choices(
        self, atoms: str, checks: list[dict[str, bool]]
    ) -> Iterator[tuple[str, ...]]:
        if not _NOBLE.isdisjoint(atoms):
            return
        for classes in itertools.product(*map(self._classes_in, checks)):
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

    def _classes_in(self, check: dict[str, bool]) -> list[str]:
        if id(check) not in self._classes:
            classes: dict[object, str] = {}
            for letter, bonus in check.items():
                if letter not in _NOBLE:
                    kind = (
                        VALENCIES[SYMBOL[letter]],
                        bonus,
                        letter == _CARBON,
                        letter in _ORGANIC_ENDS,
                    )
                    classes[kind] = classes.get(kind, "") + letter
            self._classes[id(check)] = list(classes.values())
        return self._classes[id(check)]
