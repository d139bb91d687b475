"""The time by which games are played: seconds in which a server was running, and nothing else.

It never goes back, and takes no notice of a wall clock that is set or of a machine that sleeps.
Workers and replicas agree on it through one row of the database, where the furthest reading wins.
"""

import threading
import time

import sqlalchemy as sa

from service.storage.database import Database
from service.storage.schema import classes, clock, games

TICK = 1  # seconds between a worker's calls of `keep`
_LONGEST_STEP = 3  # more between two readings means that the process was not running
_BEAT = 10  # between writes of the row
_BRIEF = 60  # a restart within this is no break in play
_LONGEST_BREAK = 7 * 86_400  # a longer one can't be told from a wrong date


class GameClock:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._seconds: float | None = None
        self._read_at = 0.0

    def _stored(self) -> sa.Row[int, float, float] | None:
        with self._database.reading() as connection:
            return connection.execute(sa.select(clock)).first()

    def _first_reading(self) -> float:
        if (row := self._stored()) is None:
            return time.time()  # as an older release's games have it
        since = time.time() - row.wall
        # The last moves may be up to a beat later than the row.
        return float(row.seconds + (since if 0 <= since <= _BRIEF else _BEAT + TICK))

    def _advance(self, at_least: float) -> float:
        with self._lock:
            last, self._read_at = self._read_at, time.monotonic()
            if self._seconds is not None:
                step = min(self._read_at - last, _LONGEST_STEP)
                at_least = max(at_least, self._seconds, self._seconds + step)
            self._seconds = at_least
            return at_least

    def now(self) -> float:
        return self._advance(self._first_reading() if self._seconds is None else 0)

    def keep(self) -> None:
        """Catches up with the other workers, and writes the row when it is old or wrong."""
        self.now()
        row = self._stored()
        now = self._advance(row.seconds if row else 0)
        if row is None:
            first = self._database.upsert(clock).values(id=1, seconds=now, wall=time.time())
            with self._database.writing() as connection:
                connection.execute(first.on_conflict_do_nothing())
            return
        wall = time.time()
        missed = (wall - row.wall) - (now - row.seconds)
        if now - row.seconds < _BEAT and abs(missed) < _BEAT:
            return
        beat = clock.update().filter_by(wall=row.wall).values(seconds=now, wall=wall)
        with self._database.writing() as connection:
            if connection.execute(beat).rowcount and _BRIEF < abs(missed) <= _LONGEST_BREAK:
                # A night's sleep is no time at the table, but names are kept by the calendar.
                for kept in (games, classes):
                    connection.execute(kept.update().values(touched_at=kept.c.touched_at - missed))
