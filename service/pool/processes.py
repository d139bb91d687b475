"""A small pool of low-priority processes for hints, bots, large batches and sheets.

A long search in a thread would hold the GIL, and stall every other request of its worker.
"""

import ctypes
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from multiprocessing.context import SpawnContext, SpawnProcess
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from cache.local.layered import Lexicons
from molscrabble.answers import Answers
from molscrabble.tile_sets import TileSets
from service.pool.queue import FairQueue, busy

_ROUND_SECONDS = 0.6  # in which everyone who waits should have had a turn
_LEAST_THOUGHT = 0.02
_RUN_SECONDS, _RUN_ITEMS = 0.1, 1000
_GIVING_WAY = "giving way"  # the one sharer of all the work that no table waits for
_PATIENCE_GIVING_WAY = 90  # seconds

_Args = TypeVarTuple("_Args")
_I = TypeVar("_I")
_R = TypeVar("_R")

_lexicons = cache(Lexicons)


def process_answers(data_dir: Path, tile_sets: TileSets) -> Answers:
    """Returns the `Answers` for a process that has no app. They never ask PubChem."""
    return Answers(_lexicons(data_dir).current, tile_sets)


def deadline(seconds: float) -> Callable[[], bool]:
    """Returns a function that says whether so many seconds have passed."""
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


@cache
def _lower_priority() -> None:
    """Lowers this process's priority. Before its first job, that could starve it of a start."""
    if sys.platform == "win32":
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)


def _begin() -> None:
    """Makes a new process exit when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:  # or a killed worker would leave this process behind
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def _run(answers: Callable[[], Answers], job: Callable[..., _R], args: tuple[object, ...]) -> _R:
    try:
        return job(answers(), *args)
    finally:
        _lower_priority()


def _short_run(answers: Answers, job: Callable[[Answers, _I], _R], items: Sequence[_I]) -> list[_R]:
    """Returns the results of as many items as fit in a tenth of a second, and at least one."""
    done, is_over = [], deadline(_RUN_SECONDS)
    for item in items:
        done.append(job(answers, item))
        if is_over():
            break
    return done


class _Spawner(SpawnContext):
    """Lists the processes that it makes. An executor can't kill its own before Python 3.14."""

    def __init__(self) -> None:
        self.made: list[SpawnProcess] = []

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]  # noqa: N802
        self.made.append(process := SpawnProcess(**options))
        return process


class Pool:
    """Runs jobs in other processes, which start on first use, after gunicorn has forked."""

    def __init__(self, data_dir: Path, tile_sets: TileSets, processes: int) -> None:
        self._answers, self._processes = partial(process_answers, data_dir, tile_sets), processes
        self._queue = FairQueue(processes)
        self._side_queue = FairQueue(max(1, processes - 1), _PATIENCE_GIVING_WAY)
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._spawner = _Spawner()
        self._closed = False

    def _current(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._closed:
                raise busy()
            if self._pool is None:
                self._spawner = _Spawner()
                self._pool = ProcessPoolExecutor(self._processes, self._spawner, _begin)
            return self._pool

    def _submit(self, job: Callable[..., _R], args: tuple[object, ...]) -> _R:
        for _attempt in range(2):  # a process may have been killed; one fresh pool is tried
            pool = self._current()
            try:
                return pool.submit(_run, self._answers, job, args).result()
            except BrokenProcessPool:
                with self._lock:
                    self._pool = None if self._pool is pool else self._pool
            except CancelledError:
                break
        raise busy()

    def run(self, sharer: str, job: Callable[[Answers, *_Args], _R], *args: *_Args) -> _R:
        """Returns a job's result. `sharer` is the table or address whose share of time it uses."""
        with self._queue.turn(sharer):
            return self._submit(job, args)

    def _run_aside(self, sharer: str, job: Callable[[Answers, *_Args], _R], *args: *_Args) -> _R:
        with self._side_queue.turn(sharer):
            return self.run(_GIVING_WAY, job, *args)

    def each(
        self,
        sharer: str,
        job: Callable[[Answers, _I], _R],
        items: Sequence[_I],
        gives_way: bool = False,
    ) -> Iterator[_R]:
        """Yields each item's result, working in short runs so that hints and bots get a turn.

        Work that `gives_way` waits in a queue of its own. However much of it there is, it then
        has the share of a single table, and hurries no search.
        """
        done, run = 0, self._run_aside if gives_way else self.run
        while rest := items[done : done + _RUN_ITEMS]:
            results: list[_R] = run(sharer, _short_run, job, rest)
            done += len(results)
            yield from results

    def think(
        self, sharer: str, job: Callable[[Answers, float, *_Args], _R], backlog: int, *args: *_Args
    ) -> _R:
        """Runs a search that can stop early, and allows it fewer seconds when more are waiting.

        `backlog` counts those that wait elsewhere than in the queue, as bots do.
        """
        with self._queue.turn(sharer):
            waiting = (self._queue.length_without(_GIVING_WAY) + backlog) / self._processes
            share = max(_LEAST_THOUGHT, _ROUND_SECONDS / (waiting + 1)) if waiting else math.inf
            return self._submit(job, (share, *args))

    def close(self) -> None:
        """Kills the processes, even in mid-job. An interrupted bot takes its turn again later."""
        with self._lock:
            pool, self._pool, self._closed = self._pool, None, True
        if pool:
            for process in self._spawner.made:
                if process.pid:  # it has started
                    process.kill()
            pool.shutdown(cancel_futures=True)
