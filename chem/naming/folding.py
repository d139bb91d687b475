"""Folds a name to a key that is blind to case, accents, punctuation, spelling and numerals."""

import re
import unicodedata
from collections.abc import Iterable

from chem.core.elements import ELEMENTS
from chem.core.ions import ROMAN

GREEK_LETTERS = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta"})
_SPELLINGS = {"aluminum": "aluminium", "cesium": "caesium", "sulph": "sulf"}
# Looser variants, as patterns for a key. Each starts with plain letters, which are quick to find.
_VARIANTS = {
    "phosphorous(?![0-9]?acid)": "phosphorus",
    "selenious": "selenous",
    "arsenious": "arsenous",
    "aoxide": "oxide",  # pentaoxide
    "ooxide": "oxide",  # monooxide
    "moniodide": "monoiodide",
    "iodide(?:(?<=tetriodide|pentiodide|heptiodide)|(?<=hexiodide))": "aiodide",
}
_VARIANT_PATTERNS = [(re.compile(variant), usual) for variant, usual in _VARIANTS.items()]
_NUMERALS = {roman.lower(): str(value) for value, roman in enumerate(ROMAN) if roman}
_NUMERALS |= {"one": "1", "two": "2", "three": "3", "four": "4"}
_NUMERALS |= {"ll": "2", "11": "2", "lll": "3", "111": "3"}  # II and III in many typefaces

_ONE = "|".join(_NUMERALS)
_STEMS = "|".join([*(element.name for element in ELEMENTS.values()), "ate", "ic", "ous"])
_ROMAN = "|".join(roman.lower() for roman in ROMAN if roman)
# Only an oxidation state is a numeral: the i of i-propyl and the one of silicone are not.
_STATE = re.compile(
    rf"({_STEMS})(?:[ (\[-]+(?!11+\b(?! *\)))|(?=(?:{_ROMAN})\b))((?:(?:{_ONE})\b[ ,/]*)+)"
)
_MAY_HOLD_STATE = [
    re.compile(hint)
    for hint in (
        r"i\b",
        r"v\b",
        r"ll\b",
        r"11 *\)",
        r"one\b(?<!\wone)(?<!\d-one)",
        "two",
        "three",
        "four",
    )
]
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_WORD = re.compile(r"\w+")
_BREAKS = re.compile(r"[\s;]")
_PUNCTUATION = bytes(c for c in range(128) if not chr(c).isalnum() and chr(c) not in ";\n")


def _plain(found: re.Match[str]) -> str:
    """Returns the letters without accents.

    Those of other scripts stay, so that they match no name.
    """
    letters = unicodedata.normalize("NFKD", found[0]).casefold().translate(GREEK_LETTERS)
    return "".join(c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))


def _in_digits(state: re.Match[str]) -> str:
    return state[1] + "".join([_NUMERALS[numeral] for numeral in _WORD.findall(state[2])])


def _with_arabic_states(text: str) -> str:
    """Writes oxidation states in digits. The pattern is slow, so it sees only the likely names."""
    hints = (found.start() for hint in _MAY_HOLD_STATE for found in hint.finditer(text))
    pieces, done = [], 0
    for at in sorted(hints):
        if at >= done:
            start, end = text.rfind(";", 0, at) + 1, text.find(";", at) + 1 or len(text)
            pieces += [text[done:start], _STATE.sub(_in_digits, text[start:end])]
            done = end
    return "".join([*pieces, text[done:]])


def respelled(text: str) -> str:
    """Returns lower-case text with IUPAC's spellings of the elements."""
    for variant, usual in _SPELLINGS.items():
        text = text.replace(variant, usual)
    return text


def fold_lists(lines: Iterable[str]) -> str:
    """Folds lines of names parted by semicolons into one text, far faster than name by name."""
    text = "\n".join([line if line.isascii() else _NOT_ASCII.sub(_plain, line) for line in lines])
    text = _with_arabic_states(respelled(text.lower()))
    keys = text.encode().translate(None, _PUNCTUATION).decode()
    for pattern, usual in _VARIANT_PATTERNS:
        keys = pattern.sub(usual, keys)
    return keys


def fold_all(names: Iterable[str]) -> list[str]:
    """Returns the key of each name."""
    keys = fold_lists(f"{_BREAKS.sub(' ', name)};" for name in names)
    return keys.replace("\n", "").split(";")[:-1]


def fold(name: str) -> str:
    """Returns the key that all ways of writing a name share.

    >>> fold("Iron (III) Sulphate"), fold("iron 3 sulfate"), fold("α-Pinène")
    ('iron3sulfate', 'iron3sulfate', 'alphapinene')
    """
    return fold_lists([_BREAKS.sub(" ", name)])
