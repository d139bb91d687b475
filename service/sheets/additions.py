"""The cells that marking adds to a sheet."""

from collections.abc import Sequence

from molscrabble.marking import Grade
from service.schemas.marks import AnswerKind
from service.sheets.grid import Additions, Grid, letter
from service.sheets.headings import TOTAL, is_added
from service.sheets.layouts import Layout, Task
from service.sheets.marking import Marks, tally_of, total

_Cells = list[str | int]
_Rows = dict[int, Sequence[str | int]]


def _for_one_column(task: Task, marks: Marks) -> tuple[list[str], _Rows]:
    right = "right formula" if task.answers is AnswerKind.FORMULAS else "right name"
    rows: _Rows = {
        row: (mark.outcome.value, mark.right_form, mark.why) for row, [(*_, mark)] in marks.items()
    }
    return ["mark", right, "why"], rows


def _for_several(grid: Grid, layout: Layout, marks: Marks) -> tuple[list[str], _Rows]:
    """Returns the headings and rows to add for several columns of answers, with totals below."""
    headings, rows = [TOTAL], {row: _Cells([total(marks[row])]) for row in marks}
    right: _Cells = ["answers right"]
    right_form: _Cells = ["right answer"]
    commonest: _Cells = ["commonest wrong answer"]
    is_form = layout.kind == "form"
    for task in layout.tasks:
        heading = grid.cell(layout.header_row, task.column) or letter(task.column)
        headings += [f"{word}: {task.asked if is_form else heading}" for word in ("mark", "why")]
        found = {n: m for n, row in marks.items() for m in row if m.column == task.column}
        for row, cells in rows.items():
            mark = found[row].mark if row in found else None
            cells += ("", "") if mark is None else (mark.outcome.value, mark.why)
        tally = tally_of(list(found.values()))
        right += tally["right"], ""
        right_form += tally["right_form"], ""
        times = f"from {tally['times']}" if tally["times"] else ""
        commonest += tally["commonest_wrong"] or "", times
    last, summary = max(marks), [right, right_form, commonest] if is_form else [right]
    return headings, {**rows, last + 1: [""], **dict(enumerate(summary, last + 2))}


def _earlier(
    grid: Grid, layout: Layout, headings: list[str], rows: _Rows
) -> tuple[int, int] | None:
    """Returns the first column that an earlier marking added and how many it added, or None."""
    present = grid.texts(layout.header_row)
    for column in range(grid.width):
        if present[column : column + len(headings)] == headings:
            return column, len(headings)
        if present[column : column + 1] == headings[:1] and all(map(is_added, present[column:])):
            return column, len(present) - column
        # Without headings, our cells are known by their marks and their right answers.
        if not present and len(layout.tasks) == 1 and grid.width <= column + 3:
            pairs = (
                (grid.cell(n, column), grid.cell(n, column + 1), row) for n, row in rows.items()
            )
            if all(grade in list(Grade) and right == row[1] for grade, right, row in pairs):
                return column, 3
    return None


def additions(grid: Grid, layout: Layout, marks: Marks) -> Additions:
    """Returns the cells to add, right of the last column or over those of an earlier marking."""
    if layout.kind == "table" and len(layout.tasks) == 1:
        headings, rows = _for_one_column(layout.tasks[0], marks)
    else:
        headings, rows = _for_several(grid, layout, marks)
    column, old = _earlier(grid, layout, headings, rows) or (max(grid.width, grid.reserved), 0)
    stale = {n: () for n in grid.filled(layout.header_row) if grid.rows[n][column:]}
    cells = {**stale, **rows, **({layout.header_row: headings} if layout.header_row else {})}
    width = max(old, len(headings))
    return Additions(column, {n: [*cells[n], *[""] * width][:width] for n in sorted(cells)})
