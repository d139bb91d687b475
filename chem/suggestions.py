"""The nearest valid formulas to a rejected one."""

import itertools
from collections.abc import Iterator
from functools import lru_cache

from chem import notation
from chem.formula import MAX_TILES, Formula, compose, hill_formula, with_charge
from chem.reading import likely_meanings
from chem.ruleset import Mode, Ruleset, Variant
from chem.ruling import rule
from chem.substance import Lexicon

MOST_SUGGESTIONS = 3

_read = lru_cache(maxsize=512)(notation.read)  # the same familiar formulas come up again and again


def _candidates(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Iterator[tuple[str, int]]:
    def entries(hill: str) -> Iterator[tuple[str, int]]:
        ions = Variant.IONS in ruleset.variants or bool(formula.typed and formula.charge)
        fitting = (e for e in lexicon.entries(hill) if e.known and (ions or not e.charge))
        return ((entry.formula, entry.charge) for entry in itertools.islice(fitting, 1))

    if formula.typed and formula.charge and abs(formula.charge) > 1:
        # A PDF gives stacked scripts in the wrong order: SO2-4 for sulfate.
        body = formula.typed.rstrip("23456789")
        size = formula.typed.removeprefix(body)[:1] or 1
        if body[-1:].isalpha():
            yield f"{body}{abs(formula.charge)}", int(size) * (1 if formula.charge > 0 else -1)
    if formula.typed and (slips := likely_meanings(formula.typed, lexicon)):
        yield from ((text, formula.charge or 0) for text in slips)
        yield from entries(formula.hill)
        return
    yield from entries(formula.hill)
    if formula.size > MAX_TILES:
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
        typed = written if formula.typed else None
        candidate = _read(written)._replace(charge=charge, typed=typed)
        if candidate.hill not in found and rule(candidate, ruleset, lexicon):
            found[candidate.hill] = with_charge(written, charge)
            if len(found) == MOST_SUGGESTIONS:
                break
    return tuple(found.values())
