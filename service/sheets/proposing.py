"""Works out a sheet's layout: by what the teacher says, by its headings, or by its contents."""

from service.schemas.marks import AnswerKind, Basis
from service.sheets.contents import Contents
from service.sheets.forms import form_at
from service.sheets.grid import MOST_COLUMNS, Grid, SheetError, letter
from service.sheets.header import find_header
from service.sheets.headings import Role, role_of
from service.sheets.layouts import Instructions, Proposal, columns_in_words
from service.sheets.subjects import with_subjects
from service.sheets.tables import table_at


def _columns_headed(grid: Grid, row: int, heading: str) -> list[int]:
    wanted = heading.casefold().split()
    return [c for c, text in enumerate(grid.texts(row)) if text.casefold().split() == wanted]


def _stated_header(grid: Grid, instructions: Instructions) -> int | None:
    """Returns the header row that the teacher gave, or the first with the headings they gave."""
    if instructions.header_row is not None:
        return instructions.header_row
    headings = [text for text in instructions[:2] if isinstance(text, str)]
    rows = grid.filled() if headings else []
    for heading in headings:
        if not (rows := [row for row in rows if _columns_headed(grid, row, heading)]):
            raise SheetError(f"No column is headed {heading!r}.")
    return rows[0] if rows else None


def _stated_column(grid: Grid, header: int, column: str | int | None) -> int | None:
    if isinstance(column, str):
        found = _columns_headed(grid, header, column)
        if len(found) != 1:
            raise SheetError(f"{'More than one' if found else 'No'} column is headed {column!r}.")
        return found[0]
    if column is not None and column >= grid.width:
        raise SheetError(f"The sheet has no column {letter(column)}.")
    return column


def _columns(grid: Grid, instructions: Instructions, contents: Contents) -> Proposal:
    header, form = _stated_header(grid, instructions), None
    if header is None:
        found = find_header(grid, contents)
        form = found if isinstance(found, Proposal) else None
        header = found.layout.header_row if isinstance(found, Proposal) else found or None
    elif header in grid.rows and instructions.name_column is None:
        form = form_at(grid, header, contents)
    names, formulas = (_stated_column(grid, header or 0, column) for column in instructions[:2])
    if form and names is None:
        tasks = tuple(task for task in form.layout.tasks if formulas in (None, task.column))
        if tasks:
            return form._replace(layout=form.layout._replace(tasks=tasks))
    return table_at(grid, header, (names, formulas), instructions.answers, contents)


def propose(grid: Grid, instructions: Instructions, contents: Contents) -> Proposal:
    """Returns the likeliest layout, and how sure it is. Raises SheetError if there is none."""
    if grid.width > MOST_COLUMNS:
        raise SheetError(f"The sheet has more than {MOST_COLUMNS} columns.")
    if not grid.width:
        raise SheetError("The sheet is empty.")
    layout, basis, remarks, doubt = _columns(grid, instructions, contents)
    for task in layout.tasks:
        heading = grid.cell(layout.header_row, task.column)
        if task.answers is AnswerKind.FORMULAS and role_of(heading) is Role.UNJUDGED:
            where = columns_in_words(grid, layout.header_row, [task.column])
            raise SheetError(f"Only molecular and structural formulas are marked, so not {where}.")
    layout, is_sure = with_subjects(layout, instructions.subject, grid, contents)
    return Proposal(layout, basis if is_sure else Basis.CONTENTS, remarks, doubt)
