"""Requests for a notebook."""

from typing import Annotated, Literal

from pydantic import Field, Tag

from molscrabble.messages.common import Strict
from molscrabble.messages.names import Name, Title
from molscrabble.messages.verdicts import LookupRequest, VerdictRequest
from molscrabble.notebook.model import TITLE
from service.schemas.batches import TILES_OR_TEXT
from service.schemas.games import SeatNumber

MAX_ITEMS = 200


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
