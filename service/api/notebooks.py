"""Lab notebooks, of a hosted game or of a client's own list."""

import unicodedata
from functools import partial
from urllib.parse import quote

from flask import Response, request
from werkzeug.utils import secure_filename

from game.state import GameState
from molscrabble.messages.structures import StyleQuery
from molscrabble.notebook.model import Notebook, NotebookEntry
from molscrabble.notebook.of_game import notebook_of
from service.api.routing import JSON, Routes, address
from service.classes.changes import open_tables
from service.pool.jobs import entry_job, notebook_job
from service.problems import ProblemError, bad_field
from service.schemas.batches import atoms_drawn, check_tile_total
from service.schemas.notebooks import (
    FormatQuery,
    NotebookItem,
    NotebookQuery,
    NotebookRequest,
)
from service.services import Services
from service.storage.classes import Place

routes = Routes("Notebooks")

_MEDIA = {"html": "text/html", "csv": "text/csv", "sdf": "chemical/x-mdl-sdfile"}
_OTHER_MEDIA = tuple(_MEDIA.values())


def _file_stem(notebook: Notebook) -> str:
    """Returns a name that says whose notebook it is, in characters that any file system takes."""
    if notebook.player is None:
        return "notebook"
    text = f"notebook {notebook.player} {notebook.date}"
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return "-".join("".join(kept).split())


def _with_own_sketch(entry: NotebookEntry, game_id: str) -> NotebookEntry:
    """Returns the entry with the URL that draws its stored structure."""
    verdict = entry.verdict
    url = f"{request.script_root}/v1/games/{game_id}/notebook/{verdict.species}/sketch.svg"
    drawn = verdict.structure and verdict.structure.model_copy(update={"sketch": url})
    return entry.model_copy(update={"verdict": verdict.model_copy(update={"structure": drawn})})


def _response(written: str, query: FormatQuery, stem: str = "notebook") -> Response:
    how = "inline" if query.format in ("json", "html") else "attachment"
    name = f"{stem}.{query.format}"
    plain = secure_filename(name)
    full = "" if plain == name else f"; filename*=UTF-8''{quote(name)}"
    headers = {
        "Content-Disposition": f'{how}; filename="{plain}"{full}',
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    return Response(written, mimetype=_MEDIA.get(query.format, JSON), headers=headers)


def _other_games(services: Services, place: Place) -> dict[int, GameState]:
    """Returns the games at a class's other tables, by number."""
    school_class = services.classes.store.load(place.class_id)
    tables = open_tables(school_class, services.hosting) if school_class else []
    return {number: table.game for number, table in enumerate(tables) if number != place.number}


def _notebook(services: Services, game_id: str, query: NotebookQuery) -> Notebook:
    game, seat = services.hosting.open(game_id).game, query.seat
    if seat is not None and seat not in game.taken:
        raise bad_field("seat", "invalid_seat", "Nobody has that seat.")
    place = services.classes.store.place_of(game_id) if game.setup.in_class else None
    other_games = _other_games(services, place) if place and seat is not None else {}
    verdicts = services.hosting.store.verdicts(game_id)
    where = f"{place.title}, Table {place.number + 1}" if place else None
    return notebook_of(game, verdicts, seat, query.utc_offset, where, other_games)


@routes("GET", "/v1/games/<game_id>/notebook", returns=Notebook, media=_OTHER_MEDIA)
def read_notebook(services: Services, game_id: str, query: NotebookQuery) -> Response:
    """Each species that stayed on the board, once, as it was ruled on at the time.

    With `seat`, it holds only what that player made, and shows how their score adds up.
    Its CSV and SDF also have `total_points`, `makings`, `date` and `rules`, and a player's CSV ends
    with a row for each other line of the score.
    While a Teach & Challenge question is open, the formula that it asks about is left out.
    """
    notebook = _notebook(services, game_id, query)
    entries = [_with_own_sketch(entry, game_id) for entry in notebook.entries]
    written = notebook_job(
        services.answers, notebook.model_copy(update={"entries": entries}), query.format
    )
    return _response(written, query, _file_stem(notebook))


@routes("GET", "/v1/games/<game_id>/notebook/<species>/sketch.svg", media=("image/svg+xml",))
def notebook_sketch(services: Services, game_id: str, species: str, query: StyleQuery) -> Response:
    """An entry's sketch, which no later change to the lexicon alters."""
    entries = _notebook(services, game_id, NotebookQuery()).entries
    for verdict in (entry.verdict for entry in entries):
        if verdict.species == species and (svg := verdict.to_svg(query.style)):
            return Response(
                svg, mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=86400"}
            )
    raise ProblemError(404, "unknown_species", "This notebook has no sketch of that species.")


@routes("POST", "/v1/notebooks/render", returns=Notebook, media=_OTHER_MEDIA)
def render_notebook(services: Services, body: NotebookRequest, query: FormatQuery) -> Response:
    """A notebook of a client's own verdict requests: at most 200 items and 1,000 atoms."""
    tiles = sum(len(item.tiles) for item in body.items if isinstance(item, NotebookItem))
    check_tile_total(tiles, structures=True)
    check_tile_total(sum(len(getattr(item, "text", "")) for item in body.items), structures=False)
    job, entries, drawn = partial(entry_job, root=request.script_root), [], 0
    for entry in services.pool.each(address(), job, list(enumerate(body.items))):
        entries.append(entry)
        check_tile_total(drawn := drawn + atoms_drawn(entry.verdict), structures=True)
    notebook = Notebook.of(entries, body.title)
    return _response(services.pool.run(address(), notebook_job, notebook, query.format), query)
