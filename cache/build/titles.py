"""Chooses the names under which entries are shipped, once the records have been merged."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from cache.curated import items, read_curated
from chem.core import grammar
from chem.core.substance import Substance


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
