"""The graphics for one molecule or ion: its letters, bonds, dots, charges and brackets."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from chem.bonding.electrons import lent_bonds, unshared
from chem.core.elements import METALS
from chem.core.formula import charge_suffix
from chem.core.structure import Graph
from chem.drawing.graphics import GREY, INK, LETTER_WIDTH, Colour, Graphic, extent
from chem.drawing.layout import box
from chem.drawing.stars import Depth, arms
from chem.drawing.stereo import Wedges

_FONT, _SMALL_FONT, _TINY_FONT = 0.66, 0.44, 0.36
_HYDROGENS = {2: "D", 3: "T"}
_ROOM_FOR_DOTS = 1.3
# Dark enough to read on white.
_COLOURS: dict[str, Colour] = {
    "O": (0.75, 0.1, 0.1),
    "N": (0.1, 0.25, 0.75),
    "S": (0.55, 0.42, 0.0),
    "P": (0.7, 0.33, 0.0),
    **dict.fromkeys(("F", "Cl", "Br", "I"), (0.05, 0.45, 0.15)),
    **dict.fromkeys(METALS, (0.42, 0.2, 0.6)),
}


class Piece(NamedTuple):
    """One molecule or ion of a structure."""

    graph: Graph
    points: list[complex]
    mass_numbers: list[int]
    wedges: Wedges


def _symbol(
    element: str, mass_number: int, point: complex, taken: list[complex]
) -> Iterator[Graphic]:
    """Yields an element's symbol and its mass number, which moves up if a bond is in its way."""
    colour = _COLOURS.get(element, INK)
    letter = _HYDROGENS.get(mass_number) if element == "H" else None
    yield Graphic("text", (point,), colour, _FONT, letter or element)
    if mass_number and not letter:
        left = _rim(element, -1).real + 0.08 - len(str(mass_number)) * _TINY_FONT * LETTER_WIDTH / 2
        is_crossed = any(abs(cmath.phase(way / (-1 + 0.8j))) < 0.45 for way in taken)
        yield Graphic(
            "text",
            (point + (0.6j if is_crossed else complex(left, 0.4)),),
            colour,
            _TINY_FONT,
            str(mass_number),
        )


def _rim(element: str, way: complex) -> complex:
    """Returns the offset from the middle of a symbol to just outside it, in this direction."""
    half_width = 0.36 if len(element) == 1 else 0.44 if element[1] in "lirt" else 0.56
    return way / math.pow((way.real / half_width) ** 4 + (way.imag / 0.37) ** 4, 0.25)


def _bond(start: complex, end: complex, order: int, depth: Depth) -> Iterator[Graphic]:
    side = (end - start) / abs(end - start) * 1j
    width, gap = (0.13 if order == 1 else 0.07), (0.17 if depth is Depth.FLAT else 0.22)
    for line in range(order):
        shift = side * gap * (line - (order - 1) / 2)
        a, b = start + shift, end + shift
        if depth is Depth.FLAT:
            yield Graphic("line", (a, b))
        elif depth is Depth.NEAR:
            yield Graphic("patch", (a, b + side * width, b - side * width))
        else:
            for step in range(5):
                at, half = a + (b - a) * step / 4, side * width * (step + 1) / 5
                yield Graphic("line", (at - half, at + half))


def _bonds(piece: Piece, points: list[complex]) -> Iterator[Graphic]:
    graph, wedges = piece.graph, piece.wedges
    # The usual view of a lone centre would give it a hand of its own.
    lent, outer = lent_bonds(graph), {} if wedges else arms(graph)
    for a, b, order in graph.bonds:
        if (b, a) in lent or (b, a) in wedges or (a in outer and (a, b) not in lent):
            a, b = b, a  # an arrow runs to the metal, and a wedge from the centre
        way = (points[b] - points[a]) / abs(points[b] - points[a])
        start = points[a] + _rim(graph.atoms[a].element, way)
        end = points[b] - _rim(graph.atoms[b].element, way)
        depth = outer[b].depth if b in outer else wedges.get((a, b), Depth.FLAT)
        yield from _bond(start, end, order, depth)
        if (a, b) in lent:
            yield Graphic("patch", (end, end - way * (0.22 + 0.09j), end - way * (0.22 - 0.09j)))


def _free_ways(taken: list[complex], wanted: int) -> list[complex]:
    """Returns directions that are spread over the widest gaps between those taken."""
    if not taken:
        return [1j, -1j, -1, 1][:wanted]
    turns = sorted(map(cmath.phase, taken))
    gaps = [(start, end - start) for start, end in pairwise([*turns, turns[0] + math.tau])]
    counts = [0] * len(gaps)

    def room(gap: int) -> tuple[float, float]:
        return round(gaps[gap][1] / (counts[gap] + 1), 3), gaps[gap][1]

    for _ in range(wanted):
        counts[max(range(len(gaps)), key=room)] += 1
    return [
        cmath.rect(1, start + gap * (place + 1) / (count + 1))
        for (start, gap), count in zip(gaps, counts, strict=True)
        for place in range(count)
    ]


def _corner(taken: list[complex]) -> complex:
    """Returns the direction for a charge: the upper right, unless another is much clearer."""

    def room(way: complex) -> float:
        return round(min([0.7, *(abs(cmath.phase(way / other)) for other in taken)]), 2)

    turns = (45, 135, 90, -45, -135, -90, 0, 180, 60, 120, 30, 150, -30, -60, -120, -150)
    return max((cmath.rect(1, math.radians(turn)) for turn in turns), key=room)


def _charge(
    charge: int, edge: complex, way: complex, colour: Colour, ringed: bool
) -> list[Graphic]:
    """Returns a charge's graphics. Its sign is lines, since RDKit's font has no true minus."""
    digits = charge_suffix(charge)[:-1]
    width = len(digits) * _SMALL_FONT * LETTER_WIDTH
    radius = 0.19 + width * 0.55
    middle = edge + way * (radius + 0.12 if ringed else 0.12 + width / 2)
    sign = middle + width / 2
    strokes = (0.11, 0.11j) if charge > 0 else (0.11,)
    graphics = [Graphic("line", (sign - stroke, sign + stroke), colour) for stroke in strokes]
    if digits:
        graphics.append(Graphic("text", (middle - 0.13,), colour, _SMALL_FONT, digits))
    return [*graphics, Graphic("ring", (middle,), colour, radius)] if ringed else graphics


def _atoms(
    piece: Piece, points: list[complex], spare: list[int | None], lewis: bool, charges: bool
) -> Iterator[Graphic]:
    for (element, charge), mass_number, point, around, left in zip(
        piece.graph.atoms, piece.mass_numbers, points, piece.graph.neighbours, spare, strict=True
    ):
        colour = _COLOURS.get(element, INK)
        taken = [points[other] - point for other in around]
        yield from _symbol(element, mass_number, point, taken)
        pairs, odd = divmod(left or 0, 2)
        groups = [(0.085j, -0.085j)] * (pairs if lewis else 0) + [(0j,)] * odd
        ways = _free_ways(taken, len(groups)) if groups else []
        for way, group in zip(ways, groups, strict=False):
            spot = (
                point + _rim(element, way) + way * (0.16 if len(groups) + len(around) > 4 else 0.09)
            )
            yield from (Graphic("dot", (spot + way * side,), colour, 0.045) for side in group)
        if charge and charges:
            way = _corner(taken + ways) if around else cmath.rect(1, 0.55)
            yield from _charge(charge, point + _rim(element, way), way, colour, ringed=lewis)


def bracketed(graphics: list[Graphic], charge: int = 0) -> list[Graphic]:
    low, high = extent(graphics)
    bottom, top = low.imag - 0.2, high.imag + 0.2
    graphics = list(graphics)
    for x, lip in ((low.real - 0.22, 0.2), (high.real + 0.22, -0.2)):
        corners = (complex(x + lip, top), complex(x, top), complex(x, bottom))
        ends = pairwise((*corners, complex(x + lip, bottom)))
        graphics += (Graphic("line", pair, GREY) for pair in ends)
    if charge:
        graphics += _charge(charge, complex(high.real + 0.35, top - 0.05), 1, INK, ringed=False)
    return graphics


def piece_graphics(piece: Piece, lewis: bool, dotted: bool) -> list[Graphic]:
    """Returns the graphics of a piece, centred on its atoms. Only a `dotted` one has electrons."""
    graph, middle = piece.graph, box(piece.points)[0]
    points = [(point - middle) * (_ROOM_FOR_DOTS if lewis else 1) for point in piece.points]
    # Outside a Lewis structure, "Al³⁻" in AlF6³⁻ would be read as the metal's own charge.
    charged = [atom for atom in graph.atoms if atom.charge]
    is_metallate = len(charged) == 1 and charged[0].element in METALS and graph.charge < 0
    in_brackets = bool(graph.charge) and (lewis or (is_metallate and bool(graph.bonds)))
    local = not in_brackets or (lewis and bool(graph.bonds))
    spare: list[int | None] = unshared(graph) if dotted else [None] * len(points)
    graphics = [*_bonds(piece, points), *_atoms(piece, points, spare, lewis, local)]
    return bracketed(graphics, graph.charge) if in_brackets else graphics
