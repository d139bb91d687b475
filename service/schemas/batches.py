"""Many verdicts in one request."""

from typing import Annotated, Self

from pydantic import Discriminator, Field, SkipValidation, Tag, model_validator

from chem.core.formula import MAX_TILES
from chem.text.typed import MAX_TEXT
from molscrabble.errors import InputError
from molscrabble.messages.common import Body, Strict, refusal
from molscrabble.messages.verdicts import BriefBody, LookupRequest, Verdict, VerdictRequest
from service.problems import ProblemBody

MAX_BATCH_ITEMS, MAX_BATCH_TILES = 1000, 15_000
MAX_DRAWN_ITEMS, MAX_DRAWN_TILES = 100, 1_000

TILES_OR_TEXT = Discriminator(
    lambda item: "<text>" if isinstance(item, dict) and "text" in item else "<tiles>"
)
BatchItem = Annotated[
    Annotated[VerdictRequest, Tag("<tiles>")] | Annotated[LookupRequest, Tag("<text>")],
    TILES_OR_TEXT,
]


class BatchRequest(Strict):
    # Items are validated one by one, so that a malformed one spoils only its own place.
    items: Annotated[list[SkipValidation[BatchItem]], Field(max_length=MAX_BATCH_ITEMS)]
    """Requests for verdicts, each with `tiles` or with `text`."""
    structures: bool = False
    """Whether verdicts come with their structures. The limits are then lower."""
    explain: bool = True
    """If false, an item is only `valid`, `status`, `hill`, `charge` and `reason.code`."""

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        if self.structures and not self.explain:
            raise refusal("invalid_value", "structures: These come only with explanations")
        if self.structures and len(self.items) > MAX_DRAWN_ITEMS:
            limit = f"A batch with structures takes at most {MAX_DRAWN_ITEMS} items"
            raise refusal("too_many_items", f"items: {limit}")
        return self


def length_of(item: object, field: str) -> int:
    """The tiles or characters in an item that is not yet validated. A malformed one has none."""
    value = item.get(field) if isinstance(item, dict) else None
    longest = MAX_TEXT if field == "text" else MAX_TILES
    return len(value) if isinstance(value, str | list) and len(value) <= longest else 0


def atoms_drawn(verdict: Verdict) -> int:
    """They count as tiles, since a text's atoms are known only once it is read."""
    return len(verdict.structure.atoms) if verdict.structure else 0


def check_tile_total(tiles: int, structures: bool) -> None:
    most, kind = (MAX_DRAWN_TILES, " with structures") if structures else (MAX_BATCH_TILES, "")
    if tiles > most:
        detail = f"items: At most {most:,} tiles in all{kind}, not {tiles:,}."
        raise InputError("too_many_tiles", detail, "items")


class BatchError(Body):
    error: ProblemBody
    """Why the item in this place can't be read."""


class BatchBody(Body):
    items: list[Verdict | BatchError | BriefBody]
    """One answer for each item, in order."""
