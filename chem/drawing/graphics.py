"""The lines, dots and letters that a sketch is made of, and their painting as SVG or PNG."""

import re
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from rdkit.Chem.Draw import rdMolDraw2D
from rdkit.Geometry import Point2D

from chem.drawing.layout import box

Colour = tuple[float, float, float]
INK, GREY = (0.1, 0.1, 0.1), (0.3, 0.3, 0.3)
LETTER_WIDTH = 0.56  # on average, for a size of 1

_PIXELS = 30  # for one unit of the layout
_MARGIN = 0.4
_LARGEST_PNG = 2400
_THICK, _THIN = 1 / 19, 1 / 34  # the width of a line, and of any other outline
_FILLED = ("patch", "dot")


class Graphic(NamedTuple):
    """One part of a picture. A line or a patch joins its points; the rest are centred on one."""

    form: Literal["line", "patch", "dot", "ring", "text"]
    points: tuple[complex, ...]
    colour: Colour = INK
    size: float = 0  # a radius, or the height of a font
    text: str = ""

    def moved(self, shift: complex) -> "Graphic":
        return Graphic(self.form, tuple([point + shift for point in self.points]), *self[2:])


def extent(graphics: list[Graphic]) -> list[complex]:
    """Returns the lower left and the upper right corner of the box that holds the graphics."""
    corners: list[complex] = []
    for _, points, _, size, text in graphics:
        if size:
            across = (len(text) * LETTER_WIDTH + 0.2) / 2 if text else 1
            reach = complex(across, 0.45 if text else 1) * size
            points = (points[0] - reach, points[0] + reach)
        corners += points
    middle, span = box(corners)
    return [middle - span / 2, middle + span / 2]


def _page(graphics: list[Graphic]) -> tuple[complex, float, float]:
    """Returns the middle, the width and the height of the picture with its margins."""
    middle, size = box(extent(graphics))
    return middle, max(size.real + 2 * _MARGIN, 4), max(size.imag + 2 * _MARGIN, 2.2)


def _with_any_font_size(drawer: Any) -> Any:  # RDKit's stubs mistype the options' fields
    options = drawer.drawOptions()
    options.minFontSize = options.maxFontSize = -1
    return drawer


@lru_cache(maxsize=512)
def _outline(text: str, size: float) -> str:
    """Returns the SVG path of text that is centred on the origin, so that it needs no font."""
    drawer = _with_any_font_size(rdMolDraw2D.MolDraw2DSVG(_PIXELS, _PIXELS))
    drawer.SetFontSize(size * _PIXELS)
    drawer.DrawString(text, Point2D(0, 0), 0, True)
    return " ".join("".join(re.findall(r" d='([^']*)'", drawer.GetDrawingText())).split())


@cache
def _hex(colour: Colour) -> str:
    return "#" + bytes(int(255 * share) for share in colour).hex()


def paint_svg(graphics: list[Graphic], labels: str) -> str:
    """Returns an SVG element that starts with `labels`.

    RDKit's own SVG would take longer than the rest of a known substance's verdict.
    """
    middle, across, down = _page(graphics)
    width, height = round(across * _PIXELS), round(down * _PIXELS)
    left, top = middle.real * _PIXELS - width / 2, middle.imag * _PIXELS + height / 2
    parts = [
        f"<svg role='img' xmlns='http://www.w3.org/2000/svg' width='{width}px' height='{height}px'"
        f" viewBox='0 0 {width} {height}' stroke-width='{_THIN * _PIXELS:.1f}'>{labels}",
        f"<rect width='{width}' height='{height}' fill='#fff'/>",
    ]
    thick = f"stroke-width='{_THICK * _PIXELS:.1f}'"
    for form, points, colour, size, text in graphics:
        at = " ".join(
            [f"{z.real * _PIXELS - left:.1f} {top - z.imag * _PIXELS:.1f}" for z in points]
        )
        ink = _hex(colour)
        pen = f"stroke='{ink}' fill='{ink if form in _FILLED else 'none'}'"
        if form == "text":
            part = f"path transform='translate({at})' fill='{ink}' d='{_outline(text, size)}'"
        elif form == "line":
            part = f"path d='M{at}' stroke='{ink}' {thick}"
        elif form == "patch":
            part = f"polygon points='{at}' {pen}"
        else:
            part = f"circle transform='translate({at})' r='{size * _PIXELS:.2f}' {pen}"
        parts.append(f"<{part}/>")
    return "\n".join([*parts, "</svg>\n"])


def paint_png(graphics: list[Graphic]) -> bytes:
    middle, across, down = _page(graphics)
    scale = min(2.0 * _PIXELS, _LARGEST_PNG / max(across, down))
    width, height = round(across * scale), round(down * scale)
    drawer = _with_any_font_size(rdMolDraw2D.MolDraw2DCairo(width, height))
    drawer.ClearDrawing()

    def at(point: complex) -> Point2D:
        offset = (point - middle) * scale
        return Point2D(width / 2 + offset.real, height / 2 - offset.imag)

    for form, points, colour, size, text in graphics:
        drawer.SetColour(colour)
        drawer.SetFillPolys(form in _FILLED)
        drawer.SetLineWidth(scale * (_THICK if form == "line" else _THIN))
        if form == "text":
            drawer.SetFontSize(size * scale)
            drawer.DrawString(text, at(points[0]), 0, True)
        elif form == "line":
            drawer.DrawLine(*map(at, points), True)
        elif form == "patch":
            drawer.DrawPolygon(list(map(at, points)), True)
        else:
            reach = complex(size, -size)
            drawer.DrawEllipse(at(points[0] - reach), at(points[0] + reach), True)
    drawer.FinishDrawing()
    drawing: bytes = drawer.GetDrawingText()
    return drawing
