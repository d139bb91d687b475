"""The work that runs in the pool."""

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from game.bots import bot_move
from game.moves import Action, Move
from game.state import Game, Level
from molscrabble.answers import Answers
from molscrabble.errors import InputError, invalid
from molscrabble.schemas.plays import HintsBody, HintsRequest
from molscrabble.schemas.search import SearchBody, SearchQuery, TextBody
from molscrabble.schemas.verdicts import LookupRequest, VerdictBody
from molscrabble.schemas.ways import WaysBody
from service.notebook.entries import listed, merged
from service.notebook.formats import FORMATS
from service.pool.processes import deadline
from service.problems import from_input
from service.schemas.batches import BatchError, BatchItem
from service.schemas.marks import MOST_ROWS
from service.schemas.notebooks import NotebookBody, NotebookRequest
from service.sheets.marking import MarkedSheet, mark_sheet

HINT_SECONDS = 1.6  # which leaves time to explain the plays within 2 s
_BOT_SECONDS = 1.8
_SPELL_SECONDS = 0.25

_batch_item: TypeAdapter[BatchItem] = TypeAdapter(BatchItem, config={"defer_build": True})


def warm_up(answers: Answers) -> None:
    answers.vocabulary.prepare()


def hints_job(answers: Answers, share: float, request: HintsRequest, root: str) -> bytes:
    """A short share may give fewer or lesser plays, but never none for want of time."""
    warm_up(answers)
    hints = answers.hints(request, root, deadline(min(share, HINT_SECONDS)))
    if share < HINT_SECONDS and not (hints["plays"] or hints["complete"]):
        hints = answers.hints(request, root, deadline(HINT_SECONDS))
    return to_json(hints)


def table_hint_job(answers: Answers, game: Game, root: str) -> HintsBody:
    """It takes its whole time, so that each step of a hint tells of the same play."""
    warm_up(answers)
    return answers.hint_at_table(game, root, deadline(HINT_SECONDS))


def bot_job(answers: Answers, share: float, game: Game, level: Level) -> Move:
    warm_up(answers)
    out_of_time = deadline(min(share, _BOT_SECONDS))
    move = bot_move(game, level, answers.vocabulary, out_of_time)
    if share < _BOT_SECONDS and move.action is not Action.PLAY and out_of_time():
        move = bot_move(game, level, answers.vocabulary, deadline(_BOT_SECONDS))
    return move


def verdict_job(answers: Answers, request: LookupRequest, root: str) -> VerdictBody:
    return answers.verdict(request, root)


def look_up_job(answers: Answers, request: LookupRequest, root: str) -> TextBody:
    return answers.look_up(request, root)


def search_job(answers: Answers, query: SearchQuery) -> SearchBody:
    return answers.search(query)


def sketch_job(answers: Answers, request: LookupRequest, png: bool, lewis: bool) -> str | bytes:
    return answers.sketch(request, png, lewis)


def ways_job(answers: Answers, request: LookupRequest, limit: int, root: str) -> WaysBody:
    return answers.ways(request, limit, root)


def sheet_job(
    answers: Answers, data: bytes, names: str | None, formulas: str | None
) -> MarkedSheet:
    return mark_sheet(data, answers.lexicon(), names, formulas, MOST_ROWS)


def batch_job(
    answers: Answers, items: list[tuple[int, bytes]], root: str, structures: bool, explain: bool
) -> tuple[list[bytes], int]:
    """Answers as many items as one short spell allows, and counts the atoms that it drew."""
    done, atoms, spell_is_over = [], 0, deadline(_SPELL_SECONDS)
    for place, item in items:
        try:
            request = _batch_item.validate_json(item)
            if explain:
                verdict = answers.verdict(request, root, structures)
                atoms += len(verdict["structure"]["atoms"]) if verdict["structure"] else 0
            done.append(to_json(verdict if explain else answers.ruling(request)))
        except (ValidationError, InputError) as error:
            fault = error if isinstance(error, InputError) else invalid(error, "items", place)
            done.append(to_json(BatchError(error=from_input(fault).body)))
        if spell_is_over():
            break
    return done, atoms


def notebook_job(answers: Answers, asked: NotebookRequest, form: str, root: str) -> str | bytes:
    entries = merged(listed(asked.items, answers, root))
    notebook = NotebookBody(title=asked.title, game=None, player=None, score=None, entries=entries)
    return FORMATS[form].write(notebook)
