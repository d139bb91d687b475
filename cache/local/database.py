"""The host's own cache, in SQLite: imported compounds, PubChem's answers and house rulings."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cache.local import wal
from cache.shipped.rows import read_row, write_row
from chem.core import grammar
from chem.core.formula import Formula
from chem.core.substance import HouseRuling, Substance

FORMAT = 2
_MOST_RECORDS = 5  # a formula may have thousands of unmeasured records; a verdict needs few
_RULINGS = """house_rulings (
    hill TEXT NOT NULL, charge INTEGER NOT NULL, formula TEXT NOT NULL, allowed INTEGER NOT NULL,
    note TEXT NOT NULL, PRIMARY KEY (hill, charge, formula)
)"""
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS substances (
    hill TEXT NOT NULL, cid INTEGER NOT NULL, known INTEGER NOT NULL, fame INTEGER NOT NULL,
    row TEXT NOT NULL, PRIMARY KEY (hill, cid)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS known_substances ON substances (hill) WHERE known;
CREATE TABLE IF NOT EXISTS {_RULINGS};
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# Format 1 has the same columns, but room for only one ruling on a set of atoms. It is read as it
# is, and upgraded when a ruling is next stored.
_UPGRADE = (
    "ALTER TABLE house_rulings RENAME TO old_rulings",
    f"CREATE TABLE {_RULINGS}",
    "INSERT INTO house_rulings SELECT * FROM old_rulings",
    "DROP TABLE old_rulings",
    f"PRAGMA user_version = {FORMAT}",
)
_ALL_RULINGS = "SELECT * FROM house_rulings ORDER BY hill, charge, rowid"
# A record without measurements never replaces one that has them.
_KEEP_THE_BETTER = """
ON CONFLICT (hill, cid) DO UPDATE
SET known = excluded.known, fame = excluded.fame, row = excluded.row
WHERE excluded.known >= known AND excluded.row != row
"""


class CacheError(Exception):
    """The local cache can't be read or written."""


def substance_values(substance: Substance, fame: int) -> tuple[str, int, bool, int, str]:
    """Returns a row for the table `substances`. A higher `fame` means better known."""
    return substance.hill, substance.cid or 0, substance.known, fame, write_row(substance)


class LocalCache:
    """Reads and writes the cache file, which the first write creates. Thread-safe."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "lexicon.sqlite3"
        self._lock = threading.Lock()
        self._reader: sqlite3.Connection | None = None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise CacheError(f"The local cache {self.path.name} can't be used: {error}.") from error

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=10, isolation_level=None, check_same_thread=False
        )
        try:
            wal.tune(connection)
            found = connection.execute("PRAGMA user_version").fetchone()[0]
            if found > FORMAT:
                raise sqlite3.DatabaseError(f"a newer release wrote it, in format {found}")
            if not found:
                connection.execute("PRAGMA journal_mode = WAL")  # so imports never block verdicts
                connection.executescript(_SCHEMA)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _select(self, query: str, *values: object) -> list[tuple]:  # type: ignore[type-arg]
        with self._lock, self._explained():
            if self._reader is None:
                if not self.path.exists():
                    return []
                self._reader = self._connect()
            return self._reader.execute(query, values).fetchall()

    def reopen(self) -> None:
        """Closes the read connection, so that the next read sees a repaired or replaced file."""
        with self._lock:
            if self._reader is not None:
                self._reader.close()
            self._reader = None

    @contextmanager
    def _writing(self, attach: Path | None = None) -> Iterator[sqlite3.Connection]:
        """Opens a write transaction, which commits on success and else rolls back."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as connection, connection:
                if attach:
                    connection.execute("ATTACH ? AS staged", (str(attach),))
                connection.execute("BEGIN IMMEDIATE")
                yield connection
            wal.empty_log(self.path)

    @staticmethod
    def _renew_digest(connection: sqlite3.Connection, substances: str = "") -> None:
        """Updates the digest. Only new substances are hashed, since there may be millions."""
        old = connection.execute("SELECT value FROM meta WHERE key = 'substances'").fetchone()
        running = old[0] if old else ""
        if substances:
            running = hashlib.sha256((running + substances).encode()).hexdigest()
        rulings = connection.execute(_ALL_RULINGS).fetchall()
        digest = hashlib.sha256(repr((running, rulings)).encode()).hexdigest()
        values = (("substances", running), ("digest", digest if running or rulings else ""))
        connection.executemany("REPLACE INTO meta VALUES (?, ?)", values)

    def digest(self) -> str:
        """Returns a hash of the content, or "" for an empty cache."""
        rows = self._select("SELECT value FROM meta WHERE key = 'digest'")
        return str(rows[0][0]) if rows else ""

    def known(self) -> list[Substance]:
        query = "SELECT row FROM substances WHERE known ORDER BY hill, fame DESC, cid"
        return [read_row(row) for (row,) in self._select(query)]

    def records(self, hill: str) -> list[Substance]:
        query = "SELECT row FROM substances WHERE hill = ? AND NOT known ORDER BY fame DESC, cid"
        query += " LIMIT ?"
        return [read_row(row) for (row,) in self._select(query, hill, _MOST_RECORDS)]

    def house_rulings(self) -> dict[str, list[HouseRuling]]:
        """Returns the rulings by Hill formula, the oldest first."""
        rulings: dict[str, list[HouseRuling]] = {}
        for hill, charge, formula, allowed, note in self._select(_ALL_RULINGS):
            rulings.setdefault(hill, []).append(HouseRuling(formula, charge, bool(allowed), note))
        return rulings

    def add(self, substances: Iterable[tuple[Substance, int]]) -> None:
        """Stores substances, each with a figure for how well known it is."""
        values = [substance_values(substance, fame) for substance, fame in substances]
        with self._writing() as connection:
            insert = f"INSERT INTO substances VALUES (?, ?, ?, ?, ?) {_KEEP_THE_BETTER}"
            if connection.executemany(insert, values).rowcount > 0:
                self._renew_digest(connection, repr(values))

    def add_staged(self, staged: Path, digest: str) -> int:
        """Copies in the table `ready` of another SQLite file. Returns how many rows changed."""
        with self._writing(attach=staged) as connection:
            insert = (
                f"INSERT INTO substances SELECT * FROM staged.ready WHERE true {_KEEP_THE_BETTER}"
            )
            if changed := connection.execute(insert).rowcount:
                self._renew_digest(connection, digest)
            return changed

    def set_ruling(self, ruling: HouseRuling) -> None:
        """Stores a ruling. It replaces those on its atoms, unless both allow a spelling."""
        atoms = grammar.read(ruling.formula).hill, ruling.charge
        with self._writing() as connection:
            if connection.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
                for statement in _UPGRADE:
                    connection.execute(statement)
            connection.execute(
                "DELETE FROM house_rulings WHERE hill = ? AND charge = ? AND NOT (allowed AND ?)",
                (*atoms, ruling.allowed),
            )
            connection.execute(
                "INSERT INTO house_rulings VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (hill, charge, formula) DO UPDATE SET note = excluded.note",
                (*atoms, ruling.formula, ruling.allowed, ruling.note),
            )
            self._renew_digest(connection)

    def drop_rulings(self, formula: Formula) -> list[str]:
        """Drops the ruling on this order, or else all on its atoms. Returns their spellings."""
        atoms, where = (formula.hill, formula.charge or 0), "WHERE hill = ? AND charge = ?"
        with self._writing() as connection:
            rows = connection.execute(f"SELECT formula FROM house_rulings {where}", atoms)
            ruled = [text for (text,) in rows]
            dropped = [text for text in ruled if formula.word in grammar.layings(text)] or ruled
            delete = f"DELETE FROM house_rulings {where} AND formula = ?"
            connection.executemany(delete, [(*atoms, text) for text in dropped])
            self._renew_digest(connection)
            return dropped
