"""Answers requests about puzzles. Each function that takes `Answers` can run in the pool."""

from molscrabble.puzzles.attempts import attempt, attempt_position, solution
from molscrabble.puzzles.sets import own_puzzles, puzzle_set, read_puzzle, topics

__all__ = [
    "attempt",
    "attempt_position",
    "own_puzzles",
    "puzzle_set",
    "read_puzzle",
    "solution",
    "topics",
]
