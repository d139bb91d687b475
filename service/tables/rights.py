"""Who may intervene at a table: its host anywhere, and a player for their own seat.

Only while the host is away may a player make themselves a host too.
"""

from game.interventions import possible_interventions
from game.moves import BecomeHost, Move, Reclaim, Vacate
from game.state import GameState
from service.problems import ProblemError
from service.storage.tokens import Holder


def may_intervene(holder: Holder, move: Move) -> bool:
    if isinstance(move, BecomeHost):
        return holder.host_is_away and move.seat == holder.seat
    return holder.host or (isinstance(move, Vacate | Reclaim) and move.seat == holder.seat)


def open_interventions(game: GameState, holder: Holder | None) -> list[Move]:
    return [move for move in possible_interventions(game) if holder and may_intervene(holder, move)]


def not_host(move: Move | None = None) -> ProblemError:
    if isinstance(move, BecomeHost):
        detail = "A player can become a host only once every host has been away for three minutes."
        return ProblemError(403, "not_host", detail)
    return ProblemError(403, "not_host", "Only the table's host can do this.")


def removed() -> ProblemError:
    return ProblemError(403, "not_playing", "You no longer have a seat at this table.")
