"""The ways to capitalise letters as symbols."""

import itertools
from collections.abc import Container

from chem.core.elements import ELEMENTS

UP_TO_URANIUM = frozenset(s for s, element in ELEMENTS.items() if element.number <= 92)

_MOST_CASINGS = 512
_LONGEST, _MOST_LETTERS = 100, 8000  # of a text, and of all its casings, which are each parsed


def casings(text: str, symbols: Container[str] = ELEMENTS) -> list[str]:
    """Returns every way to capitalise the letters so that they are all symbols."""
    if len(text) > _LONGEST:
        return []
    most = min(_MOST_CASINGS, _MOST_LETTERS // max(len(text), 1))
    # From the end, so that dead ends are never explored.
    endings: list[list[str]] = [[] for _ in text] + [[""], []]
    for at in reversed(range(len(text))):
        heads = [text[at]] if not text[at].isalpha() else []
        heads += [s for n in (1, 2) if (s := text[at : at + n].capitalize()) in symbols]
        ways = (head + rest for head in dict.fromkeys(heads) for rest in endings[at + len(head)])
        endings[at] = list(itertools.islice(ways, most))
    return endings[0]


def first_stray_letter(text: str) -> int | None:
    """Returns the index of the first letter that fits no symbol, in any letter case."""
    reached = {0}
    for at, char in enumerate(text):
        if at in reached:
            reached |= {at + n for n in (1, 2) if text[at : at + n].capitalize() in ELEMENTS}
            reached |= set() if char.isalpha() else {at + 1}
    return max(reached) if max(reached) < len(text) else None


def is_one_case(text: str) -> bool:
    """Says whether the capitals tell nothing, as in nacl, Nacl and NACL, but not in NaCL."""
    text = text.strip()
    return text in (text.upper(), text[:1] + text[1:].lower())
