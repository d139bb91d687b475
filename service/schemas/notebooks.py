"""Requests for a notebook, and the notebook as JSON."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, Tag

from molscrabble.schemas.common import Body, Strict
from molscrabble.schemas.verdicts import LookupRequest, VerdictBody, VerdictRequest
from service.schemas.batches import TILES_OR_TEXT
from service.schemas.games import Name, SeatNumber, Title

MAX_ITEMS = 200
TITLE = "Lab notebook"


class FormatQuery(Strict):
    format: Literal["json", "html", "csv", "sdf"] = "json"
    """HTML is a page to print, CSV a spreadsheet, and SDF a file of structures."""


class NotebookQuery(FormatQuery):
    seat: SeatNumber | None = None
    """Gives that player's own notebook, in place of the whole table's."""
    utc_offset: Annotated[int, Field(ge=-14 * 60, le=14 * 60)] | None = None
    """The reader's time zone, in minutes ahead of UTC, for the date. By default the server's."""


class _Credit(Strict):
    player: Name | None = None
    """Who made the formula."""
    points: Annotated[int, Field(ge=0, le=10**6)] | None = None
    """What it scored."""


class NotebookItem(_Credit, VerdictRequest):
    pass


class NotebookTextItem(_Credit, LookupRequest):
    pass


AnyNotebookItem = Annotated[
    Annotated[NotebookItem, Tag("<tiles>")] | Annotated[NotebookTextItem, Tag("<text>")],
    TILES_OR_TEXT,
]


class NotebookRequest(Strict):
    items: Annotated[list[AnyNotebookItem], Field(max_length=MAX_ITEMS, fail_fast=True)]
    """The formulas, each with `tiles` or with `text`."""
    title: Title = TITLE
    """The notebook's heading."""


class Making(Body):
    player: str | None
    """Who made it."""
    seat: int | None
    """That player's seat, in a hosted game."""
    points: int | None
    """What it scored, without bonuses."""
    version: int | None
    """The `version` of the play, in a hosted game."""


class NotebookEntry(Body):
    verdict: VerdictBody
    """The verdict as it was given when the formula was made."""
    player: str | None
    """Who first made it."""
    seat: int | None
    """That player's seat, in a hosted game."""
    points: int | None
    """What it scored that first time."""
    times: int
    """How often it was made."""
    makings: list[Making]
    """Each of those times, in order."""


class NotebookGame(Body):
    started: datetime | None
    """When the tiles were dealt. Null before that."""
    date: str | None
    """That day, as YYYY-MM-DD, which every format and the file's name show."""
    rules: str
    """The kind of game, or its class and table, and its rules, in English."""
    players: list[str | None]
    """The names, by seat. Null for an open seat."""


class ScoreLine(Body):
    kind: str
    """What earned it, such as `formulas`, `biology` or `leftover`. The set is open."""
    label: str
    """The same in English."""
    points: int
    """What it adds to the score. For `formulas`, the sum over all the notebook's makings."""


class ScoreElsewhere(Body):
    table: int
    """The index of another table in the class."""
    total: int
    """The pupil's score there, which that table's notebook adds up."""


class ScoreBody(Body):
    lines: list[ScoreLine]
    """The parts of the score, which add up to `total`."""
    total: int
    """The player's score."""
    final: bool
    """Whether the game is over."""
    hints: int | None
    """The steps of hints taken. Null at a table that offers none."""
    rank: str | None
    """At the end, a Solitaire's rank, or else the place at the table, such as `1st of 2`."""
    elsewhere: list[ScoreElsewhere]
    """The other tables at which a pupil who was moved has played. They are not in `total`."""


class NotebookBody(Body):
    title: str
    """The notebook's heading."""
    game: NotebookGame | None
    """The hosted game. Null for a client's own list."""
    player: str | None
    """Whose notebook it is. Null unless `seat` was given."""
    score: ScoreBody | None
    """That player's score. Null unless `seat` was given."""
    entries: list[NotebookEntry]
    """One for each species, in the order in which they were first made."""
    withheld: int
    """How many entries are left out because an open question asks about their atoms."""
