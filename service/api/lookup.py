"""Formulas as people type them, their sketches, and search by name."""

from collections.abc import Callable
from typing import TypeVar

from flask import Response, request

from molscrabble.schemas.search import SearchBody, SearchQuery, TextBody, TextQuery
from molscrabble.schemas.structures import StyleQuery
from molscrabble.schemas.verdicts import (
    LookupQuery,
    LookupRequest,
    VerdictBody,
    WaysQuery,
)
from molscrabble.schemas.ways import WaysBody
from service.api.requester import address
from service.api.routing import Routes, json_response
from service.pool.jobs import sketch_job, ways_job
from service.services import Services

_SVG, _PNG = "image/svg+xml", "image/png"
_QUICK_ATOMS = 30
_R = TypeVar("_R")

routes = Routes("Lookup")


class SketchQuery(StyleQuery, LookupQuery):
    pass


def _draw(services: Services, job: Callable[..., _R], asked: LookupRequest, *how: object) -> _R:
    """A large structure is drawn in the pool, where it can't hold up this worker."""
    if services.answers.read(asked.text).formula.size > _QUICK_ATOMS:
        return services.pool.run(address(), job, asked, *how)
    return job(services.answers, asked, *how)


@routes("GET", "/v1/formulas/<path:text>", query=LookupQuery, returns=VerdictBody, stateless=True)
def look_up_formula(services: Services, text: str, query: LookupQuery) -> Response:
    """Rule on a formula as people type it.

    Brackets, hydrates, charges, states and Unicode are all read. One atom is enough, and a stated
    charge needs no Ion Rules.
    """
    return look_up_text(services, query.of(text))


@routes("POST", "/v1/formulas", body=LookupRequest, returns=VerdictBody)
def look_up_text(services: Services, body: LookupRequest) -> Response:
    """The same lookup, for text that is awkward in a URL."""
    verdict = services.answers.verdict(body, request.script_root)
    return _cached_if_sure(verdict, verdict)


def _cached_if_sure(answer: object, verdict: VerdictBody | None) -> Response:
    response = json_response(answer)
    if verdict and verdict.get("pubchem") == "unavailable":
        response.headers["Cache-Control"] = "no-store"
    return response


@routes(
    "GET", "/v1/formulas/<path:text>/sketch.svg", query=SketchQuery, media=(_SVG,), stateless=True
)
def sketch_svg(services: Services, text: str, query: SketchQuery) -> Response:
    """The bond sketch of a valid formula, with a text alternative."""
    drawing = _draw(services, sketch_job, query.of(text), False, query.style == "lewis")
    return Response(drawing, mimetype=_SVG)


@routes(
    "GET", "/v1/formulas/<path:text>/sketch.png", query=SketchQuery, media=(_PNG,), stateless=True
)
def sketch_png(services: Services, text: str, query: SketchQuery) -> Response:
    """The same sketch as a PNG."""
    drawing = _draw(services, sketch_job, query.of(text), True, query.style == "lewis")
    return Response(drawing, mimetype=_PNG)


@routes(
    "GET", "/v1/formulas/<path:text>/structures", query=WaysQuery, returns=WaysBody, stateless=True
)
def list_structures(services: Services, text: str, query: WaysQuery) -> WaysBody:
    """The ways in which a formula's atoms can bond: known isomers first, then by plausibility."""
    return _draw(services, ways_job, query.of(text), query.limit, request.script_root)


@routes("GET", "/v1/substances", query=SearchQuery, returns=SearchBody, stateless=True)
def search_substances(services: Services, query: SearchQuery) -> SearchBody:
    """Search by name or CAS number, best match first. A formula finds its isomers."""
    return services.answers.search(query)


@routes("GET", "/v1/lookup", query=TextQuery, returns=TextBody, stateless=True)
def look_up_anything(services: Services, query: TextQuery) -> Response:
    """Say what a formula, a name or a CAS number means.

    There is a verdict only if the text means one substance, and otherwise a list to choose from.
    """
    found = services.answers.look_up(query.of(query.q), request.script_root)
    return _cached_if_sure(found, found["verdict"])
