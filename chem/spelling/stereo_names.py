"""Tells stereoisomers by their names and structures, and takes the stereo out of a name."""

import re

from chem.core.stereo import has_stereo
from chem.core.substance import Substance

_DESCRIPTOR = re.compile(r"\b(?:cis|trans)-|\((?:\d*[a-z]?[RSEZ],?)+\)-")
# These belong to a trivial name, which is still one stereoisomer's without them: D-glucose.
_SERIES = re.compile(r"\b(?:[DL]|meso)-|\([+-]\)-")


def states_stereo(name: str) -> bool:
    """Says whether a name has a stereo prefix: D-alanine has, but maleic acid has not."""
    return bool(_DESCRIPTOR.search(name) or _SERIES.search(name))


def is_stereoisomer(entry: Substance) -> bool:
    """Says whether its structure or its name says how its atoms lie in space."""
    return bool(entry.smiles) and (has_stereo(entry.smiles) or states_stereo(entry.name))


def flat_name(name: str) -> str | None:
    """Returns the name without its cis, trans, E, Z, R or S, or None if that can't be done.

    >>> flat_name("(2E,4Z)-deca-2,4-dienal"), flat_name("maleic acid")
    ('deca-2,4-dienal', None)
    """
    flat = _DESCRIPTOR.sub("", name)
    return flat if flat != name and not _SERIES.search(flat) else None
