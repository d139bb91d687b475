"""The ways in which a formula's atoms can bond."""

from molscrabble.schemas.common import Body
from molscrabble.schemas.structures import StructureBody


class StereoisomerBody(Body):
    """A known substance that differs from its parent only in how its atoms lie in space."""

    name: str
    """Its name."""
    species: str
    """Its id."""
    smiles: str
    """Its structure, with the stereo that the lexicon has for it."""
    sketch: str
    """The URL of its sketch."""


class WayBody(StructureBody):
    """One constitutional isomer, drawn and named without stereo."""

    formula: str
    """How this isomer is written."""
    display: str
    """`formula` with Unicode subscripts and its charge."""
    name: str | None
    """Its name, if it has one."""
    species: str
    """Its id."""
    known: bool
    """Whether it, or a stereoisomer of it, is a known substance. Any other is hypothetical."""
    stereoisomers: list[StereoisomerBody]
    """Those that the lexicon knows, such as cis and trans, or R and S. There may be others."""


class WaysBody(Body):
    items: list[WayBody]
    """What the text spells, then the known isomers, then the others by plausibility."""
    complete: bool
    """Whether these are all: the known isomers, and each structure at the lowest usual valencies
    that give any. False if `limit` or the bound on work cut the list, and for an ion or a network.
    """
