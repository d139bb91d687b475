"""The systematic name that is shown beside a common one. If it is doubtful, none is shown."""

import re
from functools import lru_cache

from cache.shipped.everyday import systematic_names
from chem.core import grammar
from chem.core.ions import Ions
from chem.core.statement import Bonding
from chem.core.substance import Kind, Substance
from chem.naming.acids import HYDRIDES
from chem.naming.namer import as_ion, systematic_name
from chem.naming.organic import organic_name
from chem.verdicts.judgement import Judgement

_NUMERAL = re.compile(r"\([IV]+\)")


def acid_names(written: str) -> tuple[str, ...]:
    """Returns what a hydride is called in water, if it is an acid there: hydrochloric acid."""
    return HYDRIDES.get(written, ())[1:]


@lru_cache(maxsize=4096)
def systematic_name_of(entry: Substance, ions: Ions) -> str | None:
    if name := entry.smiles and organic_name(entry.smiles):
        return as_ion(name) if entry.charge else name
    name = systematic_names().get(entry.name)
    if name is None and (entry.kind is Kind.IONIC or not entry.organic):
        ruled = systematic_name(grammar.read(entry.formula)._replace(charge=entry.charge), ions)
        # A ratio can mislead, so the rule's name must be one that the entry lists too.
        if ruled and ruled.removesuffix(" ion") in (entry.name, *entry.synonyms):
            name = ruled
    # An entry's name leaves the numeral out where it would mislead, as in titanium nitride.
    return None if name and _NUMERAL.sub("", name) == entry.name else name


def other_names(verdict: Judgement, dissolved: bool, ions: Ions) -> tuple[str, str] | None:
    """Returns the common and the systematic name if they differ, or None."""
    if dissolved and verdict.name and (acids := acid_names(verdict.written)):
        pure = HYDRIDES[verdict.written][0]
        return (acids[0], f"aqueous {pure}") if verdict.name == pure else None
    if isinstance(stated := verdict.formula.stated, Bonding) and stated.name == verdict.name:
        return None  # the rules would add the hand that happens to be drawn
    entry = verdict.substance or verdict.shown.entry or verdict.ruling.entry
    if entry is None or verdict.name != (as_ion(entry.name) if entry.charge else entry.name):
        return None
    systematic = systematic_name_of(entry, ions)
    return (verdict.name, systematic) if systematic and systematic != verdict.name else None
