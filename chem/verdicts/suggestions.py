"""The nearest valid formulas to a rejected one."""

import itertools
import math
from collections.abc import Iterator
from functools import lru_cache

from chem.core import grammar
from chem.core.formula import MAX_TILES, Formula, compose, hill_formula, spelled_out, with_charge
from chem.core.substance import Lexicon, Substance
from chem.text.guesses import recased_meanings
from chem.verdicts.ruleset import Mode, Ruleset, Variant
from chem.verdicts.ruling import rule

MOST_SUGGESTIONS = 3
_MOST_UNITS = 8  # of the simplest ratio in a known formula, as in S8

_read = lru_cache(maxsize=512)(grammar.read)  # the same familiar formulas come up again and again


def _counts(written: str, charge: int, like: Formula, ruleset: Ruleset, lexicon: Lexicon) -> bool:
    candidate = _read(written)._replace(charge=charge, typed=written if like.typed else None)
    return rule(candidate, ruleset, lexicon).valid


def same_ratio(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Substance | None:
    """The known substance of which unknown atoms are a fraction or a multiple: Bi2O4 for BiO2."""
    counts = dict(formula.composition)
    if formula.charge or not 1 < formula.size <= MAX_TILES:
        return None
    # A condensed formula spells one molecule, and the ratio of its atoms is beside the point.
    if {"C", "H"} <= counts.keys() and formula.word != spelled_out(formula.hill):
        return None
    if any(entry.known and not entry.charge for entry in lexicon.entries(formula.hill)):
        return None
    units = math.gcd(*counts.values())
    found = []
    for times in range(1, _MOST_UNITS + 1):
        hill = hill_formula(tuple((symbol, n // units * times) for symbol, n in counts.items()))
        found += [
            (not entry.common, abs(times - units), entry)
            for entry in lexicon.entries(hill)[:1]
            if entry.known and not entry.charge
        ]
    nearest = (entry for _, _, entry in sorted(found, key=lambda one: one[:2]))
    return next((e for e in nearest if _counts(e.formula, 0, formula, ruleset, lexicon)), None)


def _candidates(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Iterator[tuple[str, int]]:
    def entries(hill: str) -> Iterator[tuple[str, int]]:
        ions = Variant.IONS in ruleset.variants or bool(formula.typed and formula.charge)
        fitting = (e for e in lexicon.entries(hill) if e.known and (ions or not e.charge))
        return ((entry.formula, entry.charge) for entry in itertools.islice(fitting, 1))

    slips = recased_meanings(formula.typed, lexicon) if formula.typed else []
    yield from ((text, formula.charge or 0) for text in slips)
    yield from entries(formula.hill)
    if multiple := same_ratio(formula, ruleset, lexicon):
        yield multiple.formula, 0
    if slips or formula.size > MAX_TILES:
        return
    nearest = lexicon.nearest(formula.composition)
    for hill in itertools.islice(nearest, 2):
        yield from entries(hill)
    if ruleset.mode is Mode.THEORY:  # one tile more or less often mends the valencies
        counts = dict(formula.composition)
        for symbol, change in (("H", 1), *((symbol, -1) for symbol in counts)):
            hill = hill_formula(compose(counts | {symbol: counts.get(symbol, 0) + change}))
            yield from entries(hill)
            if hill and not any(entries(hill)):
                yield hill, 0
    for hill in nearest:
        yield from entries(hill)


def suggest(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> tuple[str, ...]:
    """Text that a lookup reads, each valid under the same rules."""
    found: dict[str, str] = {}
    for written, charge in _candidates(formula, ruleset, lexicon):
        hill = _read(written).hill
        if hill not in found and _counts(written, charge, formula, ruleset, lexicon):
            found[hill] = with_charge(written, charge)
            if len(found) == MOST_SUGGESTIONS:
                break
    return tuple(found.values())
