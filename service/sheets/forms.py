"""Finds the questions in the headings of a form's export or a mark book."""

from collections.abc import Sequence

from molscrabble.marking import Subject
from service.sheets.contents import Contents
from service.sheets.grid import Grid
from service.sheets.headings import is_heading, is_question, question_in
from service.sheets.layouts import Basis, Form, Proposal, Question, Written, column_in_words


def _bare(heading: str, below: Sequence[str], contents: Contents) -> Written | None:
    """What stands below a heading that is only a name or a formula, if that is its other half."""
    asked = contents[heading]
    if not (asked.named or asked.is_compound):
        return None
    contents.examine(below)
    held = [contents[text] for text in below if text]
    names, formulas = sum(c.is_like_name for c in held), sum(bool(c.written) for c in held)
    if asked.named:
        fits = any(content.written & asked.named for content in held) and formulas > 2 * names
        return Written.FORMULAS if fits else None
    fits = any(content.named & asked.written for content in held) and names > 2 * formulas
    return Written.NAMES if fits else None


def form_at(grid: Grid, row: int, sample: Sequence[int], contents: Contents) -> Proposal | None:
    """The form whose headings are in this row, judged by a sample of the rows below it."""
    headings = {column: grid.cell(row, column) for column in range(len(grid.rows[row]))}
    askings = {column: question_in(heading) for column, heading in headings.items()}
    contents.examine(asked.given if asked else headings[c] for c, asked in askings.items())
    questions, is_sure = {}, False
    for column, heading in headings.items():
        below = [grid.cell(number, column) for number in sample]
        if asked := askings[column]:
            if any(map(question_in, below[:2])):
                return None  # a table, with a question in each row
            given = contents[asked.given]
            for_name = asked.answers is Written.NAMES
            is_understood = bool(given.written if for_name else given.named)
            # An unknown substance is still a question, but "Name of school" is none.
            if is_understood or (not for_name and ("?" in heading or given.is_like_name)):
                questions[column] = asked
                is_sure = is_sure or is_understood or len(headings) > 1
        elif not is_heading(heading) and (written := _bare(heading, below, contents)):
            questions[column], is_sure = Question(heading, written, Subject.SUBSTANCES), True
    if not is_sure:
        return None
    left = [
        column_in_words(grid, row, column)
        for column, heading in headings.items()
        if column not in questions
        and (is_question(heading) or (contents[heading].is_like_name and not is_heading(heading)))
    ]
    remark = f"Not marked, as no formula or name is clearly asked for: column {', '.join(left)}."
    return Proposal(Form(row, questions), Basis.HEADINGS, (remark,) if left else ())
