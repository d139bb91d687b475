"""Makes a move in a live game, with the lexicon and the game's own seed as its oracle."""

from typing import NamedTuple

from chem.substance import Lexicon
from chem.verdict import Verdict
from game.moves import Move
from game.play import Examiner
from game.progress import advance
from game.questions import ask
from game.state import Game
from game.turns import Oracle, chance_for, decide


class Made(NamedTuple):
    game: Game
    verdicts: list[Verdict]  # in full, for each formula of a play


def make_move(game: Game, move: Move, lexicon: Lexicon, at: float = 0) -> Made:
    chance, examiner = chance_for(game), Examiner(game.setup.ruleset, lexicon)
    oracle = Oracle(
        examine=examiner,
        ask=lambda formed: ask(formed, lexicon, chance),
        pick=chance.sample,
        shuffle=lambda seats: chance.sample(seats, len(seats)),
    )
    event = decide(game, move, oracle, at)
    formulas = event.play.formulas if event.play else ()
    return Made(advance(game, event), [examiner.verdict(f.symbols, f.charge) for f in formulas])
