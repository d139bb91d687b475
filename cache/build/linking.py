"""Finds the PubChem record of a curated entry, for its CID, CAS number and missing structure."""

import re
from collections.abc import Iterable
from dataclasses import replace

from cache.build.numbers import Register, make_up
from cache.build.sources import Record
from cache.pubchem.identity import identity, same_skeleton
from cache.pubchem.records import kekule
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
        ranked = [
            (names.index(name) > 0, place, record)
            for place, record in enumerate(self._same_atoms(entry))
            if name in (names := _keys(record.names))
        ]
        return [record for _, _, record in sorted(ranked, key=lambda found: found[:2])]

    def with_structure(self, entry: Substance, readings: dict[str, str]) -> Substance:
        """Fills in a molecule that its table gives by name alone."""
        if entry.smiles or not entry.known or entry.kind is not Kind.MOLECULAR:
            return entry
        reading = readings.get(entry.name)
        named = [
            r.smiles for r in self._named(entry) if not reading or same_skeleton(r.smiles, reading)
        ]
        smiles = named[0] if named else reading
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
