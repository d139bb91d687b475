"""The cheap question: does this formula count? Verdicts, plays and hints all rest on it."""

from enum import StrEnum
from typing import NamedTuple

from chem.construction import construct
from chem.elements import HALOGENS
from chem.formula import MAX_TILES, Formula
from chem.organic import is_organic
from chem.ruleset import Mode, Ruleset, Variant
from chem.spelling import is_hill_spelling, spelled
from chem.substance import Lexicon, Substance
from chem.valency import can_bond

MIN_TILES = 2


class Status(StrEnum):
    KNOWN = "known"
    HYPOTHETICAL = "hypothetical"
    REJECTED = "rejected"


class Ruling(NamedTuple):
    """A formula that counts. Without a substance it is hypothetical."""

    substance: Substance | None = None
    written: str = ""
    biological: bool = False


_HYPOTHETICAL = Ruling()
_THEORY = Mode.THEORY  # looking up an enum's member is slow enough to show here


def is_banned(lexicon: Lexicon, hill: str, charge: int) -> bool:
    house = lexicon.house_ruling(hill, charge)
    return house is not None and not house.allowed


def rule(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Ruling | None:
    """The first reading that fits: a known neutral substance, a known ion, a hypothetical one."""
    _, composition, hill, size, stated, typed, _ = formula
    variants = ruleset.variants
    ions = bool(variants) and Variant.IONS in variants
    # A lookup needs neither two tiles nor Ion Rules for a charge that it states.
    if typed is None and (size < MIN_TILES or (stated and not ions)):
        return None

    if entries := lexicon.entries(hill):
        by_charge: dict[int, list[Substance]] = {}
        for entry in entries:
            if entry.known and (
                ions or not entry.charge if stated is None else entry.charge == stated
            ):
                by_charge.setdefault(entry.charge, []).append(entry)
        for charge, isomers in by_charge.items():
            ruling = _rule_known(formula, isomers, ruleset)
            if ruling and not is_banned(lexicon, hill, charge):
                return ruling
        if by_charge:
            return None

    if ruleset.mode is not _THEORY or stated or not can_bond(composition):
        return None
    if variants and Variant.ORGANIC in variants and not _would_be_organic(formula):
        return None
    return None if is_banned(lexicon, hill, 0) else _HYPOTHETICAL


def _rule_known(formula: Formula, isomers: list[Substance], ruleset: Ruleset) -> Ruling | None:
    organic_only = bool(ruleset.variants) and Variant.ORGANIC in ruleset.variants
    match = spelled(formula, isomers)
    any_order = ruleset.mode is _THEORY
    if match and organic_only and not match[0].organic:
        match = None
    if any_order and not match:
        # The order may name an isomer, but validity and score rest on the atoms alone.
        match = next(((e, e.formula) for e in isomers if e.organic or not organic_only), None)
    if match is None:
        return None
    substance, written = match
    biological = substance.biological
    if not biological and len(isomers) > 1 and any(isomer.biological for isomer in isomers):
        biological = any_order or (is_hill_spelling(formula, substance) and not formula.species)
    return tuple.__new__(Ruling, (substance, written, biological))


def _would_be_organic(formula: Formula) -> bool:
    elements = dict(formula.composition)
    if "C" not in elements:
        return False
    if formula.size > MAX_TILES:
        return "H" in elements or not HALOGENS.isdisjoint(elements)
    return is_organic(construct(formula.composition))
