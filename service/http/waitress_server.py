"""Runs the app under waitress, in one process, with the limits and errors that gunicorn has."""

import logging
import select
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from itertools import islice
from multiprocessing import resource_tracker
from typing import Any

from flask import Flask
from pydantic_core import to_json
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask

from service.api.routing import MAX_BODY
from service.http import connections
from service.http.connections import malformed
from service.problems import MEDIA_TYPE, ProblemError
from service.services import Services

_MOST_SELECTED = 500  # Windows' select takes 512 sockets
_TICK = 0.25  # seconds; on Windows a signal does not interrupt select
_MOST_READ = 16 * MAX_BODY  # to stop reading sooner would reset the client before it saw its 413

_log = logging.getLogger(__name__)


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    error: Any

    def parse_header(self, header_plus: bytes) -> None:
        line, *headers = header_plus.split(b"\r\n")
        super().parse_header(header_plus)
        if len(line) > connections.LONGEST_LINE:
            self.refuse(malformed("The request line is too long.", 414))
        elif any(len(header) > connections.LONGEST_HEADER for header in headers):
            self.refuse(malformed("A header is too long.", 431))
        elif any(header.upper().startswith(b"SCRIPT_NAME:") for header in headers):
            self.refuse(malformed(connections.SCRIPT_NAME))
        elif "EXPECT" in self.headers and not self.expect_continue and self.version == "1.1":
            self.refuse(malformed("Only Expect: 100-continue is understood.", 417))

    def refuse(self, problem: ProblemError) -> None:
        self.error, self.completed = problem, True


class _ProblemTask(ErrorTask):  # type: ignore[misc]
    """Answers a request that is too broken to reach the app, in place of plain text."""

    def execute(self) -> None:
        error = self.request.error
        if isinstance(error, ProblemError):
            problem = error
        elif error.code == 413:
            problem = ProblemError(413, "body_too_large", "The body is over the limit of 1 MB.")
        else:
            problem = malformed(error.body, error.code)
        _log.warning("Invalid request from ip=%s: %s", self.channel.addr[0], problem.body["detail"])
        body = to_json(problem.body)
        self.status = f"{problem.status} {HTTPStatus(problem.status).phrase}"
        self.response_headers.append(("Content-Type", MEDIA_TYPE))
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):  # type: ignore[misc]
    """waitress times only silence, which a client that sends a byte now and then never reaches."""

    parser_class, error_task_class = _Parser, _ProblemTask
    request: _Parser | None  # the one that is still arriving

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.since = time.monotonic()  # when the present wait for the client began
        super().__init__(*arguments, **options)

    def received(self, data: bytes) -> object:
        if self.request is None:
            self.since = time.monotonic()
        return super().received(data)

    def send(self, data: bytes, do_close: bool = True) -> int:
        if sent := int(super().send(data, do_close)):
            self.since = time.monotonic()
        return sent

    def send_continue(self) -> None:
        if self.request and not self.request.error:  # waitress would forget that it had refused
            super().send_continue()

    def recv(self, buffer_size: int) -> bytes:
        """A client that only stopped sending can still be told that its body was cut short."""
        if (
            self.request
            and self.request.headers_finished
            and not self.socket.recv(1, socket.MSG_PEEK)
        ):
            self.give_up(malformed(connections.CUT_SHORT))
            return b""
        return bytes(super().recv(buffer_size))

    def give_up(self, why: ProblemError) -> None:
        """Closes the connection, with an answer if a request had begun."""
        if self.request and not self.total_outbufs_len:
            self.request.refuse(why)
            with suppress(ClientDisconnected):
                _ProblemTask(self, self.request).service()
            self.request.close()
        self.handle_close()


class _Threads:
    """waitress's own dispatcher would start all its threads at once."""

    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(connections.ANSWERING)

    def add_task(self, channel: _Channel) -> None:
        self.pool.submit(channel.service)


class _Server(TcpWSGIServer):  # type: ignore[misc]
    channel_class = _Channel

    def __init__(self, app: Flask, listener: socket.socket, request_seconds: float) -> None:
        self._request_seconds = request_seconds
        adjustments = Adjustments(
            ident="",
            clear_untrusted_proxy_headers=False,  # the app decides whether to believe them
            connection_limit=2 * connections.ANSWERING,
            backlog=2048,
            log_socket_errors=False,
            max_request_body_size=_MOST_READ,
            recv_bytes=1 << 16,
            # Past these sizes waitress uses files, and verdicts must go on when the disk is full.
            inbuf_overflow=2 * MAX_BODY,
            outbuf_overflow=64 * MAX_BODY,
        )
        about = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(
            app,
            _sock=listener,
            dispatcher=_Threads(),
            adj=adjustments,
            sockinfo=about,
            bind_socket=False,
        )

    def set_reuse_addr(self) -> None:
        """On Windows that option would let a second server take the same port."""

    def maintenance(self, now: float) -> None:
        """`turn` does this, by a clock that can't jump."""

    def _close_overdue(self) -> None:
        waiting = [channel for channel in self.active_channels.values() if not channel.requests]
        surplus, now = len(waiting) - connections.MOST_UNFINISHED, time.monotonic()
        if surplus > 0:
            waiting.sort(key=lambda channel: channel.since)
        for place, channel in enumerate(waiting):
            allowed = self._request_seconds if channel.request else connections.KEEP_ALIVE_SECONDS
            if now - channel.since > allowed:
                channel.give_up(connections.too_slow(allowed))
            elif place < surplus:
                channel.give_up(connections.crowded_out())

    def turn(self) -> None:
        """One round of waiting for sockets. An open event stream is not among them."""
        self._close_overdue()
        if hasattr(select, "poll"):
            wasyncore.poll2(_TICK, self._map)
        else:
            watched = (
                item for item in self._map.items() if item[1].readable() or item[1].writable()
            )
            wasyncore.poll(_TICK, dict(islice(watched, _MOST_SELECTED)))

    def finish(self) -> None:
        """Takes no more connections, and gives the requests under way some time."""
        wasyncore.dispatcher.close(self)
        end = time.monotonic() + connections.STOP_SECONDS
        while time.monotonic() < end and any(
            channel.requests or channel.total_outbufs_len
            for channel in self.active_channels.values()
        ):
            self.turn()
        for channel in list(self.active_channels.values()):
            channel.handle_close()
        self.task_dispatcher.pool.shutdown(wait=False, cancel_futures=True)


def _stop_signals() -> list[signal.Signals]:
    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGBREAK]
    under_nohup = signal.signal(signal.SIGHUP, signal.SIG_IGN) == signal.SIG_IGN
    resource_tracker.ensure_running()  # now, so that it lasts until the pool has closed
    return [signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])]


def run(app: Flask, services: Services, listener: socket.socket) -> None:
    """Serves until stopped."""
    server, stops = _Server(app, listener, services.settings.request_timeout), []
    for number in _stop_signals():
        signal.signal(number, lambda number, _frame: stops.append(number))
    services.start()
    services.warm_up(delay=1)
    try:
        while not stops:
            server.turn()
        services.streams.close()
        server.finish()
    finally:
        services.close()
