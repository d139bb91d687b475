"""Checks that an entry's formula, spellings, structure and name all agree."""

import re
from collections.abc import Iterator

from cache.pubchem.identity import same_skeleton
from cache.pubchem.names import missing_element
from chem.core import grammar
from chem.core.formula import hill_formula
from chem.core.structure import read_graph
from chem.core.substance import Kind, Substance


def faults(entry: Substance, reading: str | None = None) -> Iterator[str]:
    """Yields each disagreement. `reading` is the SMILES that a parser gives for the name."""
    for text in (entry.formula, *entry.spellings, *entry.condensed):
        if grammar.read(text).hill != entry.hill:
            yield f"{text} has other atoms"
    if entry.smiles:
        graph = read_graph(entry.smiles)
        if (drawn := hill_formula(graph.composition), graph.charge) != (entry.hill, entry.charge):
            yield f"its structure is {drawn} with charge {graph.charge}"
    elif entry.known and entry.kind in (Kind.MOLECULAR, Kind.IONIC):
        yield "it has no structure"
    if re.search(r"\d+-\d\d-\d\b|[A-Za-z]{2}[ -]?\d{3}", entry.name):
        yield "its name is a code"
    if symbol := missing_element(entry.name, grammar.read(entry.formula).composition):
        yield f"its name speaks of {symbol}"
    if reading and entry.smiles and not same_skeleton(reading, entry.smiles):
        yield f"its name reads as {reading}, not {entry.smiles}"
