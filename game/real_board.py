"""A game on a real board, of which the referee is told the turns but sees neither racks nor bag.

It runs on the ordinary turn rules. One wild, which is worth nothing, stands for all that is hidden
in each rack and in the bag, so that none of them runs out until the players say so.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from chem.verdicts.ruleset import Ruleset
from game import moves
from game.board import RACK_SIZE, WILD
from game.events import Dealt, Event, Outcome, Played
from game.placement import IllegalMoveError
from game.play import Summarise
from game.progress import advance
from game.state import Challenge, GameKind, GameState, Phase, Seat, Setup, Sitter
from game.tile_set import TileSet
from game.turns import check_move, judge_move

_HIDDEN = (WILD,)


def begin(sitters: tuple[Sitter, ...], ruleset: Ruleset, tile_set: TileSet) -> GameState:
    """Returns the game before its first turn. The sitters play in the order given."""
    kind = GameKind.PASS_AND_PLAY if len(sitters) > 1 else GameKind.SOLITAIRE
    setup = Setup(kind, ruleset, Challenge.SINGLE, tile_set, sitters, seed="")
    game = GameState(setup, tuple(Seat(sitter, _HIDDEN) for sitter in sitters), _HIDDEN)
    order = tuple(range(len(sitters)))
    return advance(game, Dealt(move=moves.Start(), at=0, order=order, date=None))


def _holding(game: GameState, racks: Iterable[tuple[str, ...]]) -> GameState:
    seats = (replace(seat, rack=rack) for seat, rack in zip(game.seats, racks, strict=True))
    return replace(game, seats=tuple(seats))


def _check_box_has(game: GameState, faces: Iterable[str]) -> None:
    """Raises IllegalMoveError if these tiles and the board's are more than the box holds."""
    counts = game.setup.tile_set.counts
    for face, count in Counter([*faces, *(tile.face for tile in game.board.values())]).items():
        if count > (most := counts.get(face, 0)):
            name, advice = ("wild", "") if face == WILD else (face, " Is one of them a wild?")
            message = f"That makes {count} {name} in all, but the box has {most or 'none'}.{advice}"
            raise IllegalMoveError("not_in_box", message)


def bag_size(game: GameState) -> int:
    """Returns the tiles that the bag should hold, if every rack was filled and none is lost."""
    return max(0, len(game.setup.tile_set.bag) - len(game.board) - RACK_SIZE * len(game.seats))


def after_play(
    game: GameState, move: moves.LayTiles, summarise: Summarise, outcome: Outcome
) -> GameState:
    """Returns the game after a play. The players decide its outcome, whatever the verdicts."""
    check_move(game, move)
    faces = tuple(tile.face for _, tile in move.placed)
    _check_box_has(game, faces)
    game = _holding(game, (_HIDDEN + faces * (seat == move.seat) for seat in game.order))
    play = judge_move(game, move, summarise)
    game = advance(game, Played(move=move, at=0, play=play, outcome=outcome))
    # Tiles that were taken back are hidden again, or passes would end the game and subtract them.
    return _holding(game, [_HIDDEN] * len(game.seats))


def after_no_play(game: GameState, move: moves.Pass | moves.Exchange) -> GameState:
    check_move(game, move)
    return advance(game, Event(move, 0))


def _check_went_out(game: GameState, seat: int, bag_is_empty: bool) -> None:
    name, last = game.seats[seat].sitter.name, game.history[-1]
    if not bag_is_empty:
        message = f"{name} must have tiles left, unless the bag is empty."
    elif not (isinstance(last, Played) and last.outcome is Outcome.STANDS):
        message = f"{name} must have tiles left, since the last turn laid none."
    elif last.move.seat != seat:
        message = f"{name} must have tiles left. Only the player who laid last can have none."
    else:
        return
    raise IllegalMoveError("empty_rack", message)


def reckoned(game: GameState, racks: Sequence[tuple[str, ...]], bag_is_empty: bool) -> GameState:
    """Returns the finished game, given the tiles left on each rack. Passes may have ended it."""
    _check_box_has(game, (face for rack in racks for face in rack))
    for seat, rack in enumerate(racks):
        if not rack:
            _check_went_out(game, seat, bag_is_empty)
    bag = () if bag_is_empty else _HIDDEN
    shown = replace(_holding(game, racks), bag=bag, phase=Phase.PLAY, result=None)
    return advance(shown, Event(moves.EndNow(), 0))
