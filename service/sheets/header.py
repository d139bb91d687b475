"""Finds the row of a sheet that holds its headings."""

import re
from collections.abc import Sequence

from service.sheets.columns import Pair
from service.sheets.contents import Contents
from service.sheets.forms import form_at
from service.sheets.grid import Grid
from service.sheets.headings import PAIRED, Role, is_heading, role_of
from service.sheets.layouts import Proposal

_TOP = 12  # rows that are searched


def _is_answered(texts: Sequence[str], contents: Contents) -> bool:
    """Returns whether a row holds a name and a formula, so that it can't be a title."""
    contents.examine(texts)
    held = [contents[text] for text in texts]
    named = frozenset[str]().union(*(content.named for content in held))
    return any(
        content.written & named or (content.is_compound and any(c.is_like_name for c in held))
        for content in held
    )


def _is_even(texts: Sequence[str]) -> bool:
    """Returns whether all cells start in the same case, as headings do but not "Ada, salt"."""
    return len({text[0].isupper() for text in texts if text[:1].isalpha()}) < 2


def _is_substance(text: str, contents: Contents) -> bool:
    """Returns whether the text is a name ("rock salt") and no heading ("Formula of oxide")."""
    is_headed = is_heading(text) or role_of(text) in (Role.FORMULA, Role.NAME)
    return contents[text].is_like_name and not is_headed


def find_header(grid: Grid, contents: Contents) -> Proposal | int:
    """Returns a form if the sheet is one, or else the number of its header row, or 0."""
    header, most = 0, 0
    for row in grid.filled()[:_TOP]:
        texts = grid.texts(row)
        if len(texts) == grid.width == 1 or sum(map(bool, texts)) > 1:
            if form := form_at(grid, row, contents):
                return form
            if _is_answered([text for text in texts if not is_heading(text)], contents):
                break
            # A pupil's row may hold one such word, as in "Ada, salt, NaCl".
            has_formula = any(contents[text].is_compound for text in texts)
            roles = [role_of(text) for text in texts if not _is_substance(text, contents)]
            count = sum(1 + (role in PAIRED) for role in roles if role)
            if count > max(most, 2 * (has_formula or not _is_even(texts))):
                header, most = row, count
            if sum(role_of(text) in PAIRED for text in texts if is_heading(text)) > 1:
                return row  # a question in a cell below it is that row's, and no heading
    return header


def last_title(grid: Grid, pair: Pair, contents: Contents) -> int:
    """Returns the number of the last title row above the first name or formula, or 0.

    At most one row that fills both columns counts, as it may be headings in another language.
    """
    last = 0
    for row in grid.filled()[:_TOP]:
        name, formula = grid.cell(row, pair.names), grid.cell(row, pair.formulas)
        if contents[formula].written or contents.may_be_name(name):
            break
        if name and formula:
            is_word = not re.search("[0-9]|[a-z][A-Z]", formula)
            return row if is_word and _is_even(grid.texts(row)) else last
        last = row
    return last
