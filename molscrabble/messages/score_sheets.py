"""The turns taken on a real board, and the lines that they make on its score sheet."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from game.events import Event, Outcome, Played
from game.moves import Action
from game.play import Formed
from game.state import MAX_SEATS
from molscrabble.messages.common import Message, Strict, WithTileSet, refusal
from molscrabble.messages.names import Name
from molscrabble.messages.plays import BonusBody, Charges, Placements, PlayReason, Rack

MAX_TURNS = 300


class SheetTurn(Strict):
    type: Literal["play", "exchange", "pass"]
    """What the player to move did."""
    placements: Placements | None = None
    """The tiles of a play."""
    charges: Charges = Field(default_factory=list)
    """The charges stated with a play."""
    taken_back: bool = False
    """Whether the play lost its turn to a challenge. Otherwise it scores, even if rejected."""

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.type == "play" and not self.placements:
            raise refusal("missing_field", "A play needs placements")
        if self.type != "play" and (self.placements or self.charges or self.taken_back):
            raise refusal("invalid_value", "Only a play has placements, charges or taken_back")
        return self


class SheetEnd(Strict):
    racks: Annotated[list[Rack], Field(max_length=MAX_SEATS)]
    """The tiles that each player has left. Empty for one who went out."""
    bag_is_empty: bool = False
    """Going out and a Clean Bench both need this."""


class ScoreSheetRequest(WithTileSet):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"players": ["Ada", "Ben"], "turns": [{"type": "exchange"}]}]
        }
    )

    players: Annotated[list[Name], Field(min_length=1, max_length=MAX_SEATS)]
    """The names, in the order of play. One alone plays Solitaire."""
    turns: Annotated[list[SheetTurn], Field(max_length=MAX_TURNS, fail_fast=True)] = Field(
        default_factory=list
    )
    """Every turn so far."""
    end: SheetEnd | None = None
    """Ends the game after those turns."""

    @model_validator(mode="after")
    def _has_every_rack(self) -> Self:
        if self.end and len(self.end.racks) != len(self.players):
            raise refusal("invalid_value", "end.racks: Give one rack for each player")
        return self


class SheetFormula(Message, frozen=True):
    tiles: list[str]
    """Its elements, in the order laid."""
    charge: int | None
    """The charge that was stated, if any."""
    valid: bool
    """Whether the referee accepts it."""
    display: str
    """The formula with subscripts."""
    name: str | None
    """Its name, if it is valid and has one."""
    score: int
    """Its points, with premiums and without bonuses."""
    arithmetic: str
    """The sum behind the score, such as (1 + 3×2) × 2 = 14."""

    @classmethod
    def of(cls, formed: Formed) -> Self:
        return cls(
            tiles=list(formed.symbols),
            charge=formed.charge,
            valid=formed.valid,
            display=formed.verdict.display,
            name=formed.verdict.name,
            score=formed.score,
            arithmetic=formed.arithmetic,
        )


class SheetLine(Message, frozen=True):
    seat: int
    """Whose turn it was."""
    type: Action
    """`play`, `exchange` or `pass`."""
    score: int
    """What the turn earned."""
    total: int
    """That player's score after it."""
    reason: PlayReason | None = None
    """The referee's ruling on a play."""
    taken_back: bool = False
    """Whether the play left the board again."""
    formulas: list[SheetFormula] = Field(default_factory=list)
    """A play's main formula, then its crossings."""
    bonuses: list[BonusBody] = Field(default_factory=list)
    """A play's bonuses."""

    @classmethod
    def of(cls, seat: int, event: Event, before: int) -> Self:
        """Returns the line for a turn, given its player's score before it."""
        if not isinstance(event, Played):
            return cls(seat=seat, type=event.move.action, score=0, total=before)
        play, taken_back = event.play, event.outcome is Outcome.TAKEN_BACK
        score = 0 if taken_back else play.score
        return cls(
            seat=seat,
            type=Action.PLAY,
            score=score,
            total=before + score,
            reason=PlayReason.of(play.fault),
            taken_back=taken_back,
            formulas=list(map(SheetFormula.of, play.formulas)),
            bonuses=list(map(BonusBody.of, play.bonuses)),
        )
