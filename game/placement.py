"""The rules of where tiles may go, and which formulas they then form."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.board import CENTRE, WILD, Board, Cell, Direction, neighbours, run_through


class IllegalMoveError(Exception):
    """A well-formed move that the rules refuse. `cells` are the squares at fault."""

    def __init__(self, code: str, message: str, cells: Iterable[Cell] = ()) -> None:
        self.code, self.message, self.cells = code, message, tuple(sorted(cells))
        super().__init__(code, message, self.cells)


class Line(NamedTuple):
    """The squares of one formula."""

    direction: Direction
    cells: tuple[Cell, ...]


def check_rack(rack: Iterable[str], faces: Iterable[str], placed: Board | None = None) -> None:
    if lacking := Counter(faces) - Counter(rack):
        listed = ", ".join(f"{n} {'wild' if face == WILD else face}" for face, n in lacking.items())
        cells = (cell for cell, tile in (placed or {}).items() if tile.face in lacking)
        raise IllegalMoveError("not_on_rack", f"The rack lacks {listed}.", cells)


def lines_formed(board: Board, placed: Board) -> list[Line]:
    """Returns the main formula's squares, then each crossing's. Raises IllegalMoveError."""
    if taken := placed.keys() & board.keys():
        raise IllegalMoveError("occupied", "There is already a tile on that square.", taken)
    rows, cols = ({cell[axis] for cell in placed} for axis in (0, 1))
    if len(rows) > 1 and len(cols) > 1:
        raise IllegalMoveError("not_in_line", "Lay all new tiles in one row or one column.", placed)

    after, first = {**board, **placed}, min(placed)
    direction = Direction.ACROSS if len(rows) == 1 else Direction.DOWN
    (top, left), (bottom, right) = first, max(placed)
    span = ((row, col) for row in range(top, bottom + 1) for col in range(left, right + 1))
    if gaps := [cell for cell in span if cell not in after]:
        raise IllegalMoveError("gap", "A formula can't have an empty square inside it.", gaps)
    if not board and CENTRE not in placed:
        raise IllegalMoveError(
            "off_centre", "The first formula must cover the centre star.", placed
        )
    if board and not any(near in board for cell in placed for near in neighbours(cell)):
        message = "New tiles must touch a tile that is already on the board."
        raise IllegalMoveError("not_connected", message, placed)

    starts = [(first, direction), *((cell, direction.crossing) for cell in sorted(placed))]
    lines = [Line(way, run_through(after, cell, way)) for cell, way in starts]
    if formed := [line for line in lines if len(line.cells) > 1]:
        return formed
    raise IllegalMoveError("too_short", "A formula needs at least two tiles.", placed)


def symbols_formed(board: Board, placed: Board) -> list[tuple[str, ...]]:
    """Returns the main formula's symbols, then each crossing's. Raises IllegalMoveError."""
    after = {**board, **placed}
    return [tuple(after[c].symbol for c in line.cells) for line in lines_formed(board, placed)]
