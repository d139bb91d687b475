"""Molar masses and their working.

The sums are in whole ten-thousandths, so that a half is exact and rounds up as it does at school.
As a float, iron's 55.845 would round down.
"""

from typing import NamedTuple

from rdkit import Chem

from chem.core.elements import ELEMENTS
from chem.core.formula import Composition, Isotopes, hill_order

_SCALE = 10_000
_MASSES = {symbol: int(element.mass * _SCALE) for symbol, element in ELEMENTS.items()}


class Share(NamedTuple):
    """What the atoms of one element, or of one of its isotopes, add to a molar mass."""

    element: str
    mass_number: int  # 0 for the element as it occurs in nature
    atoms: int
    atomic_mass: float
    subtotal: float
    percent: float


class Weighing(NamedTuple):
    molar_mass: float
    shares: tuple[Share, ...]  # in Hill order


def isotope_mass(symbol: str, mass_number: int) -> int:
    """Returns an isotope's mass in ten-thousandths, or 0 if no such isotope is known."""
    return round(Chem.GetPeriodicTable().GetMassForIsotope(symbol, mass_number) * _SCALE)


def _two_decimals(numerator: int, denominator: int) -> float:
    return (200 * numerator + denominator) // (2 * denominator) / 100


def weigh(composition: Composition, isotopes: Isotopes = ()) -> Weighing:
    """Returns the molar mass and its working. The composition counts the isotopes' atoms too.

    >>> weigh((("Fe", 1),)).molar_mass, weigh((("H", 2), ("O", 1)), (("H", 2, 2),)).molar_mass
    (55.85, 20.03)
    """
    rows = []
    for symbol, count in hill_order(composition):
        labelled = [(s, n, atoms, isotope_mass(s, n)) for s, n, atoms in isotopes if s == symbol]
        ordinary = count - sum(atoms for _, _, atoms, _ in labelled)
        rows += [(symbol, 0, ordinary, _MASSES[symbol]), *labelled] if ordinary else labelled
    total, shares = sum(atoms * mass for _, _, atoms, mass in rows), []
    for symbol, number, atoms, mass in rows:
        percent = _two_decimals(100 * atoms * mass, total)
        shares.append(Share(symbol, number, atoms, mass / _SCALE, atoms * mass / _SCALE, percent))
    return Weighing(_two_decimals(total, _SCALE), tuple(shares))
