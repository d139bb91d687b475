"""Reads tiles as a condensed formula with no lexicon, to tell an unlisted isomer from a shuffle."""

from chem.elements import HALOGENS, VALENCIES
from chem.formula import tiles_of
from chem.structure import Atom, Bond, Graph

_READABLE = HALOGENS | {"C", "H", "N", "O", "S"}

_Open = tuple[tuple[int, int], ...]  # (atom, bonds that it still lacks), latest last


def read_chain(word: str) -> Graph | None:
    """The structure in which each atom bonds to the latest one that still lacks a bond."""
    symbols = tiles_of(word)
    if not _READABLE.issuperset(symbols):
        return None
    leading = next((index for index, symbol in enumerate(symbols) if symbol != "H"), 0)
    symbols.insert(0, symbols.pop(leading))  # H3C is CH3

    # Readings that leave the same bonds lacking have the same future, so one stands for all.
    readings: list[tuple[_Open, tuple[Bond, ...]]] = [(((0, VALENCIES[symbols[0]][0]),), ())]
    for index, symbol in enumerate(symbols[1:], 1):
        valency = VALENCIES[symbol][0]
        grown: dict[tuple[int, ...], tuple[_Open, tuple[Bond, ...]]] = {}
        for lacking, bonds in readings:
            if not lacking:
                continue
            host, free = lacking[-1]
            if symbol == "H" and host != index - 1 and symbols[index - 1] not in HALOGENS | {"H"}:
                continue
            for order in range(1, min(3, free, valency) + 1):
                ends = ((host, free - order), (index, valency - order))
                after = (*lacking[:-1], *(end for end in ends if end[1]))
                key = tuple(count for _, count in after)
                grown.setdefault(key, (after, (*bonds, Bond(host, index, order))))
        readings = sorted(grown.values(), key=lambda reading: len(reading[0]))[:64]
    whole = next((bonds for lacking, bonds in readings if not lacking), None)
    return Graph(tuple(map(Atom, symbols)), whole) if whole else None
