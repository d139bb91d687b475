"""Keeps a lookup within its time, whatever it waits for.

A timeout of requests holds for one read of the socket, so a trickle never trips it. Nothing limits
the wait for a host's address, and requests-cache waits without end for a locked file.
"""

import socket
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

import requests
from requests.adapters import HTTPAdapter

_T = TypeVar("_T")

MOST_AT_ONCE = 32  # threads in one process: eight seconds' worth of requests
_threads = threading.BoundedSemaphore(MOST_AT_ONCE)


def within(left: Callable[[], float], step: Callable[[], _T]) -> _T:
    """Returns what a step returns, or raises requests.Timeout once no seconds are `left`.

    The step has its own thread, which is no executor's since those keep a process from ending.
    """
    outcome = Future[_T]()

    def run() -> None:
        try:
            outcome.set_result(step())
        except Exception as error:
            outcome.set_exception(error)
        finally:
            _threads.release()

    if _threads.acquire(timeout=left()):
        threading.Thread(target=run, name="pubchem", daemon=True).start()
        with suppress(TimeoutError):
            return outcome.result(left())
    raise requests.Timeout("the time is up")


class HangingUp(HTTPAdapter):
    """An adapter whose `close` also ends the connections that other threads are waiting on."""

    def __init__(self) -> None:
        super().__init__()
        self._sockets: list[socket.socket] = []
        self._lock, self._is_closed = threading.Lock(), False

    def _keep(self, connected: socket.socket) -> socket.socket:
        with self._lock:
            if self._is_closed:
                connected.close()
                raise ConnectionAbortedError("the lookup is over")
            # A copy, since TLS takes the original over.
            self._sockets.append(
                socket.fromfd(connected.fileno(), connected.family, connected.type)
            )
        return connected

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        keep = self._keep

        class Kept(type(pool).ConnectionCls):  # type: ignore[misc]
            def _new_conn(self) -> socket.socket:
                return keep(super()._new_conn())

        pool.ConnectionCls = Kept
        return pool

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            while self._sockets:
                with self._sockets.pop() as copy, suppress(OSError):
                    copy.shutdown(socket.SHUT_RDWR)
        super().close()


def impatient(left: Callable[[], float]) -> type[sqlite3.Connection]:
    """Returns a kind of SQLite connection that waits for a lock only for the seconds `left`."""

    class Impatient(sqlite3.Connection):
        def execute(self, statement: str, values: Any = (), /) -> sqlite3.Cursor:
            super().execute(f"PRAGMA busy_timeout = {int(left() * 1000)}")
            try:
                return super().execute(statement, values)
            except sqlite3.OperationalError as error:
                if statement.startswith("BEGIN"):  # which requests-cache would try again
                    raise sqlite3.DatabaseError(*error.args) from error
                raise

    return Impatient
