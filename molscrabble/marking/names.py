"""Marks a pupil's name against the formula that they were given."""

from cache.layered import LayeredLexicon
from molscrabble.marking.formulas import mark_formula
from molscrabble.marking.marks import Grade, Mark, Subject


def mark_name(
    formula: str, answer: str, lexicon: LayeredLexicon, subject: Subject = Subject.SUBSTANCES
) -> Mark:
    """The mark for the name that a pupil gave to a formula."""
    mark = mark_formula(answer, formula, lexicon, subject)
    if mark.outcome is Grade.RIGHT:
        return Mark(Grade.RIGHT, answer, "")
    return Mark(Grade.WRONG, "", "This is not its name.")
