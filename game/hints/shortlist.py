"""The best plays found so far, and the score that another must beat."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.board import WILD, Cell, Tile
from game.hints.position import Span
from game.hints.word_index import SYMBOL, decode, in_order

Worth = Callable[[tuple[str, ...]], float]  # of laying these tiles, beyond their points


class FoundPlay(NamedTuple):
    placed: dict[Cell, Tile]
    score: int


class FoundPlays(NamedTuple):
    plays: list[FoundPlay]
    complete: bool


class Shortlist:
    def __init__(
        self, limit: int, rack: str, worth: Worth | None, out_of_time: Callable[[], bool]
    ) -> None:
        self._limit, self._out_of_time = limit, out_of_time
        self._plays: dict[object, tuple[float, int, Span, str, str]] = {}
        self.to_beat = -math.inf
        # A bot that weighs its choices has no use for the same tiles on the same squares twice.
        self._sameness = in_order if worth else str
        subsets = {""}
        for letter in rack:
            subsets |= {subset + letter for subset in subsets}
        # Every choice of tiles from the rack, with its worth.
        self.worths = {s: worth(decode(s)) if worth else 0.0 for s in sorted(subsets) if s}

    def check_time(self) -> None:
        if self._out_of_time():
            raise TimeoutError

    def offer(self, span: Span, faces: str, letters: str, score: int) -> None:
        """Keeps a play if it is among the best. Those that differ only in wilds count as one."""
        merit = score + self.worths[in_order(faces)]
        key = (self._sameness(faces), *(square.cell for square in span.empty))
        if merit <= self.to_beat or (key in self._plays and self._plays[key][0] >= merit):
            return
        self._plays[key] = merit, score, span, faces, letters
        if len(self._plays) > self._limit:
            del self._plays[min(reversed(self._plays), key=lambda key: self._plays[key][0])]
        if len(self._plays) == self._limit:
            self.to_beat = min([play[0] for play in self._plays.values()])

    def best(self) -> list[FoundPlay]:
        found = []
        for _, score, span, faces, letters in sorted(self._plays.values(), key=lambda p: -p[0]):
            laid = zip(span.empty, faces, letters, strict=True)
            placed = {square.cell: Tile(SYMBOL[x], face == WILD) for square, face, x in laid}
            found.append(FoundPlay(placed, score))
        return found
