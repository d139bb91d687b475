"""How each pupil fared at homework, and the commonest wrong answers to each puzzle."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from service.schemas.homework import (
    HomeworkBody,
    HomeworkReport,
    PupilWorkBody,
    PuzzleOutcome,
    PuzzleReportBody,
    ResultOfPuzzle,
    WrongAnswerBody,
)
from service.storage.classes import Homework, SetPuzzle
from service.storage.homework import Enrolled, HomeworkStore, Try
from service.tables.names import in_register_order

ENDED = frozenset({PuzzleOutcome.FIRST_TIME, PuzzleOutcome.AFTER_HELP, PuzzleOutcome.NOT_SOLVED})
_MOST_WRONG = 5


def by_pupil_and_puzzle(tries: Iterable[Try]) -> defaultdict[tuple[int, int], list[Try]]:
    found = defaultdict(list)
    for each in tries:
        found[each.pupil, each.puzzle].append(each)
    return found


def outcome(puzzle: SetPuzzle, tries: Sequence[Try]) -> PuzzleOutcome:
    """Returns what one pupil's tries at one puzzle come to."""
    if puzzle.withdrawn and not (tries and tries[-1].ended):
        return PuzzleOutcome.WITHDRAWN
    if not tries:
        return PuzzleOutcome.NOT_TRIED
    if tries[-1].solved:
        return PuzzleOutcome.FIRST_TIME if len(tries) == 1 else PuzzleOutcome.AFTER_HELP
    return PuzzleOutcome.NOT_SOLVED if tries[-1].ended else PuzzleOutcome.STARTED


def _register(homework: Homework, store: HomeworkStore) -> list[Enrolled]:
    return sorted(store.pupils(homework.id), key=lambda pupil: in_register_order(pupil.name))


def progress(homework: Homework, store: HomeworkStore) -> HomeworkBody:
    """Returns how far each pupil has got, with no marks or answers, for the teacher's live page."""
    withdrawn = [n for n, puzzle in enumerate(homework.puzzles) if puzzle.withdrawn]
    finished = store.finished(homework.id, but=withdrawn)
    return {
        "tasks": [puzzle.task for puzzle in homework.puzzles],
        "pupils": [
            {
                "number": n,
                "name": name,
                "passcode": passcode,
                "finished": finished.get(n, 0) + len(withdrawn),
            }
            for n, name, passcode in _register(homework, store)
        ],
    }


def _totals(results: Iterable[ResultOfPuzzle]) -> dict[PuzzleOutcome, int]:
    counts = Counter(result["outcome"] for result in results)
    return {each: counts[each] for each in PuzzleOutcome}


def _wrong(tries: Iterable[Try]) -> list[tuple[str, str]]:
    """Returns each wrong answer with its explanation. A request for help is no answer."""
    return [(each.answer, each.message) for each in tries if each.answer and not each.solved]


def _commonest(tries_by_name: dict[str, list[Try]]) -> list[WrongAnswerBody]:
    found: dict[str, WrongAnswerBody] = {}
    for name, tries in tries_by_name.items():
        for answer, message in _wrong(tries):
            wrong = found.setdefault(answer, {"answer": answer, "message": message, "pupils": []})
            if name not in wrong["pupils"]:
                wrong["pupils"].append(name)
    return sorted(found.values(), key=lambda w: (-len(w["pupils"]), w["answer"]))[:_MOST_WRONG]


def homework_report(homework: Homework, store: HomeworkStore) -> HomeworkReport:
    register, tries = _register(homework, store), by_pupil_and_puzzle(store.tries(homework.id))
    pupils: list[PupilWorkBody] = []
    for pupil in register:
        results: list[ResultOfPuzzle] = [
            {"outcome": outcome(puzzle, own), "wrong": [answer for answer, _ in _wrong(own)]}
            for n, puzzle in enumerate(homework.puzzles)
            for own in [tries[pupil.number, n]]
        ]
        pupils.append({"name": pupil.name, "totals": _totals(results), "results": results})
    puzzles: list[PuzzleReportBody] = [
        {
            "task": puzzle.task,
            "answer": puzzle.answer,
            "totals": _totals(pupil["results"][n] for pupil in pupils),
            "wrong": _commonest({pupil.name: tries[pupil.number, n] for pupil in register}),
        }
        for n, puzzle in enumerate(homework.puzzles)
    ]
    return {"puzzles": puzzles, "pupils": pupils}
