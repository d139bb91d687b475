"""Condensed formulas: the ways in which chemists write one organic structure on a line.

A line follows the skeleton from one end. Each atom is followed by its hydrogens and then by its
branches: CH3CH(OH)CH3. Like groups may stand before their atom, as in (CH3)3N and Cl2CH2, and the
first group may be turned to face the rest, as in H3C, HO, HOOC and OHC. A ring or a plain
hydrocarbon part may be summed: C6H5, C2H5, C3H5(OH)3.

One writer serves both to list the spellings of a structure and to test a given one, so the hints
and the referee can't disagree.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from chem.bonding.topology import ring_bonds
from chem.core.elements import ELEMENTS, HALOGENS, METALS
from chem.core.formula import compose, hill_order, write
from chem.core.structure import Bond, Graph

_MOST_BRANCH_KINDS = 4  # beyond this a line is no longer how anyone writes it
_LONG_RUN = re.compile(r"(?:CH2(?![0-9])){4,}")


class Phrase(NamedTuple):
    word: str
    text: str
    vagueness: int = 0  # how much it leaves unsaid; the isomer spelled most exactly is meant


def phrase(terms: Iterable[tuple[str, int]], vagueness: int = 0) -> Phrase:
    present = [(symbol, count) for symbol, count in terms if count]
    return Phrase("".join(symbol * count for symbol, count in present), write(present), vagueness)


def join(*phrases: Phrase) -> Phrase:
    words, texts, vagueness = zip(*phrases, strict=True)
    return Phrase("".join(words), "".join(texts), sum(vagueness))


def group(part: Phrase, times: int, bracket: bool = False) -> Phrase:
    text = f"({part.text})" if (bracket or times > 1) and part.text not in ELEMENTS else part.text
    return Phrase(part.word * times, text + (str(times) if times > 1 else ""), part.vagueness)


_NOTHING = Phrase("", "")
_Symbols = tuple[str, ...]  # one for each atom, sorted


@dataclass
class _Node:
    """An atom with its hydrogens, or several that are written as one sum."""

    atoms: _Symbols
    symbol: str  # empty for a sum
    hydrogens: int
    head: Phrase  # how it is written, without its branches
    around: list[int] = field(default_factory=list)


class _Branch(NamedTuple):
    node: int
    times: int


def _skeleton_bonds(graph: Graph) -> tuple[Bond, ...]:
    """Returns the bonds between carbons, but for those of a group such as COOH or CN."""

    def is_plain(atom: int) -> bool:
        return graph.atoms[atom].element == "C" and all(
            order == 1 or graph.atoms[other].element == "C"
            for other, order in graph.neighbours[atom].items()
        )

    return tuple(bond for bond in graph.bonds if is_plain(bond.a) and is_plain(bond.b))


@lru_cache(maxsize=1024)
def _sum(atoms: _Symbols, vagueness: int) -> Phrase:
    return phrase(hill_order(compose(Counter(atoms))), vagueness)


@lru_cache(maxsize=1024)
def _atom(symbol: str, hydrogens: int) -> Phrase:
    return phrase([(symbol, 1), ("H", hydrogens)])


def _tree(graph: Graph, summed: tuple[Bond, ...], vagueness: int) -> list[_Node] | None:
    """Returns the graph as nodes, each with its hydrogens and what `summed` bonds join to it."""
    hydrogens = tuple(b for b in graph.bonds if "H" in (graph.atoms[b.a][0], graph.atoms[b.b][0]))
    nodes: list[_Node] = []
    node_of: dict[int, int] = {}
    for piece in graph.pieces(summed + hydrogens):
        atoms = tuple(sorted([graph.atoms[index].element for index in piece]))
        heavy, held = [symbol for symbol in atoms if symbol != "H"], atoms.count("H")
        mixed = len(set(heavy)) > 1
        if not heavy or (mixed and len(heavy) < 5):
            return None
        node_of |= dict.fromkeys(piece, len(nodes))
        if len(heavy) == 1:
            nodes.append(_Node(atoms, heavy[0], held, _atom(heavy[0], held)))
        else:
            nodes.append(_Node(atoms, "", held, _sum(atoms, vagueness + 2 * mixed)))
    for a, b, _ in graph.bonds:
        if node_of[a] != node_of[b]:
            nodes[node_of[a]].around.append(node_of[b])
            nodes[node_of[b]].around.append(node_of[a])
    return nodes


class _Writer:
    """Spells a tree. `behind` is always the node that a fragment is bonded to, or -1."""

    def __init__(self, nodes: list[_Node], within: str, bracketed: bool, whole: bool) -> None:
        self.nodes, self.within, self.bracketed = nodes, within, bracketed
        self.start = within if whole else ""  # what a line must be the start of
        self._contents: dict[tuple[int, int], tuple[int, _Symbols, bool]] = {}
        self._shapes: dict[object, int] = {}
        self._onward: dict[tuple[int, int], list[Phrase]] = {}
        self._opening: dict[tuple[int, int], list[Phrase]] = {}

    def keep(self, phrases: Iterable[Phrase]) -> list[Phrase]:
        best: dict[str, Phrase] = {}
        for one in phrases:
            if not self.within or one.word in self.within:
                rival = best.setdefault(one.word, one)
                if (one.vagueness, len(one.text)) < (rival.vagueness, len(rival.text)):
                    best[one.word] = one
        return list(best.values())

    def can_open(self, one: Phrase) -> bool:
        return not self.start or self.start.startswith(one.word)

    def contents(self, at: int, behind: int) -> tuple[int, _Symbols, bool]:
        """Returns a number for a fragment's shape, its atoms, and whether it is unbranched."""
        if (at, behind) not in self._contents:
            node = self.nodes[at]
            shapes, atoms, chain = [], node.atoms, []
            for other in node.around:
                if other != behind:
                    shape, held, straight = self.contents(other, at)
                    shapes.append(shape)
                    atoms += held
                    chain += [straight] * ("C" in held)
            self._contents[at, behind] = (
                self._shapes.setdefault((node.atoms, *sorted(shapes)), len(self._shapes)),
                tuple(sorted(atoms)),
                bool(node.symbol) and chain in ([], [True]),
            )
        return self._contents[at, behind]

    def branches(self, at: int, behind: int) -> list[_Branch]:
        alike: dict[int, list[int]] = {}
        for other in self.nodes[at].around:
            if other != behind:
                alike.setdefault(self.contents(other, at)[0], []).append(other)
        return [_Branch(nodes[0], len(nodes)) for nodes in alike.values()]

    def is_oxo(self, at: int) -> bool:
        node = self.nodes[at]
        return node.atoms in (("O",), ("S",)) and len(node.around) == 1

    def has_carbon(self, at: int, behind: int) -> bool:
        return "C" in self.contents(at, behind)[1]

    def needs_brackets(self, first: _Branch, at: int) -> bool:
        """Says whether a first branch is unclear without brackets, as in CH2(CH3)OH or C(N)CH3."""
        if self.bracketed or first.times > 1:
            return False
        is_nitrile = self.contents(first.node, at)[1] == ("N",)
        return is_nitrile or self.nodes[at].symbol == "O" or self.has_carbon(first.node, at)

    def is_end_group(self, at: int) -> bool:
        """Says whether the atom leads a group that only follows its chain: COONa, CHO, SO2Cl.

        Two like halves have no other way to stand, so (COOH)2 and (COONa)2 may open a line.
        """
        node = self.nodes[at]
        chains = [other for other in node.around if self.has_carbon(other, at)]
        if not chains and node.symbol == "C":  # what is not O or OH stands for the chain: HCONH2
            chains = [o for o in node.around if set(self.contents(o, at)[1]) - {"H"} != {"O"}]
        if len(chains) != 1 or not node.symbol:
            return False
        shape, rest, _ = self.contents(chains[0], at)
        ends = [other for other in node.around if other != chains[0]]
        if shape == self.contents(at, chains[0])[0]:
            return False
        if node.symbol == "C":
            return any(self.is_oxo(end) or self.nodes[end].symbol in METALS for end in ends)
        if ends and all(map(self.is_oxo, ends)):
            # Chemists write NaSO3CF3, and NO2C6H4OH where another group takes the end of the line.
            holds_group = "C" in self.nodes[chains[0]].atoms and set(rest) - {"C", "H"}
            return node.symbol == "N" and not (holds_group and len(ends) == 2)
        return any(self.nodes[end].symbol not in HALOGENS for end in ends)  # but SF5CF3

    def summed(self, at: int, behind: int) -> Iterator[Phrase]:
        """Yields a fragment as a summed group, such as C2H5 or C3F7."""
        _, atoms, straight = self.contents(at, behind)
        if behind >= 0 and atoms.count("C") > 1 and set(atoms) in ({"C", "H"}, {"C", "F"}):
            yield _sum(atoms, 1 if straight else 2)

    def tails(self, at: int, branches: list[_Branch], goes_on: bool, bare: bool) -> list[Phrase]:
        """Returns each way to write an atom's branches. `bare` means that nothing leads it."""
        oxo = [branch for branch in branches if self.is_oxo(branch.node)]
        rest = [branch for branch in branches if branch not in oxo]
        if len(rest) > _MOST_BRANCH_KINDS:
            return []
        found = []
        for order in itertools.permutations(rest):
            tails = [_NOTHING]
            for branch in (*oxo, *order):
                aside = goes_on or branch != (order or oxo)[-1]
                if bare and aside and self.needs_brackets(branch, at):
                    tails = []
                if not tails:
                    break
                ways = [group(way, branch.times, aside) for way in self.onward(branch.node, at)]
                tails = self.keep(itertools.starmap(join, itertools.product(tails, ways)))
            found += tails
        return found

    def onward(self, at: int, behind: int) -> list[Phrase]:
        """Returns each way to write a fragment after the atom that holds it."""
        if (at, behind) not in self._onward:
            node, branches = self.nodes[at], self.branches(at, behind)
            tails = self.tails(at, branches, goes_on=False, bare=False)
            found = [join(node.head, tail) for tail in tails]
            if node.symbol and all(self.nodes[b.node].symbol in HALOGENS for b in branches):
                atom, hydrogens = phrase([(node.symbol, 1)]), phrase([("H", node.hydrogens)])
                found += [join(atom, tail, hydrogens) for tail in tails]  # CF2H
            self._onward[at, behind] = self.keep((*found, *self.summed(at, behind)))
        return self._onward[at, behind]

    def opening(self, at: int, behind: int) -> list[Phrase]:
        """Returns each way to write a fragment before the atom that holds it, or the whole."""
        if (at, behind) not in self._opening:
            if self.start and behind >= 0:  # a quick test: it needs the word's first atoms
                letters = "".join(self.contents(at, behind)[1])
                if sorted(letters) != sorted(self.start[: len(letters)]):
                    return []
            forms = (self.bare, self.led, self.turned, self.summed, self.doubled)
            found = (line for form in forms for line in form(at, behind))
            self._opening[at, behind] = self.keep(filter(self.can_open, found))
        return self._opening[at, behind]

    def bare(self, at: int, behind: int) -> Iterator[Phrase]:
        node = self.nodes[at]
        hydrogens, heads = node.hydrogens, []
        # A line opens with HO, never OH, and with a lone O only when a bond sign follows it.
        is_end = node.symbol in ("O", "S") and len(node.around) == 1
        if not is_end or (not hydrogens and (behind >= 0 or self.bracketed)):
            heads.append(node.head)
        if hydrogens and node.around and node.symbol:
            heads.append(phrase([("H", hydrogens), (node.symbol, 1)]))
        heads = list(filter(self.can_open, heads))
        if heads and not self.bracketed:
            if behind < 0 and node.symbol in HALOGENS:
                heads = []  # `led` writes these, with the halogens of one atom kept together
            elif self.is_end_group(at):
                heads = [head for head in heads if head.text == "HC"]  # HCOOCH3
        tails = self.tails(at, self.branches(at, behind), behind >= 0, bare=True) if heads else []
        return itertools.starmap(join, itertools.product(heads, tails))

    def lead_counts(self, at: int, behind: int, lead: _Branch, others: int) -> list[int]:
        """Returns how many of a branch may stand before its atom, which has `others` too."""
        node = self.nodes[at]
        ends_here = behind < 0 and not others and not node.hydrogens
        if ends_here and "C" in node.atoms and not self.has_carbon(lead.node, at):
            return []  # Cl4C
        # One of several like groups may also open the line: CH3CH(CH3)CH3, HOCH2CH2OH.
        counts = list({1, lead.times})
        if self.bracketed:
            return counts
        if self.is_oxo(lead.node):
            half_turned = others > (behind < 0) and self.is_end_group(at)  # O2SClCH3
            return [] if half_turned or lead.times == 1 else [lead.times]
        is_halogen = self.nodes[lead.node].symbol in HALOGENS
        return [lead.times] if is_halogen and (lead.times > 2 or others or behind >= 0) else counts

    def led(self, at: int, behind: int) -> Iterator[Phrase]:
        """Yields the lines that open with a branch, and then the atom: (CH3)3N."""
        node, branches = self.nodes[at], self.branches(at, behind)
        for lead in branches if not self.is_oxo(at) else ():
            ways = self.opening(lead.node, at)
            rest = [branch for branch in branches if branch != lead]
            for times in self.lead_counts(at, behind, lead, len(rest)) if ways else ():
                left = [_Branch(lead.node, lead.times - times)] * (times < lead.times)
                leads = (join(group(way, times), node.head) for way in ways)
                heads = list(filter(self.can_open, leads))
                tails = self.tails(at, rest + left, behind >= 0, bare=False) if heads else []
                yield from itertools.starmap(join, itertools.product(heads, tails))

    def doubled(self, at: int, behind: int) -> Iterator[Phrase]:
        """Yields the lines that are two like halves: (CH3CO)2."""
        for other in self.nodes[at].around if behind < 0 else ():
            if self.contents(at, other)[0] == self.contents(other, at)[0]:
                halves = self.opening(at, other)
                yield from (group(half, 2) for half in halves if half.word.startswith("CH"))

    def turned(self, at: int, behind: int) -> Iterator[Phrase]:
        """Yields a group with a doubly bonded oxygen from its far end: OHC, HOOC, HO3S, OCN."""
        node = self.nodes[at]
        if behind < 0 or not node.symbol or not any(map(self.is_oxo, node.around)):
            return
        branches = self.branches(at, behind)
        oxo = [branch for branch in branches if self.is_oxo(branch.node)]
        rest = [branch for branch in branches if branch not in oxo]
        if len(oxo) != 1:
            return
        atom = phrase([("H", node.hydrogens), (node.symbol, 1)])
        turned = join(group(self.nodes[oxo[0].node].head, oxo[0].times), atom)
        if not rest and (node.hydrogens or self.nodes[behind].symbol == "N"):
            yield turned
        elif [branch.times for branch in rest] == [1] and "C" not in self.nodes[rest[0].node].atoms:
            yield from (join(lead, turned) for lead in self.opening(rest[0].node, at))


def spell_molecule(
    graph: Graph, within: str = "", bracketed: bool = False, whole: bool = False
) -> list[Phrase]:
    """Returns the condensed formulas of one connected structure.

    `within` keeps only those that occur in a word, which makes the search quick at any size.
    `whole` says that the word has no other atoms, so that a line must start where it does.
    `bracketed` admits the orders that are clear only with typed brackets and bond signs.
    """
    rings = tuple(ring_bonds(graph))
    found: dict[str, Phrase] = {}
    for summed, vagueness in {rings + _skeleton_bonds(graph): 3, rings: 1}.items():
        if nodes := _tree(graph, summed, vagueness):
            writer = _Writer(nodes, within, bracketed, whole)
            lines = (line for root in range(len(nodes)) for line in writer.opening(root, -1))
            found |= {line.word: line for line in writer.keep(lines)}
    return [line._replace(text=_tidy(line.text)) for line in found.values()]


def _tidy(text: str) -> str:
    text = re.sub(r"CO\(OH\)(?![0-9])", "COOH", text)
    text = "(COO)2" if text == "CO2CO2" else text
    return _LONG_RUN.sub(lambda run: f"(CH2){len(run[0]) // 3}", text)
