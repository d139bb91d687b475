"""Tells a compound's formula from other text that happens to spell elements."""

import re

from chem.core.formula import Formula
from chem.core.grammar import FormulaError
from chem.core.substance import Lexicon
from chem.text.typed import read_text

_COMPOUND = re.compile(r"[(\[]*[A-Z](?![a-z]{2}|[A-Z]*$)")


def formula_in(text: str, lexicon: Lexicon) -> Formula | None:
    """Returns the formula, or None if the text is unreadable or one only by chance ("Y9 T1")."""
    try:
        reading = read_text(text, lexicon)
    except FormulaError:
        return None
    return None if reading.doubtful else reading.formula


def reads_as_compound(text: str, formula: Formula, lexicon: Lexicon) -> bool:
    """Returns whether this formula's text can't be a word, a grade, initials or a room (B12)."""
    if not _COMPOUND.match(text) or formula.size < 2:
        return False
    return len(formula.composition) > 1 or any(e.known for e in lexicon.entries(formula.hill))


def is_compound(text: str, lexicon: Lexicon) -> bool:
    """Returns whether the text is clearly a compound's formula."""
    formula = formula_in(text, lexicon) if _COMPOUND.match(text) else None
    return formula is not None and reads_as_compound(text, formula, lexicon)
