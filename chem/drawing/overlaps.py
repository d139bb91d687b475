"""Measures and mends crowding among the atoms of one molecule. A point is a complex number."""

import numpy as np
from numpy.typing import NDArray

BOND_LENGTH = 1.5
CLEAR_ATOMS = 30  # up to this size, labels never overlap
ATOM_GAP = 0.95  # the least distance at which two labels stay apart
_BOND_GAP = 0.45  # between an atom and a bond that is not its own

Points = NDArray[np.complex128]
Pairs = NDArray[np.intp]


def clearance(z: Points, bonds: Pairs) -> float:
    """The tightest spot, as a share of the room that it needs."""
    apart = np.abs(z[:, None] - z)
    apart.flat[:: len(z) + 1] = np.inf
    if not (closest := apart.min()) > 0:  # NaN too
        return 0
    return float(min(closest / ATOM_GAP, np.abs(_off_bonds(z, bonds)).min() / _BOND_GAP))


def _off_bonds(z: Points, bonds: Pairs) -> Points:
    """From the nearest point of each bond to each atom; far for the bond's own atoms."""
    start, end = z[bonds.T, None]
    along, away = end - start, z - start
    offsets: Points = away - np.minimum(np.maximum((away / along).real, 0), 1) * along
    offsets[np.arange(len(bonds))[:, None], bonds] = 99
    return offsets


def relax(points: Points, bonds: Pairs, steps: int, seed: int) -> Points:
    """Push crowded atoms apart while springs hold the bonds."""
    jitter = np.random.default_rng(seed).normal(0, 0.03 + 0.25 * seed, (len(points), 2))
    z: Points = np.nan_to_num(points) + jitter @ np.array([1, 1j])
    first, second = np.eye(len(z), dtype=complex)[bonds.T]
    spring, carry = (first - second).T, (first + second).T / 2  # from bonds to their atoms
    for _ in range(steps):
        move = _repulsion(z[:, None] - z, 1.45).sum(axis=1)
        if len(z) <= CLEAR_ATOMS:
            push = _repulsion(_off_bonds(z, bonds), 0.8)
            move += push.sum(axis=0) - carry @ push.sum(axis=1)
        along = -z @ spring
        z += move + spring @ (along * (1 - BOND_LENGTH / (np.abs(along) + 1e-9)) * 0.12)
    return z


def _repulsion(offsets: Points, reach: float) -> Points:
    return offsets * (np.maximum(reach / (np.abs(offsets) + 1e-9) - 1, 0) * 0.3)
