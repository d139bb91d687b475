"""Reads tile-set files, the defaults and a host's own alike."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from chem import notation
from chem.ruleset import Mode, Ruleset, Variant
from game.board import RACK_SIZE, SIZE, WILD
from game.state import MAX_SEATS
from game.tileset import Box, Rank, Scoring
from service.problems import invalid
from service.schemas.common import Points, Strict, Symbol
from service.settings import Settings, SettingsError

_FEWEST_TILES, _MOST_TILES = MAX_SEATS * RACK_SIZE, SIZE * SIZE


class _Tile(Strict):
    points: Points
    count: Annotated[int, Field(ge=1, le=_MOST_TILES)]


class _Bonuses(Strict):
    full_reaction: Points = 15
    biology: Points = 5
    clean_bench: Points = 25


class _Ranks(Strict):
    names: Annotated[list[Annotated[str, Field(min_length=1, max_length=40)]], Field(min_length=1)]
    standard: list[int]
    theory: list[int]

    @model_validator(mode="after")
    def _rise(self) -> Self:
        for mode in Mode:
            scores = getattr(self, mode)
            if len(scores) != len(self.names) - 1 or scores != sorted(set(scores)):
                raise ValueError(f"{mode} needs one rising score for each name after the first")
        return self


class _File(Strict):
    wilds: Annotated[int, Field(ge=0, le=RACK_SIZE)]
    tiles: dict[Symbol, _Tile]
    bonuses: _Bonuses = _Bonuses()
    ranks: _Ranks
    reference_card: Annotated[list[str], Field(max_length=30)]

    @field_validator("tiles", mode="before")
    @classmethod
    def _once_each(cls, tiles: object) -> object:
        if isinstance(tiles, dict) and len({key.strip().lower() for key in tiles}) < len(tiles):
            raise ValueError("an element is listed twice")
        return tiles

    @model_validator(mode="after")
    def _playable(self) -> Self:
        total = self.wilds + sum(tile.count for tile in self.tiles.values())
        if not _FEWEST_TILES <= total <= _MOST_TILES:
            raise ValueError(f"a set needs {_FEWEST_TILES} to {_MOST_TILES} tiles, not {total}")
        for text in self.reference_card:
            try:
                size = notation.read(text).size
            except notation.FormulaError as error:
                raise ValueError(f"reference_card: {text[:40]!r} is no formula. {error}") from None
            if size > SIZE:
                raise ValueError(f"reference_card: {text} does not fit on the board")
        return self


def read_boxes(path: Path) -> Mapping[Mode, Box]:
    try:
        data = path.read_bytes()
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
        text = text.replace("\xa0", " ")  # as pasted from a web page; TOML knows no such space
        file = _File.model_validate(tomllib.loads("\n".join(text.splitlines())))
    except ValidationError as error:
        detail = invalid(error).body["detail"].removeprefix("The body: ")
        raise SettingsError(f"The tile set {path} is at fault: {detail}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise SettingsError(
            f"The tile set {path} can't be read as TOML in UTF-8: {error}"
        ) from None
    values = {symbol: tile.points for symbol, tile in file.tiles.items()}
    scoring = Scoring(values, **file.bonuses.model_dump())
    counts = {symbol: tile.count for symbol, tile in file.tiles.items()} | {WILD: file.wilds}
    return {
        mode: Box(
            scoring,
            counts,
            tuple(map(Rank, file.ranks.names, (None, *getattr(file.ranks, mode)))),
            tuple(file.reference_card),
        )
        for mode in Mode
    }


class Boxes:
    def __init__(self, settings: Settings) -> None:
        defaults = Path(str(files("game"))) / "data"
        self._standard = read_boxes(settings.tile_set or defaults / "standard.toml")
        self._organic = read_boxes(settings.organic_tile_set or defaults / "organic.toml")

    def box(self, ruleset: Ruleset) -> Box:
        by_mode = self._organic if Variant.ORGANIC in ruleset.variants else self._standard
        return by_mode[ruleset.mode]

    def scoring(self, ruleset: Ruleset) -> Scoring:
        """For a client's own position, which may hold standard tiles under any variant."""
        own, standard = self.box(ruleset).scoring, self._standard[ruleset.mode].scoring
        return replace(own, tile_values={**standard.tile_values, **own.tile_values})
