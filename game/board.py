"""The 15×15 board, its premium squares and the tiles on it."""

from collections.abc import Mapping
from typing import NamedTuple

from chem.core.codes import Code

SIZE = 15
CENTRE = (7, 7)
RACK_SIZE = 7
WILD = "?"  # on a rack or in the bag, before it has an element

Cell = tuple[int, int]  # (row, column), from 0


class Direction(Code):
    ACROSS = "across"
    DOWN = "down"

    @property
    def step(self) -> Cell:
        return (0, 1) if self is Direction.ACROSS else (1, 0)

    @property
    def crossing(self) -> "Direction":
        return Direction.DOWN if self is Direction.ACROSS else Direction.ACROSS


class Tile(NamedTuple):
    symbol: str
    wild: bool = False

    @property
    def face(self) -> str:
        """Returns the tile as a rack shows it: its symbol, or WILD."""
        return WILD if self.wild else self.symbol


Board = Mapping[Cell, Tile]


class Premium(NamedTuple):
    name: str
    tile: int = 1
    formula: int = 1


PLAIN = Premium("plain")
_KINDS = {
    "d": Premium("double_letter", tile=2),
    "t": Premium("triple_letter", tile=3),
    "D": Premium("double_word", formula=2),
    "T": Premium("triple_word", formula=3),
}
_QUARTER = (
    "T..d...T",
    ".D...t..",
    "..D...d.",
    "d..D...d",
    "....D...",
    ".t...t..",
    "..d...d.",
    "T..d...D",
)
PREMIUMS = {
    (row, col): _KINDS[mark]
    for row in range(SIZE)
    for col in range(SIZE)
    if (mark := _QUARTER[min(row, SIZE - 1 - row)][min(col, SIZE - 1 - col)]) in _KINDS
}


def run_through(board: Board, cell: Cell, direction: Direction) -> tuple[Cell, ...]:
    """Returns the cell and the unbroken run of tiles on either side of it."""
    (row, col), (down, across) = cell, direction.step
    while (row - down, col - across) in board:
        row, col = row - down, col - across
    cells = []
    while (row, col) in board or (row, col) == cell:
        cells.append((row, col))
        row, col = row + down, col + across
    return tuple(cells)


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, col = cell
    return (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
