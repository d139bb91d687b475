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
from chem.bonding.mending import has_true_states
from chem.bonding.topology import exceeds_octet
from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS
from chem.core.formula import MAX_TILES, Formula, display, with_charge
from chem.core.ions import Ions
from chem.core.statement import Bonding, Misbonding
from chem.core.states import STATES
from chem.core.structure import Structure, read_graph
from chem.core.substance import Evidence, HouseRuling, Kind, Lexicon, Substance, species_id
from chem.naming.namer import as_ion, systematic_name
from chem.naming.salts import spelled_salt
from chem.naming.school import SCHOOL_IONS
from chem.naming.slips import Mistake, Slip, find_slip
from chem.spelling.matching import spelled
from chem.spelling.usual import usual_spelling
from chem.text.typos import Typo, find_typo
from chem.verdicts.isomers import Isomer, invention, known_structure, spelled_isomer, unisolated
from chem.verdicts.isotopologues import labelled_name, labelled_species, labelled_structure
from chem.verdicts.ruleset import Ruleset, Variant
from chem.verdicts.ruling import Acceptance, Fault, Refusal, Ruling, rule
from chem.verdicts.stated import also_meant, stated_isomer
from chem.verdicts.suggestions import MOST_SUGGESTIONS, same_ratio, suggest

_NO_SLIP = (Fault.UNUSUAL_ORDER, Fault.HOUSE_BANNED, Fault.NOT_ORGANIC, "on_list")
_NAMELESS = (Fault.UNUSUAL_ORDER, Fault.NOBLE_GAS, Fault.CHARGE_UNBALANCED)


@dataclass(frozen=True, slots=True)
class Judgement:
    formula: Formula  # as it was laid or typed
    ruling: Ruling
    substance: Substance | None  # the known substance that is meant, even if it is refused
    written: str
    name: str | None
    species: str
    slip: Slip | None  # the salt that a pupil would have meant by this order
    typo: Typo | None  # what was meant by typed text that has a wrong letter or charge
    organic: bool  # whether an invention had to be organic
    is_salt: bool  # whether an invention is one of textbook ions
    listed: Substance | None  # the entry for the very structure of an invention
    spelled: Isomer | None  # what the order spells, where that is not the known substance
    isomers: tuple[Substance, ...]  # other known substances with these atoms and this charge
    also_meant: tuple[Substance, ...]  # those of them that typed text fits too
    structure: Structure | None
    charge_balance: ChargeBalance
    suggestions: tuple[str, ...]
    same_ratio: Substance | None  # what a refused formula is a fraction or multiple of
    house_ruling: HouseRuling | None
    lexicon: str

    @property
    def display(self) -> str:
        return display(self.formula.labelled or self.written, self.ruling.charge)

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

    def usually_spelled(self) -> "Judgement":
        """With its substance spelled as a textbook would, whatever order was laid."""
        if not (self.substance and self.ruling.valid) or self.species != self.substance.species:
            return self  # an isotope, or stereo that was left open, shows only as it was typed
        return replace(self, written=usual_spelling(self.substance))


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
    if is_ion or refusal.code in _NAMELESS:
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
    if (
        ruling.charge
        or formula.stated
        or (substance and substance.common)
        or ruling.code in _NO_SLIP
    ):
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


def _as_ions(slip: Slip) -> ChargeBalance:
    salt = slip.meant[0]
    smiles = [salt.cation.smiles] * slip.cations + [salt.anion.smiles] * slip.anions
    return balance_structure(read_graph(".".join(smiles)))._replace(balanced=False, charge=0)


def _suggestions(
    refusal: Refusal, slip: Slip | None, typo: Typo | None, ruleset: Ruleset, lexicon: Lexicon
) -> tuple[str, ...]:
    """What the pupil meant comes first. Beside that, what is merely near would mislead."""
    formula, meant = refusal.formula, (refusal.salt, *(slip.meant if slip else ()))
    if typo:
        return typo.meant[:MOST_SUGGESTIONS]
    if isinstance(formula.stated, Misbonding) and formula.stated.meant:
        return formula.stated.meant
    if formula.stated and refusal.code is not Fault.UNUSUAL_ORDER:
        isomer = refusal.isomer
        return (with_charge(isomer.formula, isomer.charge),) if isomer else ()
    texts = (salt.formula for salt in meant if salt)
    valid = [text for text in texts if rule(grammar.read(text), ruleset, lexicon).valid]
    nearest = suggest(formula, ruleset, lexicon)
    return tuple(dict.fromkeys((*valid[:2], *nearest)))[:MOST_SUGGESTIONS]


def _known(formula: Formula, ruling: Ruling, substance: Substance, lexicon: Lexicon) -> Isomer:
    written = ruling.written if isinstance(ruling, Acceptance) else substance.formula
    if isinstance(formula.stated, Bonding):
        return replace(stated_isomer(formula, formula.stated, substance, lexicon), written=written)
    structure = known_structure(formula, substance, lexicon) if formula.size <= MAX_TILES else None
    return Isomer(written, substance.name, substance.species, structure)


def _unknown(
    formula: Formula, ruling: Ruling, organic: bool, lexicon: Lexicon, drawn: bool
) -> Isomer:
    """What is stated, else what was chosen by its id, else the invention or the mere atoms."""
    if isinstance(formula.stated, Bonding):
        return stated_isomer(formula, formula.stated, ruling.entry, lexicon)
    entry = ruling.entry
    chosen = entry if formula.species and entry and entry.species == formula.species else None
    if isinstance(ruling, Refusal):
        name = None if formula.stated else _refused_name(formula, ruling, lexicon)
        species = chosen.species if chosen else species_id(formula.hill, ruling.charge)
        return Isomer(formula.written, chosen.name if chosen else name, species, None)
    if chosen:
        return unisolated(chosen, organic, lexicon)
    if not ruling.on_list:
        return invention(formula, organic, lexicon, drawn)
    listed = grammar.read(ruling.written)._replace(typed=ruling.written)
    made = invention(listed, organic, lexicon, drawn)
    return made if made.is_salt else replace(made, written=ruling.written)


def _balance_of_atoms(formula: Formula, charge: int, is_named: bool, ions: Ions) -> ChargeBalance:
    """The states of the salt that is spelled and named, or else the likeliest."""
    if is_named and not charge and (salt := spelled_salt(formula, ions)):
        return balance_structure(read_graph(salt.smiles))
    elements = dict(formula.composition).keys()
    balance = balance_composition(formula.composition, charge)
    # An organic group can make up any sum, so it tells nothing of a metal that has several states.
    is_guess = {"C", "H"} <= elements and any(STATES[m].every[1:] for m in METALS & elements)
    return UNEXPLAINED if is_guess and balance.balanced else balance


def _shown_balance(
    formula: Formula, ruling: Ruling, shown: Isomer, drawn: bool, ions: Ions
) -> ChargeBalance:
    """The states of what is not known: of its structure, or else of its mere atoms."""
    if (drawn or formula.stated) and (structure := shown.structure):
        return balance_structure(structure.graph) if has_true_states(structure) else UNEXPLAINED
    if ruling.valid:
        return UNDRAWN
    if formula.stated:
        return UNEXPLAINED
    return _balance_of_atoms(formula, ruling.charge, bool(shown.name), ions)


def _with_isotopes(formula: Formula, shown: Isomer) -> Isomer:
    structure = shown.structure
    return replace(
        shown,
        name=labelled_name(formula, shown.name),
        species=labelled_species(formula, shown.species, structure),
        structure=structure and labelled_structure(formula, structure),
    )


def judge(formula: Formula, ruleset: Ruleset, lexicon: Lexicon, drawn: bool = True) -> Judgement:
    """Rules on a formula and gathers what explains the ruling.

    Unless it is `drawn` it has no structure, and so a hypothetical one has no oxidation states.
    """
    ruling = rule(formula, ruleset, lexicon)
    substance, charge = _substance(ruling), ruling.charge
    drawn = drawn and ruling.valid and formula.size <= MAX_TILES
    organic = Variant.ORGANIC in ruleset.variants
    laid = spelled_isomer(formula, lexicon) if ruling.shuffled and not charge else None
    typo = None
    if substance:
        shown, balance = _known(formula, ruling, substance, lexicon), _balance(formula, substance)
        laid = laid if laid and laid.species != shown.species and not formula.stated else None
        shown = replace(shown, name=laid.name) if laid and not ruling.valid else shown
    else:
        shown = _unknown(formula, ruling, organic, lexicon, drawn)
        balance = _shown_balance(formula, ruling, shown, drawn, lexicon.ions)
        if (
            formula.typed
            and not isinstance(formula.stated, Bonding)
            and ruling.code not in _NO_SLIP
        ):
            typo = None if formula.species else find_typo(formula, lexicon)
    slip = None if typo else _slip(formula, ruling, substance, lexicon)
    if typo and not ruling.valid:
        balance = UNEXPLAINED
    if slip and slip.mistake is Mistake.RATIO and not (ruling.valid or substance):
        shown = shown if ruling.entry or slip.rival else replace(shown, name=None)
        balance = balance if slip.rival else _as_ions(slip)
    if formula.isotopes:
        shown = _with_isotopes(formula, shown)
    known = [e for e in lexicon.entries(formula.hill) if e.known and e.charge == charge]
    isomers = [e for e in known if not ruling.entry or e.species != ruling.entry.species]
    fitting = also_meant(formula, known)
    is_plain = not (ruling.valid or ruling.code == Fault.NEEDS_ION_RULES or typo or formula.stated)
    return Judgement(
        formula=formula,
        ruling=ruling,
        substance=substance,
        written=shown.written,
        name=as_ion(shown.name) if shown.name and charge else shown.name,
        species=shown.species,
        slip=slip,
        typo=typo,
        organic=organic,
        is_salt=shown.is_salt,
        listed=None if substance else shown.entry,
        spelled=laid,
        isomers=tuple(dict.fromkeys((*fitting, *isomers)) if fitting else isomers),
        also_meant=fitting,
        structure=shown.structure if drawn else None,
        charge_balance=balance,
        suggestions=()
        if isinstance(ruling, Acceptance)
        else _suggestions(ruling, slip, typo, ruleset, lexicon),
        same_ratio=same_ratio(formula, ruleset, lexicon) if is_plain else None,
        house_ruling=lexicon.house_ruling(formula.hill, charge, formula.word),
        lexicon=lexicon.version,
    )
