"""The words that count: carbon atoms, like groups, and water of crystallisation."""

_UNITS = ("do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona")
# All three are indexed by their number.
STEMS = (
    *("", "meth", "eth", "prop", "but", "pent", "hex", "hept", "oct", "non", "dec", "undec"),
    *(f"{unit}dec" for unit in _UNITS),
    *("icos", "henicos"),
    *(f"{unit}cos" for unit in _UNITS),
    "triacont",
)
MULTIPLIERS = ("", "", "di", "tri", "tetra", *(f"{stem}a" for stem in STEMS[5:]))
PREFIXES = ("", "mono", *MULTIPLIERS[2:13])  # as in dinitrogen monoxide

MOST_WATERS = 29  # more have no word here
_WATERS: dict[float, str] = dict(enumerate(MULTIPLIERS[: MOST_WATERS + 1]))
_WATERS |= {0.25: "quarter", 0.5: "hemi", 1: "mono", 1.5: "sesqui"}


def hydrate_word(waters: float) -> str:
    """Returns the word for so many waters of crystallisation.

    >>> hydrate_word(5), hydrate_word(18), hydrate_word(0.5)
    ('pentahydrate', 'octadecahydrate', 'hemihydrate')
    """
    return _WATERS.get(waters, f"{waters:g}-") + "hydrate"


def hydrate_formula(formula: str, units: int, waters: int) -> str:
    return f"{units if units > 1 else ''}{formula}·{waters if waters > 1 else ''}H2O"
