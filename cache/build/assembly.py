"""Joins the curated entries with the harvested ones, and writes the lexicon."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from cache.build import curation
from cache.build.confirmation import Shelves, confirm, read_phases, unanswered
from cache.build.harvest import Titles, harvest
from cache.build.linking import Linker
from cache.build.numbers import Register, misnumbered, within_terms
from cache.build.opsin import read_names
from cache.build.sources import inorganic_handbook, read_records
from cache.curated import read_curated
from cache.pubchem.admission import faults, is_alike, needs_review, share_out
from cache.pubchem.records import same_skeleton
from cache.shipped.habits import HABITS_FILE, write_habits
from cache.shipped.lexicon import LEXICON_FILE
from cache.shipped.rows import COLUMNS, read_row, write_row
from cache.shipped.words import WORDS_FILE, write_words
from chem.bonding.learning import learn
from chem.bonding.organic import is_organic
from chem.core import grammar
from chem.core.formula import hill_terms
from chem.core.stereo import has_stereo
from chem.core.structure import read_graph
from chem.core.substance import Evidence, Kind, Substance
from chem.spelling.matching import spelled


class BuildError(Exception):
    """The tables or the sources contradict themselves."""


def _merged(kept: Substance, other: Substance) -> Substance:
    def both(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*getattr(kept, field), *getattr(other, field))))

    # The number of a record that leaves its stereo open is not that of one stereoisomer.
    is_vaguer = has_stereo(kept.smiles) and other.smiles and not has_stereo(other.smiles)
    return replace(
        kept,
        cid=kept.cid or other.cid,
        cas=kept.cas if kept.cas and is_vaguer else both("cas"),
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


def _is_doubtful(kept: Substance, record: Substance) -> bool:
    """Tells whether the record may be an inorganic isomer, as a fulminate is of a cyanate."""
    has_isomers = {"C", "N"} <= dict(hill_terms(record.hill)).keys() and not record.organic
    drawn = bool(kept.smiles and record.smiles) and "curated" not in record.sources
    return has_isomers and drawn and not same_skeleton(kept.smiles, record.smiles)


def _shelve(shelves: Shelves, entry: Substance) -> None:
    shelf = shelves.setdefault(entry.hill, [])
    peers = [kept for kept in shelf if kept.charge == entry.charge]
    same = [kept for kept in peers if _has_same_label(kept, entry)]
    alike = same or [kept for kept in peers if is_alike(kept, entry)]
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
    misread = re.compile("|".join(row["pattern"] for row in read_curated("misread.tsv")))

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
    """Returns the entry, demoted to `recorded` if it is very small or a table denies it."""
    denied = any(not e.known and not e.smiles and "curated" in e.sources for e in shelf)
    if needs_review(entry) or (denied and not any(e.known for e in shelf)):
        return replace(entry, evidence=Evidence.RECORDED, sources=entry.sources[:1])
    return entry


def _without_repeats(entry: Substance) -> Substance:
    implied = (entry.formula, entry.hill) if entry.organic else (entry.formula,)
    spellings = tuple(text for text in dict.fromkeys(entry.spellings) if text not in implied)
    synonyms = tuple(name for name in dict.fromkeys(entry.synonyms) if name != entry.name)
    return replace(entry, spellings=spellings, synonyms=synonyms)


def _finish(shelf: list[Substance]) -> list[Substance]:
    shelf = sorted(shelf, key=lambda entry: (entry.charge != 0, not entry.known))
    # One bare record is enough to explain a rejection; beside better evidence none is needed.
    shelf = [e for e in shelf if e.known or "curated" in e.sources or e is shelf[0]]
    return list(map(_without_repeats, share_out(shelf)))


def _mark_school(shelves: Shelves) -> Iterator[str]:
    """Marks the entries of school.tsv as common, and yields a fault for each row that has none."""
    for row in read_curated("school.tsv"):
        formula = grammar.read(row["formula"])
        shelf = shelves.get(formula.hill, [])
        if match := spelled(formula, [e for e in shelf if e.known and not e.charge]):
            shelf[shelf.index(match[0])] = replace(match[0], common=True)
        else:
            yield f"{row['formula']} of school.tsv spells no known substance"


def _build_lexicon() -> str:
    """Returns the lexicon's text, which is the same for the same tables and packages."""
    records, phases = list(read_records()), list(read_phases())
    register = Register(records, [*curation.substances(), *curation.salts()])
    records = list(map(register.vetted, records))
    entries, problems = _curated(Linker(records, register))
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

    harvested, recorded_titles = harvest(records)
    titles = Titles(entries, recorded_titles)
    for entry in tqdm(harvested, "Merging", disable=None):
        _shelve(shelves, _admit(entry, shelves.get(entry.hill, [])))
    shelves = {hill: list(map(titles.retitled, shelf)) for hill, shelf in shelves.items()}
    shelves = {
        hill: register.numbered(_finish(shelves[hill]))
        for hill in tqdm(sorted(shelves), "Spelling", disable=None)
    }
    confirm(shelves, phases, (name for _, name in inorganic_handbook()))
    problems = [*_mark_school(shelves), *unanswered(shelves, phases)]
    entries = [entry for shelf in shelves.values() for entry in shelf]
    problems += [f"{e.formula} ({e.name}): {fault}" for e in entries for fault in faults(e)]
    problems += [*misnumbered(entries), *register.unplaced(entries)]
    if problems:
        raise BuildError("\n".join(problems))
    return "\n".join(["\t".join(COLUMNS), *map(write_row, within_terms(entries)), ""])


def build_files() -> dict[Path, str]:
    """Returns the text of each shipped file: the lexicon, and what is worked out from it."""
    lexicon = _build_lexicon()
    entries = list(map(read_row, lexicon.splitlines()[1:]))
    habits = learn(read_graph(e.smiles) for e in entries if e.known and e.smiles)
    return {
        LEXICON_FILE: lexicon,
        HABITS_FILE: write_habits(habits),
        WORDS_FILE: write_words(entries),
    }
