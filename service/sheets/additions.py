"""The cells that marking adds to a sheet."""

from collections.abc import Sequence

from molscrabble.marking import Grade
from service.sheets.grid import Additions, Grid
from service.sheets.headings import TOTAL
from service.sheets.layouts import Form, Table, Written
from service.sheets.marking import Marks, tallies, total

_Rows = dict[int, Sequence[str | int]]


def _for_table(table: Table, marks: Marks) -> tuple[list[str], _Rows]:
    right = "right formula" if table.answers is Written.FORMULAS else "right name"
    rows: _Rows = {
        row: (mark.outcome.value, mark.right_form, mark.why) for row, [(*_, mark)] in marks.items()
    }
    return ["mark", right, "why"], rows


def _for_form(form: Form, marks: Marks) -> tuple[list[str], _Rows]:
    """Each pupil's total and marks, and below them how the class did on each question."""
    asked = [question.given for question in form.questions.values()]
    headings = [TOTAL, *(f"{what}: {given}" for given in asked for what in ("mark", "why"))]
    rows: _Rows = {
        number: [total(row), *(cell for *_, mark in row for cell in (mark.outcome.value, mark.why))]
        for number, row in marks.items()
    }
    found = tallies(marks).values()
    summary: dict[str, list[tuple[str | int, str]]] = {
        "right answer": [(tally.right_form, "") for tally in found],
        "pupils right": [(tally.grades[Grade.RIGHT], "") for tally in found],
        "commonest wrong answer": [
            (tally.commonest_wrong, f"from {tally.times}" if tally.times else "") for tally in found
        ],
    }
    last = max(marks)
    rows[last + 1] = [""] * len(headings)
    for number, (label, pairs) in enumerate(summary.items(), last + 2):
        rows[number] = [label, *(cell for pair in pairs for cell in pair)]
    return headings, rows


def additions(grid: Grid, layout: Table | Form, marks: Marks) -> Additions:
    """They go right of the last column, or in place of the same ones from an earlier marking."""
    if isinstance(layout, Form):
        headings, rows = _for_form(layout, marks)
    else:
        headings, rows = _for_table(layout, marks)
    present = list(grid.rows.get(layout.header_row, ()))
    places = (c for c in range(len(present)) if present[c : c + len(headings)] == headings)
    column = next(places, grid.width)
    blank = [""] * len(headings)
    earlier = {n: blank for n, row in grid.rows.items() if n > layout.header_row and row[column:]}
    headed = {layout.header_row: headings} if layout.header_row else {}
    return Additions(column, dict(sorted({**earlier, **rows, **headed}.items())))
