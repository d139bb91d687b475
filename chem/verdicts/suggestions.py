"""Finds the valid formulas to suggest in place of a rejected one."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from chem.core import grammar
from chem.core.formula import (
    MAX_TILES,
    Formula,
    compose,
    hill_formula,
    hill_order,
    spelled_out,
    with_charge,
    write,
)
from chem.core.statement import Misbonding
from chem.core.substance import Lexicon, Substance, known_isomers
from chem.naming.slips import Slip
from chem.text.guesses import recased_meanings
from chem.text.typos import Typo
from chem.verdicts.ruleset import Ruleset
from chem.verdicts.ruling import Fault, Refusal, rule

_MOST_SUGGESTIONS = 3
_MOST_UNITS = 8  # of the simplest ratio in a known formula, as in S8

_Candidate = tuple[str, int]  # a written formula and its charge


def suggest(
    refusal: Refusal,
    diagnosis: Slip | Typo | None,
    multiple: Substance | None,
    ruleset: Ruleset,
    lexicon: Lexicon,
) -> tuple[str, ...]:
    """Returns texts to look up: what was probably meant, and then the nearest valid formulas.

    A typo or a typed structure gets only what was meant. `multiple` is what `same_ratio` found.
    """
    formula, isomer = refusal.formula, refusal.isomer
    if isinstance(diagnosis, Typo):
        return diagnosis.meant[:_MOST_SUGGESTIONS]
    if isinstance(formula.stated, Misbonding) and formula.stated.meant:
        return formula.stated.meant
    if formula.stated and refusal.code is not Fault.UNUSUAL_ORDER:
        return (with_charge(isomer.formula, isomer.charge),) if isomer else ()
    salts = filter(None, (refusal.salt, *(diagnosis.meant if diagnosis else ())))
    meant = [s.formula for s in salts if rule(grammar.read(s.formula), ruleset, lexicon).valid]
    near = _nearest(formula, multiple, ruleset, lexicon)
    return tuple(dict.fromkeys((*meant[:2], *near)))[:_MOST_SUGGESTIONS]


def _nearest(
    formula: Formula, multiple: Substance | None, ruleset: Ruleset, lexicon: Lexicon
) -> Iterable[str]:
    found: dict[str, str] = {}  # by Hill formula
    for written, charge in _candidates(formula, multiple, ruleset, lexicon):
        if hill := _hill_if_valid(written, charge, bool(formula.typed), ruleset, lexicon):
            found.setdefault(hill, with_charge(written, charge))
            if len(found) == _MOST_SUGGESTIONS:
                break
    return found.values()


# A few familiar formulas are near to most others. Without this, `judge` is a fifth slower.
@lru_cache(maxsize=4096)
def _hill_if_valid(
    written: str, charge: int, is_typed: bool, ruleset: Ruleset, lexicon: Lexicon
) -> str | None:
    formula = grammar.read(written)._replace(charge=charge, typed=written if is_typed else None)
    return formula.hill if rule(formula, ruleset, lexicon).valid else None


def same_ratio(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Substance | None:
    """Returns the known substance that unknown atoms are a fraction or multiple of, if any."""
    counts = dict(hill_order(formula.composition))
    if formula.charge or not 1 < formula.size <= MAX_TILES or known_isomers(formula, lexicon):
        return None
    # A condensed formula spells one molecule, and the ratio of its atoms is beside the point.
    if {"C", "H"} <= counts.keys() and formula.word != spelled_out(formula.hill):
        return None
    for entry in _multiples(counts, lexicon):
        if _hill_if_valid(entry.formula, 0, bool(formula.typed), ruleset, lexicon):
            return entry
    return None


def _multiples(counts: dict[str, int], lexicon: Lexicon) -> list[Substance]:
    """Returns the known substances with this ratio of atoms: school ones, then the nearest."""
    units, found = math.gcd(*counts.values()), []
    for times in range(1, _MOST_UNITS + 1):
        hill = write([(symbol, count // units * times) for symbol, count in counts.items()])
        for entry in lexicon.entries(hill)[:1]:
            if entry.known and not entry.charge:
                found.append((not entry.common, abs(times - units), times, entry))
    return [entry for *_, entry in sorted(found)]


def _candidates(
    formula: Formula, multiple: Substance | None, ruleset: Ruleset, lexicon: Lexicon
) -> Iterator[_Candidate]:
    """Yields formulas that may be valid, the likeliest to have been meant first."""
    ions = ruleset.has_ion_rules or bool(formula.typed and formula.charge)

    def best_known(hill: str) -> list[_Candidate]:
        for entry in lexicon.entries(hill):
            if entry.known and (ions or not entry.charge):
                return [(entry.formula, entry.charge)]
        return []

    recased = recased_meanings(formula.typed, lexicon) if formula.typed else []
    yield from ((text, formula.charge or 0) for text in recased)
    yield from best_known(formula.hill)
    if multiple:
        yield multiple.formula, 0
    if recased or formula.size > MAX_TILES:
        return
    nearest = lexicon.nearest(formula.composition)
    for hill in itertools.islice(nearest, 2):
        yield from best_known(hill)
    if ruleset.is_theory:  # one tile more or less often mends the valencies
        counts = formula.counts
        for symbol, change in (("H", 1), *((symbol, -1) for symbol in counts)):
            if hill := hill_formula(compose(counts | {symbol: counts.get(symbol, 0) + change})):
                yield from best_known(hill) or [(hill, 0)]
    for hill in nearest:
        yield from best_known(hill)
