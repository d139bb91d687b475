"""The lines, dots and letters that a sketch is made of, and their painting by RDKit."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from rdkit.Chem.Draw import rdMolDraw2D
from rdkit.Geometry import Point2D

from chem.drawing.layout import box

Colour = tuple[float, float, float]
INK, GREY = (0.1, 0.1, 0.1), (0.3, 0.3, 0.3)
LETTER_WIDTH = 0.56  # on average, for a size of 1

_PIXELS = 30  # for one unit of the layout
_MARGIN = 0.4
_LARGEST_PNG = 2400


@dataclass(frozen=True, slots=True)
class Mark:
    """A line or a patch runs through its points. The others are centred on their one point."""

    form: Literal["line", "patch", "dot", "ring", "text"]
    points: tuple[complex, ...]
    colour: Colour = INK
    size: float = 0  # a radius, or the height of a font
    text: str = ""

    def moved(self, shift: complex) -> "Mark":
        return replace(self, points=tuple([point + shift for point in self.points]))


def extent(marks: list[Mark]) -> list[complex]:
    """The lower left and the upper right corner of what holds the marks."""
    corners: list[complex] = []
    for mark in marks:
        reach = complex(mark.size, mark.size)
        if mark.text:
            reach = complex(len(mark.text) * LETTER_WIDTH + 0.2, 0.9) * mark.size / 2
        corners += (mark.points[0] - reach, mark.points[0] + reach, *mark.points[1:])
    middle, size = box(corners)
    return [middle - size / 2, middle + size / 2]


def paint(marks: list[Mark], png: bool) -> Any:
    """SVG text or PNG bytes. Letters are outlines, so that they need no font."""
    middle, size = box(extent(marks))
    across, down = max(size.real + 2 * _MARGIN, 4), max(size.imag + 2 * _MARGIN, 2.2)
    scale = min(2.0 * _PIXELS, _LARGEST_PNG / max(across, down)) if png else _PIXELS
    width, height = round(across * scale), round(down * scale)
    # RDKit's stubs mistype the options' fields.
    drawer: Any = (rdMolDraw2D.MolDraw2DCairo if png else rdMolDraw2D.MolDraw2DSVG)(width, height)
    options = drawer.drawOptions()
    options.minFontSize = options.maxFontSize = -1
    drawer.ClearDrawing()

    def at(point: complex) -> Point2D:
        offset = (point - middle) * scale
        return Point2D(width / 2 + offset.real, height / 2 - offset.imag)

    for mark in marks:
        points = list(map(at, mark.points))
        drawer.SetColour(mark.colour)
        drawer.SetFillPolys(mark.form in ("patch", "dot"))
        drawer.SetLineWidth(scale / (19 if mark.form == "line" else 34))
        if mark.form == "text":
            drawer.SetFontSize(mark.size * scale)
            drawer.DrawString(mark.text, points[0], 0, True)
        elif mark.size:
            reach = complex(mark.size, -mark.size)
            drawer.DrawEllipse(at(mark.points[0] - reach), at(mark.points[0] + reach), True)
        elif len(points) == 2:
            drawer.DrawLine(*points, True)
        else:
            drawer.DrawPolygon(points, True)
    drawer.FinishDrawing()
    return drawer.GetDrawingText()
