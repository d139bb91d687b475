"""The rules for interventions: moves out of turn that keep a table going when someone has left.

These rules say when one is possible. The hosting service decides who may make it.
"""

from game.moves import (
    BecomeHost,
    EndNow,
    LastRound,
    Move,
    Pause,
    Reclaim,
    Remove,
    Replace,
    Resume,
    SeatMove,
    Skip,
    Vacate,
)
from game.placement import IllegalMoveError
from game.state import LONGEST_GAME, LONGEST_WAIT, GameKind, GameState, Phase

ON_A_SEAT = (Vacate, Skip, Replace, Reclaim, Remove, BecomeHost)
ON_THE_TABLE = (LastRound, EndNow, Pause, Resume)


def paused() -> IllegalMoveError:
    return IllegalMoveError("paused", "The game is paused.")


def _too_long(game: GameState) -> IllegalMoveError | None:
    message = f"A game has at most {LONGEST_GAME} moves. End it instead."
    return IllegalMoveError("too_many_moves", message) if game.version >= LONGEST_GAME else None


def _vacating_refusal(game: GameState, seat: int) -> IllegalMoveError | None:
    if game.phase is not Phase.WAITING:
        return IllegalMoveError("already_started", "The game has already started.")
    if seat not in game.taken:
        return IllegalMoveError("invalid_seat", "Nobody has that seat.")
    if game.version >= LONGEST_WAIT:
        message = "Seats have changed hands too often at this table. Set up another."
        return IllegalMoveError("too_many_moves", message)
    return None


def _hosting_refusal(game: GameState, seat: int) -> IllegalMoveError | None:
    if game.setup.kind is not GameKind.ONLINE or game.setup.in_class:
        return IllegalMoveError("invalid_seat", "This table's host never changes.")
    if seat not in game.people or game.seats[seat].resigned:
        return IllegalMoveError("invalid_seat", "Nobody is playing in that seat.")
    return None


def _seat_refusal(game: GameState, move: SeatMove) -> IllegalMoveError | None:
    if move.seat not in game.active:
        return IllegalMoveError("invalid_seat", "Nobody is playing in that seat.")
    match move:
        case Reclaim(seat) if not game.seats[seat].stand_in:
            return IllegalMoveError("invalid_seat", "No bot is standing in for that player.")
        case Skip(seat) | Replace(seat) if game.seats[seat].bot:
            return IllegalMoveError("invalid_seat", "A bot is playing that seat.")
        case Skip() if game.paused:
            return paused()
        case Skip(seat) if seat != game.turn:
            return IllegalMoveError("not_your_turn", "The table is not waiting for that player.")
        case Replace():
            return _too_long(game)
    return None


def _refusal(game: GameState, move: Move) -> IllegalMoveError | None:
    has_started = game.phase is not Phase.WAITING
    match move:
        case Pause() if has_started:
            return _too_long(game) or (paused() if game.paused else None)
        case Resume() if has_started:
            return (
                None if game.paused else IllegalMoveError("not_paused", "The game is not paused.")
            )
        case _ if game.setup.kind is GameKind.SOLITAIRE:
            message = "Solitaire waits for nobody. Play, or end it."
            return IllegalMoveError("not_in_solitaire", message)
        case Vacate(seat):
            return _vacating_refusal(game, seat)
        case BecomeHost(seat):
            return _hosting_refusal(game, seat)
        case _ if not has_started and not (isinstance(move, EndNow) and game.setup.in_class):
            return IllegalMoveError("not_started", "The game has not started yet.")
        case SeatMove():
            return _seat_refusal(game, move)
        case LastRound() if game.round == game.last_round:
            return IllegalMoveError("already_last_round", "This is already the last round.")
    return None


def check_intervention(game: GameState, move: Move) -> None:
    if refusal := _refusal(game, move):
        raise refusal


def possible_interventions(game: GameState) -> list[Move]:
    moves: list[Move] = [kind(seat) for seat in range(len(game.seats)) for kind in ON_A_SEAT]
    moves += [kind() for kind in ON_THE_TABLE]
    return [move for move in moves if game.phase is not Phase.OVER and not _refusal(game, move)]
