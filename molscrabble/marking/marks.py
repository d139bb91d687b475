"""A mark, and what marking shares in both directions."""

import re
from collections.abc import Callable
from typing import NamedTuple

from chem.core.codes import Code

LONGEST_TEXT = 200  # characters of a question or an answer

_OR = re.compile(r" or | ?/ ?(?![0-9]*[+-]|[0-9])| \((?=[^()]{4,}\)$)")
_MOST_WAYS = 3


class Grade(Code):
    RIGHT = "right"
    WRONG = "wrong"
    UNMARKED = "unmarked"  # the question is at fault, not the pupil


class Mark(NamedTuple):
    outcome: Grade
    right_form: str
    why: str


class Subject(Code):
    """What a sheet asks about."""

    SUBSTANCES = "substances"
    IONS = "ions"  # sodium is Na+
    SYMBOLS = "symbols"  # chlorine may be Cl
    STRUCTURES = "structures"  # ethanol is CH3CH2OH, and not C2H6O


def quoted(text: str) -> str:
    """The start of the text, in quotation marks."""
    return f"“{text[:60]}{'…' if text[60:] else ''}”"


def graded(answer: str, right_form: str, slip_in: Callable[[str], str]) -> Mark:
    """The mark for an answer, by a function that names its slip or else gives nothing.

    An answer that is given in two ways, as "S or S8" is, is right if both are.
    """
    if len(answer) > LONGEST_TEXT:
        return Mark(Grade.WRONG, right_form, f"The answer has over {LONGEST_TEXT} characters.")
    answer = " ".join(answer.split())
    if not any(map(str.isalnum, answer)):
        return Mark(Grade.WRONG, right_form, "There is no answer.")
    why, ways = slip_in(answer), _OR.split(answer)
    if why and 1 < len(ways) <= _MOST_WAYS:
        slips = [slip_in(w[:-1] if w.count(")") > w.count("(") else w) for w in ways]
        if not all(slips):
            why = next((f"One of the answers is wrong. {slip}" for slip in slips if slip), "")
    return Mark(Grade.WRONG if why else Grade.RIGHT, right_form, why)
