"""Finds the best plays. Every formula of a hint has passed `chem.verdicts.ruling.rule`."""

from collections.abc import Callable, Sequence

from chem.verdicts.ruleset import Mode, Ruleset, Variant
from game.board import Board
from game.hints.position import SearchPosition
from game.hints.shortlist import FoundPlay, FoundPlays, Shortlist, Worth
from game.hints.standard import SpellingSearch
from game.hints.theory import MultisetSearch
from game.hints.word_index import RulingMemo, WordIndex
from game.tile_set import Scoring


def find_hints(
    board: Board,
    rack: Sequence[str],
    rulings: RulingMemo,
    scoring: Scoring,
    limit: int,
    *,
    worth: Worth | None = None,
    out_of_time: Callable[[], bool] = lambda: False,
) -> FoundPlays:
    """Returns the top plays by score, or by score plus the `worth` of laying those tiles."""
    position = SearchPosition(board, rack, rulings, scoring)
    shortlist = Shortlist(limit, position.rack, worth, out_of_time)
    search = MultisetSearch if rulings.ruleset.mode is Mode.THEORY else SpellingSearch
    try:
        search(position, shortlist).run()
    except TimeoutError:
        return FoundPlays(shortlist.best(), complete=False)
    return FoundPlays(shortlist.best(), complete=True)


def hints_for_player(
    board: Board,
    rack: Sequence[str],
    ruleset: Ruleset,
    word_index: WordIndex,
    scoring: Scoring,
    limit: int,
    out_of_time: Callable[[], bool] = lambda: False,
) -> FoundPlays:
    """Returns the top plays by score.

    Under Junior Chemist they are in their usual spelling, with school formulas first. What only
    Theory Mode accepts is then offered only if there is nothing else.
    """
    levels = [ruleset]
    if Variant.JUNIOR in ruleset.variants:
        levels = [ruleset.at_school_level(), ruleset.usually_spelled()]
        levels += [ruleset] if ruleset.mode is Mode.THEORY else []
    plays: list[FoundPlay] = []
    for level in levels:
        if plays and not level.usual_spelling:
            break
        found = find_hints(
            board, rack, word_index.rulings(level), scoring, limit, out_of_time=out_of_time
        )
        plays += [play for play in found.plays if play not in plays]
        if len(plays) >= limit or not found.complete:
            break
    return FoundPlays(plays[:limit], found.complete)
