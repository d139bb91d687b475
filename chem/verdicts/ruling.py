"""Decides whether a formula counts, and why not. Verdicts, plays, hints and bots all ask `rule`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from chem.bonding.charge import ChargeBalance, balance_composition, can_balance
from chem.bonding.misbonds import misbonding
from chem.bonding.organic import could_be_organic, is_organic
from chem.bonding.valency import ValencyFault, can_bond, valency_fault
from chem.core.codes import Code
from chem.core.elements import METALS, NOBLE_GASES
from chem.core.formula import MAX_TILES, Formula
from chem.core.statement import Bonding, Misbonding, Mixture
from chem.core.structure import read_graph
from chem.core.substance import Evidence, Lexicon, Substance, entries_of
from chem.naming.salts import Salt
from chem.spelling.identity import same_constitution
from chem.spelling.matching import (
    Match,
    is_hill_spelling,
    is_written,
    spelled,
    spells_unlisted_isomer,
)
from chem.verdicts.ruleset import Mode, Ruleset, Variant, WordList
from chem.verdicts.word_lists import allowed_as, is_banned, listed_as, listed_salts

MIN_TILES = 2


class Status(Code):
    KNOWN = "known"
    HYPOTHETICAL = "hypothetical"
    REJECTED = "rejected"


class Fault(Code):
    """Why a formula is refused. Where several fit, the first is given."""

    TOO_SHORT = "too_short"
    HOUSE_BANNED = "house_banned"
    NOBLE_GAS = "noble_gas"
    UNUSUAL_ORDER = "unusual_order"
    NOT_ORGANIC = "not_organic"
    NEEDS_ION_RULES = "needs_ion_rules"
    CHARGE_UNBALANCED = "charge_unbalanced"
    VALENCY_UNSATISFIED = "valency_unsatisfied"
    NOT_ISOLATED = "not_isolated"
    NOT_IN_LEXICON = "not_in_lexicon"
    NOT_ON_LIST = "not_on_list"
    # Only typed text can have these two.
    NOT_ONE_SUBSTANCE = "not_one_substance"
    UNCLEAR_STRUCTURE = "unclear_structure"


@dataclass(slots=True)
class Acceptance:
    status: Status
    entry: Substance | None  # for a hypothetical formula, any entry that lacks the evidence
    written: str = ""  # how to write a known substance in the order that was laid
    natural: Substance | None = None  # the isomer that earns the Biology Bonus
    shuffled: bool = False  # known atoms, in an order that only Theory Mode takes
    on_list: bool = False  # it counts only because a word list has it

    valid = True

    @property
    def charge(self) -> int:
        return self.entry.charge if self.entry else 0

    @property
    def code(self) -> str:
        if self.on_list:
            return "on_list"
        if self.status is Status.HYPOTHETICAL:
            return "valencies_satisfied"
        allowed_by_host = self.entry and self.entry.evidence is Evidence.HOUSE
        return "house_allowed" if allowed_by_host else "known_substance"


@dataclass(slots=True)
class Refusal:
    """The fault and the facts behind it. The sums are worked out only if they are read."""

    code: Fault
    formula: Formula
    entry: Substance | None = None  # the lexicon's entry for these atoms
    isomer: Substance | None = None  # a known isomer, where the tiles spell another one
    valid_in_theory: bool = False  # Theory Mode would accept what Standard Mode refuses
    banned: bool = False  # by the teacher's own list
    salt: Salt | None = None  # the list's salt whose atoms these are, where they are out of order
    word_list: WordList = WordList.ALL  # the list that lacks a known substance

    valid, status = False, Status.REJECTED

    @property
    def charge(self) -> int:
        """As stated, or else that of the ion which Ion Rules reads the tiles as."""
        if self.entry and self.code is not Fault.NEEDS_ION_RULES:
            return self.entry.charge
        return self.formula.charge or 0

    @property
    def shuffled(self) -> bool:
        """Known atoms, in an order that spells nothing known."""
        return self.code is Fault.UNUSUAL_ORDER or (bool(self.isomer) and not self.formula.stated)

    @property
    def noble_gas(self) -> str:
        return next(symbol for symbol, _ in self.formula.composition if symbol in NOBLE_GASES)

    @property
    def balance(self) -> ChargeBalance:
        return balance_composition(self.formula.composition, 0)

    @property
    def valency(self) -> ValencyFault:
        return valency_fault(self.formula.composition)


Ruling = Acceptance | Refusal


_FIRM = (Fault.TOO_SHORT, Fault.HOUSE_BANNED, Fault.NOT_ORGANIC)  # no word list overrules these


def rule(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Ruling:
    """Rules by the lexicon, and then lets the word list narrow or widen that."""
    ruling = (_by_statement if formula.stated else _by_lexicon)(formula, ruleset, lexicon)
    if not (ruleset.is_narrowed or ruleset.allowed or ruleset.banned) or ruling.code in _FIRM:
        return ruling
    if is_banned(formula, ruleset):
        return Refusal(Fault.NOT_ON_LIST, formula, ruling.entry, banned=True)
    if isinstance(ruling, Refusal):
        is_firm = formula.charge or isinstance(formula.stated, Misbonding | Mixture)
        return ruling if is_firm else _widened(ruling, ruleset, lexicon)
    entry = ruling.entry
    if not (entry and ruleset.is_narrowed):
        return ruling
    if (listed := listed_as(formula, entry, ruleset, lexicon)) is None:
        lacking = ruleset.list_in_force
        return Refusal(Fault.NOT_ON_LIST, formula, entry, valid_in_theory=True, word_list=lacking)
    return ruling if listed is entry else replace(ruling, entry=listed)


def _widened(refusal: Refusal, ruleset: Ruleset, lexicon: Lexicon) -> Ruling:
    formula, entry = refusal.formula, refusal.entry
    # To ask only for what is familiar narrows the whole lexicon, and adds nothing to it.
    word_list = WordList.ALL if ruleset.word_list is WordList.ALL else ruleset.list_in_force
    salts = listed_salts(word_list, lexicon.ions)
    salt = salts.by_word.get(formula.word)
    written = salt.formula if salt else allowed_as(formula, ruleset)
    if written is None:
        if not refusal.shuffled and formula.hill in salts.by_hill:
            return replace(refusal, code=Fault.UNUSUAL_ORDER, salt=salts.by_hill[formula.hill])
        return refusal
    if Variant.ORGANIC in ruleset.variants:
        bonds = can_bond(formula.composition) and could_be_organic(formula.composition)
        if not ("CH" in salt.anion.formula if salt else bonds):
            return Refusal(Fault.NOT_ORGANIC, formula, entry)
    if entry and entry.known and not salt and refusal.code is Fault.UNUSUAL_ORDER:
        return Acceptance(
            Status.KNOWN, entry, written, entry if entry.biological else None, on_list=True
        )
    unproven = entry if entry and not entry.known and not entry.charge else None
    return Acceptance(Status.HYPOTHETICAL, unproven, written, on_list=True)


def _by_lexicon(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Ruling:
    """Takes the first reading that fits: a known neutral substance, a known ion, an invention."""
    any_charge = _may_be_ion(formula) and Variant.IONS in ruleset.variants
    charge = formula.charge or 0
    entries = [e for e in lexicon.entries(formula.hill) if any_charge or e.charge == charge]
    if formula.species:  # an isomer that was never isolated is not judged as a known one
        entries = [e for e in entries if e.species == formula.species and not e.known] or entries
    entry = entries[0] if entries else None
    if formula.typed is None and formula.size < MIN_TILES:
        return Refusal(Fault.TOO_SHORT, formula, entry)
    if entries and any(e.known for e in entries):
        return _rule_known(formula, entries, ruleset, lexicon)
    if _house_bans(formula, charge, lexicon):
        return Refusal(Fault.HOUSE_BANNED, formula, entry)
    return _rule_unknown(formula, entry, ruleset, lexicon)


def _by_statement(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Ruling:
    """Judges what typed text states. A known isomer is only mentioned, never put in its place."""
    charge = formula.charge or 0
    entries = entries_of(formula, lexicon)
    best = next((entry for entry in entries if entry.known), None)
    if _house_bans(formula, charge, lexicon):
        return Refusal(Fault.HOUSE_BANNED, formula)
    match formula.stated:
        case Bonding() as stated:
            return _rule_structure(formula, stated, entries, ruleset)
        case Misbonding(element=element):
            code = Fault.NOBLE_GAS if element in NOBLE_GASES else Fault.VALENCY_UNSATISFIED
            return Refusal(code, formula, isomer=best)
        case Mixture():
            return Refusal(Fault.NOT_ONE_SUBSTANCE, formula)
    return Refusal(Fault.UNCLEAR_STRUCTURE, formula, isomer=best)


def _rule_structure(
    formula: Formula, stated: Bonding, entries: list[Substance], ruleset: Ruleset
) -> Ruling:
    standard, organic_only = ruleset.mode is Mode.STANDARD, Variant.ORGANIC in ruleset.variants
    match, graph = spelled(formula, entries), read_graph(stated.smiles)
    entry = match.substance if match else None
    if match and entry and entry.known:
        counts = entry.organic or not organic_only
        if standard and stated.by_order and not is_written(formula, entry):
            return Refusal(Fault.UNUSUAL_ORDER, formula, entry, None, counts)
        if not counts:
            return Refusal(Fault.NOT_ORGANIC, formula, entry)
        return Acceptance(Status.KNOWN, entry, match.written, entry if entry.biological else None)
    bonds = not formula.charge and misbonding(graph) is None
    invented = bonds and (not organic_only or is_organic(graph))
    if bonds and not standard:
        return (
            Acceptance(Status.HYPOTHETICAL, entry)
            if invented
            else Refusal(Fault.NOT_ORGANIC, formula, entry)
        )
    known = [entry for entry in entries if entry.known]
    isomer = next(iter(same_constitution(stated.smiles, known) or known), None)
    code = Fault.NOT_ISOLATED if entry else Fault.NOT_IN_LEXICON
    return Refusal(code, formula, entry, isomer, invented)


def _may_be_ion(formula: Formula) -> bool:
    """Whether a charge is left open. A bare symbol is the element or its atom."""
    return formula.charge is None and formula.size > 1


def _house_bans(formula: Formula, charge: int, lexicon: Lexicon) -> bool:
    house = lexicon.house_ruling(formula.hill, charge)
    return house is not None and not house.allowed


def _lacks_ion_rules(formula: Formula, ruleset: Ruleset) -> bool:
    """A lookup needs no Ion Rules for a charge that its text states."""
    stated_in_text = formula.typed is not None and formula.charge is not None
    return Variant.IONS not in ruleset.variants and not stated_in_text


def _readings(
    formula: Formula, entries: Sequence[Substance], lexicon: Lexicon
) -> list[list[Substance]]:
    """The known isomers of each charge that the host has not banned, likeliest charge first."""
    by_charge: dict[int, list[Substance]] = {}
    for entry in entries:
        if entry.known:
            by_charge.setdefault(entry.charge, []).append(entry)
    return [same for charge, same in by_charge.items() if not _house_bans(formula, charge, lexicon)]


def _meant(match: Match | None, isomers: list[Substance], mode: Mode) -> Match | None:
    """The isomer that the order spells. In Theory Mode any order means the best known."""
    return match or (Match(isomers[0], isomers[0].formula) if mode is Mode.THEORY else None)


def _rule_known(
    formula: Formula, entries: list[Substance], ruleset: Ruleset, lexicon: Lexicon
) -> Ruling:
    organic_only, any_order = Variant.ORGANIC in ruleset.variants, ruleset.mode is Mode.THEORY
    stray_charge = bool(formula.charge) and _lacks_ion_rules(formula, ruleset)
    faults: list[tuple[Fault, Substance]] = []
    valid_in_theory = False
    for isomers in _readings(formula, entries, lexicon):
        playable = [e for e in isomers if e.organic or not organic_only]
        valid_in_theory |= bool(playable) and not stray_charge and not any_order
        in_order = spelled(formula, isomers)
        if (match := _meant(in_order, isomers, ruleset.mode)) is None:
            continue
        if any_order and playable and organic_only and not match.substance.organic:
            match = Match(playable[0], playable[0].formula)  # only the atoms decide validity
        substance = match.substance
        if stray_charge:
            faults.append((Fault.NEEDS_ION_RULES, substance))
        elif organic_only and not substance.organic:
            faults.append((Fault.NOT_ORGANIC, substance))
        else:
            # An order that names no one isomer earns the bonus if any of them would.
            names_none = any_order or (is_hill_spelling(formula, substance) and not formula.species)
            earners = (e for e in (substance, *(isomers if names_none else ())) if e.biological)
            natural = next(earners, None)
            return Acceptance(Status.KNOWN, substance, match.written, natural, not in_order)

    charges = {formula.charge or 0, *(e.charge for e in entries if e.known)}
    if any(_house_bans(formula, charge, lexicon) for charge in charges):
        return Refusal(Fault.HOUSE_BANNED, formula, entries[0], None, valid_in_theory)
    if faults:
        return Refusal(faults[0][0], formula, faults[0][1], None, valid_in_theory)
    code, entry, isomer = _misspelling(formula, entries)
    return Refusal(code, formula, entry, isomer, valid_in_theory)


def _misspelling(
    formula: Formula, entries: list[Substance]
) -> tuple[Fault, Substance, Substance | None]:
    """The atoms of something known, in an order that spells nothing known."""
    best = next(entry for entry in entries if entry.known)
    isomers = [entry for entry in entries if entry.charge == best.charge]
    if unisolated := spelled(formula, [entry for entry in isomers if not entry.known]):
        return Fault.NOT_ISOLATED, unisolated.substance, best
    if best.organic and spells_unlisted_isomer(formula, [e for e in isomers if e.known]):
        return Fault.NOT_IN_LEXICON, best, best
    return Fault.UNUSUAL_ORDER, best, None


def _common_ion(
    formula: Formula, entries: Sequence[Substance], mode: Mode, lexicon: Lexicon
) -> Substance | None:
    """The school ion that Ion Rules would read these tiles as."""
    for isomers in _readings(formula, entries, lexicon):
        if match := _meant(spelled(formula, isomers), isomers, mode):
            return match.substance if match.substance.common else None
    return None


def _rule_unknown(
    formula: Formula, entry: Substance | None, ruleset: Ruleset, lexicon: Lexicon
) -> Ruling:
    composition, standard = formula.composition, ruleset.mode is Mode.STANDARD
    elements = {symbol for symbol, _ in composition}
    if not elements.isdisjoint(NOBLE_GASES):
        return Refusal(Fault.NOBLE_GAS, formula, entry)
    bonds = not formula.charge and can_bond(composition)
    invented = bonds and (Variant.ORGANIC not in ruleset.variants or could_be_organic(composition))
    if invented and not standard:
        return Acceptance(Status.HYPOTHETICAL, None if entry and entry.charge else entry)
    if bonds and not standard:
        return Refusal(Fault.NOT_ORGANIC, formula, entry)

    entries = lexicon.entries(formula.hill)
    if (formula.charge or entries) and _lacks_ion_rules(formula, ruleset):
        is_open = _may_be_ion(formula) and not (entry and entry.species == formula.species)
        ion = _common_ion(formula, entries, ruleset.mode, lexicon) if is_open else None
        if ion or formula.charge:
            return Refusal(Fault.NEEDS_ION_RULES, formula, ion, None, invented)
    code = Fault.NOT_ISOLATED if entry else Fault.NOT_IN_LEXICON
    if not formula.charge:
        is_salt = not elements.isdisjoint(METALS) and not elements <= METALS
        # Nobody means a hydrate or a complex salt as one molecule, except in Theory Mode.
        in_parts = standard and formula.typed and ("·" in formula.typed or "[" in formula.typed)
        if standard and is_salt and formula.size <= MAX_TILES and not can_balance(composition):
            code = Fault.CHARGE_UNBALANCED
        elif not bonds and not in_parts:
            code = Fault.VALENCY_UNSATISFIED
    return Refusal(code, formula, entry, None, invented)
