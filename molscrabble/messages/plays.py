"""Requests for a ruling on a play or for hints, and their answers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from game.board import RACK_SIZE, SIZE, WILD, Board, Cell, Direction, Tile
from game.moves import LayTiles
from game.placement import IllegalMoveError
from game.play import Bonus, JudgementMemo, Play, StatedCharge
from game.puzzles.making import LONGEST_ROW
from game.spelling import Laying, Typing
from game.tile_set import Scoring
from molscrabble.errors import InputError
from molscrabble.messages.common import (
    Charge,
    Message,
    Points,
    Strict,
    Symbol,
    WithTileSet,
    checked_symbol,
    refusal,
)
from molscrabble.messages.verdicts import Verdict

MAX_HINTS = 50
LONGEST_TYPED = 40
LARGEST_STOCK = 500


def _on_the_board(index: int) -> int:
    if not 0 <= index < SIZE:
        raise refusal("off_board", f"That is off the board, which runs from 0 to {SIZE - 1}")
    return index


Index = Annotated[
    int, AfterValidator(_on_the_board), Field(json_schema_extra={"minimum": 0, "maximum": SIZE - 1})
]
Face = Annotated[str, AfterValidator(lambda text: WILD if text == WILD else checked_symbol(text))]
Rack = Annotated[list[Face], Field(max_length=RACK_SIZE, examples=[["H", "H", "O", "?"]])]


class Placement(Strict):
    row: Index
    """The row, from 0 at the top."""
    col: Index
    """The column, from 0 at the left."""
    symbol: Symbol
    """The element, or the one that a wild stands for."""
    wild: bool = False
    """Whether the tile is a wild, which scores nothing."""


def one_each(tiles: list[Placement]) -> list[Placement]:
    for (row, col), count in Counter((tile.row, tile.col) for tile in tiles).items():
        if count > 1:
            raise refusal("duplicate_square", f"Two tiles are on row {row}, column {col}")
    return tiles


Placements = Annotated[
    list[Placement], Field(min_length=1, max_length=RACK_SIZE), AfterValidator(one_each)
]
LaidBoard = Annotated[list[Placement], Field(max_length=SIZE * SIZE), AfterValidator(one_each)]


def as_tiles(placements: Iterable[Placement]) -> dict[Cell, Tile]:
    return {(p.row, p.col): Tile(p.symbol, p.wild) for p in placements}


class ChargeStatement(Strict):
    row: Index
    """The row of any square of the formula."""
    col: Index
    """That square's column."""
    direction: Direction
    """The way that the formula runs through that square."""
    charge: Charge
    """The formula's charge. It counts only under Ion Rules."""

    @property
    def stated(self) -> StatedCharge:
        return StatedCharge((self.row, self.col), self.direction, self.charge)


Charges = Annotated[list[ChargeStatement], Field(max_length=2 * RACK_SIZE)]


def lay_tiles(seat: int, placements: Placements | None, charges: Charges | None) -> LayTiles:
    placed = tuple(sorted(as_tiles(placements or []).items()))
    return LayTiles(seat, placed, tuple(each.stated for each in charges or ()))


class RuleOverrides(Strict):
    tile_values: dict[Symbol, Points] = Field(default_factory=dict, max_length=200)
    """Points by symbol. They replace or add to those of the tile set."""
    full_reaction_bonus: Points | None = None
    """The points for laying seven tiles. Null keeps the tile set's."""
    biology_bonus: Points | None = None
    """The points for each formula that earns the Biology Bonus. Null keeps the tile set's."""


class Position(WithTileSet):
    board: LaidBoard = Field(default_factory=list)
    """The tiles already laid. Empty for the first play."""
    rules: RuleOverrides = Field(default_factory=RuleOverrides)
    """Scoring that differs from the tile set's, such as a hosted table's."""

    def scoring(self, default: Scoring, **faces: Iterable[str]) -> Scoring:
        """Returns the scoring with this request's overrides. Raises if a tile has no value."""
        own, values = self.rules, {**default.tile_values, **self.rules.tile_values}
        faces["board"] = [tile.face for tile in as_tiles(self.board).values()]
        for field, found in faces.items():
            if unknown := sorted(set(found) - values.keys() - {WILD}):
                detail = (
                    f"{field}: The tile set has no {unknown[0]} tile. Lay it as a wild, or give it "
                    "a value, in rules.tile_values or a tile-set file."
                )
                raise InputError("not_in_tile_set", detail, field)
        full_reaction, biology = own.full_reaction_bonus, own.biology_bonus
        return replace(
            default,
            tile_values=values,
            full_reaction=default.full_reaction if full_reaction is None else full_reaction,
            biology=default.biology if biology is None else biology,
        )


class PlayRequest(Position):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "placements": [
                        {"row": 7, "col": 7, "symbol": "C"},
                        {"row": 7, "col": 8, "symbol": "O"},
                    ]
                }
            ]
        }
    )

    placements: Placements
    """The new tiles, in any order."""
    rack: Rack | None = None
    """If given, the placements must come from it. "?" is a wild."""
    charges: Charges = Field(default_factory=list)
    """The charges that the player states, at most one for each formula."""


class HintsRequest(Position):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"rack": ["H", "H", "O", "Na", "?"]}]}
    )

    rack: Rack
    """The tiles to play from. "?" is a wild."""
    limit: Annotated[int, Field(ge=1, le=MAX_HINTS)] = 10
    """The most plays to give."""


class TypingRequest(Strict):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"text": "H2O", "rack": ["H", "H", "O"], "row": 7, "col": 7}]
        }
    )

    text: Annotated[str, Field(max_length=LONGEST_TYPED)]
    """All that has been typed so far, such as `Ca(OH)2`. "?" is a wild."""
    wilds: Annotated[list[Symbol], Field(max_length=LONGEST_TYPED)] = Field(default_factory=list)
    """The element that each "?" stands for. Needless if the rack has no wild."""
    rack: Annotated[list[Face], Field(max_length=LARGEST_STOCK)]
    """The tiles to lay it from. "?" is a wild. A puzzle may have many more than seven."""
    endless: bool = False
    """Whether `rack` names the faces of a tile set, with as many of each as the text needs."""
    board: LaidBoard = Field(default_factory=list)
    """The tiles already laid."""
    row: Index
    """The row of the square at which the text starts."""
    col: Index
    """That square's column."""
    direction: Direction = Direction.ACROSS
    """The way that the text runs."""
    size: Annotated[int, Field(ge=1, le=LONGEST_ROW)] = SIZE
    """The squares in a line of the board. A puzzle's one row is longer than the game's."""

    @property
    def _stock(self) -> list[str]:
        return sorted(set(self.rack)) * self.size if self.endless else self.rack

    @property
    def typing(self) -> Typing:
        board, start = as_tiles(self.board), (self.row, self.col)
        return Typing(board, self._stock, start, self.direction, self.size, self.endless)

    @model_validator(mode="after")
    def _names_its_wilds(self) -> Self:
        if len(self.wilds) < min(self.text.count(WILD), self._stock.count(WILD)):
            raise refusal("missing_field", "wilds: Each ? in the text needs its element")
        return self


class LaidTile(Message, frozen=True):
    row: int
    """The row, from 0 at the top."""
    col: int
    """The column, from 0 at the left."""
    symbol: str
    """The element, or the one that a wild stands for."""
    wild: bool
    """Whether the tile is a wild, which scores nothing."""

    @classmethod
    def rows(cls, tiles: Iterable[tuple[Cell, Tile]]) -> list[Self]:
        return [
            cls(row=row, col=col, symbol=t.symbol, wild=t.wild) for (row, col), t in sorted(tiles)
        ]


def cell_list(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]


class ChargeBody(Message, frozen=True):
    row: int
    """The row of any square of the formula."""
    col: int
    """That square's column."""
    direction: Direction
    """The way that the formula runs through that square."""
    charge: int
    """The charge that the player stated for it."""

    @classmethod
    def rows(cls, stated: Iterable[StatedCharge]) -> list[Self]:
        return [
            cls(row=row, col=col, direction=direction, charge=charge)
            for (row, col), direction, charge in stated
        ]


class FormulaBody(Message, frozen=True):
    cells: list[list[int]]
    """Its squares as [row, col], in reading order."""
    score: int
    """Its points, with premiums and without bonuses."""
    arithmetic: str
    """The sum behind the score, such as (1 + 3×2) × 2 = 14."""
    verdict: Verdict
    """The verdict on its tiles."""

    @classmethod
    def rows(cls, play: Play, memo: JudgementMemo, root: str) -> list[Self]:
        return [
            cls(
                cells=cell_list(formed.cells),
                score=formed.score,
                arithmetic=formed.arithmetic,
                verdict=Verdict.of(memo.verdict(formed.symbols, formed.charge), root),
            )
            for formed in play.formulas
        ]


class BonusBody(Message, frozen=True):
    name: str
    """`full_reaction` or `biology`."""
    points: int
    """What it adds to the play's score."""
    formula: int | None
    """The index in `formulas` of the one that earned it. Null if the whole play did."""

    @classmethod
    def of(cls, bonus: Bonus) -> Self:
        return cls(name=bonus.name, points=bonus.points, formula=bonus.formula)


class PlayReason(Message, frozen=True):
    code: str
    """`valid_play`, or a stable code for the fault, such as `gap` or `invalid_formula`."""
    message: str
    """The reason in English, for a pupil."""
    cells: list[list[int]]
    """The squares at fault, as [row, col]."""

    @classmethod
    def of(cls, fault: IllegalMoveError | None) -> Self:
        if fault is None:
            return cls(code="valid_play", message="Every formula of this play counts.", cells=[])
        return cls(code=fault.code, message=fault.message, cells=cell_list(fault.cells))


class PlayRuling(Message, frozen=True):
    valid: bool
    """Whether the tiles may go there and every formula counts."""
    reason: PlayReason
    """Why the play counts or is refused."""
    score: int | None
    """Formulas and bonuses together, even if a formula is rejected. Null for any other fault."""
    formulas: list[FormulaBody]
    """The main formula, then its crossings. Empty when `score` is null."""
    bonuses: list[BonusBody]
    """The bonuses that `score` includes."""

    @classmethod
    def of(cls, play: Play, memo: JudgementMemo, root: str) -> Self:
        return cls(
            valid=play.fault is None,
            reason=PlayReason.of(play.fault),
            score=play.score,
            formulas=FormulaBody.rows(play, memo, root),
            bonuses=list(map(BonusBody.of, play.bonuses)),
        )

    @classmethod
    def misplaced(cls, fault: IllegalMoveError) -> Self:
        return cls(valid=False, reason=PlayReason.of(fault), score=None, formulas=[], bonuses=[])

    def __bool__(self) -> bool:
        return self.valid


class TypingFault(Message, frozen=True):
    code: str
    """`unreadable_formula`, `not_on_rack` or `off_board`."""
    message: str
    """The reason in English, for a pupil."""
    unfinished: bool
    """Whether the next key may mend it, as when only the N of Na has been typed."""


class TypingBody(Message, frozen=True):
    placements: list[LaidTile]
    """The rack's tiles that the text lays, up to its first fault."""
    fault: TypingFault | None
    """Why those are not all of the text. Null if they are."""

    @classmethod
    def of(cls, laying: Laying) -> Self:
        fault = TypingFault(**laying.fault._asdict()) if laying.fault else None
        return cls(placements=LaidTile.rows(laying.placed.items()), fault=fault)


class Hint(Message, frozen=True):
    placements: list[LaidTile]
    """The tiles to lay, ready to send as a play."""
    score: int
    """Formulas and bonuses together."""
    formulas: list[FormulaBody]
    """The main formula, then its crossings."""
    bonuses: list[BonusBody]
    """The bonuses that `score` includes."""

    @classmethod
    def of(cls, placed: Board, play: Play, memo: JudgementMemo, root: str) -> Self:
        return cls(
            placements=LaidTile.rows(placed.items()),
            score=play.score,
            formulas=FormulaBody.rows(play, memo, root),
            bonuses=list(map(BonusBody.of, play.bonuses)),
        )


class HintsBody(Message, frozen=True):
    plays: list[Hint]
    """Valid plays, highest score first."""
    complete: bool
    """False if the deadline cut the search short."""
