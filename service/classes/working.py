"""A pupil at their homework: their own order, the puzzle in hand, and their attempts."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from sqlalchemy.exc import IntegrityError

from molscrabble.errors import InputError
from molscrabble.messages.puzzles import AttemptResult, Puzzle, PuzzleAttempt
from service.classes.changes import check_open
from service.classes.homework_report import ENDED, by_pupil_and_puzzle, outcome
from service.classes.hosting import ClassHosting
from service.problems import ProblemError, bad_field
from service.schemas.homework import (
    HomeworkAttempt,
    OwnTaskBody,
    PuzzleOutcome,
    SetPuzzleBody,
    WorkView,
)
from service.storage.classes import Homework, Stage
from service.storage.games import StaleError, digest, keyed
from service.storage.homework import Enrolled, Try
from service.tables.hosting import key_reused

_RACES = 10  # each one that is lost is a try stored, and a puzzle ends after three
_BAND = 4  # the most puzzles that change places with each other. Stored homework depends on it


class Work(NamedTuple):
    """One pupil's homework."""

    homework: Homework
    pupil: Enrolled

    @property
    def order(self) -> list[int]:
        """The puzzles' indexes in this pupil's order, which hashing keeps the same for good.

        They are shuffled only within bands of the set, so that it still grows harder.
        """
        seed = f"{self.homework.id} {self.pupil.number}"
        count = len(self.homework.puzzles)
        bands = math.ceil(count / _BAND)
        return sorted(range(count), key=lambda n: (n * bands // count, digest(f"{seed} {n}")))

    def index_at(self, place: int) -> int:
        if place >= len(self.homework.puzzles):
            detail = f"The puzzles are numbered from 0 to {len(self.homework.puzzles) - 1}."
            raise bad_field("place", "invalid_value", detail)
        return self.order[place]


def open_work(classes: ClassHosting, homework_id: str, token: str) -> Work:
    homework = classes.open(homework_id)
    if isinstance(homework, Homework) and (pupil := classes.work.holder(homework.id, token)):
        return Work(homework, pupil)
    detail = "This token opens nobody's homework here. It may have been replaced."
    raise ProblemError(403, "wrong_token", detail)


def work_view(classes: ClassHosting, work: Work) -> WorkView:
    homework, pupil = work
    tries = by_pupil_and_puzzle(classes.work.tries(homework.id, pupil=pupil.number))

    def own(index: int) -> OwnTaskBody:
        puzzle = homework.puzzles[index]
        fared = outcome(puzzle, tries[pupil.number, index])
        answer = puzzle.answer if fared in ENDED else None
        return {"task": puzzle.task, "outcome": fared, "answer": answer}

    return {
        "id": homework.id,
        "title": homework.title,
        "code": homework.code,
        "open": homework.stage is not Stage.FINISHED,
        "pupil": pupil.number,
        "name": pupil.name,
        "passcode": pupil.passcode,
        "puzzles": list(map(own, work.order)),
    }


def _withdrawn() -> ProblemError:
    return ProblemError(404, "unknown_puzzle", "This puzzle has been withdrawn. Do the others.")


def _check_unfinished(homework: Homework, index: int, tries: Sequence[Try]) -> None:
    check_open(homework)
    fared = outcome(homework.puzzles[index], tries)
    if fared in ENDED:
        raise ProblemError(409, "puzzle_over", "You have already finished this puzzle.")
    if fared is PuzzleOutcome.WITHDRAWN:
        raise _withdrawn()


@contextmanager
def _opening(
    classes: ClassHosting, homework: Homework, index: int, withdraws: bool = True
) -> Iterator[str]:
    """Yields a puzzle's id, and withdraws it from every pupil if it proves to have no solution."""
    try:
        yield homework.puzzles[index].id
    except InputError as error:
        if error.code != "unknown_puzzle":
            raise
        if withdraws:
            classes.withdraw(homework.id, index)
        raise _withdrawn() from None


def puzzle_at(
    classes: ClassHosting, work: Work, place: int, read: Callable[[str], Puzzle], *, withdraws: bool
) -> SetPuzzleBody:
    """Returns a puzzle with the help reached so far. Its id would lead to its solution."""
    index = work.index_at(place)
    tries = classes.work.tries(work.homework.id, pupil=work.pupil.number, puzzle=index)
    _check_unfinished(work.homework, index, tries)
    with _opening(classes, work.homework, index, withdraws) as puzzle_id:
        puzzle = read(puzzle_id)
    return {
        "task": puzzle.task,
        "name": puzzle.name,
        "board": puzzle.board,
        "rack": puzzle.rack,
        "rules": puzzle.rules,
        "last": AttemptResult(**tries[-1]._asdict(), solution=None) if tries else None,
    }


def attempt(
    classes: ClassHosting,
    homework_id: str,
    token: str,
    asked: HomeworkAttempt,
    key: str | None,
    judge: Callable[[str, PuzzleAttempt], AttemptResult],
) -> AttemptResult:
    """Judges an attempt after the pupil's stored misses, and stores it if it counts.

    It is judged again if another tab's was stored first. A retry gets its first answer.
    """
    request = keyed(key, "try", asked.model_dump_json())
    for _ in range(_RACES):
        homework, pupil = work = open_work(classes, homework_id, token)
        index = work.index_at(asked.place)
        tries = classes.work.tries(homework.id, pupil=pupil.number, puzzle=index)
        first = next((each for each in tries if request and each.request_key == request.key), None)
        if first is None:
            _check_unfinished(homework, index, tries)
        elif request and first.request_digest != request.digest:
            raise key_reused("a different attempt")
        before = tries[: first.number] if first else tries
        misses = before[-1].misses if before else 0
        trying = PuzzleAttempt(placements=asked.placements, misses=misses)
        with _opening(classes, homework, index) as puzzle_id:
            result = judge(puzzle_id, trying)
        if first or not (result.solved or result.misses > misses):
            return result
        ending = result.solved, result.solution is not None, result.misses
        said = result.answer, result.message, result.clue
        made = Try(pupil.number, index, len(tries), *ending, *said, *(request or (None, None)))
        with suppress(StaleError, IntegrityError):
            classes.work.record(homework.id, made, classes.hosting.clock.now())
            return result
    raise ProblemError(409, "stale_version", "The homework keeps changing. Try again.")
