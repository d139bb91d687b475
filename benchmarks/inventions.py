"""How well, and how quickly, the referee invents structures."""

import gc
import itertools
import math
import statistics
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from scipy.optimize import milp

from benchmarks.inputs import drawn
from benchmarks.measuring import forget, percentile, report, seconds_each
from cache.shipped.lexicon import ShippedLexicon
from cache.shipped.rows import read_row
from chem.bonding.invention import likeliest
from chem.bonding.learning import is_usual, learn
from chem.bonding.likelihood import is_end, likelihood_of
from chem.bonding.topology import skeleton, without_charges
from chem.bonding.valency import can_bond
from chem.core.elements import VALENCIES
from chem.core.formula import Composition, from_tiles
from chem.core.habits import Habits, Link
from chem.core.structure import Graph, read_graph
from game.board import SIZE

_INVENTIONS = 2000

Surroundings = tuple[str, tuple[Link, ...]]


def _surroundings(graph: Graph) -> set[Surroundings]:
    """The exact environment of each atom that can make several bonds."""
    graph = without_charges(graph)
    return {
        (atom.element, tuple(sorted((graph.atoms[n].element, o) for n, o in around.items())))
        for atom, around in zip(graph.atoms, graph.neighbours, strict=True)
        if not is_end(atom.element)
    }


def _times(what: str, formulas: Sequence[Composition], habits: Habits) -> None:
    forget()
    likelihood_of(habits)  # a server makes this once
    gc.freeze()
    spent = seconds_each(lambda composition: likeliest(composition, habits), formulas)
    report(f"{what}: median", statistics.median(spent) * 1e3, "ms", most=5)
    report("  99th percentile", percentile(spent, 0.99) * 1e3, "ms", most=50)


def _recovery(molecules: list[Graph]) -> None:
    """Learns from the formulas of one half, and builds those of the other."""
    isomers = defaultdict[Composition, list[Graph]](list)
    for graph in molecules:
        if 1 < len(graph.atoms) <= SIZE and not graph.charge and len(graph.pieces()) == 1:
            isomers[graph.composition].append(graph)
    learned = {atoms for atoms in isomers if zlib.crc32(repr(atoms).encode()) % 2}
    habits = learn(graph for atoms in isomers if atoms in learned for graph in isomers[atoms])
    blind = [atoms for atoms in isomers if atoms not in learned and can_bond(atoms)]
    for what, carbon, target in (("inorganic", False, 85), ("with carbon", True, 45)):
        formulas = [atoms for atoms in blind if ("C" in dict(atoms)) == carbon]
        hits = {f: skeleton(likeliest(f, habits)) in map(skeleton, isomers[f]) for f in formulas}
        usual = [hits[f] for f in formulas if any(is_usual(without_charges(g)) for g in isomers[f])]
        report(
            f"blind recovery, {what}: {len(usual)} formulas",
            100 * statistics.mean(usual),
            "%",
            least=target,
        )
        report(
            f"  of all {len(hits)}, with those whose real valencies the game lacks",
            100 * statistics.mean(hits.values()),
            "%",
        )
    _times("the same formulas", blind, habits)


def _can_avoid(composition: Composition, known: set[Surroundings]) -> bool:
    """Whether known environments can share out these atoms with every bond matched at both ends.

    It asks for enough bonds to join them, but not that they do, so it can only overstate.
    """
    counts, columns, joins = Counter[object](dict(composition)), [], []
    for symbol, links in sorted(known):
        fits = symbol in counts and Counter([symbol, *(other for other, _ in links)]) <= counts
        if fits and sum(order for _, order in links) in VALENCIES[symbol]:
            column = Counter[object]([symbol, *(other for other, _ in links if is_end(other))])
            for other, order in links:
                if not is_end(other):
                    column[*sorted((symbol, other)), order] += 1 if symbol <= other else -1
            columns.append(column)
            joins.append(sum(2 if is_end(other) else 1 for other, _ in links) / 2)
    rows = list(dict.fromkeys(itertools.chain(counts, *columns)))
    # A bond between two atoms of one element takes two ends of the same row.
    columns += [Counter({key: -2}) for key in rows if isinstance(key, tuple) and key[0] == key[1]]
    wanted = [counts.get(key, 0) for key in rows]
    matrix = [[column[key] for column in columns] for key in rows]
    ones = [1] * len(columns)
    joined = [joins + [0] * (len(ones) - len(joins))], counts.total() - 1, math.inf
    rules = [(matrix, wanted, wanted), joined]
    return bool(ones) and milp(ones, integrality=ones, constraints=rules).success


def _handfuls(lexicon: ShippedLexicon) -> Iterator[Composition]:
    seen = set()
    for formula in map(from_tiles, drawn(11)):
        unknown = not any(entry.known for entry in lexicon.entries(formula.hill))
        if unknown and formula.hill not in seen and can_bond(formula.composition):
            seen.add(formula.hill)
            yield formula.composition


def run() -> None:
    lexicon = ShippedLexicon()
    entries = [entry for entry in map(read_row, lexicon.rows()) if entry.known and entry.smiles]
    graphs = [(entry.kind, read_graph(entry.smiles)) for entry in entries]
    _recovery([graph for kind, graph in graphs if kind == "molecular"])
    known = {seen for _, graph in graphs for seen in _surroundings(graph)}
    del graphs
    formulas = list(itertools.islice(_handfuls(lexicon), _INVENTIONS))
    _times(f"{_INVENTIONS:,} hypothetical handfuls", formulas, lexicon.habits)
    novel = [f for f in formulas if not _surroundings(likeliest(f, lexicon.habits)) <= known]
    avoidable = sum(_can_avoid(formula, known) for formula in novel)
    report(
        "drawn with an environment that no known substance has",
        100 * len(novel) / len(formulas),
        "%",
    )
    report("  where another structure might avoid it", 100 * avoidable / len(formulas), "%", most=5)
