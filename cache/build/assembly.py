"""Joins the curated entries with the harvested ones, and writes the lexicon."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tqdm import tqdm

from cache.build import curation
from cache.build.audit import faults
from cache.build.harvest import harvest
from cache.build.identity import identity, same_skeleton
from cache.build.linking import Linker
from cache.build.opsin import read_names
from cache.build.sources import read_records
from cache.curated import read_table
from cache.records import with_condensed
from cache.rows import COLUMNS, write_row
from chem import notation
from chem.formula import hill_terms
from chem.organic import is_organic
from chem.spelling import LISTED_ATOMS, condensed_formulas, spelled
from chem.structure import read_graph
from chem.substance import Evidence, Kind, Substance

REVIEWED_ATOMS = 4  # up to this size only the curated tables can make a formula known

Shelves = dict[str, list[Substance]]  # by Hill formula, best known first


class BuildError(Exception):
    """The tables or the sources contradict themselves."""


def _size(entry: Substance) -> int:
    return sum(count for _, count in hill_terms(entry.hill))


def _merged(kept: Substance, other: Substance) -> Substance:
    def both(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*getattr(kept, field), *getattr(other, field))))

    return replace(
        kept,
        cid=kept.cid or other.cid,
        cas=both("cas"),
        sources=both("sources") if kept.known else kept.sources,
        spellings=both("spellings"),
        synonyms=both("synonyms"),
        biological=kept.biological or other.biological,
    )


def _has_same_label(kept: Substance, new: Substance) -> bool:
    # Isomeric complexes are linked to one record, whose number then tells nothing.
    isomers = "curated" in new.sources and "[" in kept.formula and "[" in new.formula
    same_number = not isomers and not set(kept.cas).isdisjoint(new.cas)
    return same_number or kept.name.lower() == new.name.lower()


def _is_alike(kept: Substance, new: Substance) -> bool:
    if kept.organic and new.organic:
        # A record that leaves its stereochemistry open adds no isomer to one that states it.
        unstated = "curated" not in new.sources and "UHFFFAOYSA" in identity(new.smiles)
        if unstated:
            return same_skeleton(kept.smiles, new.smiles)
        return identity(kept.smiles) == identity(new.smiles)
    if "curated" not in new.sources:  # a source can't add an inorganic isomer
        return not new.organic and not kept.organic
    return notation.read(new.formula).word in kept.words and kept.known == new.known


def _is_doubtful(kept: Substance, record: Substance) -> bool:
    """With carbon and nitrogen, inorganic isomers are common: a fulminate is no cyanate."""
    has_isomers = {"C", "N"} <= dict(hill_terms(record.hill)).keys() and not record.organic
    drawn = bool(kept.smiles and record.smiles) and "curated" not in record.sources
    return has_isomers and drawn and not same_skeleton(kept.smiles, record.smiles)


def _shelve(shelves: Shelves, entry: Substance) -> None:
    shelf = shelves.setdefault(entry.hill, [])
    peers = [kept for kept in shelf if kept.charge == entry.charge]
    same = [kept for kept in peers if _has_same_label(kept, entry)]
    alike = same or [kept for kept in peers if _is_alike(kept, entry)]
    if not alike:
        shelf.append(entry)
    elif fitting := same or [kept for kept in alike if not _is_doubtful(kept, entry)]:
        shelf[shelf.index(fitting[0])] = _merged(fitting[0], entry)


def _curated(linker: Linker) -> tuple[list[Substance], list[str]]:
    entries = [*curation.substances(), *curation.salts(), *curation.ions()]
    made = {(entry.hill, entry.charge) for entry in entries if not _is_carbon_based(entry)}
    body = list(curation.body())
    entries += [*body, *curation.unisolated()]
    readings = read_names(entry.name for entry in entries if _is_carbon_based(entry))
    misread = re.compile("|".join(row["pattern"] for row in read_table("misread.tsv")))

    finished, problems = [], []
    for entry in tqdm(entries, "Tables", disable=None):
        if entry.biological and not entry.smiles and (entry.charge or (entry.hill, 0) in made):
            finished.append(entry)  # it only marks another table's entry
            continue
        entry = linker.with_structure(entry, readings)
        entry = replace(entry, organic=bool(entry.smiles) and is_organic(read_graph(entry.smiles)))
        comparable = entry.organic and entry.kind is Kind.MOLECULAR and "." not in entry.smiles
        comparable &= not misread.fullmatch(entry.name)
        found = faults(entry, readings.get(entry.name) if comparable else None)
        problems += [f"{entry.formula} ({entry.name}): {fault}" for fault in found]
        finished.append(linker.linked(entry))
    return finished, problems


def _is_carbon_based(entry: Substance) -> bool:
    return {"C", "H"} <= dict(hill_terms(entry.hill)).keys() and entry.kind is Kind.MOLECULAR


def _admit(entry: Substance, shelf: list[Substance]) -> Substance:
    """A listing is not enough for the smallest formulas, nor against a curated denial."""
    denied = any(not e.known and not e.smiles and "curated" in e.sources for e in shelf)
    unreviewed = _size(entry) <= REVIEWED_ATOMS
    if unreviewed or (denied and not any(e.known for e in shelf)):
        return replace(entry, evidence=Evidence.RECORDED, sources=("pubchem",))
    return entry


def _share_out(shelf: list[Substance]) -> list[Substance]:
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
        word = notation.read(text).word
        taken = (word == shelf[0].hill_word and shelf[place].organic) or word in shelf[place].words
        return not taken and owners[word, shelf[place].charge][1] == place

    return [
        replace(entry, condensed=tuple(text for text in entry.condensed if owns(place, text)))
        for place, entry in enumerate(listed)
    ]


def _finish(shelf: list[Substance]) -> list[Substance]:
    shelf = sorted(shelf, key=lambda entry: (entry.charge != 0, not entry.known))
    # One bare record is enough to explain a rejection; beside better evidence none is needed.
    shelf = [e for e in shelf if e.known or "curated" in e.sources or e is shelf[0]]
    return [
        replace(
            entry,
            spellings=tuple(
                text
                for text in dict.fromkeys(entry.spellings)
                if text != entry.formula and not (entry.organic and text == entry.hill)
            ),
            synonyms=tuple(name for name in dict.fromkeys(entry.synonyms) if name != entry.name),
        )
        for entry in _share_out(shelf)
    ]


def _mark_school(shelves: Shelves, formulas: Iterable[str]) -> list[str]:
    problems = []
    for text in formulas:
        formula = notation.read(text)
        shelf = shelves.get(formula.hill, [])
        if match := spelled(
            formula, [entry for entry in shelf if entry.known and not entry.charge]
        ):
            shelf[shelf.index(match[0])] = replace(match[0], common=True)
        else:
            problems.append(f"{text} of school.tsv spells no known substance")
    return problems


def build_lexicon() -> str:
    """The text of the shipped lexicon. The same tables and packages always give the same text."""
    records = list(read_records())
    entries, problems = _curated(Linker(records))
    shelves: Shelves = {}
    for entry in entries:
        if entry.biological and not entry.smiles:
            shelf = shelves.get(entry.hill, [])
            marked = [e for e in shelf if e.charge == entry.charge and e.known]
            if marked:
                shelf[shelf.index(marked[0])] = replace(marked[0], biological=True)
            else:
                problems.append(f"{entry.formula} of body.tsv is in no other table")
        else:
            _shelve(shelves, entry)
    if problems:
        raise BuildError("\n".join(problems))

    for entry in tqdm(harvest(records), "Merging", disable=None):
        _shelve(shelves, _admit(entry, shelves.get(entry.hill, [])))
    shelves = {
        hill: _finish(shelves[hill]) for hill in tqdm(sorted(shelves), "Spelling", disable=None)
    }
    problems = _mark_school(shelves, curation.school())
    entries = [entry for shelf in shelves.values() for entry in shelf]
    problems += [f"{e.formula} ({e.name}): {fault}" for e in entries for fault in faults(e)]
    if problems:
        raise BuildError("\n".join(problems))
    return "\n".join(["\t".join(COLUMNS), *map(write_row, entries), ""])
