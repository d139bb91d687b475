"""The one table of oxidation states, which names, slips and the charge balance all read."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from importlib.resources import files
from typing import NamedTuple

from chem.core.elements import HALOGENS
from chem.core.formula import Composition, compose, hill_terms

HIGHEST_CHARGE = 4  # a metal in a higher state shares its electrons
OXOANION = "ate"  # the partner of a metal that is the centre of an oxoanion, as in K2FeO4


class Anion(NamedTuple):
    """An anion in which an element has none of its usual states."""

    reference: str  # as in the table of ions: O2-2
    composition: Composition
    charge: int
    name: str  # only for an anion of one element


@dataclass(frozen=True, slots=True)
class States:
    """One element's row. The table's own heading describes each column."""

    usual: tuple[int, ...]
    rarer: Mapping[int, frozenset[str]]
    not_beside: Mapping[int, frozenset[str]]
    means: tuple[int, ...]
    paired: tuple[int, ...]
    anions: tuple[Anion, ...]

    @property
    def every(self) -> tuple[int, ...]:
        """The states that one atom can have, with the right partner."""
        return (*self.usual, *self.rarer)

    @property
    def rare_and_high(self) -> tuple[int, ...]:
        """The rarer states that exercises pair with a compound anion, as in Mn(NO2)5."""
        high = (state for state in self.rarer if state > HIGHEST_CHARGE)
        return tuple([state for state in high if self.rarer[state] != {OXOANION}])

    def rarer_beside(self, partners: Collection[str]) -> tuple[int, ...]:
        """Returns the rarer states that every one of these partners allows."""
        return tuple([state for state, held in self.rarer.items() if held.issuperset(partners)])

    def is_reduced_by(self, state: Fraction | int, partner: str) -> bool:
        return state.denominator == 1 and partner in self.not_beside.get(int(state), ())


def _numbers(cell: str) -> tuple[int, ...]:
    return tuple(map(int, cell.split()))


def _partners(cell: str) -> dict[int, frozenset[str]]:
    terms = (term.replace("X", ",".join(HALOGENS)).split(":") for term in cell.split())
    return {int(state): frozenset(partners.split(",")) for state, partners in terms}


def _anions(cell: str) -> Iterator[Anion]:
    for term in cell.split():
        reference, _, name = term.partition(":")
        formula, charge = reference.split("-")
        yield Anion(reference, compose(dict(hill_terms(formula))), -int(charge), name)


def _read_table() -> Iterator[tuple[str, States]]:
    lines = files(__package__).joinpath("states.tsv").read_text("utf-8").splitlines()
    heading, *rows = [line.split("\t") for line in lines if not line.startswith("#")]
    for row in rows:
        symbol, usual, rarer, not_beside, means, paired, anions = (row + [""] * 5)[: len(heading)]
        columns = _numbers(usual), _partners(rarer), _partners(not_beside), _numbers(means)
        yield symbol, States(*columns, _numbers(paired), tuple(_anions(anions)))


STATES = dict(_read_table())


def state_in(anion: Anion, symbol: str) -> Fraction:
    """Returns an element's mean state in the anion, with O at -2 and all else at its highest."""
    others = sum(
        count * (-2 if other == "O" else max(STATES[other].usual))
        for other, count in anion.composition
        if other != symbol
    )
    return Fraction(anion.charge - others, dict(anion.composition)[symbol])
