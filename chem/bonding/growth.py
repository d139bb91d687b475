"""Finds likely structures by growing them, one atom's environment at a time (a beam search).

A structure starts from a known ring system or from one atom. Each step picks the environment of an
atom that is bonded but not yet complete, and that names its neighbours. Counts of atoms are packed
into one integer, so that a single subtraction tests whether an environment still fits.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chem.bonding.likelihood import METAL, Likelihood, is_end, kind_of
from chem.core.elements import HALOGENS, METALS, VALENCIES
from chem.core.formula import Composition
from chem.core.habits import Habits, Link, RingSystem
from chem.core.structure import Atom, Bond, Graph

_MOST_INNER, _MOST_ENDS = 15, 31  # the atoms with several bonds, and those with one
_MOST_OPTIONS = 80  # environments for one element
_METAL_PARTNERS = 3
_FIELD = 7  # bits for each element's count; the highest shows that it has not gone below 0
_NEVER = 1e6

_Stub = tuple[str, Link]  # an atom still to complete, and its bond to the atom that holds it


class _Step(NamedTuple):
    cost: float
    taken: int  # the packed atoms that it adds
    shift: int  # how it moves the index into an outlook
    stubs: tuple[_Stub, ...]
    piece: RingSystem  # a lone atom is a system with no bonds


class _Shoot(NamedTuple):
    """A structure in the making."""

    cost: float
    left: int  # the packed atoms that are not in it yet
    outlook: int  # the same, as the numbers of ends and of inner atoms
    incomplete: tuple[int, ...]  # for each inner element, its atoms without an environment
    stubs: tuple[_Stub, ...]
    pieces: tuple[RingSystem, ...]


def fits(composition: Composition) -> bool:
    ends = sum(count for symbol, count in composition if is_end(symbol))
    return ends <= _MOST_ENDS and 0 < sum(count for _, count in composition) - ends <= _MOST_INNER


@lru_cache(maxsize=2)
def _systems_by_atoms(habits: Habits) -> dict[frozenset[str], list[tuple[int, int, RingSystem]]]:
    """The ring systems by their elements, each with its numbers of ends and of inner atoms."""
    found = defaultdict(list)
    for system in habits.ring_systems:
        atoms = [*system.atoms, *(element for _, (element, _) in system.sites)]
        ends = sum(map(is_end, atoms))
        found[frozenset(atoms)].append((ends, len(atoms) - ends, system))
    return found


class _Search:
    def __init__(self, composition: Composition, likelihood: Likelihood) -> None:
        self.counts, self.likelihood = dict(composition), likelihood
        self.unit = {symbol: 1 << _FIELD * place for place, symbol in enumerate(self.counts)}
        self.guards = sum(self.unit.values()) << _FIELD - 1
        self.all = self.guards + sum(self.unit[s] * count for s, count in composition)
        self.inner = [symbol for symbol in self.counts if not is_end(symbol)]
        self.inner_atoms = sum(self.counts[symbol] for symbol in self.inner)
        self.ends = sum(self.counts.values()) - self.inner_atoms
        self.weight = {s: self.inner_atoms + 1 if is_end(s) else 1 for s in self.counts}
        self.members = defaultdict[str, list[str]](list)
        for symbol in self.counts:
            self.members[kind_of(symbol)].append(symbol)
        self.environments = {symbol: self.options(symbol) for symbol in self.inner}
        self.steps: dict[_Stub, list[_Step]] = {}
        size = (self.ends + 1) * (self.inner_atoms + 1)
        self.moves = [self.cheapest_moves(symbol, size) for symbol in self.inner]
        done = np.array([0] + [_NEVER] * size)  # the last place stands for every impossible index
        self.outlooks = {(0,) * len(self.inner): done}

    def seen_links(self, element: str) -> Iterator[tuple[Link, ...]]:
        """The environments that elements of its kind are known to have, among these atoms."""
        for kinds, patterns in self.likelihood.patterns(element).items():
            for pattern in patterns if kinds <= self.members.keys() else ():
                choices = [[(s, order) for s in self.members[kind]] for kind, order in pattern]
                yield from {tuple(sorted(links)): None for links in itertools.product(*choices)}

    def metal_links(self, metal: str) -> Iterator[tuple[Link, ...]]:
        """A metal takes any mixture of the few partners that metals hold most often."""
        singles = [(s, 1) for s in self.counts if kind_of(s) != METAL]
        singles.sort(key=lambda link: self.likelihood.cost(metal, (link,)))
        kinds = singles[:_METAL_PARTNERS] + [(s, 2) for s in ("O", "S") if s in self.counts]
        for valency in VALENCIES[metal]:
            sizes = range((valency + 1) // 2, valency + 1)
            mixtures = (m for n in sizes for m in itertools.combinations_with_replacement(kinds, n))
            yield from (tuple(sorted(m)) for m in mixtures if sum(o for _, o in m) == valency)

    def options(self, element: str) -> list[_Step]:
        """The element's environments, likeliest first, each as a step that starts a structure."""
        found = self.metal_links(element) if element in METALS else self.seen_links(element)
        unit, others, priced = self.unit, self.all - self.unit[element], []
        for links in found:
            taken = sum([unit[symbol] for symbol, _ in links])
            if (others - taken) & self.guards == self.guards:
                priced.append((self.likelihood.cost(element, links), taken + unit[element], links))
        return [
            self.step(cost, taken, RingSystem((element,), (), tuple([(0, link) for link in links])))
            for cost, taken, links in sorted(priced)[:_MOST_OPTIONS]
        ]

    def step(self, cost: float, taken: int, piece: RingSystem) -> _Step:
        shift = len(piece.atoms) + sum([self.weight[symbol] for _, (symbol, _) in piece.sites])
        stubs = [(s, (piece.atoms[at], o)) for at, (s, o) in piece.sites if self.weight[s] == 1]
        return _Step(cost, taken, shift, tuple(stubs), piece)

    def steps_for(self, stub: _Stub) -> list[_Step]:
        """The environments that complete an atom, less the two atoms that are there already."""
        if stub not in self.steps:
            element, link = stub
            there, steps = self.unit[element] + self.unit[link[0]], []
            for cost, taken, shift, stubs, piece in self.environments[element]:
                if (0, link) in piece.sites:
                    at = stubs.index((link[0], (element, link[1])))
                    rest = stubs[:at] + stubs[at + 1 :]
                    steps.append(_Step(cost, taken - there, shift - 2, rest, piece))
            self.steps[stub] = steps
        return self.steps[stub]

    def cheapest_moves(
        self, element: str, size: int
    ) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """For each shift that an atom of the element can make: its end and its least cost."""
        costs = {size: _NEVER} | {
            s.shift - 2: s.cost for s in self.environments[element][::-1] if s.stubs
        }
        targets = np.arange(size + 1) - np.array(list(costs))[:, None]
        targets[targets < 0] = targets[:, size] = size
        return targets, np.array(list(costs.values()))[:, None]

    def outlook(self, incomplete: tuple[int, ...]) -> NDArray[np.float64]:
        """The least that these atoms can cost, for each index, if any neighbour would do."""
        if incomplete not in self.outlooks:
            place = next(place for place, count in enumerate(incomplete) if count)
            targets, costs = self.moves[place]
            self.outlooks[incomplete] = (
                self.outlook(_less(incomplete, place))[targets] + costs
            ).min(0)
        return self.outlooks[incomplete]

    def rings(self) -> Iterator[_Step]:
        halogens = [s for s, count in self.counts.items() if s in HALOGENS for _ in range(count)]
        present = {*self.counts, *self.members}
        for elements, systems in _systems_by_atoms(self.likelihood.habits).items():
            for ends, inner, system in systems if elements <= present else ():
                if ends <= self.ends and inner <= self.inner_atoms:
                    yield from self.halogenated(system, halogens)

    def halogenated(self, system: RingSystem, halogens: list[str]) -> Iterator[_Step]:
        fixed = [*system.atoms, *[symbol for _, (symbol, _) in system.sites if symbol != "X"]]
        taken = sum([self.unit.get(symbol, self.all) for symbol in fixed])
        if taken < self.all and (self.all - taken) & self.guards == self.guards:
            places = len(system.atoms) + len(system.sites) - len(fixed)
            for chosen in dict.fromkeys(
                itertools.islice(itertools.combinations(halogens, places), 50)
            ):
                each = iter(chosen)
                sites = [(at, (next(each) if s == "X" else s, o)) for at, (s, o) in system.sites]
                cost = self.likelihood.ring_cost(system, chosen)
                piece = system._replace(sites=tuple(sites))
                yield self.step(cost, taken + sum(map(self.unit.__getitem__, chosen)), piece)

    def run(self, width: int) -> list[_Shoot]:
        """Whole structures, cheapest first. Shoots with as many complete atoms compete."""
        counts = tuple(self.counts[symbol] for symbol in self.inner)
        seed = _Shoot(
            0, self.all, self.ends * (self.inner_atoms + 1) + self.inner_atoms, counts, (), ()
        )
        offers = defaultdict[int, list[tuple[float, int, _Shoot, _Step, tuple[int, ...]]]](list)

        def offer(shoot: _Shoot, steps: list[_Step], incomplete: tuple[int, ...]) -> None:
            outlook, rivals, guards = self.outlook(incomplete), offers[sum(incomplete)], self.guards
            cost, left, index, ends_here = *shoot[:3], len(shoot.stubs) <= 1 and any(incomplete)
            for step in steps:
                if (left - step.taken) & guards == guards and (step.stubs or not ends_here):
                    hope = cost + step.cost + outlook.item(index - step.shift)
                    if hope < _NEVER / 2:
                        rivals.append((hope, len(rivals), shoot, step, incomplete))

        first = counts.index(min(counts))
        offer(seed, self.environments[self.inner[first]], _less(counts, first))
        for ring in self.rings():
            used = Counter(ring.piece.atoms)
            offer(
                seed, [ring], tuple([n - used[s] for s, n in zip(self.inner, counts, strict=True)])
            )
        beam: list[_Shoot] = []
        for to_do in reversed(range(self.inner_atoms)):
            beam, futures = [], set()
            for _, _, shoot, step, incomplete in sorted(offers[to_do]):
                left, stubs = shoot.left - step.taken, shoot.stubs[:-1] + step.stubs
                # Shoots with the same future compete only at the end, where all have none.
                if to_do and (left, stubs) in futures:
                    continue
                futures.add((left, stubs))
                grown = shoot.cost + step.cost, left, shoot.outlook - step.shift, incomplete, stubs
                beam.append(_Shoot(*grown, (*shoot.pieces, step.piece)))
                if len(beam) == width:
                    break
            for shoot in beam if to_do else ():
                stub = shoot.stubs[-1]
                offer(
                    shoot, self.steps_for(stub), _less(shoot.incomplete, self.inner.index(stub[0]))
                )
        return beam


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
    """Structures with at most one ring system, likeliest first. There may be none."""
    for shoot in _Search(composition, likelihood).run(width):
        yield _assembled(shoot.pieces)
