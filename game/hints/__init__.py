"""Finds the best plays. Every formula of a hint has passed `chem.ruling.rule`."""

from collections.abc import Callable, Sequence

from chem.ruleset import Mode
from game.board import Board
from game.hints.position import Position
from game.hints.shortlist import Hints, OutOfTimeError, Shortlist, Worth
from game.hints.standard import search_spellings
from game.hints.theory import search_multisets
from game.hints.vocabulary import Umpire
from game.tileset import Scoring


def find_hints(
    board: Board,
    rack: Sequence[str],
    umpire: Umpire,
    scoring: Scoring,
    limit: int,
    *,
    worth: Worth | None = None,
    out_of_time: Callable[[], bool] = lambda: False,
) -> Hints:
    """The top plays by score, or by score plus the `worth` of laying those tiles."""
    position = Position(board, rack, umpire, scoring)
    shortlist = Shortlist(limit, position, worth, out_of_time)
    any_order = umpire.ruleset.mode is Mode.THEORY and not umpire.common_only
    try:
        (search_multisets if any_order else search_spellings)(position, shortlist)
    except OutOfTimeError:
        return Hints(shortlist.best(), complete=False)
    return Hints(shortlist.best(), complete=True)
