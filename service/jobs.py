"""The work that runs in the thinking processes."""

from pydantic_core import to_json

from game.board import Board
from game.bots import bot_move
from game.hints import find_hints
from game.hints.vocabulary import Vocabulary
from game.moves import Move
from game.play import Examiner, referee_play
from game.state import Game, Level
from game.tileset import Scoring
from service.answers import item_json
from service.notebook.entries import listed, merged
from service.notebook.formats import FORMATS
from service.schemas.notebooks import NotebookRequest
from service.schemas.plays import HintBody, HintsBody, HintsRequest, bonus_body, formula_body, laid
from service.thinking import deadline

HINT_SECONDS = 1.6  # which leaves time to explain the plays within 2 s
_BOT_SECONDS = 1.8
_SPELL_SECONDS = 0.25


def warm_up(vocabulary: Vocabulary) -> None:
    vocabulary.prepare()


def hints_job(vocabulary: Vocabulary, request: HintsRequest, scoring: Scoring, root: str) -> bytes:
    vocabulary.prepare()
    board: Board = request.tiles_on_board
    umpire = vocabulary.umpire(request.ruleset)
    examiner = Examiner(request.ruleset, vocabulary.lexicon, drawn=False)
    found = find_hints(
        board, request.rack, umpire, scoring, request.limit, out_of_time=deadline(HINT_SECONDS)
    )
    plays: list[HintBody] = []
    for hint in found.plays:
        play = referee_play(board, hint.placed, request.ruleset, scoring, examiner)
        plays.append(
            {
                "placements": laid(hint.placed.items()),
                "score": play.score,
                "formulas": [formula_body(f, examiner, root) for f in play.formulas],
                "bonuses": list(map(bonus_body, play.bonuses)),
            }
        )
    return to_json(HintsBody(plays=plays, complete=found.complete))


def bot_job(vocabulary: Vocabulary, game: Game, level: Level) -> Move:
    vocabulary.prepare()
    return bot_move(game, level, vocabulary, deadline(_BOT_SECONDS))


def batch_job(
    vocabulary: Vocabulary, items: list[tuple[int, bytes]], root: str, structures: bool
) -> list[bytes]:
    """Answers to as many of the items as one spell allows, and at least one."""
    answers, spell_is_over = [], deadline(_SPELL_SECONDS)
    for item in items:
        answers.append(item_json(vocabulary.lexicon, *item, root, structures))
        if spell_is_over():
            break
    return answers


def notebook_job(
    vocabulary: Vocabulary, asked: NotebookRequest, form: str, root: str
) -> str | bytes:
    entries = merged(listed(asked.items, vocabulary.lexicon, root))
    return FORMATS[form].write({"title": asked.title, "entries": entries})
