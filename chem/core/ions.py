"""Ions, their Stock names, and the table that finds them by their atoms."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS
from chem.core.formula import Composition
from chem.core.states import STATES

ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII")

_STANDINGS = ("common", "known", "formal")
_LAST_STUDIED = ELEMENTS["Lr"].number  # the charges of heavier elements are only predicted


@dataclass(frozen=True)
class Ion:
    formula: str
    charge: int
    name: str
    smiles: str
    standing: str = "formal"
    spellings: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()

    @cached_property
    def composition(self) -> Composition:
        return grammar.read(self.formula).composition

    @cached_property
    def metals(self) -> frozenset[str]:
        return METALS.intersection(dict(self.composition))

    @property
    def reference(self) -> str:
        """Its notation in the tables: SO4-2."""
        return f"{self.formula}{self.charge:+d}"

    @property
    def rarity(self) -> int:
        return _STANDINGS.index(self.standing)


def lone_ion(symbol: str, charge: int) -> Ion:
    """Returns a one-atom ion, named with a Stock numeral unless this is its only usual state."""
    name = ELEMENTS[symbol].name
    if STATES[symbol].usual + STATES[symbol].paired != (charge,):
        name += f"({ROMAN[abs(charge)]})"
    return Ion(symbol, charge, name, f"[{symbol}{charge:+d}]")


class Ions:
    """A table of ions. It never changes and is hashed by identity, so it is a cheap cache key."""

    def __init__(self, listed: Iterable[Ion]) -> None:
        self.listed = {ion.reference: ion for ion in listed}

    def metal(self, symbol: str, charge: int) -> Ion:
        return self.listed.get(f"{symbol}{charge:+d}") or lone_ion(symbol, charge)

    @cached_property
    def charges(self) -> dict[str, tuple[int, ...]]:
        """Each metal's usual charges as one atom, the likeliest first."""
        studied = (s for s, element in ELEMENTS.items() if element.number <= _LAST_STUDIED)
        return {symbol: STATES[symbol].usual for symbol in studied if symbol in METALS}

    @cached_property
    def anions(self) -> dict[Composition, list[tuple[Ion, int]]]:
        """By the atoms of up to eight of them: each anion, and how many."""
        index: dict[Composition, list[tuple[Ion, int]]] = {}
        for ion in self.listed.values():
            for times in range(1, len(ROMAN)) if ion.charge < 0 else ():
                atoms = tuple([(symbol, count * times) for symbol, count in ion.composition])
                index.setdefault(atoms, []).append((ion, times))
        return index
