"""Limits how long, and on how many clients, a web server waits for a request.

Neither gunicorn nor waitress has a setting for that. So both are given a listening socket whose
connections time themselves, and which needs no knowledge of the server.
"""

import logging
import re
import socket
import threading
import time
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.http import http_date

from service.http.middleware import REFUSAL_KEY
from service.problems import ProblemError
from service.tables.streams import MAX_STREAMS

ANSWERING = MAX_STREAMS + 100  # requests at once in one worker; most only wait on an event stream
MOST_UNFINISHED = 400  # connections that a worker waits on; one more closes the oldest
KEEP_ALIVE_SECONDS = 15
STOP_SECONDS = 10
TICK_SECONDS = 0.25
LONGEST_LINE = 16_384  # a formula's 1,000 characters may take 12,000 once encoded
LONGEST_HEADER, MOST_HEADERS = 8190, 100
MOST_READ = 1 << 18  # of a line that is too long, to reach the headers that its answer depends on

_KEPT = 2 * LONGEST_LINE  # bytes from the start of a request, likewise
_HEADER = re.compile(r"\n([A-Za-z-]+):([ -~]*)(?=\r)")
_HOST = re.compile(r"(?:[\w.~%-]+|\[[\w:.%]+\])(?::[0-9]*)?", re.ASCII)

_NO_WAIT = getattr(socket, "MSG_DONTWAIT", 0)  # Windows lacks it, but waitress never blocks

_log = logging.getLogger(__name__)


def malformed(detail: str, status: int = 400) -> ProblemError:
    return ProblemError(status, "bad_request", detail[:200])


def line_too_long() -> ProblemError:
    return malformed(f"The request line's URL is over {LONGEST_LINE:,} characters.", 414)


def fault_of_target(url: str, environ: WSGIEnvironment) -> ProblemError | None:
    """Returns the problem with a request's URL or host, which both servers let through."""
    if len(url) > LONGEST_LINE:
        return line_too_long()
    if "HTTP_HOST" in environ and not _HOST.fullmatch(environ["HTTP_HOST"]):
        return malformed("The Host header is not one host's name or address.")
    return None


def _what_came(start: bytes) -> WSGIEnvironment:
    """Returns the method and the whole headers in the start of a request, however broken it is."""
    head = start.lstrip().partition(b"\r\n\r\n")
    text = (head[0] + head[1]).decode("latin-1")
    headers = {
        f"HTTP_{name.upper().replace('-', '_')}": value.strip()
        for name, value in _HEADER.findall(text)
    }
    return headers | {"REQUEST_METHOD": text.partition(" ")[0]}


def _timed_out(detail: str) -> ProblemError:
    return ProblemError(408, "request_timeout", detail)


class ClientSocket(socket.socket):
    """A client's socket. The server calls `arrived` once it has read a whole request."""

    def __init__(self, client: socket.socket, address: str, listener: "Listener") -> None:
        super().__init__(client.family, client.type, client.proto, client.detach())
        self._address, self._listener = address, listener
        self.is_partway = False  # some of a request has come, and not all
        self.start = b""  # of that request
        self.is_ended = False

    def wait(self) -> None:
        """Starts the wait for the client afresh."""
        with self._listener.lock:
            self.arrived()
            if not self.is_ended:
                self._listener.waiting[self] = time.monotonic()

    def arrived(self) -> bool:
        """Ends the wait. Returns False if it is too late, and the request must not be acted on."""
        with self._listener.lock:
            self._listener.waiting.pop(self, None)
            self.is_partway, self.start = False, b""
            return not self.is_ended

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        if not self.is_partway:
            self.wait()
        if data := super().recv(size, flags):
            self.is_partway = True
            self.start += data[: _KEPT - len(self.start)]
        else:
            self.end(malformed("The connection ended before the whole request had come."))
        return data

    def send(self, data: Any, flags: int = 0, /) -> int:
        """Sends, and renews the wait: a client that is still downloading is not idle."""
        with self._listener.lock:
            if self in self._listener.waiting and not self.is_partway:
                self.wait()
        return super().send(data, flags)

    def refuse(self, problem: ProblemError) -> None:
        """Answers a request that the server can't hand on, with the headers of any other answer."""
        if self.is_ended:
            return
        lines = []

        def begin(status: str, headers: list[tuple[str, str]], _error: Any = None) -> Any:
            headers += [("Date", http_date()), ("Connection", "close")]
            lines.extend([f"HTTP/1.1 {status}", *map(": ".join, headers), "", ""])

        environ = _what_came(self.start) | {"REMOTE_ADDR": self._address, REFUSAL_KEY: problem}
        body = b"".join(self._listener.app(environ, begin))
        # Not the detail, which may quote a path and so a table's id.
        _log.warning("Invalid request from ip=%s: %s", self._address, problem.body["title"])
        with suppress(OSError):
            super().send("\r\n".join(lines).encode() + body, _NO_WAIT)

    def end(self, problem: ProblemError | None = None) -> None:
        """Refuses any unfinished request, and shuts the connection for the server to close."""
        with self._listener.lock:
            # gunicorn sets a timeout only to discard the rest of a request that it has answered.
            if problem and self.is_partway and not self.gettimeout():
                self.refuse(problem)
            self.is_ended = True
            self.arrived()
            with suppress(OSError):
                self.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with self._listener.lock:  # or `end` might reach the next socket to get this one's number
            self.is_ended = True
            self.arrived()
            super().close()


class Listener(socket.socket):
    """Takes over a listening socket, and ends the connections that keep it waiting."""

    def __init__(self, plain: socket.socket, app: WSGIApplication, request_seconds: float) -> None:
        super().__init__(plain.family, plain.type, plain.proto, plain.detach())
        self.app, self._request_seconds = app, request_seconds
        self.lock = threading.RLock()
        self.waiting: dict[ClientSocket, float] = {}  # since when, oldest first
        self.connections = WeakValueDictionary[
            tuple[str, str], ClientSocket
        ]()  # by address and port
        threading.Thread(target=self._end_overdue, daemon=True).start()

    def accept(self) -> tuple[ClientSocket, Any]:
        client, address = super().accept()
        connection = ClientSocket(client, address[0], self)
        self.connections[address[0], str(address[1])] = connection
        with self.lock:
            while len(self.waiting) >= MOST_UNFINISHED:
                detail = "The request was still unfinished when a newer one needed its place."
                next(iter(self.waiting)).end(_timed_out(detail))
            connection.wait()
        return connection, address

    def end_idle(self) -> None:
        """Ends the connections that have no request. Browsers open such ones in advance."""
        with self.lock:
            for connection in [each for each in self.waiting if not each.is_partway]:
                connection.end()

    def _end_overdue(self) -> None:
        late = _timed_out(
            f"The whole request must arrive within {self._request_seconds:g} seconds."
        )
        while True:
            time.sleep(TICK_SECONDS)
            with self.lock:
                for connection, since in list(self.waiting.items()):
                    allowed = self._request_seconds if connection.is_partway else KEEP_ALIVE_SECONDS
                    if time.monotonic() - since > allowed:
                        connection.end(late)
