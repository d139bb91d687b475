"""What a word list holds: the school list, and a teacher's own formulas on top of any list."""

from functools import lru_cache

from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.core.substance import Lexicon, Substance
from chem.naming.school import SCHOOL_IONS, school_salts
from chem.spelling.usual import is_usual
from chem.verdicts.ruleset import Mode, Ruleset


def is_taught(substance: Substance, lexicon: Lexicon) -> bool:
    """Whether a known substance is on the school list."""
    if substance.charge:
        return f"{substance.formula}{substance.charge:+d}" in SCHOOL_IONS
    is_element = substance.hill in ELEMENTS
    salts = school_salts(lexicon.ions).by_word
    return substance.common or is_element or any(word in salts for word in substance.words)


@lru_cache(maxsize=64)
def _hills(texts: frozenset[str]) -> dict[str, str]:
    return {grammar.read(text).hill: text for text in sorted(texts)}


@lru_cache(maxsize=64)
def allowed_words(ruleset: Ruleset) -> dict[str, str]:
    """Each way to lay a formula that the teacher allows, with that formula."""
    return {word: text for text in sorted(ruleset.allowed) for word in grammar.layings(text)}


def is_banned(formula: Formula, ruleset: Ruleset) -> bool:
    """A ban covers the atoms in every order."""
    return formula.hill in _hills(ruleset.banned)


def allowed_as(formula: Formula, ruleset: Ruleset) -> str | None:
    """The teacher's formula that this one spells. In Theory Mode any order does."""
    if ruleset.mode is Mode.THEORY:
        return _hills(ruleset.allowed).get(formula.hill)
    return allowed_words(ruleset).get(formula.word)


def is_listed(formula: Formula, substance: Substance, ruleset: Ruleset, lexicon: Lexicon) -> bool:
    """Whether a known substance, written in this way, counts under a narrower word list."""
    if allowed_as(formula, ruleset) is not None:
        return True
    if ruleset.is_school_level and not is_taught(substance, lexicon):
        return False
    return not ruleset.usual_spelling or is_usual(formula, substance, lexicon.ions)
