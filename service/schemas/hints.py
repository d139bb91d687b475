"""A seat's request for a hint, and each step's answer."""

from typing import Annotated

from pydantic import Field

from game.state import HINT_STEPS
from molscrabble.messages.common import Body, Strict
from molscrabble.messages.plays import Hint


class StepRequest(Strict):
    step: Annotated[int, Field(ge=1, le=HINT_STEPS)] | None = None
    """By default the next. Name it, so that a retry does not take another."""
    version: int | None = None
    """If given, a new step is refused once the game has moved on from this version."""


class SteppedHint(Body):
    step: int
    """How much this tells: 1 that a play exists, 2 its name and a square, 3 the play."""
    version: int
    """The game's version now. A new step raises it."""
    exists: bool
    """Whether the rack has a play. If not, `step` stays at 1."""
    name: str | None
    """From step 2, the name of the play's main formula, if it has one."""
    square: list[int] | None
    """From step 2, the [row, col] of the first tile to lay."""
    play: Hint | None
    """At step 3, the play."""
