"""Runs the app under waitress, in one process, with the limits and errors that gunicorn has.

What is marked "No setting" relies on waitress's inner workings, so pyproject.toml pins its version.
"""

import logging
import select
import signal
import socket
import sys
import time
from collections.abc import Iterable
from itertools import islice
from multiprocessing import resource_tracker
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import create_server, wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser, ParsingError
from waitress.task import ErrorTask, WSGITask
from werkzeug.wsgi import ClosingIterator

from service.api.routing import MAX_BODY, body_too_large, refusal_response
from service.http import connections
from service.http.connections import Listener, malformed
from service.http.middleware import REFUSAL_KEY
from service.problems import ProblemError, internal_error
from service.services import Services

_MOST_SELECTED = 500  # Windows' select takes 512 sockets
_MOST_ACCEPTED = 50  # in one turn; few enough that each is read before it could be crowded out


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    def parse_header(self, header_plus: bytes) -> None:
        """No setting: waitress would take any version, and hang up on what it can't convert."""
        try:
            super().parse_header(header_plus)
        except ValueError as error:
            raise ParsingError("The URL or the Content-Length can't be read.") from error
        if not self.version.startswith("1."):
            raise ParsingError("The request line must end in the version HTTP/1.1 or HTTP/1.0.")


class _Task(WSGITask):  # type: ignore[misc]
    def finish(self) -> None:
        """No setting: waitress would send a last chunk after the answer to a HEAD."""
        if self.request.command == "HEAD":
            self.write(b"")
        else:
            super().finish()


def _as_problem(error: Any, start: bytes) -> ProblemError:
    """Returns the problem for one of waitress's errors, given how its request began."""
    match error.code:
        case 413:
            return body_too_large()
        case 431 if b"\n" not in start[: connections.LONGEST_LINE]:
            return connections.line_too_long()
        case 431:
            return malformed("The headers are too long.", 431)
        case 500:
            return internal_error(RuntimeError(error.body))
    return malformed(error.body)


class _ProblemTask(ErrorTask):  # type: ignore[misc]
    def execute(self) -> None:
        """No setting: waitress would answer a request that it can't parse in plain text."""
        if client := self.channel.socket:
            client.refuse(_as_problem(self.request.error, client.start))
        self.wrote_header = self.close_on_finish = True


class _Channel(HTTPChannel):  # type: ignore[misc]
    parser_class, task_class, error_task_class = _Parser, _Task, _ProblemTask


def _fault_of_head(environ: WSGIEnvironment) -> ProblemError | None:
    """Returns the problem with a request that gunicorn would refuse and waitress lets through."""
    headers = [value for name, value in environ.items() if name.startswith("HTTP_")]
    if len(headers) > connections.MOST_HEADERS:
        return malformed(f"There are over {connections.MOST_HEADERS} headers.", 431)
    if any(len(value) > connections.LONGEST_HEADER for value in headers):
        return malformed("A header is too long.", 431)
    if environ.get("HTTP_EXPECT", "100-continue").lower() != "100-continue":
        return malformed("Only Expect: 100-continue is understood.", 417)
    return connections.fault_of_target(environ["REQUEST_URI"], environ)


class _Waitress:
    def __init__(self, app: WSGIApplication, listener: Listener) -> None:
        self._app, self._listener = app, listener
        self._sockets: dict[int, Any] = {}
        self._threads = 4
        self._server = create_server(
            self._answer,
            self._sockets,
            sockets=[listener],
            threads=self._threads,
            ident="",
            clear_untrusted_proxy_headers=False,  # the app decides whether to believe them
            connection_limit=2 * connections.ANSWERING,
            backlog=2048,
            channel_timeout=10**9,  # the listener does this, by a clock that can't jump
            log_socket_errors=False,
            # To stop reading sooner would reset the client before it saw its 413.
            max_request_body_size=16 * MAX_BODY,
            max_request_header_size=connections.MOST_READ,
            recv_bytes=1 << 16,
            # Past these sizes waitress uses files, and verdicts must go on when the disk is full.
            inbuf_overflow=2 * MAX_BODY,
            outbuf_overflow=64 * MAX_BODY,
        )
        self._server.channel_class = _Channel
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        client = self._listener.connections.get((environ["REMOTE_ADDR"], environ["REMOTE_PORT"]))
        if not (client and client.arrived()):  # it has been refused, so this goes to no one
            return refusal_response(malformed(""))(environ, start_response)
        environ[REFUSAL_KEY] = _fault_of_head(environ)
        return ClosingIterator(self._app(environ, start_response), client.wait)

    def turn(self) -> bool:
        """Waits once for the sockets, and returns whether any answer was still under way.

        No setting: waitress's own loop hands every socket to select, which Windows can't take, and
        it starts all its threads at once.
        """
        for channel in list(self._server.active_channels.values()):
            if channel.socket and channel.socket.is_ended:
                channel.handle_close()
        channels = list(self._server.active_channels.values())
        if self._threads < min(len(channels) + 1, connections.ANSWERING):
            self._threads = len(channels) + 1
            self._server.task_dispatcher.set_thread_count(self._threads)
        is_busy = not all(channel.readable() for channel in channels)
        if hasattr(select, "poll"):
            wasyncore.poll2(connections.TICK_SECONDS, self._sockets)
        else:  # an open event stream is neither readable nor writable
            items = list(self._sockets.items())
            watched = ((key, each) for key, each in items if each.readable() or each.writable())
            wasyncore.poll(connections.TICK_SECONDS, dict(islice(watched, _MOST_SELECTED)))
        # waitress accepts one client in a turn, and with hundreds open a queue of them would wait.
        for known in range(len(channels), len(channels) + _MOST_ACCEPTED):
            if len(self._server.active_channels) <= known or not self._server.readable():
                break
            self._server.handle_accept()
        return is_busy

    def finish(self, seconds: int) -> None:
        """Takes no more connections, and gives the requests under way some time."""
        self._server.accepting = False
        end = time.monotonic() + seconds
        while self.turn() and time.monotonic() < end:
            pass


def _stop_signals() -> list[signal.Signals]:
    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGBREAK]
    under_nohup = signal.signal(signal.SIGHUP, signal.SIG_IGN) == signal.SIG_IGN
    resource_tracker.ensure_running()  # now, so that it lasts until the pool has closed
    return [signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])]


def run(app: WSGIApplication, services: Services, plain: socket.socket, stop_seconds: int) -> None:
    """Serves until stopped."""
    server, stops = _Waitress(app, Listener(plain, app, services.settings.request_timeout)), []
    for number in _stop_signals():
        signal.signal(number, lambda number, _frame: stops.append(number))
    services.start()
    services.warm_up(delay=1)
    try:
        while not stops:
            server.turn()
        services.streams.close()
        server.finish(stop_seconds)
    finally:
        services.close()
