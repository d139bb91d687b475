"""The working of a molar mass."""

from typing import NotRequired

from molscrabble.schemas.common import Body


class ShareBody(Body):
    """What the atoms of one element, or of one of its isotopes, add to the molar mass."""

    element: str
    """The element's symbol."""
    count: int
    """How many such atoms there are."""
    mass_percent: float
    """Their share of the molar mass, to two decimals."""
    atomic_mass: float
    """The relative mass of one."""
    subtotal: float
    """`count` times `atomic_mass`, not rounded."""
    mass_number: NotRequired[int]
    """Present if the text named an isotope, which then has a row of its own."""
