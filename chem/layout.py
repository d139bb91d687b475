"""Flat coordinates for a structure, with bonds about 1.5 long and no atom on top of another."""

import itertools
import math
from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem
from rdkit.Chem import rdCoordGen, rdDepictor

from chem.elements import METALS
from chem.structure import Graph, Structure, read_graph, read_molecule
from chem.substance import Kind

BOND_LENGTH = 1.5
CLEAR_ATOMS = 30  # up to this size, labels never overlap
ATOM_GAP = 0.95  # the least distance at which two labels stay apart
_MOST_RINGS = 6
_BOND_GAP = 0.45  # between an atom and a bond that is not its own

Points = NDArray[np.float64]


def _clearance(points: Points, bonds: NDArray[np.intp]) -> float:
    """The tightest spot, as a share of the room that it needs."""
    z = points[:, 0] + 1j * points[:, 1]
    apart = np.abs(z[:, None] - z)
    np.fill_diagonal(apart, np.inf)
    if not apart.min() > 0:  # NaN too
        return 0
    return float(min(apart.min() / ATOM_GAP, np.abs(_off_bonds(z, bonds)).min() / _BOND_GAP))


def _off_bonds(z: NDArray[np.complex128], bonds: NDArray[np.intp]) -> NDArray[np.complex128]:
    """From the nearest point of each bond to each atom; far for the bond's own atoms."""
    start, along = z[bonds[:, 0], None], (z[bonds[:, 1]] - z[bonds[:, 0]])[:, None]
    offsets: NDArray[np.complex128] = z - start - np.clip(((z - start) / along).real, 0, 1) * along
    offsets[np.arange(len(bonds))[:, None], bonds] = 99
    return offsets


def _relax(points: Points, bonds: NDArray[np.intp], steps: int, seed: int) -> Points:
    """Push crowded atoms apart while springs hold the bonds."""
    jitter = np.random.default_rng(seed).normal(0, 0.03 + 0.25 * seed, points.shape)
    z = (np.nan_to_num(points) + jitter) @ np.array([1, 1j])
    for _ in range(steps):
        between = z[:, None] - z
        apart = np.maximum(np.abs(between), 1e-9)
        move = (between / apart * np.maximum(0, 1.45 - apart)).sum(axis=1) * 0.3
        if len(z) <= CLEAR_ATOMS:
            off = _off_bonds(z, bonds)
            gap = np.maximum(np.abs(off), 1e-9)
            push = off / gap * np.maximum(0, 0.8 - gap) * 0.3
            move += push.sum(axis=0)
            np.subtract.at(move, bonds, push.sum(axis=1)[:, None] / 2)
        along = z[bonds[:, 1]] - z[bonds[:, 0]]
        pull = along * (1 - BOND_LENGTH / np.maximum(np.abs(along), 1e-9)) * 0.12
        np.add.at(move, bonds, np.column_stack([pull, -pull]))
        z += move
    return np.column_stack([z.real, z.imag])


def _star(graph: Graph) -> Points | None:
    """One atom with the rest around it. RDKit would draw SO2 straight and ClF3 as a Y."""
    arms = len(graph.atoms) - 1
    hub = max(range(arms + 1), key=lambda atom: len(graph.neighbours[atom]))
    if not len(graph.neighbours[hub]) == len(graph.bonds) == arms:
        return None
    unshared = 0 if graph.atoms[hub].element in METALS else graph.unshared_electrons(hub)
    if arms == 2 and 0 < unshared < 6:
        degrees = [-150.0, -30.0]
    elif arms == 3:
        degrees = [180.0, 0.0, -90.0] if unshared == 4 else [90.0, -150.0, -30.0]
    else:
        degrees = [180 + 360 * arm / arms for arm in range(arms)]
    turns = np.radians([*degrees[:hub], 0, *degrees[hub:]])
    points: Points = np.column_stack([np.cos(turns), np.sin(turns)]) * max(BOND_LENGTH, arms * 0.22)
    points[hub] = 0
    return points


def _spread(molecule: Chem.Mol) -> Points:
    """Classical scaling: the plane that best keeps the atoms' distances along bonds."""
    squares = Chem.GetDistanceMatrix(molecule) ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    sizes, axes = np.linalg.eigh(-centred / 2)
    points: Points = axes[:, :-3:-1] * np.sqrt(sizes[:-3:-1]) * BOND_LENGTH
    return points


def _lay_piece(molecule: Chem.Mol, graph: Graph, real: bool) -> Points:
    if (star := _star(graph)) is not None:
        return star
    bonds = np.array([bond[:2] for bond in graph.bonds])

    def positions() -> Points:
        points: Points = molecule.GetConformer().GetPositions()[:, :2]
        length = np.median(np.hypot(*(points[bonds[:, 0]] - points[bonds[:, 1]]).T))
        return points * (BOND_LENGTH / length) if length > 0 else points

    # RDKit lists every smallest ring, and an invented cage can have astronomically many.
    is_cage = not real and len(bonds) - len(graph.atoms) >= _MOST_RINGS
    if not is_cage:
        rdDepictor.Compute2DCoords(molecule)
    start = _spread(molecule) if is_cage else positions()
    if _clearance(start, bonds) >= 1.1:
        return start
    if len(graph.atoms) > CLEAR_ATOMS:
        return _relax(start, bonds, min(150, 6000 // len(graph.atoms)), 0)
    if not is_cage:
        rdCoordGen.AddCoords(molecule)  # slower, but better at branches
        start = max(start, positions(), key=lambda points: _clearance(points, bonds))
    best = start
    for seed in range(4):
        if _clearance(best, bonds) >= 1.1:
            break
        best = max(best, _relax(start, bonds, 60, seed), key=lambda p: _clearance(p, bonds))
    # What is still tight is simply drawn larger.
    return best / min(1, max(_clearance(best, bonds), 0.4))


def _alternate(graph: Graph, pieces: list[list[int]]) -> list[int]:
    """An order that spreads each sort of ion evenly, with any water last: O Fe O Fe O."""
    sorts: list[object] = []
    for piece in pieces:
        charge = sum(graph.atoms[atom].charge for atom in piece)
        lone = len(piece) == 1
        sorts.append(charge > 0 if charge else graph.atoms[piece[0]].element if lone else None)
    totals, seen, places = Counter(sorts), Counter[object](), []
    for index, sort in enumerate(sorts):
        seen[sort] += 1
        places.append((sort is None, (seen[sort] - 0.5) / totals[sort], sort is False, index))
    return [place[-1] for place in sorted(places)]


def _arrange(drawn: list[Points], gap: float) -> None:
    """Move the pieces into centred rows."""
    sizes = [np.ptp(points, axis=0) + gap for points in drawn]
    widest = max(16.0, 1.6 * math.sqrt(sum(width * height for width, height in sizes)))
    total = sum(width for width, _ in sizes)
    row_width = total / math.ceil(total / widest)
    starts = np.cumsum([width for width, _ in sizes]) - [width / 2 for width, _ in sizes]
    top = 0.0
    for _, members in itertools.groupby(range(len(drawn)), lambda i: starts[i] // row_width):
        row = list(members)
        height, left = max(sizes[i][1] for i in row), -sum(sizes[i][0] for i in row) / 2
        for i in row:
            middle = (drawn[i].min(axis=0) + drawn[i].max(axis=0)) / 2
            drawn[i] += np.array([left + sizes[i][0] / 2, top - height / 2]) - middle
            left += sizes[i][0]
        top -= height


@lru_cache(maxsize=2048)
def lay_out(structure: Structure) -> tuple[tuple[float, float], ...]:
    """A point for each atom of `structure.graph`, centred on the origin."""
    graph, molecule = read_graph(structure.smiles), read_molecule(structure.smiles)
    molecule.UpdatePropertyCache(strict=False)
    Chem.SetHybridization(molecule)  # or CO2 comes out bent
    Chem.SetBondStereoFromDirections(molecule)
    pieces = graph.pieces()
    if len(pieces) == 1:
        points = _lay_piece(molecule, graph, structure.real)
    else:
        fragments = Chem.GetMolFrags(molecule, asMols=True, sanitizeFrags=False)
        order = _alternate(graph, pieces)
        drawn = [_lay_piece(fragments[i], graph.part(pieces[i]), structure.real) for i in order]
        _arrange(drawn, 2.1 if structure.kind is Kind.IONIC else 1.6)
        points = np.empty((len(graph.atoms), 2))
        for index, piece in zip(order, drawn, strict=True):
            points[pieces[index]] = piece
    points = np.round(points - (points.min(axis=0) + points.max(axis=0)) / 2, 3) + 0.0
    return tuple(map(tuple, points.tolist()))
