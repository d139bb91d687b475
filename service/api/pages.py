"""Serves the browser client and the API reference, both plain files with no build step."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, redirect, send_from_directory
from werkzeug.wrappers import Response as BaseResponse

from service.api.openapi import openapi_document
from service.api.routing import Route, conditional, json_response

_FOLDER, _REFERENCE = (Path(__file__).parent.parent / name for name in ("web", "reference"))
_REFERENCE_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'"
)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def _file(folder: Path, name: str) -> Response:
    return conditional(send_from_directory(folder, name, conditional=False))


def pages_for(documented: Sequence[Route]) -> Blueprint:
    """Returns /, /openapi.json and /docs. Swagger UI comes from its package, to work offline."""
    pages = Blueprint("pages", __name__)
    document = cache(lambda: openapi_document(documented))
    package = find_spec("flask_swagger_ui")
    assert package and package.origin
    swagger = Path(package.origin).with_name("dist")

    @pages.get("/", defaults={"name": "index.html"})
    @pages.get("/web/<path:name>")
    def client(name: str) -> Response:
        response = _file(_FOLDER, name)
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    @pages.get("/openapi.json")
    def openapi() -> Response:
        return conditional(json_response(document()))

    @pages.get("/web/index.html", defaults={"page": ""})
    @pages.get("/docs/index.html", defaults={"page": "docs"})
    @pages.get("/docs/", defaults={"page": "docs"})
    def moved(page: str) -> BaseResponse:
        """Redirects by a relative link, so that a proxy's scheme, host and prefix are kept."""
        return redirect(f"../{page}", 308)

    @pages.get("/docs", defaults={"name": "index.html"})
    @pages.get("/docs/<name>")
    def reference(name: str) -> Response:
        response = _file(swagger if name.startswith("swagger") else _REFERENCE, name)
        response.headers["Content-Security-Policy"] = _REFERENCE_POLICY
        return response

    return pages
