"""Requests for a notebook."""

from typing import Annotated, Literal

from pydantic import Field

from service.schemas.common import Strict
from service.schemas.games import Name, Title
from service.schemas.verdicts import VerdictRequest

MAX_ITEMS = 200
TITLE = "Lab notebook"


class FormatQuery(Strict):
    format: Literal["json", "html", "csv", "sdf"] = "json"


class NotebookItem(VerdictRequest):
    player: Name | None = None
    points: Annotated[int, Field(ge=0, le=10**6)] | None = None


class NotebookRequest(Strict):
    items: Annotated[list[NotebookItem], Field(max_length=MAX_ITEMS)]
    title: Title = TITLE
