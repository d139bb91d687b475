"""The game clock, which counts only the seconds in which a move could be made.

It never goes back, and stands still through a restart, a sleep or a failure of the database. It
takes no notice of a wall clock that is set. Workers and replicas agree on it through one row of the
database, where the furthest reading wins.
"""

import math
import threading
import time

import sqlalchemy as sa

from service.problems import ProblemError
from service.storage.database import Database
from service.storage.schema import classes, clock, games

TICK = 1  # seconds between a worker's calls of `keep`
_LONGEST_STEP = 3  # more between two readings means that the process was not running
_RECONNECTING = 3  # after an outage, the seconds that pages need to come back
_IDLE, _IDLE_BEAT = 3600, 10  # so long after the last move, the row is written only this often
_BRIEF = 60  # a shorter break is not worth adding to the age of every table
_LONGEST_BREAK = 7 * 86_400  # a longer one can't be told from a wrong date


class GameClock:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._seconds: float | None = None
        self._read_at = 0.0
        self._runs_from, self._runs_until = 0.0, math.inf  # by the monotonic clock

    def _stored(self) -> sa.Row[float, float, float | None] | None:
        """Returns the clock's row, with the time of the latest move."""
        latest = sa.select(sa.func.max(games.c.touched_at)).scalar_subquery().label("latest")
        with self._database.reading() as connection:
            return connection.execute(sa.select(clock.c.seconds, clock.c.wall, latest)).first()

    def _first_reading(self) -> float:
        if (row := self._stored()) is None:
            return time.time()  # as an older release's games have it
        self._runs_from = time.monotonic() + _RECONNECTING
        return float(max(row.seconds, row.latest or 0))

    def _advance(self, at_least: float) -> float:
        with self._lock:
            last, self._read_at = self._read_at, time.monotonic()
            if self._seconds is not None:
                if self._read_at - last > _LONGEST_STEP:
                    self._runs_from = self._read_at + _RECONNECTING
                step = max(0, min(self._read_at, self._runs_until) - max(last, self._runs_from))
                at_least = max(at_least, self._seconds + step)
            self._seconds = at_least
            return at_least

    def now(self) -> float:
        return self._advance(self._first_reading() if self._seconds is None else 0)

    def keep(self) -> None:
        """Catches up with the other workers. The clock stops if the database fails or stalls."""
        self.now()
        self._runs_until = min(self._runs_until, time.monotonic() + TICK)
        try:
            self._beat()
        except ProblemError:
            self._runs_until = min(self._runs_until, time.monotonic())
            raise
        self.now()
        if time.monotonic() >= self._runs_until:
            self._runs_from = time.monotonic() + _RECONNECTING
        self._runs_until = math.inf

    def _beat(self) -> None:
        row = self._stored()
        now, wall = self._advance(row.seconds if row else 0), time.time()
        if row is None:
            first = self._database.upsert(clock).values(id=1, seconds=now, wall=wall)
            self._database.write(first.on_conflict_do_nothing())
            return
        is_idle = row.latest is None or now - row.latest > _IDLE
        if max(now - row.seconds, abs(wall - row.wall)) < (_IDLE_BEAT if is_idle else TICK / 2):
            return
        missed = (wall - row.wall) - (now - row.seconds)
        beat = clock.update().filter_by(wall=row.wall).values(seconds=now, wall=wall)
        with self._database.writing() as connection:
            if connection.execute(beat).rowcount and _BRIEF < abs(missed) <= _LONGEST_BREAK:
                # A night's sleep is no time at the table, but names are kept by the calendar.
                for kept in (classes, games):
                    connection.execute(kept.update().values(touched_at=kept.c.touched_at - missed))
