"""Reads tiles as a condensed formula with usual valencies, with no lexicon.

Each atom bonds to the latest one that still lacks a bond. That admits shuffles too, so a reading
stands only if the condensed writer would write its structure in this order.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from chem.bonding.topology import exceeds_octet
from chem.core.elements import HALOGENS, METALS, VALENCIES
from chem.core.formula import Formula, tiles_of
from chem.core.structure import Atom, Bond, Graph, read_graph
from chem.spelling.condensed_writer import Phrase, spell_molecule

_MOST_ATOMS = 100
_MOST_STEPS, _MOST_TRIALS = 500, 32
_MOST_CHECKED = 120  # atoms in all the structures that go to the writer, which is the slow part
_LONGEST_LEAD = 16  # groups in a part that is repeated before its atom, as CH3 in (CH3)3N
_SUMMED = re.compile(r"(C{6}H{5})(?![Ha-z])|(C{2,}?)(H{5,}|F{5,})(?![a-z])")
_TURNED = {"HOOOS": "SOOOH", "HOOC": "COOH", "OHC": "CHO", "ClOC": "COCl"}
_ENDS = HALOGENS | {"H"}
AS_WRITTEN = str.maketrans("[]{}", "()()", "-=≡ ")  # turns typed text into a line of the writer's


class Condensed(NamedTuple):
    graph: Graph
    written: str


class _Group(NamedTuple):
    """One atom, or a summed group such as C2H5. It bonds through its first atom."""

    graph: Graph
    valencies: tuple[int, ...]
    symbol: str = ""


# Plain tuples, since the search makes thousands: named ones make it twice as slow.
_Counts = tuple[int, ...]
_Bonds = tuple[tuple[int, int, int], ...]  # (group, group, order)
_Bonded = tuple[_Counts, _Bonds]  # the groups that still lack bonds, and the bonds


def _atoms(word: str) -> list[_Group]:
    return [_Group(Graph((Atom(s),), ()), VALENCIES[s], s) for s in tiles_of(word)]


def _groups(word: str) -> list[_Group]:
    """Splits a word into atoms and summed groups. A summed alkyl group is a straight chain."""
    groups, done = [], 0
    for found in _SUMMED.finditer(word):
        phenyl, carbons, ends = found.groups()
        if phenyl:
            start, smiles = found.start(), "[C]1=CC=CC=C1"
        elif len(ends) % 2 and (length := len(ends) // 2) <= len(carbons):
            first, link = ("[CH2]", "C") if ends[0] == "H" else ("[C](F)(F)", "C(F)(F)")
            start = found.start(3) - length
            smiles = first + link * (length - 1) + ends[0].replace("H", "")
        else:
            continue
        groups += [*_atoms(word[done:start]), _Group(read_graph(smiles), (1,))]
        done = found.end()
    return groups + _atoms(word[done:])


class _Search:
    """A search of limited steps for bonds between groups that leave `spare` on one atom."""

    def __init__(self, groups: Sequence[_Group], spare: int = 0) -> None:
        self._groups, self._spare, self._steps = groups, spare, itertools.count()
        self._metals = {at for at, group in enumerate(groups) if group.symbol in METALS}
        # The most by which the groups from each place on can lessen the bonds that are lacking.
        gains = [max((2 * min(3, v) - v for v in g.valencies), default=0) for g in groups]
        self._reach = [*itertools.accumulate(reversed(gains), initial=spare)][::-1]
        self._dead_ends: set[object] = set()  # many trials lack the same bonds

    def finish(self, at: int, hosts: _Counts, lacking: _Counts, bonds: _Bonds) -> Iterator[_Bonded]:
        """Yields each way to bond the groups from `at` on, where `hosts` lack so many bonds."""
        if at == len(self._groups):
            if lacking == (self._spare,) * bool(self._spare):
                yield hosts, bonds
            return
        most_hosts = len(self._groups) - at + bool(self._spare)
        if not 0 < len(hosts) <= most_hosts or sum(lacking) > self._reach[at]:
            return
        host, metals, group = hosts[-1], self._metals, self._groups[at]
        state = at, host == at - 1, lacking, tuple(map(metals.__contains__, hosts))
        if state in self._dead_ends or next(self._steps) >= _MOST_STEPS:
            return
        self._dead_ends.add(state)
        if group.symbol == "H" and host != at - 1 and self._groups[at - 1].symbol not in _ENDS:
            return
        if at in metals and host in metals:  # as in NaAlF4, both are cations
            return
        for order, ends, lacks in _joins(host, lacking[-1], at, group.valencies):
            joined = hosts[:-1] + ends, lacking[:-1] + lacks, (*bonds, (host, at, order))
            for whole in self.finish(at + 1, *joined):
                self._dead_ends.discard(state)
                yield whole

    def from_first(self) -> Iterator[_Bonded]:
        for valency in self._groups[0].valencies:
            yield from self.finish(1, (0,), (valency,), ())


@lru_cache(maxsize=2048)
def _joins(host: int, free: int, at: int, valencies: _Counts) -> list[tuple[int, _Counts, _Counts]]:
    """Returns each bond that two groups can make: its order, who then lacks bonds, and how many."""
    joins = []
    for valency in valencies:
        for order in range(1, min(3, free, valency) + 1):
            left = {end: n for end, n in ((host, free - order), (at, valency - order)) if n}
            joins.append((order, tuple(left), tuple(left.values())))
    return joins


def _trials(groups: Sequence[_Group]) -> Iterator[_Bonded]:
    for one, other in itertools.pairwise(groups):
        if {one.symbol, other.symbol} <= METALS and 1 not in one.valencies:
            return  # its other bonds would have to go to the next metal
    search = _Search(groups)
    yield from search.from_first()
    for length, times in itertools.product(range(1, _LONGEST_LEAD + 1), range(2, 6)):
        hub, lead = length * times, list(groups[:length])
        if hub >= len(groups) or groups[:hub] != lead * times:
            continue
        for order in (1, 2) if length == 1 else (1,):
            for hosts, inside in itertools.islice(_Search(lead, order).from_first(), 1):
                bonds = (*inside, (hosts[0], -1, order))
                copies = tuple(
                    (a + shift, hub if b < 0 else b + shift, n)
                    for shift in range(0, hub, length)
                    for a, b, n in bonds
                )
                for valency in groups[hub].valencies:
                    if (left := valency - order * times) >= 0:
                        hosts, lacking = ((hub,), (left,)) if left else ((), ())
                        yield from search.finish(hub + 1, hosts, lacking, copies)


def _graphs(word: str) -> Iterator[Graph]:
    turned = (
        to + word[len(lead) :] for lead, to in _TURNED.items() if re.match(f"{lead}[A-Z]", word)
    )
    for groups in map(_groups, (word, *turned)):
        starts = [0, *itertools.accumulate(len(group.graph.atoms) for group in groups)]
        for _, joins in itertools.islice(_trials(groups), _MOST_TRIALS):
            bonds = [Bond(starts[a], starts[b], order) for a, b, order in joins]
            for group, start in zip(groups, starts, strict=False):
                bonds += [Bond(a + start, b + start, order) for a, b, order in group.graph.bonds]
            yield Graph(tuple(atom for group in groups for atom in group.graph.atoms), tuple(bonds))


def _count(graph: Graph, first: str, second: str, order: int) -> int:
    ends = (({graph.atoms[a].element, graph.atoms[b].element}, n) for a, b, n in graph.bonds)
    return sum(bond == ({first, second}, order) for bond in ends)


def _is_inorganic_order(graph: Graph) -> bool:
    """Says whether the order only puts cations first, as in NaAlF4, and shows no bonds."""
    symbols = [atom.element for atom in graph.atoms]
    if any(symbols[a] in METALS and symbols[b] in METALS for a, b, _ in graph.bonds):
        return True
    rest = list(itertools.dropwhile(symbols[0].__eq__, symbols))
    if (symbols[0] != "H" and symbols[0] not in METALS) or {"C", "H"} & set(rest):
        return False
    held = (graph.neighbours[holder].items() for holder in graph.neighbours[0])
    return any(symbols[other] == "O" and order == 2 for around in held for other, order in around)


def _is_accident(graph: Graph, line: Phrase) -> bool:
    """Says whether the line is only a shuffle that brackets happen to fit, as in N(OH)Zn."""
    if (line.vagueness > 2 and "(" in line.text) or re.search(r"\([^)]*\(", line.text):
        return True
    has_metal = any(atom.element in METALS for atom in graph.atoms)
    return has_metal and "(" in line.text and "CHH" not in line.word


def _has_odd_metal(graph: Graph) -> bool:
    """Says whether a metal has a multiple bond to anything but O, or any atom exceeds its octet."""
    bonds = ((graph.atoms[a].element, graph.atoms[b].element, order) for a, b, order in graph.bonds)
    to_metals = [(a, b, order) for a, b, order in bonds if a in METALS or b in METALS]
    is_odd = any(order > 1 and "O" not in (a, b) for a, b, order in to_metals)
    return bool(to_metals) and (is_odd or exceeds_octet(graph))


def _strangeness(graph: Graph, dashed: bool) -> tuple[int, ...]:
    """Returns a sort key that prefers low valencies, and S=O unless dashes draw a chain."""
    valencies = [sum(around.values()) for around in graph.neighbours]
    if dashed:
        return (sum(valencies),)
    oxo = _count(graph, "S", "O", 2) + _count(graph, "Se", "O", 2)
    return exceeds_octet(graph), _count(graph, "O", "O", 1), sum(valencies) - 3 * oxo


def _likeliest(word: str, typed: str) -> list[Graph]:
    """Returns the structures that the order and any typed signs allow, the likeliest first."""
    multiple = sum(map(typed.count, "=≡"))
    graphs = [g for g in _graphs(word) if sum(b.order > 1 for b in g.bonds) >= multiple]
    if not any(mark in typed for mark in ("(O)", *"-=≡")):
        structural = [graph for graph in graphs if not _is_inorganic_order(graph)]
        # With several oxygens, the only other reading of HSO4F is a chain that nobody means.
        graphs = [] if structural != graphs and "OO" in word else structural
    return sorted(graphs, key=lambda graph: _strangeness(graph, "-O-" in typed))


def read_condensed(formula: Formula) -> Iterator[Condensed]:
    """Yields the structures that the order spells, the one that a chemist would mean first."""
    if formula.charge or formula.size > _MOST_ATOMS:
        return
    typed = formula.typed or ""
    bracketed = any(mark in typed for mark in "([-=≡")
    readings = (
        Condensed(graph, line.text)
        for graph in _likeliest(formula.word, typed)[: _MOST_CHECKED // formula.size]
        if bracketed or not _has_odd_metal(graph)
        for line in spell_molecule(graph, formula.word, bracketed, whole=True)
        if line.word == formula.word and (bracketed or not _is_accident(graph, line))
    )
    if "(" in typed:
        as_typed = typed.translate(AS_WRITTEN).replace("(O)", "O")
        yield from sorted(readings, key=lambda reading: reading.written != as_typed)
    else:
        yield from readings
