"""The host's own cache, in SQLite: imported compounds, PubChem's answers and house rulings."""

import hashlib
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cache.rows import read_row, write_row
from chem import notation
from chem.substance import HouseRuling, Substance

FORMAT = 1
_MOST_RECORDS = 5  # a formula may have thousands of bare records; a few explain it as well
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS substances (
    hill TEXT NOT NULL, cid INTEGER NOT NULL, known INTEGER NOT NULL, fame INTEGER NOT NULL,
    row TEXT NOT NULL, PRIMARY KEY (hill, cid)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS known_substances ON substances (hill) WHERE known;
CREATE TABLE IF NOT EXISTS house_rulings (
    hill TEXT NOT NULL, charge INTEGER NOT NULL, formula TEXT NOT NULL, allowed INTEGER NOT NULL,
    note TEXT NOT NULL, PRIMARY KEY (hill, charge)
);
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# A bare record never replaces one that PubChem has measurements for.
_KEEP_THE_BETTER = """
ON CONFLICT (hill, cid) DO UPDATE
SET known = excluded.known, fame = excluded.fame, row = excluded.row
WHERE excluded.known >= known AND excluded.row != row
"""


class CacheError(Exception):
    """The local cache can't be read or written."""


def substance_values(substance: Substance, fame: int) -> tuple[str, int, bool, int, str]:
    return substance.hill, substance.cid or 0, substance.known, fame, write_row(substance)


class LocalCache:
    """Safe to share between threads. The file is made by the first write."""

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
            found = connection.execute("PRAGMA user_version").fetchone()[0]
            if found > FORMAT:
                raise sqlite3.DatabaseError(f"a newer release wrote it, in format {found}")
            if found < FORMAT:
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
        """Let go of the file, which may since have been mended or replaced."""
        with self._lock:
            if self._reader is not None:
                self._reader.close()
            self._reader = None

    @contextmanager
    def _writing(self, attach: Path | None = None) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it lands, with a new digest, or none does."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as connection, connection:
                if attach:
                    connection.execute("ATTACH ? AS staged", (str(attach),))
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    @staticmethod
    def _renew_digest(connection: sqlite3.Connection, substances: str = "") -> None:
        """Substances are hashed as they arrive, since there may be millions."""
        old = connection.execute("SELECT value FROM meta WHERE key = 'substances'").fetchone()
        running = old[0] if old else ""
        if substances:
            running = hashlib.sha256((running + substances).encode()).hexdigest()
        rulings = connection.execute("SELECT * FROM house_rulings ORDER BY hill, charge").fetchall()
        digest = hashlib.sha256(repr((running, rulings)).encode()).hexdigest()
        values = (("substances", running), ("digest", digest if running or rulings else ""))
        connection.executemany("REPLACE INTO meta VALUES (?, ?)", values)

    def digest(self) -> str:
        """Changes whenever the content does; empty for an empty cache."""
        rows = self._select("SELECT value FROM meta WHERE key = 'digest'")
        return str(rows[0][0]) if rows else ""

    def known(self) -> list[Substance]:
        query = "SELECT row FROM substances WHERE known ORDER BY hill, fame DESC, cid"
        return [read_row(row) for (row,) in self._select(query)]

    def records(self, hill: str) -> list[Substance]:
        query = "SELECT row FROM substances WHERE hill = ? AND NOT known ORDER BY fame DESC, cid"
        query += " LIMIT ?"
        return [read_row(row) for (row,) in self._select(query, hill, _MOST_RECORDS)]

    def house_rulings(self) -> dict[tuple[str, int], HouseRuling]:
        rows = self._select("SELECT * FROM house_rulings ORDER BY hill, charge")
        return {
            (hill, charge): HouseRuling(formula, charge, bool(allowed), note)
            for hill, charge, formula, allowed, note in rows
        }

    def add(self, substances: Iterable[tuple[Substance, int]]) -> None:
        """Stores substances, each with a figure for how well known it is."""
        values = [substance_values(substance, fame) for substance, fame in substances]
        with self._writing() as connection:
            insert = f"INSERT INTO substances VALUES (?, ?, ?, ?, ?) {_KEEP_THE_BETTER}"
            if connection.executemany(insert, values).rowcount > 0:
                self._renew_digest(connection, repr(values))

    def add_staged(self, staged: Path, digest: str) -> int:
        """Takes in the table `ready` of another SQLite file, and says how many rows were new."""
        with self._writing(attach=staged) as connection:
            insert = (
                f"INSERT INTO substances SELECT * FROM staged.ready WHERE true {_KEEP_THE_BETTER}"
            )
            if changed := connection.execute(insert).rowcount:
                self._renew_digest(connection, digest)
            return changed

    def set_ruling(self, ruling: HouseRuling) -> None:
        hill = notation.read(ruling.formula).hill
        with self._writing() as connection:
            values = hill, ruling.charge, ruling.formula, ruling.allowed, ruling.note
            connection.execute("REPLACE INTO house_rulings VALUES (?, ?, ?, ?, ?)", values)
            self._renew_digest(connection)

    def drop_ruling(self, hill: str, charge: int) -> bool:
        with self._writing() as connection:
            delete = "DELETE FROM house_rulings WHERE hill = ? AND charge = ?"
            dropped = connection.execute(delete, (hill, charge)).rowcount
            self._renew_digest(connection)
            return dropped > 0

    def reserve_turn(self, spacing: float, patience: float) -> float | None:
        """Seconds until this caller's turn in a queue that all processes share, if soon enough."""
        with self._writing() as connection:
            row = connection.execute("SELECT value FROM meta WHERE key = 'next_turn'").fetchone()
            now = time.time()
            turn = max(now, row[0]) if row and row[0] < now + 3600 else now  # clocks get reset
            if turn - now > patience:
                return None
            connection.execute("REPLACE INTO meta VALUES ('next_turn', ?)", (turn + spacing,))
        return max(0.0, turn - time.time())
