"""Runs the app under gunicorn."""

import gc
import os
import resource
import signal
import socket
import threading
from contextlib import suppress
from typing import Any

from flask import Flask
from gunicorn import glogging, http, util
from gunicorn.app.base import BaseApplication
from gunicorn.workers.gthread import ThreadWorker
from pydantic_core import to_json

from service.app import create_app
from service.logs import logging_config
from service.problems import MEDIA_TYPE, ProblemError
from service.services import Services
from service.settings import Settings
from service.tables.streams import MAX_STREAMS

THREADS = MAX_STREAMS + 100  # most of them only wait on an event stream
_LONGEST_LINE = 16_384  # a formula's 1,000 characters may take 12,000 once encoded


def _write_problem(client: socket.socket, status: int, reason: str, message: str) -> None:
    """Stands in for gunicorn's HTML page, for requests too broken to reach the app."""
    body = to_json(ProblemError(status, "bad_request", message[:200] or reason).body)
    head = f"HTTP/1.1 {status} {reason}\r\nConnection: close\r\nContent-Type: {MEDIA_TYPE}\r\n"
    with suppress(OSError):
        util.write_nonblock(client, f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)


class Worker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> object:
        """gunicorn waits for a client to hang up in its one accepting thread, stalling the rest."""
        kept = super().handle(conn)
        if not kept:
            with suppress(OSError):
                util.close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return kept


class _Logger(glogging.Logger):  # type: ignore[misc]
    def access(self, *_: object) -> None:
        """The middleware logs requests. gunicorn would prepare its own line only to drop it."""


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self._app, self._options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


def worker_options(host: str, port: int, workers: int) -> dict[str, Any]:
    return {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers,
        "worker_class": Worker,
        "threads": THREADS,
        "worker_connections": 2 * THREADS,
        "keepalive": 15,
        "graceful_timeout": 10,
        "limit_request_line": _LONGEST_LINE,
        "control_socket_disable": True,
        "proc_name": "molscrabble",
    }


def serve(settings: Settings, host: str, port: int, workers: int | None) -> None:
    """The app is made here and then forked, so workers share the lexicon's memory."""
    services = Services(settings)
    app = create_app(services)
    _ = services.lexicons.shipped.neighbours  # built once, and not in each worker
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # each stream is an open file
    wanted = 4 * THREADS if hard == resource.RLIM_INFINITY else min(hard, 4 * THREADS)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

    def begin(worker: Any) -> None:
        def stop(*arguments: object) -> None:
            threading.Thread(target=services.streams.close).start()
            worker.handle_exit(*arguments)

        signal.signal(signal.SIGTERM, stop)
        services.start()
        services.warm_up(delay=1)

    def end(_server: object, worker: Any) -> None:
        if worker.pid == os.getpid():
            services.close()

    gc.freeze()
    gc.enable()
    util.write_error = _write_problem
    http.message.MAX_REQUEST_LINE = _LONGEST_LINE  # gunicorn offers only 8,190, or no limit
    options = worker_options(host, port, workers or min(os.cpu_count() or 1, 4)) | {
        "logconfig_dict": logging_config(settings.log_level),
        "logger_class": _Logger,
        "post_worker_init": begin,
        "worker_exit": end,
    }
    Gunicorn(app, options).run()
