"""The bond sketch as SVG or PNG, and the same in words."""

from collections import Counter
from itertools import pairwise
from typing import Any
from xml.sax.saxutils import escape

from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D
from rdkit.Geometry import Point2D, Point3D

from chem.elements import ELEMENTS, METALS
from chem.formula import charge_suffix, display, hill_formula
from chem.layout import lay_out
from chem.structure import Graph, Structure, read_molecule
from chem.substance import Kind

_PIXELS = 30  # for one unit of the layout
_MARGIN = 1.1
_LARGEST_PNG = 2400
_BOND_NAMES = {1: "single", 2: "double", 3: "triple"}
# Dark enough to read on white; RDKit's own yellow and cyan are not.
_COLOURS = {
    "O": (0.75, 0.1, 0.1),
    "N": (0.1, 0.25, 0.75),
    "S": (0.55, 0.42, 0.0),
    "P": (0.7, 0.33, 0.0),
    **dict.fromkeys(("F", "Cl", "Br", "I"), (0.05, 0.45, 0.15)),
    **dict.fromkeys(METALS, (0.42, 0.2, 0.6)),
}
_PALETTE = {ELEMENTS[symbol].number: colour for symbol, colour in _COLOURS.items()}


def caption(structure: Structure) -> str:
    """What the picture must not be mistaken for."""
    if not structure.real:
        return "hypothetical structure" if structure.graph.bonds else "structure not known"
    in_parts = len(structure.graph.pieces()) > 1
    return {
        Kind.MOLECULAR: "the parts of one formula unit" * in_parts,
        Kind.IONIC: "the ions of one formula unit" * in_parts,
        Kind.NETWORK: "one formula unit of a network solid",
        Kind.METALLIC: "one formula unit of a metallic solid",
    }[structure.kind]


def describe(structure: Structure) -> str:
    """A text alternative to the sketch."""
    graph = structure.graph
    parts = graph.parts
    sentences = [caption(structure).capitalize() or ("An ion" if graph.charge else "A molecule")]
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
        listed = (f"{n} {_BOND_NAMES[order]} {pair}" for (order, pair), n in sorted(bonds.items()))
        sentences.append(f"Bonds: {', '.join(listed)}")
    return ". ".join(sentences) + "."


def _unpaired(graph: Graph) -> list[int]:
    """Atoms with an odd electron, as in NO. Metals and the bridges of B2H6 are left alone."""
    bonded = (index for index, around in enumerate(graph.neighbours) if around)
    odd = [index for index in bonded if graph.unshared_electrons(index) % 2]
    has_metal = any(graph.atoms[a].element in METALS for bond in graph.bonds for a in bond[:2])
    bridged = any(graph.atoms[index].element in ("H", "B") for index in odd)
    return [] if has_metal or bridged else odd


def laid_out_molecule(structure: Structure) -> Chem.Mol:
    points, molecule = lay_out(structure), read_molecule(structure.smiles)
    Chem.RemoveStereochemistry(molecule)
    conformer = Chem.Conformer(len(points))
    conformer.Set3D(False)
    for index, (x, y) in enumerate(points):
        conformer.SetAtomPosition(index, Point3D(x, y, 0))
        molecule.GetAtomWithIdx(index).SetNoImplicit(True)
    molecule.AddConformer(conformer)
    for index in _unpaired(structure.graph):
        molecule.GetAtomWithIdx(index).SetNumRadicalElectrons(1)
    return molecule


def _draw(structure: Structure, png: bool) -> rdMolDraw2D.MolDraw2D:
    graph, points, legend = structure.graph, lay_out(structure), caption(structure)
    molecule = laid_out_molecule(structure)
    reach_x, reach_y = (max(abs(point[axis]) for point in points) for axis in (0, 1))
    half_width = max(reach_x + _MARGIN + 0.2, 2.0, len(legend) * 0.125)
    half_height = reach_y + _MARGIN + 0.65 * bool(legend)
    scale = min(2.0 * _PIXELS, _LARGEST_PNG / 2 / max(half_width, half_height)) if png else _PIXELS
    width, height = round(2 * half_width * scale), round(2 * half_height * scale)
    drawer = (rdMolDraw2D.MolDraw2DCairo if png else rdMolDraw2D.MolDraw2DSVG)(width, height)
    options: Any = drawer.drawOptions()  # RDKit's stubs mistype its fields
    options.prepareMolsBeforeDrawing = False
    options.useBWAtomPalette()
    options.updateAtomPalette(_PALETTE)
    options.padding = 0
    options.fixedFontSize = round(0.66 * scale)
    options.bondLineWidth = scale / 18
    options.additionalAtomLabelPadding = 0.12
    for index, (element, charge) in enumerate(graph.atoms):
        raised = f"<sup>{charge_suffix(charge)}</sup>" if charge else ""
        options.atomLabels[index] = element + raised
    drawer.SetScale(
        width, height, Point2D(-half_width, -half_height), Point2D(half_width, half_height)
    )
    drawer.DrawMolecule(molecule)

    def at(x: float, y: float) -> Point2D:
        return Point2D(width / 2 + x * scale, height / 2 - y * scale)

    drawer.SetColour((0.3, 0.3, 0.3))
    if structure.kind in (Kind.NETWORK, Kind.METALLIC):  # brackets: it repeats without end
        for side in (-1, 1):
            x, y = side * (reach_x + 0.85), reach_y + 0.7
            corners = [at(x - side * 0.25, y), at(x, y), at(x, -y), at(x - side * 0.25, -y)]
            for start, end in pairwise(corners):
                drawer.DrawLine(start, end, True)
    if legend:
        drawer.SetFontSize(0.42 * scale)
        drawer.DrawString(legend, at(0, 0.5 - half_height), 0, True)
    drawer.FinishDrawing()
    return drawer


def render_svg(structure: Structure, title: str) -> str:
    """An SVG element with no XML declaration, so that it also fits inside HTML."""
    drawing: str = _draw(structure, png=False).GetDrawingText()
    start = drawing.index("<svg")
    body = drawing.index(">", start) + 1
    labels = f"<title>{escape(title)}</title><desc>{escape(describe(structure))}</desc>"
    return f"<svg role='img'{drawing[start + 4 : body]}{labels}{drawing[body:]}"


def render_png(structure: Structure) -> bytes:
    drawing: bytes = _draw(structure, png=True).GetDrawingText()
    return drawing
