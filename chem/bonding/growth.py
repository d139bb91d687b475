"""Finds likely structures by growing them, one atom's environment at a time (a beam search).

A structure starts from a known ring system or from one atom. Each step picks the environment of an
atom that is bonded but not yet complete, and that names its neighbours. Counts of atoms are packed
into one integer, so that a single subtraction tests whether an environment still fits.
"""

import itertools
import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chem.bonding.likelihood import METAL, Likelihood, is_end, kind_of
from chem.core.elements import ELEMENTS, HALOGENS, METALS, VALENCIES
from chem.core.formula import Composition
from chem.core.habits import Habits, Link, RingSystem
from chem.core.structure import Atom, Bond, Graph

_MOST_INNER, _MOST_ENDS = 15, 31  # the atoms with several bonds, and those with one
_MOST_OPTIONS = 80  # environments for one element
_METAL_PARTNERS = 3
_NEVER = 1e6
_FIELD = 7  # bits for each element's count; the highest shows that it has not gone below 0
# One packing for all formulas lets them share steps, which makes a search twice as quick.
_UNIT = {symbol: 1 << _FIELD * place for place, symbol in enumerate(sorted(ELEMENTS))}
_GUARDS = sum(_UNIT.values()) << _FIELD - 1

_Stub = tuple[str, Link]  # an atom still to complete, and its bond to the atom that holds it
_Links = tuple[Link, ...]
_Ring = tuple[int, int, int, RingSystem]  # its size, its packed atoms and its sites for halogens


class _Step(NamedTuple):
    cost: float
    taken: int  # the packed atoms that it adds
    piece: RingSystem  # a lone atom is a system with no bonds
    inner: int  # how many of those atoms make several bonds
    ends: int  # and how many make one
    stubs: tuple[_Stub, ...]


class _Shoot(NamedTuple):
    """A partly built structure."""

    cost: float
    left: int  # the packed atoms that are not in it yet
    outlook: int  # the same, as an index: the numbers of ends and of inner atoms
    incomplete: tuple[int, ...]  # for each inner element, its atoms without an environment
    stubs: tuple[_Stub, ...]
    pieces: tuple[RingSystem, ...]


_Offer = tuple[float, int, _Shoot, _Step, int, tuple[int, ...]]  # sorted by hope, then arrival


def fits(composition: Composition) -> bool:
    """Returns whether the atoms are few enough for this search."""
    ends = sum(count for symbol, count in composition if is_end(symbol))
    return ends <= _MOST_ENDS and 0 < sum(count for _, count in composition) - ends <= _MOST_INNER


def _step(cost: float, piece: RingSystem) -> _Step:
    atoms = [*piece.atoms, *[symbol for _, (symbol, _) in piece.sites]]
    stubs = tuple([(s, (piece.atoms[at], o)) for at, (s, o) in piece.sites if not is_end(s)])
    ends = len(piece.sites) - len(stubs)
    return _Step(cost, sum([_UNIT[s] for s in atoms]), piece, len(atoms) - ends, ends, stubs)


@lru_cache(maxsize=4096)
def _atom_step(likelihood: Likelihood, element: str, links: _Links) -> _Step:
    piece = RingSystem((element,), (), tuple([(0, link) for link in links]))
    return _step(likelihood.cost(element, links), piece)


@lru_cache(maxsize=1024)
def _ring_step(likelihood: Likelihood, system: RingSystem, halogens: tuple[str, ...]) -> _Step:
    each = iter(halogens)
    sites = tuple([(at, (next(each) if s == "X" else s, o)) for at, (s, o) in system.sites])
    return _step(likelihood.ring_cost(system, halogens), system._replace(sites=sites))


@lru_cache(maxsize=2)
def _ring_systems(habits: Habits) -> dict[frozenset[str], list[_Ring]]:
    """Returns the known ring systems by their elements."""
    found = defaultdict(list)
    for system in habits.ring_systems:
        atoms = [*system.atoms, *(element for _, (element, _) in system.sites)]
        packed = sum(_UNIT[symbol] for symbol in atoms if symbol != "X")
        found[frozenset(atoms)].append((len(atoms), packed, atoms.count("X"), system))
    return found


def _packed(environments: Iterable[Iterable[Link]]) -> list[tuple[int, _Links]]:
    distinct = dict.fromkeys([tuple(sorted(links)) for links in environments])
    return [(sum([_UNIT[symbol] for symbol, _ in links]), links) for links in distinct]


@lru_cache(maxsize=2048)
def _seen_links(
    likelihood: Likelihood, kind: str, partners: tuple[tuple[str, ...], ...]
) -> list[tuple[int, _Links]]:
    """Returns the known environments of a kind that hold just these kinds of partner."""
    members = {kind_of(symbols[0]): symbols for symbols in partners}
    return _packed(
        links
        for pattern in likelihood.patterns(kind)[frozenset(members)]
        for links in itertools.product(*[[(s, o) for s in members[k]] for k, o in pattern])
    )


@lru_cache(maxsize=256)
def _mixed_links(valency: int, kinds: _Links) -> list[tuple[int, _Links]]:
    """Returns each mixture of these bonds that adds up to the valency."""
    sizes = range((valency + 1) // 2, valency + 1)
    mixtures = (m for n in sizes for m in itertools.combinations_with_replacement(kinds, n))
    return _packed(m for m in mixtures if sum([order for _, order in m]) == valency)


class _BeamSearch:
    def __init__(self, composition: Composition, likelihood: Likelihood) -> None:
        self.counts, self.likelihood = dict(composition), likelihood
        self.all = _GUARDS + sum(_UNIT[s] * count for s, count in composition)
        self.inner = [symbol for symbol in self.counts if not is_end(symbol)]
        self.inner_atoms = sum(self.counts[symbol] for symbol in self.inner)
        self.ends = sum(self.counts.values()) - self.inner_atoms
        self.end_weight = self.inner_atoms + 1  # in the index into an outlook
        self.members = defaultdict[str, tuple[str, ...]](tuple)
        for symbol in self.counts:
            self.members[kind_of(symbol)] += (symbol,)
        self.environments = {symbol: self.options(symbol) for symbol in self.inner}
        self.steps: dict[_Stub, list[_Step]] = {}
        self.offers = defaultdict[int, list[_Offer]](list)
        size = (self.ends + 1) * self.end_weight
        self.moves = [self.cheapest_moves(symbol, size) for symbol in self.inner]
        done = np.array([0] + [_NEVER] * size)  # the last place stands for every impossible index
        self.outlooks = {(0,) * len(self.inner): done}

    def seen_links(self, element: str) -> Iterator[list[tuple[int, _Links]]]:
        """Yields the environments that its kind is known to have, among these elements."""
        for kinds in filter(set(self.members).issuperset, self.likelihood.patterns(element)):
            partners = tuple([self.members[kind] for kind in kinds])
            yield _seen_links(self.likelihood, kind_of(element), partners)

    def metal_links(self, metal: str) -> Iterator[list[tuple[int, _Links]]]:
        """Yields every mixture of the few partners that metals hold most often."""
        singles = [(s, 1) for s in self.counts if kind_of(s) != METAL]
        singles.sort(key=lambda link: self.likelihood.cost(metal, (link,)))
        kinds = singles[:_METAL_PARTNERS] + [(s, 2) for s in ("O", "S") if s in self.counts]
        return (_mixed_links(valency, tuple(kinds)) for valency in VALENCIES[metal])

    def options(self, element: str) -> list[_Step]:
        """Returns the element's environments, likeliest first, as steps that start a structure."""
        found = self.metal_links(element) if element in METALS else self.seen_links(element)
        others = self.all - _UNIT[element]
        steps = [
            _atom_step(self.likelihood, element, links)
            for taken, links in itertools.chain.from_iterable(found)
            if (others - taken) & _GUARDS == _GUARDS
        ]
        return sorted(steps)[:_MOST_OPTIONS]

    def steps_for(self, stub: _Stub) -> list[_Step]:
        """Returns the environments that complete an atom, less the two atoms already there."""
        if stub not in self.steps:
            element, (holder, order) = stub
            there, back, steps = _UNIT[element] + _UNIT[holder], (holder, (element, order)), []
            for cost, taken, piece, inner, ends, stubs in self.environments[element]:
                if back in stubs:
                    at = stubs.index(back)
                    rest = stubs[:at] + stubs[at + 1 :]
                    steps.append(_Step(cost, taken - there, piece, inner - 2, ends, rest))
            self.steps[stub] = steps
        return self.steps[stub]

    def cheapest_moves(
        self, element: str, size: int
    ) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Returns the index that each move of this element's atom leads to, and its least cost."""
        costs = {size: _NEVER}
        for step in reversed(self.environments[element]):
            if step.stubs:
                costs[step.inner - 2 + step.ends * self.end_weight] = step.cost
        targets = np.arange(size + 1) - np.array(list(costs))[:, None]
        targets[targets < 0] = targets[:, size] = size
        return targets, np.array(list(costs.values()))[:, None]

    def outlook(self, incomplete: tuple[int, ...]) -> NDArray[np.float64]:
        """Returns a lower bound on what completing these atoms costs, for each index.

        An index stands for the numbers of ends and of inner atoms that are not placed yet.
        """
        if incomplete not in self.outlooks:
            place = next(place for place, count in enumerate(incomplete) if count)
            targets, costs = self.moves[place]
            self.outlooks[incomplete] = (
                self.outlook(_less(incomplete, place))[targets] + costs
            ).min(0)
        return self.outlooks[incomplete]

    def rings(self) -> Iterator[_Step]:
        """Yields each known ring system that the atoms can make."""
        halogens = [s for s, count in self.counts.items() if s in HALOGENS for _ in range(count)]
        systems, present = _ring_systems(self.likelihood.habits), {*self.counts, *self.members}
        atoms = self.ends + self.inner_atoms
        for elements in filter(present.issuperset, systems):
            for size, taken, places, system in systems[elements]:
                if size <= atoms and (self.all - taken) & _GUARDS == _GUARDS:
                    ways = itertools.islice(itertools.combinations(halogens, places), 50)
                    for chosen in dict.fromkeys(ways):
                        yield _ring_step(self.likelihood, system, chosen)

    def offer(self, shoot: _Shoot, steps: list[_Step], incomplete: tuple[int, ...]) -> None:
        """Enters the steps that fit a shoot among those that leave as many atoms incomplete."""
        outlook, rivals = self.outlook(incomplete).item, self.offers[sum(incomplete)]
        cost, left, index, weight = shoot.cost, shoot.left, shoot.outlook, self.end_weight
        needs_stub = len(shoot.stubs) <= 1 and any(incomplete)
        for step in steps:
            if (step.stubs or not needs_stub) and (left - step.taken) & _GUARDS == _GUARDS:
                after = index - step.inner - step.ends * weight
                if (hope := cost + step.cost + outlook(after)) < _NEVER / 2:
                    rivals.append((hope, len(rivals), shoot, step, after, incomplete))

    def beam(self, to_do: int, width: int) -> list[_Shoot]:
        """Returns the most promising shoots that have so many atoms incomplete."""
        beam, futures = list[_Shoot](), set()
        for _, _, shoot, step, after, incomplete in sorted(self.offers[to_do]):
            left, stubs = shoot.left - step.taken, shoot.stubs[:-1] + step.stubs
            # Of shoots that can grow alike, only the cheapest is kept. Whole ones all are.
            if not to_do or (left, stubs) not in futures:
                futures.add((left, stubs))
                pieces = (*shoot.pieces, step.piece)
                beam.append(_Shoot(shoot.cost + step.cost, left, after, incomplete, stubs, pieces))
                if len(beam) == width:
                    break
        return beam

    def run(self, width: int) -> list[_Shoot]:
        """Returns whole structures, cheapest first."""
        counts = tuple(self.counts[symbol] for symbol in self.inner)
        seed = _Shoot(0, self.all, self.ends * self.end_weight + self.inner_atoms, counts, (), ())
        first = counts.index(min(counts))
        self.offer(seed, self.environments[self.inner[first]], _less(counts, first))
        for ring in self.rings():
            used = map(ring.piece.atoms.count, self.inner)
            self.offer(seed, [ring], tuple(map(operator.sub, counts, used)))
        for to_do in reversed(range(1, self.inner_atoms)):
            for shoot in self.beam(to_do, width):
                stub = shoot.stubs[-1]
                incomplete = _less(shoot.incomplete, self.inner.index(stub[0]))
                self.offer(shoot, self.steps_for(stub), incomplete)
        return self.beam(0, width)


def _less(counts: tuple[int, ...], place: int) -> tuple[int, ...]:
    return (*counts[:place], counts[place] - 1, *counts[place + 1 :])


def _assembled(pieces: tuple[RingSystem, ...]) -> Graph:
    """Joins the pieces in the order in which the search completed their atoms."""
    symbols, bonds = [*pieces[0].atoms], [*map(Bond._make, pieces[0].bonds)]
    waiting: list[tuple[int, Link]] = []
    for piece in pieces:
        sites = list(piece.sites)
        if piece is not pieces[0] or waiting:
            atom, held_by = waiting.pop()
            sites.remove((0, held_by))
            sites = [(atom, link) for _, link in sites]
        for atom, (symbol, order) in sites:
            bonds.append(Bond(atom, len(symbols), order))
            if not is_end(symbol):
                waiting.append((len(symbols), (symbols[atom], order)))
            symbols.append(symbol)
    return Graph(tuple(map(Atom, symbols)), tuple(bonds))


def grow(composition: Composition, likelihood: Likelihood, width: int) -> Iterator[Graph]:
    """Yields structures with at most one ring system, likeliest first. There may be none."""
    for shoot in _BeamSearch(composition, likelihood).run(width):
        yield _assembled(shoot.pieces)
