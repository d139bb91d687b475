"""Decides whether a sheet asks for substances, ions, symbols or structures."""

import re
from collections.abc import Sequence

from chem.core.elements import METALS
from molscrabble.marking import Subject
from service.schemas.marks import AnswerKind
from service.sheets.contents import Contents
from service.sheets.grid import Grid
from service.sheets.headings import subject_in
from service.sheets.layouts import Layout, Task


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
    return (
        Subject.SYMBOLS
        if not ions and (is_mixed or subject_in(titles) is Subject.SYMBOLS)
        else None
    )


def titles_of(grid: Grid, header: int) -> str:
    """Returns all the text above the headings, and the tab's name."""
    above = (text for row in grid.rows if row < header for text in grid.rows[row])
    return " ".join([*above, grid.tab or ""])[:1000]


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
    titles = titles_of(grid, header) + " symbols" * is_of_elements
    implied = _implied_subject(titles, asked, answered, contents)
    says_formula = any("formul" in text.lower() for text in headings)
    return None if implied is Subject.SYMBOLS and says_formula else implied


def with_subjects(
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
