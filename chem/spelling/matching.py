"""Which substance an order of tiles spells, in Standard Mode."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chem.bonding.topology import skeleton
from chem.core.formula import MAX_TILES, Formula, hill_order, hill_terms
from chem.core.structure import Bond, Graph, read_graph, write_smiles
from chem.core.substance import Substance
from chem.spelling.condensed_reader import read_condensed
from chem.spelling.condensed_writer import Phrase, group, join, phrase, spell_molecule

LISTED_ATOMS = 15  # the lexicon lists condensed formulas up to the width of the board
_AS_WRITTEN = str.maketrans("[]{}", "()()", "-=≡ ")


class Match(NamedTuple):
    substance: Substance
    written: str  # the formula to show for the order that was laid


def _summed(graph: Graph) -> Phrase:
    return phrase(hill_order(graph.composition), 4)


def _as_acid(graph: Graph) -> Iterator[Phrase]:
    """HC2H3O2 and H2C2O4, with the acidic hydrogens first."""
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


def _spell_ion(ion: Graph, within: str | None, bracketed: bool) -> list[Phrase]:
    counts = dict(ion.composition)
    if "C" in counts:
        return [*spell_molecule(ion, within, bracketed), _summed(ion)]
    centre = ion.atoms[max(range(len(ion.atoms)), key=lambda a: len(ion.neighbours[a]))].element
    acidic = [("H", counts.pop("H", 0))] if ion.charge < 0 and centre != "O" else []
    return [phrase([*acidic, (centre, counts.pop(centre, 0)), *counts.items()])]


def _spell_salt(graph: Graph, within: str | None, bracketed: bool) -> Iterator[Phrase]:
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


def _spell_as_bonded(graph: Graph, within: str | None, bracketed: bool) -> list[Phrase]:
    """NaOCH3 and (COONa)2: each simple cation stands at the atom whose charge it cancels."""
    cations = [
        a for a, atom in enumerate(graph.atoms) if atom.charge == 1 and not graph.neighbours[a]
    ]
    anions = [a for a, atom in enumerate(graph.atoms) if atom.charge == -1]
    if not cations or len(cations) != len(anions):
        return []
    links = tuple(Bond(a, b, 1) for a, b in zip(cations, anions, strict=True))
    return spell_molecule(Graph(graph.atoms, graph.bonds + links), within, bracketed)


def condensed_formulas(
    smiles: str, within: str | None = None, bracketed: bool = False
) -> list[Phrase]:
    """The condensed formulas of a molecule, an ion or a simple salt."""
    graph = read_graph(smiles)
    if len(graph.pieces()) > 1:
        return list(_spell_salt(graph, within, bracketed))
    return [*spell_molecule(graph, within, bracketed), *_as_acid(graph)]


def has_carbon_skeleton(substance: Substance) -> bool:
    """Organic, or written like the organics for want of another order, as thiourea is."""
    if substance.organic:
        return True
    elements = {symbol for symbol, _ in hill_terms(substance.hill)}
    return {"C", "H", "N"} <= elements and substance.hill in (
        substance.formula,
        *substance.spellings,
    )


def is_hill_spelling(formula: Formula, substance: Substance) -> bool:
    return formula.word[0] == "C" and formula.word == substance.hill_word


def spelled(formula: Formula, isomers: Sequence[Substance]) -> Match | None:
    """The isomer that the formula's order spells, and how to write that order."""
    if formula.species:
        return next((Match(e, e.formula) for e in isomers if e.species == formula.species), None)
    if text := formula.typed:
        multiple_bonds = text.count("=") + text.count("≡")
        # Typed structure outweighs the Hill order that its atoms may happen to fall in: C2H5-NO2.
        if multiple_bonds or any(mark in text for mark in "([-"):
            found = _search(formula, isomers, multiple_bonds, True)
            if found or multiple_bonds:
                return found
    if isomers and is_hill_spelling(formula, isomers[0]):
        for isomer in isomers:
            if isomer.organic or formula.word in isomer.words:
                return Match(isomer, formula.hill if isomer.organic else isomer.formula)
    for isomer in isomers:
        if written := isomer.words.get(formula.word):
            return Match(isomer, written)
    return _search(formula, isomers, 0, False) if formula.size > LISTED_ATOMS else None


def _search(
    formula: Formula, isomers: Sequence[Substance], multiple_bonds: int, bracketed: bool
) -> Match | None:
    """Of the isomers that the order fits, the one whose brackets stand as they were typed."""
    typed = (formula.typed or "").translate(_AS_WRITTEN) if bracketed else None
    best: tuple[tuple[bool, int], Substance, str] | None = None
    for isomer in isomers if formula.size <= MAX_TILES else ():
        if not isomer.smiles or not (multiple_bonds or has_carbon_skeleton(isomer)):
            continue
        if isomer.smiles.count("=") + isomer.smiles.count("#") < multiple_bonds:
            continue
        for line in condensed_formulas(isomer.smiles, formula.word, bracketed):
            distance = typed not in (None, line.text), line.vagueness
            if line.word == formula.word and (best is None or distance < best[0]):
                written = line.text if has_carbon_skeleton(isomer) else isomer.formula
                best = distance, isomer, isomer.shown_as(written)
        if best and not any(best[0]):
            break
    return Match(*best[1:]) if best else None


def spells_unlisted_isomer(formula: Formula, isomers: Sequence[Substance]) -> bool:
    """Whether the order is a condensed formula whose skeleton none of these isomers has."""
    reading = next(read_condensed(formula), None)
    listed = (skeleton(read_graph(isomer.smiles)) for isomer in isomers if isomer.smiles)
    return reading is not None and skeleton(reading.graph) not in listed
