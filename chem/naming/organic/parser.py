"""Parses typed text into the organic names that it can be."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from math import lcm
from typing import NamedTuple

from chem.core.elements import ELEMENTS, METALS
from chem.core.ions import ROMAN
from chem.core.states import HIGHEST_CHARGE, STATES
from chem.naming.counting import MULTIPLIERS, STEMS
from chem.naming.folding import respelled
from chem.naming.organic import grouping
from chem.naming.organic import vocabulary as words
from chem.naming.organic.tree import (
    Descriptor,
    EndingGroup,
    Group,
    Joined,
    Locants,
    ParsedName,
    Part,
    Prefix,
    Skeleton,
    UnreadError,
)
from chem.naming.organic.words import GROUP_MULTIPLIERS, HALIDES, Family

LONGEST_NAME = 300
_DEEPEST_BRACKETS = 6


def _any_of(choices: Iterable[str]) -> str:
    return "|".join(sorted(filter(None, choices), key=lambda word: (-len(word), word)))


_SIZES = {stem: size for size, stem in enumerate(STEMS)} | {"eicos": 20, "heneicos": 21}
_TIMES = {
    word: times for table in (MULTIPLIERS, GROUP_MULTIPLIERS) for times, word in enumerate(table)
} | {"": 1, "mono": 1, "tetr": 4, "pent": 5, "hex": 6}
_NUMBERS = r"\d+(?:,\d+)*"
_FEW = _any_of([*MULTIPLIERS[:13], "tetr", "pent", "hex"])

_LAST_WORD = re.compile(
    r"(?:[aey]ne|ol|al|[ai][dt]e|one|ine|ole|ile|yde|acid|ether|mercaptan|[ni]ium)(?:ion)?$"
)
_STEREO = re.compile(
    r"\((\d*[ezrs](?:,?\d*[ezrs])*)\)|(meso|(?:(?:cis|trans),?)+)|(\d*[ezrs](?:,\d*[ezrs])*)"
)
# An s may also be secondary, symmetrical, or sulfur as a locant.
_NOT_STEREO = re.compile(r"s(?!\d|(?:prop|but|pent|hex|hept|oct)[ae]n(?!ol$))")
_NORMAL = re.compile(rf"(?:{_any_of(STEMS[3:])}|am)(?:yl|oxy|an|yr)(?!.*diamine)")
_DESCRIPTOR = re.compile(r"(\d*)(cis|trans|meso|[ezrs])")
_LOCANT = re.compile(r",?(\d+|n'+|n\d*|ortho|meta|para|[omp]|[αβγ])")
_MULTIPLIER = re.compile(_any_of([*MULTIPLIERS, *GROUP_MULTIPLIERS, "mono", "per"]))
_STEM = re.compile(rf"(benzen)|(cyclo)?({_any_of(_SIZES)})")
_BONDS = re.compile(
    rf"an|a?(?:({_NUMBERS})?({_FEW})?(en))?(?:e?({_NUMBERS})?({_FEW})?(yn))?(?<=[ey]n)"
)
_SUFFIX = re.compile(rf"e?({_NUMBERS})?({_FEW})?({_any_of(words.SUFFIXES)})$|e$")
_SIDE_ENDING = re.compile(rf"e?(\d+)?({_any_of(words.SIDE_ENDINGS)})")
_ALKYL_ENDING = re.compile(r"(\d+)?(ylidene|yl|oxy)")
_SIDE_WORDS = {*words.SIMPLE_PREFIXES, *words.LINKS, *words.OPEN_GROUPS, *words.CLOSED_GROUPS}
_SIDE_WORD = re.compile(_any_of({*_SIDE_WORDS, "benzyl", "tolyl"}))
_ACID = re.compile(rf"({_any_of(words.ACIDS)})({_any_of(words.ACID_ENDINGS)})")
_CATION = re.compile(
    rf"(mono|di|tri|tetra)?({_any_of(words.CATIONS)})(?:\((i{{1,3}}|iv|\d)\+?\)"
    rf"|(iii|ii|iv|\d(?=(?:{_any_of(words.ACIDS)}|(?:{_any_of(STEMS)})an(?:o|edio))ate)))?"
)
_HALIDE_SALT = re.compile(rf"(?:(?<=ium)|(?<=ine)(hydro))({_any_of(HALIDES.values())})$")
_TIDY = str.maketrans(
    dict.fromkeys("‐‑‒–—―−_", "-")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys("’′`", "'")
    | dict.fromkeys(".:;", ",")
)
_GREEK = re.compile(r"\b(?:alpha|beta|gamma)\b")
_POLYOL_ESTER = re.compile(r"(.*\d(?:di|tri))yl(di|tri)(.*ate)|(glyceryl)(tri)(.*ate)")
_PIECE = re.compile(r"([-\s,]*)([a-z]+|[0-9]+|[()'+αβγ])")


class _Text(NamedTuple):
    """A name without its spaces and hyphens, and where they were."""

    letters: str
    gaps: frozenset[int] = frozenset()
    spaces: frozenset[int] = frozenset()


def _squeeze(text: str) -> _Text:
    text = respelled(unicodedata.normalize("NFKC", text).lower()).translate(_TIDY)
    text = _GREEK.sub(lambda found: "αβγ"["abg".index(found[0][0])], text).strip(" \t\n-,")
    letters, word, gaps, spaces, at = "", "", set(), set(), 0
    while at < len(text):
        if not (piece := _PIECE.match(text, at)):
            raise UnreadError
        before, (gap, word) = word, piece.groups()
        at = piece.end()
        if gap and word[0].isdigit():
            after_letter_locant = before in ("e", "z", "r", "s", "n", "'") and "," in gap
            letters += "," * bool(letters[-1:].isdigit() or after_letter_locant)
        elif "," in gap and letters[-1:].isdigit() and word == "n":
            letters += ","
        if gap:
            gaps.add(len(letters))
        if gap.isspace():
            spaces.add(len(letters))
        letters += word
    return _Text(letters, frozenset(gaps), frozenset(spaces))


def parse(typed: str) -> list[ParsedName]:
    """Returns the readings of a name, the plainest first. Raises UnreadError."""
    if not 5 < len(typed) <= LONGEST_NAME:
        raise UnreadError
    text = _squeeze(typed)
    if not _LAST_WORD.search(text.letters):
        raise UnreadError
    letters = text.letters
    if is_ion := letters.endswith("ion"):
        letters = letters.removesuffix("anion").removesuffix("cation").removesuffix("ion")
    if salt := _HALIDE_SALT.search(letters):
        return _ammonium_salt(text._replace(letters=letters[: salt.start()]), *salt.groups())
    if ester := _POLYOL_ESTER.fullmatch(letters):
        return [_polyol_ester(*filter(None, ester.groups()))]
    cation = _CATION.match(letters)
    parser = _NameParser(text._replace(letters=letters), cation.end() if cation else 0)
    readings = parser.whole(is_anion=bool(cation) or is_ion)
    if cation:
        return [salt for reading in readings for salt in _salts(reading, cation)]
    return readings


def _ammonium_salt(text: _Text, hydro: str | None, halide: str) -> list[ParsedName]:
    letters = text.letters
    if hydro:
        letters = re.sub("ylamine$", "ylammonium", letters)
        letters = re.sub("(amin|anilin)e$", r"\1ium", letters)
    ion = next(f"[{symbol}-]" for symbol, word in HALIDES.items() if word == halide)
    readings = _NameParser(text._replace(letters=letters)).whole()
    if not letters.endswith("ium") or any(_times(reading.group) > 1 for reading in readings):
        raise UnreadError
    return [reading._replace(ions=(ion,)) for reading in readings]


def _polyol_ester(alcohol: str, many: str, acid: str) -> ParsedName:
    """Returns the reading of a name such as propane-1,2,3-triyl trioctadecanoate."""
    alcohol = "propane1,2,3tri" if alcohol == "glyceryl" else alcohol
    parent, acyl = (
        _NameParser(_Text(letters)).whole(is_anion=True)[0].group
        for letters in (f"{alcohol}ol", acid)
    )
    if not (isinstance(parent, Skeleton) and parent.suffix and isinstance(acyl, Skeleton)):
        raise UnreadError
    if parent.suffix.times != _TIMES[many] or _times(acyl) > 1 or acyl.descriptors:
        raise UnreadError
    word = "carbonyl" if acyl.ring else "oyl"
    group = Joined("O", (_with_suffix(acyl, word, words.SIDE_ENDINGS[word]),))
    esters = Prefix("(acyloxy)", group, *parent.suffix[1:])
    parent = replace(parent, suffix=None, ending=None, implied=(esters,), is_trivial=True)
    return ParsedName(parent, is_loose=True)


def _times(group: Group) -> int:
    return group.suffix.times if isinstance(group, Skeleton) and group.suffix else 1


def _salts(reading: ParsedName, cation: re.Match[str]) -> list[ParsedName]:
    anion, (symbol, charges) = reading.group, words.CATIONS[cation[2]]
    if not isinstance(anion, Skeleton) or not anion.ending:
        raise UnreadError
    if anion.ending.family not in (Family.ESTER, Family.ALKOXIDE):
        raise UnreadError
    if numeral := cation[3] or cation[4]:
        charge = int(numeral) if numeral.isdigit() else ROMAN.index(numeral.upper())
        if charge not in charges:
            raise UnreadError
        charges = (charge,)
    elif symbol in METALS and STATES[symbol].paired and cation[2] == ELEMENTS[symbol].name:
        raise UnreadError  # mercury may be Hg₂²⁺, which only the reader of salts knows
    negative = _times(anion) - sum(alkyl.times for alkyl in anion.alkyls)
    salts = []
    for charge in sorted(charges):
        total, is_likely = lcm(charge, negative), charge <= HIGHEST_CHARGE or len(charges) <= 2
        if total > 0 and is_likely and (not cation[1] or _TIMES[cation[1]] * charge == total):
            ions = (f"[{symbol}+{charge}]",) * (total // charge)
            salts.append(reading._replace(ions=ions, copies=total // negative))
    return salts


def _locants(numbers: str | None) -> Locants:
    return tuple(numbers.split(",")) if numbers else ()


@cache
def _defined_group(name: str) -> Group:
    return grouping.one_group(_NameParser(_squeeze(name)).prefixes(0))


@cache
def _defined_parent(name: str) -> Skeleton:
    prefixes, skeleton = _NameParser(_squeeze(name)).split(systematic=True)
    assert isinstance(skeleton, Skeleton)
    return replace(skeleton, implied=tuple(prefixes), is_trivial=True)


def _with_suffix(skeleton: Skeleton, word: str, ending: EndingGroup) -> Skeleton:
    assert skeleton.suffix
    return replace(skeleton, suffix=skeleton.suffix._replace(word=word), ending=ending)


def _acid_derivative(found: re.Match[str], endings: dict[str, EndingGroup]) -> Skeleton | None:
    acid = _defined_parent(f"{words.ACIDS[found[1]]} acid")
    word = words.ACID_ENDINGS[found[2]][bool(acid.ring)]
    if found[0].startswith(words.NOT_OF_ACIDS):
        return None
    if word not in endings or (endings is words.SIDE_ENDINGS and _times(acid) > 1):
        return None
    return _with_suffix(acid, word, endings[word])


class _NameParser:
    def __init__(self, text: _Text, start: int = 0) -> None:
        self.text, self.gaps, self.spaces = text
        self.at = start

    def whole(self, is_anion: bool = False) -> list[ParsedName]:
        prefixes, last = self.split()
        if isinstance(last, str):
            return grouping.class_readings(prefixes, last)
        if last.ending and last.ending.family is Family.ESTER:
            alkyls, prefixes = grouping.split_ester(prefixes, _times(last), is_anion)
            last = replace(last, alkyls=tuple(alkyls))
        return grouping.readings(prefixes, last)

    def split(self, systematic: bool = False) -> tuple[list[Prefix], Skeleton | str]:
        """Returns the prefixes, and the parent or the class word that follows them."""
        prefixes: list[Prefix] = []
        while self.text[self.at :] not in words.CLASSES:
            descriptors = self._descriptors()
            for locants, at in self._locant_choices():
                if parent := self._parent(at, locants, prefixes, systematic):
                    return prefixes, replace(parent, descriptors=descriptors + parent.descriptors)
            prefixes.append(self._prefix(descriptors, 0))
        return prefixes, self.text[self.at :]

    def prefixes(self, depth: int) -> list[Prefix]:
        """Returns all the prefixes up to a closing bracket or the end."""
        found = []
        while self.text[self.at : self.at + 1] not in ")":
            found.append(self._prefix(self._descriptors(), depth))
        return found

    def _descriptors(self) -> tuple[Descriptor, ...]:
        found = _STEREO.match(self.text, self.at)
        if not found:
            return ()
        if found[3] and (found.end() not in self.gaps or _NOT_STEREO.match(self.text, self.at)):
            return ()  # without brackets, these are just letters
        self.at = found.end()
        return tuple(
            Descriptor(int(number or 0), label.upper() if len(label) == 1 else label)
            for number, label in _DESCRIPTOR.findall(found[0])
        )

    def _locant_choices(self) -> list[tuple[Locants, int]]:
        """Returns each way to take locants from here: an n may be one, or the start of nitro."""
        locants: Locants = ()
        at = self.at
        choices = [] if self.text[at : at + 1].isdigit() else [(locants, at)]
        while found := _LOCANT.match(self.text, at):
            word, at = found[1], found.end()
            if word[0] in "omp":
                if not locants and at in self.gaps:
                    choices.insert(0, ((word[0],), at))  # m-ethyl is not methyl
                elif not locants and not self.text.startswith(("eth", "benzoate"), at):
                    choices.append(((word[0],), at))
                break
            if word[0] == "n" and locants and locants[-1].isdigit() and found[0][0] != ",":
                if _NORMAL.match(self.text, at):  # the n of 4-n-butyl
                    choices.append((locants, at))
                break
            if word[0] == "n" and word[1:].isdigit() and found.start(1) + 1 in self.gaps:
                break
            locants = (*locants, word)
            if not re.match(r",|\d|'", self.text[at : at + 1]):
                choices.append((locants, at))
        return choices

    def _prefix(self, descriptors: tuple[Descriptor, ...], depth: int) -> Prefix:
        for locants, start in self._locant_choices():
            starts = [(1, start)]
            if many := _MULTIPLIER.match(self.text, start):
                shorter = (many[0][:size] for size in range(len(many[0]), 1, -1))
                starts += [
                    (_TIMES.get(word, grouping.EVERYWHERE), start + len(word))
                    for word in shorter
                    if word == "per" or (word in _TIMES and word not in ("tetr", "pent", "hex"))
                ]
            for times, at in starts:
                if self.text.startswith("n", at) and at > start and at + 1 in self.gaps:
                    at += 1  # di-n-butyl
                if prefix := self._bracketed(at, depth) or self._side_group(at):
                    return replace(
                        prefix,
                        times=times,
                        locants=locants,
                        descriptors=descriptors,
                        is_spaced=self.at in self.spaces,
                        is_parted=self.at in self.gaps,
                    )
        raise UnreadError

    def _bracketed(self, at: int, depth: int) -> Prefix | None:
        if not self.text.startswith("(", at) or depth >= _DEEPEST_BRACKETS:
            return None
        self.at = at + 1
        inside = self.prefixes(depth + 1)
        if not self.text.startswith(")", self.at):
            raise UnreadError
        self.at += 1
        word = inside[0].word if len(inside) == 1 else re.sub("[^a-z]", "", self.text[at : self.at])
        if len(inside) > 1:
            word = f"({word})"
        return Prefix(word, grouping.one_group(inside), is_closed=True)

    def _side_group(self, at: int) -> Prefix | None:
        """Returns the longest prefix here: a word, an old acid's group, or a stem and ending."""
        options: list[tuple[int, Group, bool]] = []
        if found := _SIDE_WORD.match(self.text, at):
            word = found[0]
            options.append((found.end(), _word_group(word), word in words.CLOSED_GROUPS))
        for stop in (len(self.text), self.text.find("yl", at) + 2):  # acetyl, of acetyl chloride
            found = _ACID.match(self.text, at, stop)
            if found and (acyl := _acid_derivative(found, words.SIDE_ENDINGS)):
                options.append((found.end(), acyl, False))
        if stem := _STEM.match(self.text, at):
            skeleton, end = self._with_bonds(stem)
            pattern = _SIDE_ENDING if end > stem.end() or stem[1] else _ALKYL_ENDING
            if found := pattern.match(self.text, end):
                suffix, ending = Part(found[2], 1, _locants(found[1])), words.SIDE_ENDINGS[found[2]]
                radical = replace(skeleton, suffix=suffix, ending=ending)
                options.append((found.end(), radical, False))
        if not options:
            return None
        self.at, group, is_closed = max(options, key=lambda option: option[0])
        return Prefix(re.sub("[^a-z]", "", self.text[at : self.at]), group, is_closed=is_closed)

    def _with_bonds(self, stem: re.Match[str]) -> tuple[Skeleton, int]:
        if stem[1]:
            return Skeleton(6, "benzene"), stem.end()
        skeleton = Skeleton(_SIZES[stem[3]], stem[2] or "")
        if not (found := _BONDS.match(self.text, stem.end())):
            return skeleton, stem.end()
        bonds = tuple(
            Part(word, _TIMES[many or ""], _locants(numbers))
            for numbers, many, word in (found.groups()[:3], found.groups()[3:])
            if word
        )
        return replace(skeleton, bonds=bonds), found.end()

    def _parent(
        self, at: int, front: Locants, prefixes: Sequence[Prefix], systematic: bool
    ) -> Skeleton | None:
        rest = self.text[at:]
        parent = None if systematic else self._old_parent(rest, front, prefixes)
        if not parent and (stem := _STEM.match(self.text, at)):
            skeleton, end = self._with_bonds(stem)
            found = _SUFFIX.match(self.text, end)
            if not found or (end == stem.end() and not stem[1]):
                return None
            parent = skeleton
            if found[3]:
                suffix = Part(found[3], _TIMES[found[2] or ""], _locants(found[1]))
                parent = replace(skeleton, suffix=suffix, ending=words.SUFFIXES[found[3]])
        return parent and grouping.with_front_locants(parent, front)

    def _old_parent(self, rest: str, front: Locants, prefixes: Sequence[Prefix]) -> Skeleton | None:
        if rest == "oxirane":
            return grouping.OXIRANE
        if rest == "phenylamine" and prefixes and not any(p.locants for p in prefixes):
            return None  # the groups before it may be on the nitrogen
        if rest in words.OPEN_PARENTS:
            return _defined_parent(words.OPEN_PARENTS[rest])
        if rest in words.CLOSED_PARENTS:
            parent = _defined_parent(words.CLOSED_PARENTS[rest])
            plain = all(p.locants and {*p.locants} <= {*"345omp"} for p in prefixes)
            if prefixes and not (plain and parent.ring == "benzene"):
                raise UnreadError
            return parent
        found = _ACID.fullmatch(rest)
        return _acid_derivative(found, words.SUFFIXES) if found else None


@cache
def _word_group(word: str) -> Group:
    if word in words.SIMPLE_PREFIXES:
        return Joined(words.SIMPLE_PREFIXES[word])
    if word in words.LINKS:
        return Joined(words.LINKS[word][0])
    if word in ("benzyl", "tolyl"):
        phenyl = _word_group("phenyl")
        assert isinstance(phenyl, Skeleton)
        if word == "benzyl":
            return replace(phenyl, ending=words.BENZYL)
        return replace(phenyl, implied=(Prefix("methyl", _defined_group("methyl")),))
    return _defined_group(words.OPEN_GROUPS.get(word) or words.CLOSED_GROUPS[word])
