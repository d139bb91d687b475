"""A worker's background duties: news from other workers, clocks, bots, old tables and erasing."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from service.pool.jobs import bot_job
from service.pool.processes import Pool
from service.problems import ProblemError
from service.settings import Settings
from service.storage.classes import ID_PREFIX
from service.storage.clock import TICK
from service.storage.erasing import Eraser
from service.storage.games import DamagedError, StaleError, Table
from service.storage.limits import forget_old_attempts
from service.tables.hosting import Hosting
from service.tables.streams import Streams

_POLL, _TICK, _TIDY, _SWEEP = 0.05, 0.25, 5, 3600  # seconds
_LEASE = 5
_DAY = 86_400

_log = logging.getLogger(__name__)


class Steward:
    def __init__(self, settings: Settings, hosting: Hosting, streams: Streams, pool: Pool) -> None:
        self._settings, self._hosting, self._streams = settings, hosting, streams
        self._pool, self._store = pool, hosting.store
        self._stopped, self._bot_due = threading.Event(), threading.Event()
        self._eraser = Eraser(hosting.database, hosting.clock)
        hosting.on_change = self._changed
        self._threads = [
            threading.Thread(target=self._repeat, args=duty, daemon=True)
            for duty in (
                (hosting.clock.keep, TICK, self._stopped),
                (self._relay, _POLL, self._stopped),
                (self._attend, _TICK, self._bot_due),
                (self._attend, _TICK, self._bot_due),  # so that one long think holds up nobody
                (self.sweep, _SWEEP, self._stopped),
                (self._tidy, _TIDY, self._stopped),
            )
        ]
        for thread in self._threads:
            thread.start()

    def _changed(self, table: Table) -> None:
        self._streams.publish({table.id: table.game.version})
        if table.game.bot_to_move:
            self._bot_due.set()

    def _repeat(self, duty: Callable[[], object], seconds: float, wake: threading.Event) -> None:
        while not self._stopped.is_set():
            try:
                if duty():
                    continue
            except ProblemError:  # the database is away, and has logged why
                self._stopped.wait(1)
            except Exception:
                _log.exception("A background duty failed")
            if wake.wait(seconds) and not self._stopped.is_set():
                wake.clear()

    def _relay(self) -> None:
        """Polls the database for changes by other workers, and tells this one's streams."""
        if watched := self._streams.watched():
            versions = self._store.versions(watched)
            if class_ids := [name for name in watched if name.startswith(ID_PREFIX)]:
                versions |= self._hosting.classes.versions(class_ids)
            self._streams.publish({name: versions.get(name) for name in watched})

    def _attend(self) -> bool:
        game_id = self._store.claim_due(self._hosting.clock.now(), _LEASE)
        if game_id is None:
            return False
        try:
            table = self._hosting.open(game_id)  # which enforces the clock
        except DamagedError:
            self._store.set_aside(game_id)
            return True
        if level := table.game.bot_to_move:
            with suppress(StaleError):
                backlog = self._store.count_due(self._hosting.clock.now())
                move = self._pool.think(game_id, bot_job, backlog, table.game, level)
                self._hosting.apply(table, move)
        return True

    def sweep(self) -> None:
        forget_old_attempts(self._hosting.database)
        settings, now = self._settings, self._hosting.clock.now()
        for finished, days in ((False, settings.abandoned_days), (True, settings.finished_days)):
            if days and (removed := self._store.remove_untouched(now - days * _DAY, finished)):
                _log.info("Removed %d tables untouched for %d days", removed, days)
        days = settings.class_days
        if days and (removed := self._hosting.classes.remove_untouched(now - days * _DAY)):
            _log.info("Removed %d classes untouched for %d days", removed, days)

    def _tidy(self) -> None:
        self._eraser.tidy()

    def stop(self) -> None:
        self._stopped.set()
        self._bot_due.set()
        for thread in self._threads:
            thread.join(5)
