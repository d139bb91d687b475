"""Finds the PubChem record of a curated entry, for its CID, CAS number and missing structure."""

import re
from collections.abc import Iterable
from dataclasses import replace

from cache.build.numbers import Register, make_up
from cache.build.sources import Record
from cache.pubchem.records import identity, kekule, same_skeleton
from chem.core.formula import hill_terms
from chem.core.substance import Kind, Substance
from chem.naming.folding import fold_all

_FORMULA_AFTER = re.compile(r" \(\w*\d\w*\)$")
_UNMARKED = re.compile(r"[\w ,-]+")


def _keys(names: Iterable[str]) -> list[tuple[str, str]]:
    """Returns each name folded, and its brackets and signs: (+)-limonene is not limonene."""
    bare = [_FORMULA_AFTER.sub("", name) for name in names]
    return list(zip(fold_all(bare), (_UNMARKED.sub("", name) for name in bare), strict=True))


class Linker:
    def __init__(self, records: Iterable[Record], register: Register) -> None:
        self._register = register
        self._by_hill: dict[str, list[Record]] = {}
        for record in sorted(records, key=lambda r: (r.cid is None, -r.fame, r.cas)):
            self._by_hill.setdefault(record.hill, []).append(record)

    def _same_atoms(self, entry: Substance) -> list[Record]:
        return self._by_hill.get(make_up(entry), [])

    def _named(self, entry: Substance) -> list[Record]:
        """Returns the records of this formula with the entry's name, titles before synonyms."""
        (name,) = _keys([entry.name])
        keys = {record: _keys(record.names) for record in self._same_atoms(entry)}
        named = [record for record in keys if name in keys[record]]
        return sorted(named, key=lambda record: keys[record][0] != name)

    def with_structure(self, entry: Substance, readings: dict[str, str]) -> Substance:
        """Fills in a molecule that its table gives by name alone."""
        if entry.smiles or not entry.known or entry.kind is not Kind.MOLECULAR:
            return entry
        reading = readings.get(entry.name)
        drawn = (record.smiles for record in self._named(entry))
        smiles = next((s for s in drawn if not reading or same_skeleton(s, reading)), reading)
        return replace(entry, smiles=kekule(smiles)) if smiles else entry

    def _record(self, entry: Substance) -> Record | None:
        same_atoms, named = self._same_atoms(entry), self._named(entry)
        if not entry.organic:
            # Inorganic structures are drawn too variously to compare, but isomers are rare.
            carbon_free = "C" not in dict(hill_terms(entry.hill))
            return next(iter(named or (same_atoms if carbon_free and entry.known else [])), None)
        key = identity(entry.smiles)
        keys = {record: identity(record.smiles) for record in (*named, *same_atoms)}
        fitting = (
            *(r for r in named if keys[r] == key),
            *(r for r in named if keys[r][:14] == key[:14] or entry.kind is Kind.IONIC),
            *(r for r in same_atoms if keys[r] == key),
        )
        return next(iter(fitting), None)

    def linked(self, entry: Substance) -> Substance:
        """Returns the entry with its record's CID, and its number and listings if they fit."""
        if not (record := self._record(entry)):
            return entry
        entry = replace(entry, cid=record.cid, sources=(*entry.sources, record.source))
        if not entry.organic and not self._register.vouches_for(record):
            return entry
        listings = record.listings if entry.known else ()
        return replace(entry, cas=(record.cas,), sources=(*entry.sources, *listings))
