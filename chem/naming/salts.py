"""Salts of textbook ions: their formulas and names, and how to find one from its atoms."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import MAX_TILES, Composition, Formula
from chem.core.ions import Ion, Ions
from chem.core.states import HIGHEST_CHARGE
from chem.naming.pairing import (
    forms_salts,
    is_ordinary,
    may_be_oxide_halide,
    pairs,
    telling_spellings,
)

_ORGANIC_END = re.compile(r"HCO[O2]|\(?C.*H.*O[23]?|C.*COO|\(COO\)2")


@dataclass(frozen=True)
class Salt:
    cation: Ion
    anion: Ion

    @property
    def ratio(self) -> tuple[int, int]:
        shared = math.gcd(self.cation.charge, self.anion.charge)
        return -self.anion.charge // shared, self.cation.charge // shared

    @property
    def name(self) -> str:
        return f"{self.cation.name} {self.anion.name}"

    @property
    def synonyms(self) -> tuple[str, ...]:
        names = ((ion.name, *ion.synonyms) for ion in (self.cation, self.anion))
        return tuple(map(" ".join, itertools.product(*names)))[1:]

    @property
    def formulas(self) -> tuple[str, ...]:
        """Returns the formula in each spelling of the two ions, cation first.

        The plain one leads.
        """
        sides = (
            [_term(text, count) for text in (ion.formula, *ion.spellings) if text != "HO"]
            for ion, count in zip((self.cation, self.anion), self.ratio, strict=True)
        )
        return tuple(map("".join, itertools.product(*sides)))

    @property
    def formula(self) -> str:
        """Returns the formula as a school writes it: Fe(NO2)3 and Ca(CH3COO)2, but CH3COONa."""
        anion = self.anion.formula
        if self.cation.charge == -self.anion.charge == 1 and anion[-1] == "O" and _may_lead(anion):
            return anion + _term(self.cation.formula, 1)
        return self.formulas[0]

    @property
    def smiles(self) -> str:
        """Returns the SMILES of one formula unit, as separate ions."""
        cations, anions = self.ratio
        return ".".join([self.cation.smiles] * cations + [self.anion.smiles] * anions)

    @property
    def rarity(self) -> int:
        return self.cation.rarity + self.anion.rarity


def _term(formula: str, count: int) -> str:
    is_complex = "(" in formula and formula.partition("(")[0] in METALS
    return f"[{formula}]" if is_complex and count == 1 else grammar.repeat(formula, count)


def _may_lead(spelling: str) -> bool:
    """Returns whether it is an organic anion that may stand before the cation, as CH3COO may."""
    return bool(_ORGANIC_END.fullmatch(spelling))


@lru_cache(maxsize=4)
def _cations(ions: Ions) -> dict[str, list[Ion]]:
    """Returns the cations that form salts, by their metal. Ammonium ions are under N."""
    index = {
        symbol: [ions.metal(symbol, charge) for charge in charges if charge <= HIGHEST_CHARGE]
        for symbol, charges in ions.charges.items()
    }
    for ion in ions.listed.values():
        if ion.formula not in METALS and forms_salts(ion):
            index.setdefault(min(ion.metals, default="N"), []).append(ion)
    return index


def _salts(composition: Composition, ions: Ions) -> Iterator[Salt]:
    """Yields every salt of which these atoms are one formula unit."""
    index, counts = _cations(ions), dict(composition)
    for cation in [cation for symbol in counts for cation in index.get(symbol, ())]:
        left = counts.copy()
        for times in range(1, 7):  # no anion has a higher charge
            if not _take(cation, left):
                break
            rest = tuple([term for term in left.items() if term[1]])
            for anion, anions in ions.anions.get(rest, ()):
                salt = Salt(cation, anion)
                if salt.ratio == (times, anions) and pairs(cation, anion):
                    yield salt


def _take(ion: Ion, counts: dict[str, int]) -> bool:
    for symbol, count in ion.composition:
        if counts.get(symbol, 0) < count:
            return False
        counts[symbol] -= count
    return True


@lru_cache(maxsize=4096)
def _words(spelling: str, count: int, multiplied: bool = True) -> frozenset[str]:
    return frozenset(grammar.layings(grammar.repeat(spelling, count), multiplied))


def _spelling(salt: Salt, word: str) -> str | None:
    """Returns the anion's spelling in this word, if the word is the one ion and then the other."""
    cations, anions = salt.ratio
    # Multiplied out, an organic ion that leads would pass for any organic formula.
    inorganic = bool(salt.cation.metals) or salt.cation.formula == "NH4"
    starts = [w for s in telling_spellings(salt.cation) for w in _words(s, cations, inorganic)]
    for text in telling_spellings(salt.anion):
        for cation, anion in itertools.product(starts, _words(text, anions)):
            if word == cation + anion and not may_be_oxide_halide(salt.cation, anion):
                return text
        leading = itertools.product(_words(text, anions, False), starts) if _may_lead(text) else ()
        if word in map("".join, leading):
            return text
    return None


def spelled_salt(formula: Formula, ions: Ions) -> Salt | None:
    """Returns the salt that the formula's order spells. None if two are as likely as each other."""
    if formula.charge or formula.size > MAX_TILES:
        return None
    found = [
        (salt.rarity + (text != salt.anion.formula), salt)
        for salt in _salts(formula.composition, ions)
        if (text := _spelling(salt, formula.word))
    ]
    least = min((rarity for rarity, _ in found), default=0)
    best = [salt for rarity, salt in found if rarity == least]
    return best[0] if len({salt.name for salt in best}) == 1 else None


def salts_of(composition: Composition, ions: Ions) -> list[Salt]:
    """Returns the ordinary salts with these atoms in any order, the most ordinary first."""
    found = (salt for salt in _salts(composition, ions) if is_ordinary(salt.cation, salt.anion))
    return sorted(found, key=lambda salt: (salt.rarity, len(salt.anion.composition), salt.ratio))
