"""The topics of puzzles, and the substances of the word lists that each one draws on."""

import random
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from chem.core import grammar
from chem.core.codes import Code
from chem.core.substance import Kind, Lexicon, Substance
from chem.naming.acids import HYDRIDES
from chem.naming.namer import systematic_name
from chem.naming.organic import organic_name
from chem.naming.salts import Salt
from chem.verdicts.families import Section
from chem.verdicts.ruleset import WordList
from chem.verdicts.word_lists import ListedItem, listed_items, listed_salts
from game.board import SIZE

MAX_PUZZLES = 50
_HOUSEHOLD = ("water", "ammonia")  # names such as phosphine tell a pupil nothing
_HYDRACIDS = ("HF", "HCl", "HBr", "HI", "HCN")
_ALKANOIC = re.compile(r"(?:2-methyl)?[a-z]+anoic acid")
_FAMILIAR_ODDS = 8  # how much likelier an everyday substance is to be drawn than another
_UNFAMILIAR = 3  # as hard as so many more tiles


class Topic(Code):
    MOLECULES = "molecules"
    BINARY_SALTS = "binary_salts"
    COMPOUND_IONS = "compound_ions"
    BRACKETS = "brackets"
    ROMAN_NUMERALS = "roman_numerals"
    ACIDS = "acids"
    ORGANIC = "organic"
    BEST_PLAY = "best_play"


class Heading(NamedTuple):
    title: str
    example: str
    most: int = MAX_PUZZLES


HEADINGS = {
    Topic.MOLECULES: Heading("Molecules", "water, carbon dioxide"),
    Topic.BINARY_SALTS: Heading("Simple salts", "sodium chloride, aluminium oxide"),
    Topic.COMPOUND_IONS: Heading("Compound ions", "sulfates, nitrates, carbonates"),
    Topic.BRACKETS: Heading("Brackets", "calcium nitrate, ammonium sulfate"),
    Topic.ROMAN_NUMERALS: Heading("Roman numerals", "iron(III) chloride, copper(I) oxide"),
    Topic.ACIDS: Heading("Acids", "nitric acid, sulfuric acid", 30),
    Topic.ORGANIC: Heading("Organic", "propane, ethanol"),
    Topic.BEST_PLAY: Heading("Best play", "the top score on a board"),
}


class Subject(NamedTuple):
    """A substance that a topic may ask for."""

    name: str
    difficulty: int
    familiar: bool


def _salt_topics(salt: Salt) -> Iterator[tuple[Topic, str]]:
    if "(" in salt.formula:
        yield Topic.BRACKETS, salt.name
    if "(" in salt.name:
        yield Topic.ROMAN_NUMERALS, salt.name
    elif "(" not in salt.formula:
        is_binary = len(salt.cation.composition) == len(salt.anion.composition) == 1
        yield Topic.BINARY_SALTS if is_binary else Topic.COMPOUND_IONS, salt.name


def _molecule_topics(
    item: ListedItem, entry: Substance, lexicon: Lexicon
) -> Iterator[tuple[Topic, str]]:
    """Yields a molecule's topics, with a name from which its formula can be worked out."""
    formula = grammar.read(item.formula)
    if item.section is Section.ORGANIC:
        # A name that begins with its stereochemistry asks for more than tiles can show.
        if (name := organic_name(entry.smiles)) and not name.startswith("("):
            yield Topic.ORGANIC, name
            if _ALKANOIC.fullmatch(name):
                yield Topic.ACIDS, name
    elif item.name.endswith(" acid"):
        yield Topic.ACIDS, item.name
    elif item.section is Section.ELEMENTS:
        if formula.size <= 3:  # phosphorus and sulfur are written P and S too
            yield Topic.MOLECULES, item.name
    elif not formula.has_metal:
        name = systematic_name(formula, lexicon.ions) or ""
        if " " in name or name in _HOUSEHOLD:
            yield Topic.MOLECULES, name
        if item.formula in _HYDRACIDS:
            yield Topic.ACIDS, HYDRIDES[item.formula][1]


@lru_cache(maxsize=2)  # or every set would wait half a second for the list
def known_items(word_list: WordList, lexicon: Lexicon) -> list[tuple[ListedItem, Substance]]:
    """Returns the list's known substances, each with its entry."""
    return [(item, item.entry) for item in listed_items(word_list, lexicon) if item.entry]


@lru_cache(maxsize=2)
def _subjects(word_list: WordList, lexicon: Lexicon) -> dict[Topic, list[Subject]]:
    """Returns each topic's known substances that fit in a row of the board."""
    found: dict[Topic, list[Subject]] = {topic: [] for topic in Topic}
    salts = listed_salts(word_list, lexicon.ions).by_hill
    for item, entry in known_items(word_list, lexicon):
        formula = grammar.read(item.formula)
        if not 1 < formula.size <= SIZE or "·" in item.formula:
            continue
        if item.section is Section.SALTS and not entry.organic:
            salt = salts[formula.hill]
            topics, steps = _salt_topics(salt), sum(salt.ratio)
        elif entry.kind is Kind.MOLECULAR:
            topics, steps = _molecule_topics(item, entry, lexicon), 0
        else:
            continue
        for topic, name in topics:
            familiar, difficulty = entry.common, formula.size + steps
            if topic is Topic.ORGANIC:  # here the name is the hard part, and halogens come late
                familiar = familiar and formula.counts.keys() <= {"C", "H", "O"}
                difficulty = len(name) + formula.counts["C"]
            found[topic].append(Subject(name, difficulty + _UNFAMILIAR * (not familiar), familiar))
    return found


def draw_subjects(topic: Topic, chance: random.Random, lexicon: Lexicon) -> Iterator[Subject]:
    """Yields a topic's substances by chance: the school list's, and then the senior one's."""

    def lot(subject: Subject) -> float:
        return chance.expovariate(_FAMILIAR_ODDS if subject.familiar else 1)

    school = _subjects(WordList.SCHOOL, lexicon)[topic]
    yield from sorted(school, key=lot)
    senior = (each for each in _subjects(WordList.SENIOR, lexicon)[topic] if each not in school)
    for subject in sorted(senior, key=lot):
        yield subject._replace(difficulty=subject.difficulty + _UNFAMILIAR)
