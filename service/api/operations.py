"""Health, metrics and the API reference."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, send_from_directory
from typing_extensions import TypedDict

from service.openapi import openapi_document
from service.routing import Route, Routes, json_response
from service.services import Services

routes = Routes("Operations")

_DOCS_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>molscrabble API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<main id="reference"></main>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""
_DOCS_SCRIPT = 'SwaggerUIBundle({url: "openapi.json", dom_id: "#reference", validatorUrl: null});'
_DOCS_POLICY = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'"


class HealthBody(TypedDict):
    status: str
    version: str
    lexicon: str


_release = cache(version)


@routes("GET", "/healthz", returns=HealthBody)
def health(services: Services) -> HealthBody:
    """The referee is answering."""
    lexicon = services.lexicons.current().version
    return {"status": "ok", "version": _release("molscrabble"), "lexicon": lexicon}


@routes("GET", "/readyz", returns=HealthBody)
def readiness(services: Services) -> HealthBody:
    """Everything that the service stores can be read too; otherwise a 503 says what can't."""
    body = health(services)
    if services.lexicons.fault:
        raise services.lexicons.fault.with_traceback(None)
    with services.hosting.database.reading() as connection:
        connection.exec_driver_sql("SELECT 1 FROM games LIMIT 1").all()
    return body


@routes("GET", "/metrics", media=("text/plain",))
def metrics(services: Services) -> Response:
    """Prometheus metrics, summed over all workers."""
    return Response(
        services.metrics.render(), content_type="text/plain; version=0.0.4; charset=utf-8"
    )


def reference_pages(documented: Sequence[Route]) -> Blueprint:
    """/openapi.json and /docs. Swagger UI comes from its package, so the page works offline."""
    pages = Blueprint("reference", __name__)
    document = cache(lambda: openapi_document(documented))

    @pages.get("/openapi.json")
    def openapi() -> Response:
        return json_response(document())

    @pages.get("/docs")
    def docs() -> Response:
        return Response(_DOCS_PAGE, headers={"Content-Security-Policy": _DOCS_POLICY})

    @pages.get("/docs/<name>")
    def docs_asset(name: str) -> Response:
        if name == "start.js":
            return Response(_DOCS_SCRIPT, mimetype="text/javascript")
        package = find_spec("flask_swagger_ui")
        assert package and package.origin
        return send_from_directory(Path(package.origin).with_name("dist"), name)

    return pages
