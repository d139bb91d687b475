"""SQLite's write-ahead log, kept safely on every version of SQLite.

From 3.7.0 to 3.51.2, a checkpoint that starts during another connection's write can lose later
commits and corrupt the file. So no connection checkpoints by itself, and `empty_log` does so only
while it holds the write lock. SQLite's FULL and TRUNCATE checkpoints would not do: when that lock
is busy they go on without it. The checkpoint of the last connection to close locks out all others.
"""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

_ONE_PAGE = 32 + 24 + 4096  # bytes in a log that holds nothing more
_PAUSES = (0, 0.01, 0.04)  # seconds for reads that are under way to end


def parts(file: Path) -> list[Path]:
    """Returns the paths of a database and of the files that SQLite may keep beside it."""
    return [Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def tune(connection: sqlite3.Connection) -> None:
    """Sets what every connection that writes must have."""
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute("PRAGMA journal_size_limit = 0")  # a log that starts again is cut short
    connection.execute("PRAGMA synchronous = FULL")  # a write is on disk before it is acknowledged
    connection.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the drive's cache
    connection.execute("PRAGMA secure_delete = ON")  # a deleted name is overwritten


def connect(file: Path, patience: float = 1) -> sqlite3.Connection:
    """Opens a database that exists. It waits `patience` seconds for a lock."""
    address = f"file:{quote(os.fsencode(file), safe='')}?mode=rw"
    connection = sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True)
    try:
        tune(connection)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def is_locked(error: sqlite3.Error) -> bool:
    """Returns whether another connection is the cause."""
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def empty_log(file: Path) -> bool:
    """Moves the log into the database and cuts it short. Returns False if that must wait.

    A long read by another program prevents it. Waiting for that would hold up every writer.
    """
    log = Path(f"{file.resolve()}-wal")
    try:
        with closing(connect(file)) as writer, closing(connect(file)) as copier:
            for pause in _PAUSES:
                writer.execute("BEGIN IMMEDIATE")
                if (length := log.stat().st_size) <= _ONE_PAGE:
                    return True
                time.sleep(pause)
                busy, written, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                time.sleep(pause if copied == written else 0)
                writer.rollback()
                if not busy and copied == written:
                    # The next write starts the log again, unless a read is still using it.
                    writer.execute("BEGIN IMMEDIATE")
                    (same,) = writer.execute("PRAGMA user_version").fetchone()
                    writer.execute(f"PRAGMA user_version = {same}")
                    writer.commit()
                    if log.stat().st_size < length:
                        return True
    except FileNotFoundError:  # the host chose another journal mode
        return True
    except sqlite3.Error:  # a lock or a full disk; the log is whole, and the next write tells
        pass
    return False
