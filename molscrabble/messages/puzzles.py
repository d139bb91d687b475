"""Puzzles, attempts at them, and their answers."""

from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field

from chem.verdicts.ruleset import Mode, Variant, WordList
from game.puzzles.best_play import BestPlay
from game.puzzles.making import LONGEST_ROW, Make
from game.puzzles.topics import MAX_PUZZLES, Topic
from molscrabble.messages.common import Message, Strict
from molscrabble.messages.plays import (
    Charges,
    Hint,
    LaidTile,
    Placement,
    Position,
    Rack,
    one_each,
)
from molscrabble.messages.verdicts import Verdict

LONGEST_SEED = 100

Count = Annotated[int, Field(ge=1, le=MAX_PUZZLES)]
Seed = Annotated[str, Field(max_length=LONGEST_SEED)]


class PuzzleQuery(Strict):
    topic: Topic
    """What the puzzles practise."""
    seed: Seed = ""
    """Any text. The same seed gives the same set."""
    count: Count = 10
    """How many puzzles, up to the topic's `most`."""


class OwnPuzzlesRequest(Strict):
    text: Annotated[str, Field(max_length=10_000, examples=["calcium nitrate\nAl2(SO4)3"])]
    """Names or formulas, parted as in a teacher's own word list."""


class PuzzleRules(Message, frozen=True):
    mode: Mode
    """The mode to judge by."""
    variants: list[Variant]
    """The variants to judge by."""
    word_list: WordList
    """The word list to judge by."""


class Puzzle(Message, frozen=True):
    id: str
    """Opaque. It holds all that is needed to make this puzzle again."""
    task: str
    """What to do, in English."""
    name: str | None
    """The substance to make, in one row. Null where the task is to find the best play."""
    board: list[LaidTile]
    """The tiles already laid. Empty where there is a `name`."""
    rack: list[str]
    """The tiles to choose from. Where there is a `name`, there are many more than seven."""
    rules: PuzzleRules
    """The rules to judge by."""

    @classmethod
    def of(cls, puzzle_id: str, goal: Make | BestPlay) -> Self:
        ruleset = goal.ruleset
        return cls(
            id=puzzle_id,
            task=goal.task,
            name=goal.wanted.name if isinstance(goal, Make) else None,
            board=[] if isinstance(goal, Make) else LaidTile.rows(goal.board.items()),
            rack=list(goal.rack),
            rules=PuzzleRules(
                mode=ruleset.mode, variants=sorted(ruleset.variants), word_list=ruleset.word_list
            ),
        )


class PuzzleSet(Message, frozen=True):
    items: list[Puzzle]
    """All different, and the easiest first."""


class TopicBody(Message, frozen=True):
    topic: Topic
    """The value to send as `topic`."""
    title: str
    """Its name in English."""
    example: str
    """What its puzzles are like, in a few words."""
    most: int
    """The largest `count` that it takes."""


class Topics(Message, frozen=True):
    items: list[TopicBody]
    """Every topic, the easiest first."""


class OwnPuzzle(Message, frozen=True):
    text: str
    """The piece of the text, as it was pasted."""
    puzzle: Puzzle | None
    """Its puzzle. Null if none can be made of it."""
    answer: str | None
    """The puzzle's answer with subscripts, for the teacher to check."""
    why: str | None
    """Why there is no puzzle. Null if there is one."""


class OwnPuzzles(Message, frozen=True):
    items: list[OwnPuzzle]
    """Every piece of the text, in order. A substance that comes twice is given once."""


class PuzzlePlacement(Placement):
    col: Annotated[int, Field(ge=0, lt=LONGEST_ROW)]
    """The column, from 0 at the left. A substance's row may be longer than the board."""


class Trying(Strict):
    placements: Annotated[
        list[PuzzlePlacement], Field(max_length=LONGEST_ROW), AfterValidator(one_each)
    ]
    """The tiles laid. None at all asks for the next help: the clue, and then the solution."""


class PuzzleAttempt(Trying):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"placements": [{"row": 7, "col": 7, "symbol": "H"}]}]}
    )

    misses: Annotated[int, Field(ge=0)] = 0
    """The `misses` of the last answer to this puzzle. More of them earn more help."""


class PositionAttempt(Position, PuzzleAttempt):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"rack": ["H", "H", "O"], "placements": []}]}
    )

    rack: Rack
    """The tiles to play from. "?" is a wild."""
    charges: Charges = Field(default_factory=list)
    """The charges that the player states, at most one for each formula."""


class Solution(Message, frozen=True):
    placements: list[LaidTile]
    """The tiles to lay, ready to send as an attempt."""
    message: str
    """The solution in English."""
    verdict: Verdict
    """The verdict on the substance, or on the best play's main formula."""
    play: Hint | None
    """The best play with its score. Null where the task is to make a substance."""


class AttemptResult(Message, frozen=True):
    solved: bool
    """Whether the attempt reaches the goal."""
    message: str
    """Praise, or what is wrong, in English. It never states the solution."""
    answer: str | None
    """What the tiles spell, as a pupil would write it. Null if they were no answer: none at all,
    or tiles that can't lie there."""
    misses: int
    """The request's `misses`, with this attempt counted. Misplaced tiles are no miss."""
    clue: str | None
    """From the second miss on, a clue such as the ions and their charges. Null once solved."""
    solution: Solution | None
    """The attempt's own if it is solved. From the third miss on, the puzzle's."""
