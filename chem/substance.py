"""What the lexicon knows about a substance, and the little that the referee asks of a lexicon."""

import hashlib
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Protocol

from chem import notation
from chem.formula import Composition, hill_terms


class Evidence(StrEnum):
    ISOLATED = "isolated"  # bottled, crystallised or mined
    SOLUTION = "solution"  # textbooks use it for a species in water
    HOUSE = "house"  # the host allows it
    TRANSIENT = "transient"  # seen only fleetingly
    RECORDED = "recorded"  # a database has a record, and nothing more is known


KNOWN_EVIDENCE = frozenset({Evidence.ISOLATED, Evidence.SOLUTION, Evidence.HOUSE})


class Kind(StrEnum):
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
    spellings: tuple[str, ...] = ()  # other attested orders
    condensed: tuple[str, ...] = ()  # its condensed formulas, where it fits on the board
    synonyms: tuple[str, ...] = ()
    note: str = ""  # follows "it": "is seen only in vapour"

    @cached_property
    def known(self) -> bool:
        return self.evidence in KNOWN_EVIDENCE

    @property
    def species(self) -> str:
        return species_id(self.hill, self.charge, self.smiles or self.name)

    @cached_property
    def hill_word(self) -> str:
        return "".join([symbol * count for symbol, count in hill_terms(self.hill)])

    @cached_property
    def words(self) -> dict[str, str]:
        """Each listed way to lay it, with the written formula to show for that way."""
        words = {notation.quick_word(text): text for text in self.condensed}
        molecule = self.organic and self.kind is Kind.MOLECULAR  # its brackets hold no ions
        for text in (*self.spellings, self.formula):
            if text.isalnum():
                ways = {notation.quick_word(text)}
            else:
                ways = {notation.read(text).word} if molecule else notation.layings(text)
            words |= dict.fromkeys(ways, text if molecule else self.formula)
        return words


@dataclass(frozen=True, slots=True)
class HouseRuling:
    """A host's decision on a set of atoms with one charge."""

    formula: str
    charge: int
    allowed: bool
    note: str


class Lexicon(Hashable, Protocol):
    @property
    def version(self) -> str: ...

    def entries(self, hill: str) -> tuple[Substance, ...]:
        """Every entry with these atoms: neutral ones first, each group best known first."""

    def house_ruling(self, hill: str, charge: int) -> HouseRuling | None: ...

    def nearest(self, composition: Composition) -> Iterator[str]:
        """Hill formulas of known substances that few changes of tiles would reach."""

    def playable(self, longest: int) -> Iterator[str]:
        """The Hill formula of everything known with up to so many atoms."""
