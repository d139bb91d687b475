"""How unlikely a structure is, by the habits of known substances. A cost is minus a logarithm.

A structure's likelihood is the product of the counts of its atoms' environments, divided by the
counts of the bonds that two environments share (Bethe's approximation). An environment that was
never seen borrows from those of like elements, and failing that from its single bonds.
"""

import math
from collections import defaultdict
from functools import cache, lru_cache

from chem.bonding.topology import ring_bonds
from chem.core.elements import HALOGENS, METALS, VALENCIES
from chem.core.habits import Environment, Habits, Link, RingSystem
from chem.core.structure import Graph

METAL = "M"
_KINDS = {
    **dict.fromkeys(HALOGENS, "X"),
    **dict.fromkeys(METALS, METAL),
    **{"Se": "S", "Te": "S", "As": "P"},
}
# The shares of a count that go to an unseen environment, fitted on the recovery benchmark.
_FROM_LIKE_ELEMENTS, _FROM_BONDS = 0.02, 0.0005
_SHARED_BOND = 0.5  # both ends count a bond, so half of its cost is taken off each
_RARE_BOND = 0.02  # the count of a bond that was never seen
_RING_ATOM_IN_CHAIN = 0.002
_CAGE = 4.0  # for each pair of rings that are no known ring system


Patterns = dict[frozenset[str], list[tuple[Link, ...]]]  # by the kinds that they need


def kind_of(element: str) -> str:
    """Returns the class of elements that bond alike: X for a halogen, M for a metal, S for Se."""
    return _KINDS.get(element, element)


@cache
def is_end(element: str) -> bool:
    """Returns whether the element always makes one bond. The others are called inner."""
    return element == "X" or VALENCIES.get(element) == (1,)


def named(element: str, links: list[Link] | tuple[Link, ...]) -> Environment:
    """Returns the environment as `Habits` counts it."""
    return Environment(
        METAL if element in METALS else element,
        tuple(sorted([(METAL if other in METALS else other, order) for other, order in links])),
    )


def environment(graph: Graph, atom: int) -> Environment:
    links = [(graph.atoms[other].element, order) for other, order in graph.neighbours[atom].items()]
    return named(graph.atoms[atom].element, links)


def _of_kinds(seen: Environment) -> Environment:
    links = sorted([(kind_of(other), order) for other, order in seen.links])
    return Environment(kind_of(seen.element), tuple(links))


class Likelihood:
    def __init__(self, habits: Habits) -> None:
        self.habits = habits
        self._chain = defaultdict[Environment, float](float, habits.in_chains)
        self._by_kind = defaultdict[Environment, float](float)
        self._orders = defaultdict[tuple[str, tuple[int, ...]], float](float)
        self._bonds = defaultdict[tuple[str, str, int], float](float)  # between kinds
        self._ends = defaultdict[tuple[str, int], float](float)  # all bonds of a kind and an order
        self._elements = defaultdict[str, float](float)  # as a neighbour, and the same of kinds
        for seen, count in habits.in_rings.items():
            self._chain[seen] += count * _RING_ATOM_IN_CHAIN
        for seen, count in self._chain.items():
            centre, links = kinds = _of_kinds(seen)
            self._by_kind[kinds] += count
            self._orders[centre, tuple(sorted(order for _, order in links))] += count
            for other, order in seen.links:
                self._count_bond(centre, other, order, count)
        for system, count in habits.ring_systems.items():
            for atom, (other, order) in system.sites:
                self._count_bond(kind_of(system.atoms[atom]), other, order, count)
        self._patterns: dict[str, Patterns] = {}
        for centre, links in sorted(self._by_kind):
            present = frozenset(other for other, _ in links)
            self._patterns.setdefault(centre, {}).setdefault(present, []).append(links)
        self._bond, self._share = cache(self._count_of_bond), cache(self._share_of_kind)
        self.cost = lru_cache(maxsize=4096)(self._cost)

    def _count_bond(self, centre: str, other: str, order: int, count: float) -> None:
        self._bonds[centre, kind_of(other), order] += count
        self._ends[centre, order] += count
        self._elements[other] += count
        self._elements[f"any {kind_of(other)}"] += count

    def patterns(self, element: str) -> Patterns:
        """Returns the environments seen for this element's kind, with kinds for neighbours."""
        return self._patterns.get(kind_of(element), {})

    def _share_of_kind(self, element: str) -> float:
        """Returns an element's share of the bonds to its kind."""
        if element == METAL or element not in _KINDS:
            return 1
        return (self._elements.get(element, 0) + 1) / (
            self._elements.get(f"any {kind_of(element)}", 0) + 4
        )

    def _count_of_bond(self, centre: str, other: str, order: int) -> float:
        """Returns how often two kinds are so bonded. Metals have no environments of their own."""
        centre, other = kind_of(centre), kind_of(other)
        if centre == METAL and other == "X":
            return self._bonds.get(("O", METAL, 1), 1)
        if centre == METAL and order > 1 and other in ("O", "S"):
            return self._bonds.get((other, METAL, 1), 1) / 20
        pair = (other, centre) if centre == METAL else (centre, other)
        return self._bonds.get((*pair, order), 0) + _RARE_BOND

    def _estimate(self, seen: Environment) -> float:
        centre, links = kinds = _of_kinds(seen)
        if centre == METAL:
            usual = self._bond(METAL, "O", 1)
            return usual * math.prod(self._bond(METAL, *link) / usual / 2 for link in links)
        orders = self._orders.get((centre, tuple(sorted(order for _, order in links))), 0.01)
        from_bonds = (orders * _FROM_BONDS) * math.prod(
            self._bond(centre, other, order) / (self._ends.get((centre, order), 0) + 1)
            for other, order in links
        )
        shares = math.prod([self._share(seen.element), *(self._share(e) for e, _ in seen.links)])
        borrowed = (self._by_kind.get(kinds, 0) * _FROM_LIKE_ELEMENTS + from_bonds) * shares
        return self._chain.get(seen, 0) + borrowed

    def _shared(self, centre: str, links: tuple[Link, ...]) -> float:
        """Returns the correction for bonds to inner atoms, which both of their ends count."""
        inner = [link for link in links if not is_end(link[0])]
        counts = (
            self._bond(centre, *link) * self._share(centre) * self._share(link[0]) for link in inner
        )
        return _SHARED_BOND * sum(map(math.log, counts))

    def _cost(self, element: str, links: tuple[Link, ...]) -> float:
        """Returns the cost of an atom that is in no ring."""
        return self._shared(element, links) - math.log(self._estimate(named(element, links)))

    def ring_cost(self, system: RingSystem, halogens: tuple[str, ...]) -> float:
        """Returns the cost of a known ring system that bears these halogens."""
        count = self.habits.ring_systems[system] * math.prod(map(self._share, halogens))
        shared = (self._shared(system.atoms[atom], (link,)) for atom, link in system.sites)
        return sum(shared) - math.log(count)

    def is_seen(self, seen: Environment) -> bool:
        return seen in self.habits.in_chains or seen in self.habits.in_rings

    def of_structure(self, graph: Graph) -> float:
        """Returns the cost of any structure, with its rings judged by their sizes alone."""
        symbols, cost = [atom.element for atom in graph.atoms], 0.0
        for symbol, around in zip(symbols, graph.neighbours, strict=True):
            if not is_end(symbol):
                cost += self.cost(symbol, tuple(sorted((symbols[n], o) for n, o in around.items())))
        sizes, rings = self.habits.ring_sizes, len(graph.bonds) - len(symbols) + 1
        commonest = max(sizes.values(), default=1)
        for size in ring_bonds(graph).values():
            cost += math.log(commonest / (sizes.get(size, 0) + 1)) / size + 1 / size
        return cost + _CAGE * math.comb(rings, 2)


likelihood_of = lru_cache(maxsize=2)(Likelihood)
