"""Adds a spelling that the host allows to the entries with its atoms."""

from dataclasses import replace

from chem.bonding.organic import could_be_organic, is_organic
from chem.bonding.topology import exceeds_octet, ionic_skeleton, with_octets
from chem.bonding.valency import can_bond
from chem.core import grammar
from chem.core.formula import Formula, as_laid, hill_terms
from chem.core.ions import Ions
from chem.core.structure import Graph, read_graph
from chem.core.substance import Evidence, HouseRuling, Substance
from chem.naming.salts import spelled_salt
from chem.spelling.condensed_reader import read_condensed
from chem.spelling.matching import spelled


def _spelled_structure(formula: Formula, ions: Ions) -> Graph | None:
    if salt := spelled_salt(formula, ions):
        return read_graph(salt.smiles)
    readings = (with_octets(reading.graph) for reading in read_condensed(formula))
    return next((graph for graph in readings if not exceeds_octet(graph)), None)  # not NO3NH4


def _meant(formula: Formula, graph: Graph | None, entries: list[Substance]) -> Substance | None:
    """Returns the entry that the spelling stands for, or None if it may be another isomer."""
    if match := spelled(formula, entries):
        return match.substance
    drawn = [entry for entry in entries if entry.smiles]
    for entry in drawn:
        if graph and ionic_skeleton(read_graph(entry.smiles)) == ionic_skeleton(graph):
            return entry
    # Each element once, as in OH2 or CO3Ca, only puts a molecular formula in another order.
    is_reordered = len(hill_terms(as_laid(formula.word))) == len(formula.composition)
    if {"C", "H"} <= formula.counts.keys():
        is_other = graph is not None or not is_reordered
    else:
        is_other = graph is not None and not is_reordered and drawn == entries
    return None if is_other else next(iter(entries), None)


def _is_organic(formula: Formula, graph: Graph | None) -> bool:
    if graph:
        return is_organic(graph)
    if formula.has_metal:  # Fe(CO3)2 could bond organically too, but nobody means that
        return {"C", "H"} <= formula.counts.keys() and "CH" in formula.word
    if formula.charge or not can_bond(formula.composition):
        return formula.word.startswith("C") and "CH" in formula.word
    return could_be_organic(formula.composition)


def with_allowed(entries: list[Substance], ruling: HouseRuling, ions: Ions) -> list[Substance]:
    """Returns the entries as they are once the host has allowed a spelling."""
    text = ruling.formula
    formula = grammar.read(text)._replace(charge=ruling.charge, typed=text)
    graph = _spelled_structure(formula, ions)
    old = _meant(formula, graph, [entry for entry in entries if entry.charge == ruling.charge])
    if old is None:
        new = Substance(formula.hill, text, text, Evidence.HOUSE, ruling.charge, sources=("house",))
        return [*entries, replace(new, organic=_is_organic(formula, graph))]
    if old.known:
        new = replace(old, spellings=(*old.spellings, text))
    else:
        sources = (*old.sources, "house")
        organic = old.organic or (not old.smiles and _is_organic(formula, graph))
        new = replace(
            old, formula=text, evidence=Evidence.HOUSE, sources=sources, organic=organic, note=""
        )
    return [new if entry is old else entry for entry in entries]
