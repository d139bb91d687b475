"""The games that a restore set aside. They let it be undone, but they hold names too."""

import logging
import shutil
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path

from cache.local import wal
from service.storage.games import rematches

# These start the names of folders beside the database, and the time in nanoseconds ends them.
REPLACED, INCOMING = "replaced-", ".restoring-"
KEPT_DAYS = 7
_LONGEST_RESTORE = 50  # seconds. What is older was left by one that was killed
_GAME_IS_NEWER = "SELECT id FROM games WHERE id = ? AND version > ?"
_CLASS_IS_NEWER = """SELECT id FROM classes WHERE id = ? AND ? < version + (
    SELECT total(version) FROM class_tables JOIN games ON id = game_id WHERE class_id = classes.id
)"""

# The id of a game or a class, and its version if it expired and was not deleted by anyone.
Deletion = tuple[str, int | None]

_log = logging.getLogger(__name__)


def _folders(file: Path, kind: str, older_than: float = float("-inf")) -> Iterator[Path]:
    for folder in file.parent.glob(f"{kind}*"):
        made = folder.name.removeprefix(kind)
        if made.isdecimal() and time.time() - int(made) / 1e9 > older_than:
            yield folder


def copies(file: Path) -> list[Path]:
    """Returns the copies of a database that restores have left."""
    file = file.resolve()
    return [copy for folder in _folders(file, REPLACED) if (copy := folder / file.name).exists()]


def _remove(copy: Path, why: str) -> None:
    if parts := [part for part in wal.parts(copy) if part.exists()]:
        for part in parts:
            part.unlink(missing_ok=True)
        _log.warning("Removed %s, since %s", copy, why)
        with suppress(OSError):  # a lexicon may be left, which holds no names
            copy.parent.rmdir()


def _delete_from(copy: Path, deletions: Collection[Deletion]) -> None:
    """Deletes games and classes from a database of any format, and rewrites it."""
    with closing(wal.connect(copy, patience=0)) as database:

        def column(query: str, *values: object) -> list[str]:
            return [value for (value,) in database.execute(query, values)]

        database.execute("PRAGMA locking_mode = EXCLUSIVE")  # so closing it empties its log
        database.execute("PRAGMA foreign_keys = ON")
        database.execute("BEGIN IMMEDIATE")
        has_classes = column("SELECT name FROM sqlite_master WHERE name = 'classes'")
        # What expired only because a restore took it back must still be there for the undoing.
        newer = (_GAME_IS_NEWER, _CLASS_IS_NEWER) if has_classes else (_GAME_IS_NEWER,)
        due = [each[0] for each in deletions if not any(column(query, *each) for query in newer)]
        for owner in due:
            due += rematches(column("SELECT event FROM events WHERE game_id = ?", owner))
            database.execute("DELETE FROM games WHERE id = ?", (owner,))
            if has_classes:
                due += column("SELECT game_id FROM class_tables WHERE class_id = ?", owner)
                database.execute("DELETE FROM classes WHERE id = ?", (owner,))
        database.commit()
        if database.total_changes:
            database.execute("VACUUM")


def clear(file: Path, deletions: Collection[Deletion]) -> bool:
    """Deletes these games and classes from every copy of a database, and removes old copies.

    Returns False if that must be tried again, since a copy is in use or the disk is full.
    """
    file, is_done = file.resolve(), True
    for folder in _folders(file, INCOMING, _LONGEST_RESTORE):
        shutil.rmtree(folder, ignore_errors=True)
    for folder in _folders(file, REPLACED, KEPT_DAYS * 86_400):
        with suppress(OSError):  # Windows can't while it is open
            _remove(folder / file.name, f"it is over {KEPT_DAYS} days old")
    for folder in _folders(file, REPLACED) if deletions else ():
        try:
            _delete_from(folder / file.name, deletions)
        except sqlite3.Error as error:
            if wal.is_locked(error) or "full" in str(error):
                is_done = False
            else:
                _remove(folder / file.name, f"a deletion can't be made in it: {error}")
    return is_done
