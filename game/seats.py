"""Coming and going at a class's table, where a seat is one pupil's stay.

A seat in which someone has played stays theirs, so that every move keeps its maker. Whoever takes
their place gets a further seat, and they get their own again if they come back.
"""

from game.board import RACK_SIZE
from game.events import Played
from game.moves import Exchange, LayTiles, Pass, is_timeout
from game.state import LONGEST_GAME, MOST_STAYS, GameState, Phase


def seats_to_take(game: GameState) -> list[int]:
    """Returns the seats that can be dealt in now: empty ones, one new one, and those of leavers."""
    if game.phase is Phase.WAITING:
        return game.open_seats
    if game.result or len(game.bag) < RACK_SIZE or game.version >= LONGEST_GAME:
        return []
    further = [len(game.seats)] if len(game.seats) < MOST_STAYS else []
    return [*game.open_seats, *further, *(seat for seat in game.taken if game.seats[seat].resigned)]


def seat_for(game: GameState, name: str | None = None) -> int | None:
    """Returns the seat that a pupil of this name, or a bot, would get. It ignores `room`."""
    seats = seats_to_take(game)
    own = (n for n in seats if n in game.people and game.seats[n].sitter.name == name)
    return next(own, next((n for n in seats if n not in game.taken), None))


def room(game: GameState) -> int:
    """Returns how many newcomers the table can take. In mid-game each needs a rack from the bag."""
    chairs = len(game.setup.sitters) - len(game.active or game.taken)
    if not game.is_on:
        return 0 if game.result else chairs
    racks = len(game.bag) // RACK_SIZE if seats_to_take(game) else 0
    return max(0, min(chairs, racks, MOST_STAYS - len(game.taken)))


def turns_taken(game: GameState, seat: int) -> int:
    """Counts the sitter's plays, exchanges and passes, but not the turns that ran out of time."""
    moves = (event.move for _, event in game.own_events(seat))
    return sum(
        isinstance(move, LayTiles | Exchange | Pass) and not is_timeout(move) for move in moves
    )


def has_played(game: GameState, seat: int) -> bool:
    """Tells whether the sitter has taken a turn or a hint, or a stand-in has laid tiles."""
    has_laid = any(isinstance(e, Played) and e.move.seat == seat for e in game.history)
    return has_laid or bool(turns_taken(game, seat) or game.seats[seat].hints)


def can_withdraw(game: GameState, seat: int) -> bool:
    is_playing = game.is_on and seat in game.active
    return game.setup.in_class and is_playing and not has_played(game, seat)
