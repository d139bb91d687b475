"""A small pool of low-priority processes for hints, bots and large batches.

Threads are for waiting. Thinking in one would stall every other request of its worker.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, lru_cache
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from cache.layered import LayeredLexicon, Lexicons
from game.hints.vocabulary import Vocabulary
from service.problems import ProblemError

_MOST_WAITING = 64
_LONGEST_WAIT = 15  # seconds in the queue, after which the client has surely given up

_P = ParamSpec("_P")
_R = TypeVar("_R")

_lexicons = cache(Lexicons)


@lru_cache(maxsize=1)
def _vocabulary(lexicon: LayeredLexicon) -> Vocabulary:
    return Vocabulary(lexicon)


def process_vocabulary(data_dir: Path) -> Vocabulary:
    """The current vocabulary, for a process that has no app of its own."""
    return _vocabulary(_lexicons(data_dir).current())


def deadline(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def _begin() -> None:
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:  # or a killed worker would leave this process behind
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def _run(data_dir: Path, asked_at: float, job: Callable[..., _R], args: tuple[object, ...]) -> _R:
    if time.time() - asked_at > _LONGEST_WAIT:
        raise CancelledError
    return job(process_vocabulary(data_dir), *args)


def _busy() -> ProblemError:
    detail = "The referee has too many searches waiting. Try again shortly."
    return ProblemError(503, "busy", detail, headers={"Retry-After": "2"})


class Thinkers:
    """The processes start on first use, so never before gunicorn has forked."""

    def __init__(self, data_dir: Path, processes: int) -> None:
        self._data_dir, self._processes = data_dir, processes
        self._places = threading.BoundedSemaphore(_MOST_WAITING)
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._closed = False

    def _current(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._closed:
                raise _busy()
            if self._pool is None:
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self._processes, context, _begin)
            return self._pool

    def think(
        self, job: Callable[Concatenate[Vocabulary, _P], _R], /, *args: _P.args, **_: _P.kwargs
    ) -> _R:
        if not self._places.acquire(blocking=False):
            raise _busy()
        try:
            for _attempt in range(2):  # a process may have been killed; one fresh pool is tried
                pool = self._current()
                try:
                    return pool.submit(_run, self._data_dir, time.time(), job, args).result()
                except BrokenProcessPool:
                    with self._lock:
                        self._pool = None if self._pool is pool else self._pool
                except CancelledError:
                    break
            raise _busy()
        finally:
            self._places.release()

    def close(self) -> None:
        """Without waiting: a bot whose thought is cut short has its turn again later."""
        with self._lock:
            pool, self._pool, self._closed = self._pool, None, True
        if pool:
            for process in list(pool._processes.values()):
                process.kill()
            pool.shutdown(cancel_futures=True)
