"""The stored form of a game's setup and events, in databases and records.

Only the fields declared here are stored, so neither the game's own classes nor the API's schemas
can change the format. A field may be added with a default, but never renamed or removed.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from game import moves
from game.events import Asked, Dealt, Event, Played

_T = TypeVar("_T")
_Cell = tuple[int, int]
# A record is also a request, so whatever it holds is bounded.
_Short = Annotated[list[_T], Field(max_length=20, fail_fast=True)]
_Long = Annotated[list[_T], Field(max_length=1000, fail_fast=True)]
_BySymbol = Annotated[dict[str, int], Field(max_length=200)]
_GONE = "gone"
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Stored(BaseModel):
    """The base of the stored models. An alias is a field's name in storage, where that differs."""

    model_config = ConfigDict(extra="forbid", serialize_by_alias=True, defer_build=True)

    @classmethod
    def of(cls, value: object) -> Self:
        """Returns the stored form of one of the game's values, or of an answer."""
        return cls.model_validate(value, from_attributes=True, by_name=True, extra="ignore")

    def opened(self, kind: type[_T], **derived: object) -> _T:
        """Returns this as a `kind`. `derived` adds or replaces fields."""
        value: _T = _adapter(kind).validate_python(self.model_dump(by_alias=False) | derived)
        return value


class _Ruleset(Stored):
    mode: str = "standard"
    variants: _Short[str] = []
    word_list: str = "all"  # from format 2, as are the teacher's own lists
    allowed: _Long[str] = []
    banned: _Long[str] = []


class _Scoring(Stored):
    tile_values: _BySymbol
    full_reaction: int
    biology: int
    clean_bench: int


class _Rank(Stored):
    name: str
    least: int | None


class _TileSet(Stored):
    scoring: _Scoring
    counts: _BySymbol
    ranks: _Long[_Rank]
    reference_card: _Long[str]
    name: str = "standard"  # from format 2


class _Timing(Stored):
    rounds: int | None = None
    minutes: int | None = None
    turn_seconds: int | None = None


class _Sitter(Stored):
    name: str | None = None
    bot: str | None = None


class StoredSetup(Stored):
    kind: str
    ruleset: _Ruleset
    challenge: str
    tile_set: _TileSet = Field(alias="box")
    sitters: _Short[_Sitter]
    seed: str
    seed_chosen: bool = False
    timing: _Timing = _Timing()  # from format 2
    in_class: bool = False  # from format 2
    preview: bool = True  # from format 2


class _Move(Stored):
    """Every kind of move in one shape. Each kind fills only its own fields."""

    action: str
    seat: int | None = None
    placed: _Short[tuple[_Cell, tuple[str, bool]]] = []  # (symbol, wild) on each square
    charges: _Short[tuple[_Cell, str, int]] = []  # with the direction
    tiles: _Short[str] = []
    choice: int | None = None
    text: str = ""  # a name, a stand-in's level, a rematch's id, or _GONE
    timed_out: bool = False
    date: float | None = None  # from format 2
    bot: str = ""  # from format 2, as are an amendment's fields
    late: bool = False  # from format 3
    allowed: _Long[str] = []
    banned: _Long[str] = []
    preview: bool = True


class _Summary(Stored):
    status: str
    display: str
    name: str | None
    species: str
    biological: bool
    message: str


class _Formed(Stored):
    cells: _Short[_Cell]
    symbols: _Short[str]
    charge: int | None
    score: int
    arithmetic: str
    verdict: _Summary = Field(alias="finding")


class _ScoredPlay(Stored):
    formulas: _Short[_Formed]
    bonuses: _Short[tuple[str, int, int | None]]  # (name, points, formula)


class _Question(Stored):
    text: str
    choices: _Short[str]
    right: int
    explanation: str
    structures: _Short[str] = []  # from format 2


class StoredEvent(Stored):
    move: _Move
    at: float
    play: _ScoredPlay | None = None
    outcome: str | None = None
    draws: _Short[tuple[int, _Short[str]]] = []  # (seat, tiles)
    order: _Short[int] = []
    question: _Question | None = None


def _text(move: moves.Move) -> str:
    match move:
        case moves.Join(name=text) | moves.Rename(name=text) | moves.Rematch(game_id=text):
            return text
        case moves.Replace(level=level):
            return level.value
        case moves.Reseat(gone=True):
            return _GONE
    return ""


def store_event(event: Event) -> StoredEvent:
    move = vars(event.move) | {"action": event.move.action.value, "text": _text(event.move)}
    move |= {"bot": move.get("bot") or "", "date": event.date if isinstance(event, Dealt) else None}
    return StoredEvent.of(vars(event) | {"move": move})


def _open_move(stored: _Move) -> moves.Move:
    action, text = _adapter(moves.Action).validate_python(stored.action), stored.text
    kind = moves.SEAT_MOVES.get(action) or moves.TABLE_MOVES[action]
    return stored.opened(
        kind, name=text, level=text, game_id=text, gone=text == _GONE, bot=stored.bot or None
    )


def open_event(stored: StoredEvent) -> Event:
    """Returns the event, of whatever format. Raises ValidationError if its parts don't fit."""
    move = _open_move(stored.move)
    if stored.play or isinstance(move, moves.LayTiles):
        return stored.opened(Played, move=move)
    if stored.order:  # in format 1 the game's clock was the date
        return stored.opened(Dealt, move=move, date=stored.move.date or stored.at or None)
    return stored.opened(Asked if stored.question else Event, move=move)
