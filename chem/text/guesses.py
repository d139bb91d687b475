"""Picks known substances out of the things that a text might mean."""

import itertools
from collections.abc import Iterable

from chem.core.formula import Formula, from_tiles, hill_terms, with_charge
from chem.core.substance import Lexicon, known_isomers
from chem.spelling.matching import spelled
from chem.text.casing import casings
from chem.text.parsing import MOST_GUESSED_ATOMS, Parting, Symbols, readable

_LONGEST_RECASED = 40


def known_among(formulas: Iterable[Formula], lexicon: Lexicon) -> list[Formula]:
    """Returns the formulas that are known substances: only those in a usual order, if any is."""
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


def is_common(formula: Formula, lexicon: Lexicon) -> bool:
    """Says whether a substance or an ion that is met at school has these atoms and this charge."""
    return any(entry.common for entry in known_isomers(formula, lexicon))


def as_text(formula: Formula) -> str:
    return with_charge(formula.labelled or formula.written, formula.charge or 0)


def _school_compound(symbols: str, lexicon: Lexicon) -> list[str]:
    """Returns the nearest school compound that is made of just these one-letter elements."""
    for hill in itertools.islice(lexicon.nearest(from_tiles(symbols).composition), 8):
        if {symbol for symbol, _ in hill_terms(hill)} == set(symbols):
            for entry in lexicon.entries(hill):
                if entry.common and not entry.charge:
                    return [entry.formula]
    return []


def recased_meanings(text: str, lexicon: Lexicon) -> list[str]:
    """Returns the known formulas that these letters spell with other capitals."""
    recased = sorted(set(casings(text)[:64]) - {text}) if len(text) <= _LONGEST_RECASED else []
    known = known_guesses(((casing, None) for casing in recased), lexicon)
    meanings = list(map(as_text, known[:6]))
    is_rare_element = meanings == [text.capitalize()] and known[0].size == 1 and text.isupper()
    if is_rare_element and not is_common(known[0], lexicon):
        return _school_compound(text, lexicon) + meanings  # HO is water before it is holmium
    return meanings
