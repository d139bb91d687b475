"""What the tiles left on a rack are worth in later turns, in points.

The values are a least-squares fit of a seat's next three turns to the tiles that it kept, over some
hundreds of medium bots' games for each table, rounded and smoothed. A wild is rated above its fit,
since those bots squander wilds.
"""

from collections import Counter
from collections.abc import Mapping

from chem.core.elements import METALS
from chem.verdicts.ruleset import Mode, Ruleset, Variant
from game.board import WILD

# The first, second and later copies of a tile. Any metal counts as a copy of any other.
_STANDARD = {
    WILD: (6, 3, 1),
    "H": (-1.5, -2, -5),
    "O": (-0.5, -1.5, -2),
    "C": (-1, -4, -4),
    "N": (-2.5, -4, -4),
    "Cl": (1, 1, 0),
    "F": (-1.5, -3, -3),
    "S": (-1.5, -3, -3),
    "metal": (-3.5, -4.5, -4.5),
    "other": (-6, -6, -6),
}
_ORGANIC = {
    WILD: (5, 2, 1),
    "H": (-2, -1, -1),
    "O": (-1, -5, -5),
    "C": (-1, -6, -6),
    "N": (2, 0, -2),
    "Cl": (4, 0, -1),
    "other": (0, -2, -2),
}
# Nearly any rack has a Full Reaction here, so what matters is the points in it.
_THEORY = {
    WILD: (3, 1, 0),
    "H": (-8, -8, -8),
    "C": (-8, -8, -8),
    "metal": (8, 0, 0),
    "other": (-2, -4, -4),
}


def leave_value(kept: tuple[str, ...], ruleset: Ruleset) -> float:
    table: Mapping[str, tuple[float, float, float]] = _STANDARD
    if Variant.ORGANIC in ruleset.variants:
        table = _ORGANIC
    elif ruleset.mode is Mode.THEORY:
        table = _THEORY
    counts = Counter("metal" if face in METALS else face for face in kept)
    copies = ((table.get(kind, table["other"]), n) for kind, n in counts.items())
    return sum(values[min(copy, 2)] for values, n in copies for copy in range(n))
