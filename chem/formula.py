"""A formula as it was laid or typed, and what follows from its atoms alone."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from chem.elements import ELEMENTS

MAX_TILES = 256  # also the most atoms for which a structure is built

Composition = tuple[tuple[str, int], ...]  # (symbol, count), in alphabetical order

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_COUNT = re.compile(r"(?<=[A-Za-z)\]])\d+")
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


def from_tiles(symbols: Sequence[str], charge: int | None = None) -> Formula:
    """
    >>> from_tiles(["Na", "Cl"]).hill
    'ClNa'
    """
    counts: dict[str, int] = {}
    for symbol in sorted(symbols):  # a plain loop is the quickest way, by a third
        counts[symbol] = counts[symbol] + 1 if symbol in counts else 1
    composition = tuple(counts.items())
    hill = hill_formula(composition)
    fields = "".join(symbols), composition, hill, len(symbols), charge, None, None
    return tuple.__new__(Formula, fields)  # as `_make` does, less one call


def compose(counts: Mapping[str, int]) -> Composition:
    return tuple(sorted((symbol, count) for symbol, count in counts.items() if count))


def hill_order(composition: Composition) -> Composition:
    """Carbon, hydrogen, then the alphabet; without carbon, the alphabet alone."""
    counts = dict(composition)
    if "C" not in counts:
        return composition
    first = [(symbol, counts.pop(symbol)) for symbol in ("C", "H") if symbol in counts]
    return (*first, *counts.items())


def write(terms: Iterable[tuple[str, int]]) -> str:
    return "".join([symbol if count == 1 else f"{symbol}{count}" for symbol, count in terms])


def hill_formula(composition: Composition) -> str:
    """`write(hill_order(composition))` in one pass, since every ruling begins here."""
    front = rest = ""
    for symbol, count in composition:
        term = symbol if count == 1 else f"{symbol}{count}"
        if symbol == "C" or (front and symbol == "H"):
            front += term
        else:
            rest += term
    return front + rest


def hill_terms(hill: str) -> list[tuple[str, int]]:
    """The (symbol, count) pairs of a formula that has no brackets, in its own order."""
    return [(symbol, int(count or 1)) for symbol, count in _TERM.findall(hill)]


def tiles_of(word: str) -> list[str]:
    return [symbol for symbol, _ in _TERM.findall(word)]


def as_laid(word: str) -> str:
    """
    >>> as_laid("OHH")
    'OH2'
    """
    terms: list[tuple[str, int]] = []
    for symbol in tiles_of(word):
        run = terms.pop()[1] if terms and terms[-1][0] == symbol else 0
        terms.append((symbol, run + 1))
    return write(terms)


def molar_mass(composition: Composition) -> float:
    return round(sum(ELEMENTS[symbol].mass * count for symbol, count in composition), 2)


def charge_suffix(charge: int) -> str:
    """A charge as chemists write it: "2-", "+", or nothing."""
    size = str(abs(charge)) if abs(charge) > 1 else ""
    return size + "+" if charge > 0 else size + "-" if charge else ""


def with_charge(written: str, charge: int) -> str:
    """ASCII text that a lookup reads back without doubt: "SO4^2-"."""
    return f"{written}^{charge_suffix(charge)}" if charge else written


def display(written: str, charge: int = 0) -> str:
    """
    >>> display("CuSO4·5H2O"), display("SO4", -2)
    ('CuSO₄·5H₂O', 'SO₄²⁻')
    """
    lowered = _COUNT.sub(lambda count: count[0].translate(_SUBSCRIPTS), written)
    return lowered + charge_suffix(charge).translate(_SUPERSCRIPTS)
