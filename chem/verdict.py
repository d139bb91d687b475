"""The full verdict: the ruling, explained."""

from dataclasses import dataclass

from chem.charge import UNDRAWN, ChargeBalance, balance_composition, balance_structure, unexplained
from chem.construction import construct
from chem.elements import BY_ELECTRONEGATIVITY, METALS
from chem.formula import MAX_TILES, Formula, as_laid, display, molar_mass, write
from chem.reasons import (
    Reason,
    explain_bonus,
    explain_hypothetical,
    explain_known,
    explain_rejection,
)
from chem.ruleset import Ruleset, Variant
from chem.ruling import Status, rule
from chem.structure import Structure, formula_unit, write_smiles
from chem.substance import HouseRuling, Kind, Lexicon, Substance, species_id
from chem.suggestions import suggest
from chem.valency import can_bond


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    formula: str
    hill: str
    charge: int
    molar_mass: float
    species: str
    reason: Reason
    charge_balance: ChargeBalance
    substance: Substance | None
    isomers: tuple[Substance, ...]  # other known substances with these atoms and this charge
    structure: Structure | None
    biological: bool
    suggestions: tuple[str, ...]
    house_ruling: HouseRuling | None
    lexicon: str

    @property
    def valid(self) -> bool:
        return self.status is not Status.REJECTED

    @property
    def display(self) -> str:
        return display(self.formula, self.charge)

    @property
    def title(self) -> str:
        named = self.status is Status.KNOWN and self.substance
        return f"{self.display}, {named.name if named else self.status}"


def _invented(formula: Formula) -> Structure:
    return Structure(Kind.MOLECULAR, write_smiles(construct(formula.composition)), real=False)


def structure_of(formula: Formula, substance: Substance | None) -> Structure | None:
    """The substance's real structure, or without one the most plausible invention."""
    if formula.size > MAX_TILES:
        return None
    if substance is None:
        return _invented(formula)
    if substance.smiles:
        return Structure(substance.kind, substance.smiles, real=True)
    if substance.kind in (Kind.NETWORK, Kind.METALLIC):
        return Structure(substance.kind, formula_unit(formula.composition), real=True)
    # A house ruling can allow what the lexicon has no structure for.
    if not substance.charge and can_bond(formula.composition):
        return _invented(formula)
    atoms = formula_unit(formula.composition)
    charge = f"{substance.charge:+d}]" if substance.charge else "]"
    return Structure(Kind.MOLECULAR, atoms.replace("]", charge, 1), real=False)


def _balance(formula: Formula, charge: int, substance: Substance | None) -> ChargeBalance:
    if substance is None:
        return balance_composition(formula.composition, charge)
    if substance.smiles and formula.size <= MAX_TILES:
        return balance_structure(Structure(substance.kind, substance.smiles, True).graph)
    if substance.kind is Kind.METALLIC and len(formula.composition) > 1:
        return unexplained()
    balance = balance_composition(formula.composition, charge)
    return balance if balance.balanced else unexplained()


def _usual_order(formula: Formula) -> str:
    """For what no book spells: Hill order with carbon, or else the more metallic element first."""
    counts = dict(formula.composition)
    if "C" in counts and METALS.isdisjoint(counts):
        return formula.hill
    non_metals = [symbol for symbol in reversed(BY_ELECTRONEGATIVITY) if symbol in counts]
    if "H" in counts and not counts.keys() & {"O", "S", "Se", "Te", "F", "Cl", "Br", "I"}:
        non_metals.sort(key=lambda symbol: symbol == "H")  # NH5, like NH3
    elif "C" in counts and "H" in counts:
        non_metals.sort(key=lambda symbol: symbol != "C")
    return write((s, counts[s]) for s in (*sorted(counts.keys() & METALS), *non_metals))


def judge(formula: Formula, ruleset: Ruleset, lexicon: Lexicon, drawn: bool = True) -> Verdict:
    """Unless it is `drawn` it has no structure, and so a hypothetical one no oxidation states."""
    ruling = rule(formula, ruleset, lexicon)
    entries = lexicon.entries(formula.hill)
    structure, meant, suggestions = None, None, tuple[str, ...]()
    if ruling is None:
        status = Status.REJECTED
        reason, substance = explain_rejection(formula, ruleset, lexicon)
        charge, written = formula.charge or 0, formula.typed or as_laid(formula.word)
        if substance and substance.charge and Variant.IONS in ruleset.variants:
            charge = substance.charge
        # The entry may be only a relative: an ion of these atoms, or another isomer.
        fits = substance and substance.charge == charge and reason.code != "not_in_lexicon"
        meant = substance if fits and substance and substance.known else None
        written = meant.formula if meant else written
        balance = _balance(formula, charge, meant)
        suggestions = suggest(formula, ruleset, lexicon)
    elif ruling.substance:
        status, written = Status.KNOWN, ruling.written
        substance = meant = ruling.substance
        charge, reason = substance.charge, explain_known(substance, written)
        if ruling.biological and not substance.biological:
            same_charge = tuple(entry for entry in entries if entry.charge == charge)
            reason = Reason(reason.code, f"{reason.message} {explain_bonus(same_charge)}")
        structure = structure_of(formula, substance) if drawn else None
        balance = _balance(formula, charge, substance)
    else:
        status, charge, written = Status.HYPOTHETICAL, 0, _usual_order(formula)
        substance = next((entry for entry in entries if not entry.charge), None)
        structure = structure_of(formula, None) if drawn else None
        reason = explain_hypothetical(written, formula, substance)
        balance = balance_structure(construct(formula.composition)) if structure else UNDRAWN

    house = lexicon.house_ruling(formula.hill, charge)
    if house and house.note:
        reason = Reason(reason.code, f"{reason.message} The host's note: {house.note}")
    return Verdict(
        status=status,
        formula=written,
        hill=formula.hill,
        charge=charge,
        molar_mass=molar_mass(formula.composition),
        species=meant.species if meant else species_id(formula.hill, charge),
        reason=reason,
        charge_balance=balance,
        substance=substance,
        isomers=tuple(e for e in entries if e.known and e.charge == charge and e != substance),
        structure=structure,
        biological=ruling.biological if ruling else bool(meant and meant.biological),
        suggestions=suggestions,
        house_ruling=house,
        lexicon=lexicon.version,
    )
