"""How a pupil leaves a table for good, and how its history tells that afterwards."""

from game.moves import Action, Move
from game.state import Game, Phase

_GONE = "gone"


def departure(game: Game, seat: int) -> Move:
    """Even a seat that no longer plays gets a move, so that its device hears of the change."""
    if game.phase is Phase.WAITING:
        return Move(Action.VACATE, seat)
    is_there = seat in game.taken and not has_gone(game, seat)
    if is_there and (game.result or game.seats[seat].resigned):
        return Move(Action.RESEAT, seat, text=_GONE)
    return Move(Action.REMOVE, seat)


def has_gone(game: Game, seat: int) -> bool:
    """Whether the teacher has moved or removed the pupil. One who resigned is still there."""
    moves = (event.move for event in game.history if event.move.seat == seat)
    return any(
        move.action is Action.REMOVE or (move.action, move.text) == (Action.RESEAT, _GONE)
        for move in moves
    )
