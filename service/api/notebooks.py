"""Lab notebooks, of a hosted game or of a client's own list."""

from typing import Annotated, Literal

from flask import Response, request
from pydantic import Field

from chem.verdict import judge
from service.notebook.entries import NotebookBody, NotebookEntry, made_in, merged
from service.notebook.formats import as_csv, as_html, as_sdf, sketch_of
from service.problems import ProblemError
from service.routing import Routes, json_response
from service.schemas.common import Strict
from service.schemas.games import Name, Title
from service.schemas.verdicts import VerdictRequest, check_tile_total, verdict_body
from service.services import Services

routes = Routes("Notebooks")

MAX_ITEMS = 200
_TITLE = "Lab notebook"
_FORMATS = {
    "html": (as_html, "text/html"),
    "csv": (as_csv, "text/csv"),
    "sdf": (as_sdf, "chemical/x-mdl-sdfile"),
}
_MEDIA = tuple(media for _, media in _FORMATS.values())


class FormatQuery(Strict):
    format: Literal["json", "html", "csv", "sdf"] = "json"


class NotebookItem(VerdictRequest):
    player: Name | None = None
    points: Annotated[int, Field(ge=0, le=10**6)] | None = None


class NotebookRequest(Strict):
    items: Annotated[list[NotebookItem], Field(max_length=MAX_ITEMS)]
    title: Title = _TITLE


def _render(notebook: NotebookBody, query: FormatQuery) -> Response:
    if query.format == "json":
        return json_response(notebook)
    write, media = _FORMATS[query.format]
    how = "inline" if query.format == "html" else "attachment"
    headers = {
        "Content-Disposition": f'{how}; filename="notebook.{query.format}"',
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    return Response(write(notebook), mimetype=media, headers=headers)


def _entries(services: Services, game_id: str) -> list[NotebookEntry]:
    game = services.hosting.open(game_id).game
    return merged(made_in(game, services.hosting.store.verdicts(game_id)))


@routes(
    "GET", "/v1/games/<game_id>/notebook", query=FormatQuery, returns=NotebookBody, media=_MEDIA
)
def read_notebook(services: Services, game_id: str, query: FormatQuery) -> Response:
    """Each species that stayed on the board, once, as it was ruled on at the time."""
    entries = _entries(services, game_id)
    for entry in entries:
        if structure := entry["verdict"]["structure"]:
            species = entry["verdict"]["species"]
            structure["sketch"] = (
                f"{request.script_root}/v1/games/{game_id}/notebook/{species}/sketch.svg"
            )
    return _render({"title": _TITLE, "entries": entries}, query)


@routes("GET", "/v1/games/<game_id>/notebook/<species>/sketch.svg", media=("image/svg+xml",))
def notebook_sketch(services: Services, game_id: str, species: str) -> Response:
    """An entry's sketch, which no later change to the lexicon alters."""
    for entry in _entries(services, game_id):
        if entry["verdict"]["species"] == species and (svg := sketch_of(entry["verdict"])):
            return Response(
                svg, mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=86400"}
            )
    raise ProblemError(404, "unknown_species", "This notebook has no sketch of that species.")


@routes(
    "POST",
    "/v1/notebooks/render",
    body=NotebookRequest,
    query=FormatQuery,
    returns=NotebookBody,
    media=_MEDIA,
)
def render_notebook(services: Services, body: NotebookRequest, query: FormatQuery) -> Response:
    """A notebook of a client's own verdict requests: at most 200 items and 1,500 tiles."""
    check_tile_total(sum(len(item.tiles) for item in body.items), structures=True)
    lexicon = services.lexicons.current()
    entries = merged(
        {
            "verdict": verdict_body(
                judge(item.formula, item.ruleset, lexicon), request.script_root
            ),
            "player": item.player,
            "seat": None,
            "points": item.points,
            "times": 1,
        }
        for item in body.items
    )
    return _render({"title": body.title, "entries": entries}, query)
