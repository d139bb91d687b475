"""The jobs that run in the pool. A method of `Answers` can be a job too."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from game.bots import bot_move
from game.moves import LayTiles, Level, Move
from game.state import GameState
from molscrabble.answers import Answers
from molscrabble.errors import InputError, invalid
from molscrabble.messages.plays import HintsBody, HintsRequest
from molscrabble.notebook.model import Making, Notebook, NotebookEntry
from service.pool.processes import deadline
from service.problems import from_input
from service.schemas.batches import BatchError, BatchItem, atoms_drawn
from service.schemas.notebooks import AnyNotebookItem

HINT_SECONDS = 1.6  # which leaves time to explain the plays within 2 s
_BOT_SECONDS = 1.8

_batch_item: TypeAdapter[BatchItem] = TypeAdapter(BatchItem, config={"defer_build": True})


def warm_up(answers: Answers) -> None:
    answers.word_index.prepare()


def _search_time(answers: Answers, seconds: float) -> Callable[[], bool]:
    """Returns a deadline that starts after loading, or a first search could find nothing."""
    warm_up(answers)
    return deadline(seconds)


def hints_job(answers: Answers, share: float, request: HintsRequest, root: str) -> bytes:
    """Returns hints as JSON. If `share` seconds find no play, it searches for the full time."""
    hints = answers.hints(request, root, _search_time(answers, min(share, HINT_SECONDS)))
    if share < HINT_SECONDS and not (hints.plays or hints.complete):
        hints = answers.hints(request, root, deadline(HINT_SECONDS))
    return to_json(hints)


def table_hint_job(
    answers: Answers, game: GameState, root: str, seconds: float = HINT_SECONDS
) -> HintsBody:
    """Returns a table's hint. A queue never hurries it, so that every step tells of one play."""
    return answers.hint_at_table(game, root, _search_time(answers, seconds))


def bot_job(answers: Answers, share: float, game: GameState, level: Level) -> Move:
    out_of_time = _search_time(answers, min(share, _BOT_SECONDS))
    move = bot_move(game, level, answers.word_index, out_of_time)
    if share < _BOT_SECONDS and not isinstance(move, LayTiles) and out_of_time():
        move = bot_move(game, level, answers.word_index, deadline(_BOT_SECONDS))
    return move


def batch_job(
    answers: Answers, item: tuple[int, bytes], root: str, structures: bool, explain: bool
) -> tuple[bytes, int]:
    """Returns one batch item's answer as JSON, and how many atoms were drawn for it."""
    place, text = item
    try:
        request = _batch_item.validate_json(text)
        if not explain:
            return to_json(answers.ruling(request)), 0
        verdict = answers.verdict(request, root, structures)
    except (ValidationError, InputError) as error:
        fault = error if isinstance(error, InputError) else invalid(error, "items", place)
        return to_json(BatchError(error=from_input(fault).body)), 0
    return to_json(verdict), atoms_drawn(verdict)


def entry_job(answers: Answers, item: tuple[int, AnyNotebookItem], root: str) -> NotebookEntry:
    """Returns the entry for the formula in one place of a client's own list."""
    place, asked = item
    try:
        verdict = replace(answers, for_notebook=True).verdict(asked, root)
    except InputError as error:
        raise error.within(f"items[{place}].{error.field or 'text'}") from None
    making = Making(player=asked.player, seat=None, points=asked.points, version=None)
    return NotebookEntry.made_once(verdict, making)


def notebook_job(_: Answers, notebook: Notebook, form: str) -> str:
    writers = {"html": notebook.to_html, "csv": notebook.to_csv, "sdf": notebook.to_sdf}
    return writers.get(form, notebook.to_json)()
