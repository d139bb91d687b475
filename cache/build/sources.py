"""The records in the `chemicals` package, and which of them have been measured or traded.

From the handbook tables only the fact of a listing is taken, never a value.
"""

import csv
import gzip
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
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
# Source id: its file, and the columns of which one must be filled (none: any listing counts).
_EVIDENCE = (
    ("crc", _INORGANIC_HANDBOOK, ()),
    ("crc", "Misc/Physical Constants of Organic Compounds.csv", ()),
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
    restricted: bool  # its names may identify it in the build, but only `free_names` are shipped

    @property
    def source(self) -> str:
        return "pubchem" if self.cid else "chemicals"

    @property
    def free_names(self) -> tuple[str, ...]:
        """Of a restricted record only the systematic name is PubChem's, and only with a CID."""
        if not self.restricted:
            return self.names
        return self.names[-1:] if self.cid else ()

    @property
    def fame(self) -> float:
        return len(self.listings) + math.log(len(self.names))


def package_file(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{path}")))


def handbook_names() -> list[str]:
    """For the many inorganics whose CAS number is in no record."""
    with package_file("chemicals", _INORGANIC_HANDBOOK).open(encoding="utf-8") as file:
        return [row["Chemical"] for row in csv.DictReader(file, delimiter="\t")]


def _listings() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for source, name, columns in _EVIDENCE:
        opener = gzip.open if name.endswith(".gz") else open
        with opener(package_file("chemicals", name), "rt", encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                if not columns or any(row[column] for column in columns):
                    digits = (row.get("CAS") or row["CASRN"]).replace("-", "")
                    found.setdefault(digits, []).append(source)
    return found


def read_records() -> Iterator[Record]:
    listings, seen = _listings(), set()
    for name in _RECORD_FILES:
        path = package_file("chemicals", f"Identifiers/{name}")
        for line in path.read_text("utf-8").splitlines():
            cid, cas, hill, _, smiles, _, _, systematic, *names = line.split("\t")
            # The package numbers what has no CAS number itself, with longer numbers.
            if cas not in seen and re.fullmatch(r"\d{2,7}-\d\d-\d", cas):
                seen.add(cas)
                yield Record(
                    int(cid) if int(cid) > 0 else None,
                    cas,
                    hill,
                    smiles,
                    (*names, systematic),
                    tuple(dict.fromkeys(listings.get(cas.replace("-", ""), ()))),
                    name in _RESTRICTED_FILES,
                )
