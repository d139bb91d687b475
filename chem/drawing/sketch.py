"""The bond sketch as SVG or PNG, and the same in words."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from xml.sax.saxutils import escape

from chem.bonding.electrons import claims_bonds, lone_pairs
from chem.bonding.shapes import shape_of
from chem.core.elements import ELEMENTS
from chem.core.formula import display, hill_formula
from chem.core.stereo import leaves_geometry_open
from chem.core.structure import BOND_NAMES, Free, Structure, write_smiles
from chem.core.substance import Kind
from chem.drawing.graphics import GREY, Graphic, extent, paint_png, paint_svg
from chem.drawing.layout import box, in_rows, lay_pieces
from chem.drawing.pieces import Piece, bracketed, piece_graphics
from chem.drawing.stars import as_drawn
from chem.drawing.stereo import wedges

_OPEN = "cis or trans is left open"
_smiles_of = lru_cache(maxsize=256)(write_smiles)  # a salt may have a hundred like ions


def caption(structure: Structure) -> str:
    """Returns the words under the sketch, such as "hypothetical structure". They may be empty."""
    geometry = _OPEN if leaves_geometry_open(structure.smiles) else ""
    return structure.legend or "; ".join(filter(None, (_standing(structure), geometry)))


def _standing(structure: Structure) -> str:
    if structure.free is Free.VAPOUR:
        return "a free molecule, as in the vapour"
    if structure.free:
        unlike = (
            "; the substance is built otherwise" if structure.real else ", not a known substance"
        )
        return f"a Lewis structure on paper{unlike}"
    if not structure.real and structure.kind is Kind.IONIC and len(structure.graph.parts) > 1:
        return "the ions of a hypothetical salt"
    if not structure.real:
        return "hypothetical structure" if structure.graph.bonds else "structure not known"
    parts = structure.graph.parts
    in_parts, neutral = len(parts) > 1, {hill_formula(p.composition) for p in parts if not p.charge}
    ions = "ions and water" if neutral == {"H2O"} else "parts" if neutral else "ions"
    return {
        Kind.MOLECULAR: "the parts of one formula unit" if in_parts else "",
        Kind.IONIC: f"the {ions} of one formula unit" if in_parts else "",
        Kind.NETWORK: "one formula unit of a network solid",
        Kind.METALLIC: "one formula unit of a metallic solid",
    }[structure.kind]


def describe(structure: Structure, lewis: bool = False) -> str:
    """Returns a text alternative to the sketch."""
    graph = structure.graph
    parts, heading = graph.parts, caption(structure).removesuffix(_OPEN).rstrip("; ")
    sentences = [heading[:1].upper() + heading[1:] or ("An ion" if graph.charge else "A molecule")]
    if (len(parts) > 1 and graph.bonds) or (structure.kind is Kind.IONIC and len(parts) > 1):
        pieces = Counter(display(hill_formula(part.composition), part.charge) for part in parts)
        sentences[0] += ": " + ", ".join(f"{count} {piece}" for piece, count in pieces.items())
    else:
        atoms = (f"{count} {ELEMENTS[symbol].name}" for symbol, count in graph.composition)
        sentences[0] += f", with these atoms: {', '.join(atoms)}"
    bonds = Counter(
        (order, "–".join(sorted((graph.atoms[a].element, graph.atoms[b].element))))
        for a, b, order in graph.bonds
    )
    if bonds:
        listed = (f"{n} {BOND_NAMES[order]} {pair}" for (order, pair), n in sorted(bonds.items()))
        sentences.append(f"Bonds: {', '.join(listed)}")
    if shape := shape_of(graph):
        sentences.append(f"Shape: {shape.name}")
    if lewis:
        held = Counter(zip((a.element for a in graph.atoms), lone_pairs(structure), strict=True))
        each = [f"{pairs} on {n} {symbol}" for (symbol, pairs), n in held.items() if pairs]
        sentences += [f"Lone pairs for each atom: {', '.join(each)}"] if each else []
    return ". ".join(sentences) + "."


def _pieces(structure: Structure) -> Iterator[Piece]:
    graph, masses, hands = as_drawn(structure.graph), structure.mass_numbers, wedges(structure)
    laid = lay_pieces(structure.smiles, structure.real)
    for atoms, part, points in zip(graph.pieces(), graph.parts, laid, strict=True):
        own = {(atoms.index(a), atoms.index(b)): hands[a, b] for a, b in hands if a in atoms}
        yield Piece(part, points, [masses[atom] for atom in atoms], own)


def _sorts(structure: Structure) -> list[tuple[Piece, int]]:
    """Returns each sort of piece once, with its count: cations, anions, then the rest."""
    pieces = list(_pieces(structure))
    if len(pieces) == 1:
        return [(pieces[0], 1)]
    parts = [piece.graph for piece in pieces]
    keys = [_smiles_of(piece.graph, False, tuple(piece.mass_numbers)) for piece in pieces]
    firsts = {keys.index(key): count for key, count in Counter(keys).items()}

    def place(index: int) -> tuple[bool, bool, bool]:
        return keys[index] == "O", not parts[index].charge, parts[index].charge < 0

    return [(pieces[index], firsts[index]) for index in sorted(firsts, key=place)]


def _counted(graphics: list[Graphic], count: int) -> list[Graphic]:
    if count == 1:
        return graphics
    cross = complex(extent(graphics)[0].real - 0.4)
    number = Graphic("text", (cross - 0.3 - 0.19 * len(str(count)),), GREY, 0.66, str(count))
    strokes = (
        Graphic("line", (cross - way, cross + way), GREY) for way in (0.12 + 0.12j, 0.12 - 0.12j)
    )
    return [number, *strokes, *graphics]


def sketch_graphics(structure: Structure, lewis: bool = False) -> list[Graphic]:
    """Returns all the graphics of a sketch, its caption included."""
    dotted = claims_bonds(structure)
    pieces = [
        _counted(piece_graphics(piece, lewis and dotted, dotted), count)
        for piece, count in _sorts(structure)
    ]
    graphics = pieces[0]
    if len(pieces) > 1:
        # Each is mirrored top to bottom, so that the atoms line up whatever their charges.
        rooms = [[*ends, *(end.conjugate() for end in ends)] for ends in map(extent, pieces)]
        shifts = in_rows(rooms, 1.0, width=15)
        moves = zip(pieces, shifts, strict=True)
        graphics = [graphic.moved(shift) for piece, shift in moves for graphic in piece]
    if structure.kind in (Kind.NETWORK, Kind.METALLIC):
        graphics = bracketed(graphics)  # it repeats without end
    if legend := caption(structure):
        middle, size = box(extent(graphics))
        graphics.append(Graphic("text", (middle - (size.imag / 2 + 0.7) * 1j,), GREY, 0.42, legend))
    return graphics


def render_svg(structure: Structure, title: str, lewis: bool = False) -> str:
    """Returns an SVG element with no XML declaration, so that it also fits inside HTML."""
    labels = f"<title>{escape(title)}</title><desc>{escape(describe(structure, lewis))}</desc>"
    return paint_svg(sketch_graphics(structure, lewis), labels)


def render_png(structure: Structure, lewis: bool = False) -> bytes:
    return paint_png(sketch_graphics(structure, lewis))
