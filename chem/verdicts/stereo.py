"""Which entries of the lexicon are one stereoisomer, and what is left without the stereo."""

import re

from chem.core.substance import Substance

_MARK = re.compile(r"@(?:@|[A-Z]{2}\d+)?|[/\\]")
_DESCRIPTOR = re.compile(r"\b(?:cis|trans)-|\((?:\d*[a-z]?[RSEZ],?)+\)-")
# These belong to a trivial name, which is still one stereoisomer's without them: D-glucose.
_SERIES = re.compile(r"\b(?:[DL]|meso)-|\([+-]\)-")


def is_stereoisomer(entry: Substance) -> bool:
    """Whether its structure or its name says how its atoms lie in space."""
    in_name = _DESCRIPTOR.search(entry.name) or _SERIES.search(entry.name)
    return bool(entry.smiles and (_MARK.search(entry.smiles) or in_name))


def flat_smiles(smiles: str) -> str:
    """The same SMILES without its stereo marks."""
    return _MARK.sub("", re.sub(r"\[C@@?H?\]", "C", smiles))


def flat_name(name: str) -> str | None:
    """The name without its cis, trans, E, Z, R or S. None if the stereo is in the word itself.

    >>> flat_name("(2E,4Z)-deca-2,4-dienal"), flat_name("maleic acid")
    ('deca-2,4-dienal', None)
    """
    flat = _DESCRIPTOR.sub("", name)
    return flat if flat != name and not _SERIES.search(flat) else None
