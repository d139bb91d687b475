"""Chooses among the readings of a formula whose charge, shorthand or letter case is in doubt."""

import re
from typing import NamedTuple

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula, with_charge
from chem.core.grammar import FormulaError
from chem.core.substance import Lexicon, entries_of, known_isomers
from chem.spelling.matching import spelled
from chem.text import shorthand
from chem.text.casing import UP_TO_URANIUM, casings, first_stray_letter, is_one_case
from chem.text.guesses import as_text, is_common, known_among, known_guesses, recased_meanings
from chem.text.parsing import (
    MOST_GUESSED_ATOMS,
    Parting,
    Symbols,
    parse,
    readable,
    refuse_numeral,
    refuse_open_count,
)
from chem.text.tidying import lowered
from chem.text.typos import symbol_typo
from chem.text.words import WordError, could_be_word, has_word

_MOST_LISTED = 6
_RAISED_BEFORE_H = re.compile(r"[A-Za-z)][²³]H")  # an isotope in C²HCl₃, but a count in C²H5OH
# Shorthand spells too many words to be guessed at freely: lime, home and mesh are all known.
_NO_WORD = re.compile(
    r"(?i)\S*[0-9]\S*|dcl|hdo|hod|naod|(?:me|et|bu|ph)(?:oh|cl|br|cn|cho|cooh|li)"
)
_LONGEST_GUESS = 4  # letters; a longer word that spells nothing listed is no formula: bacon
_WITH_SHORTHAND = frozenset(ELEMENTS) | shorthand.SYMBOLS


class Reading(NamedTuple):
    formula: Formula
    notice: str = ""  # says what was assumed, where the text was not taken as it stood
    recased: bool = False  # its capitals were guessed
    doubtful: bool = False  # it is a guess that spells nothing known, and may be a word after all
    dissolved: bool = False  # it has the state (aq)
    raised: bool = False  # a count stands above the line: H²O
    tiled: bool = False  # it is a row of tiles: H·H·O
    encoded: bool = False  # it is SMILES or InChI


def _ambiguous(readings: list[str]) -> FormulaError:
    message, listed = "This can be read in more than one way", tuple(readings[:_MOST_LISTED])
    return FormulaError(message, code="ambiguous_formula", suggestions=listed)


def _choose(formulas: list[Formula], lexicon: Lexicon, guessed: bool = False) -> Reading:
    """Returns the reading that is known, else the first, with a notice if that was a guess."""
    if len(formulas) > 1:
        known = known_among(formulas, lexicon)
        at_school = [ion for ion in known if ion.charge is not None and is_common(ion, lexicon)]
        if len(known) > len(at_school) == 1 and len(at_school[0].composition) > 1:  # NH2-
            known, guessed = at_school, True
        if len(known) > 1:
            raise _ambiguous(list(map(as_text, known)))
        formulas, guessed = known or formulas, guessed or not known
    return Reading(formulas[0], f"Read as {as_text(formulas[0])}." if guessed else "")


def _recased(formulas: list[Formula], body: str, lexicon: Lexicon) -> Reading:
    """Returns the reading with guessed capitals. Raises WordError if it is likelier a word."""
    formula, notice, *_ = _choose(formulas, lexicon, guessed=True)
    entries = entries_of(formula, lexicon)
    match, is_word = spelled(formula, entries), could_be_word(body) and not formula.charge
    # Nor is a short word a known substance in the wrong order: sin, for InS.
    is_unlikely = len(body.strip()) > _LONGEST_GUESS or any(entry.known for entry in entries)
    if is_word and is_unlikely and not match:
        raise WordError(body, (as_text(formula),))
    is_known = bool(match and match.substance.known)
    is_wordy = " " in body.strip() or not re.search("[0-9(]", body)  # as a title such as Y9 T1 is
    return Reading(formula, notice, recased=True, doubtful=is_wordy and not is_known)


def _in_shorthand(partings: list[Parting], lexicon: Lexicon) -> list[Formula]:
    """Returns the readings with shorthand: D2O, EtOH. In EtOAc, Ac is a group and no element."""
    formulas, body = readable(partings, Symbols.SHORTHAND), partings[0][0].strip()
    if len(body) > 2 and body.isalpha() and body.isupper():  # HDO, but not TNT or TCP
        return [formula for formula in formulas if is_common(formula, lexicon)]
    if not formulas or known_among(formulas, lexicon):
        return formulas
    return known_guesses(partings, lexicon, Symbols.ORGANIC) or formulas


def _known_shorthand_in_any_case(partings: list[Parting], lexicon: Lexicon) -> list[Formula]:
    """Returns the known readings of text such as d2o or etoh. The t of tio3 is never tritium."""
    if not _NO_WORD.fullmatch(partings[0][0].strip()):
        return []
    recased = (
        (casing, charge)
        for body, charge in partings
        for casing in casings(body, _WITH_SHORTHAND)[:64]
        if not re.search("T(?![a-z0-9])", casing)
    )
    return known_guesses(recased, lexicon, Symbols.SHORTHAND)


def _only_reading(parting: Parting, lexicon: Lexicon) -> Formula:
    """Returns the one way to recase text that spells nothing known. Raises FormulaError."""
    body, charge = parting
    readings = casings(body, UP_TO_URANIUM) or casings(body)
    try:
        formula = parse(readings[0] if readings else body, charge, Symbols.SHORTHAND)
    except FormulaError as error:
        stray = first_stray_letter(body) if error.code == "unknown_symbol" else None
        if stray is not None and body[(error.position or 1) - 1].islower():
            error.message, error.position = f"No element's symbol fits {body[stray]!r}", stray + 1
        error.suggestions = error.suggestions or tuple(recased_meanings(body.strip(), lexicon))
        raise
    if len(readings) <= 1:
        return formula
    guesses = readable([(text, charge) for text in readings], most_atoms=MOST_GUESSED_ATOMS)
    # CO3 is listed before Co3, and PbCl before PBCl.
    guesses.sort(key=lambda guess: (not lexicon.entries(guess.hill), len(guess.composition)))
    texts = [with_charge(text.strip(), charge or 0) for text in readings]
    if could_be_word(body) and not charge:
        raise WordError(body, tuple(map(as_text, guesses[:_MOST_LISTED])))
    raise _ambiguous(list(map(as_text, guesses)) or texts)


def choose_reading(partings: list[Parting], original: str, lexicon: Lexicon) -> Reading:
    """Reads a formula as it stands, else in shorthand, else recased. Raises FormulaError."""
    body = partings[0][0]
    if formulas := readable(partings):
        has_subscripts = re.search("[₀-₉]", original)
        if formulas[0].isotopes and _RAISED_BEFORE_H.search(body) and not has_subscripts:
            formulas += readable((lowered(text), charge) for text, charge in partings)
        return _choose(formulas, lexicon)
    refuse_open_count(body)
    refuse_numeral(body)
    try:
        return _guessed(partings, original, lexicon)
    except FormulaError as error:
        if error.code == "ambiguous_formula" and is_one_case(body):
            raise
        typo = symbol_typo(body.strip(), partings[0][1], lexicon, sure=could_be_word(body))
        if typo is None:
            raise
        raise FormulaError(typo.words.rstrip("."), error.position, error.code, typo.meant) from None


def _guessed(partings: list[Parting], original: str, lexicon: Lexicon) -> Reading:
    body = partings[0][0]
    short = _in_shorthand(partings, lexicon)
    recased = ((casing, charge) for text, charge in partings for casing in casings(text))
    # TIO2 is titanium dioxide and Ph3 is phosphine, but the capitals of PhOH were chosen.
    if (not short or is_one_case(body)) and (known := known_guesses(recased, lexicon)):
        return _recased(known, body, lexicon)
    if short:
        reading = _choose(short, lexicon, guessed=not short[0].isotopes)
        is_wordy = " " in body.strip() or body.strip().isalpha()
        return reading._replace(doubtful=is_wordy and not known_isomers(reading.formula, lexicon))
    if known := _known_shorthand_in_any_case(partings, lexicon):
        return _recased(known, body, lexicon)
    if has_word(body):
        raise WordError(original, tuple(recased_meanings(body.strip(), lexicon)))
    return _recased([_only_reading(partings[0], lexicon)], body, lexicon)
