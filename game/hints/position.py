"""A board and a rack as the searches see them: rows and columns alike, as lanes of squares."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chem.verdicts.ruleset import Variant
from game.board import (
    CENTRE,
    PLAIN,
    PREMIUMS,
    RACK_SIZE,
    SIZE,
    WILD,
    Board,
    Cell,
    Direction,
    neighbours,
    run_through,
)
from game.hints.word_index import EVERY_LETTER, LETTER, CrossCheck, RulingMemo, encode, in_order
from game.tile_set import Scoring


@dataclass(slots=True)
class Square:
    cell: Cell
    letter: str = ""  # of the tile on it; the rest describes an empty square
    value: int = 0
    is_anchor: bool = False
    tile_factor: int = 1
    formula_factor: int = 1
    crossing: CrossCheck | None = None  # if a formula crosses here
    crossing_value: int = 0

    @property
    def is_blocked(self) -> bool:
        return self.crossing is not None and not self.crossing.letters


class Span(NamedTuple):
    """A stretch of a lane to fill. A play on it scores `base` plus each value times its weight."""

    empty: list[Square]
    weights: list[int]
    base: int


class SearchPosition:
    def __init__(
        self, board: Board, rack: Sequence[str], rulings: RulingMemo, scoring: Scoring
    ) -> None:
        self.board, self.rulings, self.scoring = board, rulings, scoring
        self.rack = in_order(encode(rack))
        self.values = {LETTER[symbol]: value for symbol, value in scoring.tile_values.items()}
        self.values[WILD] = 0
        self._dearest = sorted((self.values[tile] for tile in self.rack), reverse=True)
        self._letters = EVERY_LETTER if WILD in self.rack else frozenset(self.rack)
        beside = {near for cell in board for near in neighbours(cell)}
        self._anchors = beside - board.keys() if board else {CENTRE}

    def _square(self, cell: Cell, direction: Direction, check_time: Callable[[], None]) -> Square:
        board = self.board
        if tile := board.get(cell):
            return Square(cell, LETTER[tile.symbol], self.scoring.value_of([tile.face]))
        premium = PREMIUMS.get(cell, PLAIN)
        square = Square(cell, "", 0, cell in self._anchors, premium.tile, premium.formula)
        if square.is_anchor and len(run := run_through(board, cell, direction.crossing)) > 1:
            gap = run.index(cell)
            before, after = (
                encode(board[c].symbol for c in part) for part in (run[:gap], run[gap + 1 :])
            )
            square.crossing = self.rulings.cross_check(before, after, self._letters, check_time)
            square.crossing_value = self.scoring.value_of(board[c].face for c in run if c != cell)
        return square

    def lanes(self, check_time: Callable[[], None]) -> Iterator[list[Square]]:
        for direction in Direction:
            for index in range(SIZE):
                cells = [
                    (index, i) if direction is Direction.ACROSS else (i, index) for i in range(SIZE)
                ]
                if not self._anchors.isdisjoint(cells):
                    yield [self._square(cell, direction, check_time) for cell in cells]

    def span(self, squares: list[Square]) -> Span:
        """Returns the sums of `game.play` for these squares, as weights that can be bounded."""
        empty = [square for square in squares if not square.letter]
        factor = math.prod([square.formula_factor for square in empty])
        base, weights = factor * sum([square.value for square in squares]), []
        for square in empty:
            crossed = square.formula_factor if square.crossing else 0
            weights.append(square.tile_factor * (factor + crossed))
            base += square.crossing_value * crossed
        return Span(empty, weights, base + self.scoring.full_reaction * (len(empty) == RACK_SIZE))

    def ceiling(self, span: Span) -> int:
        """Returns the most that a play on the span scores before its own tiles' values."""
        if Variant.BIOLOGY not in self.rulings.ruleset.variants:
            return span.base
        crossings = sum([bool(square.crossing.earning) for square in span.empty if square.crossing])
        return span.base + self.scoring.biology * (1 + crossings)

    def most_points(self, span: Span) -> int:
        return sum(map(operator.mul, sorted(span.weights, reverse=True), self._dearest))
