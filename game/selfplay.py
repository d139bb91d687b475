"""Whole games between bots, for tuning a tile set and for benchmarks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from chem.core.elements import METALS
from chem.verdicts.ruleset import Ruleset
from game.bots import bot_move
from game.events import Played
from game.hints import find_hints
from game.hints.word_index import WordIndex
from game.live import make_move
from game.moves import EndSolitaire, Level, Move, Start
from game.state import Challenge, Ending, GameKind, GameState, Setup, Sitter, Timing, new_game
from game.tile_set import TileSet

EARLY_TURNS = 32  # about a lesson's worth


class Summary(NamedTuple):
    opening_has_play: bool
    tiles_laid: int
    clean_bench: bool
    scores: tuple[int, ...]
    points: tuple[int, ...]  # of each seat's plays, before the end's adjustments
    turns: tuple[int, ...]  # that each seat took, with exchanges and passes
    rank: str | None
    plays: int
    metal_plays: int  # whose main formula is a compound of a metal
    early_turns: int
    early_plays: int  # a bot plays whenever it can


def bot_game(
    levels: Sequence[Level],
    ruleset: Ruleset,
    tile_set: TileSet,
    seed: str,
    word_index: WordIndex,
    rounds: int | None = None,
) -> Iterator[GameState]:
    """Yields each state of one game, from the deal to the end. A single bot plays Solitaire."""
    kind = GameKind.SOLITAIRE if len(levels) == 1 else GameKind.ONLINE
    sitters = tuple(Sitter(level.value, level) for level in levels)
    game = new_game(
        Setup(kind, ruleset, Challenge.NONE, tile_set, sitters, seed, timing=Timing(rounds))
    )
    move: Move = Start()
    while True:
        game = make_move(game, move, word_index.lexicon).game
        yield game
        if game.turn is None:
            return
        move = bot_move(game, levels[game.turn], word_index)


def _is_metal_compound(symbols: tuple[str, ...]) -> bool:
    return not METALS.isdisjoint(symbols) and not METALS.issuperset(symbols)


def summarise(states: Iterable[GameState], word_index: WordIndex) -> Summary:
    first, *_, last = states
    assert first.turn is not None and last.result
    rack, rulings = first.seats[first.turn].rack, word_index.rulings(first.setup.ruleset)
    opening = find_hints({}, rack, rulings, first.setup.tile_set.scoring, 1)
    turns = last.history[1:]
    formulas = [turn.play.formulas[0].symbols for turn in turns if isinstance(turn, Played)]
    taken = Counter(turn.move.seat for turn in turns if not isinstance(turn.move, EndSolitaire))
    return Summary(
        opening_has_play=bool(opening.plays),
        tiles_laid=len(last.board),
        clean_bench=last.result.ending is Ending.CLEAN_BENCH,
        scores=tuple(seat.score for seat in last.seats),
        points=tuple(reckoning.played for reckoning in last.result.reckonings),
        turns=tuple(taken[seat] for seat in range(len(last.seats))),
        rank=last.result.rank,
        plays=len(formulas),
        metal_plays=sum(map(_is_metal_compound, formulas)),
        early_turns=len(turns[:EARLY_TURNS]),
        early_plays=sum(isinstance(turn, Played) for turn in turns[:EARLY_TURNS]),
    )
