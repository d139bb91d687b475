"""Who may intervene at a table: its host anywhere, and a player for their own seat."""

from game.interventions import possible_interventions
from game.moves import Action, Move
from game.state import Game
from service.problems import ProblemError
from service.storage.games import Holder

_FOR_ONESELF = (Action.VACATE, Action.RECLAIM)


def may_intervene(holder: Holder, move: Move) -> bool:
    return holder.host or (move.action in _FOR_ONESELF and move.seat == holder.seat)


def open_interventions(game: Game, holder: Holder | None) -> list[Move]:
    return [move for move in possible_interventions(game) if holder and may_intervene(holder, move)]


def not_host() -> ProblemError:
    return ProblemError(403, "not_host", "Only the table's host can do this.")
