"""Takes deleted names out of every file that SQLite or a restore may have left them in."""

import logging
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from cache.local import wal
from service.storage import replaced
from service.storage.clock import GameClock
from service.storage.database import Database
from service.storage.schema import classes, clock, deletions, games

_UNNOTICED = 16 << 20  # bytes that are rewritten in a fraction of a second
_LULL = 1 / (4 << 20)  # for a larger file, the seconds without a move that each byte needs
_AFTER_FAILING = 3600  # seconds

_log = logging.getLogger(__name__)


class Eraser:
    def __init__(self, database: Database, game_clock: GameClock) -> None:
        self._database, self._clock, self._next_try = database, game_clock, 0.0

    def tidy(self) -> bool:
        """Empties the log, and finishes the deletions so far. Returns False if some must wait."""
        if not (file := self._database.file):
            return True
        is_unread = self._database.empty_log()
        with self._database.reading() as connection:
            any_yet = sa.inspect(connection).has_table(deletions.name)
            noted = connection.execute(deletions.select()).all() if any_yet else []
        if not replaced.clear(file, {(row.owner, row.expired) for row in noted}) or not is_unread:
            return False
        if not noted:
            return True
        if not (self._would_hold_up_nobody(file) and self._rewrite(file)):
            return False
        last = max(row.number for row in noted)
        self._database.write(deletions.delete().where(deletions.c.number <= last))
        return self._database.empty_log()

    def _would_hold_up_nobody(self, file: Path) -> bool:
        if (size := file.stat().st_size) <= _UNNOTICED:
            return True
        latest = (sa.select(sa.func.max(table.c.touched_at)) for table in (games, classes))
        idle = self._clock.now() - max(self._database.value(query) or 0 for query in latest)
        # The game clock stands still while no server runs, but that is a lull too.
        stopped = time.time() - (self._database.value(sa.select(clock.c.wall)) or time.time())
        return max(idle, stopped) > size * _LULL

    def _rewrite(self, file: Path) -> bool:
        """Rewrites the whole file. Returns False if that must wait.

        Deleting overwrites a row, but not the stale copy that SQLite may have left in a page's
        unused space when it moved the row. About one deleted row in 500 has such a copy.
        """
        if time.monotonic() < self._next_try:
            return False
        try:
            # A copy goes to the log and one to a temporary file, and moves must still find room.
            if shutil.disk_usage(file.resolve().parent).free < 3 * file.stat().st_size:
                raise sqlite3.OperationalError("the disk is nearly full")
            # Too impatient to queue behind another worker that is doing the same.
            with closing(wal.connect(file, patience=0.02)) as connection:
                connection.execute("PRAGMA cache_size = 50")  # a worker has little memory to spare
                connection.execute("VACUUM")
        except sqlite3.Error as error:
            if not wal.is_locked(error):
                _log.error("Deleted names may be left in %s for now: %s", file.name, error)
                self._next_try = time.monotonic() + _AFTER_FAILING
            return False
        return True
