"""Judges an attempt at a puzzle, and gives the help and the solution that it has earned."""

from collections.abc import Sequence

from chem.verdicts.ruleset import Mode
from game.board import Board
from game.play import StatedCharge
from game.puzzles.best_play import BestPlay
from game.puzzles.making import Make
from game.puzzles.outcomes import CLUE_AFTER, SOLUTION_AFTER, Outcome, count_misses
from molscrabble.answers import Answers
from molscrabble.deadlines import deadline
from molscrabble.errors import InputError
from molscrabble.messages.plays import Hint, LaidTile, as_tiles
from molscrabble.messages.puzzles import (
    AttemptResult,
    PositionAttempt,
    PuzzleAttempt,
    Solution,
)
from molscrabble.messages.verdicts import LookupRequest, Verdict
from molscrabble.puzzles.goals import goal_of

_SEARCH_SECONDS = 1.6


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
    goal = goal_of(answers, puzzle_id)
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
    return _result(answers, goal_of(answers, puzzle_id), request, root)


def attempt_position(answers: Answers, request: PositionAttempt, root: str) -> AttemptResult:
    """Judges an attempt at the best play, in a position with rules of its own."""
    scoring = answers.scoring(request, rack=request.rack)
    answers.word_index.prepare()
    position = as_tiles(request.board), tuple(request.rack), request.ruleset, scoring
    goal = BestPlay(*position, answers.word_index, deadline(_SEARCH_SECONDS))
    if not goal.found.plays:
        raise InputError("invalid_value", "rack: No play was found for this rack.", "rack")
    return _result(answers, goal, request, root, [each.stated for each in request.charges])
