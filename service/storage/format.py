"""The stored form of a game's setup, its events and their verdicts, in databases and records.

Only the fields declared here are stored, so neither the game's own classes nor the API's schemas
can change the format. A field may be added with a default, but never renamed or removed.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

_T = TypeVar("_T")
_Cell = tuple[int, int]
# A record is also a request, so whatever it holds is bounded.
_Short = Annotated[list[_T], Field(max_length=20, fail_fast=True)]
_Long = Annotated[list[_T], Field(max_length=1000, fail_fast=True)]
_BySymbol = Annotated[dict[str, int], Field(max_length=200)]
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Stored(BaseModel):
    """A field has the game's name for it. An alias is its name in storage, where that differs."""

    model_config = ConfigDict(extra="forbid", serialize_by_alias=True, defer_build=True)

    @classmethod
    def of(cls, value: object) -> Self:
        """The stored form of one of the game's values, or of an answer's body."""
        return cls.model_validate(value, from_attributes=True, by_name=True, extra="ignore")

    def opened(self, kind: type[_T], **derived: object) -> _T:
        """`derived` gives the fields that are worked out again, and so never stored."""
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
    action: str
    seat: int | None = None
    placed: _Short[tuple[_Cell, tuple[str, bool]]] = []  # (symbol, wild) on each square
    charges: _Short[tuple[_Cell, str, int]] = []  # with the direction
    tiles: _Short[str] = []
    choice: int | None = None
    text: str = ""
    timed_out: bool = False
    date: float | None = None  # from format 2; before it, the event's `at` was the date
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


class _Play(Stored):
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
    play: _Play | None = None
    outcome: str | None = None
    draws: _Short[tuple[int, _Short[str]]] = []  # (seat, tiles)
    order: _Short[int] = []
    question: _Question | None = None


class _Reason(Stored):
    code: str
    message: str
    facts: dict[str, Any] = {}  # from format 2


class _Isomer(Stored):
    name: str
    formula: str
    species: str
    cid: int | None
    smiles: str | None


class _Substance(Stored):
    name: str
    cid: int | None
    cas: str | None
    evidence: str
    evidence_note: str
    confirmed: bool = False  # from format 2
    sources: list[str]
    isomers: list[_Isomer]
    isomer_count: int


class _State(Stored):
    element: str
    state: int | float
    label: str
    count: int


class _Balance(Stored):
    balanced: bool | None
    oxidation_states: list[_State]
    explanation: str


class _Atom(Stored):
    element: str
    charge: int
    x: float
    y: float
    lone_pairs: int | None = None  # from format 2
    oxidation_state: int | None = None  # from format 2


class _Bond(Stored):
    a: int
    b: int
    order: int


class _Shape(Stored):
    name: str
    centre: int
    angle: str | None


class _Structure(Stored):
    kind: str
    real: bool
    smiles: str
    caption: str
    description: str
    atoms: list[_Atom]
    bonds: list[_Bond]
    sketch: str
    shape: _Shape | None = None  # from format 2
    free: str | None = None  # from format 2


class _HouseRuling(Stored):
    allowed: bool
    note: str


class StoredVerdict(Stored):
    valid: bool
    status: str
    formula: str
    display: str
    hill: str
    charge: int
    molar_mass: float
    species: str
    reason: _Reason
    substance: _Substance | None
    charge_balance: _Balance
    structure: _Structure | None
    biological: bool
    suggestions: list[str]
    house_ruling: _HouseRuling | None
    lexicon: str
    name: str | None = None  # from format 2
