"""Makes a goal again from its name or its position, and so proves it solvable."""

from game.puzzles.best_play import BestPlay
from game.puzzles.ids import Setting, read_id
from game.puzzles.making import Make, make
from game.puzzles.positions import SCHOOL_RULES, goal_in
from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.marking.tiles import wanted_by


def making(answers: Answers, name: str) -> Make | None:
    lexicon = answers.lexicon()
    wanted = wanted_by(name, lexicon)
    return make(wanted, lexicon) if wanted else None


def _playing(answers: Answers, setting: Setting) -> BestPlay | None:
    goal = goal_in(setting, answers.tile_sets.tile_set(SCHOOL_RULES), answers.word_index)
    faces = {*goal.rack, *(tile.face for tile in goal.board.values())}
    return goal if faces <= goal.scoring.tile_values.keys() and goal.found.plays else None


def goal_of(answers: Answers, puzzle_id: str) -> Make | BestPlay:
    """Returns the goal that an id holds, once it is proved solvable. Raises InputError."""
    held = read_id(puzzle_id)
    if held is None:
        detail = "This is not a puzzle's id. Check that all of it was copied."
        raise InputError("unknown_puzzle", detail)
    goal = making(answers, held) if isinstance(held, str) else _playing(answers, held)
    if goal is None:
        detail = "This puzzle has no solution with this host's lexicon and tiles."
        raise InputError("unknown_puzzle", detail)
    return goal
