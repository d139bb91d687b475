"""`Referee`, the Python API."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from cache.local.layered import LayeredLexicon, Lexicons
from cache.shipped.lexicon import ShippedLexicon
from game.placement import IllegalMoveError
from molscrabble.answers import Answers
from molscrabble.errors import InputError, invalid
from molscrabble.results import Result, Verdict
from molscrabble.schemas.common import UnderRules, WithTileSet
from molscrabble.schemas.plays import HintsRequest, PlayRequest
from molscrabble.schemas.search import SearchQuery
from molscrabble.schemas.verdicts import LookupRequest, VerdictRequest
from molscrabble.tile_sets import TileSets, name_or_file

Placed = tuple[int, int, str] | Mapping[str, Any] | Result
_Request = TypeVar("_Request", bound=BaseModel)

_shipped = cache(ShippedLexicon)  # read-only, so every referee of a process shares one


@cache
def _shipped_alone() -> LayeredLexicon:
    return LayeredLexicon(_shipped())


def _plain(value: object) -> object:
    """The JSON form of what only Python can pass."""
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, Iterable):
        return dict(value) if isinstance(value, Mapping) else list(value)
    raise TypeError(f"{type(value).__name__} is not text, a number or a list")


def _request(model: type[_Request], **fields: object) -> _Request:
    """Validates as JSON, so that Python and HTTP accept and refuse the same input."""
    given = {name: value for name, value in fields.items() if value is not None}
    try:
        return model.model_validate_json(to_json(given, fallback=_plain))
    except ValidationError as error:
        raise invalid(error) from None
    except (PydanticSerializationError, TypeError, UnicodeError) as error:
        raise InputError("wrong_type", f"An argument can't be read: {error}.") from None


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
        self._rules = _request(
            UnderRules, mode=mode, variants=variants, word_list=word_list
        ).model_dump(mode="json")
        lexicon = Lexicons(Path(data_dir), _shipped()).current if data_dir else _shipped_alone
        lexicon()  # read now, so that the first question waits no longer than the rest
        name, file = name_or_file(tile_set)
        self._tiles = _request(WithTileSet, tile_set=name, **self._rules).model_dump(mode="json")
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
            return Verdict(self._answers.check(_request(LookupRequest, text=formula, **fields)))
        return Verdict(self._answers.verdict(_request(VerdictRequest, tiles=formula, **fields)))

    def look_up(self, text: str, *, species: str | None = None) -> Result:
        """What a formula or a name means: a `verdict`, or else a `note` and `choices`."""
        request = _request(LookupRequest, text=text, species=species, **self._rules)
        return Result(self._answers.look_up(request))

    def find(self, name: str, *, limit: int = 20) -> list[Result]:
        """The substances that a name, a CAS number or a formula may mean, best first."""
        found = self._answers.search(_request(SearchQuery, q=name, limit=limit))
        return list(map(Result, found["items"]))

    def play(
        self,
        board: Iterable[Placed],
        placements: Iterable[Placed],
        *,
        rack: Iterable[str] | None = None,
        charges: Iterable[Mapping[str, Any]] | None = None,
    ) -> Result:
        """The ruling and the score for laying these tiles. A tile is (row, col, symbol)."""
        tiles = {"board": _placements(board), "placements": _placements(placements)}
        request = _request(PlayRequest, **tiles, rack=rack, charges=charges, **self._tiles)
        try:
            return Result(self._answers.play(request))
        except IllegalMoveError as error:
            raise InputError(error.code, error.message, "charges") from None

    def hints(
        self, board: Iterable[Placed], rack: Iterable[str], *, limit: int = 10
    ) -> list[Result]:
        """The top-scoring plays for a rack, best first. "?" is a wild."""
        request = _request(
            HintsRequest, board=_placements(board), rack=rack, limit=limit, **self._tiles
        )
        return list(map(Result, self._answers.hints(request)["plays"]))
