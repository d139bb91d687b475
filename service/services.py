"""What the routes work with. The app factory makes one of these; nothing is global."""

import threading
from contextlib import suppress

from cache.layered import Lexicons
from cache.shipped import ShippedLexicon
from service.boxes import Boxes
from service.jobs import warm_up
from service.metrics import Metrics
from service.problems import ProblemError
from service.settings import Settings
from service.tables.hosting import Hosting
from service.tables.steward import Steward
from service.tables.streams import Streams
from service.thinking import Thinkers


class Services:
    """Making one starts no thread and opens no file for writing, so it can be forked."""

    def __init__(self, settings: Settings, shipped: ShippedLexicon | None = None) -> None:
        self.settings = settings
        self.boxes = Boxes(settings)
        self.lexicons = Lexicons(settings.data_dir, shipped)
        self.metrics = Metrics()
        self.thinkers = Thinkers(settings.data_dir, settings.search_processes)
        self.hosting = Hosting(settings, self.lexicons)
        self.streams = Streams()
        self._steward: Steward | None = None

    def start(self) -> None:
        """Begins the background duties. Each worker calls this for itself."""
        self._steward = Steward(self.settings, self.hosting, self.streams, self.thinkers)

    def warm_up(self, delay: float) -> None:
        """Readies the search before the first hint asks, but after the first verdicts."""

        def think() -> None:
            with suppress(ProblemError, RuntimeError):  # the worker may already be stopping
                self.thinkers.think(warm_up)

        timer = threading.Timer(delay, think)
        timer.daemon = True
        timer.start()

    def close(self) -> None:
        self.streams.close()
        self.thinkers.close()
        if self._steward:
            self._steward.stop()
        self.hosting.database.close()
