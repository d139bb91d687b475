"""Makes entries of the records: sound structures only, each under a name that fits it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tqdm import tqdm

from cache.build.opsin import read_names
from cache.build.sources import Record
from cache.curated import items, read_curated
from cache.pubchem.admission import has_no_usual_spelling, usable_names
from cache.pubchem.names import tidy_name
from cache.pubchem.records import entry_for, same_skeleton, sound_structure
from cache.shipped.salts import as_salt
from chem.bonding.acid_base import is_hydrohalide, neutralised
from chem.core import grammar
from chem.core.formula import hill_formula, hill_terms
from chem.core.structure import read_graph
from chem.core.substance import Evidence, Substance

_RECORDED_ATOMS = 15  # a record without evidence is kept only to explain a rejected play
_SMALL = 18  # atoms
_MOST_SYNONYMS = 3
# An acronym that has lost its capitals (temed), or a peptide chemist's shorthand (boc-gln-oh).
_SHORTHAND = re.compile(r"[a-z]{4}|[^aeiouy ]{4}[a-z]|(boc|fmoc|cbz|ac|bz|z|h)-.*-(o\w{1,3}|nh2)")


def _structure(record: Record) -> str | None:
    """Returns the record's sound structure, or None.

    Only hydrohalides are redrawn as ions, since records draw other salts in any ratio.
    """
    salt = neutralised(record.smiles) if is_hydrohalide(record.smiles) else None
    return sound_structure(salt or record.smiles)


def _fitting(names: list[str], smiles: str, readings: dict[str, str]) -> list[str]:
    """Returns the names that OPSIN reads as this structure or not at all, the best first."""
    kept = [n for n in names if n not in readings or same_skeleton(readings[n], smiles)]
    # A trivial name is trusted only as the record's title, since further down come trade names;
    # and only for a large molecule, whose systematic name nobody uses.
    title = names[0] if names and len(read_graph(smiles).atoms) > _SMALL else None
    return sorted(kept, key=lambda name: name not in readings and name != title)


def _names_to_ship(
    record: Record, entry: Substance, names: list[str], readings: dict[str, str]
) -> list[str]:
    """Returns the names that may be shipped, the title first. There may be none."""
    by_rule = [entry.name] if entry.smiles and as_salt(entry.smiles) else []
    if record.restricted:
        # Where PubChem had no systematic name, the record's title stands in its place.
        is_title = record.names[0] == record.names[-1]
        systematic = tidy_name(record.names[-1]) if record.cid else ""
        is_free = systematic in names and (systematic in readings or not is_title)
        names = [systematic] if is_free else []
    elif _SHORTHAND.fullmatch(names[0]):
        names = sorted(names, key=lambda name: name not in readings)
    return list(dict.fromkeys((*by_rule, *names)))


def harvest(records: Iterable[Record]) -> tuple[list[Substance], dict[str, str]]:
    """Returns the entries, best known first, and by CAS number the title to ship each under.

    An entry bears its record's own title only until it has been merged with its duplicates.
    """
    sound = []
    for record in tqdm(sorted(records, key=lambda r: (-r.fame, r.cas)), "Records", disable=None):
        size = sum(count for _, count in hill_terms(record.hill))
        smiles = _structure(record) if record.listings or size <= _RECORDED_ATOMS else None
        if smiles and hill_formula(read_graph(smiles).composition) == record.hill:
            candidates = usable_names((*record.names[:6], record.names[-1]), smiles)
            sound.append((record, smiles, candidates))
    readings = read_names(name for _, _, names in sound for name in names)

    entries, titles = [], {}
    for record, smiles, candidates in tqdm(sound, "Names", disable=None):
        if names := _fitting(candidates, record.smiles, readings):
            evidence = Evidence.ISOLATED if record.listings else Evidence.RECORDED
            entry = entry_for(smiles, names[0], evidence, record.cid)
            if has_no_usual_spelling(entry):
                continue
            names = _names_to_ship(record, entry, names, readings)
            titles[record.cas] = next(iter(names), "")
            keeps_title = not record.restricted and names[0] == entry.name
            synonyms = tuple(names[keeps_title:][:_MOST_SYNONYMS])
            sources = (record.source, *record.listings)
            entries.append(replace(entry, cas=(record.cas,), sources=sources, synonyms=synonyms))
    return entries, titles


class Titles:
    """`recorded` has each record's title by CAS number, or "" where none may be shipped."""

    def __init__(self, curated: Iterable[Substance], recorded: Mapping[str, str]) -> None:
        self._titles = {**recorded, **{r["cas"]: r["name"] for r in read_curated("titles.tsv")}}
        self._misnamed = {
            (grammar.read(row["formula"]).hill, name)
            for row in read_curated("misnamed.tsv")
            for name in items(row["names"])
        }
        self._curated_hills: dict[str, set[str]] = {}
        for entry in curated:
            for name in (entry.name, *entry.synonyms):
                self._curated_hills.setdefault(name.lower(), set()).add(entry.hill)

    def retitled(self, entry: Substance) -> Substance:
        """Returns the entry with its final name, and without synonyms that mean other atoms."""
        hill = entry.hill
        # Records give a hydrate's name to the dry salt, and an ion's to its acid.
        synonyms = tuple(
            name
            for name in entry.synonyms
            if hill in self._curated_hills.get(name.lower(), {hill})
            and (hill, name) not in self._misnamed
        )
        if "curated" in entry.sources:
            return replace(entry, synonyms=synonyms)
        names = (self._titles[entry.cas[0]], *synonyms, entry.formula)
        name = next(name for name in names if name and (hill, name) not in self._misnamed)
        return replace(entry, name=name, synonyms=synonyms)
