"""Chooses between reading text as a formula and taking it for a name."""

import re
from typing import NamedTuple

from cache.everyday import curated_synonyms, everyday_names
from cache.layered import LayeredLexicon
from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.core.grammar import FormulaError
from chem.naming.folding import fold
from chem.spelling.matching import spelled
from chem.text.tidying import without_state
from chem.text.typed import MAX_TEXT, Reading, read_text
from molscrabble.lookup.meaning import Meaning, meaning_of
from molscrabble.lookup.synonyms import CAS_NUMBER

_LETTERS = re.compile(r"[^\W\d_₀-₉⁰¹²³⁴-⁹]+")
_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-]+[^\W\d_]+)*[.?!]*")
_LONG_WORD = re.compile(r"(?<![A-Za-z(])(?:[A-Za-z][a-z]{3,}|[A-Z]{4,})(?![A-Za-z0-9(])|[a-z]{8}")
_MIXED_CASE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]")
_LONGEST_GUESS = 4  # letters; a longer word that spells nothing listed is no formula: banana


class Choice(NamedTuple):
    is_formula: bool  # if so it may still be unreadable
    meaning: Meaning  # false for a formula, and for an unknown word
    readings: tuple[str, ...] = ()  # the formulas that a word could be as well


def _as_it_stands(text: str, formula: Formula) -> bool:
    """Whether the writer chose the capitals of a formula."""
    read = formula.labelled or formula.typed or ""
    return "".join(_LETTERS.findall(without_state(text))) == "".join(_LETTERS.findall(read))


def _is_abbreviation(text: str) -> bool:
    row = everyday_names().get(fold(text))
    return text in curated_synonyms() or (row is not None and row.name == text)


def is_wordlike(text: str) -> bool:
    """Whether text that is no formula was meant as a name.

    >>> [is_wordlike(text) for text in ("gold nitrat", "2-methylbutan", "NaXy", "ca(oh", "co")]
    [True, True, False, False, False]
    """
    if CAS_NUMBER.fullmatch(text):
        return True
    if len(text) < 3 or len(text) > MAX_TEXT or _MIXED_CASE.search(text):
        return False
    return bool(_WORDS.fullmatch(text) or _LONG_WORD.search(text))


def choose(text: str, lexicon: LayeredLexicon) -> Choice:
    """A formula as it stands is one (TiN). Else a name comes before a guess at the case (tin)."""
    text = text.strip()
    try:
        formula = read_text(text, lexicon).formula
    except FormulaError as error:
        meaning = Meaning() if text.capitalize() in ELEMENTS else meaning_of(text, lexicon)
        # Readings that are known substances make it a formula in the wrong case: cocl2, cos.
        known = [t for t in error.suggestions if _is_known(t, lexicon)]
        if meaning:
            return Choice(False, meaning, tuple(known))
        return Choice(bool(known) or not is_wordlike(text), meaning, tuple(error.suggestions))

    entries = [e for e in lexicon.entries(formula.hill) if e.charge == (formula.charge or 0)]
    if _as_it_stands(text, formula) and (entries or not _is_abbreviation(text)):  # PVC
        return Choice(True, Meaning())
    match, reading = spelled(formula, entries), (formula.typed or text,)
    if meaning := meaning_of(text, lexicon):
        is_rival = match and match.substance.known and not formula.isotopes
        return Choice(False, meaning, reading if is_rival else ())
    if match or not text.isalpha() or not is_wordlike(text):
        return Choice(True, meaning)
    # A short word may be a formula, but not a known substance in the wrong order: sin, for InS.
    if len(text) > _LONGEST_GUESS or any(entry.known for entry in entries):
        return Choice(False, meaning, reading)
    return Choice(True, Meaning(note=_no_name(text)))


def _is_known(text: str, lexicon: LayeredLexicon) -> bool:
    try:
        formula = read_text(text, lexicon).formula
    except FormulaError:
        return False
    return spelled(formula, [e for e in lexicon.entries(formula.hill) if e.known]) is not None


def not_a_formula(text: str, choice: Choice) -> str:
    """Why text that is not taken for a formula gets no verdict as one."""
    if choice.meaning.exact:
        return f"“{text}” is a name, not a formula."
    return choice.meaning.note or _no_name(text)


def _no_name(text: str) -> str:
    return f"“{text[:60]}” is not a name that the referee knows."


def read_formula(text: str, lexicon: LayeredLexicon) -> Reading:
    """For where only a formula will do. A name is refused as one, and not for its letters."""
    word = text.strip()
    try:
        reading = read_text(text, lexicon)
    except FormulaError as error:
        if is_wordlike(word) and (choice := choose(word, lexicon)).meaning:
            raise _refusal(word, choice, error.code) from None
        raise
    if _as_it_stands(word, reading.formula) or not is_wordlike(word):
        return reading
    choice = choose(word, lexicon)
    if choice.meaning and not choice.readings:
        raise _refusal(word, choice, "unreadable_formula")
    if named := choice.meaning.exact:
        other = f"“{word}” is also the name of {named.text}."
        return reading._replace(notice=f"{reading.notice} {other}")
    return reading


def _refusal(text: str, choice: Choice, code: str) -> FormulaError:
    exact, others, _, is_mixture = choice.meaning
    meant = [exact] if exact else [] if is_mixture else others
    texts = (*(candidate.text for candidate in meant), *choice.readings)
    return FormulaError(not_a_formula(text, choice).rstrip("."), None, code, texts)
