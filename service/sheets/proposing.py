"""Works out a sheet's layout and subject: from the teacher's word, headings or contents."""

import re
from collections.abc import Sequence

from chem.core.elements import METALS
from molscrabble.marking import Subject
from service.schemas.marks import AnswerKind, Basis
from service.sheets.contents import Contents
from service.sheets.grid import MOST_COLUMNS, Grid, SheetError, letter
from service.sheets.header import find_header, form_at
from service.sheets.headings import Role, role_of, subject_in
from service.sheets.layouts import Instructions, Layout, Proposal, Task, columns_in_words
from service.sheets.tables import table_at


def _implied_subject(
    titles: str, asked: Sequence[str], answered: Sequence[str], contents: Contents
) -> Subject | None:
    """Returns IONS or SYMBOLS if every question fits it and something suggests it, or None."""
    contents.examine(asked)
    questions = {text: contents[text] for text in asked if contents[text].named}
    elements = [c.named for c in questions.values() if len(c.named) == 1 and not c.is_ion]
    ions = sum(content.is_ion for content in questions.values())
    # Beside "sodium ion", plain "sodium" is the metal.
    is_qualified = any(re.search(r"(?i)\b(?:ion|atom|gas|metal|molecule)", t) for t in questions)
    if is_qualified or not elements or len(elements) + ions < len(questions):
        return None
    if all(symbols <= METALS | {"H"} for symbols in elements):
        is_charged = 2 * sum(bool(re.search("[+⁺]", text)) for text in answered) > len(answered)
        if ions or subject_in(titles) is Subject.IONS or (is_charged and len(questions) > 1):
            return Subject.IONS
    metals = sum(symbols <= METALS for symbols in elements)
    is_mixed = 0 < metals < len(elements)
    is_of_symbols = is_mixed or subject_in(titles) is Subject.SYMBOLS
    return Subject.SYMBOLS if is_of_symbols and not ions else None


def _headings(grid: Grid, header: int, task: Task) -> list[str]:
    """Returns the headings of a task's answers and of its questions."""
    return [grid.cell(header, c) for c in (task.column, task.asked) if isinstance(c, int)]


def _guess(layout: Layout, grid: Grid, contents: Contents) -> Subject | None:
    header, sample = layout.header_row, grid.sample(layout.header_row)
    tasks = [task for task in layout.tasks if task.answers is AnswerKind.FORMULAS]
    asked = [
        text for t in tasks for text in (sample[t.asked] if isinstance(t.asked, int) else [t.asked])
    ]
    answered = [text for task in tasks for text in sample[task.column]]
    headings = [text for task in tasks for text in _headings(grid, header, task)]
    is_of_elements = any(text.lower().startswith("element") for text in headings)
    titles = grid.titles(header) + " symbols" * is_of_elements
    implied = _implied_subject(titles, asked, answered, contents)
    says_formula = any("formul" in text.lower() for text in headings)
    return None if implied is Subject.SYMBOLS and says_formula else implied


def _with_subjects(
    layout: Layout, stated: Subject | None, grid: Grid, contents: Contents
) -> tuple[Layout, bool]:
    """Returns the layout with each task's subject, and whether that is more than a guess."""
    header, guess = layout.header_row, None

    def headed(task: Task) -> Subject | None:
        if isinstance(task.asked, str):
            return None if task.subject is Subject.SUBSTANCES else task.subject
        found = set(map(subject_in, _headings(grid, header, task)))
        return next((subject for subject in Subject if subject in found), None)

    if not stated and not any(map(headed, layout.tasks)):
        guess = _guess(layout, grid, contents)
    tasks = [
        task._replace(subject=stated or headed(task) or guess or Subject.SUBSTANCES)
        for task in layout.tasks
    ]
    charges = [c for c, text in enumerate(grid.texts(header)) if re.match(r"(?i)charges?\b", text)]
    if layout.kind == "table" and len(tasks) == len(charges) == 1:
        is_ion = tasks[0].subject is Subject.IONS and tasks[0].answers is AnswerKind.FORMULAS
        tasks = [tasks[0]._replace(charges=charges[0])] if is_ion else tasks
    return layout._replace(tasks=tuple(tasks)), guess is None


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
    header = _stated_header(grid, instructions)
    if header is None:
        header = find_header(grid, contents) or None
    names, formulas = (_stated_column(grid, header or 0, column) for column in instructions[:2])
    if header and names is None and (form := form_at(grid, header, contents)):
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
    layout, is_sure = _with_subjects(layout, instructions.subject, grid, contents)
    return Proposal(layout, basis if is_sure else Basis.CONTENTS, remarks, doubt)
