"""Reads the curated tables of names that a lookup and the marker need at run time."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cache.curated import CURATED_FOLDER, items, read_curated
from chem.naming.folding import fold, fold_all


class Everyday(NamedTuple):
    name: str
    substances: tuple[str, ...]  # each a formula, or the name of an entry
    note: str  # follows the name: "is mostly calcium carbonate"
    single: bool  # False for a mixture or a family, whose `substances` are parts or examples


@cache
def everyday_names() -> dict[str, Everyday]:
    """Returns the everyday names of substances, mixtures and families, by folded name."""
    rows = [
        Everyday(name, items(row[column]), row["note"], table == "everyday.tsv")
        for table, column in (("everyday.tsv", "substance"), ("mixtures.tsv", "parts"))
        for row in read_curated(table)
        for name in items(row["names"])
    ]
    return dict(zip(fold_all(row.name for row in rows), rows, strict=True))


@cache
def marked_names() -> dict[str, Everyday]:
    """Returns the names that are marked against other formulas than a lookup shows, folded."""
    return {
        fold(name): Everyday(name, items(row["formulas"]), "", not row["open"])
        for row in read_curated("marking.tsv")
        for name in items(row["names"])
    }


def _synonym_cells() -> Iterator[tuple[str, str]]:
    # Only two cells of each row are wanted, and `read_curated` would slow the first search.
    for path in (CURATED_FOLDER / "names.tsv", *sorted(CURATED_FOLDER.glob("substances/*.tsv"))):
        lines = path.read_text("utf-8").splitlines()
        header, *rows = (line.split("\t") for line in lines if line.strip() and line[0] != "#")
        formula, synonyms = header.index("formula"), header.index("synonyms")
        yield from ((row[formula], row[synonyms]) for row in rows if len(row) > synonyms)


@cache
def curated_synonyms() -> dict[str, set[str]]:
    """Returns the curated synonyms with their formulas. The lexicon mixes them with others."""
    synonyms: dict[str, set[str]] = {}
    for formula, cell in _synonym_cells():
        for synonym in items(cell):
            synonyms.setdefault(synonym, set()).add(formula)
    return synonyms


@cache
def systematic_names() -> dict[str, str]:
    """Returns the systematic names that no rule gives, by common name."""
    return {row["name"]: row["systematic"] for row in read_curated("systematic.tsv")}


@cache
def systematic_synonyms() -> dict[str, tuple[str, str]]:
    """Returns each of those systematic names and its common one, by the first, folded."""
    return {fold(name): (name, common) for common, name in systematic_names().items()}
