"""`Referee`, the Python API."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from cache.local.layered import LayeredLexicon, Lexicons
from cache.shipped.lexicon import ShippedLexicon
from game.placement import IllegalMoveError
from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.messages.common import UnderRules, WithTileSet, read_arguments
from molscrabble.messages.lookups import Lookup, SearchHit, SearchQuery
from molscrabble.messages.plays import Hint, HintsRequest, LaidTile, PlayRequest, PlayRuling
from molscrabble.messages.verdicts import LookupRequest, Verdict, VerdictRequest
from molscrabble.tile_sets import TileSets, name_or_file

Placed = tuple[int, int, str] | Mapping[str, Any] | LaidTile

_shipped = cache(ShippedLexicon)  # read-only, so every referee of a process shares one


@cache
def _shipped_alone() -> LayeredLexicon:
    return LayeredLexicon(_shipped())


def _placements(tiles: Iterable[Placed]) -> object:
    if not isinstance(tiles, Iterable) or isinstance(tiles, str | Mapping):
        return tiles  # validation names the fault
    return [
        dict(zip(("row", "col", "symbol"), tile, strict=True))
        if isinstance(tile, tuple | list) and len(tile) == 3
        else tile
        for tile in tiles
    ]


class Referee:
    """Rules on formulas and plays, under one mode, its variants and a word list.

    `data_dir` is a service's data folder, whose house rulings and imports then apply. `tile_set`
    is "salts" or a tile-set file. Every method raises `InputError` for input that it can't read.
    """

    def __init__(
        self,
        mode: str = "standard",
        variants: Iterable[str] = (),
        *,
        word_list: str = "all",
        data_dir: str | Path | None = None,
        tile_set: str | Path | None = None,
    ) -> None:
        self._rules = read_arguments(
            UnderRules, mode=mode, variants=variants, word_list=word_list
        ).model_dump(mode="json")
        lexicon = Lexicons(Path(data_dir), _shipped()).current if data_dir else _shipped_alone
        lexicon()  # read now, so that the first question waits no longer than the rest
        name, file = name_or_file(tile_set)
        self._tiles = read_arguments(WithTileSet, tile_set=name, **self._rules).model_dump(
            mode="json"
        )
        self._answers = Answers(lexicon, TileSets(file, file))

    def __repr__(self) -> str:
        shown = (f"{name}={self._rules[name]!r}" for name in ("mode", "variants", "word_list"))
        return f"Referee({', '.join(shown)})"

    def check(
        self,
        formula: str | Sequence[str | Mapping[str, Any]],
        *,
        charge: int | None = None,
        species: str | None = None,
    ) -> Verdict:
        """The verdict on a formula as people type it, on a substance's name, or on a list of tiles.

        `charge` goes with tiles. `species` goes with text, and picks one isomer by its id.
        """
        fields = {"charge": charge, "species": species, **self._rules}
        if isinstance(formula, str):
            return self._answers.check(read_arguments(LookupRequest, text=formula, **fields))
        return self._answers.verdict(read_arguments(VerdictRequest, tiles=formula, **fields))

    def look_up(self, text: str, *, species: str | None = None) -> Lookup:
        """What a formula or a name means: a `verdict`, or else a `note` and `choices`."""
        request = read_arguments(LookupRequest, text=text, species=species, **self._rules)
        return self._answers.look_up(request)

    def find(self, name: str, *, limit: int = 20) -> list[SearchHit]:
        """The substances that a name, a CAS number or a formula may mean, best first."""
        found = self._answers.search(read_arguments(SearchQuery, q=name, limit=limit))
        return found.items

    def play(
        self,
        board: Iterable[Placed],
        placements: Iterable[Placed],
        *,
        rack: Iterable[str] | None = None,
        charges: Iterable[Mapping[str, Any]] | None = None,
    ) -> PlayRuling:
        """The ruling and the score for laying these tiles. A tile is (row, col, symbol)."""
        tiles = {"board": _placements(board), "placements": _placements(placements)}
        request = read_arguments(PlayRequest, **tiles, rack=rack, charges=charges, **self._tiles)
        try:
            return self._answers.play(request)
        except IllegalMoveError as error:
            raise InputError(error.code, error.message, "charges") from None

    def hints(self, board: Iterable[Placed], rack: Iterable[str], *, limit: int = 10) -> list[Hint]:
        """The top-scoring plays for a rack, best first. "?" is a wild."""
        request = read_arguments(
            HintsRequest, board=_placements(board), rack=rack, limit=limit, **self._tiles
        )
        return self._answers.hints(request).plays
