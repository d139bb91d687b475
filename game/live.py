"""Makes a move in a live game, with verdicts from the lexicon and chance from the game's seed."""

import random
from typing import NamedTuple

from chem.core.substance import Lexicon
from chem.verdicts.judgement import Judgement, usually_spelled
from game.events import Played
from game.moves import Exchange, LayTiles, Move, Start
from game.play import JudgementMemo
from game.progress import advance
from game.questions import ask
from game.state import GameState
from game.turns import TurnInputs, chance_for, decide, judge_move


class MoveMade(NamedTuple):
    game: GameState
    verdicts: list[Judgement]  # in full, for each formula of a play, as its notebook shows it


def _stack(game: GameState) -> list[str]:
    """Returns what is left of a bag that was shuffled once. Swapped tiles went to the bottom."""
    whole = game.setup.tile_set.bag
    tiles = random.Random(game.setup.seed).sample(whole, len(whole))
    for event in game.history:
        if isinstance(event.move, Exchange):
            tiles += sorted(event.move.tiles)
    return tiles[len(tiles) - len(game.bag) :]


def make_move(
    game: GameState, move: Move, lexicon: Lexicon, at: float = 0, date: float | None = None
) -> MoveMade:
    """Returns the game after a move, or raises IllegalMoveError.

    `at` is the reading of the game's clock. `date` is kept if the move starts the game.
    """
    chance, verdicts = chance_for(game), JudgementMemo(game.setup.ruleset, lexicon)
    # A class's deal hangs on the seed alone, so that tables with one seed get the same racks.
    is_deal = game.setup.in_class and isinstance(move, Start)
    drawing = random.Random(game.setup.seed) if is_deal else chance

    def pick(bag: list[str], count: int) -> list[str]:
        return _stack(game)[:count] if game.setup.daily else drawing.sample(bag, count)

    inputs = TurnInputs(
        summarise=verdicts,
        ask=lambda formed: ask(verdicts.verdict(formed.symbols, formed.charge), lexicon, chance),
        pick=pick,
        shuffle=lambda seats: chance.sample(seats, len(seats)),
        date=date,
    )
    event = decide(game, move, inputs, at)
    formulas = event.play.formulas if isinstance(event, Played) else ()
    made = [usually_spelled(verdicts.verdict(f.symbols, f.charge)) for f in formulas]
    return MoveMade(advance(game, event), made)


def refused_formulas(game: GameState, move: LayTiles, lexicon: Lexicon) -> list[Judgement]:
    """Returns the judgement on each rejected formula of a well-placed play."""
    verdicts = JudgementMemo(game.setup.ruleset, lexicon, drawn=False)
    formulas = judge_move(game, move, verdicts).formulas
    return [verdicts.verdict(f.symbols, f.charge) for f in formulas if not f.valid]
