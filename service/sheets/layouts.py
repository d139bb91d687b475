"""The ways in which a sheet holds questions and answers."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from molscrabble.marking import Subject
from service.schemas.marks import AnswerKind, Basis, LayoutKind
from service.sheets.grid import Grid, letter


class Instructions(NamedTuple):
    """What the teacher chose for a sheet. A column is given by its heading or its index."""

    name_column: str | int | None = None
    formula_column: str | int | None = None
    header_row: int | None = None
    answers: AnswerKind | None = None
    subject: Subject | None = None


class Prompt(NamedTuple):
    given: str  # a name, or a formula
    answers: AnswerKind
    subject: Subject


class Task(NamedTuple):
    """A column of answers."""

    column: int
    asked: int | str  # the column of its questions, or what its own heading gives
    answers: AnswerKind
    subject: Subject = Subject.SUBSTANCES
    charges: int | None = None  # the column of the answers' charges, where they stand apart

    @property
    def name_and_formula(self) -> tuple[int, int]:
        """Returns the column of the names and that of the formulas."""
        asked = self.asked if isinstance(self.asked, int) else self.column
        return (asked, self.column) if self.answers is AnswerKind.FORMULAS else (self.column, asked)


class Layout(NamedTuple):
    header_row: int  # the last row that holds no answer, or 0
    tasks: tuple[Task, ...]
    carried: bool = False  # a question stands once, above the rows of several pupils

    @property
    def kind(self) -> LayoutKind:
        """Returns the kind: a form's headings are questions, and a mark book's are pupils."""
        asked = {task.asked for task in self.tasks}
        if isinstance(self.tasks[0].asked, str):
            return "form"
        return "mark_book" if len(self.tasks) > len(asked) == 1 else "table"


class Proposal(NamedTuple):
    layout: Layout
    basis: Basis
    remarks: tuple[str, ...] = ()  # on columns that are left unmarked
    doubt: str = ""  # why it can't be marked until the teacher has chosen


_SUBJECTS = {
    Subject.IONS: "Ions are asked for, so “sodium” is Na⁺.",
    Subject.SYMBOLS: "Symbols are asked for, so “oxygen” may be O.",
    Subject.STRUCTURES: "Structural formulas are asked for.",
}


def columns_in_words(grid: Grid, header_row: int, columns: Iterable[int]) -> str:
    """Returns a phrase such as: columns B (“Salt”), C."""
    headings = {column: " ".join(grid.cell(header_row, column).split()) for column in columns}
    each = [f"{letter(c)} (“{text[:60]}”)" if text else letter(c) for c, text in headings.items()]
    return f"column{'s' * (len(each) > 1)} {', '.join(each)}"


def in_words(layout: Layout, grid: Grid) -> list[str]:
    """Returns sentences on which rows and columns are marked, and against what."""
    header, tasks, carried = layout
    below = f" below row {header}" if header else ""
    said = []
    if layout.kind == "form":
        letters = ", ".join(letter(task.column) for task in tasks)
        said.append(f"Marked{below}, against the questions in their headings: {letters}.")
    for asked, group in groupby(tasks, key=lambda task: task.asked):
        if isinstance(asked, int):
            first, *more = group
            answers = columns_in_words(grid, header, (task.column for task in (first, *more)))
            given = "names" if first.answers is AnswerKind.FORMULAS else "formulas"
            said.append(
                f"The {first.answers} in {answers} are marked{below}, "
                f"against the {given} in {columns_in_words(grid, header, [asked])}."
            )
    if tasks[0].charges is not None:
        said.append(f"Their charges are in {columns_in_words(grid, header, [tasks[0].charges])}.")
    if carried:
        said.append("A row without a question takes the one above it.")
    subjects = {task.subject for task in tasks}
    return said + [words for subject, words in _SUBJECTS.items() if subjects == {subject}]
