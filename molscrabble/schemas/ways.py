"""The ways in which a formula's atoms can bond."""

from molscrabble.schemas.common import Body
from molscrabble.schemas.structures import StructureBody


class WayBody(StructureBody):
    """One way in which a formula's atoms can bond."""

    formula: str
    """How this isomer is written."""
    display: str
    """`formula` with Unicode subscripts and its charge."""
    name: str | None
    """Its name, if it has one."""
    species: str
    """Its id."""
    known: bool
    """Whether it is a known substance. Any other is hypothetical, and so is its name."""


class WaysBody(Body):
    items: list[WayBody]
    """What the text spells, then the known isomers, then the others by plausibility."""
