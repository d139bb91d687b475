"""A queue for the pool's processes, in which whoever has had least of their time goes next."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from service.problems import ProblemError

_MOST_FOR_ONE, _MOST_IN_ALL = 64, 256
_LONGEST_WAIT = 15  # seconds, after which the client has surely given up
_LONGEST_START = 120  # the same while the first job is still starting a process


def busy() -> ProblemError:
    detail = "The referee has too many searches waiting. Try again shortly."
    return ProblemError(503, "busy", detail, headers={"Retry-After": "2"})


class FairQueue:
    """Shares out places among sharers: tables or clients' addresses. Each one's jobs keep order."""

    def __init__(self, places: int, patience: float = _LONGEST_WAIT) -> None:
        self._free, self._patience, self._has_run = places, patience, False
        self._changed = threading.Condition()
        self._waiting: dict[str, deque[object]] = {}
        self._used: dict[str, float] = {}  # seconds, since the queue was last empty

    @property
    def length(self) -> int:
        with self._changed:
            return sum(map(len, self._waiting.values()))

    def length_without(self, sharer: str) -> int:
        with self._changed:
            return self.length - len(self._waiting.get(sharer, ()))

    def _is_next(self, ticket: object) -> bool:
        neediest = min(self._waiting, key=lambda sharer: self._used[sharer])
        return self._free > 0 and self._waiting[neediest][0] is ticket

    def _enter(self, sharer: str) -> None:
        if self.length >= _MOST_IN_ALL or len(self._waiting.get(sharer, ())) >= _MOST_FOR_ONE:
            raise busy()
        # Being idle earns no credit, or a newcomer would have the processes to itself.
        # Equals go in the order in which they came, so that newcomers can't starve anyone.
        least = min((self._used[other] for other in self._waiting), default=0)
        self._used[sharer] = max(self._used.get(sharer, 0), least)
        self._waiting.setdefault(sharer, deque()).append(ticket := object())
        try:
            patience = self._patience if self._has_run else _LONGEST_START
            if not self._changed.wait_for(lambda: self._is_next(ticket), patience):
                raise busy()
            self._free -= 1
        finally:
            self._waiting[sharer].remove(ticket)
            if not self._waiting[sharer]:
                del self._waiting[sharer]
            self._changed.notify_all()

    @contextmanager
    def turn(self, sharer: str) -> Iterator[None]:
        """Waits for a place and holds it. Raises a 503 if the queue is full or too slow."""
        with self._changed:
            self._enter(sharer)
        began = time.monotonic()
        try:
            yield
        finally:
            with self._changed:
                self._free, self._has_run = self._free + 1, True
                self._used[sharer] = self._used.get(sharer, 0) + time.monotonic() - began
                self._used = {other: self._used[other] for other in (sharer, *self._waiting)}
                if not self._waiting:
                    self._used.clear()
                self._changed.notify_all()
