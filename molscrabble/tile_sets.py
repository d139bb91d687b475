"""Reads tile-set files, the defaults and a host's own alike."""

import itertools
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from inspect import getfile
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from cache.decoding import decode
from chem.core import grammar
from chem.verdicts.ruleset import Mode, Ruleset, Variant, WordList
from game.board import RACK_SIZE, SIZE, WILD
from game.state import MAX_SEATS
from game.tile_set import Rank, Scoring, TileSet, TileSetName
from molscrabble.errors import InputError, invalid
from molscrabble.messages.common import Points, Strict, Symbol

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
    school: list[int] | None = None  # Standard Mode under a word list. By default, `standard`
    senior: list[int] | None = None

    def under(self, mode: Mode, word_list: WordList) -> tuple[Rank, ...]:
        by_list = {WordList.SCHOOL: self.school, WordList.SENIOR: self.senior}
        scores = self.theory if mode is Mode.THEORY else by_list.get(word_list) or self.standard
        return tuple(map(Rank, self.names, (None, *scores)))

    @model_validator(mode="after")
    def _rise(self) -> Self:
        for key, scores in self.model_dump(exclude={"names"}, exclude_none=True).items():
            if len(scores) != len(self.names) - 1 or scores != sorted(set(scores)):
                raise ValueError(f"{key} needs one rising score for each name after the first")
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
                size = grammar.read(text).size
            except grammar.FormulaError as error:
                raise ValueError(f"reference_card: {text[:40]!r} is no formula. {error}") from None
            if size > SIZE:
                raise ValueError(f"reference_card: {text} does not fit on the board")
        return self


def read_tile_sets(path: Path) -> Mapping[tuple[Mode, WordList], TileSet]:
    try:
        # A no-break space comes with text pasted from a web page, and TOML knows no such space.
        text = decode(path.read_bytes()).replace("\xa0", " ")
        file = _File.model_validate(tomllib.loads("\n".join(text.splitlines())))
    except ValidationError as error:
        detail = invalid(error).message.removeprefix("The body: ")
        raise InputError("invalid_tile_set", f"The tile set {path} is at fault: {detail}") from None
    except (OSError, ValueError, RecursionError) as error:
        detail = f"The tile set {path} can't be read as TOML: {error}"
        raise InputError("invalid_tile_set", detail) from None
    values = {symbol: tile.points for symbol, tile in file.tiles.items()}
    scoring = Scoring(values, **file.bonuses.model_dump())
    counts = {symbol: tile.count for symbol, tile in file.tiles.items()} | {WILD: file.wilds}
    return {
        rules: TileSet(scoring, counts, file.ranks.under(*rules), tuple(file.reference_card))
        for rules in itertools.product(Mode, WordList)
    }


def name_or_file(given: str | Path | None) -> tuple[TileSetName, Path | None]:
    """Returns the tile set that `given` names, or else the file to use for the standard one."""
    if isinstance(given, str) and given in tuple(TileSetName):
        return TileSetName(given), None
    return TileSetName.STANDARD, Path(given) if given else None


class TileSets:
    """The standard, organic and salts tile sets. Files may replace the first two."""

    def __init__(self, standard: Path | None = None, organic: Path | None = None) -> None:
        defaults = Path(getfile(TileSet)).with_name("data")
        self._standard = read_tile_sets(standard or defaults / "standard.toml")
        self._organic = read_tile_sets(organic or defaults / "organic.toml")
        self._salts = read_tile_sets(defaults / "salts.toml")

    def tile_set(self, ruleset: Ruleset, name: TileSetName = TileSetName.STANDARD) -> TileSet:
        rules = ruleset.mode, ruleset.word_list
        if name is TileSetName.SALTS:
            return replace(self._salts[rules], name=name)
        by_rules = self._organic if Variant.ORGANIC in ruleset.variants else self._standard
        return by_rules[rules]

    def scoring(self, ruleset: Ruleset, name: TileSetName = TileSetName.STANDARD) -> Scoring:
        """Returns the scoring for a client's own board, with values for the standard tiles too."""
        own = self.tile_set(ruleset, name).scoring
        standard = self._standard[ruleset.mode, ruleset.word_list].scoring
        return replace(own, tile_values={**standard.tile_values, **own.tile_values})


class OneTileSet(TileSets):
    """The tile set of a recorded game, whatever is asked for."""

    def __init__(self, only: TileSet) -> None:
        super().__init__()
        self._only = only

    def tile_set(self, ruleset: Ruleset, name: TileSetName = TileSetName.STANDARD) -> TileSet:
        return self._only
