"""The verdict: a ruling with its structure, charge balance and suggestions."""

from dataclasses import dataclass, replace

from chem.bonding.charge import (
    UNDRAWN,
    UNEXPLAINED,
    ChargeBalance,
    balance_composition,
    balance_known,
    balance_structure,
)
from chem.bonding.topology import exceeds_octet
from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import MAX_TILES, Formula, display
from chem.core.structure import Structure, read_graph
from chem.core.substance import Evidence, HouseRuling, Kind, Lexicon, Substance, species_id
from chem.naming.namer import as_ion, systematic_name
from chem.naming.school import SCHOOL_IONS
from chem.naming.slips import Mistake, Slip, find_slip
from chem.spelling.matching import spelled
from chem.verdicts.isomers import Isomer, invention, known_structure, spelled_isomer, unisolated
from chem.verdicts.ruleset import Ruleset, Variant
from chem.verdicts.ruling import Acceptance, Fault, Refusal, Ruling, rule
from chem.verdicts.suggestions import MOST_SUGGESTIONS, same_ratio, suggest

_NO_SLIP = (Fault.UNUSUAL_ORDER, Fault.HOUSE_BANNED, Fault.NOT_ORGANIC, "on_list")


@dataclass(frozen=True, slots=True)
class Verdict:
    formula: Formula  # as it was laid or typed
    ruling: Ruling
    substance: Substance | None  # the known substance that is meant, even if it is refused
    written: str
    name: str | None
    species: str
    slip: Slip | None  # the salt that a pupil would have meant by this order
    organic: bool  # whether an invention had to be organic
    is_salt: bool  # whether an invention is one of textbook ions
    listed: Substance | None  # the entry for the very structure of an invention
    spelled: Isomer | None  # what the order spells, where that is not the known substance
    isomers: tuple[Substance, ...]  # other known substances with these atoms and this charge
    structure: Structure | None
    charge_balance: ChargeBalance
    suggestions: tuple[str, ...]
    same_ratio: Substance | None  # what a refused formula is a fraction or multiple of
    house_ruling: HouseRuling | None
    lexicon: str

    @property
    def display(self) -> str:
        return display(self.written, self.ruling.charge)

    @property
    def biological(self) -> bool:
        if isinstance(self.ruling, Acceptance):
            return self.ruling.natural is not None
        return self.substance is not None and self.substance.biological

    @property
    def exceeds_octet(self) -> bool:
        """Whether the invention that is drawn has a nitrogen atom with five bonds."""
        drawn = self.structure
        return drawn is not None and not drawn.real and exceeds_octet(drawn.graph)


def _balance(formula: Formula, substance: Substance) -> ChargeBalance:
    """A known substance is never unbalanced: at worst, oxidation states don't describe it."""
    if substance.smiles and formula.size <= MAX_TILES:
        return balance_structure(read_graph(substance.smiles))
    if substance.kind is Kind.METALLIC and len(formula.composition) > 1:
        return UNEXPLAINED
    return balance_known(formula.composition, substance.charge)


def _substance(ruling: Ruling) -> Substance | None:
    """A refusal's entry may be only a relative: an ion of these atoms, or another isomer."""
    entry = ruling.entry
    fits = entry and entry.known and entry.charge == ruling.charge
    return entry if fits and ruling.code != Fault.NOT_IN_LEXICON else None


def _refused_name(formula: Formula, refusal: Refusal, lexicon: Lexicon) -> str | None:
    """Only the name of what was written, and never that of a relative."""
    if formula.size == 1 and not refusal.charge:
        return ELEMENTS[formula.word].name
    is_ion = refusal.code is Fault.NEEDS_ION_RULES and not formula.charge  # O·H is no radical here
    if is_ion or refusal.code in (Fault.UNUSUAL_ORDER, Fault.NOBLE_GAS):
        return None
    entries = [e for e in lexicon.entries(formula.hill) if e.charge == refusal.charge]
    match = spelled(formula, entries)
    if match and match.substance.evidence is not Evidence.RECORDED:
        return match.substance.name
    return systematic_name(formula, lexicon.ions) or (match.substance.name if match else None)


def _slip(
    formula: Formula, ruling: Ruling, substance: Substance | None, lexicon: Lexicon
) -> Slip | None:
    """What counts, or is real, is taken for a slip only if its metal has just one charge."""
    if ruling.charge or (substance and substance.common) or ruling.code in _NO_SLIP:
        return None
    slip = find_slip(formula, lexicon.ions)
    if slip and (ruling.valid or substance):
        cation, anion = slip.meant[0].cation, slip.meant[0].anion
        is_fixed = len(lexicon.ions.charges.get(cation.formula, ())) < 2
        is_fixed &= anion.reference in SCHOOL_IONS
        return (
            slip if (is_fixed and not slip.reversed) or ruling.code == Fault.NOT_ON_LIST else None
        )
    return slip


def _rare_state(slip: Slip, balance: ChargeBalance) -> int:
    """The metal's state, if a compound of two elements balances with the anion as it is: Cu2O3."""
    salt, states = slip.meant[0], {each.element: each.state for each in balance.states}
    is_plain = len(balance.states) == 2 and states.get(salt.anion.formula) == salt.anion.charge
    return int(states.get(salt.cation.formula, 0)) if balance.balanced and is_plain else 0


def _as_ions(slip: Slip) -> ChargeBalance:
    salt = slip.meant[0]
    smiles = [salt.cation.smiles] * slip.cations + [salt.anion.smiles] * slip.anions
    return balance_structure(read_graph(".".join(smiles)))._replace(balanced=False, charge=0)


def _suggestions(
    refusal: Refusal, slip: Slip | None, ruleset: Ruleset, lexicon: Lexicon
) -> tuple[str, ...]:
    """What the pupil meant comes first."""
    formula, meant = refusal.formula, (refusal.salt, *(slip.meant if slip else ()))
    texts = (salt.formula for salt in meant if salt)
    valid = [text for text in texts if rule(grammar.read(text), ruleset, lexicon).valid]
    nearest = suggest(formula, ruleset, lexicon)
    return tuple(dict.fromkeys((*valid[:2], *nearest)))[:MOST_SUGGESTIONS]


def judge(formula: Formula, ruleset: Ruleset, lexicon: Lexicon, drawn: bool = True) -> Verdict:
    """Rules on a formula and gathers what explains the ruling.

    Unless it is `drawn` it has no structure, and so a hypothetical one has no oxidation states.
    """
    ruling = rule(formula, ruleset, lexicon)
    substance, charge = _substance(ruling), ruling.charge
    drawn = drawn and ruling.valid and formula.size <= MAX_TILES
    species, structure, listed, is_salt = species_id(formula.hill, charge), None, None, False
    organic = Variant.ORGANIC in ruleset.variants
    laid = spelled_isomer(formula, lexicon) if ruling.shuffled and not charge else None
    name: str | None
    entry = ruling.entry
    chosen = entry if formula.species and entry and entry.species == formula.species else None
    if substance:
        written = substance.formula if isinstance(ruling, Refusal) else ruling.written
        species, balance = substance.species, _balance(formula, substance)
        laid = laid if laid and laid.species != species else None
        name = laid.name if laid and not ruling.valid else substance.name
        structure = known_structure(formula, substance, lexicon) if drawn else None
    elif isinstance(ruling, Acceptance):
        meant = (
            grammar.read(ruling.written)._replace(typed=ruling.written)
            if ruling.on_list
            else formula
        )
        made = (
            unisolated(chosen, organic, lexicon)
            if chosen
            else invention(meant, organic, lexicon, drawn)
        )
        written, name, species, listed = made.written, made.name, made.species, made.entry
        written = written if made.name or not ruling.on_list else ruling.written
        is_salt = made.structure is not None and made.structure.kind is Kind.IONIC
        structure = made.structure if drawn else None
        balance = balance_structure(structure.graph) if structure else UNDRAWN
    else:
        written, balance = formula.written, balance_composition(formula.composition, charge)
        name = _refused_name(formula, ruling, lexicon)
        if chosen:
            name, species = chosen.name, chosen.species
    slip = _slip(formula, ruling, substance, lexicon)
    if slip and slip.mistake is Mistake.RATIO and not (ruling.valid or substance):
        name = name if ruling.entry else None
        if state := _rare_state(slip, balance):
            slip = replace(slip, rare_state=state)
        else:
            balance = _as_ions(slip)
    known = (e for e in lexicon.entries(formula.hill) if e.known and e.charge == charge)
    is_ion = ruling.code == Fault.NEEDS_ION_RULES
    return Verdict(
        formula=formula,
        ruling=ruling,
        substance=substance,
        written=written,
        name=as_ion(name) if name and charge else name,
        species=species,
        slip=slip,
        organic=organic,
        is_salt=is_salt,
        listed=listed,
        spelled=laid,
        isomers=tuple(entry for entry in known if entry != ruling.entry),
        structure=structure,
        charge_balance=balance,
        suggestions=()
        if isinstance(ruling, Acceptance)
        else _suggestions(ruling, slip, ruleset, lexicon),
        same_ratio=None if ruling.valid or is_ion else same_ratio(formula, ruleset, lexicon),
        house_ruling=lexicon.house_ruling(formula.hill, charge, formula.word),
        lexicon=lexicon.version,
    )
