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


def is_banned(lexicon: Lexicon, hill: str, charge: int) -> bool:
    house = lexicon.house_ruling(hill, charge)
    return house is not None and not house.allowed


def rule(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Ruling | None:
    """The first reading that fits: a known neutral substance, a known ion, a hypothetical one."""
    # A lookup needs neither two tiles nor Ion Rules for a charge that it states.
    is_play = formula.typed is None
    ions = Variant.IONS in ruleset.variants
    if is_play and (formula.size < MIN_TILES or (formula.charge and not ions)):
        return None

    by_charge: dict[int, list[Substance]] = {}
    for entry in lexicon.entries(formula.hill):
        wanted = (
            ions or not entry.charge if formula.charge is None else entry.charge == formula.charge
        )
        if wanted and entry.known:
            by_charge.setdefault(entry.charge, []).append(entry)
    for charge, isomers in by_charge.items():
        ruling = _rule_known(formula, isomers, ruleset)
        if ruling and not is_banned(lexicon, formula.hill, charge):
            return ruling

    if ruleset.mode is not Mode.THEORY or by_charge or formula.charge:
        return None
    if not can_bond(formula.composition) or is_banned(lexicon, formula.hill, 0):
        return None
    if Variant.ORGANIC in ruleset.variants and not _would_be_organic(formula):
        return None
    return _HYPOTHETICAL


def _rule_known(formula: Formula, isomers: list[Substance], ruleset: Ruleset) -> Ruling | None:
    organic_only = Variant.ORGANIC in ruleset.variants
    match = spelled(formula, isomers)
    any_biological = any(isomer.biological for isomer in isomers)
    if ruleset.mode is Mode.THEORY:
        # The order may name an isomer, but validity and score rest on the atoms alone.
        if organic_only and not isomers[0].organic:
            return None
        if match is None or (organic_only and not match[0].organic):
            match = isomers[0], isomers[0].formula
        return Ruling(*match, any_biological)
    if match is None or (organic_only and not match[0].organic):
        return None
    any_isomer = is_hill_spelling(formula) and not formula.species
    return Ruling(*match, any_biological if any_isomer else match[0].biological)


def _would_be_organic(formula: Formula) -> bool:
    elements = dict(formula.composition)
    if "C" not in elements:
        return False
    if formula.size > MAX_TILES:
        return "H" in elements or not HALOGENS.isdisjoint(elements)
    return is_organic(construct(formula.composition))
