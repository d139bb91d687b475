"""Answers requests about puzzles. Each function can run in the pool."""

from collections.abc import Sequence

from game.puzzles.topics import Topic
from molscrabble.answers import Answers
from molscrabble.messages.puzzles import (
    AttemptResult,
    OwnPuzzles,
    PositionAttempt,
    Puzzle,
    PuzzleAttempt,
    PuzzleSet,
    Solution,
    Topics,
)


def topics() -> Topics:
    raise NotImplementedError


def puzzle_set(answers: Answers, topics: Sequence[Topic], count: int, seed: str) -> PuzzleSet:
    """Returns different puzzles, shared evenly among the topics, the easiest first."""
    raise NotImplementedError


def own_puzzles(answers: Answers, text: str) -> OwnPuzzles:
    raise NotImplementedError


def read_puzzle(answers: Answers, puzzle_id: str) -> Puzzle:
    raise NotImplementedError


def attempt(answers: Answers, puzzle_id: str, request: PuzzleAttempt, root: str) -> AttemptResult:
    raise NotImplementedError


def attempt_position(answers: Answers, request: PositionAttempt, root: str) -> AttemptResult:
    raise NotImplementedError


def solution(answers: Answers, puzzle_id: str, root: str) -> Solution:
    raise NotImplementedError
