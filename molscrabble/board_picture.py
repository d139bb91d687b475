"""Draws a board as SVG, in the shapes and colours of the browser client."""

from itertools import product

from game.board import PREMIUMS, SIZE, Board, Premium, Tile
from game.tile_set import Scoring

_STEP, _MARGIN = 36, 24
_COLOURS = {
    "double_letter": "#2f6d72",
    "triple_letter": "#27648f",
    "double_word": "#77622a",
    "triple_word": "#b2452f",
}
_SQUARE = '<rect x="-17" y="-17" width="34" height="34" rx="4" fill="{}"/>'


def _text(words: object, size: int, colour: str, x: int = 0, y: int = 0) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{colour}">{words}</text>'


def _empty(premium: Premium | None) -> str:
    """Returns a square without a tile. A circle multiplies one tile, and a hexagon the formula."""
    square = _SQUARE.format("#1d4d4c")
    if premium is None:
        return square
    shape = 'circle r="13"' if premium.tile > 1 else 'path d="M0-16 14-8V8L0 16-14 8V-8Z"'
    times = _text(f"×{premium.tile * premium.formula}", 11, "#fff")
    return f'{square}<{shape} fill="{_COLOURS[premium.name]}"/>{times}'


def _tile(tile: Tile, scoring: Scoring) -> str:
    points = "?" if tile.wild else scoring.value_of([tile.face])
    face = _SQUARE.format("#d9ccf0" if tile.wild else "#f6efdc")
    return face + _text(tile.symbol, 17, "#1c2430", y=-2) + _text(points, 9, "#1c2430", 10, 11)


def render_board(board: Board, scoring: Scoring) -> str:
    """Returns the board with its rows and columns numbered from 0, as placements count them."""
    side = _MARGIN + SIZE * _STEP + 4
    middles = [_MARGIN + _STEP // 2 + index * _STEP for index in range(SIZE)]
    parts = [f'<rect width="{side}" height="{side}" rx="8" fill="#123a3a"/>']
    for index, middle in enumerate(middles):
        parts += (_text(index, 11, "#b9d6d4", *at) for at in ((middle, 13), (13, middle)))
    for row, col in product(range(SIZE), repeat=2):
        tile = board.get((row, col))
        drawn = _tile(tile, scoring) if tile else _empty(PREMIUMS.get((row, col)))
        parts.append(f'<g transform="translate({middles[col]} {middles[row]})">{drawn}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="0 0 {side} {side}" role="img" font-family="sans-serif" font-weight="700" '
        f'text-anchor="middle"><title>A board with {len(board)} tiles</title>{"".join(parts)}</svg>'
    )
