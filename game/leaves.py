"""What the tiles left on a rack are worth in later turns, in points. Tuned by self-play."""

from collections import Counter

from chem.elements import METALS
from chem.ruleset import Mode, Ruleset, Variant
from game.board import WILD

# The first, second and later copies of a tile.
_STANDARD = {
    WILD: (25.0, 18.0, 12.0),
    "O": (5.0, 3.0, 0.0),
    "H": (2.0, 1.0, -1.5),
    "C": (1.5, -3.0, -6.0),
    "N": (1.5, -2.0, -5.0),
    "Cl": (4.0, 1.0, -3.0),
    "F": (4.0, 1.0, -3.0),
    "S": (3.0, -2.0, -5.0),
}
_ORGANIC = {
    **_STANDARD,
    "C": (8.0, 3.0, -1.0),
    "H": (4.0, 3.0, 0.0),
    "O": (1.0, -3.0, -6.0),
}
_THEORY = {WILD: (12.0, 6.0, 3.0), "H": (-0.5, -2.0, -4.0), "C": (2.0, 0.5, -1.0)}
_OTHER = (0.0, -3.0, -6.0)
_SPARE_METAL = -3.0  # one formula seldom takes two different metals


def leave_value(kept: tuple[str, ...], ruleset: Ruleset) -> float:
    table = _ORGANIC if Variant.ORGANIC in ruleset.variants else _STANDARD
    table = _THEORY if ruleset.mode is Mode.THEORY and table is _STANDARD else table
    counts = Counter(kept)
    value = sum(
        table.get(face, _OTHER)[min(copy, 2)] for face, n in counts.items() for copy in range(n)
    )
    return value + _SPARE_METAL * max(0, len(METALS.intersection(counts)) - 1)
