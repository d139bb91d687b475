"""Answers requests about puzzles. Each function that takes `Answers` can run in the pool."""

import time
from collections.abc import Callable, Sequence
from typing import NoReturn

from chem.verdicts.ruleset import Mode
from game.board import Board
from game.play import StatedCharge
from game.puzzles.best_play import BestPlay, best_play
from game.puzzles.ids import Setting, id_of, read_id
from game.puzzles.making import LONGEST_ROW, Make, make
from game.puzzles.outcomes import CLUE_AFTER, SOLUTION_AFTER, Outcome, count_misses
from game.puzzles.positions import SCHOOL_RULES
from game.puzzles.sets import draw_set
from game.puzzles.topics import HEADINGS, MAX_PUZZLES, Topic
from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.lookup.choice import choose
from molscrabble.marking.tiles import wanted_by
from molscrabble.messages.plays import Hint, LaidTile, as_tiles
from molscrabble.messages.puzzles import (
    AttemptResult,
    OwnPuzzle,
    OwnPuzzles,
    PositionAttempt,
    Puzzle,
    PuzzleAttempt,
    PuzzleSet,
    Solution,
    TopicBody,
    Topics,
)
from molscrabble.messages.verdicts import LookupRequest, Verdict
from molscrabble.own_lists import UNREAD, Pasted, read_pieces

_SEARCH_SECONDS, _PASTE_SECONDS = 1.6, 3
_NO_PUZZLE = (
    f"A puzzle needs the name of one neutral substance, with 2 to {LONGEST_ROW} atoms, that the "
    "referee accepts."
)


def _after(seconds: float) -> Callable[[], bool]:
    """Returns a deadline in this process's own time, so that a busy machine changes no answer."""
    end = time.process_time() + seconds
    return lambda: time.process_time() > end


def _making(answers: Answers, name: str) -> Make | None:
    lexicon = answers.lexicon()
    wanted = wanted_by(name, lexicon)
    return make(wanted, lexicon) if wanted else None


def _playing(answers: Answers, setting: Setting) -> BestPlay | None:
    scoring = answers.tile_sets.tile_set(SCHOOL_RULES).scoring
    faces = {*setting.rack, *(tile.face for tile in setting.board.values())}
    if not faces <= scoring.tile_values.keys():
        return None
    return best_play(*setting, SCHOOL_RULES, scoring, answers.word_index, lambda: False)


def _goal(answers: Answers, puzzle_id: str) -> Make | BestPlay:
    """Returns the goal that an id holds, once it is proved solvable. Raises InputError."""
    held = read_id(puzzle_id)
    if held is None:
        detail = "This is not a puzzle's id. Check that all of it was copied."
        raise InputError("unknown_puzzle", detail)
    goal = _making(answers, held) if isinstance(held, str) else _playing(answers, held)
    if goal is None:
        detail = "This puzzle has no solution with this host's lexicon and tiles."
        raise InputError("unknown_puzzle", detail)
    return goal


def topics() -> Topics:
    return Topics(items=[TopicBody(topic=t, **about._asdict()) for t, about in HEADINGS.items()])


def puzzle_set(answers: Answers, topics: Sequence[Topic], count: int, seed: str) -> PuzzleSet:
    """Returns different puzzles, shared evenly among the topics, the easiest first."""

    def refuse(most: int) -> NoReturn:
        detail = f"count: At most {most} different puzzles can be made on this."
        raise InputError("invalid_value", detail, "count")

    if count > (most := min(MAX_PUZZLES, sum(HEADINGS[topic].most for topic in set(topics)))):
        refuse(most)
    tile_set = answers.tile_sets.tile_set(SCHOOL_RULES)
    drawn = draw_set(
        topics, count, seed, tile_set, answers.word_index, lambda name: bool(_making(answers, name))
    )
    if len(drawn) < count:  # a host's bans or tiles have left fewer
        refuse(len(drawn))
    return PuzzleSet(items=[read_puzzle(answers, id_of(held)) for held in drawn])


def _own_goal(answers: Answers, piece: Pasted) -> Make | None:
    """Returns the goal for a pasted name, or for the name of a pasted formula."""
    if not choose(piece.text, answers.lexicon()).is_formula:
        return _making(answers, piece.text)
    goal = _making(answers, piece.name) if piece.name else None
    # A name may fit more than the formula that it was given for.
    return goal if goal and piece.formula and not goal.wanted.mistake_in(piece.formula) else None


def own_puzzles(answers: Answers, text: str) -> OwnPuzzles:
    """Returns a puzzle for each substance of a teacher's list, or why there is none."""
    lexicon = answers.lexicon()
    _ = lexicon.names  # built first, so that the limit does not pay for it
    out_of_time = _after(_PASTE_SECONDS)
    once: dict[object, OwnPuzzle] = {}
    for piece in read_pieces(text, lexicon, out_of_time):
        goal = None if out_of_time() else _own_goal(answers, piece)
        why = piece.query or (UNREAD if out_of_time() else _NO_PUZZLE)
        own = OwnPuzzle(
            text=piece.text,
            puzzle=Puzzle.of(id_of(goal.wanted.name), goal) if goal else None,
            answer=goal.formula.display if goal else None,
            why=None if goal else why,
        )
        once.setdefault(goal.wanted.species if goal else piece.text, own)
    return OwnPuzzles(items=list(once.values()))


def read_puzzle(answers: Answers, puzzle_id: str) -> Puzzle:
    return Puzzle.of(puzzle_id, _goal(answers, puzzle_id))


def _verdict_on(answers: Answers, goal: Make, root: str) -> Verdict:
    """Returns the verdict on the named substance, since its tiles may stand for an isomer."""
    rules = {"mode": goal.ruleset.mode, "word_list": goal.ruleset.word_list}
    for asked in (rules, {"mode": Mode.THEORY}):
        request = LookupRequest.model_validate({"text": goal.wanted.name, **asked})
        if verdict := answers.look_up(request, root).verdict:
            return verdict
    # To the lookup, a name such as limewater is a mixture.
    request = LookupRequest.model_validate({"text": goal.formula.written, **rules})
    return answers.verdict(request, root)


def _solution(
    answers: Answers,
    goal: Make | BestPlay,
    placed: Board,
    root: str,
    charges: Sequence[StatedCharge] = (),
) -> Solution:
    hint = None
    if isinstance(goal, Make):
        message, verdict = goal.told(), _verdict_on(answers, goal, root)
    else:
        play = goal.play(placed, charges)
        hint = Hint.of(placed, play, goal.verdicts, root)
        message, verdict = goal.told(play), hint.formulas[0].verdict
    placements = LaidTile.rows(placed.items())
    return Solution(placements=placements, message=message, verdict=verdict, play=hint)


def solution(answers: Answers, puzzle_id: str, root: str) -> Solution:
    goal = _goal(answers, puzzle_id)
    return _solution(answers, goal, goal.solution, root)


def _result(
    answers: Answers,
    goal: Make | BestPlay,
    request: PuzzleAttempt,
    root: str,
    charges: Sequence[StatedCharge] = (),
) -> AttemptResult:
    placed, outcome, shown = as_tiles(request.placements), None, None
    if placed:
        outcome = goal.attempt(placed) if isinstance(goal, Make) else goal.attempt(placed, charges)
    misses = count_misses(request.misses, outcome)
    if outcome and outcome.solved:
        shown = _solution(answers, goal, placed, root, charges)
    elif misses >= SOLUTION_AFTER:
        shown = _solution(answers, goal, goal.solution, root)
    asked_for = Outcome(False, "Here is the solution." if shown else "Here is a clue.")
    solved, message, answer = outcome or asked_for
    clue = goal.clue if misses >= CLUE_AFTER and not solved else None
    return AttemptResult(
        solved=solved, message=message, answer=answer, misses=misses, clue=clue, solution=shown
    )


def attempt(answers: Answers, puzzle_id: str, request: PuzzleAttempt, root: str) -> AttemptResult:
    return _result(answers, _goal(answers, puzzle_id), request, root)


def attempt_position(answers: Answers, request: PositionAttempt, root: str) -> AttemptResult:
    """Judges an attempt at the best play, in a position with rules of its own."""
    scoring = answers.scoring(request, rack=request.rack)
    answers.word_index.prepare()
    position = as_tiles(request.board), request.rack, request.ruleset, scoring
    goal = best_play(*position, answers.word_index, _after(_SEARCH_SECONDS))
    if goal is None:
        raise InputError("invalid_value", "rack: No play was found for this rack.", "rack")
    return _result(answers, goal, request, root, [each.stated for each in request.charges])
