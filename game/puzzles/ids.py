"""A puzzle's id, which holds its name or its position. Homework stores them, so they stay still."""

import base64
import re
import zlib
from typing import NamedTuple

from chem.core.elements import ELEMENTS
from game.board import RACK_SIZE, SIZE, Board, Tile

_ID = re.compile(r"([mb])([\w-]{7,800})", re.ASCII)
_CHECK = 4  # bytes
_SYMBOLS = {element.number: symbol for symbol, element in ELEMENTS.items()}


class Setting(NamedTuple):
    """A board and a rack, with no wilds."""

    board: Board
    rack: tuple[str, ...]


def _coded(kind: str, data: bytes) -> str:
    # The checksum keeps an id that was cut short or mistyped from being another puzzle's.
    checked = data + zlib.crc32(data).to_bytes(_CHECK)
    return kind + base64.urlsafe_b64encode(checked).decode().rstrip("=")


def id_of(seed: str | Setting) -> str:
    """Returns `m` and a name, or `b` and the rack's size, its tiles, and each square with its tile.

    >>> read_id(id_of("water"))
    'water'
    """
    if isinstance(seed, str):
        return _coded("m", seed.encode())
    data = [len(seed.rack), *(ELEMENTS[symbol].number for symbol in seed.rack)]
    for (row, col), tile in sorted(seed.board.items()):
        data += row * SIZE + col, ELEMENTS[tile.symbol].number
    return _coded("b", bytes(data))


def _setting(data: bytes) -> Setting:
    rack, squares = data[1 : 1 + data[0]], data[1 + data[0] :]
    if len(rack) > RACK_SIZE or max(squares[::2], default=0) >= SIZE * SIZE:
        raise ValueError
    pairs = zip(squares[::2], squares[1::2], strict=True)
    board = {divmod(square, SIZE): Tile(_SYMBOLS[number]) for square, number in pairs}
    return Setting(board, tuple(_SYMBOLS[number] for number in rack))


def read_id(puzzle_id: str) -> str | Setting | None:
    """Returns the name or the position that an id holds. None if it is malformed."""
    if not (found := _ID.fullmatch(puzzle_id)):
        return None
    try:
        data = base64.urlsafe_b64decode(found[2] + "==")[:-_CHECK]
        seed = data.decode() if found[1] == "m" else _setting(data)
    except (ValueError, KeyError):
        return None
    return seed if id_of(seed) == puzzle_id else None
