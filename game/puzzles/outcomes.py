"""What an attempt comes to, and the help that follows a miss."""

from typing import NamedTuple

CLUE_AFTER, SOLUTION_AFTER = 2, 3  # misses; the first gets only its explanation


class Outcome(NamedTuple):
    solved: bool
    message: str
    answer: str | None = None  # None where the tiles are no answer, and so no miss


def count_misses(misses: int, outcome: Outcome | None) -> int:
    """Returns the misses after an attempt. None is a request for help, which gets the next kind."""
    if outcome is None:
        return max(misses + 1, CLUE_AFTER)
    return misses + (outcome.answer is not None and not outcome.solved)
