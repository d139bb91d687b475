"""The names under which entries are shipped, once the records have been merged."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from cache.curated import read_curated
from chem.core.substance import Substance

Claims = Mapping[str, set[str]]  # the Hill formulas that the curated files give each name


@cache
def own_titles() -> dict[str, str]:
    """By CAS number."""
    return {row["cas"]: row["name"] for row in read_curated("titles.tsv")}


def claims(curated: Iterable[Substance]) -> Claims:
    found: dict[str, set[str]] = {}
    for entry in curated:
        for name in (entry.name, *entry.synonyms):
            found.setdefault(name.lower(), set()).add(entry.hill)
    return found


def _retitled(entry: Substance, titles: Mapping[str, str], claimed: Claims) -> Substance:
    # Records give a hydrate's name to the dry salt, and an ion's to its acid.
    synonyms = [n for n in entry.synonyms if entry.hill in claimed.get(n.lower(), {entry.hill})]
    if "curated" in entry.sources:
        return replace(entry, synonyms=tuple(synonyms))
    cas = entry.cas[0]
    name = own_titles().get(cas) or titles[cas] or next(iter(synonyms), entry.formula)
    return replace(entry, name=name, synonyms=tuple(synonyms))


def retitled(shelf: list[Substance], titles: Mapping[str, str], claimed: Claims) -> list[Substance]:
    """`titles` are the records' own, by CAS number, and empty where none may be shipped."""
    return [_retitled(entry, titles, claimed) for entry in shelf]
