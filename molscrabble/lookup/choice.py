"""Chooses between reading text as a formula and taking it for a name."""

from typing import NamedTuple

from cache.local.layered import LayeredLexicon
from cache.shipped.everyday import curated_synonyms, everyday_names
from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.core.grammar import FormulaError
from chem.core.statement import Bonding
from chem.core.substance import entries_of
from chem.naming.folding import fold
from chem.spelling.matching import spelled
from chem.text.readings import Reading
from chem.text.typed import read_text, smiles_reading
from chem.text.words import WordError, could_be_word
from molscrabble.lookup.candidates import stated
from molscrabble.lookup.meaning import Meaning, meaning_of


class Choice(NamedTuple):
    is_formula: bool  # if so it may still be unreadable
    meaning: Meaning  # false for an unknown word; for a formula, what else it could be
    readings: tuple[str, ...] = ()  # the formulas that a word could be as well


def _is_abbreviation(text: str) -> bool:
    row = everyday_names().get(fold(text))
    return text in curated_synonyms() or (row is not None and row.name == text)


def _as_smiles(text: str, formula: Formula, lexicon: LayeredLexicon) -> Meaning:
    """Returns what a formula would mean as SMILES, if that differs: CO is also methanol."""
    may_be_meant = formula.size > 1 and not formula.has_metal  # Sn(NO2)2 is SMILES by chance
    smiles = smiles_reading(text, lexicon) if may_be_meant else None
    if not smiles or not isinstance(smiles.stated, Bonding) or smiles.hill == formula.hill:
        return Meaning()
    other = stated(smiles, lexicon)
    is_known = any(entry.known and not entry.charge for entry in lexicon.entries(formula.hill))
    note = f"This is read as a formula. As SMILES it would be {other.name}."
    return Meaning(None, (other,), "" if is_known else note)


def choose(text: str, lexicon: LayeredLexicon) -> Choice:
    """Returns whether text is a formula or a name, and what it means as a name.

    Text with a formula's own capitals is a formula (TiN). Otherwise a name wins over a guess at the
    capitals (tin).
    """
    text = text.strip()
    try:
        reading = read_text(text, lexicon)
    except FormulaError as error:
        meaning = Meaning() if text.capitalize() in ELEMENTS else meaning_of(text, lexicon)
        # Readings that are known substances make it a formula in the wrong case: cocl2, cos.
        known = [t for t in error.suggestions if _is_known(t, lexicon)]
        if meaning:
            return Choice(False, meaning, tuple(known))
        return Choice(bool(known) or not isinstance(error, WordError), meaning, error.suggestions)

    formula = reading.formula
    entries = entries_of(formula, lexicon)
    is_chosen = not reading.recased and not formula.labelled  # the capitals are a formula's
    if not (is_chosen and (entries or not _is_abbreviation(text))):  # PVC
        if meaning := meaning_of(text, lexicon):
            match = spelled(formula, entries)
            is_rival = match and match.substance.known and not formula.isotopes
            return Choice(False, meaning, (formula.written,) if is_rival else ())
        if reading.doubtful and could_be_word(text):
            return Choice(True, Meaning(note=no_name(text)))
    return Choice(True, _as_smiles(text, formula, lexicon))


def _is_known(text: str, lexicon: LayeredLexicon) -> bool:
    try:
        formula = read_text(text, lexicon).formula
    except FormulaError:
        return False
    return spelled(formula, [e for e in lexicon.entries(formula.hill) if e.known]) is not None


def not_a_formula(text: str, choice: Choice) -> str:
    """Returns the sentence that tells why text was not read as a formula."""
    if choice.meaning.exact:
        return f"“{text}” is a name, not a formula."
    return choice.meaning.note or no_name(text)


def quoted(text: str) -> str:
    """Returns the start of the text in quotation marks."""
    return f"“{text[:60]}{'…' if text[60:] else ''}”"


def no_name(text: str) -> str:
    return f"{quoted(text)} is not a name that the referee knows."


def read_formula(text: str, lexicon: LayeredLexicon) -> Reading:
    """Reads text that must be a formula. Raises FormulaError, which says so if it is a name."""
    word = text.strip()
    try:
        reading = read_text(text, lexicon)
    except WordError as error:
        if (choice := choose(word, lexicon)).meaning:
            raise _refusal(word, choice, error.code) from None
        raise
    if not reading.recased or not could_be_word(word):
        return reading
    choice = choose(word, lexicon)
    if not choice.is_formula and not choice.readings:
        raise _refusal(word, choice, "unreadable_formula")
    if named := choice.meaning.exact:
        other = f"“{word}” is also the name of {named.text}."
        return reading._replace(notice=f"{reading.notice} {other}")
    return reading


def _refusal(text: str, choice: Choice, code: str) -> FormulaError:
    exact, others, _, is_mixture, _ = choice.meaning
    meant = [exact] if exact else [] if is_mixture else others
    texts = (*(candidate.lookup for candidate in meant), *choice.readings)
    return FormulaError(not_a_formula(text, choice).rstrip("."), None, code, texts)
