"""Runs the app under gunicorn, in several processes. gunicorn does not run on Windows.

What is marked "No setting" relies on gunicorn's inner workings, so pyproject.toml pins its version.
"""

import errno
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from typing import Any
from urllib.request import getproxies_environment
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.config import ForwardedAllowIPS
from gunicorn.http import errors, message
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

from service.api.routing import MAX_BODY
from service.http import connections
from service.http.connections import ClientSocket, Listener, malformed
from service.http.middleware import REFUSAL_KEY
from service.problems import ProblemError, internal_error
from service.services import Services

_THREADS = connections.ANSWERING + connections.MOST_UNFINISHED  # each starts when first needed
_CLOSING_SECONDS = 2  # for a worker to close down, after the time for requests; then it is killed
_STOPS = (signal.SIGTERM, signal.SIGINT)
_STATUSES = {  # for the requests that gunicorn can't parse; any other gets 400
    errors.ExpectationFailed: 417,
    errors.LimitRequestHeaders: 431,
    errors.InvalidResponseHeader: 500,
    errors.InvalidResponseHeaderName: 500,
}


class _Worker(ThreadWorker):  # type: ignore[misc]
    def init_signals(self) -> None:
        super().init_signals()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)  # `spawn_worker` has held them back

    def handle(self, conn: Any) -> object:
        """No setting: gunicorn would wait for a client to hang up in its one accepting thread."""
        if not (kept := super().handle(conn)):
            client: ClientSocket = conn.sock
            client.wait()
            with suppress(OSError):
                close_graceful(socket.fromfd(client.fileno(), client.family, client.type))
            client.end()
        return kept

    def handle_error(self, req: Any, client: ClientSocket, addr: Any, exc: Exception) -> None:
        """No setting: gunicorn would answer a request that it can't parse in HTML."""
        if isinstance(exc, errors.ConfigurationProblem):
            detail = "The path is outside the one in the server's SCRIPT_NAME variable."
            client.refuse(ProblemError(404, "not_found", detail))
        elif isinstance(exc, errors.LimitRequestLine):
            client.refuse(connections.line_too_long())
        elif isinstance(exc, errors.ParseException):
            status = _STATUSES.get(type(exc), 400)
            client.refuse(malformed(str(exc) or "The request is not HTTP.", status))
        else:
            client.refuse(internal_error(exc))


class _Arbiter(Arbiter):  # type: ignore[misc]
    """No setting: gunicorn would reload when its terminal closes, and drop requests on Ctrl+C."""

    def handle_hup(self) -> None:
        if not self.app.under_nohup:
            self.handle_term()

    def handle_int(self) -> None:
        self.handle_term()

    def spawn_worker(self) -> object:
        """No setting: a new worker would miss a stop that came before it had its own handlers."""
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
        try:
            return super().spawn_worker()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)


class Gunicorn(BaseApplication):  # type: ignore[misc]
    """Serves an app that already exists. `options` are gunicorn's settings."""

    def __init__(self, app: WSGIApplication, request_seconds: float, **options: Any) -> None:
        self._app, self._request_seconds, self._options = app, request_seconds, options
        self.under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        # No setting: a value in FORWARDED_ALLOW_IPS that gunicorn can't read would stop the start.
        ForwardedAllowIPS.default = ""
        super().__init__()

    def load_config(self) -> None:
        message.MAX_REQUEST_LINE = connections.MOST_READ  # No setting: it allows 8,190 or all
        usual = {
            "worker_class": _Worker,
            "threads": _THREADS,
            "worker_connections": _THREADS + connections.ANSWERING,
            "keepalive": connections.KEEP_ALIVE_SECONDS,
            "limit_request_line": connections.MOST_READ,
            "limit_request_fields": connections.MOST_HEADERS,
            "limit_request_field_size": connections.LONGEST_HEADER,
            # The app alone decides what to believe of a proxy.
            "forwarded_allow_ips": "",
            "secure_scheme_headers": {},
            "forwarder_headers": "",
            "control_socket_disable": True,
            "proc_name": "molscrabble",
            "post_fork": self._listen,
        }
        for name, value in (usual | self._options).items():
            self.cfg.set(name, value)

    def _listen(self, _arbiter: object, worker: Any) -> None:
        worker.sockets = [
            Listener(plain, self._app, self._request_seconds) for plain in worker.sockets
        ]

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Reads the whole body first, so that the time for a request ends before the app begins."""
        stated = int(environ.get("CONTENT_LENGTH") or 0)
        if 0 < stated <= MAX_BODY or "HTTP_TRANSFER_ENCODING" in environ:
            environ["wsgi.input"] = BytesIO(environ["wsgi.input"].read(stated or MAX_BODY + 1))
        if not environ["gunicorn.socket"].arrived():
            raise OSError(errno.ENOTCONN, "The request was refused while it arrived.")
        environ[REFUSAL_KEY] = connections.fault_of_target(environ["RAW_URI"], environ)
        return self._app(environ, start_response)

    def load(self) -> WSGIApplication:
        return self._answer

    def run(self) -> None:
        _Arbiter(self).run()


def run(
    app: WSGIApplication,
    services: Services,
    plain: socket.socket,
    workers: int | None,
    stop_seconds: int,
) -> None:
    """Serves until stopped. The app is made before the fork, so workers share its lexicon."""

    def begin(worker: Any) -> None:
        def give_up() -> None:
            """Refuses the requests that are still arriving, or waiting for a search."""
            late = ProblemError(408, "request_timeout", "The server stopped before it all arrived.")
            for listener in worker.sockets:
                with listener.lock:
                    for connection in list(listener.waiting):
                        connection.end(late)
            services.pool.close()

        def stop(*arguments: object) -> None:
            timer = threading.Timer(stop_seconds, give_up)
            timer.daemon = True
            timer.start()
            for step in (services.streams.close, *(each.end_idle for each in worker.sockets)):
                threading.Thread(target=step).start()  # a signal handler must not wait for a lock
            worker.handle_exit(*arguments)

        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the master decides, for searches too
        services.start()
        services.warm_up(delay=1)

    def end(_arbiter: object, worker: Any) -> None:
        if worker.pid == os.getpid():
            services.close()

    if sys.platform == "darwin" and not getproxies_environment():
        os.environ["no_proxy"] = "*"  # or Python asks macOS for one, which can crash a fork
    logging.getLogger("gunicorn.error").addHandler(logging.getLogger().handlers[0])
    Gunicorn(
        app,
        services.settings.request_timeout,
        bind=f"fd://{plain.detach()}",
        graceful_timeout=stop_seconds + _CLOSING_SECONDS,
        workers=workers or min(os.cpu_count() or 1, 4),
        errorlog=None,
        loglevel=services.settings.log_level,
        post_worker_init=begin,
        worker_exit=end,
    ).run()
