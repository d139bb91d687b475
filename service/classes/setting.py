"""Chooses homework's puzzles. The functions that take `Answers` run in the pool."""

from collections import Counter
from collections.abc import Sequence

from chem.core import grammar
from chem.naming.slips import find_slip
from game.puzzles.topics import Topic
from molscrabble import puzzles
from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.messages.puzzles import Puzzle
from service.schemas.classes import ReportBody
from service.storage.classes import Homework, SetPuzzle
from service.storage.homework import Try

MOST_FROM_MISTAKES = 20
_MOST_SLIPS = 200  # that are looked into


def _with_answer(answers: Answers, puzzle: Puzzle) -> SetPuzzle:
    answer = puzzles.solution(answers, puzzle.id, "").verdict.display
    return SetPuzzle(puzzle.id, puzzle.task, answer)


def on_topics(answers: Answers, topics: Sequence[Topic], count: int, seed: str) -> list[SetPuzzle]:
    made = puzzles.puzzle_set(answers, topics, count, seed)
    return [_with_answer(answers, puzzle) for puzzle in made.items]


def with_id(answers: Answers, numbered: tuple[int, str]) -> SetPuzzle:
    """Returns the puzzle that one of a request's ids names. Raises InputError, naming which."""
    place, puzzle_id = numbered
    try:
        return _with_answer(answers, puzzles.read_puzzle(answers, puzzle_id))
    except InputError as error:
        field, why = f"puzzles[{place}]", error.message.removeprefix(f"{error.field}: ")
        raise InputError("invalid_value", f"{field}: {why}", field) from None


def missed(homework: Homework, tries: Sequence[Try]) -> list[SetPuzzle]:
    """Returns the puzzles that someone did not solve first time, the commonest first."""
    counts = Counter(each.puzzle for each in tries if each.number == 0 and not each.solved)
    found = (homework.puzzles[index] for index, _ in counts.most_common())
    return [puzzle for puzzle in found if not puzzle.withdrawn]


def slips(lesson: ReportBody) -> list[tuple[str, str]]:
    """Returns each wrong formula with its right form. Those of the commonest forms come first."""
    found = [
        (refusal["formula"], refusal["right_form"])
        for pupil in lesson["pupils"]
        for refusal in pupil["refusals"]
        if refusal["right_form"] and not refusal["since_allowed"]
    ]
    times = Counter(meant for _, meant in found)
    return sorted(set(found), key=lambda slip: (-times[slip[1]], slip))[:_MOST_SLIPS]


def on_mistake(answers: Answers, mistake: tuple[str, str]) -> SetPuzzle | None:
    """Returns the puzzle of what a formula was laid for, or None if that is not clear.

    FeCl4 shows an iron chloride, but not which.
    """
    laid, meant = mistake
    if (slip := find_slip(grammar.read(laid), answers.lexicon().ions)) and len(slip.meant) > 1:
        return None
    own = [each.puzzle for each in puzzles.own_puzzles(answers, meant).items]
    return _with_answer(answers, own[0]) if own and own[0] else None
