"""The working of a molar mass."""

from typing import Self

from chem.core.masses import Weighing
from molscrabble.messages.common import Message, Omissible


class ShareBody(Message, frozen=True):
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
    mass_number: Omissible[int] = None
    """Present if the text named an isotope, which then has a row of its own."""

    @classmethod
    def rows(cls, weighing: Weighing) -> list[Self]:
        return [
            cls(
                element=element,
                count=atoms,
                mass_percent=percent,
                atomic_mass=atomic_mass,
                subtotal=subtotal,
                mass_number=mass_number or None,
            )
            for element, mass_number, atoms, atomic_mass, subtotal, percent in weighing.shares
        ]
