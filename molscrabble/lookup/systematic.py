"""The name to show beside a substance's common one. It gives none sooner than a doubtful one."""

import re
from functools import lru_cache

from cache.everyday import systematic_names
from chem.core import grammar
from chem.core.ions import Ions
from chem.core.substance import Kind, Substance
from chem.naming.acids import HYDRIDES
from chem.naming.namer import as_ion, systematic_name
from chem.verdicts.verdict import Verdict

_AQUEOUS = re.compile(r"(?:[(\[] *(?:aq|aqueous)\.? *[)\]]| aq) *$", re.IGNORECASE)
_NUMERAL = re.compile(r"\([IV]+\)")
_ANIONS = {"acetate": "ethanoate", "formate": "methanoate", "oxalate": "ethanedioate"}


@lru_cache(maxsize=4096)
def systematic_name_of(entry: Substance, ions: Ions) -> str | None:
    name = systematic_names().get(entry.name)
    if name is None and (entry.kind is Kind.IONIC or not entry.organic):
        ruled = systematic_name(grammar.read(entry.formula)._replace(charge=entry.charge), ions)
        # A ratio can mislead, so the rule's name must be one that the entry lists too.
        if ruled and ruled.removesuffix(" ion") in (entry.name, *entry.synonyms):
            name = " ".join(_ANIONS.get(word, word) for word in ruled.split(" "))
    # An entry's name leaves the numeral out where it would mislead, as in titanium nitride.
    return None if name and _NUMERAL.sub("", name) == entry.name else name


def other_names(verdict: Verdict, text: str, ions: Ions) -> tuple[str, str] | None:
    """The common name and the systematic one, where they differ. HCl(aq) is hydrochloric acid."""
    pure, *acids = HYDRIDES.get(verdict.written, ("",))
    if acids and verdict.name == pure and _AQUEOUS.search(text):
        return acids[0], f"aqueous {pure}"
    entry = verdict.substance or verdict.listed or verdict.ruling.entry
    if entry is None or verdict.name != (as_ion(entry.name) if entry.charge else entry.name):
        return None
    systematic = systematic_name_of(entry, ions)
    return (verdict.name, systematic) if systematic and systematic != verdict.name else None
