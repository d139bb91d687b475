"""Who may intervene at a table: its host anywhere, and a player for their own seat.

Only while the host is away may a player make themselves a host too.
"""

from game.interventions import possible_interventions
from game.moves import Action, Move
from game.state import GameState
from service.problems import ProblemError
from service.storage.tokens import Holder

_FOR_ONESELF = (Action.VACATE, Action.RECLAIM)


def may_intervene(holder: Holder, move: Move) -> bool:
    if move.action is Action.HOST:
        return holder.host_is_away and move.seat == holder.seat
    return holder.host or (move.action in _FOR_ONESELF and move.seat == holder.seat)


def open_interventions(game: GameState, holder: Holder | None) -> list[Move]:
    return [move for move in possible_interventions(game) if holder and may_intervene(holder, move)]


def not_host(move: Move | None = None) -> ProblemError:
    if move and move.action is Action.HOST:
        detail = "A player can become a host only once every host has been away for three minutes."
        return ProblemError(403, "not_host", detail)
    return ProblemError(403, "not_host", "Only the table's host can do this.")


def removed() -> ProblemError:
    return ProblemError(403, "not_playing", "You no longer have a seat at this table.")
