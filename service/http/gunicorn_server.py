"""Runs the app under gunicorn, in several processes. Windows can't."""

import logging
import os
import signal
import sys
import threading
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.http import message

from service.http import connections
from service.http.gunicorn_worker import Worker
from service.http.system_proxy import settle_proxy
from service.services import Services

THREADS = connections.ANSWERING + connections.MOST_UNFINISHED  # each starts when first needed


class _Arbiter(Arbiter):  # type: ignore[misc]
    """Stops when its terminal closes, unless under nohup. gunicorn would reload and carry on."""

    def handle_hup(self) -> None:
        if not self.app.under_nohup:
            self.handle_term()

    def handle_int(self) -> None:
        """Ctrl+C lets a move that is under way get its answer."""
        self.handle_term()


class Gunicorn(BaseApplication):  # type: ignore[misc]
    """Serves an app that already exists, with options given in code."""

    def __init__(self, app: Flask, options: dict[str, Any], request_seconds: float) -> None:
        self._app, self._options, self.request_seconds = app, options, request_seconds
        self.under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app

    def run(self) -> None:
        _Arbiter(self).run()


def worker_options(host: str, port: int, workers: int) -> dict[str, Any]:
    return {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers,
        "worker_class": Worker,
        "threads": THREADS,
        "worker_connections": THREADS + connections.ANSWERING,
        "keepalive": connections.KEEP_ALIVE_SECONDS,
        "graceful_timeout": connections.STOP_SECONDS,
        "limit_request_line": connections.LONGEST_LINE,
        "limit_request_field_size": connections.LONGEST_HEADER,
        "control_socket_disable": True,
        "proc_name": "molscrabble",
    }


def run(app: Flask, services: Services, host: str, port: int, workers: int | None) -> None:
    """Serves until stopped. The app is made before the fork, so workers share its lexicon."""
    settings = services.settings

    def begin(worker: Any) -> None:
        def stop(*arguments: object) -> None:
            threading.Thread(target=services.streams.close).start()
            worker.handle_exit(*arguments)

        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the master decides, for searches too
        services.start()
        services.warm_up(delay=1)

    def end(_server: object, worker: Any) -> None:
        if worker.pid == os.getpid():
            services.close()

    if sys.platform == "darwin" and settings.pubchem:
        settle_proxy(settings.pubchem_url)
    # There is no public way: gunicorn's setting allows at most 8,190, or no limit at all.
    message.MAX_REQUEST_LINE = connections.LONGEST_LINE
    logging.getLogger("gunicorn.error").addHandler(logging.getLogger().handlers[0])
    options = worker_options(host, port, workers or min(os.cpu_count() or 1, 4)) | {
        "errorlog": None,
        "loglevel": settings.log_level,
        "post_worker_init": begin,
        "worker_exit": end,
    }
    Gunicorn(app, options, settings.request_timeout).run()
