"""Measures and mends crowding among the atoms of one molecule. A point is a complex number."""

import numpy as np
from numpy.typing import NDArray

BOND_LENGTH = 1.5
CLEAR_ATOMS = 30  # up to this size, atoms are also kept off the bonds of others
ATOM_GAP = 0.95  # the least distance at which two labels stay apart
_BOND_GAP = 0.45  # between an atom and a bond that is not its own

Points = NDArray[np.complex128]
Pairs = NDArray[np.intp]


def label_clearance(z: Points) -> float:
    """Returns the distance of the two closest atoms, as a share of what their labels need."""
    apart = np.abs(z[:, None] - z)
    apart.flat[:: len(z) + 1] = np.inf
    return float(apart.min()) / ATOM_GAP


def clearance(z: Points, bonds: Pairs) -> float:
    """Returns the least room between atoms, or an atom and a bond, as a share of what is needed."""
    if not (labels := label_clearance(z)) > 0:  # NaN too
        return 0
    return min(labels, float(np.abs(_off_bonds(z, bonds)).min()) / _BOND_GAP)


def _off_bonds(z: Points, bonds: Pairs) -> Points:
    """Returns each atom's offset from each bond. A bond's own atoms count as far away."""
    start, end = z[bonds.T, None]
    along, away = end - start, z - start
    offsets: Points = away - np.minimum(np.maximum((away / along).real, 0), 1) * along
    offsets[np.arange(len(bonds))[:, None], bonds] = 99
    return offsets


def relax(points: Points, bonds: Pairs, steps: int, seed: int) -> Points:
    """Returns the points with crowded atoms pushed apart, while springs hold the bonds."""
    jitter = np.random.default_rng(seed).normal(0, 0.03 + 0.25 * seed, (len(points), 2))
    z: Points = np.nan_to_num(points) + jitter @ np.array([1, 1j])
    first, second = bonds.T
    for _ in range(steps):
        move = _repulsion(z[:, None] - z, 1.45).sum(axis=1)
        if len(z) <= CLEAR_ATOMS:
            push = _repulsion(_off_bonds(z, bonds), 0.8)
            move += push.sum(axis=0)
            np.subtract.at(move, bonds, push.sum(axis=1)[:, None] / 2)
        along = z[second] - z[first]
        pull = along * (1 - BOND_LENGTH / (np.abs(along) + 1e-9)) * 0.12
        np.add.at(move, bonds, pull[:, None] * (1, -1))
        z += move
    return z


def _repulsion(offsets: Points, reach: float) -> Points:
    return offsets * (np.maximum(reach / (np.abs(offsets) + 1e-9) - 1, 0) * 0.3)
