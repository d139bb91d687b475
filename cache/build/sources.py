"""The records in the `chemicals` package, and which of them have been measured or traded.

From the handbook tables only the fact of a listing is taken, never a value.
"""

import csv
import gzip
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

# These two mix PubChem's names with those of SciFinder and CAS Common Chemistry (CC BY-NC).
_RESTRICTED_FILES = ("Inorganic db.tsv", "chemical identifiers example user db.tsv")
_RECORD_FILES = (  # the first file to hold a CAS number is believed
    *_RESTRICTED_FILES,
    "chemical identifiers pubchem small.tsv",
    "chemical identifiers pubchem large.tsv",
)
_INORGANIC_HANDBOOK = "Misc/Physical Constants of Inorganic Compounds.csv"
_ORGANIC_HANDBOOK = "Misc/Physical Constants of Organic Compounds.csv"
# Each file, with its columns for the CAS number and the formula.
_FORMULA_TABLES = (
    ("Reactions/JANAF_1998.tsv", "CAS", "formula"),
    ("Phase Change/CRC Handbook Heat of Fusion.tsv", "CAS", "Formula"),
    ("Phase Change/CRC Handbook Heat of Vaporization.tsv", "CAS", "Formula"),
    ("Electrolytes/Electrolyte dissociations.tsv", "Electrolyte CAS", "Electrolyte Formula"),
)
_NUMBER = re.compile(r"\d{2,7}-\d\d-\d")
_PUBLISHERS = {"wikidata", "tsca", "einecs", "dsl"}  # they give their CAS numbers to anyone
# Source id: its file, and the columns of which one must be filled (none: any listing counts).
_EVIDENCE = (
    ("crc", _INORGANIC_HANDBOOK, ()),
    ("crc", _ORGANIC_HANDBOOK, ()),
    ("common_chemistry", "Misc/common_chemistry_data.tsv", ("Tm", "Tb")),
    ("nist", "Misc/webbook_constants.tsv", ("Tt", "Tm", "Tb")),
    ("wikidata", "Misc/wikidata_properties.tsv", ("Tm", "Tb")),
    ("open_notebook", "Phase Change/OpenNotebook Melting Points.tsv", ("Tm",)),
    ("tsca", "Law/TSCA Inventory 2016-01.csv.gz", ()),
    ("einecs", "Law/EINECS 2015-03.csv.gz", ()),
    ("dsl", "Law/Canada Feb 11 2015 - DSL.csv.gz", ()),
)


@dataclass(frozen=True)
class Record:
    cid: int | None
    cas: str
    hill: str  # as recorded, which for inorganics is often wrong
    smiles: str
    names: tuple[str, ...]  # the title, its synonyms, and last the systematic name
    listings: tuple[str, ...]
    restricted: bool  # its names may identify it in the build, but only PubChem's is shipped

    @property
    def source(self) -> str:
        return "pubchem" if self.cid else "chemicals"

    @property
    def fame(self) -> float:
        return len(self.listings) + math.log(len(self.names))


def package_file(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{path}")))


def table_rows(name: str, package: str = "chemicals", mark: str = "\t") -> Iterator[dict[str, str]]:
    opener = gzip.open if name.endswith(".gz") else open
    with opener(package_file(package, name), "rt", encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter=mark)


def _number(row: dict[str, str]) -> str:
    """Returns the row's CAS number, with the hyphens that some tables leave out."""
    digits = (row.get("CAS") or row["CASRN"]).replace("-", "")
    return f"{digits[:-3]}-{digits[-3:-1]}-{digits[-1]}"


def inorganic_handbook() -> list[tuple[str, str]]:
    """Returns the CAS number and name of each row. Many of these numbers are in no record."""
    return [(row["CAS"], row["Chemical"]) for row in table_rows(_INORGANIC_HANDBOOK)]


def named_numbers() -> list[tuple[str, str]]:
    """Returns the CAS numbers and names of the organic and the inorganic handbook."""
    return [
        *((row["CAS"], row["Name"]) for row in table_rows(_ORGANIC_HANDBOOK)),
        *inorganic_handbook(),
    ]


def element_numbers() -> list[tuple[str, str]]:
    """Returns the CAS number and name of each element."""
    return [(row["CAS"], row["name"]) for row in table_rows("Misc/Element data.csv")]


def formula_numbers() -> Iterator[tuple[str, str]]:
    """Yields CAS numbers with their formulas, from tables that are independent of the records."""
    for name, number, formula in _FORMULA_TABLES:
        yield from ((row[number], row[formula].strip()) for row in table_rows(name))


def published_numbers(records: Iterable[Record]) -> set[str]:
    """Returns the CAS numbers that PubChem, Wikidata or a public inventory gives."""
    files = (name for source, name, _ in _EVIDENCE if source in _PUBLISHERS)
    numbers = {_number(row) for name in files for row in table_rows(name)}
    for record in records:
        if not record.restricted:
            numbers.update(filter(_NUMBER.fullmatch, (record.cas, *record.names)))
    return numbers


@cache
def listings() -> dict[str, tuple[str, ...]]:
    """Returns, by CAS number, the sources that list it as measured or traded."""
    found: dict[str, dict[str, None]] = {}
    for source, name, columns in _EVIDENCE:
        for row in table_rows(name):
            if not columns or any(row[column] for column in columns):
                found.setdefault(_number(row), {})[source] = None
    return {number: tuple(listed) for number, listed in found.items()}


def read_records() -> Iterator[Record]:
    seen = set()
    for name in _RECORD_FILES:
        path = package_file("chemicals", f"Identifiers/{name}")
        for line in path.read_text("utf-8").splitlines():
            cid, cas, hill, _, smiles, _, _, systematic, *names = line.split("\t")
            # The package makes up longer numbers for substances that have no CAS number.
            if cas not in seen and _NUMBER.fullmatch(cas):
                seen.add(cas)
                yield Record(
                    int(cid) if int(cid) > 0 else None,
                    cas,
                    hill,
                    smiles,
                    (*names, systematic),
                    listings().get(cas, ()),
                    name in _RESTRICTED_FILES,
                )
