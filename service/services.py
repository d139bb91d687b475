"""Holds the objects that the routes work with, so that nothing is global."""

import threading
from contextlib import suppress

from cache.local.layered import Lexicons
from cache.shipped.lexicon import ShippedLexicon
from molscrabble.lookup.hits import build_indexes
from service.answers import open_answers
from service.classes.hosting import ClassHosting
from service.monitoring.metrics import Metrics
from service.pool.jobs import warm_up
from service.pool.processes import Pool
from service.pool.queue import FairQueue
from service.problems import ProblemError
from service.settings import Settings
from service.tables.hosting import Hosting
from service.tables.steward import Steward
from service.tables.streams import Streams


class Services:
    """One app's objects. Until `start` it has no thread or writable file, so it can be forked."""

    def __init__(self, settings: Settings, shipped: ShippedLexicon | None = None) -> None:
        self.settings = settings
        self.lexicons = Lexicons(settings.data_dir, shipped)
        self.answers = open_answers(settings, self.lexicons)
        self.metrics = Metrics()
        self.pool = Pool(settings.data_dir, self.answers.tile_sets, settings.search_processes)
        self.workbooks = FairQueue(1)  # each takes a process while it is opened or saved
        self.hosting = Hosting(settings, self.lexicons)
        self.classes = ClassHosting(self.hosting)
        self.streams = Streams()
        self._steward: Steward | None = None

    def start(self) -> None:
        """Begins the background duties. Each worker calls this for itself."""
        self._steward = Steward(self.settings, self.hosting, self.streams, self.pool)

    def warm_up(self, delay: float) -> None:
        """Indexes the names and starts the pool, after a delay in which the first verdicts go."""

        def prepare() -> None:
            build_indexes(self.lexicons.current())
            with suppress(ProblemError, RuntimeError):  # the worker may already be stopping
                self.pool.run("", warm_up)

        if self.settings.warm_up:
            timer = threading.Timer(delay, prepare)
            timer.daemon = True
            timer.start()

    def close(self) -> None:
        self.streams.close()
        self.pool.close()
        if self._steward:
            self._steward.stop()
        self.hosting.database.close()
