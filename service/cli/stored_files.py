"""What `backup` and `restore` share: which files they copy, and how a copy is checked."""

import hashlib
import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import click

from cache.local.database import LocalCache
from service.settings import Settings
from service.storage.database import SQLITE_FILE, database_url

MANIFEST = "SHA256SUMS"  # as `sha256sum --check` reads it
UNFINISHED = ".unfinished-"  # starts the name of a folder that is still being filled


def stored_files(settings: Settings) -> dict[str, Path]:
    """Returns the SQLite files that hold what users made, by their names in a backup."""
    lexicon, url = LocalCache(settings.data_dir).path, database_url(settings)
    if url.drivername != "sqlite":
        click.echo("Games are in PostgreSQL: use pg_dump and pg_restore for those.", err=True)
        return {lexicon.name: lexicon}
    return {lexicon.name: lexicon, SQLITE_FILE: Path(url.database or "")}


def checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def has_tables(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master").fetchone())


def check_database(file: Path) -> None:
    """Raises sqlite3.DatabaseError if the file is damaged or empty."""
    with closing(sqlite3.connect(file)) as database:
        if (found := database.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(found)
        if not has_tables(database):
            raise sqlite3.DatabaseError("it is empty")


def flush(path: Path) -> None:
    """Returns once a file, or a folder's list of names, is on the disk."""
    if path.is_dir():
        with suppress(OSError):  # Windows and some network drives can't
            _sync(os.open(path, os.O_RDONLY))
    else:
        _sync(os.open(path, os.O_RDWR))


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync stops at the drive's cache
            import fcntl  # noqa: PLC0415

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
