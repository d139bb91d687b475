"""Finds the substance that an order of atoms spells."""

from collections.abc import Sequence
from typing import NamedTuple

from chem.bonding.topology import skeleton
from chem.core.formula import MAX_TILES, Formula, hill_terms
from chem.core.statement import Bonding
from chem.core.structure import read_graph
from chem.core.substance import Lexicon, Substance, known_isomers
from chem.spelling.condensed_reader import AS_WRITTEN, read_condensed
from chem.spelling.condensed_salts import condensed_formulas
from chem.spelling.identity import entry_of

LISTED_ATOMS = 15  # the lexicon lists condensed formulas up to the width of the board


class Match(NamedTuple):
    substance: Substance
    written: str  # the formula to show for the order that was laid


def has_carbon_skeleton(substance: Substance) -> bool:
    """Says whether it is organic, or has only a Hill formula like an organic, as thiourea has."""
    if substance.organic:
        return True
    elements = {symbol for symbol, _ in hill_terms(substance.hill)}
    formulas = (substance.formula, *substance.spellings)
    return {"C", "H", "N"} <= elements and substance.hill in formulas


def is_hill_spelling(formula: Formula, substance: Substance) -> bool:
    return formula.word[0] == "C" and formula.word == substance.hill_word


def spelled(formula: Formula, isomers: Sequence[Substance]) -> Match | None:
    """Returns the isomer that the formula's order spells, and how to write that order."""
    if formula.species:
        return next((Match(e, e.formula) for e in isomers if e.species == formula.species), None)
    if stated := formula.stated:
        return _as_stated(formula, stated, isomers) if isinstance(stated, Bonding) else None
    if text := formula.typed:
        multiple_bonds = text.count("=") + text.count("≡")
        # Typed structure outweighs the Hill order that its atoms may happen to fall in: C2H5-NO2.
        if multiple_bonds or any(mark in text for mark in "([-"):
            found = _search(formula, isomers, multiple_bonds, True)
            if found or multiple_bonds:
                return found
    return _by_order(formula, isomers)


def known_substance(formula: Formula, lexicon: Lexicon) -> Substance | None:
    """Returns the known substance that the formula's order spells."""
    match = spelled(formula, known_isomers(formula, lexicon))
    return match.substance if match else None


def _by_order(formula: Formula, isomers: Sequence[Substance]) -> Match | None:
    if isomers and is_hill_spelling(formula, isomers[0]):
        for isomer in isomers:
            if isomer.organic or formula.word in isomer.words:
                return Match(isomer, formula.hill if isomer.organic else isomer.formula)
    for isomer in isomers:
        if written := isomer.words.get(formula.word):
            return Match(isomer, written)
    return _search(formula, isomers, 0, False) if formula.size > LISTED_ATOMS else None


def _as_stated(formula: Formula, stated: Bonding, isomers: Sequence[Substance]) -> Match | None:
    """Returns the entry for a stated structure. One without a structure is found by its order."""
    undrawn = (e for e in isomers if not e.smiles and formula.word in e.words)
    is_ordered = formula.written != formula.hill
    entry = entry_of(stated, isomers) or (next(undrawn, None) if is_ordered else None)
    if entry is None:
        return None
    if has_carbon_skeleton(entry) and is_ordered:
        return Match(entry, entry.shown_as(formula.written.replace("-", "")))
    return Match(entry, entry.formula)


def is_written(formula: Formula, entry: Substance) -> bool:
    """Says whether chemists write the entry in this order, even if it spells another isomer too."""
    if formula.word in entry.words:
        return True
    has_lines = entry.smiles and has_carbon_skeleton(entry)
    lines = condensed_formulas(entry.smiles, formula.word) if has_lines else ()
    return any(line.word == formula.word for line in lines)


def _search(
    formula: Formula, isomers: Sequence[Substance], multiple_bonds: int, bracketed: bool
) -> Match | None:
    """Returns the isomer that has this condensed formula, preferring brackets as typed."""
    typed = (formula.typed or "").translate(AS_WRITTEN) if bracketed else None
    best: tuple[tuple[bool, int], Substance, str] | None = None
    for isomer in isomers if formula.size <= MAX_TILES else ():
        if not isomer.smiles or not (multiple_bonds or has_carbon_skeleton(isomer)):
            continue
        if isomer.smiles.count("=") + isomer.smiles.count("#") < multiple_bonds:
            continue
        for line in condensed_formulas(isomer.smiles, formula.word, bracketed):
            distance = typed not in (None, line.text), line.vagueness
            if line.word == formula.word and (best is None or distance < best[0]):
                written = line.text if has_carbon_skeleton(isomer) else isomer.formula
                best = distance, isomer, isomer.shown_as(written)
        if best and not any(best[0]):
            break
    return Match(*best[1:]) if best else None


def spells_unlisted_isomer(formula: Formula, isomers: Sequence[Substance]) -> bool:
    """Says whether the order is a condensed formula whose skeleton none of these isomers has."""
    reading = next(read_condensed(formula), None)
    listed = (skeleton(read_graph(isomer.smiles)) for isomer in isomers if isomer.smiles)
    return reading is not None and skeleton(reading.graph) not in listed
