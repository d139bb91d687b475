"""A ruling with what explains it: a name, a structure, the charge balance and suggestions."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from chem.bonding.charge import UNDRAWN, UNEXPLAINED, ChargeBalance
from chem.bonding.topology import exceeds_octet
from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import MAX_TILES, Formula, display
from chem.core.statement import Bonding
from chem.core.structure import Structure
from chem.core.substance import Evidence, HouseRuling, Lexicon, Substance, species_id
from chem.naming.namer import as_ion, systematic_name
from chem.naming.school import SCHOOL_IONS
from chem.naming.slips import Mistake, Slip, find_slip
from chem.spelling.matching import spelled
from chem.spelling.usual import usual_spelling
from chem.text.typos import Typo, find_typo
from chem.verdicts import balances
from chem.verdicts.isomers import Isomer, invention, known_structure, spelled_isomer, unisolated
from chem.verdicts.isotopologues import with_isotopes
from chem.verdicts.ruleset import Ruleset
from chem.verdicts.ruling import Acceptance, Fault, Refusal, Ruling, Status, rule
from chem.verdicts.stated import also_meant, stated_isomer
from chem.verdicts.suggestions import same_ratio, suggest

_UNDIAGNOSED = (Fault.UNUSUAL_ORDER, Fault.HOUSE_BANNED, Fault.NOT_ORGANIC, "on_list")
_NAMELESS = (Fault.UNUSUAL_ORDER, Fault.NOBLE_GAS, Fault.CHARGE_UNBALANCED)


class Records(NamedTuple):
    """What else the lexicon holds on a formula's atoms and charge."""

    isomers: tuple[Substance, ...]  # the other known substances
    also_meant: tuple[Substance, ...]  # those that typed text fits too
    house_ruling: HouseRuling | None
    version: str


@dataclass(frozen=True, slots=True)
class _Judged:
    formula: Formula  # as it was laid or typed
    ruling: Ruling
    shown: Isomer
    charge_balance: ChargeBalance
    records: Records
    diagnosis: Slip | Typo | None  # what the pupil probably meant instead

    @property
    def written(self) -> str:
        return self.shown.written

    @property
    def display(self) -> str:
        return display(self.formula.labelled or self.shown.written, self.ruling.charge)

    @property
    def name(self) -> str | None:
        name = self.shown.name
        return as_ion(name) if name and self.ruling.charge else name

    @property
    def species(self) -> str:
        return self.shown.species

    @property
    def structure(self) -> Structure | None:
        return self.shown.structure

    @property
    def exceeds_octet(self) -> bool:
        """Whether an invented structure is drawn that has a nitrogen atom with five bonds."""
        drawn = self.shown.structure
        return drawn is not None and not drawn.real and exceeds_octet(drawn.graph)


@dataclass(frozen=True, slots=True)
class Known(_Judged):
    """A formula that counts as a substance of the lexicon."""

    ruling: Acceptance
    substance: Substance
    spelled: Isomer | None  # another isomer that the order spells, in Theory Mode

    @property
    def biological(self) -> bool:
        return self.ruling.natural is not None


@dataclass(frozen=True, slots=True)
class Hypothetical(_Judged):
    """A formula that counts on paper: by its valencies, or because a word list has it."""

    ruling: Acceptance
    organic: bool  # whether its structure had to be organic

    substance = spelled = None
    biological = False


@dataclass(frozen=True, slots=True)
class Rejected(_Judged):
    """A formula that doesn't count. It has no structure."""

    ruling: Refusal
    substance: Substance | None  # the known substance that was meant, as for a wrong order
    spelled: Isomer | None  # another isomer that the order spells
    suggestions: tuple[str, ...]
    same_ratio: Substance | None  # what the formula is a fraction or a multiple of

    @property
    def biological(self) -> bool:
        return self.substance is not None and self.substance.biological


Judgement = Known | Hypothetical | Rejected


def judge(formula: Formula, ruleset: Ruleset, lexicon: Lexicon, drawn: bool = True) -> Judgement:
    """Rules on a formula and gathers what explains the ruling.

    Unless it is `drawn` it has no structure, and so a hypothetical one has no oxidation states.
    """
    drawn = drawn and formula.size <= MAX_TILES
    match ruling := rule(formula, ruleset, lexicon):
        case Refusal():
            return _rejected(ruling, ruleset, lexicon)
        case Acceptance(status=Status.KNOWN, entry=Substance() as substance):
            return _known(formula, ruling, substance, lexicon, drawn)
        case _:
            return _hypothetical(formula, ruling, ruleset.organic_only, lexicon, drawn)


def usually_spelled(judgement: Judgement) -> Judgement:
    """Returns a known substance with the formula that a textbook would print."""
    # An isotope, or stereo that was left open, shows only as it was typed.
    if isinstance(judgement, Known) and judgement.species == judgement.substance.species:
        written = usual_spelling(judgement.substance)
        return replace(judgement, shown=replace(judgement.shown, written=written))
    return judgement


def _known(
    formula: Formula, ruling: Acceptance, substance: Substance, lexicon: Lexicon, drawn: bool
) -> Known:
    shown = _show_substance(formula, ruling.written, substance, lexicon)
    other = _other_isomer(formula, ruling, shown.species, lexicon)
    balance = balances.of_substance(formula, substance)
    records, slip = _records(formula, ruling, lexicon), _slip(formula, ruling, substance, lexicon)
    shown = _finished(formula, shown, drawn)
    return Known(formula, ruling, shown, balance, records, slip, substance, other)


def _hypothetical(
    formula: Formula, ruling: Acceptance, organic: bool, lexicon: Lexicon, drawn: bool
) -> Hypothetical:
    shown = _show_invention(formula, ruling, organic, lexicon, drawn)
    has_bonds = shown.structure and (drawn or formula.stated)
    balance = balances.of_structure(shown.structure) if has_bonds else UNDRAWN
    records, diagnosis = _records(formula, ruling, lexicon), _diagnose(formula, ruling, lexicon)
    shown = _finished(formula, shown, drawn)
    return Hypothetical(formula, ruling, shown, balance, records, diagnosis, organic)


def _rejected(refusal: Refusal, ruleset: Ruleset, lexicon: Lexicon) -> Rejected:
    formula, substance = refusal.formula, refusal.substance
    diagnosis: Slip | Typo | None
    if substance:
        shown = _show_substance(formula, substance.formula, substance, lexicon)
        if other := _other_isomer(formula, refusal, shown.species, lexicon):
            shown = replace(shown, name=other.name)
        balance = balances.of_substance(formula, substance)
        diagnosis = _slip(formula, refusal, substance, lexicon)
    else:
        other = _other_isomer(formula, refusal, None, lexicon)
        diagnosis = _diagnose(formula, refusal, lexicon)
        shown, balance = _show_refused(refusal, diagnosis, lexicon)
    is_plain = not (formula.stated or isinstance(diagnosis, Typo))
    multiple = same_ratio(formula, ruleset, lexicon) if is_plain else None
    return Rejected(
        formula,
        refusal,
        _finished(formula, shown, drawn=False),
        balance,
        _records(formula, refusal, lexicon),
        diagnosis,
        substance,
        other,
        suggest(refusal, diagnosis, multiple, ruleset, lexicon),
        None if refusal.code is Fault.NEEDS_ION_RULES else multiple,
    )


def _show_substance(
    formula: Formula, written: str, substance: Substance, lexicon: Lexicon
) -> Isomer:
    if isinstance(formula.stated, Bonding):
        return replace(stated_isomer(formula, formula.stated, substance, lexicon), written=written)
    structure = known_structure(formula, substance, lexicon) if formula.size <= MAX_TILES else None
    return Isomer(written, substance.name, substance.species, structure)


def _show_invention(
    formula: Formula, ruling: Acceptance, organic: bool, lexicon: Lexicon, drawn: bool
) -> Isomer:
    """Returns the structure that was typed, else the one picked by its id, else an invention."""
    entry = ruling.entry
    if isinstance(formula.stated, Bonding):
        return stated_isomer(formula, formula.stated, entry, lexicon)
    if entry and entry.species == formula.species:
        return unisolated(entry, organic, lexicon)
    if not ruling.on_list:
        return invention(formula, organic, lexicon, drawn)
    listed = grammar.read(ruling.written)._replace(typed=ruling.written)
    made = invention(listed, organic, lexicon, drawn)
    return made if made.is_salt else replace(made, written=ruling.written)


def _show_refused(
    refusal: Refusal, diagnosis: Slip | Typo | None, lexicon: Lexicon
) -> tuple[Isomer, ChargeBalance]:
    """Returns the name and the oxidation states of a refused formula that is not known."""
    formula, entry = refusal.formula, refusal.entry
    if isinstance(formula.stated, Bonding):
        shown = stated_isomer(formula, formula.stated, entry, lexicon)
    elif entry and entry.species == formula.species:
        shown = Isomer(formula.written, entry.name, entry.species, None)
    else:
        name = None if formula.stated else _refused_name(refusal, lexicon)
        shown = Isomer(formula.written, name, species_id(formula.hill, refusal.charge), None)
    match diagnosis:
        case Typo():
            return shown, UNEXPLAINED
        case Slip(mistake=Mistake.RATIO, rival=None):
            return shown if entry else replace(shown, name=None), balances.of_slip(diagnosis)
    if formula.stated:
        return shown, balances.of_structure(shown.structure)
    return shown, balances.of_atoms(formula, refusal.charge, bool(shown.name), lexicon.ions)


def _refused_name(refusal: Refusal, lexicon: Lexicon) -> str | None:
    """Returns the name of what was written, and never that of an isomer or an ion of it."""
    formula = refusal.formula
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


def _finished(formula: Formula, shown: Isomer, drawn: bool) -> Isomer:
    """Adds any isotopes, and leaves the structure out unless it is to be drawn."""
    shown = with_isotopes(formula, shown) if formula.isotopes else shown
    return replace(shown, structure=None) if shown.structure and not drawn else shown


def _other_isomer(
    formula: Formula, ruling: Ruling, known_species: str | None, lexicon: Lexicon
) -> Isomer | None:
    """Returns what an unlisted order of known atoms spells, unless that is the species shown."""
    if not ruling.shuffled or ruling.charge or (known_species and formula.stated):
        return None
    laid = spelled_isomer(formula, lexicon)
    return laid if laid and laid.species != known_species else None


def _records(formula: Formula, ruling: Ruling, lexicon: Lexicon) -> Records:
    entry, charge = ruling.entry, ruling.charge
    known = [e for e in lexicon.entries(formula.hill) if e.known and e.charge == charge]
    others = [e for e in known if not entry or e.species != entry.species]
    fitting = also_meant(formula, known) if formula.stated else ()
    isomers = tuple(dict.fromkeys((*fitting, *others)) if fitting else others)
    house = lexicon.house_ruling(formula.hill, charge, formula.word)
    return Records(isomers, fitting, house, lexicon.version)


def _diagnose(formula: Formula, ruling: Ruling, lexicon: Lexicon) -> Slip | Typo | None:
    """Returns the typo, or else the slip, that explains a formula which is not known."""
    is_open = formula.typed and not (formula.species or isinstance(formula.stated, Bonding))
    typo = find_typo(formula, lexicon) if is_open and ruling.code not in _UNDIAGNOSED else None
    return typo or _slip(formula, ruling, None, lexicon)


def _slip(
    formula: Formula, ruling: Ruling, substance: Substance | None, lexicon: Lexicon
) -> Slip | None:
    """Returns the pupil's slip with a salt that the formula looks like, if any."""
    is_familiar = substance and substance.common
    if is_familiar or formula.stated or ruling.charge or ruling.code in _UNDIAGNOSED:
        return None
    slip = find_slip(formula, lexicon.ions)
    if not slip or not (ruling.valid or substance) or ruling.code is Fault.NOT_ON_LIST:
        return slip
    # What counts, or is real, is taken for a slip only if its metal has just one charge.
    cation, anion = slip.meant[0].cation, slip.meant[0].anion
    is_fixed = len(lexicon.ions.charges.get(cation.formula, ())) < 2
    return slip if is_fixed and anion.reference in SCHOOL_IONS and not slip.reversed else None
