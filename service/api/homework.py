"""Homework: a class with puzzles in place of tables. The routes of classes do the rest."""

from collections.abc import Iterable

from flask import request

from molscrabble import puzzles
from molscrabble.messages.puzzles import AttemptResult, Puzzle, PuzzleAttempt
from service.api.classes import admission, by_code, own_class
from service.api.routing import Routes, address, bearer_token, only_looks
from service.classes import setting, working
from service.classes.report import report
from service.problems import ProblemError
from service.schemas.games import Admission
from service.schemas.homework import (
    USUAL_COUNT,
    HomeworkAttempt,
    HomeworkRequest,
    PlaceQuery,
    ReturnRequest,
    SetPuzzleBody,
    WorkView,
)
from service.services import Services
from service.storage.classes import Homework, SetPuzzle
from service.tables.hosting import new_seed, tidy_code

routes = Routes("Homework")

_AGAIN = ": corrections"  # ends the title of homework on mistakes


def _set(services: Services, title: str, chosen: Iterable[SetPuzzle]) -> Admission:
    return admission(services, *services.classes.set_homework(title, chosen, address()))


@routes("POST", "/v1/homework", status=201)
def set_homework(services: Services, body: HomeworkRequest) -> Admission:
    """Set homework, and get its id and code and the teacher's token.

    It is a class, so the routes of classes join it, follow it, report on it and delete it.
    """
    services.hosting.new_tables.check(address())  # before the work that it limits
    if body.puzzles:
        chosen = list(services.pool.each(address(), setting.with_id, list(enumerate(body.puzzles))))
    else:
        count = body.count or USUAL_COUNT
        chosen = services.pool.run(address(), setting.on_topics, body.topics, count, new_seed())
    return _set(services, body.title, chosen)


@routes("POST", "/v1/classes/<class_id>/homework", status=201, token=True)
def set_homework_on_mistakes(services: Services, class_id: str) -> Admission:
    """Set new homework on up to 20 substances that this class got wrong, the commonest first.

    A lesson's mistake counts only if it shows which substance was meant. From homework, the
    puzzles that a pupil has missed are set again.
    """
    school_class = own_class(services, class_id)
    services.hosting.new_tables.check(address())
    if isinstance(school_class, Homework):
        chosen = setting.missed(school_class, services.classes.work.tries(class_id))
    else:
        slips = setting.slips(report(school_class, services.hosting))
        chosen = list(filter(None, services.pool.each(address(), setting.on_mistake, slips)))
    if not chosen:
        detail = "No mistake of this class shows which substance was meant, so none was set."
        raise ProblemError(422, "no_mistakes", detail)
    title = school_class.title.removesuffix(_AGAIN)[: 100 - len(_AGAIN)] + _AGAIN
    return _set(services, title, list(dict.fromkeys(chosen))[: setting.MOST_FROM_MISTAKES])


@routes("POST", "/v1/homework/return")
def return_to_homework(services: Services, body: ReturnRequest) -> Admission:
    """Get a token for a pupil's work by their passcode. Their other devices keep theirs."""
    school_class = by_code(services, body.code)
    token = services.classes.readmit(school_class.id, tidy_code(body.passcode), address())
    return {"id": school_class.id, "token": token, "code": None, "invitation": None}


@routes("GET", "/v1/homework/<homework_id>", token=True)
def view_homework(services: Services, homework_id: str) -> WorkView:
    """A pupil's own puzzles, and how they have fared. It takes the token that joining gave."""
    work = working.open_work(services.classes, homework_id, bearer_token())
    return working.work_view(services.classes, work)


@routes("GET", "/v1/homework/<homework_id>/puzzle", token=True)
def read_set_puzzle(services: Services, homework_id: str, query: PlaceQuery) -> SetPuzzleBody:
    """One of a pupil's unfinished puzzles, with the help that they have reached."""

    def read(puzzle_id: str) -> Puzzle:
        return services.pool.run(homework_id, puzzles.read_puzzle, puzzle_id)

    work = working.open_work(services.classes, homework_id, bearer_token())
    return working.puzzle_at(services.classes, work, query.place, read, withdraws=not only_looks())


_KEY = {"Idempotency-Key": "A retry with the same key gets the first answer and counts once."}


@routes("POST", "/v1/homework/<homework_id>/attempts", token=True, headers=_KEY)
def attempt_homework(services: Services, homework_id: str, body: HomeworkAttempt) -> AttemptResult:
    """Judge a pupil's attempt, and keep it for the teacher. The server counts the misses."""

    def judge(puzzle_id: str, asked: PuzzleAttempt) -> AttemptResult:
        root = request.script_root
        return services.pool.run(homework_id, puzzles.attempt, puzzle_id, asked, root)

    key = request.headers.get("Idempotency-Key")
    return working.attempt(services.classes, homework_id, bearer_token(), body, key, judge)
