"""Requests that are begun and never finished, under each web server."""

import resource
import socket
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.measuring import report
from service.settings import Settings
from tests.serving import SERVERS, Server

_COUNT = 1100
_HALVES = (
    b"GET /healthz HTTP/1.1\r\nHo",
    b"POST /v1/verdicts HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{",
)


def _measure(name: str, server: Server, stack: ExitStack) -> None:
    clients, waits = [], []
    for number in range(1, _COUNT + 1):
        clients.append(
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
        )
        clients[-1].sendall(_HALVES[number % 2])
        sent = time.perf_counter()
        if number % 100 == 0:
            server.get("/healthz").raise_for_status()
            waits.append(time.perf_counter() - sent)
    report(f"{name}: slowest /healthz among {_COUNT:,} half-sent requests", max(waits), "s", most=1)
    for client in clients:
        with suppress(ConnectionError):
            while client.recv(4096):
                pass
    allowed = Settings().request_timeout + 1
    report(f"{name}: until the last is closed", time.perf_counter() - sent, "s", most=allowed)


def run() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, hard))
    for name in SERVERS:
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder) / "data", workers=1, server=name) as server,
            ExitStack() as stack,
        ):
            _measure(name, server, stack)
