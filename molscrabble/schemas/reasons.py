"""A verdict's reason, and the facts from which its message was written."""

from chem.bonding.valency import Shortage
from chem.core.substance import Evidence
from chem.naming.slips import Mistake
from chem.text.typos import TypoKind
from molscrabble.schemas.common import Body


class OxidationState(Body):
    element: str
    """The element's symbol."""
    state: int | float
    """The state. A fraction is the mean of atoms that share a charge."""
    label: str
    """The state as chemists write it, such as +3 or −1/2."""
    count: int
    """How many atoms have it."""


class EntryFacts(Body):
    name: str
    """The substance's name."""
    formula: str
    """Its conventional spelling."""
    charge: int
    """Its charge."""
    evidence: Evidence
    """Why the lexicon lists it."""


class SpelledFacts(Body):
    formula: str
    """The isomer as the order writes it. The `structures` route gives it first."""
    name: str | None
    """Its name, if it has one."""
    species: str
    """Its id."""
    evidence: Evidence | None
    """Why the lexicon lists it, if it does."""


class IonFacts(Body):
    name: str
    """The ion's name."""
    formula: str
    """Its formula, without the charge."""
    charge: int
    """Its charge."""
    count: int
    """How many of it were written."""


class SlipFacts(Body):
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


class ValencyTerm(Body):
    element: str
    """The element's symbol."""
    count: int
    """How many atoms of it there are."""
    valencies: list[int]
    """Its usual valencies, lowest first."""


class ValencyFacts(Body):
    shortage: Shortage
    """Which sum fails. The API guide explains each."""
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


class MisbondingFacts(Body):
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


class Facts(Body, total=False):
    """Each is present only where it applies."""

    written: str
    """The formula as it was laid or typed."""
    entry: EntryFacts
    """The substance that the message speaks of."""
    isomer: EntryFacts
    """A known isomer that would count, or that earns the Biology Bonus."""
    spelled: SpelledFacts
    """The isomer that the order spells, where the atoms are those of another, known one."""
    same_ratio: EntryFacts
    """The known substance of which a refused formula is a fraction or a multiple."""
    slip: SlipFacts
    """Where the order spells two common ions, but not their salt."""
    typo: TypoKind
    """The kind of slip in typed text. The first suggestion is what was meant."""
    misbonding: MisbondingFacts
    """For `valency_unsatisfied` in a typed structure, the atom with the wrong number of bonds."""
    banned: bool
    """For `not_on_list`, true if the formula is in `banned`."""
    valid_in_theory: bool
    """For a refusal in Standard Mode, whether Theory Mode would accept the formula."""
    stated_charge: int
    """The charge that the player stated."""
    noble_gas: str
    """For `noble_gas`, its symbol."""
    oxidation_states: list[OxidationState]
    """For `charge_unbalanced`, the usual states that come nearest to cancelling."""
    total: int
    """For `charge_unbalanced`, their sum."""
    valency: ValencyFacts
    """For `valency_unsatisfied`, the sum that leaves no structure."""
    exceeds_octet: bool
    """True if the invention that is drawn has a nitrogen atom with five bonds."""


class ReasonBody(Body):
    code: str
    """A stable code. The set is open, so fall back on `message`."""
    message: str
    """The reason in English, for a pupil."""
    facts: Facts
    """What the message was written from, for a client that words it itself."""
