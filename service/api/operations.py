"""Health and metrics."""

from functools import cache
from importlib.metadata import version

from flask import Response
from typing_extensions import TypedDict

from service.routing import Routes
from service.services import Services

routes = Routes("Operations")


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
