"""What may be done to a table out of turn, so that it never has to wait for someone who has gone.

These rules say when an intervention is possible. Who may make it is the hosting service's concern.
"""

from collections.abc import Iterator

from game.moves import Action, Move
from game.placement import IllegalMoveError
from game.state import LONGEST_GAME, LONGEST_WAIT, GameKind, GameState, Level, Phase

ON_A_SEAT = (Action.VACATE, Action.SKIP, Action.REPLACE, Action.RECLAIM, Action.REMOVE, Action.HOST)
ON_THE_TABLE = (Action.LAST_ROUND, Action.END_NOW, Action.PAUSE, Action.RESUME)
INTERVENTIONS = (*ON_A_SEAT, *ON_THE_TABLE)


def paused() -> IllegalMoveError:
    return IllegalMoveError("paused", "The game is paused.")


def _pausing_refusal(game: GameState, action: Action) -> IllegalMoveError | None:
    if action is Action.RESUME:
        return None if game.paused else IllegalMoveError("not_paused", "The game is not paused.")
    if game.version >= LONGEST_GAME:
        message = f"A game has at most {LONGEST_GAME} moves. End it instead."
        return IllegalMoveError("too_many_moves", message)
    return paused() if game.paused else None


def _vacating_refusal(game: GameState, seat: int | None) -> IllegalMoveError | None:
    if game.phase is not Phase.WAITING:
        return IllegalMoveError("already_started", "The game has already started.")
    if seat not in game.taken:
        return IllegalMoveError("invalid_seat", "Nobody has that seat.")
    if game.version >= LONGEST_WAIT:
        message = "Seats have changed hands too often at this table. Set up another."
        return IllegalMoveError("too_many_moves", message)
    return None


def _hosting_refusal(game: GameState, seat: int | None) -> IllegalMoveError | None:
    if game.setup.kind is not GameKind.ONLINE or game.setup.in_class:
        return IllegalMoveError("invalid_seat", "This table's host never changes.")
    if seat is None or seat not in game.people or game.seats[seat].resigned:
        return IllegalMoveError("invalid_seat", "Nobody is playing in that seat.")
    return None


def _seat_refusal(game: GameState, action: Action, seat: int | None) -> IllegalMoveError | None:
    if seat is None or seat not in game.active:
        return IllegalMoveError("invalid_seat", "Nobody is playing in that seat.")
    if action is Action.RECLAIM and not game.seats[seat].stand_in:
        return IllegalMoveError("invalid_seat", "No bot is standing in for that player.")
    if action in (Action.SKIP, Action.REPLACE) and game.seats[seat].bot:
        return IllegalMoveError("invalid_seat", "A bot is playing that seat.")
    if action is Action.SKIP and game.paused:
        return paused()
    if action is Action.SKIP and seat != game.turn:
        return IllegalMoveError("not_your_turn", "The table is not waiting for that player.")
    if action is Action.REPLACE and game.version >= LONGEST_GAME:
        message = f"A game has at most {LONGEST_GAME} moves. End it instead."
        return IllegalMoveError("too_many_moves", message)
    return None


def _refusal(game: GameState, action: Action, seat: int | None) -> IllegalMoveError | None:
    if action in (Action.PAUSE, Action.RESUME) and game.phase is not Phase.WAITING:
        return _pausing_refusal(game, action)
    if game.setup.kind is GameKind.SOLITAIRE:
        return IllegalMoveError("not_in_solitaire", "Solitaire waits for nobody. Play, or end it.")
    if action is Action.VACATE:
        return _vacating_refusal(game, seat)
    if action is Action.HOST:
        return _hosting_refusal(game, seat)
    if game.phase is Phase.WAITING and not (action is Action.END_NOW and game.setup.in_class):
        return IllegalMoveError("not_started", "The game has not started yet.")
    if action in ON_A_SEAT:
        return _seat_refusal(game, action, seat)
    if action is Action.LAST_ROUND and game.round == game.last_round:
        return IllegalMoveError("already_last_round", "This is already the last round.")
    return None


def check_intervention(game: GameState, move: Move) -> None:
    if refusal := _refusal(game, move.action, move.seat):
        raise refusal
    if move.action is Action.REPLACE and move.text not in tuple(Level):
        raise IllegalMoveError("invalid_seat", "There is no bot of that level.")


def possible_interventions(game: GameState) -> Iterator[Move]:
    moves = [Move(action, seat) for seat in range(len(game.seats)) for action in ON_A_SEAT]
    for move in (*moves, *map(Move, ON_THE_TABLE)):
        if game.phase is not Phase.OVER and not _refusal(game, move.action, move.seat):
            yield move
