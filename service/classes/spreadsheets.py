"""A class's report as CSV: a row for each pupil, or one for each thing that a pupil did."""

from collections.abc import Iterator
from typing import Literal

from molscrabble.spreadsheet import write_csv
from service.schemas.classes import ReportBody
from service.schemas.homework import HomeworkReport, PuzzleOutcome


def _marks(body: ReportBody) -> Iterator[tuple[object, ...]]:
    """Yields the headings, and a row for each pupil."""
    yield (
        "pupil", "table", "played", "leftover", "score", "stand_in", "turns", "plays",
        "mistakes", "hints", "right_answers", "questions", "formulas",
    )  # fmt: skip
    for pupil in body["pupils"]:
        yield (
            pupil["name"],
            pupil["table"] + 1,
            pupil["played"],
            pupil["leftover"],
            pupil["score"],
            pupil["stand_in"],
            pupil["turns"],
            len(pupil["plays"]),
            sum(not refusal["since_allowed"] for refusal in pupil["refusals"]),
            pupil["hints"],
            sum(answer["correct"] for answer in pupil["answers"]),
            len(pupil["answers"]),
            ", ".join(formula for play in pupil["plays"] for formula in play["formulas"]),
        )


def _details(body: ReportBody) -> Iterator[tuple[object, ...]]:
    """Yields the headings, and a row for each thing that a pupil did."""
    yield "pupil", "table", "kind", "formula", "number", "detail", "right"
    for pupil in body["pupils"]:
        who = pupil["name"], pupil["table"] + 1
        for field in ("score", "hints", "played", "leftover", "stand_in", "turns"):
            yield *who, field, "", pupil[field], "", ""
        for play in pupil["plays"]:
            parts = zip(play["names"], play["statuses"], strict=True)
            names = (
                f"{name or ''} ({status})".lstrip() if status != "known" else name or ""
                for name, status in parts
            )
            yield *who, "play", ", ".join(play["formulas"]), play["score"], ", ".join(names), ""
        for each in pupil["refusals"]:
            kind = "taken back" if each["taken_back"] else "refusal"
            kind = "since allowed" if each["since_allowed"] else kind
            yield *who, kind, each["formula"], "", each["message"], each["right_form"]
        for answer in pupil["answers"]:
            kind = "right answer" if answer["correct"] else "wrong answer"
            said = f"{answer['question']} Answered: {answer['answer']}"
            yield *who, kind, "", "", said, answer["right_answer"]
    for each in body["mistakes"]:
        what = each["formula"], each["times"], each["message"], each["right_form"]
        yield "", "", "class mistake", *what


def _homework_marks(work: HomeworkReport) -> Iterator[tuple[object, ...]]:
    """Yields the headings, and a row for each pupil with their totals and each puzzle's outcome."""
    puzzles = (f"{n}. {puzzle['answer']}" for n, puzzle in enumerate(work["puzzles"], 1))
    yield "pupil", *PuzzleOutcome, *puzzles
    for pupil in work["pupils"]:
        outcomes = (result["outcome"] for result in pupil["results"])
        yield pupil["name"], *(pupil["totals"][each] for each in PuzzleOutcome), *outcomes


def _homework_details(work: HomeworkReport) -> Iterator[tuple[object, ...]]:
    """Yields the headings, a row for each pupil's puzzle, and the commonest wrong answers."""
    yield "pupil", "puzzle", "task", "right", "kind", "wrong", "number", "detail"
    puzzles = [(n, each["task"], each["answer"]) for n, each in enumerate(work["puzzles"], 1)]
    for pupil in work["pupils"]:
        for puzzle, result in zip(puzzles, pupil["results"], strict=True):
            wrong = ", ".join(result["wrong"]), len(result["wrong"])
            yield pupil["name"], *puzzle, result["outcome"], *wrong, ""
    for puzzle, reported in zip(puzzles, work["puzzles"], strict=True):
        for each in reported["wrong"]:
            yield "", *puzzle, "class mistake", each["answer"], len(each["pupils"]), each["message"]


def as_csv(body: ReportBody, rows: Literal["details", "pupils"]) -> str:
    if work := body["homework"]:
        return write_csv(_homework_marks(work) if rows == "pupils" else _homework_details(work))
    return write_csv(_marks(body) if rows == "pupils" else _details(body))
