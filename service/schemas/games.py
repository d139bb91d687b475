"""Requests to a hosted table, and its views."""

import unicodedata
from typing import Annotated, Literal, NotRequired, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from chem.ruleset import Mode, Variant
from chem.ruling import Status
from game.moves import Action, Move, Outcome
from game.state import MAX_SEATS, Challenge, Ending, GameKind, Level, Phase, Sitter
from service.schemas.common import Strict, UnderRules, refusal
from service.schemas.plays import (
    BonusBody,
    ChargeBody,
    Charges,
    LaidTile,
    Placements,
    Rack,
    TileBody,
    as_tiles,
)

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_FIELDS = {"play": ("placements", "charges"), "exchange": ("tiles",), "answer": ("choice",)}


def _tidy_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    categories = [unicodedata.category(char) for char in name]
    if "Cc" in categories or _REORDERING.intersection(name) or not set(categories) - {"Cf", "Zs"}:
        raise refusal("invalid_name", "This needs visible text, without control characters")
    return name


Name = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(_tidy_name)]
Title = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_tidy_name)]


class PlayerRequest(Strict):
    """A person by name, a bot by level, or an open seat."""

    name: Name | None = None
    bot: Level | None = None
    open: bool = False

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.open == bool(self.name or self.bot):
            raise refusal("invalid_seat", "A seat has a name or a bot, or else is open")
        return self

    @property
    def sitter(self) -> Sitter:
        return Sitter(self.name or (f"{self.bot.capitalize()} bot" if self.bot else None), self.bot)


class GameRequest(UnderRules):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"kind": "solitaire", "players": [{"name": "Player 1"}]}]}
    )

    kind: GameKind
    players: Annotated[list[PlayerRequest], Field(min_length=1, max_length=MAX_SEATS)]
    challenge: Challenge = Challenge.NONE
    seed: Annotated[int, Field(ge=-(2**63), lt=2**64)] | None = None
    """Makes the draws repeatable. Every view then says that the seed was chosen."""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        solitaire = self.kind is GameKind.SOLITAIRE
        if solitaire != (len(self.players) == 1):
            fault = "players: Solitaire has one player, and other games two to four"
        elif self.kind is not GameKind.ONLINE and any(player.open for player in self.players):
            fault = "players: Only an online table has open seats"
        elif solitaire and Variant.SPEED_LAB in self.variants:
            fault = "variants: Solitaire has no clock, so no Speed Lab"
        elif solitaire and self.challenge is not Challenge.NONE:
            fault = "challenge: Solitaire has nobody to challenge"
        else:
            return self
        raise refusal("invalid_table", fault)


class JoinRequest(Strict):
    code: Annotated[str, Field(max_length=40)]
    name: Name | None = None
    watch: bool = False
    """Takes no seat, and so needs no name and gets no token."""

    @model_validator(mode="after")
    def _has_a_name(self) -> Self:
        if not self.name and not self.watch:
            raise refusal("missing_field", "name: A player needs a name")
        return self


class MoveRequest(Strict):
    version: int
    """The version of the view that the move answers."""
    type: Literal["play", "exchange", "pass", "end", "resign", "accept", "challenge", "answer"]
    placements: Placements | None = None
    charges: Charges | None = None
    tiles: Rack | None = None
    choice: Annotated[int, Field(ge=0, le=99)] | None = None

    @model_validator(mode="after")
    def _has_its_own_fields(self) -> Self:
        own = _FIELDS.get(self.type, ())
        for field in (field for fields in _FIELDS.values() for field in fields):
            if field not in own and getattr(self, field) not in (None, []):
                raise refusal(
                    "unknown_field", f"{field}: A move of type {self.type} has no such field"
                )
        if own and getattr(self, own[0]) is None:
            raise refusal("missing_field", f"{own[0]}: A move of type {self.type} needs this field")
        return self

    @property
    def move(self) -> Move:
        return Move(
            Action(self.type),
            placed=tuple(sorted(as_tiles(self.placements or ()).items())),
            charges=tuple(statement.stated for statement in self.charges or ()),
            tiles=tuple(self.tiles or ()),
            choice=self.choice,
        )


class SeatQuery(Strict):
    seat: Annotated[int, Field(ge=0, lt=MAX_SEATS)] | None = None
    """In pass-and-play, the player to move, whose rack is then shown."""


class TokenRequest(Strict):
    seat: Annotated[int, Field(ge=0, lt=MAX_SEATS)]


class Admission(TypedDict):
    """`code` and `invitation` are for online tables."""

    id: str
    token: str | None
    code: str | None
    invitation: str | None


class PlayerBody(TypedDict):
    name: str | None
    bot: Level | None
    open: bool
    score: int
    tiles: int
    resigned: bool
    swaps_left: int | None
    challenges_left: int | None


class BagBody(TypedDict):
    """`unseen` counts the bag and the other racks together."""

    size: int
    unseen: dict[str, int]


class QuestionBody(TypedDict):
    text: str
    choices: list[str]
    right: int | None
    explanation: str | None


class FormedBody(TypedDict):
    cells: list[list[int]]
    score: int
    arithmetic: str
    status: Status
    display: str
    name: str | None
    message: str


class MoveBody(TypedDict):
    """A play has its score and formulas once it is settled."""

    version: int
    seat: int | None
    type: Action
    timed_out: NotRequired[bool]
    outcome: NotRequired[Outcome | Literal["pending"]]
    placements: NotRequired[list[LaidTile]]
    charges: NotRequired[list[ChargeBody]]
    score: NotRequired[int]
    formulas: NotRequired[list[FormedBody]]
    bonuses: NotRequired[list[BonusBody]]
    count: NotRequired[int]
    question: NotRequired[QuestionBody]
    choice: NotRequired[int]


class ClockBody(TypedDict):
    running: bool
    seconds_left: float


class TableRules(TypedDict):
    """`hints` and `preview`: whether a client should offer hints, and verdicts before a play."""

    mode: Mode
    variants: list[Variant]
    challenge: Challenge
    tiles: list[TileBody]
    tile_values: dict[str, int]
    full_reaction_bonus: int
    biology_bonus: int
    hints: bool
    preview: bool


class ReckoningBody(TypedDict):
    """total = played - leftover + collected + bonus."""

    played: int
    leftover: int
    collected: int
    bonus: int
    total: int
    rack: list[str]


class ResultBody(TypedDict):
    ending: Ending
    winners: list[int]
    rank: str | None
    scores: list[ReckoningBody]


class GameView(TypedDict):
    """`turn` is the seat that must act next, and `actions` the types of move open to `seat`."""

    id: str
    kind: GameKind
    version: int
    status: Literal["waiting", "playing", "finished"]
    phase: Phase
    seat: int | None
    host: bool
    turn: int | None
    order: list[int]
    actions: list[Action]
    board: list[LaidTile]
    rack: list[str] | None
    players: list[PlayerBody]
    bag: BagBody
    moves: list[MoveBody]
    question: QuestionBody | None
    clock: ClockBody | None
    rules: TableRules
    seed_chosen: bool
    code: str | None
    invitation: str | None
    rematch: str | None
    result: ResultBody | None
