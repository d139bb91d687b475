"""Reads a formula as people type it: any keyboard, letter case, charge style or state."""

import re
from typing import NamedTuple

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula, with_charge
from chem.core.grammar import FormulaError
from chem.core.substance import Lexicon
from chem.text import shorthand
from chem.text.casing import UP_TO_URANIUM, casings, first_stray_letter, has_word, is_one_case
from chem.text.charges import charge_readings
from chem.text.isotopes import hyphenated, isotope_notice
from chem.text.parsing import (
    MOST_GUESSED_ATOMS,
    Parting,
    Symbols,
    parse,
    readable,
    refuse_open_count,
)
from chem.text.slips import as_text, known_among, known_guesses, likely_meanings, slip_notice
from chem.text.tidying import lowered, tidy, whole_waters, without_state

MAX_TEXT = 1000

_MOST_LISTED = 6
_RAISED_BEFORE_H = re.compile(r"[A-Za-z)][²³]H")  # an isotope in C²HCl₃, but a count in C²H5OH
# Shorthand spells too many words to be guessed at freely: lime, home and mesh are all known.
_NO_WORD = re.compile(
    r"(?i)\S*[0-9]\S*|dcl|hdo|hod|naod|(?:me|et|bu|ph)(?:oh|cl|br|cn|cho|cooh|li)"
)
_WITH_SHORTHAND = frozenset(ELEMENTS) | shorthand.SYMBOLS


class Reading(NamedTuple):
    formula: Formula
    notice: str = ""  # says what was assumed, where the text was not taken as it stood


def _ambiguous(readings: list[str]) -> FormulaError:
    message, listed = "This can be read in more than one way", tuple(readings[:_MOST_LISTED])
    return FormulaError(message, code="ambiguous_formula", suggestions=listed)


def _is_school_ion(formula: Formula, lexicon: Lexicon) -> bool:
    return any(e.common and e.charge == formula.charge for e in lexicon.entries(formula.hill))


def _choose(formulas: list[Formula], lexicon: Lexicon, guessed: bool = False) -> Reading:
    """The one that is known, or the first if none is. A choice that is in doubt is announced."""
    if len(formulas) > 1:
        known = known_among(formulas, lexicon)
        at_school = [formula for formula in known if _is_school_ion(formula, lexicon)]
        if len(known) > len(at_school) == 1 and len(at_school[0].composition) > 1:  # NH2-
            known, guessed = at_school, True
        if len(known) > 1:
            raise _ambiguous(list(map(as_text, known)))
        formulas, guessed = known or formulas, guessed or not known
    return Reading(formulas[0], f"Read as {as_text(formulas[0])}." if guessed else "")


def _known_in_any_case(partings: list[Parting], lexicon: Lexicon) -> list[Formula]:
    recased = ((casing, charge) for body, charge in partings for casing in casings(body))
    return known_guesses(recased, lexicon)


def _in_shorthand(partings: list[Parting], lexicon: Lexicon) -> list[Formula]:
    """D2O and EtOH as they stand. Beside another group, Pr and Ac may be groups too: EtOAc."""
    formulas, body = readable(partings, Symbols.SHORTHAND), partings[0][0].strip()
    if not formulas or known_among(formulas, lexicon):
        return formulas
    if len(body) > 2 and body.isalpha() and body.isupper():
        return []  # TNT and DDT
    return known_guesses(partings, lexicon, Symbols.ORGANIC) or formulas


def _known_shorthand_in_any_case(partings: list[Parting], lexicon: Lexicon) -> list[Formula]:
    """d2o and etoh. The T of tio3 is never tritium."""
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
    """For text in the wrong case that spells nothing known."""
    body, charge = parting
    readings = casings(body, UP_TO_URANIUM) or casings(body)
    try:
        formula = parse(readings[0] if readings else body, charge, Symbols.SHORTHAND)
    except FormulaError as error:
        stray = first_stray_letter(body) if error.code == "unknown_symbol" else None
        if stray is not None and body[(error.position or 1) - 1].islower():
            error.message, error.position = f"No element's symbol fits {body[stray]!r}", stray + 1
        error.suggestions = error.suggestions or tuple(likely_meanings(body.strip(), lexicon))
        raise
    if len(readings) <= 1:
        return formula
    guesses = readable([(text, charge) for text in readings], most_atoms=MOST_GUESSED_ATOMS)
    # CO3 is listed before Co3, and PbCl before PBCl.
    guesses.sort(key=lambda guess: (not lexicon.entries(guess.hill), len(guess.composition)))
    texts = [with_charge(text.strip(), charge or 0) for text in readings]
    raise _ambiguous(list(map(as_text, guesses)) or texts)


def _read_partings(partings: list[Parting], original: str, lexicon: Lexicon) -> Reading:
    body = partings[0][0]
    if formulas := readable(partings):
        has_subscripts = re.search("[₀-₉]", original)
        if formulas[0].isotopes and _RAISED_BEFORE_H.search(body) and not has_subscripts:
            formulas += readable((lowered(text), charge) for text, charge in partings)
        return _choose(formulas, lexicon)
    refuse_open_count(body)
    short = _in_shorthand(partings, lexicon)
    # TIO2 is titanium dioxide and Ph3 is phosphine, but the capitals of PhOH were chosen.
    if (not short or is_one_case(body)) and (known := _known_in_any_case(partings, lexicon)):
        return _choose(known, lexicon, guessed=True)
    if short:
        return _choose(short, lexicon, guessed=not short[0].isotopes)
    if known := _known_shorthand_in_any_case(partings, lexicon):
        return _choose(known, lexicon, guessed=True)
    if has_word(body):
        message = f"{original.strip()[:60]!r} is no known name, and can't be read as a formula"
        meanings = tuple(likely_meanings(body.strip(), lexicon))
        raise FormulaError(message, 1, "unknown_symbol", meanings)
    return _choose([_only_reading(partings[0], lexicon)], lexicon, guessed=True)


def read_text(text: str, lexicon: Lexicon) -> Reading:
    """Text that is a formula as it stands is never read as another. Raises FormulaError."""
    if len(text) > MAX_TEXT:
        message = f"A formula can have at most {MAX_TEXT:,} characters, not {len(text):,}"
        raise FormulaError(message, code="text_too_long")
    tidied = tidy(text).rstrip(" .,;?!")
    if not tidied.strip():
        raise FormulaError("There is no formula", 1)
    tidied = without_state(tidied)
    charged = charge_readings(hyphenated(tidied) or tidied, text)
    parts = [(*whole_waters(without_state(body)), charge) for body, charge in charged]
    formula, guess = _read_partings([(body, charge) for body, _, charge in parts], text, lexicon)
    notices = (parts[0][1] or guess, isotope_notice(formula), slip_notice(formula, lexicon))
    return Reading(formula, " ".join(filter(None, notices)))
