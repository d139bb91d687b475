"""Requests about homework, what a pupil sees of it, and the teacher's report."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from game.puzzles.topics import MAX_PUZZLES, Topic
from molscrabble.messages.common import Body, Strict, refusal
from molscrabble.messages.names import Title
from molscrabble.messages.plays import LaidTile
from molscrabble.messages.puzzles import AttemptResult, Count, PuzzleRules, Trying

MOST_PUPILS, USUAL_COUNT = 200, 10

Place = Annotated[int, Field(ge=0, lt=MAX_PUZZLES)]
_PuzzleId = Annotated[str, Field(max_length=2000)]


class PuzzleOutcome(StrEnum):
    """How a pupil has fared at a puzzle. Help is an explanation of a miss, or a clue."""

    FIRST_TIME = "first_time"
    AFTER_HELP = "after_help"
    NOT_SOLVED = "not_solved"  # they were shown the solution
    STARTED = "started"
    NOT_TRIED = "not_tried"
    WITHDRAWN = "withdrawn"  # it lost its solution on this host before they had finished it


class HomeworkRequest(Strict):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"title": "9B", "topics": ["brackets"], "count": 10}]}
    )

    title: Title
    """The homework's name, which pupils see."""
    topics: Annotated[tuple[Topic, ...], Field(max_length=len(Topic))] = ()
    """The topics among which the puzzles are shared."""
    count: Count | None = None
    """With `topics`, how many puzzles. By default 10."""
    puzzles: Annotated[tuple[_PuzzleId, ...], Field(max_length=MAX_PUZZLES)] = ()
    """In place of `topics`, the ids of puzzles, such as those made of a pasted list."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if not self.topics and not self.puzzles:
            raise refusal("missing_field", "topics: Give at least one topic, or else puzzles")
        if self.puzzles and (self.topics or self.count):
            raise refusal("invalid_value", "puzzles: They take the place of topics and count")
        return self


class ReturnRequest(Strict):
    code: Annotated[str, Field(max_length=40)]
    """The homework's code. Case, spaces and punctuation are ignored."""
    passcode: Annotated[str, Field(max_length=40)]
    """The pupil's own `passcode`, read in the same way."""


class PlaceQuery(Strict):
    place: Place
    """The puzzle's index in the pupil's own `puzzles`."""


class HomeworkAttempt(Trying):
    model_config = ConfigDict(json_schema_extra={"examples": [{"place": 0, "placements": []}]})

    place: Place
    """The puzzle's index in the pupil's own `puzzles`."""


class OwnTaskBody(Body):
    task: str
    """What to do, in English."""
    outcome: PuzzleOutcome
    """How the pupil has fared at it."""
    answer: str | None
    """The right answer, with subscripts. Null until the pupil has solved it, or been shown it."""


class WorkView(Body):
    id: str
    """The `homework_id`, which is also its `class_id`."""
    title: str
    """The homework's name."""
    code: str
    """Its code."""
    open: bool
    """False once the teacher has closed it."""
    pupil: int
    """The pupil's number in this homework."""
    name: str
    """The pupil's name."""
    passcode: str
    """With the code, it opens this pupil's work on another device. Keep it from other pupils."""
    puzzles: list[OwnTaskBody]
    """Every puzzle, in this pupil's own order, which never changes."""


class SetPuzzleBody(Body):
    task: str
    """What to do, in English."""
    name: str | None
    """The substance to make, in one row. Null where the task is to find the best play."""
    board: list[LaidTile]
    """The tiles already laid."""
    rack: list[str]
    """The tiles to choose from."""
    rules: PuzzleRules
    """The rules that it is judged by."""
    last: AttemptResult | None
    """The answer to the pupil's last attempt that counted, to carry on from. Null before any."""


class ProgressBody(Body):
    number: int
    """What an action takes as `pupil`."""
    name: str
    """The pupil's name."""
    passcode: str
    """What opens their work on another device, for a pupil who has lost it."""
    finished: int
    """How many puzzles they no longer have to do: solved, shown or withdrawn."""


class HomeworkBody(Body):
    tasks: list[str]
    """What each puzzle asks, in the order in which they were set."""
    pupils: list[ProgressBody]
    """Every pupil, by name."""


class ResultOfPuzzle(Body):
    outcome: PuzzleOutcome
    """How the pupil has fared at it."""
    wrong: list[str]
    """Their wrong answers, in order."""


class PupilWorkBody(Body):
    name: str
    """The pupil's name."""
    totals: dict[PuzzleOutcome, int]
    """How many puzzles have each outcome."""
    results: list[ResultOfPuzzle]
    """One for each of the report's `puzzles`."""


class WrongAnswerBody(Body):
    answer: str
    """What the tiles spelt."""
    message: str
    """The explanation that it got."""
    pupils: list[str]
    """Who gave it."""


class PuzzleReportBody(Body):
    task: str
    """What to do, in English."""
    answer: str
    """The right answer, with subscripts."""
    totals: dict[PuzzleOutcome, int]
    """How many pupils have each outcome."""
    wrong: list[WrongAnswerBody]
    """Up to five wrong answers, those that most pupils gave first."""


class HomeworkReport(Body):
    puzzles: list[PuzzleReportBody]
    """Every puzzle, in the order in which they were set."""
    pupils: list[PupilWorkBody]
    """Every pupil, by name."""
