"""Finds the row of a sheet that holds its headings, and recognises a form.

A form has a question in each heading, and a row for each pupil.
"""

import re
from collections.abc import Sequence

from service.schemas.marks import AnswerKind, Basis
from service.sheets.contents import Content, Contents
from service.sheets.grid import Grid
from service.sheets.headings import (
    PAIRED,
    Role,
    is_added,
    is_heading,
    is_question,
    question_in,
    role_of,
)
from service.sheets.layouts import Layout, Proposal, Task, columns_in_words

_Held = Sequence[Content]

_TOP = 12  # rows that are searched


def _asked_bare(heading: Content, below: _Held) -> tuple[AnswerKind | None, bool]:
    """Returns what a heading that is only a name or formula asks for, and if an answer fits."""
    names, formulas = sum(c.is_like_name for c in below), sum(bool(c.written) for c in below)
    if heading.named and formulas >= 2 * names:
        return AnswerKind.FORMULAS, any(content.written & heading.named for content in below)
    is_formula = heading.is_compound or (heading.written and heading.is_faultless)
    if is_formula and names >= 2 * formulas:
        return AnswerKind.NAMES, any(content.named & heading.written for content in below)
    return None, False


def _follows_another(answers: _Held, columns: Sequence[_Held]) -> bool:
    """Returns whether the answers fit another column's cells, as below "Formula of oxide"."""

    def fits(a: Content, b: Content) -> bool:
        return bool((a.named and a.named <= b.written) or (b.named and b.named == a.written))

    return any(2 * sum(map(fits, column, answers)) > len(answers) for column in columns)


def form_at(grid: Grid, row: int, contents: Contents) -> Proposal | None:
    """Returns the form whose headings are in this row, or None if it is no form."""
    headings = {c: text for c, text in enumerate(grid.texts(row)) if not is_added(text)}
    contents.examine(headings.values())
    asked = {column: question_in(heading) for column, heading in headings.items()}
    if not any(asked[c] or contents[h].named or contents[h].written for c, h in headings.items()):
        return None
    sample = grid.sample(row)
    held = contents.in_columns({column: sample[column] for column in headings})
    tasks, sure = [], []
    for column, heading in headings.items():
        given, question = contents[heading], asked[column]
        if question:
            for_name = question.answers is AnswerKind.NAMES
            is_sure = bool(given.written if for_name else given.named)
            # An unknown substance is still a question, but "Name of school" is none.
            if is_sure or (not for_name and ("?" in heading or given.is_like_name)):
                tasks.append(Task(column, *question))
                sure.append(is_sure or ("?" in heading and len(headings) > 1))
        else:
            written, is_sure = _asked_bare(given, held[column])
            if written and (is_sure or not is_heading(heading)):
                tasks.append(Task(column, heading, written))
                sure.append(is_sure and not is_heading(heading))
    rest = [column for column in headings if column not in (task.column for task in tasks)]
    is_table = (
        any(question_in(text) for task in tasks for text in sample[task.column][:2])
        or any(contents[headings[c]].is_compound and not asked[c] for c in rest)
        or all(
            "?" not in headings[t.column]
            and _follows_another(held[t.column], [held[c] for c in rest])
            for t in tasks
        )
    )
    if is_table or not any(sure):
        return None
    left = [
        column
        for column in rest
        if is_question(heading := headings[column])
        or (contents[heading].is_like_name and not is_heading(heading))
    ]
    where = columns_in_words(grid, row, left)
    remark = f"Not marked, as no formula or name is clearly asked for: {where}."
    return Proposal(Layout(row, tuple(tasks)), Basis.HEADINGS, (remark,) if left else ())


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


def find_header(grid: Grid, contents: Contents) -> int:
    """Returns the number of the row that holds the headings, or a form's questions, or else 0."""
    header, most = 0, 0
    for row in grid.filled()[:_TOP]:
        texts = grid.texts(row)
        if len(texts) == grid.width == 1 or sum(map(bool, texts)) > 1:
            if form_at(grid, row, contents):
                return row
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


def last_title(grid: Grid, names: int, formulas: int, contents: Contents) -> int:
    """Returns the number of the last title row above the first name or formula, or 0.

    At most one row that fills both columns counts, as it may be headings in another language.
    """
    last = 0
    for row in grid.filled()[:_TOP]:
        name, formula = grid.cell(row, names), grid.cell(row, formulas)
        if contents[formula].written or contents.may_be_name(name):
            break
        if name and formula:
            is_word = not re.search("[0-9]|[a-z][A-Z]", formula)
            return row if is_word and _is_even(grid.texts(row)) else last
        last = row
    return last
