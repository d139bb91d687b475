"""What a record must pass to enter the lexicon, in the build, from live PubChem or in bulk."""

from collections.abc import Iterable
from dataclasses import replace

from cache.pubchem.identity import identity, same_skeleton
from cache.pubchem.names import is_name, missing_element, tidy_name
from cache.pubchem.records import with_condensed
from cache.shipped.salts import as_salt
from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import hill_terms
from chem.core.structure import read_graph
from chem.core.substance import Kind, Substance
from chem.spelling.condensed_salts import condensed_formulas
from chem.spelling.matching import LISTED_ATOMS, has_carbon_skeleton

_REVIEWED_ATOMS = 4


def _size(entry: Substance) -> int:
    return sum(count for _, count in hill_terms(entry.hill))


def needs_review(entry: Substance) -> bool:
    """Tells whether only a curated file can make it known, since sources list CH2 and NaO."""
    return _size(entry) <= _REVIEWED_ATOMS


def usable_names(names: Iterable[str], smiles: str) -> list[str]:
    """Returns the names tidied, without catalogue codes and those that name a missing element."""
    composition = read_graph(smiles).composition
    tidied = map(tidy_name, names)
    return list(
        dict.fromkeys(n for n in tidied if is_name(n) and not missing_element(n, composition))
    )


def has_no_usual_spelling(entry: Substance) -> bool:
    """Tells whether no rule spells the entry, as for a metal compound that is no plain salt."""
    has_metal = any(symbol in METALS for symbol, _ in hill_terms(entry.hill))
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
    if _size(shelf[0]) > LISTED_ATOMS:
        return shelf
    listed = [with_condensed(e) if e.known or "curated" in e.sources else e for e in shelf]
    owners: dict[tuple[str, int], tuple[int, int]] = {}
    for place, entry in enumerate(listed):
        claims = (
            [(line.vagueness, line.word) for line in condensed_formulas(entry.smiles)]
            if entry.condensed
            else []
        )
        for vagueness, word in (
            *claims,
            *((-1, word) for word in shelf[place].words if "curated" in entry.sources),
        ):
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
