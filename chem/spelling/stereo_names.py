"""Which entries of the lexicon are one stereoisomer, and what is left without the stereo."""

import re

from chem.core.stereo import has_stereo
from chem.core.substance import Substance

_DESCRIPTOR = re.compile(r"\b(?:cis|trans)-|\((?:\d*[a-z]?[RSEZ],?)+\)-")
# These belong to a trivial name, which is still one stereoisomer's without them: D-glucose.
_SERIES = re.compile(r"\b(?:[DL]|meso)-|\([+-]\)-")


def states_stereo(name: str) -> bool:
    """True for D-alanine and trans-stilbene, but not for alanine or maleic acid."""
    return bool(_DESCRIPTOR.search(name) or _SERIES.search(name))


def is_stereoisomer(entry: Substance) -> bool:
    """Whether its structure or its name says how its atoms lie in space."""
    return bool(entry.smiles) and (has_stereo(entry.smiles) or states_stereo(entry.name))


def flat_name(name: str) -> str | None:
    """The name without its cis, trans, E, Z, R or S. None if the stereo is in the word itself.

    >>> flat_name("(2E,4Z)-deca-2,4-dienal"), flat_name("maleic acid")
    ('deca-2,4-dienal', None)
    """
    flat = _DESCRIPTOR.sub("", name)
    return flat if flat != name and not _SERIES.search(flat) else None
