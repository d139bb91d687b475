"""gunicorn's threaded worker, with errors as problem+json and no stall on a slow client.

gunicorn reads a request in the thread that will answer it, and has no setting that limits the wait.
"""

import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from io import BytesIO
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn import http, util
from gunicorn.http import errors
from gunicorn.workers.gthread import ThreadWorker
from pydantic_core import to_json

from service.api.routing import MAX_BODY
from service.http import connections
from service.http.connections import malformed
from service.problems import MEDIA_TYPE, ProblemError

_STATUSES = {  # for the requests that gunicorn can't parse; any other gets 400
    errors.ForbiddenProxyRequest: 403,
    errors.LimitRequestLine: 414,
    errors.ExpectationFailed: 417,
    errors.LimitRequestHeaders: 431,
    errors.InvalidResponseHeader: 500,
    errors.InvalidResponseHeaderName: 500,
    errors.UnsupportedTransferCoding: 501,
}


class _Waiting:
    """The connections that threads are waiting on, oldest first."""

    def __init__(self) -> None:
        self._readers: dict[_Reader, None] = {}
        self._lock = threading.Lock()

    @contextmanager
    def on(self, reader: "_Reader") -> Iterator[None]:
        with self._lock:
            if len(self._readers) >= connections.MOST_UNFINISHED:
                oldest = next(iter(self._readers))
                del self._readers[oldest]
                oldest.give_up(connections.crowded_out())
            self._readers[reader] = None
        try:
            yield
        finally:
            with self._lock:
                self._readers.pop(reader, None)

    def drop_silent(self) -> None:
        with self._lock:
            for reader in self._readers:
                if not reader.heard:
                    reader.give_up(connections.crowded_out())


class _Reader:
    """Stands for a socket in gunicorn's parser, and allows each request so many seconds in all."""

    def __init__(self, client: socket.socket, waiting: _Waiting, seconds: float) -> None:
        self._client, self._waiting, self._seconds = client, waiting, seconds
        self._refusal: ProblemError | None = None
        self.heard = False
        self.begin()

    def begin(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    def give_up(self, why: ProblemError) -> None:
        self._refusal = why
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_RD)  # which wakes the thread that waits

    def _wait(self, size: int) -> bytes:
        with self._waiting.on(self):
            self._client.settimeout(max(self._deadline - time.monotonic(), 0.001))
            try:
                return self._client.recv(size)
            except TimeoutError:
                self.give_up(connections.too_slow(self._seconds))
                return b""
            finally:
                self._client.settimeout(None)

    def recv(self, size: int) -> bytes:
        try:
            data = self._client.recv(size, socket.MSG_DONTWAIT)
        except BlockingIOError:
            data = self._wait(size)
        if data:
            self.heard = True
        elif self._refusal and self.heard:  # a connection that never spoke is owed no answer
            raise self._refusal
        return data


def _with_whole_body(app: WSGIApplication) -> WSGIApplication:
    """Reads the body first, as waitress does, so that the app never meets a broken connection."""

    def read_first(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        stated = int(environ.get("CONTENT_LENGTH") or 0)
        if 0 < stated <= MAX_BODY or "HTTP_TRANSFER_ENCODING" in environ:
            try:
                body = environ["wsgi.input"].read(stated or MAX_BODY + 1)
            except OSError:
                raise malformed(connections.CUT_SHORT) from None
            if len(body) < stated:
                raise malformed(connections.CUT_SHORT)
            environ["wsgi.input"] = BytesIO(body)
        return app(environ, start_response)

    return read_first


class Worker(ThreadWorker):  # type: ignore[misc]
    def load_wsgi(self) -> None:
        super().load_wsgi()
        self.wsgi: WSGIApplication = _with_whole_body(self.wsgi)
        self._waiting = _Waiting()

    def murder_pending(self) -> None:
        """Browsers open connections in advance, and a stop should not wait for those."""
        super().murder_pending()
        if not self.alive:
            self._waiting.drop_silent()

    def handle(self, conn: Any) -> object:
        if conn.parser is None:
            conn.reader = _Reader(conn.sock, self._waiting, self.app.request_seconds)
            conn.parser = http.get_parser(self.cfg, conn.reader, conn.client)
            conn.data_ready = True  # the reader waits for the first byte too
        conn.reader.begin()
        kept = super().handle(conn)
        if not kept:  # gunicorn would wait for the client to hang up in its one accepting thread
            with suppress(OSError), self._waiting.on(conn.reader):
                util.close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return kept

    def _keepalive_after(self, conn: Any, keepalive: bool) -> bool:
        """This discards the rest of a body that was too large. A fault there gets no answer."""
        try:
            return bool(super()._keepalive_after(conn, keepalive))
        except (ProblemError, errors.ParseException):
            return False

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """Answers a request that is too broken to reach the app, in place of an HTML page."""
        if isinstance(exc, ProblemError):
            problem = exc
        elif isinstance(exc, errors.ConfigurationProblem):
            problem = malformed(connections.SCRIPT_NAME)
        elif isinstance(exc, errors.ParseException):
            problem = malformed(
                str(exc) or "The request is not HTTP.", _STATUSES.get(type(exc), 400)
            )
        else:
            problem = ProblemError(
                500, "internal_error", "The referee failed. Its log has the cause."
            )
            self.log.exception("Error handling request")
        self.log.warning("Invalid request from ip=%s: %s", addr[0], problem.body["detail"])
        body, status = to_json(problem.body), HTTPStatus(problem.status)
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
        head += f"Content-Type: {MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
        with suppress(OSError):
            client.send(head.encode() + body, socket.MSG_DONTWAIT)
