"""Positions, plays, hints and the rules."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field
from typing_extensions import TypedDict

from chem.elements import ELEMENTS
from chem.ruleset import Mode, Variant
from game.board import RACK_SIZE, SIZE, WILD, Cell, Direction, Tile
from game.play import Examiner, Formed, StatedCharge
from game.scoring import Bonus
from game.tileset import Scoring
from service.problems import ProblemError
from service.schemas.common import (
    Charge,
    Points,
    Strict,
    Symbol,
    UnderRules,
    checked_symbol,
    refusal,
)
from service.schemas.verdicts import VerdictBody, verdict_body

MAX_HINTS = 50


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
    col: Index
    symbol: Symbol
    wild: bool = False


def _one_each(tiles: list[Placement]) -> list[Placement]:
    for (row, col), count in Counter((tile.row, tile.col) for tile in tiles).items():
        if count > 1:
            raise refusal("duplicate_square", f"Two tiles are on row {row}, column {col}")
    return tiles


Placements = Annotated[
    list[Placement], Field(min_length=1, max_length=RACK_SIZE), AfterValidator(_one_each)
]


def as_tiles(placements: Iterable[Placement]) -> dict[Cell, Tile]:
    return {(p.row, p.col): Tile(p.symbol, p.wild) for p in placements}


class ChargeStatement(Strict):
    """The charge of the formula that runs through a square."""

    row: Index
    col: Index
    direction: Direction
    charge: Charge

    @property
    def stated(self) -> StatedCharge:
        return StatedCharge((self.row, self.col), self.direction, self.charge)


Charges = Annotated[list[ChargeStatement], Field(max_length=2 * RACK_SIZE)]


class RuleOverrides(Strict):
    tile_values: dict[Symbol, Points] = Field(default_factory=dict)
    full_reaction_bonus: Points | None = None
    biology_bonus: Points | None = None


class Position(UnderRules):
    board: Annotated[list[Placement], Field(max_length=SIZE * SIZE), AfterValidator(_one_each)] = (
        Field(default_factory=list)
    )
    rules: RuleOverrides = Field(default_factory=RuleOverrides)

    @property
    def tiles_on_board(self) -> dict[Cell, Tile]:
        return as_tiles(self.board)

    def scoring(self, default: Scoring, **faces: Iterable[str]) -> Scoring:
        """The default with this request's overrides. Every real tile in it must have a value."""
        own, values = self.rules, {**default.tile_values, **self.rules.tile_values}
        faces["board"] = [tile.face for tile in self.tiles_on_board.values()]
        for field, found in faces.items():
            if unknown := sorted(set(found) - values.keys() - {WILD}):
                detail = (
                    f"{field}: The tile set has no {unknown[0]} tile. Lay it as a wild, or give it "
                    "a value in rules.tile_values."
                )
                raise ProblemError(422, "not_in_tile_set", detail, field=field)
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
    rack: Rack | None = None
    """If given, the placements must come from it. "?" is a wild."""
    charges: Charges = Field(default_factory=list)


class HintsRequest(Position):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"rack": ["H", "H", "O", "Na", "?"]}]}
    )

    rack: Rack
    limit: Annotated[int, Field(ge=1, le=MAX_HINTS)] = 10


class LaidTile(TypedDict):
    row: int
    col: int
    symbol: str
    wild: bool


class ChargeBody(TypedDict):
    row: int
    col: int
    direction: Direction
    charge: int


class FormulaBody(TypedDict):
    cells: list[list[int]]
    score: int
    arithmetic: str
    verdict: VerdictBody


class BonusBody(TypedDict):
    """`formula` is the place of the formula that earned it, if one did."""

    name: str
    points: int
    formula: int | None


class PlayReason(TypedDict):
    """`cells` are the squares at fault."""

    code: str
    message: str
    cells: list[list[int]]


class PlayBody(TypedDict):
    """`score` is given whenever the geometry is legal, even if a formula is rejected."""

    valid: bool
    reason: PlayReason
    score: int | None
    formulas: list[FormulaBody]
    bonuses: list[BonusBody]


class HintBody(TypedDict):
    placements: list[LaidTile]
    score: int
    formulas: list[FormulaBody]
    bonuses: list[BonusBody]


class HintsBody(TypedDict):
    """`complete` is false if the deadline cut the search short."""

    plays: list[HintBody]
    complete: bool


class TileBody(TypedDict):
    symbol: str
    name: str
    points: int
    count: int


class PremiumBody(TypedDict):
    row: int
    col: int
    kind: str


class RankBody(TypedDict):
    """`min_score` is null for the lowest rank."""

    name: str
    min_score: int | None


class VariantBody(TypedDict):
    name: Variant
    title: str
    description: str
    active: bool


class CardEntry(TypedDict):
    formula: str
    display: str
    name: str | None
    tiles: list[str]


class ElementBody(TypedDict):
    number: int
    symbol: str
    name: str
    metal: bool


class RulesBody(TypedDict):
    mode: Mode
    board_size: int
    rack_size: int
    tiles: list[TileBody]
    premiums: list[PremiumBody]
    bonuses: dict[str, int]
    ranks: list[RankBody]
    variants: list[VariantBody]
    valencies: dict[str, list[int]]
    elements: list[ElementBody]
    reference_card: list[CardEntry]
    bots: list[str]


def cell_list(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]


def laid(tiles: Iterable[tuple[Cell, Tile]]) -> list[LaidTile]:
    return [
        {"row": row, "col": col, "symbol": t.symbol, "wild": t.wild}
        for (row, col), t in sorted(tiles)
    ]


def bonus_body(bonus: Bonus) -> BonusBody:
    return {"name": bonus.name, "points": bonus.points, "formula": bonus.formula}


def formula_body(formed: Formed, examiner: Examiner, root: str) -> FormulaBody:
    return {
        "cells": cell_list(formed.cells),
        "score": formed.score,
        "arithmetic": formed.arithmetic,
        "verdict": verdict_body(examiner.verdict(formed.symbols, formed.charge), root),
    }


def tile_bodies(counts: Iterable[tuple[str, int]], scoring: Scoring) -> list[TileBody]:
    return [
        {
            "symbol": face,
            "name": ELEMENTS[face].name if face != WILD else "wild isotope",
            "points": scoring.value_of([face]),
            "count": count,
        }
        for face, count in counts
    ]
