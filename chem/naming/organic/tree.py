"""The parts of a parsed organic name, before any of them is checked."""

from dataclasses import dataclass
from typing import NamedTuple

from chem.naming.organic.words import Family

Locants = tuple[str, ...]  # numbers, o, m or p, or n with a number or primes


class OrganicNameError(ValueError):
    """The text is an organic name, but no molecule fits it."""


class UnreadError(Exception):
    """The text is no name that the rules here can read."""


class Descriptor(NamedTuple):
    locant: int  # or 0
    label: str  # R, S, E, Z, cis, trans or meso


class EndingGroup(NamedTuple):
    """The atoms that a suffix such as -ol puts on its carbon."""

    smiles: str  # branches on that carbon, with {} where an ester's or an amine's groups go
    bonds: int
    family: Family | None = None
    at_end: bool = False  # whether the carbon must end a chain
    lead: str | None = None  # for a side group: the SMILES between it and what bears it


class Part(NamedTuple):
    """An -ene, -yne or suffix, such as -1,2-diol."""

    word: str
    times: int = 1
    locants: Locants = ()


@dataclass(frozen=True)
class Joined:
    """An atom or small group, with the side groups on its last atom: chloro, or an ether."""

    smiles: str
    groups: tuple["Skeleton | Joined", ...] = ()
    descriptors: tuple[Descriptor, ...] = ()


@dataclass(frozen=True)
class Prefix:
    word: str  # as it is alphabetised
    group: "Skeleton | Joined"
    times: int = 1
    locants: Locants = ()
    descriptors: tuple[Descriptor, ...] = ()  # typed in front of it
    is_closed: bool = False  # bracketed, or otherwise able to take no prefixes itself
    is_spaced: bool = False  # a space follows it
    is_parted: bool = False  # a space or a hyphen does


@dataclass(frozen=True)
class Skeleton:
    """A chain or ring, with all that the name puts on it."""

    size: int
    ring: str = ""  # or cyclo, or benzene
    bonds: tuple[Part, ...] = ()
    suffix: Part | None = None
    ending: EndingGroup | None = None
    prefixes: tuple[Prefix, ...] = ()
    implied: tuple[Prefix, ...] = ()  # such as the methyl of toluene
    alkyls: tuple[Prefix, ...] = ()  # of an ester
    descriptors: tuple[Descriptor, ...] = ()
    is_trivial: bool = False  # named with an old word, to which the choice of chain doesn't apply

    @property
    def all_prefixes(self) -> tuple[Prefix, ...]:
        return (*self.implied, *self.prefixes)


Group = Skeleton | Joined


class ParsedName(NamedTuple):
    """One way to parse a whole name."""

    group: Group
    ions: tuple[str, ...] = ()  # the SMILES of a salt's other ions
    copies: int = 1
    is_loose: bool = False  # it may group the prefixes otherwise than was meant
