"""Makes entries of the PubChem records: sound structures only, each under a name that fits it."""

from collections.abc import Iterable
from dataclasses import replace

from tqdm import tqdm

from cache.build.identity import same_skeleton
from cache.build.opsin import read_names
from cache.build.sources import Record
from cache.names import is_name, missing_element, tidy_name
from cache.records import entry_for, sound_structure
from cache.salts import as_salt
from chem.elements import METALS
from chem.formula import hill_formula, hill_terms
from chem.spelling import has_carbon_skeleton
from chem.structure import read_graph
from chem.substance import Evidence, Kind, Substance

_RECORDED_ATOMS = 15  # a record without evidence is kept only to explain a rejected play
_SMALL = 18  # atoms
_MOST_SYNONYMS = 3


def _candidates(record: Record, smiles: str) -> list[str]:
    composition = read_graph(smiles).composition
    names = map(tidy_name, (*record.names[:6], record.names[-1]))
    return list(
        dict.fromkeys(n for n in names if is_name(n) and not missing_element(n, composition))
    )


def _fitting(names: list[str], smiles: str, readings: dict[str, str]) -> list[str]:
    """Names that OPSIN reads as this structure or not at all, the better name first."""
    kept = [n for n in names if n not in readings or same_skeleton(readings[n], smiles)]
    # A trivial name is trusted only as the record's title, since further down come trade names;
    # and only for a large molecule, whose systematic name nobody uses.
    title = names[0] if names and len(read_graph(smiles).atoms) > _SMALL else None
    return sorted(kept, key=lambda name: name not in readings and name != title)


def _has_no_usual_spelling(entry: Substance) -> bool:
    """A metal compound that is no plain salt needs a curated row to say how it is written."""
    has_metal = any(symbol in METALS for symbol, _ in hill_terms(entry.hill))
    is_salt = bool(entry.smiles) and as_salt(read_graph(entry.smiles)) is not None
    return not (is_salt or has_carbon_skeleton(entry)) and (has_metal or entry.kind is Kind.IONIC)


def harvest(records: Iterable[Record]) -> list[Substance]:
    """Best known first."""
    sound = []
    for record in tqdm(sorted(records, key=lambda r: (-r.fame, r.cas)), "Records", disable=None):
        if smiles := sound_structure(record.smiles):
            graph = read_graph(smiles)
            wanted = record.listings or len(graph.atoms) <= _RECORDED_ATOMS
            if wanted and hill_formula(graph.composition) == record.hill:
                sound.append((record, smiles, _candidates(record, smiles)))
    readings = read_names(name for _, _, names in sound for name in names)

    entries = []
    for record, smiles, candidates in tqdm(sound, "Names", disable=None):
        if names := _fitting(candidates, record.smiles, readings):
            evidence = Evidence.ISOLATED if record.listings else Evidence.RECORDED
            entry = entry_for(smiles, names[0], evidence, record.cid)
            if _has_no_usual_spelling(entry):
                continue
            entries.append(
                replace(
                    entry,
                    cas=(record.cas,),
                    sources=(*entry.sources, *record.listings),
                    synonyms=tuple(n for n in names if n != entry.name)[:_MOST_SYNONYMS],
                )
            )
    return entries
