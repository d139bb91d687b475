"""Lays a typed formula from a rack, using the tiles that lie on its way."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from chem.core import grammar
from chem.text.casing import casings
from chem.text.tidying import lowered, tidy
from game.board import SIZE, WILD, Board, Cell, Direction, Tile

_OPENERS = "([{"
_MOST_CASINGS = 64  # more than any formula has that a rack can lay


class LayingFault(NamedTuple):
    code: str
    message: str
    unfinished: bool = False  # the next key may mend it


class Laying(NamedTuple):
    placed: Board
    fault: LayingFault | None = None  # why that is not all of the text
    stepped_over: int = 0  # tiles on the way that the text has no place for


def _tiles(
    term: grammar.Term, wilds: dict[int, str], multiplied: bool, times: int = 1
) -> Iterator[Tile]:
    """Yields a term's tiles lazily, since a count may be huge.

    `wilds` gives each wild's element by its index in the text.
    """
    times *= term.times
    if isinstance(term.body, str):
        tile = Tile(wilds.get(term.start, term.body), term.start in wilds)
        yield from (tile for _ in range(times))
        return
    for _ in range(1 if multiplied else times):
        for inner in term.body:
            yield from _tiles(inner, wilds, multiplied, times if multiplied else 1)


def _readable(text: str) -> list[tuple[str, grammar.Term]]:
    """Returns the readings of the longest start of the text that is a formula.

    A wild may be any atom. Valid capitals are kept: CO is two tiles, but co may be one.
    """
    for end in range(0 if re.match(" *[0-9]", text) else len(text), 0, -1):
        ways = casings(text[:end])
        ways = [text[:end]] if text[:end] in ways else ways[:_MOST_CASINGS]
        with suppress(grammar.FormulaError):
            if ways:
                return [(way, grammar.parse(way.replace(WILD, "H"))) for way in ways]
    return []


def _stray(rest: str, rack: Sequence[str]) -> LayingFault:
    """Returns the fault for the part of a text that can't be read."""
    first = rest[0]
    if first == "0":
        message = "A count can't start with zero. Oxygen is the letter O."
    elif first.isdigit():
        message = "A count must follow a symbol."
    elif first in f"{_OPENERS})]}}":
        message = "Brackets come in pairs, with symbols inside."
    elif first in "+-^":
        message = "Tiles carry no charge, so leave it out."
    else:
        message = f"No tile is called “{first.upper() if first.isascii() else first}”."
    is_begun = len(rest) == 1 and any(face.startswith(first.upper()) for face in rack)
    is_open = rest in grammar.BOND_SIGNS or (first in _OPENERS and not re.search(r"[)\]}]", rest))
    return LayingFault("unreadable_formula", message, is_begun or is_open)


class Typing(NamedTuple):
    """Where a formula is typed, and with which tiles."""

    board: Board
    rack: Sequence[str]
    start: Cell
    direction: Direction
    size: int = SIZE
    is_tile_set: bool = False  # the tiles come straight from the box, and from no player's rack

    def _shortage(self, face: str, left: Counter[str]) -> LayingFault:
        name = "wild" if face == WILD else face
        if held := self.rack.count(face):
            message = f"You have only {held} {name} to lay."
        else:
            where = "in the tile set" if self.is_tile_set else "on your rack"
            message = f"There is no {name} {where}."
        advice = f" Type {WILD} instead to lay a wild." if left[WILD] else ""
        return LayingFault("not_on_rack", message + advice, any(f != face == f[0] for f in +left))

    def _lay(self, tiles: Iterator[Tile], stand_ins: Sequence[str]) -> Laying:
        """Lays the tiles. `stand_ins` are the elements of wilds laid for missing tiles."""
        (row, col), (down, across) = self.start, self.direction.step
        room = self.size - (row if down else col)
        path = ((row + n * down, col + n * across) for n in range(room))
        placed: dict[Cell, Tile] = {}
        left, spare, stepped_over = Counter(self.rack), list(stand_ins), 0
        for tile in tiles:
            for cell in path:
                lying = self.board.get(cell)
                if lying is None or (lying.symbol == tile.symbol and not tile.wild):
                    break
                stepped_over += 1
            else:
                fault = LayingFault("off_board", "That runs off the edge of the board.")
                return Laying(placed, fault, stepped_over)
            if lying:
                continue
            laid = Tile(spare.pop(0), wild=True) if spare and not left[tile.face] else tile
            if not left[laid.face]:
                return Laying(placed, self._shortage(laid.face, left), stepped_over)
            left[laid.face] -= 1
            placed[cell] = laid
        return Laying(placed, None, stepped_over)

    def _best(self, text: str, wilds: dict[int, str], stand_ins: Sequence[str]) -> Laying:
        """Lays the reading that fits the rack and the board, or else the one that gets furthest."""
        ways = _readable(text)
        # Of readings that fit alike, Si comes before S·I, and repeats before a multiplied bracket.
        layings = (
            self._lay(_tiles(term, wilds, multiplied), stand_ins)
            for multiplied in (False, True)
            for _, term in reversed(ways)
        )
        best = min(
            layings,
            key=lambda each: (1, -len(each.placed)) if each.fault else (0, each.stepped_over),
            default=Laying({}),
        )
        rest = text[len(ways[0][0]) if ways else 0 :].strip()
        if best.fault:
            is_begun = best.fault.unfinished and text[-1].isalpha()
            return best._replace(fault=best.fault._replace(unfinished=is_begun))
        return best._replace(fault=_stray(rest, self.rack) if rest else None)

    def lay(self, typed: str, wilds: Sequence[str] = ()) -> Laying:
        """Returns the tiles that the text lays up to its first fault. `wilds` names each "?".

        A tile on the way is used if it is the next one typed, and is otherwise stepped over.
        A "?" is a wild in its own place, or, after a tile that the rack lacks, in that tile's.

        >>> typing = Typing({(7, 7): Tile("H")}, ["H", "H", "O"], (7, 7), Direction.ACROSS)
        >>> [(cell, tile.symbol) for cell, tile in typing.lay("H2O").placed.items()]
        [((7, 8), 'H'), ((7, 9), 'O')]
        """
        text, *pieces = lowered(tidy(typed)).split(WILD)
        own: dict[int, str] = {}
        stand_ins: list[str] = []
        for piece, element in zip(pieces, wilds[: self.rack.count(WILD)], strict=False):
            fault = self._best(text, own, stand_ins).fault
            if fault and fault.code == "not_on_rack":
                stand_ins.append(element)
                text += f" {piece}"
            else:
                own[len(text)] = element
                text += WILD + piece
        laying = self._best(text, own, stand_ins)
        if len(pieces) > len(own) + len(stand_ins) and not laying.fault:
            return laying._replace(fault=self._shortage(WILD, Counter()))
        return laying
