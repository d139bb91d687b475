"""A tile set: tiles, bonuses, Solitaire ranks and the reference card."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from chem.core.codes import Code
from game.board import WILD


class TileSetName(Code):
    STANDARD = "standard"
    SALTS = "salts"


@dataclass(frozen=True)
class Scoring:
    tile_values: Mapping[str, int]
    full_reaction: int
    biology: int
    clean_bench: int

    def value_of(self, faces: Iterable[str]) -> int:
        return sum(self.tile_values[face] for face in faces if face != WILD)


@dataclass(frozen=True)
class Rank:
    name: str
    least: int | None  # the lowest rank takes every score below the next


@dataclass(frozen=True)
class TileSet:
    """A tile set, with the ranks for one mode and word list. A game keeps its own copy."""

    scoring: Scoring
    counts: Mapping[str, int]  # the wilds too
    ranks: tuple[Rank, ...]  # lowest first
    reference_card: tuple[str, ...]
    name: TileSetName = TileSetName.STANDARD

    @property
    def bag(self) -> tuple[str, ...]:
        return tuple(sorted(face for face, count in self.counts.items() for _ in range(count)))
