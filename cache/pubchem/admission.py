"""What a record must pass to enter the lexicon, in the build, from live PubChem or in bulk.

The build also has OPSIN and the curated files to catch a record that is drawn wrongly. For the
records that reach a host, the stricter checks of `vet` stand in for those.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cache.pubchem.names import is_name, missing_element, tidy_name
from cache.pubchem.records import (
    entry_for,
    identity,
    same_skeleton,
    sound_structure,
    with_condensed,
)
from cache.shipped.salts import as_salt, ion_table
from chem.bonding.acid_base import neutralised
from chem.core import grammar
from chem.core.formula import Composition, hill_formula
from chem.core.structure import Graph, read_graph
from chem.core.substance import Evidence, Kind, Substance
from chem.naming.reader import read_name
from chem.spelling.condensed_salts import condensed_formulas
from chem.spelling.matching import LISTED_ATOMS, has_carbon_skeleton

_REVIEWED_ATOMS = 4

_LONGEST_SMILES = 2000
_LONGEST_NAME = 200
_HYDROHALIDE = re.compile(r"(?:di|tri|tetra)?hydro(?:fluor|chlor|brom|iod)ide")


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


def _worded(names: Iterable[str]) -> Iterator[str]:
    """Yields the names, with PubChem's "hydrazine;nitric acid" reworded as a salt's name."""
    for name in names:
        parts = [part.strip() for part in name[:_LONGEST_NAME].split(";")]
        base, acid = sorted(parts, key=_is_acid) if len(parts) == 2 else ("", "")
        if not _is_acid(acid) or _is_acid(base) > 1:
            yield name[:_LONGEST_NAME]
        elif _HYDROHALIDE.fullmatch(acid):
            yield f"{base} {acid}"
        else:
            yield f"{acid} salt of {'ammonia' if base == 'azane' else base}"


def _is_acid(name: str) -> int:
    """Returns 2 for an acid, 1 for an amino acid, which may be the base, and else 0."""
    if not name.endswith(" acid"):
        return 2 * bool(_HYDROHALIDE.fullmatch(name))
    return 1 if "amino" in name else 2


def _proportions(composition: Composition) -> Composition:
    shared = math.gcd(*(count for _, count in composition))
    return tuple((symbol, count // shared) for symbol, count in composition)


def _names_another_formula(name: str, graph: Graph) -> bool:
    """Tells whether the name means other atoms. Solids are often drawn with wrong ones."""
    meant = [grammar.read(named.formula).composition for named in read_name(name, ion_table())]
    return bool(meant) and _proportions(graph.composition) not in map(_proportions, meant)


def _is_multiplied(graph: Graph) -> bool:
    """Tells whether several formula units are drawn, with no water that they share."""
    return math.gcd(*Counter(part.composition for part in graph.parts).values()) > 1


def vet(hill: str, recorded: str, names: Iterable[str], cid: int) -> Substance | None:
    """Returns the record's entry, as `recorded`, or None if it fails a check.

    The first name is the record's title. An entry with no usable name is named by its formula.
    """
    if len(recorded) > _LONGEST_SMILES:
        return None
    smiles = sound_structure(recorded) or sound_structure(neutralised(recorded) or "")
    if not smiles:
        return None
    graph = read_graph(smiles)
    if hill_formula(graph.composition) != hill or _is_multiplied(graph):
        return None
    names = list(_worded(names))
    name = next(iter(usable_names(names, smiles)), "")
    entry = entry_for(smiles, name, Evidence.RECORDED, cid)
    # Titles of salts are loose about water and acidic hydrogens, and a salt is named by rule.
    if len(graph.parts) == 1 and any(_names_another_formula(text, graph) for text in names[:1]):
        return None
    return None if has_no_usual_spelling(entry) or any(faults(entry)) else entry
