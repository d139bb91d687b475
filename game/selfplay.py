"""Whole games between bots, for tuning a tile set and for benchmarks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chem.ruleset import Ruleset
from game.bots import bot_move
from game.hints import find_hints
from game.hints.vocabulary import Vocabulary
from game.moves import Action, Move
from game.referee import make_move
from game.state import Challenge, Ending, Game, GameKind, Level, Setup, Sitter, new_game
from game.tileset import Box


class Summary(NamedTuple):
    opening_has_play: bool
    tiles_laid: int
    clean_bench: bool
    scores: tuple[int, ...]


def bot_game(
    levels: Sequence[Level], ruleset: Ruleset, box: Box, seed: str, vocabulary: Vocabulary
) -> Iterator[Game]:
    """Each state of one game, from the deal to the end. One bot plays Solitaire."""
    kind = GameKind.SOLITAIRE if len(levels) == 1 else GameKind.ONLINE
    sitters = tuple(Sitter(level.value, level) for level in levels)
    game = new_game(Setup(kind, ruleset, Challenge.NONE, box, sitters, seed))
    move = Move(Action.START)
    while True:
        game = make_move(game, move, vocabulary.lexicon).game
        yield game
        if game.turn is None:
            return
        move = bot_move(game, levels[game.turn], vocabulary)


def summarise(
    levels: Sequence[Level], ruleset: Ruleset, box: Box, seed: str, vocabulary: Vocabulary
) -> Summary:
    first, *_, last = bot_game(levels, ruleset, box, seed, vocabulary)
    assert first.turn is not None and last.result
    opening = find_hints(
        {}, first.seats[first.turn].rack, vocabulary.umpire(ruleset), box.scoring, 1
    )
    scores = tuple(seat.score for seat in last.seats)
    return Summary(
        bool(opening.plays), len(last.board), last.result.ending is Ending.CLEAN_BENCH, scores
    )
