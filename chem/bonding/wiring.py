"""Structures as plain lists of bonds, for searches that swap bonds and compare thousands."""

import itertools
from collections.abc import Hashable, Iterator

from chem.core.structure import Atom, Bond, Graph

# One pair for each bond, and so two for a double bond. The larger number comes first. An atom with
# several bonds has a number from 0 up, and each element with one bond shares a negative number.
Wiring = tuple[tuple[int, int], ...]

_Around = dict[int, dict[int, int]]
_GRAPH_STEPS = 25  # for each bond, to cover the work that the caller does with the graph


class OutOfStepsError(Exception):
    """A search has done all the work that it may."""


class Steps:
    """The work that a search has left. Unlike a clock, it ends alike on every machine."""

    def __init__(self, left: int) -> None:
        self._left = left

    def take(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise OutOfStepsError


class Kit:
    """The atoms of a structure with their valencies, which can be wired in many ways."""

    def __init__(self, graph: Graph, steps: Steps) -> None:
        symbols = [atom.element for atom in graph.atoms]
        is_end = [sum(around.values()) == 1 for around in graph.neighbours]
        inner = [atom for atom, end in enumerate(is_end) if not end] or [0]
        ends = sorted({symbol for atom, symbol in enumerate(symbols) if atom not in inner})
        number = [inner.index(a) if a in inner else ~ends.index(s) for a, s in enumerate(symbols)]
        pairs = (_pair(number[a], number[b]) for a, b, order in graph.bonds for _ in range(order))
        self.first: Wiring = tuple(sorted(pairs))
        self._steps = steps
        self._inner, self._ends = [symbols[atom] for atom in inner], ends
        self._names: dict[Hashable, int] = {}
        self._elements = [sorted(self._inner).index(symbol) for symbol in self._inner]

    def graph(self, wiring: Wiring) -> Graph:
        self._steps.take(_GRAPH_STEPS * len(wiring))
        symbols, bonds = list(self._inner), []
        for (a, b), same in itertools.groupby(wiring):
            if b >= 0:
                bonds.append(Bond(b, a, len(list(same))))
            for _ in same if b < 0 else ():
                bonds.append(Bond(a, len(symbols), 1))
                symbols.append(self._ends[~b])
        return Graph(tuple(map(Atom, symbols)), tuple(bonds))

    def swaps(self, wiring: Wiring) -> Iterator[Wiring]:
        """Yields each wiring in which two bonds have changed partners. It may be in pieces."""
        for (a, b), (c, d) in itertools.combinations(dict.fromkeys(wiring), 2):
            rest = list(wiring)
            rest.remove((a, b))
            rest.remove((c, d))
            for e, f in ((c, d), (d, c)):
                # No atom bonds to itself, two ends never meet, and something must change.
                if a not in (e, f) and b not in (e, f) and (b >= 0 or f >= 0):
                    yield tuple(sorted([*rest, _pair(a, e), _pair(b, f)]))

    def identity(self, wiring: Wiring) -> Hashable | None:
        """Returns a key that only wirings of one structure share, or None if it is in pieces."""
        self._steps.take(len(wiring))
        labels = list(self._elements)
        around: _Around = {atom: {} for atom in range(len(labels))}
        for a, b in wiring:
            if b < 0:
                labels[a] += 1 << 8 - 4 * b  # no atom holds 16 of one element
            else:
                around[a][b] = around[b][a] = around[a].get(b, 0) + 1
        if not _is_whole(around):
            return None
        self._fold_branches(labels, around)
        if all(len(links) == 2 for links in around.values()):
            return _ring_identity(labels, around)
        return self._least(labels, around, {atom: labels[atom] for atom in around})

    def _fold_branches(self, labels: list[int], around: _Around) -> None:
        """Takes the tips off, layer by layer, and records each in the label of its neighbour."""
        tips = [atom for atom, links in around.items() if len(links) == 1]
        while tips and len(around) > 2:
            held: dict[int, list[tuple[int, int]]] = {}
            for tip in tips:
                host, order = around.pop(tip).popitem()
                del around[host][tip]
                held.setdefault(host, []).append((labels[tip], order))
            for host, branches in held.items():
                key = (labels[host], *sorted(branches))
                labels[host] = self._names.setdefault(key, ~len(self._names))
            tips = [host for host in held if len(around[host]) == 1]

    def _least(
        self, labels: list[int], around: _Around, ranks: dict[int, int]
    ) -> tuple[object, ...]:
        """Returns the table of bonds that sorts first, over every way to rank tied atoms."""
        while True:
            self._steps.take(3 * len(around))
            rows = {
                atom: (
                    ranks[atom],
                    labels[atom],
                    *sorted([(ranks[b], o) for b, o in links.items()]),
                )
                for atom, links in around.items()
            }
            table = sorted(set(rows.values()))
            if len(table) == len(set(ranks.values())):
                break
            ranks = {atom: table.index(row) for atom, row in rows.items()}
        if len(table) == len(around):
            return tuple(table)
        ties = ([atom for atom in around if rows[atom] == row] for row in table)
        tied, apart = next(atoms for atoms in ties if len(atoms) > 1), min(ranks.values()) - 1
        return min(self._least(labels, around, {**ranks, atom: apart}) for atom in tied)


def _pair(a: int, b: int) -> tuple[int, int]:
    return (a, b) if a > b else (b, a)


def _is_whole(around: _Around) -> bool:
    queue, reached = [0], {0}
    for atom in queue:
        for other in around[atom]:
            if other not in reached:
                reached.add(other)
                queue.append(other)
    return len(reached) == len(around)


def _ring_identity(labels: list[int], around: _Around) -> tuple[int, ...]:
    """Returns one ring's atoms and bonds, from the start and in the direction that sort first."""
    atom = min(around)
    before, ring = min(around[atom]), []
    for _ in around:
        before, atom = atom, sum(around[atom]) - before
        ring += [labels[before], around[before][atom]]
    ways = (ring, ring[:1] + ring[:0:-1])
    return tuple(min(way[at:] + way[:at] for way in ways for at in range(0, len(ring), 2)))
