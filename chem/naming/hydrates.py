"""How water of crystallisation is named and written."""

MOST_WATERS = 29  # more have no word here

_UNITS = ("", "hen", "do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona")
_SMALL = {
    0.25: "quarter",
    0.5: "hemi",
    1: "mono",
    1.5: "sesqui",
    2: "di",
    11: "undeca",
    20: "icosa",
}


def hydrate_word(waters: float) -> str:
    """Returns the word for so many waters of crystallisation.

    >>> hydrate_word(5), hydrate_word(18), hydrate_word(0.5)
    ('pentahydrate', 'octadecahydrate', 'hemihydrate')
    """
    if waters in _SMALL:
        return _SMALL[waters] + "hydrate"
    if waters % 1 or waters > MOST_WATERS:
        return f"{waters:g}-hydrate"
    tens, units = divmod(int(waters), 10)
    return _UNITS[units] + ("", "deca", "cosa")[tens] + "hydrate"


def hydrate_formula(formula: str, units: int, waters: int) -> str:
    return f"{units if units > 1 else ''}{formula}·{waters if waters > 1 else ''}H2O"
