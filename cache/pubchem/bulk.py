"""Streams PubChem's bulk files into the local cache, in constant memory and atomically."""

import csv
import gzip
import hashlib
import io
import itertools
import math
import re
import sqlite3
import tempfile
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from cache.decoding import decode_stream
from cache.local.database import CacheError, LocalCache, substance_values
from cache.pubchem.admission import vet
from chem.core.formula import hill_terms

_MOST_CID = 2**29  # the table of wanted CIDs takes at most 64 MB
_LONGEST_LINE = 1 << 16
_BUFFER = 1 << 20  # a file's encoding is judged from this many bytes
_BYTES_A_MINUTE, _GZIP_RATIO = 900_000_000, 4  # rough figures, for one x86-64 core
_NEUTRAL_FORMULA = re.compile(r"(?:[A-Z][a-z]?[0-9]{0,4})+")
_ANY_FORMULA = re.compile(r"[A-Z\[][A-Za-z0-9\[\]]*(?:[+-][0-9]*)?")
# A whole number as spreadsheets save it: 1702.0 or 1,702. 1.702 is ambiguous, and is refused.
_WHOLE = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:[,'\s][0-9]{3}){1,2})(?:[.,]00?)?")
_LITE_NEEDS = ("Identifier", "MolecularFormula", "SMILES")
_KINDS = ("CID-Mass", "PubChemLite", "CID-SMILES", "CID-Title", "CID-PMID", "CID-SID")
_UPDATES = {
    "CID-SMILES": "UPDATE found SET smiles = ?2 WHERE cid = ?1",
    "CID-Title": "UPDATE found SET title = ?2 WHERE cid = ?1",
    **dict.fromkeys(
        ("CID-PMID", "CID-SID"), "UPDATE found SET links = links + (?2 != '') WHERE cid = ?1"
    ),
}
_STAGING = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TABLE found (
    cid INTEGER PRIMARY KEY, hill, smiles DEFAULT '', title DEFAULT '', links DEFAULT 0
);
CREATE TABLE ready (hill, cid, known, fame, row);
"""


class BulkError(Exception):
    """A bulk file is misnamed, malformed or damaged. Nothing was imported."""


@dataclass
class ImportCounts:
    """What an import did with the records that it read."""

    imported: int = 0  # new or changed
    unchanged: int = 0
    unsound: int = 0  # isotopologues, mixtures, radicals, mis-drawn or with no usual spelling
    malformed: int = 0  # lines


def _sort_files(paths: Iterable[Path]) -> list[tuple[str, Path]]:
    """Returns each file with its kind, in the order in which they must be read."""

    def kind_of(path: Path) -> str | None:
        name = path.name.lower()
        return next((k for k in _KINDS if k.lower() in name and not name.endswith(".md5")), None)

    files = []
    for path in paths:
        if path.is_dir():
            files += [(kind, inner) for inner in sorted(path.iterdir()) if (kind := kind_of(inner))]
        elif kind := kind_of(path):
            files.append((kind, path))
        else:
            raise BulkError(f"{path.name} is not named as one of: {', '.join(_KINDS)}.")
    kinds = {kind for kind, _ in files}
    if "PubChemLite" not in kinds and not {"CID-Mass", "CID-SMILES"} <= kinds:
        raise BulkError("An import needs both CID-Mass and CID-SMILES, or a PubChemLite file.")
    return sorted(files, key=lambda file: _KINDS.index(file[0]))


def forecast(paths: Iterable[Path], most_atoms: int) -> str:
    """Returns a notice of what an import changes, and roughly how long it will take."""
    files = [path for _, path in _sort_files(paths)]
    reading = "The size of a pipe, and so the time to read it, can't be told in advance."
    if all(path.is_file() for path in files):
        size = tqdm.format_sizeof(sum(path.stat().st_size for path in files), "B")
        text = sum(p.stat().st_size * (_GZIP_RATIO if p.suffix == ".gz" else 1) for p in files)
        minutes = math.ceil(text / _BYTES_A_MINUTE)
        time = f"roughly {minutes} minutes" if minutes > 1 else "under a minute"
        reading = f"Reading {size} will take {time}."
    return (
        "An import changes no ruling. These files hold no measurements, so no formula will count "
        "that does not count now. A record only names a formula that the lexicon lacks. (One "
        "that you have allowed may also gain the record's structure, and other spellings of it.)\n"
        f"{reading} Each 100,000 records of up to {most_atoms} atoms will then take about "
        "2 minutes to check, and 15 MB to keep. Ctrl-C stops the import and leaves the cache as "
        "it was."
    )


def _lines(path: Path) -> Iterator[str]:
    bar = tqdm(desc=path.name, total=path.stat().st_size, unit="B", unit_scale=True, disable=None)
    with io.BufferedReader(io.FileIO(path), _BUFFER) as raw, bar:
        zipped = raw.peek(2)[:2] == b"\x1f\x8b"
        stream = io.BufferedReader(gzip.GzipFile(fileobj=raw), _BUFFER) if zipped else raw
        with decode_stream(stream) as text:
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), "")):
                if number % 4096 == 0 and raw.seekable():  # a pipe can't tell how far it is
                    bar.update(raw.tell() - bar.n)
                yield line
            bar.update((bar.total or 0) - bar.n)


def _whole(text: str) -> int:
    """Returns the whole number in the text, or 0 if there is none."""
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return int(re.sub("[^0-9]", "", found[1])) if found else 0


def _lite_table(path: Path) -> Iterator[dict[str, str]]:
    """Returns a PubChemLite file's rows, keyed by the letters of each heading in lower case."""
    lines = (line for line in _lines(path) if line.strip().strip(",;\t "))
    missing = list(_LITE_NEEDS)
    for line in itertools.islice(lines, 20):
        for mark in ",;\t":
            names = [re.sub("[^a-z]", "", name.lower()) for name in line.split(mark)]
            missing = min(missing, [n for n in _LITE_NEEDS if n.lower() not in names], key=len)
            if not missing:
                # Strict, or a stray quote would swallow the rows below it.
                return csv.DictReader(
                    lines, names, restval="", delimiter=mark, skipinitialspace=True, strict=True
                )
    raise BulkError(f"{path.name} lacks the columns {', '.join(missing)}.")


class _Import:
    def __init__(self, staging: sqlite3.Connection, most_atoms: int) -> None:
        self.staging, self.most_atoms, self.counts = staging, most_atoms, ImportCounts()
        self.wanted = bytearray()  # a bit for each CID

    def cid(self, text: str) -> int:
        """Returns the CID in the text, or counts a malformed line and returns 0."""
        cid = _whole(text)
        self.counts.malformed += not 0 < cid < _MOST_CID
        return cid if cid < _MOST_CID else 0

    def pairs(self, path: Path) -> Iterator[tuple[int, str]]:
        good = 0
        for line in _lines(path):
            first, _, rest = line.partition("\t")
            if line.strip() and (cid := self.cid(first)):
                good += 1
                yield cid, rest.strip()
        if not good:
            raise BulkError(f"{path.name} has no line with a CID, a tab and a value.")

    def want(self, cid: int, hill: str) -> bool:
        if not _NEUTRAL_FORMULA.fullmatch(hill):
            self.counts.malformed += not _ANY_FORMULA.fullmatch(hill)
            return False
        if sum(count for _, count in hill_terms(hill)) > self.most_atoms:
            return False
        self.wanted.extend(bytes(max(0, (cid >> 3) + 1 - len(self.wanted))))
        self.wanted[cid >> 3] |= 1 << (cid & 7)
        return True

    def is_wanted(self, cid: int) -> bool:
        return cid >> 3 < len(self.wanted) and bool(self.wanted[cid >> 3] >> (cid & 7) & 1)

    def lite_rows(self, path: Path) -> Iterator[tuple[int, str, str, str, int]]:
        good = 0
        for row in _lite_table(path):
            cid, hill = self.cid(row["identifier"]), row["molecularformula"].strip()
            good += bool(cid)
            if cid and self.want(cid, hill):
                links = _whole(row.get("pubmedcount", ""))
                yield cid, hill, row["smiles"].strip(), row.get("compoundname", "").strip(), links
        if not good:
            raise BulkError(f"{path.name} has no row with a CID in its Identifier column.")

    def read(self, kind: str, path: Path) -> None:
        write = self.staging.executemany
        if kind == "PubChemLite":
            write("REPLACE INTO found VALUES (?, ?, ?, ?, ?)", self.lite_rows(path))
        elif kind == "CID-Mass":
            formulas = ((cid, rest.partition("\t")[0].strip()) for cid, rest in self.pairs(path))
            wanted = (formula for formula in formulas if self.want(*formula))
            write("REPLACE INTO found (cid, hill) VALUES (?, ?)", wanted)
        else:
            write(_UPDATES[kind], (pair for pair in self.pairs(path) if self.is_wanted(pair[0])))

    def make_entries(self) -> str:
        """Fills the table `ready`, and returns a digest of it."""
        digest = hashlib.sha256()
        total = self.staging.execute("SELECT count(*) FROM found").fetchone()[0]
        rows = tqdm(self.staging.execute("SELECT * FROM found"), "Checking", total, disable=None)
        for cid, hill, recorded, title, links in rows:
            entry = vet(hill, recorded, [title], cid)
            if entry is None:
                self.counts.unsound += 1
                continue
            values = substance_values(entry, links)
            digest.update(values[-1].encode())
            self.staging.execute("INSERT INTO ready VALUES (?, ?, ?, ?, ?)", values)
            self.counts.unchanged += 1
        self.staging.commit()
        return digest.hexdigest()


def import_bulk(paths: Iterable[Path], local: LocalCache, most_atoms: int) -> ImportCounts:
    """Imports bulk files or folders of them. Rows are staged, then added in one transaction."""
    files = _sort_files(paths)
    try:
        local.path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="import-", dir=local.path.parent) as folder:
            staged = Path(folder) / "staged.sqlite3"
            with closing(sqlite3.connect(staged)) as staging:
                staging.executescript(_STAGING)
                job = _Import(staging, most_atoms)
                for kind, path in files:
                    try:
                        job.read(kind, path)
                    except UnicodeDecodeError as error:
                        near = error.object[max(0, error.start - 30) : error.end]
                        fault = f"{path.name} stops being {error.encoding} text at {near!r}."
                        raise BulkError(f"{fault} Save it as UTF-8.") from error
                    except (OSError, EOFError, zlib.error, csv.Error) as error:
                        raise BulkError(f"{path.name} is damaged or cut short: {error}.") from error
                digest = job.make_entries()
            job.counts.imported = local.add_staged(staged, digest)
    except (sqlite3.Error, OSError) as error:
        raise CacheError(f"The import could not be staged: {error}.") from error
    job.counts.unchanged -= job.counts.imported
    return job.counts
