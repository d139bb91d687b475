"""The rules for interventions: moves out of turn that keep a table going when someone has left.

These rules say when one is possible. The hosting service decides who may make it.
"""

from game import moves
from game.placement import IllegalMoveError
from game.state import LONGEST_GAME, LONGEST_WAIT, GameKind, GameState, Phase

ON_A_SEAT = (moves.Vacate, moves.Skip, moves.Replace, moves.Reclaim, moves.Remove, moves.BecomeHost)
ON_THE_TABLE = (moves.LastRound, moves.EndNow, moves.Pause, moves.Resume)


def paused() -> IllegalMoveError:
    return IllegalMoveError("paused", "The game is paused.")


def _too_long(game: GameState) -> IllegalMoveError | None:
    message = f"A game has at most {LONGEST_GAME} moves. End it instead."
    return IllegalMoveError("too_many_moves", message) if game.version >= LONGEST_GAME else None


def _seat_refusal(game: GameState, move: moves.SeatMove) -> IllegalMoveError | None:
    if move.seat not in game.active:
        return IllegalMoveError("invalid_seat", "Nobody is playing in that seat.")
    match move:
        case moves.Reclaim(seat) if not game.seats[seat].stand_in:
            return IllegalMoveError("invalid_seat", "No bot is standing in for that player.")
        case moves.Skip(seat) | moves.Replace(seat) if game.seats[seat].bot:
            return IllegalMoveError("invalid_seat", "A bot is playing that seat.")
        case moves.Skip() if game.paused:
            return paused()
        case moves.Skip(seat) if seat != game.turn:
            return IllegalMoveError("not_your_turn", "The table is not waiting for that player.")
        case moves.Replace():
            return _too_long(game)
    return None


def intervention_refusal(game: GameState, move: moves.Move) -> IllegalMoveError | None:
    """Returns the first reason why the intervention is not possible now, or None if it is."""
    has_started = game.phase is not Phase.WAITING
    match move:
        case moves.Pause() if has_started:
            return _too_long(game) or (paused() if game.paused else None)
        case moves.Resume() if has_started:
            message = "The game is not paused."
            return None if game.paused else IllegalMoveError("not_paused", message)
        case _ if game.setup.kind is GameKind.SOLITAIRE:
            message = "Solitaire waits for nobody. Play, or end it."
            return IllegalMoveError("not_in_solitaire", message)
        case moves.Vacate() if has_started:
            return IllegalMoveError("already_started", "The game has already started.")
        case moves.Vacate(seat) if seat not in game.taken:
            return IllegalMoveError("invalid_seat", "Nobody has that seat.")
        case moves.Vacate() if game.version >= LONGEST_WAIT:
            message = "Seats have changed hands too often at this table. Set up another."
            return IllegalMoveError("too_many_moves", message)
        case moves.BecomeHost() if game.setup.kind is not GameKind.ONLINE or game.setup.in_class:
            return IllegalMoveError("invalid_seat", "This table's host never changes.")
        case moves.BecomeHost(seat) if seat not in game.people or game.seats[seat].resigned:
            return IllegalMoveError("invalid_seat", "Nobody is playing in that seat.")
        case moves.Vacate() | moves.BecomeHost():
            return None
        case _ if not has_started and not (isinstance(move, moves.EndNow) and game.setup.in_class):
            return IllegalMoveError("not_started", "The game has not started yet.")
        case moves.SeatMove():
            return _seat_refusal(game, move)
        case moves.LastRound() if game.round == game.last_round:
            return IllegalMoveError("already_last_round", "This is already the last round.")
    return None


def possible_interventions(game: GameState) -> list[moves.Move]:
    every: list[moves.Move] = [kind(seat) for seat in range(len(game.seats)) for kind in ON_A_SEAT]
    every += [kind() for kind in ON_THE_TABLE]
    return [move for move in every if not game.result and not intervention_refusal(game, move)]
