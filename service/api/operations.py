"""Health and metrics."""

from flask import Response

from molscrabble import __version__
from molscrabble.messages.common import Body
from service.api.routing import Routes
from service.services import Services

routes = Routes("Operations")


class HealthBody(Body):
    status: str
    """Always `ok`. A failure is a problem instead."""
    version: str
    """The release of molscrabble."""
    lexicon: str
    """The version of the lexicon in use, as verdicts give it."""


@routes("GET", "/healthz")
def health(services: Services) -> HealthBody:
    """The referee is answering."""
    lexicon = services.lexicons.current().version
    return {"status": "ok", "version": __version__, "lexicon": lexicon}


@routes("GET", "/readyz")
def readiness(services: Services) -> HealthBody:
    """What is stored can be read, and a move could be saved; otherwise a 503 says why not."""
    body = health(services)
    if services.lexicons.fault:
        raise services.lexicons.fault.with_traceback(None)
    services.hosting.database.check()
    return body


@routes("GET", "/metrics", media=("text/plain",))
def metrics(services: Services) -> Response:
    """Prometheus metrics, summed over all workers."""
    return Response(
        services.metrics.render(), content_type="text/plain; version=0.0.4; charset=utf-8"
    )
