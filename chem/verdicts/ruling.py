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
from chem.verdicts.ruleset import Ruleset, WordList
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
    def substance(self) -> Substance | None:
        """The entry, if it is known and is not merely an ion or an isomer of what was written."""
        entry = self.entry
        fits = entry and entry.known and entry.charge == self.charge
        return entry if fits and self.code is not Fault.NOT_IN_LEXICON else None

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
    """Accepts or refuses a formula: first by the lexicon, and then by the word list."""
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
    """Accepts a refused formula if it is a salt of the word list, or one of the teacher's own."""
    formula = refusal.formula
    # To ask only for what is familiar narrows the whole lexicon, and adds nothing to it.
    word_list = WordList.ALL if ruleset.word_list is WordList.ALL else ruleset.list_in_force
    salts = listed_salts(word_list, lexicon.ions)
    salt = salts.by_word.get(formula.word)
    written = salt.formula if salt else allowed_as(formula, ruleset)
    if written is None:
        if not refusal.shuffled and formula.hill in salts.by_hill:
            return replace(refusal, code=Fault.UNUSUAL_ORDER, salt=salts.by_hill[formula.hill])
        return refusal
    if ruleset.organic_only:
        bonds = can_bond(formula.composition) and could_be_organic(formula.composition)
        if not ("CH" in salt.anion.formula if salt else bonds):
            return Refusal(Fault.NOT_ORGANIC, formula, refusal.entry)
    return _on_list(refusal.entry, written, not salt and refusal.code is Fault.UNUSUAL_ORDER)


def _on_list(entry: Substance | None, written: str, is_respelled: bool) -> Acceptance:
    """Accepts what only a list allows. It is known if the teacher only changed its spelling."""
    if entry and entry.known and is_respelled:
        natural = entry if entry.biological else None
        return Acceptance(Status.KNOWN, entry, written, natural, on_list=True)
    unproven = entry if entry and not entry.known and not entry.charge else None
    return Acceptance(Status.HYPOTHETICAL, unproven, written, on_list=True)


def _by_lexicon(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Ruling:
    """Rules on atoms as a known neutral substance, else a known ion, else an invention."""
    every = lexicon.entries(formula.hill)
    entries = _fitting(formula, every, ruleset) if every else []
    entry = entries[0] if entries else None
    if formula.typed is None and formula.size < MIN_TILES:
        return Refusal(Fault.TOO_SHORT, formula, entry)
    if entries and any(e.known for e in entries):
        return _rule_known(formula, entries, ruleset, lexicon)
    if _house_bans(formula, formula.charge or 0, lexicon):
        return Refusal(Fault.HOUSE_BANNED, formula, entry)
    return _rule_unknown(formula, entry, every, ruleset, lexicon)


def _fitting(formula: Formula, every: Sequence[Substance], ruleset: Ruleset) -> list[Substance]:
    """Returns the entries whose charge, and whose id if one was given, fit the formula."""
    any_charge, charge = ruleset.has_ion_rules and _may_be_ion(formula), formula.charge or 0
    entries = [entry for entry in every if any_charge or entry.charge == charge]
    if formula.species:  # an isomer that was never isolated is not judged as a known one
        return [e for e in entries if e.species == formula.species and not e.known] or entries
    return entries


def _by_statement(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Ruling:
    """Rules on the bonds that typed text states. A known isomer never takes their place."""
    if _house_bans(formula, formula.charge or 0, lexicon):
        return Refusal(Fault.HOUSE_BANNED, formula)
    entries = entries_of(formula, lexicon)
    known = [entry for entry in entries if entry.known]
    best = known[0] if known else None
    match formula.stated:
        case Bonding() as stated:
            found = spelled(formula, entries)
            if found and found.substance.known:
                return _rule_known_structure(formula, stated, found, ruleset)
            entry = found.substance if found else None
            return _rule_unknown_structure(formula, stated.smiles, entry, known, ruleset)
        case Misbonding(element=element):
            code = Fault.NOBLE_GAS if element in NOBLE_GASES else Fault.VALENCY_UNSATISFIED
            return Refusal(code, formula, isomer=best)
        case Mixture():
            return Refusal(Fault.NOT_ONE_SUBSTANCE, formula)
    return Refusal(Fault.UNCLEAR_STRUCTURE, formula, isomer=best)


def _rule_known_structure(
    formula: Formula, stated: Bonding, match: Match, ruleset: Ruleset
) -> Ruling:
    entry = match.substance
    counts = entry.organic or not ruleset.organic_only
    if stated.by_order and not ruleset.is_theory and not is_written(formula, entry):
        return Refusal(Fault.UNUSUAL_ORDER, formula, entry, valid_in_theory=counts)
    if not counts:
        return Refusal(Fault.NOT_ORGANIC, formula, entry)
    return Acceptance(Status.KNOWN, entry, match.written, entry if entry.biological else None)


def _rule_unknown_structure(
    formula: Formula, smiles: str, entry: Substance | None, known: list[Substance], ruleset: Ruleset
) -> Ruling:
    graph = read_graph(smiles)
    bonds = not formula.charge and misbonding(graph) is None
    invented = bonds and (not ruleset.organic_only or is_organic(graph))
    if bonds and ruleset.is_theory:
        return _in_theory(formula, entry, invented)
    isomer = next(iter(same_constitution(smiles, known) or known), None)
    code = Fault.NOT_ISOLATED if entry else Fault.NOT_IN_LEXICON
    return Refusal(code, formula, entry, isomer, invented)


def _in_theory(formula: Formula, entry: Substance | None, fits_variant: bool) -> Ruling:
    """Returns Theory Mode's ruling on an unknown formula whose atoms can bond."""
    if not fits_variant:
        return Refusal(Fault.NOT_ORGANIC, formula, entry)
    return Acceptance(Status.HYPOTHETICAL, None if entry and entry.charge else entry)


def _may_be_ion(formula: Formula) -> bool:
    """Says whether the charge is left open. A bare symbol is never an ion."""
    return formula.charge is None and formula.size > 1


def _house_bans(formula: Formula, charge: int, lexicon: Lexicon) -> bool:
    house = lexicon.house_ruling(formula.hill, charge)
    return house is not None and not house.allowed


def _lacks_ion_rules(formula: Formula, ruleset: Ruleset) -> bool:
    """Says whether a charge would be refused. One that is typed needs no Ion Rules."""
    return not ruleset.has_ion_rules and (formula.typed is None or formula.charge is None)


def _by_charge(
    formula: Formula, entries: Sequence[Substance], lexicon: Lexicon
) -> list[list[Substance]]:
    """Groups the known entries by charge, likeliest first, without any that the host bans."""
    groups: dict[int, list[Substance]] = {}
    for entry in entries:
        if entry.known:
            groups.setdefault(entry.charge, []).append(entry)
    return [same for charge, same in groups.items() if not _house_bans(formula, charge, lexicon)]


def _meant(match: Match | None, isomers: list[Substance], ruleset: Ruleset) -> Match | None:
    """Returns the match, or in Theory Mode, where any order will do, the best-known isomer."""
    return match or (Match(isomers[0], isomers[0].formula) if ruleset.is_theory else None)


def _rule_isomers(formula: Formula, isomers: list[Substance], ruleset: Ruleset) -> Ruling | None:
    """Rules on a formula as one of these known isomers. Returns None if it spells none."""
    in_order = spelled(formula, isomers)
    if (match := _meant(in_order, isomers, ruleset)) is None:
        return None
    if ruleset.organic_only and ruleset.is_theory and not match.substance.organic:
        # Only the atoms decide validity, so an organic isomer stands in.
        match = next((Match(e, e.formula) for e in isomers if e.organic), match)
    substance = match.substance
    if formula.charge and _lacks_ion_rules(formula, ruleset):
        return Refusal(Fault.NEEDS_ION_RULES, formula, substance)
    if ruleset.organic_only and not substance.organic:
        return Refusal(Fault.NOT_ORGANIC, formula, substance)
    natural = _natural(formula, substance, isomers, ruleset)
    return Acceptance(Status.KNOWN, substance, match.written, natural, not in_order)


def _natural(
    formula: Formula, substance: Substance, isomers: list[Substance], ruleset: Ruleset
) -> Substance | None:
    """Returns what earns the Biology Bonus: any isomer may, if the order names no one of them."""
    if substance.biological:
        return substance
    for isomer in isomers:
        if isomer.biological:
            is_molecular = is_hill_spelling(formula, substance) and not formula.species
            return isomer if ruleset.is_theory or is_molecular else None
    return None


def _rule_known(
    formula: Formula, entries: list[Substance], ruleset: Ruleset, lexicon: Lexicon
) -> Ruling:
    """Rules on atoms that some known substance has, trying each of their charges in turn."""
    groups, refusal = _by_charge(formula, entries, lexicon), None
    for isomers in groups:
        ruling = _rule_isomers(formula, isomers, ruleset)
        if isinstance(ruling, Acceptance):
            return ruling
        refusal = refusal or ruling
    charges = {formula.charge or 0, *(e.charge for e in entries if e.known)}
    if any(_house_bans(formula, charge, lexicon) for charge in charges):
        refusal = Refusal(Fault.HOUSE_BANNED, formula, entries[0])
    refusal = refusal or _misspelling(formula, entries)
    return replace(refusal, valid_in_theory=_theory_accepts(formula, groups, ruleset))


def _theory_accepts(formula: Formula, groups: list[list[Substance]], ruleset: Ruleset) -> bool:
    """Says whether a change to Theory Mode would make one of these known substances count."""
    if ruleset.is_theory or (formula.charge and _lacks_ion_rules(formula, ruleset)):
        return False
    return any(e.organic or not ruleset.organic_only for isomers in groups for e in isomers)


def _misspelling(formula: Formula, entries: list[Substance]) -> Refusal:
    """Refuses the atoms of a known substance in an order that spells nothing known."""
    best = next(entry for entry in entries if entry.known)
    isomers = [entry for entry in entries if entry.charge == best.charge]
    if unisolated := spelled(formula, [entry for entry in isomers if not entry.known]):
        return Refusal(Fault.NOT_ISOLATED, formula, unisolated.substance, best)
    if best.organic and spells_unlisted_isomer(formula, [e for e in isomers if e.known]):
        return Refusal(Fault.NOT_IN_LEXICON, formula, best, best)
    return Refusal(Fault.UNUSUAL_ORDER, formula, best)


def _common_ion(
    formula: Formula, every: Sequence[Substance], ruleset: Ruleset, lexicon: Lexicon
) -> Substance | None:
    """Returns the school ion that Ion Rules would read these tiles as, if any."""
    for isomers in _by_charge(formula, every, lexicon):
        if match := _meant(spelled(formula, isomers), isomers, ruleset):
            return match.substance if match.substance.common else None
    return None


def _rule_unknown(
    formula: Formula,
    entry: Substance | None,
    every: Sequence[Substance],
    ruleset: Ruleset,
    lexicon: Lexicon,
) -> Ruling:
    """Rules on atoms that nothing known has with this charge. `every` has all charges."""
    composition, elements = formula.composition, dict(formula.composition)
    if not NOBLE_GASES.isdisjoint(elements):
        return Refusal(Fault.NOBLE_GAS, formula, entry)
    bonds = not formula.charge and can_bond(composition)
    invented = bonds and (not ruleset.organic_only or could_be_organic(composition))
    if bonds and ruleset.is_theory:
        return _in_theory(formula, entry, invented)
    if (formula.charge or every) and _lacks_ion_rules(formula, ruleset):
        is_open = _may_be_ion(formula) and not (entry and entry.species == formula.species)
        ion = _common_ion(formula, every, ruleset, lexicon) if is_open else None
        if ion or formula.charge:
            return Refusal(Fault.NEEDS_ION_RULES, formula, ion, None, invented)
    is_salt = not (METALS.isdisjoint(elements) or METALS.issuperset(elements))
    return Refusal(_fault(formula, entry, is_salt, bonds, ruleset), formula, entry, None, invented)


def _fault(
    formula: Formula, entry: Substance | None, is_salt: bool, bonds: bool, ruleset: Ruleset
) -> Fault:
    """Returns why an unknown formula fails: its charges, its valencies, or the evidence."""
    if not formula.charge:
        is_summed = is_salt and not ruleset.is_theory and formula.size <= MAX_TILES
        if is_summed and not can_balance(formula.composition):
            return Fault.CHARGE_UNBALANCED
        # Nobody means a hydrate or a complex salt as one molecule, except in Theory Mode.
        in_parts = formula.typed and ("·" in formula.typed or "[" in formula.typed)
        if not bonds and (ruleset.is_theory or not in_parts):
            return Fault.VALENCY_UNSATISFIED
    return Fault.NOT_ISOLATED if entry else Fault.NOT_IN_LEXICON
