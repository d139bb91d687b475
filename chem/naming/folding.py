"""Folds a typed name to a key that is blind to case, spacing, spelling and kind of numeral."""

import re
import unicodedata

from chem.core.elements import ELEMENTS
from chem.core.ions import ROMAN

_RESPELLINGS = {
    "sulph": "sulf",
    "aluminum": "aluminium",
    "cesium": "caesium",
    "phosphorous(?! *(acid|[(]))": "phosphorus",
    "selenious": "selenous",
    "arsenious": "arsenous",
    "(mon|tetr|pent|hex|hept|oct|non|dec)[ao]-?oxide": r"\1oxide",
    "(mon|tetr|pent|hex|hept)iodide": r"\1aiodide",
    "monaiodide": "monoiodide",
    r"\( *[1l]{3} *\)": "(iii)",  # what III is taken for in many typefaces
    r"\( *[1l]{2} *\)": "(ii)",
}
_RESPELLED = re.compile("|".join(_RESPELLINGS))  # most names need none of them
_NUMERALS = {roman.lower(): str(value) for value, roman in enumerate(ROMAN) if roman}
_NUMERALS |= {"one": "1", "two": "2", "three": "3", "four": "4"}
_STEMS = "|".join([*(element.name for element in ELEMENTS.values()), "ate", "ic"])
_NUMERAL = re.compile(rf"(?:\b|({_STEMS}))({'|'.join(_NUMERALS)})\b")
_CHARGE = re.compile(r"(?<=[0-9])\+|\+(?=[0-9])")
_SEPARATORS = re.compile(r"[\s()\[\],\-‐–]")


def fold(name: str) -> str:
    """
    >>> fold("Iron (III) Sulphate"), fold("iron 3 sulfate")
    ('iron3sulfate', 'iron3sulfate')
    """
    name = unicodedata.normalize("NFKC", name).lower()
    for variant, usual in _RESPELLINGS.items() if _RESPELLED.search(name) else ():
        name = re.sub(variant, usual, name)
    name = _NUMERAL.sub(lambda found: (found[1] or "") + _NUMERALS[found[2]], name)
    return _SEPARATORS.sub("", _CHARGE.sub("", name))
