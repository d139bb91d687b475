"""The mark for one answer, and the steps that marking names and formulas share."""

import re
from collections.abc import Callable

from chem.core.codes import Code
from molscrabble.messages.common import Message

LONGEST_TEXT = 200  # characters of a question or an answer

_OR = re.compile(r" or | ?/ ?(?![0-9]*[+-]|[0-9])| \((?=[^()]{4,}\)$)")
_MOST_WAYS = 3


class Grade(Code):
    RIGHT = "right"
    WRONG = "wrong"
    UNMARKED = "unmarked"  # the question is at fault, not the pupil


class Mark(Message, frozen=True):
    """Whether one answer is right, and why not. In Python it is true only if it is right."""

    outcome: Grade
    """`unmarked` means that the question is not understood."""
    right_form: str
    """The right formula or name, as text for a lookup. Empty if there is none."""
    why: str
    """Why the answer is not right. Empty if it is."""

    def __bool__(self) -> bool:
        return self.outcome is Grade.RIGHT


class Subject(Code):
    """What a sheet asks about."""

    SUBSTANCES = "substances"
    IONS = "ions"  # sodium is Na+
    SYMBOLS = "symbols"  # chlorine may be Cl
    STRUCTURES = "structures"  # ethanol is CH3CH2OH, and not C2H6O


def unmarked(why: str) -> Mark:
    """Returns the mark for an answer whose question is not understood."""
    return Mark(outcome=Grade.UNMARKED, right_form="", why=why)


def _why_wrong(answer: str, mistake_in: Callable[[str], str]) -> str:
    if len(answer) > LONGEST_TEXT:
        return f"The answer has over {LONGEST_TEXT} characters."
    answer = " ".join(answer.split())
    if not any(map(str.isalnum, answer)):
        return "There is no answer."
    why, ways = mistake_in(answer), _OR.split(answer)
    if why and 1 < len(ways) <= _MOST_WAYS:
        mistakes = [mistake_in(w[:-1] if w.count(")") > w.count("(") else w) for w in ways]
        if not all(mistakes):
            return next((f"One of the answers is wrong. {m}" for m in mistakes if m), "")
    return why


def graded(answer: str, right_form: str, mistake_in: Callable[[str], str]) -> Mark:
    """Returns the mark for an answer. `mistake_in` words its mistake, or returns "" for none.

    An answer that is given in two ways, such as "S or S8", is right if both are.
    """
    why = _why_wrong(answer, mistake_in)
    return Mark(outcome=Grade.WRONG if why else Grade.RIGHT, right_form=right_form, why=why)
