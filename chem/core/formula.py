"""A formula as it was laid or typed, and what follows from its atoms alone."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from chem.core.elements import METALS
from chem.core.statement import Statement

MAX_TILES = 256  # also the most atoms for which a structure is built

Composition = tuple[tuple[str, int], ...]  # (symbol, count), in alphabetical order
Isotopes = tuple[tuple[str, int, int], ...]  # (symbol, mass number, count)

LABEL = re.compile(r"\[([0-9]{1,3})([A-Z][a-z]?)\]")  # an atom of one isotope: [14C]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_COUNT = re.compile(r"(?<=[A-Za-z)\]])\d+")
_SYMBOL = re.compile(r"[A-Z][a-z]?")
_RUN = re.compile(r"([A-Z][a-z]?)(?:\1(?![a-z]))+")  # two or more of one symbol
_TERM = re.compile(r"([A-Z][a-z]?)(\d*)")


class Formula(NamedTuple):
    """Atoms in the order given. `word` is every symbol in turn: "HHO", "NaCl"."""

    word: str
    composition: Composition
    hill: str
    size: int
    charge: int | None = None  # None where the player stated none
    typed: str | None = None  # the tidied text of a lookup; None for tiles
    species: str | None = None  # picks one isomer, whatever the order spells
    stated: Statement | None = None  # what typed text says of the bonds
    # Isotopes change no ruling, so every field above is the ordinary compound's.
    isotopes: Isotopes = ()
    labelled: str | None = None  # the text with its isotopes: "D2O", "[14C]O2"
    labelled_smiles: str = ""  # the stated structure with its isotopes

    @property
    def counts(self) -> dict[str, int]:
        return dict(self.composition)

    @property
    def has_metal(self) -> bool:
        return not METALS.isdisjoint(self.counts)

    @property
    def written(self) -> str:
        return self.typed or as_laid(self.word)

    @property
    def display(self) -> str:
        return display(self.written, self.charge or 0)


def from_tiles(symbols: Sequence[str], charge: int | None = None) -> Formula:
    """Returns the formula that a row of tiles spells.

    >>> from_tiles(["Na", "Cl"]).hill
    'ClNa'
    """
    counts = dict.fromkeys(sorted(symbols), 0)
    for symbol in symbols:
        counts[symbol] += 1
    composition = tuple(counts.items())
    return Formula("".join(symbols), composition, hill_formula(composition), len(symbols), charge)


def compose(counts: Mapping[str, int]) -> Composition:
    return tuple(sorted((symbol, count) for symbol, count in counts.items() if count))


def hill_order(composition: Composition) -> Composition:
    """Puts carbon, then hydrogen, before the alphabet. Without carbon, the alphabet stays."""
    counts = dict(composition)
    if "C" not in counts:
        return composition
    first = [(symbol, counts.pop(symbol)) for symbol in ("C", "H") if symbol in counts]
    return (*first, *counts.items())


def write(terms: Iterable[tuple[str, int]]) -> str:
    return "".join([symbol if count == 1 else f"{symbol}{count}" for symbol, count in terms])


def hill_formula(composition: Composition) -> str:
    return write(hill_order(composition))


def hill_terms(hill: str) -> list[tuple[str, int]]:
    """Returns the (symbol, count) pairs of a formula that has no brackets, in its own order."""
    return [(symbol, int(count or 1)) for symbol, count in _TERM.findall(hill)]


def spelled_out(plain: str) -> str:
    """Returns the word for a formula that has no brackets: "HHO" for "H2O"."""
    return "".join([symbol * count for symbol, count in hill_terms(plain)])


def tiles_of(word: str) -> list[str]:
    return _SYMBOL.findall(word)


def as_laid(word: str) -> str:
    """Returns the tiles in their own order, with each run counted.

    >>> as_laid("OHH")
    'OH2'
    """
    return _RUN.sub(lambda run: f"{run[1]}{len(run[0]) // len(run[1])}", word)


def signed(number: Fraction | int) -> str:
    return f"+{number}" if number > 0 else f"−{-number}" if number else "0"


def charge_suffix(charge: int) -> str:
    """Returns a charge as chemists write it: "2-", "+", or nothing."""
    size = str(abs(charge)) if abs(charge) > 1 else ""
    return size + "+" if charge > 0 else size + "-" if charge else ""


def with_charge(written: str, charge: int) -> str:
    """Returns ASCII text that a lookup reads back without doubt: "SO4^2-"."""
    return f"{written}^{charge_suffix(charge)}" if charge else written


def display(written: str, charge: int = 0) -> str:
    """Returns a formula with its subscripts and charge in Unicode.

    >>> display("CuSO4·5H2O"), display("SO4", -2), display("[14C]O2")
    ('CuSO₄·5H₂O', 'SO₄²⁻', '¹⁴CO₂')
    """
    lowered = _COUNT.sub(lambda count: count[0].translate(_SUBSCRIPTS), written)
    if "[" in lowered:
        lowered = LABEL.sub(lambda label: label[1].translate(_SUPERSCRIPTS) + label[2], lowered)
    return lowered + charge_suffix(charge).translate(_SUPERSCRIPTS)
