"""The condensed formulas of any substance: a molecule, an acid, an ion or a simple salt."""

import itertools
from collections import Counter
from collections.abc import Iterator

from chem.core.formula import hill_order
from chem.core.structure import Bond, Graph, read_graph, write_smiles
from chem.spelling.condensed_writer import Phrase, group, join, phrase, spell_molecule


def _summed(graph: Graph) -> Phrase:
    return phrase(hill_order(graph.composition), 4)


def _as_acid(graph: Graph) -> Iterator[Phrase]:
    """Yields an acid's formula with its acidic hydrogens first: HC2H3O2, H2C2O4."""
    atoms, around = graph.atoms, graph.neighbours

    def is_acidic(oxygen: int) -> bool:
        return sorted(atoms[other].element for other in around[oxygen]) == ["C", "H"] and any(
            order == 2 and atoms[far].element == "O"
            for other in around[oxygen]
            for far, order in around[other].items()
        )

    acidic = sum(atom.element == "O" and is_acidic(index) for index, atom in enumerate(atoms))
    if acidic:
        rest = [(s, count - acidic * (s == "H")) for s, count in hill_order(graph.composition)]
        yield phrase([("H", acidic), *rest], 4)


def _spell_ion(ion: Graph, within: str, bracketed: bool) -> list[Phrase]:
    counts = dict(ion.composition)
    if "C" in counts:
        return [*spell_molecule(ion, within, bracketed), _summed(ion)]
    centre = ion.atoms[max(range(len(ion.atoms)), key=lambda a: len(ion.neighbours[a]))].element
    acidic = [("H", counts.pop("H", 0))] if ion.charge < 0 and centre != "O" else []
    return [phrase([*acidic, (centre, counts.pop(centre, 0)), *counts.items()])]


def _spell_salt(graph: Graph, within: str, bracketed: bool) -> Iterator[Phrase]:
    parts = graph.parts
    names = [write_smiles(part) for part in parts]
    counts, by_name = Counter(names), dict(zip(names, parts, strict=True))
    if len(counts) != 2:
        return
    anion, cation = sorted(counts, key=lambda name: by_name[name].charge)
    if not by_name[anion].charge < 0 < by_name[cation].charge:
        return
    pluses, minuses = (_spell_ion(by_name[name], within, bracketed) for name in (cation, anion))
    if ("C", -1) in by_name[anion].atoms:  # only the bonded forms show which carbon is charged
        minuses = [_summed(by_name[anion])]
    for plus, minus in itertools.product(pluses, minuses):
        first, second = group(plus, counts[cation]), group(minus, counts[anion])
        yield join(first, second)
        # An organic anion may come first if its charged end then faces the cation: CH3COONa.
        if "C" in dict(by_name[anion].composition) and minus.word[0] != "O" == minus.word[-1]:
            yield join(second, first)
    if by_name[cation].charge == 1 and counts[anion] == 1:
        yield from _spell_as_bonded(graph, within, bracketed)


def _spell_as_bonded(graph: Graph, within: str, bracketed: bool) -> list[Phrase]:
    """Returns the lines with each cation at the atom whose charge it cancels: NaOCH3, (COONa)2."""
    cations = [
        a for a, atom in enumerate(graph.atoms) if atom.charge == 1 and not graph.neighbours[a]
    ]
    anions = [a for a, atom in enumerate(graph.atoms) if atom.charge == -1]
    if not cations or len(cations) != len(anions):
        return []
    links = tuple(Bond(a, b, 1) for a, b in zip(cations, anions, strict=True))
    return spell_molecule(Graph(graph.atoms, graph.bonds + links), within, bracketed)


def condensed_formulas(smiles: str, within: str = "", bracketed: bool = False) -> list[Phrase]:
    """Returns the condensed formulas of a molecule, an ion or a simple salt."""
    graph = read_graph(smiles)
    if len(graph.pieces()) > 1:
        return list(_spell_salt(graph, within, bracketed))
    return [*spell_molecule(graph, within, bracketed), *_as_acid(graph)]
