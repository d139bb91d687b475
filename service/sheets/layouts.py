"""The ways in which a sheet holds questions and answers."""

from enum import StrEnum
from typing import NamedTuple

from molscrabble.marking import Subject
from service.sheets.grid import Grid, letter


class Written(StrEnum):
    """What the pupils wrote."""

    FORMULAS = "formulas"
    NAMES = "names"


class Basis(StrEnum):
    """What settled a layout."""

    REQUEST = "request"
    HEADINGS = "headings"
    CONTENTS = "contents"  # so it is only a proposal


class Choice(NamedTuple):
    """What the teacher says of a sheet. A column is given by its heading or its index."""

    name_column: str | int | None = None
    formula_column: str | int | None = None
    header_row: int | None = None
    answers: Written | None = None
    subject: Subject | None = None


class Question(NamedTuple):
    given: str  # a name, or a formula
    answers: Written
    subject: Subject


class Table(NamedTuple):
    """A question and its answer in each row."""

    header_row: int  # the last row that holds no answer, or 0
    name_column: int
    formula_column: int
    answers: Written
    subject: Subject

    @property
    def question_column(self) -> int:
        return self.name_column if self.answers is Written.FORMULAS else self.formula_column

    @property
    def answer_column(self) -> int:
        return self.formula_column if self.answers is Written.FORMULAS else self.name_column


class Form(NamedTuple):
    """A pupil in each row, and a question in each heading."""

    header_row: int
    questions: dict[int, Question]  # by column


class Proposal(NamedTuple):
    layout: Table | Form
    basis: Basis
    remarks: tuple[str, ...] = ()  # on columns that are left unmarked
    doubt: str = ""  # why it can't be marked until the teacher has chosen


def column_in_words(grid: Grid, header_row: int, column: int) -> str:
    heading = " ".join(grid.cell(header_row, column).split())
    return f"{letter(column)} (“{heading[:60]}”)" if heading else letter(column)


def in_words(layout: Table | Form, grid: Grid) -> str:
    """Says which rows and columns are marked, and against what."""
    below = f" below row {layout.header_row}" if layout.header_row else ""
    if isinstance(layout, Form):
        columns = ", ".join(map(letter, layout.questions))
        if len(layout.questions) == 1:
            return f"Column {columns} is marked{below}, against the question in its heading."
        return f"Columns {columns} are marked{below}, each against the question in its heading."
    answers, questions = (
        column_in_words(grid, layout.header_row, column)
        for column in (layout.answer_column, layout.question_column)
    )
    given = "names" if layout.answers is Written.FORMULAS else "formulas"
    subject = {
        Subject.IONS: " It is a table of ions, so “sodium” is Na⁺.",
        Subject.SYMBOLS: " Symbols are asked for, so “oxygen” may be O.",
    }.get(layout.subject, "")
    return (
        f"The {layout.answers} in column {answers} are marked{below}, "
        f"against the {given} in column {questions}.{subject}"
    )
