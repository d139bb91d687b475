"""A WSGI layer that gives every answer its usual headers, and records it."""

import random
import re
import time
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.api.routing import refusal_response
from service.monitoring.logs import log_request, request_id
from service.services import Services

ROUTE_KEY = "molscrabble.route"
REFUSAL_KEY = "molscrabble.refusal"  # the problem, for a request that the web server refuses
_METHODS = {"GET", "HEAD", "POST", "DELETE", "OPTIONS"}
_GIVEN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_ALWAYS = [
    ("X-Content-Type-Options", "nosniff"),
    ("Access-Control-Expose-Headers", "ETag, Retry-After, X-Request-Id"),
]
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "7200"),
]


class Middleware:
    def __init__(self, app: WSGIApplication, services: Services) -> None:
        self._app, self._metrics = app, services.metrics
        self._origins = services.settings.cors_origins.split(",")
        self._logs = services.settings.log_level in ("debug", "info")

    def _cors(self, environ: WSGIEnvironment) -> list[tuple[str, str]]:
        if self._origins == ["*"]:
            return [("Access-Control-Allow-Origin", "*")]
        origin = environ.get("HTTP_ORIGIN", "")
        if origin in self._origins and origin != "none":
            return [("Vary", "Origin"), ("Access-Control-Allow-Origin", origin)]
        return [("Vary", "Origin")]

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID", "")
        identity = given if given and _GIVEN_ID.fullmatch(given) else random.randbytes(8).hex()
        request_id.set(identity)

        def start(
            status: str, headers: list[tuple[str, str]], error: Any = None
        ) -> Callable[[bytes], object]:
            method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
            headers += [*_ALWAYS, *self._cors(environ), ("X-Request-Id", identity)]
            if all(name != "Cache-Control" for name, _ in headers):
                headers.append(("Cache-Control", "no-store"))
            if method == "OPTIONS":
                headers += _PREFLIGHT
            # The route's pattern stands for the path, which may hold a table's id.
            route, seconds = environ.get(ROUTE_KEY, "other"), time.perf_counter() - began
            self._metrics.observe(method, route, status[:3], seconds)
            if self._logs:
                log_request(
                    {
                        "request_id": identity,
                        "client": environ.get("REMOTE_ADDR"),
                        "method": method,
                        "route": route,
                        "status": int(status[:3]),
                        "ms": round(seconds * 1000, 1),
                    }
                )
            return start_response(status, headers, error)

        refusal = environ.get(REFUSAL_KEY)
        return (refusal_response(refusal) if refusal else self._app)(environ, start)
