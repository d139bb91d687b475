"""Flat coordinates for a structure, with bonds about 1.5 long and no atom on top of another."""

import itertools
import math
import operator
from collections import Counter
from functools import lru_cache

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdCoordGen, rdDepictor

from chem.core.structure import Graph, Structure, read_graph, read_molecule
from chem.core.substance import Kind
from chem.drawing.overlaps import (
    BOND_LENGTH,
    CLEAR_ATOMS,
    Pairs,
    Points,
    clearance,
    label_clearance,
    relax,
)
from chem.drawing.stars import arms

_MOST_RINGS = 6
_ROOMY = 1.1  # a clearance that needs no more work


def _star(graph: Graph) -> list[complex]:
    """Returns the points of one atom with the rest around it, or none for any other graph.

    RDKit would draw SO2 straight and ClF3 as a Y.
    """
    if len(graph.atoms) < 3:
        return [BOND_LENGTH * atom for atom in range(len(graph.atoms))]
    tips = {atom: arm.tip for atom, arm in arms(graph).items()}
    return [tips.get(atom, 0) for atom in range(len(graph.atoms))] if tips else []


def _spread(molecule: Chem.Mol) -> Points:
    """Returns the points that best keep the atoms' distances along bonds (classical scaling)."""
    squares = Chem.GetDistanceMatrix(molecule) ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    sizes, axes = np.linalg.eigh(-centred / 2)
    points: Points = axes[:, -2:] * np.sqrt(sizes[-2:]) @ np.array([1j, 1]) * BOND_LENGTH
    return points


def _positions(molecule: Chem.Mol, bonds: Pairs) -> Points:
    z: Points = molecule.GetConformer().GetPositions() @ np.array([1, 1j, 0])
    length = sorted(np.abs(z[bonds[:, 0]] - z[bonds[:, 1]]).tolist())[len(bonds) // 2]
    return z * (BOND_LENGTH / length) if length > 0 else z


def _lay_molecule(molecule: Chem.Mol, graph: Graph, real: bool) -> Points:
    bonds = np.array([bond[:2] for bond in graph.bonds])

    def rated(points: Points) -> tuple[float, Points]:
        return clearance(points, bonds), points

    # RDKit lists every smallest ring, and an invented cage can have astronomically many.
    is_cage = not real and len(bonds) - len(graph.atoms) >= _MOST_RINGS
    if not is_cage:
        rdDepictor.Compute2DCoords(molecule)
    best = rated(_spread(molecule) if is_cage else _positions(molecule, bonds))
    if best[0] >= _ROOMY:
        return best[1]
    if len(graph.atoms) > CLEAR_ATOMS:
        relaxed = relax(best[1], bonds, min(150, 6000 // len(graph.atoms)), 0)
        return _enlarged(relaxed, label_clearance(relaxed))
    # CoordGen is slower but better at branches. Among several rings, its answer varies by run.
    if len(bonds) <= len(graph.atoms):
        rdCoordGen.AddCoords(molecule)
        best = max(best, rated(_positions(molecule, bonds)), key=lambda tried: tried[0])
    start = best[1]
    for seed in range(1 if is_cage else 4):  # a cage's bonds cross whatever is tried
        if best[0] >= _ROOMY:
            break
        best = max(best, rated(relax(start, bonds, 50, seed)), key=lambda tried: tried[0])
    return _enlarged(best[1], best[0])


def _enlarged(points: Points, room: float) -> Points:
    """Returns what is still tight at a larger scale, where its labels have room."""
    return points / min(1, max(room, 0.2))


@lru_cache(maxsize=64)  # a verdict's atoms and its sketch both need them
def lay_pieces(smiles: str, real: bool) -> list[list[complex]]:
    """Returns the points of each molecule or ion in the SMILES, about an origin of its own."""
    parts = read_graph(smiles).parts
    drawn = list(map(_star, parts))
    if all(drawn):
        return drawn
    whole = read_molecule(smiles)
    whole.UpdatePropertyCache(strict=False)
    Chem.SetHybridization(whole)  # or CO2 comes out bent
    Chem.SetBondStereoFromDirections(whole)
    molecules = Chem.GetMolFrags(whole, True, False) if len(parts) > 1 else (whole,)
    return [
        star or _lay_molecule(molecule, part, real).tolist()
        for star, molecule, part in zip(drawn, molecules, parts, strict=True)
    ]


def _alternate(parts: list[Graph]) -> list[int]:
    """Returns an order that spreads each sort of ion evenly, with any water last: O Fe O Fe O."""
    sorts: list[object] = []
    for part in parts:
        charge, lone = part.charge, len(part.atoms) == 1
        sorts.append(charge > 0 if charge else part.atoms[0].element if lone else None)
    totals, seen, places = Counter(sorts), Counter[object](), []
    for index, sort in enumerate(sorts):
        seen[sort] += 1
        places.append((sort is None, (seen[sort] - 0.5) / totals[sort], sort is False, index))
    return [place[-1] for place in sorted(places)]


def box(points: list[complex]) -> tuple[complex, complex]:
    """Returns the middle and the size of the rectangle that holds the points."""
    xs, ys = [z.real for z in points], [z.imag for z in points]
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    return (low + high) / 2, high - low


def in_rows(drawn: list[list[complex]], gap: float, width: float = 16) -> list[complex]:
    """Returns how far to move each piece, so that they stand in centred rows."""
    middles, sizes = zip(*map(box, drawn), strict=True)
    widths, heights = [s.real + gap for s in sizes], [s.imag + gap for s in sizes]
    widest = max(width, 1.6 * math.sqrt(sum(map(operator.mul, widths, heights))))
    ends = list(itertools.accumulate(widths))
    row_width = ends[-1] / math.ceil(ends[-1] / widest)
    rows = itertools.groupby(range(len(drawn)), lambda i: (ends[i] - widths[i] / 2) // row_width)
    shifts, top = [], 0.0
    for _, members in rows:
        row = list(members)
        height, left = max([heights[i] for i in row]), -sum([widths[i] for i in row]) / 2
        for i in row:
            shifts.append(complex(left + widths[i] / 2, top - height / 2) - middles[i])
            left += widths[i]
        top -= height
    return shifts


def lay_out(structure: Structure) -> tuple[tuple[float, float], ...]:
    """Returns a point for each atom of `structure.graph`, centred on the origin."""
    graph, drawn = structure.graph, lay_pieces(structure.smiles, structure.real)
    points = drawn[0]
    if len(drawn) > 1:
        order = _alternate(graph.parts)
        shifts = in_rows([drawn[i] for i in order], 2.1 if structure.kind is Kind.IONIC else 1.6)
        moved = (z + shift for i, shift in zip(order, shifts, strict=True) for z in drawn[i])
        atoms = (atom for i in order for atom in graph.pieces()[i])
        points = [z for _, z in sorted(zip(atoms, moved, strict=True))]
    middle = box(points)[0]
    # Rounding through an integer is quicker than round(x, 3), and never gives -0.0.
    scaled = [(z - middle) * 1000 for z in points]
    return tuple([(round(z.real) / 1000, round(z.imag) / 1000) for z in scaled])
