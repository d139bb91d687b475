"""Lab notebooks, of a hosted game or of a client's own list."""

from flask import Response, request

from service.jobs import notebook_job
from service.notebook.entries import NotebookBody, NotebookEntry, made_in, merged
from service.notebook.formats import FORMATS, sketch_of
from service.problems import ProblemError
from service.routing import JSON, Routes
from service.schemas.notebooks import TITLE, FormatQuery, NotebookRequest
from service.schemas.verdicts import check_tile_total
from service.services import Services

routes = Routes("Notebooks")

_MEDIA = tuple(form.media for form in FORMATS.values() if form.media != JSON)


def _response(written: str | bytes, query: FormatQuery) -> Response:
    how = "inline" if query.format in ("json", "html") else "attachment"
    headers = {
        "Content-Disposition": f'{how}; filename="notebook.{query.format}"',
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    return Response(written, mimetype=FORMATS[query.format].media, headers=headers)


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
    return _response(FORMATS[query.format].write({"title": TITLE, "entries": entries}), query)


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
    """A notebook of a client's own verdict requests: at most 200 items and 1,000 tiles."""
    check_tile_total(sum(len(item.tiles) for item in body.items), structures=True)
    written = services.thinkers.think(notebook_job, body, query.format, request.script_root)
    return _response(written, query)
