"""Systematic names of inorganic formulas. A formula whose name is in doubt gets none."""

import itertools
import re
from collections.abc import Iterator
from functools import lru_cache

from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import MAX_TILES, Formula, from_tiles, spelled_out, tiles_of
from chem.core.ions import Ions
from chem.core.states import HIGHEST_CHARGE, STATES
from chem.core.structure import Graph
from chem.naming.acids import HYDRIDES, acid_name, oxoacids
from chem.naming.binary import hides_isomers, prefix_name
from chem.naming.counting import MOST_WATERS, hydrate_word
from chem.naming.pairing import MIXED_OXIDES, pairs, states, telling_spellings
from chem.naming.salts import Salt, spelled_salt

_BRACKETED = re.compile(r"([A-Z][a-z]?)[23]?\((\w+)\)[3-8]")


def systematic_name(formula: Formula, ions: Ions) -> str | None:
    """Returns the name by rule of a formula in a chemist's order, or None if that is in doubt."""
    if formula.size > MAX_TILES:
        return None
    if formula.charge:
        return _ion(formula.word, formula.charge, ions)
    return _anhydrous(formula, ions) or _hydrate(formula, ions)


def as_ion(name: str) -> str:
    """Returns the name ending in "ion", without which H⁺ would have the name of H₂."""
    return name if name.endswith((" ion", " cation", " anion")) else f"{name} ion"


@lru_cache(maxsize=4)
def _ions_by_word(ions: Ions) -> dict[tuple[str, int], set[str]]:
    index: dict[tuple[str, int], set[str]] = {}
    for ion in ions.listed.values():
        for word in {word for text in telling_spellings(ion) for word in grammar.layings(text)}:
            index.setdefault((word, ion.charge), set()).add(as_ion(ion.name))
    return index


def _ion(word: str, charge: int, ions: Ions) -> str | None:
    if charge in ions.charges.get(word, ()):
        return as_ion(ions.metal(word, charge).name)
    names = _ions_by_word(ions).get((word, charge), set())
    return min(names) if len(names) == 1 else None


@lru_cache(maxsize=4)
def _names_by_word(ions: Ions) -> dict[str, str]:
    acids = {text: acid_name(anion.name) for anion, texts in oxoacids(ions) for text in texts}
    hydrides = {text: names[0] for text, names in HYDRIDES.items()}
    return {spelled_out(text): name for text, name in (acids | hydrides | MIXED_OXIDES).items()}


def _anhydrous(formula: Formula, ions: Ions) -> str | None:
    if name := _names_by_word(ions).get(formula.word):
        return name
    if salt := named_salt(formula, ions):
        return salt.name
    terms = _binary_terms(formula)
    return prefix_name(*terms) if terms and not hides_isomers(*terms) else None


def _binary_terms(formula: Formula) -> tuple[str, int, str, int] | None:
    """Returns each of two elements and its count, if all of the one stands before the other."""
    orders = itertools.permutations(formula.composition) if len(formula.composition) == 2 else ()
    for (first, m), (second, n) in orders:
        if formula.word == first * m + second * n:
            return first, m, second, n
    return None


def named_salt(formula: Formula, ions: Ions) -> Salt | None:
    """Returns the salt that the formula is named as, even in a state too high for an ion."""
    if salt := spelled_salt(formula, ions):
        return salt
    terms = _binary_terms(formula)
    return _stock(*terms, ions) if terms else _high_salt(formula, ions)


def _stock(metal: str, m: int, other: str, n: int, ions: Ions) -> Salt | None:
    """Returns a metal's binary compound in a state that is too high or too rare for an ion."""
    for anion, _ in ions.anions.get(((other, 1),), ()) if metal in ions.charges else ():
        for state in states(metal, other):
            salt = Salt(ions.metal(metal, state), anion)
            if salt.ratio == (m, n) and pairs(salt.cation, anion):
                return salt
    return None


def _high_salt(formula: Formula, ions: Ions) -> Salt | None:
    """Returns a salt typed with brackets whose cation is only on paper, such as Cr(NO3)6."""
    if not (found := _BRACKETED.fullmatch(formula.written)) or found[1] not in ions.charges:
        return None
    metal, text = found.groups()
    for anion in ions.listed.values():
        if anion.formula == text and anion.charge < 0 and anion.standing == "common":
            rarer = STATES[metal].rare_and_high if len(anion.composition) > 1 else ()
            for state in (*ions.charges[metal], *rarer):
                salt = Salt(ions.metal(metal, state), anion)
                fits = state > HIGHEST_CHARGE and salt.formula == formula.written
                if fits and pairs(salt.cation, anion):
                    return salt
    return None


def _dried(word: str) -> Iterator[tuple[str, float]]:
    """Yields each way to take water off the end: the word left, and the waters for each unit."""
    is_wet = "HHO" in word and word.endswith(("HHO", "OO"))
    for waters in range(1, MOST_WATERS + 1) if is_wet else ():
        for tail in {"HHO" * waters, "HH" * waters + "O" * waters}:
            if word.endswith(tail) and (dry := word.removesuffix(tail)):
                yield dry, waters
                half = dry[: len(dry) // 2]
                if waters in (1, 3) and dry == half * 2:
                    yield half, waters / 2


def _hydrate(formula: Formula, ions: Ions) -> str | None:
    for word, waters in _dried(formula.word):
        dry = from_tiles(tiles_of(word))
        name = _anhydrous(dry, ions) or ""
        is_salt = not name.endswith(" oxide") and spelled_salt(dry, ions)
        # Without its dot, an oxide or an acid with water may be a hydroxide or another acid.
        if is_salt or ("·" in formula.written and name.endswith((" oxide", " acid"))):
            return f"{name} {hydrate_word(waters)}"
    return None


def spelled_hydrate(formula: Formula, ions: Ions) -> tuple[Salt, int, int] | None:
    """Returns a salt that water follows, with the numbers of its units and of the waters."""
    for word, waters in _dried(formula.word):
        salt = spelled_salt(from_tiles(tiles_of(word)), ions)
        if salt and salt.anion.name != "oxide":
            count, units = waters.as_integer_ratio()
            return salt, units, count
    return None


def describes(name: str, graph: Graph) -> bool:
    """Returns whether a formula's name fits this structure.

    Prefixes only count atoms, and always fit.
    """
    symbols = [atom.element for atom in graph.atoms]
    pairs = [(symbols[a], symbols[b]) for a, b, _ in graph.bonds]
    if name.endswith(" acid"):
        return ("O", "O") not in pairs and graph.partners("H") <= {"O", "P"}
    valencies = zip(symbols, (sum(around.values()) for around in graph.neighbours), strict=True)
    states = {valency for symbol, valency in valencies if symbol in METALS}
    return not states or (len(states) == 1 and all(a != b for a, b in pairs))
