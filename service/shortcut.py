"""Answers a short, well-formed verdict request before Flask, which costs as much as a verdict."""

import io
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cache.layered import Lexicons
from service.answers import SHORT_REQUEST, verdict_json
from service.middleware import ROUTE_KEY
from service.routing import JSON

_PATH = "/v1/verdicts"
_HEADERS = (("Content-Type", JSON), ("Cache-Control", "no-store"))
_SHORT_LENGTHS = {str(length): length for length in range(1, SHORT_REQUEST + 1)}


class Shortcut:
    def __init__(self, app: WSGIApplication, lexicons: Lexicons) -> None:
        self._app, self._lexicons = app, lexicons

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length, root = _SHORT_LENGTHS.get(environ.get("CONTENT_LENGTH", "")), environ["SCRIPT_NAME"]
        line = environ["REQUEST_METHOD"], environ["PATH_INFO"], environ["QUERY_STRING"]
        if not length or line != ("POST", _PATH, "") or not root.isascii():
            return self._app(environ, start_response)
        data = environ["wsgi.input"].read(length)
        try:
            answer = verdict_json(self._lexicons.current(), data, root.rstrip("/"))
        except Exception:  # the route meets the same fault, and explains it
            environ["wsgi.input"] = io.BytesIO(data)
            return self._app(environ, start_response)
        environ[ROUTE_KEY] = _PATH
        start_response("200 OK", [*_HEADERS, ("Content-Length", str(len(answer)))])
        return [answer]
