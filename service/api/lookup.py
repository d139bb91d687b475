"""Formulas as people type them, their sketches, and search by name."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from flask import Response, request

from chem.text.typed import MAX_TEXT, atoms_in
from molscrabble.answers import Answers
from molscrabble.messages.lookups import Lookup, SearchBody, SearchQuery, TextQuery
from molscrabble.messages.structures import StyleQuery
from molscrabble.messages.verdicts import (
    FormulaRequest,
    LookupQuery,
    LookupRequest,
    Verdict,
    WaysQuery,
)
from molscrabble.messages.ways import WaysBody
from service.api.routing import Routes, address, json_response, only_looks
from service.api.verdicts import QUICK_ATOMS
from service.services import Services

_SVG, _PNG = "image/svg+xml", "image/png"
_QUICK_CHARACTERS = 32  # longer text is not even parsed in the worker
_QUICK_SKETCH, _QUICK_LIST = 30, 5  # atoms
_R = TypeVar("_R")

routes = Routes("Lookup")


class SketchQuery(StyleQuery, LookupQuery):
    pass


def _offline_for_head(answers: Answers) -> Answers:
    """Keeps a HEAD from asking PubChem, whose answer is stored and can change rulings."""
    return replace(answers, ask_pubchem=None) if only_looks() else answers


def _run(
    services: Services, most_atoms: int, job: Callable[..., _R], asked: LookupRequest, *how: object
) -> _R:
    """Runs a job here if it is quick, or else in the pool, where it can't hold up this worker."""
    text, lexicon = asked.text, services.answers.lexicon()
    is_quick = len(text) <= _QUICK_CHARACTERS and atoms_in(text, lexicon) <= most_atoms
    if is_quick or len(text) > MAX_TEXT:  # which is refused at once
        return job(_offline_for_head(services.answers), asked, *how)
    return services.pool.run(address(), job, asked, *how)


def _judged(
    services: Services, job: Callable[..., Verdict | Lookup], asked: LookupRequest
) -> Response:
    """Runs a job that gives a verdict. One that needs PubChem runs here: the pool never asks it.

    The answer is not to be cached if PubChem could not be reached, or for a HEAD was not asked.
    """
    answers, root = services.answers, request.script_root
    if is_open := answers.is_for_pubchem(asked.text):
        found = job(_offline_for_head(answers), asked, root)
    else:
        found = _run(services, QUICK_ATOMS, job, asked, root)
    verdict, response = found.verdict if isinstance(found, Lookup) else found, json_response(found)
    if (is_open and only_looks()) or (verdict is not None and verdict.pubchem == "unavailable"):
        response.headers["Cache-Control"] = "no-store"
    return response


@routes("GET", "/v1/formulas/<path:text>", returns=Verdict, stateless=True)
def look_up_formula(services: Services, text: str, query: LookupQuery) -> Response:
    """Rule on a formula as people type it.

    Brackets, hydrates, charges, states and Unicode are all read. One atom is enough, and a stated
    charge needs no Ion Rules.
    """
    return _judged(services, Answers.verdict, query.of(text))


@routes("POST", "/v1/formulas", returns=Verdict)
def look_up_text(services: Services, body: FormulaRequest) -> Response:
    """The same lookup, for text that is awkward in a URL, or for a SMILES."""
    return _judged(services, Answers.verdict, body.lookup)


def _sketch(services: Services, text: str, query: SketchQuery, media: str) -> Response:
    png, lewis = media == _PNG, query.style == "lewis"
    drawing = _run(services, _QUICK_SKETCH, Answers.sketch, query.of(text), png, lewis)
    return Response(drawing, mimetype=media)


@routes("GET", "/v1/formulas/<path:text>/sketch.svg", media=(_SVG,), stateless=True)
def sketch_svg(services: Services, text: str, query: SketchQuery) -> Response:
    """The bond sketch of a valid formula, with a text alternative."""
    return _sketch(services, text, query, _SVG)


@routes("GET", "/v1/formulas/<path:text>/sketch.png", media=(_PNG,), stateless=True)
def sketch_png(services: Services, text: str, query: SketchQuery) -> Response:
    """The same sketch as a PNG."""
    return _sketch(services, text, query, _PNG)


@routes("GET", "/v1/formulas/<path:text>/structures", stateless=True)
def list_structures(services: Services, text: str, query: WaysQuery) -> WaysBody:
    """The ways in which a formula's atoms can bond: known isomers first, then by plausibility."""
    return _run(
        services, _QUICK_LIST, Answers.ways, query.of(text), query.limit, request.script_root
    )


@routes("GET", "/v1/substances", stateless=True)
def search_substances(services: Services, query: SearchQuery) -> SearchBody:
    """Search by name or CAS number, best match first. A formula finds its isomers."""
    if len(query.q) > _QUICK_CHARACTERS:
        return services.pool.run(address(), Answers.search, query)
    return services.answers.search(query)


@routes("GET", "/v1/lookup", returns=Lookup, stateless=True)
def look_up_anything(services: Services, query: TextQuery) -> Response:
    """Say what a formula, a name, a CAS number, a SMILES or an InChI means.

    There is a verdict only if the text means one substance, and otherwise a list to choose from.
    """
    return _judged(services, Answers.look_up, query.of(query.q))
