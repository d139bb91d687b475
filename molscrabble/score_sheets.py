"""Replays the turns taken on a real board."""

from game import real_board
from game.events import Outcome
from game.moves import Exchange, Pass
from game.play import JudgementMemo
from game.state import GameState, Sitter
from game.turns import check_playing
from molscrabble.answers import Answers
from molscrabble.messages.plays import lay_tiles
from molscrabble.messages.score_sheets import ScoreSheetRequest, SheetLine


def replay(
    answers: Answers, request: ScoreSheetRequest, sitters: tuple[Sitter, ...]
) -> tuple[GameState, list[SheetLine]]:
    """Returns the game and a line for each turn. Raises IllegalMoveError for an impossible one."""
    ruleset = request.ruleset
    game = real_board.begin(sitters, ruleset, answers.tile_sets.tile_set(ruleset, request.tile_set))
    verdicts, lines = JudgementMemo(ruleset, answers.lexicon(), drawn=False), []
    for turn in request.turns:
        seat = check_playing(game, game.turn)
        before = game.seats[seat].score
        match turn.type:
            case "play":
                move = lay_tiles(seat, turn.placements, turn.charges)
                outcome = Outcome.TAKEN_BACK if turn.taken_back else Outcome.STANDS
                game = real_board.after_play(game, move, verdicts, outcome)
            case "exchange":
                game = real_board.after_no_play(game, Exchange(seat, ()))
            case "pass":
                game = real_board.after_no_play(game, Pass(seat))
        lines.append(SheetLine.of(seat, game.history[-1], before))
    if end := request.end:
        game = real_board.reckoned(game, list(map(tuple, end.racks)), end.bag_is_empty)
    return game, lines
