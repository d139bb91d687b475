"""What a record must pass to enter the lexicon, in the build, from live PubChem or in bulk."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cache.pubchem.names import is_name, missing_element, tidy_name
from cache.pubchem.records import identity, same_skeleton, with_condensed
from cache.shipped.salts import as_salt
from chem.core import grammar
from chem.core.formula import hill_formula
from chem.core.structure import read_graph
from chem.core.substance import Kind, Substance
from chem.spelling.condensed_salts import condensed_formulas
from chem.spelling.matching import LISTED_ATOMS, has_carbon_skeleton

_REVIEWED_ATOMS = 4


def needs_review(entry: Substance) -> bool:
    """Tells whether only a curated file can make it known, since sources list CH2 and NaO."""
    return grammar.read(entry.hill).size <= _REVIEWED_ATOMS


def usable_names(names: Iterable[str], smiles: str) -> list[str]:
    """Returns the names tidied, without catalogue codes and those that name a missing element."""
    composition = read_graph(smiles).composition
    tidied = dict.fromkeys(map(tidy_name, names))
    return [name for name in tidied if is_name(name) and not missing_element(name, composition)]


def has_no_usual_spelling(entry: Substance) -> bool:
    """Tells whether no rule spells the entry, as for a metal compound that is no plain salt."""
    has_metal = grammar.read(entry.hill).has_metal
    is_salt = bool(entry.smiles) and as_salt(entry.smiles) is not None
    return not (is_salt or has_carbon_skeleton(entry)) and (has_metal or entry.kind is Kind.IONIC)


def is_alike(kept: Substance, new: Substance) -> bool:
    if kept.organic and new.organic:
        # A record that leaves its stereochemistry open adds no isomer to one that states it.
        unstated = "curated" not in new.sources and "UHFFFAOYSA" in identity(new.smiles)
        if unstated:
            return same_skeleton(kept.smiles, new.smiles)
        return identity(kept.smiles) == identity(new.smiles)
    if "curated" not in new.sources:  # a source can't add an inorganic isomer
        return not new.organic and not kept.organic
    return grammar.read(new.formula).word in kept.words and kept.known == new.known


def share_out(shelf: list[Substance]) -> list[Substance]:
    """Lists each condensed formula under the one isomer that it spells most exactly."""
    if grammar.read(shelf[0].hill).size > LISTED_ATOMS:
        return shelf
    listed = [with_condensed(e) if e.known or "curated" in e.sources else e for e in shelf]
    owners: dict[tuple[str, int], tuple[int, int]] = {}
    for place, entry in enumerate(listed):
        lines = condensed_formulas(entry.smiles) if entry.condensed else ()
        claims = [(line.vagueness, line.word) for line in lines]
        if "curated" in entry.sources:
            claims += [(-1, word) for word in shelf[place].words]
        for vagueness, word in claims:
            key = word, entry.charge
            owners[key] = min(owners.get(key, (vagueness, place)), (vagueness, place))

    def owns(place: int, text: str) -> bool:
        word = grammar.read(text).word
        taken = (word == shelf[0].hill_word and shelf[place].organic) or word in shelf[place].words
        return not taken and owners[word, shelf[place].charge][1] == place

    return [
        replace(entry, condensed=tuple(text for text in entry.condensed if owns(place, text)))
        for place, entry in enumerate(listed)
    ]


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
