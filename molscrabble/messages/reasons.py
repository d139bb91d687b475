"""A verdict's reason, and the facts from which its message was written."""

from typing import Any, Self

from chem.bonding.charge import ChargeBalance
from chem.bonding.valency import Shortage, ValencyFault
from chem.core.elements import VALENCIES
from chem.core.formula import signed
from chem.core.ions import Ion
from chem.core.statement import Misbonding
from chem.core.substance import Evidence, Substance
from chem.naming.slips import Mistake, Slip
from chem.text.typos import Typo, TypoKind
from chem.verdicts.isomers import Isomer
from chem.verdicts.judgement import Judgement, Known, Rejected
from chem.verdicts.ruling import Fault, Refusal
from molscrabble.messages.common import Message, Omissible


class OxidationState(Message, frozen=True):
    element: str
    """The element's symbol."""
    state: int | float
    """The state. A fraction is the mean of atoms that share a charge."""
    label: str
    """The state as chemists write it, such as +3 or −1/2."""
    count: int
    """How many atoms have it."""

    @classmethod
    def rows(cls, balance: ChargeBalance) -> list[Self]:
        return [
            cls(
                element=element,
                state=int(state) if state.denominator == 1 else round(float(state), 4),
                label=signed(state),
                count=atoms,
            )
            for element, state, atoms in balance.states
        ]


class EntryFacts(Message, frozen=True):
    name: str
    """The substance's name."""
    formula: str
    """Its conventional spelling."""
    charge: int
    """Its charge."""
    evidence: Evidence
    """Why the lexicon lists it."""

    @classmethod
    def of(cls, entry: Substance | None) -> Self | None:
        if entry is None:
            return None
        return cls(
            name=entry.name, formula=entry.formula, charge=entry.charge, evidence=entry.evidence
        )


class SpelledFacts(Message, frozen=True):
    formula: str
    """The isomer as the order writes it. The `structures` route gives it first."""
    name: str | None
    """Its name, if it has one."""
    species: str
    """Its id."""
    evidence: Evidence | None
    """Why the lexicon lists it, if it does."""

    @classmethod
    def of(cls, laid: Isomer) -> Self:
        evidence = laid.entry.evidence if laid.entry else None
        return cls(formula=laid.written, name=laid.name, species=laid.species, evidence=evidence)


class IonFacts(Message, frozen=True):
    name: str
    """The ion's name."""
    formula: str
    """Its formula, without the charge."""
    charge: int
    """Its charge."""
    count: int
    """How many of it were written."""

    @classmethod
    def of(cls, ion: Ion, count: int) -> Self:
        return cls(name=ion.name, formula=ion.formula, charge=ion.charge, count=count)


class SlipFacts(Message, frozen=True):
    mistake: Mistake
    """Charges that don't cancel, a ratio to simplify, or forgotten brackets."""
    cation: IonFacts
    """The positive ion. For a metal of several charges, the one that comes nearest."""
    anion: IonFacts
    """The negative ion."""
    reversed: bool
    """Whether the negative ion was put first."""
    meant: list[str]
    """The right formula, for each charge that the metal may have."""

    @classmethod
    def of(cls, slip: Slip) -> Self:
        return cls(
            mistake=slip.mistake,
            cation=IonFacts.of(slip.meant[0].cation, slip.cations),
            anion=IonFacts.of(slip.meant[0].anion, slip.anions),
            reversed=slip.reversed,
            meant=[salt.formula for salt in slip.meant],
        )


class ValencyTerm(Message, frozen=True):
    element: str
    """The element's symbol."""
    count: int
    """How many atoms of it there are."""
    valencies: list[int]
    """Its usual valencies, lowest first."""


class ValencyFacts(Message, frozen=True):
    shortage: Shortage
    """Which sum fails. `too_few_partners`: `element` needs more bonds than are `offered`.
    `triple_bond_limit`: the same, because two atoms share at most three. `too_many_partners`:
    every other atom must bond to `element`, and their number is none of its valencies.
    `too_few_bonds`: `bond_ends` can't join so many `atoms`. `odd_sum`: `bond_ends` is odd.
    `no_arrangement`: the atoms with the most bonds find too few partners.
    """
    element: str
    """The element that needs the most bonds."""
    offered: int
    """The most bonds that the other atoms can make with one atom of it."""
    atoms: int
    """How many atoms there are."""
    bond_ends: int
    """The sum of every atom's highest valency."""
    terms: list[ValencyTerm]
    """Each element's part in that sum."""

    @classmethod
    def of(cls, fault: ValencyFault) -> Self:
        return cls(
            shortage=fault.shortage,
            element=fault.hub,
            offered=fault.offered,
            atoms=fault.atoms,
            bond_ends=fault.ends,
            terms=[
                ValencyTerm(element=symbol, count=count, valencies=list(VALENCIES[symbol]))
                for symbol, count, _ in fault.terms
            ],
        )


class MisbondingFacts(Message, frozen=True):
    element: str
    """The symbol of the atom that is wrong."""
    place: int
    """Which atom of that element it is, counting from 1 as typed. 0 if there is only one."""
    bonds: int
    """The bonds that it has as typed, those to hydrogen included."""
    usual_bonds: int
    """The nearest number of bonds that it usually makes."""
    typed_bond: int
    """The order of a typed bond sign beside it, or 0."""

    @classmethod
    def of(cls, wrong: Misbonding) -> Self:
        return cls(
            element=wrong.element,
            place=wrong.place,
            bonds=wrong.made,
            usual_bonds=wrong.wanted,
            typed_bond=wrong.bond,
        )


class Facts(Message, frozen=True):
    """Each is present only where it applies."""

    written: Omissible[str] = None
    """The formula as it was laid or typed."""
    entry: Omissible[EntryFacts] = None
    """The substance that the message speaks of."""
    isomer: Omissible[EntryFacts] = None
    """A known isomer that would count, or that earns the Biology Bonus."""
    spelled: Omissible[SpelledFacts] = None
    """The isomer that the order spells, where the atoms are those of another, known one."""
    same_ratio: Omissible[EntryFacts] = None
    """The known substance of which a refused formula is a fraction or a multiple."""
    slip: Omissible[SlipFacts] = None
    """Where the order spells two common ions, but not their salt."""
    typo: Omissible[TypoKind] = None
    """The kind of typo in typed text. The first suggestion is what was meant."""
    misbonding: Omissible[MisbondingFacts] = None
    """For `valency_unsatisfied` in a typed structure, the atom with the wrong number of bonds."""
    banned: Omissible[bool] = None
    """For `not_on_list`, true if the formula is in `banned`."""
    valid_in_theory: Omissible[bool] = None
    """For a refusal in Standard Mode, whether Theory Mode would accept the formula."""
    stated_charge: Omissible[int] = None
    """The charge that the player stated."""
    noble_gas: Omissible[str] = None
    """For `noble_gas`, its symbol."""
    oxidation_states: Omissible[list[OxidationState]] = None
    """For `charge_unbalanced`, the usual states that come nearest to cancelling."""
    total: Omissible[int] = None
    """For `charge_unbalanced`, their sum."""
    valency: Omissible[ValencyFacts] = None
    """For `valency_unsatisfied`, the sum that leaves no structure."""
    exceeds_octet: Omissible[bool] = None
    """True if the invention that is drawn has a nitrogen atom with five bonds."""

    @classmethod
    def of(cls, judgement: Judgement) -> Self:
        formula, diagnosis = judgement.formula, judgement.diagnosis
        facts: dict[str, Any] = {}
        match judgement:
            case Known() if judgement.ruling.natural is not judgement.substance:
                facts["isomer"] = EntryFacts.of(judgement.ruling.natural)
            case Rejected(ruling=refusal):
                facts = _fault_facts(refusal)
                facts["isomer"] = EntryFacts.of(refusal.isomer)
                facts["same_ratio"] = EntryFacts.of(judgement.same_ratio)
                facts["valid_in_theory"] = refusal.valid_in_theory
        return cls(
            written=formula.written,
            entry=EntryFacts.of(judgement.ruling.entry),
            spelled=SpelledFacts.of(judgement.spelled) if judgement.spelled else None,
            slip=SlipFacts.of(diagnosis) if isinstance(diagnosis, Slip) else None,
            typo=diagnosis.kind if isinstance(diagnosis, Typo) else None,
            stated_charge=formula.charge or None,
            exceeds_octet=judgement.exceeds_octet or None,
            **facts,
        )


def _fault_facts(refusal: Refusal) -> dict[str, Any]:
    """Returns the fields of `Facts` that only one fault has."""
    match refusal.code, refusal.formula.stated:
        case Fault.NOT_ON_LIST, _ if refusal.banned:
            return {"banned": True}
        case Fault.NOBLE_GAS, _:
            return {"noble_gas": refusal.noble_gas}
        case _, Misbonding() as wrong:
            return {"misbonding": MisbondingFacts.of(wrong)}
        case Fault.VALENCY_UNSATISFIED, _:
            return {"valency": ValencyFacts.of(refusal.valency)}
        case Fault.CHARGE_UNBALANCED, _:
            balance = refusal.balance
            total = sum(state.state * state.atoms for state in balance.states)
            return {"oxidation_states": OxidationState.rows(balance), "total": int(total)}
    return {}


class ReasonBody(Message, frozen=True):
    code: str
    """A stable code, listed in the introduction. The set is open, so fall back on `message`."""
    message: str
    """The reason in English, for a pupil."""
    facts: Facts
    """What the message was written from, for a client that words it itself."""
