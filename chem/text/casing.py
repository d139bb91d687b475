"""The ways to capitalise letters as symbols, and how to tell a word from a formula."""

import itertools
import re
from collections.abc import Container

from chem.core.elements import ELEMENTS, METALS, NOBLE_GASES
from chem.core.formula import tiles_of

UP_TO_URANIUM = frozenset(s for s, element in ELEMENTS.items() if element.number <= 92)

_MOST_CASINGS = 512
_LONGEST = 100
_ELEMENT_NAMES = frozenset(element.name for element in ELEMENTS.values())
_FAMILIAR = {s for s, element in ELEMENTS.items() if element.number <= 30} | {
    *("Br", "Sr", "Ag", "Sn", "I", "Xe", "Ba", "Au", "Hg", "Pb")
}
_LETTERS = re.compile(r"(?<![^\W_])[^\W\d_]+(?![^\W_])")  # with no digit on either side
_ROMAN = re.compile(r"(?i)[a-z]{3} *\((?:i{1,3}|iv|vi{0,3})\)")
# Metals (M) stand before the non-metals (x), or after an oxygen. A noble gas (G) stands first.
_FORMULA_SHAPE = re.compile(r".{1,2}|(?:G|[HM]?M(?=[HO])|M?)[HOx]+(?:(?<=O)M)?")


def casings(text: str, symbols: Container[str] = ELEMENTS) -> list[str]:
    """Every way to capitalise the letters so that they are all symbols."""
    if len(text) > _LONGEST:
        return []
    # From the end, so that dead ends are never explored.
    endings: list[list[str]] = [[] for _ in text] + [[""], []]
    for at in reversed(range(len(text))):
        heads = [text[at]] if not text[at].isalpha() else []
        heads += [s for n in (1, 2) if (s := text[at : at + n].capitalize()) in symbols]
        ways = (head + rest for head in dict.fromkeys(heads) for rest in endings[at + len(head)])
        endings[at] = list(itertools.islice(ways, _MOST_CASINGS))
    return endings[0]


def first_stray_letter(text: str) -> int | None:
    """The index of the letter at which every way to capitalise the text gives out."""
    reached = {0}
    for at, char in enumerate(text):
        if at in reached:
            reached |= {at + n for n in (1, 2) if text[at : at + n].capitalize() in ELEMENTS}
            reached |= set() if char.isalpha() else {at + 1}
    return max(reached) if max(reached) < len(text) else None


def is_one_case(text: str) -> bool:
    """Whether its capitals say nothing: nacl, Nacl and NACL, but not NaCL."""
    text = text.strip()
    return text in (text.upper(), text[:1] + text[1:].lower())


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
    """Many words can be cut into symbols, but W·At·Er and Ba·Na·Na are shaped like no formula.

    >>> [has_word(text) for text in ("water", "iron 3", "caoh", "nacl2")]
    [True, True, False, False]
    """
    return bool(_ROMAN.search(text)) or any(map(_is_word, _LETTERS.findall(text)))
