"""Formulas as people type them, their sketches, and search by name."""

from contextlib import suppress
from typing import Annotated

from flask import Response, request
from pydantic import Field
from typing_extensions import TypedDict

from cache.search import fold
from chem.notation import FormulaError
from chem.reading import read_text
from chem.sketch import render_png, render_svg
from chem.structure import Structure
from chem.verdict import Verdict, judge
from service.enquiry import look_up
from service.problems import ProblemError
from service.routing import Routes, json_response
from service.schemas.common import Strict, UnderRules
from service.schemas.verdicts import SearchHit, VerdictBody, lookup_body, search_hit
from service.services import Services

routes = Routes("Lookup")


class LookupQuery(UnderRules):
    species: Annotated[str, Field(max_length=40)] | None = None
    """Picks one isomer of the formula, by the id that a verdict or a search gave."""


class LookupRequest(LookupQuery):
    text: Annotated[str, Field(examples=["CuSO4·5H2O"])]


class SearchQuery(Strict):
    q: Annotated[str, Field(min_length=1, max_length=200)]
    limit: Annotated[int, Field(ge=1, le=100)] = 20


class SearchBody(TypedDict):
    items: list[SearchHit]


def _of_species(verdict: Verdict, species: str | None) -> Verdict:
    if species not in (None, verdict.species):
        detail = f"species: The lexicon has no such isomer of {verdict.hill}."
        raise ProblemError(404, "unknown_species", detail, field="species")
    return verdict


def _answer(services: Services, text: str, asked: LookupQuery) -> Response:
    found = look_up(text, asked.ruleset, services.lexicons, services.settings, asked.species)
    _of_species(found.verdict, asked.species)
    response = json_response(lookup_body(found, request.script_root))
    if found.pubchem == "unavailable":
        response.headers["Cache-Control"] = "no-store"
    return response


@routes("GET", "/v1/formulas/<path:text>", query=LookupQuery, returns=VerdictBody, stateless=True)
def look_up_formula(services: Services, text: str, query: LookupQuery) -> Response:
    """Rule on a formula as people type it.

    Brackets, hydrates, charges, states and Unicode are all read. One atom is enough, and a stated
    charge needs no Ion Rules.
    """
    return _answer(services, text, query)


@routes("POST", "/v1/formulas", body=LookupRequest, returns=VerdictBody)
def look_up_text(services: Services, body: LookupRequest) -> Response:
    """The same lookup, for text that is awkward in a URL."""
    return _answer(services, body.text, body)


def _to_draw(services: Services, text: str, query: LookupQuery) -> tuple[Structure, str]:
    lexicon = services.lexicons.current()
    formula = read_text(text, lexicon).formula._replace(species=query.species)
    verdict = _of_species(judge(formula, query.ruleset, lexicon), query.species)
    if verdict.structure is None:
        why = "It has too many atoms." if verdict.valid else verdict.reason.message
        raise ProblemError(422, "no_structure", f"There is no sketch of this formula. {why}")
    return verdict.structure, verdict.title


_SVG, _PNG = "image/svg+xml", "image/png"


@routes(
    "GET", "/v1/formulas/<path:text>/sketch.svg", query=LookupQuery, media=(_SVG,), stateless=True
)
def sketch_svg(services: Services, text: str, query: LookupQuery) -> Response:
    """The bond sketch of a valid formula, with a text alternative."""
    return Response(render_svg(*_to_draw(services, text, query)), mimetype=_SVG)


@routes(
    "GET", "/v1/formulas/<path:text>/sketch.png", query=LookupQuery, media=(_PNG,), stateless=True
)
def sketch_png(services: Services, text: str, query: LookupQuery) -> Response:
    """The same sketch as a PNG."""
    return Response(render_png(_to_draw(services, text, query)[0]), mimetype=_PNG)


@routes("GET", "/v1/substances", query=SearchQuery, returns=SearchBody, stateless=True)
def search_substances(services: Services, query: SearchQuery) -> SearchBody:
    """Search by name or CAS number, best match first. A formula finds its isomers."""
    lexicon = services.lexicons.current()
    found = lexicon.search(query.q, query.limit)
    with suppress(FormulaError):
        formula = read_text(query.q, lexicon).formula
        isomers = [e for e in lexicon.entries(formula.hill) if e.charge == (formula.charge or 0)]
        # "tin" reads as TiN too, but is a name. "nacl" is only by chance a part of "china clay".
        named = [e for e in found if fold(e.name).startswith(fold(query.q))]
        found = list(dict.fromkeys(named + isomers))[: query.limit] if isomers else found
    return {"items": list(map(search_hit, found))}
