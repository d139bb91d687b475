"""Tells a word from a formula. Many words can be cut into symbols, as W·At·Er can."""

import re

from chem.core.elements import ELEMENTS, METALS, NOBLE_GASES
from chem.core.formula import tiles_of
from chem.core.grammar import FormulaError
from chem.text.casing import casings, is_one_case

# With any zeros in front, and with any kind of dash or none.
_CAS_NUMBER = re.compile(
    r"(?i:cas[ -]*(?:no\.?|number|nr\.?|rn|registry number)? *[:#]? *)?"
    r"0*([0-9]{2,7})[-‐‑‒–—− ]?([0-9]{2})[-‐‑‒–—− ]?([0-9])"
)
_ELEMENT_NAMES = frozenset(element.name for element in ELEMENTS.values())
_FAMILIAR = {s for s, element in ELEMENTS.items() if element.number <= 30} | {
    *("Br", "Sr", "Ag", "Sn", "I", "Xe", "Ba", "Au", "Hg", "Pb")
}
_LETTERS = re.compile(r"(?<![^\W_])[^\W\d_]+(?![^\W_])")  # with no digit on either side
_ROMAN = re.compile(r"(?i)[a-z]{3} *\((?:i{1,3}|iv|vi{0,3})\)")
# Metals (M) stand before the non-metals (x), or after an oxygen. A noble gas (G) stands first.
_FORMULA_SHAPE = re.compile(r".{1,2}|(?:G|[HM]?M(?=[HO])|M?)[HOx]+(?:(?<=O)M)?")


class WordError(FormulaError):
    """Text that was meant as a name or a number. Its suggestions are formulas that it could be."""

    def __init__(self, text: str, suggestions: tuple[str, ...] = ()) -> None:
        message = f"{text.strip()[:60]!r} is no known name, and can't be read as a formula"
        super().__init__(message, 1, "unknown_symbol", suggestions)


def cas_number(text: str) -> str | None:
    """Returns the CAS number that the text is, in its usual form, or None.

    >>> cas_number("CAS No. 0064–17–5"), cas_number("64175"), cas_number("C6H6")
    ('64-17-5', '64-17-5', None)
    """
    found = _CAS_NUMBER.fullmatch(text.strip())
    return "-".join(found.groups()) if found else None


def _shape(symbol: str) -> str:
    if symbol in ("H", "O"):
        return symbol
    return "M" if symbol in METALS else "G" if symbol in NOBLE_GASES else "x"


def _is_word(letters: str) -> bool:
    if not is_one_case(letters) or len(letters) < 3:
        return False
    if letters.lower() in _ELEMENT_NAMES or not (readings := casings(letters)):
        return True
    if len(letters) < 4 or not re.search("(?i)[aeiu]", letters):
        return False
    likely = (t for t in map(tiles_of, readings) if len(t) <= 2 or _FAMILIAR.issuperset(t))
    shapes = ("".join(map(_shape, symbols)) for symbols in likely)
    return not any(map(_FORMULA_SHAPE.fullmatch, shapes))


def has_word(text: str) -> bool:
    """Says whether any of its letters spell no formula of a likely shape, whatever their case.

    >>> [has_word(text) for text in ("water", "iron 3", "caoh", "nacl2")]
    [True, True, False, False]
    """
    return bool(_ROMAN.search(text)) or any(map(_is_word, _LETTERS.findall(text)))


def could_be_word(text: str) -> bool:
    """Says whether the text looks like a word: three or more letters in one case, with a vowel.

    >>> [could_be_word(text) for text in ("sin", "bacon", "mgcl", "co", "NaO")]
    [True, True, False, False, False]
    """
    text = text.strip()
    has_vowel = bool(re.search("(?i)[aeiou]", text))
    return len(text) > 2 and text.isalpha() and is_one_case(text) and has_vowel
