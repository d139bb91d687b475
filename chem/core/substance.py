"""A lexicon's entries, and the protocol through which the referee reads them."""

import hashlib
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from chem.core import grammar
from chem.core.codes import Code
from chem.core.formula import Composition, Formula, display, spelled_out
from chem.core.habits import Habits
from chem.core.ions import Ions


class Evidence(Code):
    ISOLATED = "isolated"  # bottled, crystallised or mined
    SOLUTION = "solution"  # textbooks use it for a species in water
    HOUSE = "house"  # the host allows it
    TRANSIENT = "transient"  # seen only fleetingly
    RECORDED = "recorded"  # a database has a record, and nothing more is known


KNOWN_EVIDENCE = frozenset({Evidence.ISOLATED, Evidence.SOLUTION, Evidence.HOUSE})

# Our own tables, a host's word, and bare records. Other sources list what is measured or traded.
_UNCONFIRMING = frozenset({"curated", "house", "pubchem", "chemicals"})


def is_confirmed(sources: Iterable[str]) -> bool:
    return not _UNCONFIRMING.issuperset(sources)


class Kind(Code):
    MOLECULAR = "molecular"
    IONIC = "ionic"
    NETWORK = "network"
    METALLIC = "metallic"


def species_id(hill: str, charge: int, identity: str = "") -> str:
    return hashlib.sha256(f"{hill} {charge} {identity}".encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Substance:
    hill: str
    formula: str  # the conventional spelling
    name: str
    evidence: Evidence
    charge: int = 0
    kind: Kind = Kind.MOLECULAR
    smiles: str = ""  # a Kekulé form; empty where there is nothing to draw
    cid: int | None = None
    cas: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    organic: bool = False
    biological: bool = False
    common: bool = False  # met at school
    unit_only: bool = False  # a solid of molecules, of which just one formula unit is drawn
    spellings: tuple[str, ...] = ()  # other attested orders
    condensed: tuple[str, ...] = ()  # its condensed formulas, where it fits on the board
    synonyms: tuple[str, ...] = ()
    note: str = ""  # follows "it": "is seen only in vapour"

    @cached_property
    def known(self) -> bool:
        return self.evidence in KNOWN_EVIDENCE

    @property
    def display(self) -> str:
        return display(self.formula, self.charge)

    @cached_property
    def species(self) -> str:
        return species_id(self.hill, self.charge, self.smiles or self.name)

    @cached_property
    def hill_word(self) -> str:
        return spelled_out(self.hill)

    def shown_as(self, spelling: str) -> str:
        """Returns the formula to show: a molecule's as it was spelled, and a salt's usual one."""
        has_usual = self.kind is not Kind.MOLECULAR and self.formula != self.hill
        return self.formula if has_usual else spelling

    @cached_property
    def words(self) -> dict[str, str]:
        """Each listed way to lay it, with the written formula to show for that way.

        Brackets are multiplied out in the conventional formula, and in a spelling of a salt that
        repeats the same ions: Ca(OCl)2 as Ca(ClO)2 does. Those of SO2(OH)2 only show a structure.
        """
        molecule = self.kind is Kind.MOLECULAR
        words = {
            word: self.shown_as(text)
            for text in self.condensed
            for word in grammar.layings(text, multiplied=False)
        }
        repeats = set() if molecule else grammar.multipliers(self.formula)
        skeletal = molecule and self.organic
        for text in (*self.spellings, self.formula):
            holds_ions = not skeletal and (
                text == self.formula or grammar.multipliers(text) <= repeats
            )
            ways = grammar.layings(text, multiplied=holds_ions)
            words |= dict.fromkeys(ways, text if skeletal else self.formula)
        return words


@dataclass(frozen=True, slots=True)
class HouseRuling:
    """A host's decision: it allows one spelling, or bans a set of atoms with one charge."""

    formula: str
    charge: int
    allowed: bool
    note: str


class Lexicon(Hashable, Protocol):
    @property
    def version(self) -> str: ...

    @property
    def ions(self) -> Ions: ...

    @property
    def habits(self) -> Habits: ...

    def entries(self, hill: str) -> tuple[Substance, ...]:
        """Returns every entry with these atoms: neutral ones first, and then by how well known."""

    def house_ruling(self, hill: str, charge: int, word: str = "") -> HouseRuling | None:
        """Returns the host's ban on these atoms, or the ruling that allows them in this order."""

    def nearest(self, composition: Composition) -> Iterator[str]:
        """Yields the Hill formulas of known substances that few changes of tiles would reach."""

    def words(self) -> dict[str, list[str]]:
        """Returns every way to lay each known formula that fits the board, by Hill formula."""


def entries_of(formula: Formula, lexicon: Lexicon) -> list[Substance]:
    """Returns every entry with the formula's atoms and charge, the best known first."""
    charge = formula.charge or 0
    return [entry for entry in lexicon.entries(formula.hill) if entry.charge == charge]


def known_isomers(formula: Formula, lexicon: Lexicon) -> list[Substance]:
    """Returns the known substances with the formula's atoms and charge."""
    return [entry for entry in entries_of(formula, lexicon) if entry.known]
