"""Serves the browser client, which is plain files with no build step."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

_FOLDER = Path(__file__).parent.parent / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def browser_client() -> Blueprint:
    pages = Blueprint("web", __name__)

    @pages.get("/", defaults={"name": "index.html"})
    @pages.get("/web/<path:name>")
    def file(name: str) -> Response:
        response = send_from_directory(_FOLDER, name)
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    return pages
