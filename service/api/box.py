"""The score of a game on a real board. Nothing here is stored."""

from game.moves import Action
from game.real_board import bag_size
from game.state import Sitter
from game.turns import allowed_actions
from molscrabble.messages.plays import LaidTile
from molscrabble.messages.score_sheets import ScoreSheetRequest
from molscrabble.score_sheets import replay
from service.api.routing import Routes, address
from service.schemas.score_sheets import ScoreSheet
from service.services import Services
from service.tables.names import told_apart
from service.tables.views import result_body

routes = Routes("Box")

_TURNS = (Action.PLAY, Action.EXCHANGE, Action.PASS)


@routes("POST", "/v1/score-sheets")
def keep_score(services: Services, body: ScoreSheetRequest) -> ScoreSheet:
    """Score a game on a real board from its turns, without racks.

    Send all the turns each time, and one fewer to undo. A rejected formula scores unless its turn
    is `taken_back`, and its line has the ruling. Tiles that can't go there, or that the box does
    not hold, are a 422.
    """
    sitters = told_apart(map(Sitter, body.players))
    game, lines = services.pool.run(address(), replay, body, sitters)
    allowed = [] if game.turn is None else allowed_actions(game, game.turn)
    return {
        "players": [{"name": seat.sitter.name or "", "score": seat.score} for seat in game.seats],
        "turn": game.turn,
        "actions": [action for action in allowed if action in _TURNS],
        "board": LaidTile.rows(game.board.items()),
        "bag": bag_size(game),
        "lines": lines,
        "result": result_body(game, game.result) if body.end and game.result else None,
    }
