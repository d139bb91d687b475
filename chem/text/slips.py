"""Picks known substances out of the things that a text might mean."""

import itertools
import re
from collections.abc import Iterable

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula, from_tiles, hill_terms, with_charge
from chem.core.substance import Lexicon, Substance
from chem.spelling.matching import spelled
from chem.text.casing import casings
from chem.text.parsing import MOST_GUESSED_ATOMS, Parting, Symbols, readable
from chem.text.shorthand import ALSO_ELEMENTS

_LONGEST_SLIP = 40


def known_isomers(formula: Formula, lexicon: Lexicon) -> list[Substance]:
    charge = formula.charge or 0
    return [e for e in lexicon.entries(formula.hill) if e.known and e.charge == charge]


def known_among(formulas: Iterable[Formula], lexicon: Lexicon) -> list[Formula]:
    """Those that are known substances; of these, the ones in a usual order if any is."""
    known, usual = [], []
    for formula in formulas:
        if isomers := known_isomers(formula, lexicon):
            known.append(formula)
            if len(known) <= 8 and spelled(formula, isomers):
                usual.append(formula)
    return usual or known


def known_guesses(
    guesses: Iterable[Parting], lexicon: Lexicon, symbols: Symbols = Symbols.ELEMENTS
) -> list[Formula]:
    return known_among(readable(guesses, symbols, MOST_GUESSED_ATOMS), lexicon)


def as_text(formula: Formula) -> str:
    return with_charge(formula.labelled or formula.written, formula.charge or 0)


def _without_zeros(text: str) -> set[str]:
    each = {f"{text[: zero.start()]}O{text[zero.end() :]}" for zero in re.finditer("0", text)}
    # Nobody writes a count of 1, so C10 is no slip for C1O.
    return {slip for slip in each | {text.replace("0", "O")} if not re.search("(?<![0-9])1O", slip)}


def _school_compound(symbols: str, lexicon: Lexicon) -> list[str]:
    """The nearest one that is made of just these one-letter elements."""
    for hill in itertools.islice(lexicon.nearest(from_tiles(symbols).composition), 8):
        if {symbol for symbol, _ in hill_terms(hill)} == set(symbols):
            for entry in lexicon.entries(hill):
                if entry.common and not entry.charge:
                    return [entry.formula]
    return []


def likely_meanings(text: str, lexicon: Lexicon) -> list[str]:
    """Known formulas that a slip of the keyboard would turn into this text."""
    if len(text) > _LONGEST_SLIP:
        return []
    slips = {text, re.sub(r"(?<=[CAT])[I1]", "l", text), *_without_zeros(text)}
    recased = {casing for slip in slips for casing in casings(slip)[:64]}
    known = known_guesses(((casing, None) for casing in sorted(recased - {text})), lexicon)
    if not known and any(symbol in text for symbol in ALSO_ELEMENTS):
        known = known_guesses([(text, None)], lexicon, Symbols.ORGANIC)
        known = [formula for formula in known if formula.typed != text]
    meanings = list(map(as_text, known[:6]))
    is_rare_element = meanings == [text.capitalize()] and known[0].size == 1 and text.isupper()
    if is_rare_element and not any(entry.common for entry in known_isomers(known[0], lexicon)):
        return _school_compound(text, lexicon) + meanings  # HO is water before it is holmium
    return meanings


def slip_notice(formula: Formula, lexicon: Lexicon) -> str:
    """Points out a zero for an O, or an element for a group, where that would make it known."""
    text, charge = formula.written, formula.charge
    symbols = [symbol for symbol in ALSO_ELEMENTS if symbol in text]
    if not (symbols or "0" in text) or len(text) > _LONGEST_SLIP or known_isomers(formula, lexicon):
        return ""
    if symbols and (meant := known_guesses([(text, charge)], lexicon, Symbols.ORGANIC)):
        element, group = ELEMENTS[symbols[0]].name, ALSO_ELEMENTS[symbols[0]]
        return f"{symbols[0]} is the element {element}. For {group}, write {as_text(meant[0])}."
    mended = sorted(_without_zeros(text))
    for guess in known_guesses(((slip, charge) for slip in mended), lexicon):
        if spelled(guess, known_isomers(guess, lexicon)):
            return (
                f"{text} has a zero, which is part of a count. {as_text(guess)} has the letter O."
            )
    return ""
