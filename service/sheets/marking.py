"""Marks every answer of a sheet whose layout is settled."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from molscrabble.answers import Answers
from molscrabble.marking import Grade, Mark, Subject, mark_formula, mark_name
from service.sheets.contents import Each
from service.sheets.grid import RULE, UNCALCULATED, Grid, SheetError
from service.sheets.headings import is_added, is_heading, question_in, subject_in
from service.sheets.layouts import Form, Question, Table, Written

MOST_ROWS, MOST_ANSWERS = 600, 5000  # where a server is shared

_SPLIT_NAME = re.compile(r"[0-9],[0-9]+-[a-z]{2}")
_SPLIT = Mark(
    Grade.UNMARKED,
    "",
    "This row has more cells than there are headings. Put a name that has a comma in quotes.",
)


class Attempt(NamedTuple):
    question: Question
    answer: str


class Marked(NamedTuple):
    column: int
    attempt: Attempt
    mark: Mark

    @property
    def key(self) -> tuple[int, Question]:
        """Equal for all the answers to one question."""
        question = self.attempt.question
        is_name = question.answers is Written.FORMULAS  # the capitals of a formula count
        return self.column, question._replace(given=question.given.lower()) if is_name else question


class Tally(NamedTuple):
    """How a class did on one question."""

    question: Question
    right_form: str
    grades: Counter[Grade]
    commonest_wrong: str  # of equals, the first. Empty if no wrong answer was written
    times: int


Marks = dict[int, list[Marked]]  # by row


def mark_attempt(answers: Answers, attempt: Attempt) -> Mark:
    (given, written, subject), answer = attempt
    if UNCALCULATED in (given, answer):
        why = "A formula in this cell has no result yet. Open the workbook, and save it again."
        return Mark(Grade.UNMARKED, "", why)
    mark = mark_formula if written is Written.FORMULAS else mark_name
    return mark(given, answer, answers.lexicon(), subject)


def _in_table(grid: Grid, table: Table) -> Iterator[tuple[int, dict[int, Attempt]]]:
    subject = table.subject
    for row in (row for row in grid.rows if row > table.header_row):
        given, answer = grid.cell(row, table.question_column), grid.cell(row, table.answer_column)
        if is_heading(given) and is_heading(answer):  # of a further table
            if given != grid.cell(table.header_row, table.question_column):
                subject = subject_in(f"{given} {answer}") or Subject.SUBSTANCES
        elif (given or answer) and not RULE.fullmatch(given):
            question = question_in(given) or Question(given, table.answers, subject)
            yield row, {table.answer_column: Attempt(question, answer)}


def _in_form(grid: Grid, form: Form) -> Iterator[tuple[int, dict[int, Attempt]]]:
    headings = grid.rows[form.header_row]
    ours = {column for column, heading in enumerate(headings) if is_added(heading)}
    for row, cells in grid.rows.items():
        theirs = "".join(cell for column, cell in enumerate(cells) if column not in ours).strip()
        if row > form.header_row and theirs and cells != headings and not RULE.fullmatch(theirs):
            yield row, {c: Attempt(q, grid.cell(row, c)) for c, q in form.questions.items()}


def _is_split(grid: Grid, row: int, header_row: int) -> bool:
    """Whether a comma in a name such as 1,2-dibromoethane has moved the row's cells along."""
    cells = grid.rows[row]
    is_longer = grid.separator == "," and 0 < len(grid.rows.get(header_row, ())) < len(cells)
    return is_longer and bool(_SPLIT_NAME.search(",".join(cells)))


def mark_sheet(grid: Grid, layout: Table | Form, each: Each, limited: bool = False) -> Marks:
    """The marks of each row that has a question or an answer. Raises SheetError."""
    rows = dict(_in_form(grid, layout) if isinstance(layout, Form) else _in_table(grid, layout))
    if not rows:
        raise SheetError("The sheet holds no answers.")
    different = list(dict.fromkeys(attempt for row in rows.values() for attempt in row.values()))
    if limited and len(rows) > MOST_ROWS:
        raise SheetError(f"The sheet has more than {MOST_ROWS} rows of answers.")
    if limited and len(different) > MOST_ANSWERS:
        raise SheetError(f"The sheet has more than {MOST_ANSWERS:,} different answers.")
    marks = dict(zip(different, each(mark_attempt, different), strict=True))
    split = {row for row in rows if _is_split(grid, row, layout.header_row)}
    return {
        row: [Marked(c, a, _SPLIT if row in split else marks[a]) for c, a in attempts.items()]
        for row, attempts in rows.items()
    }


def total(row: list[Marked]) -> int:
    """How many of a row's answers are right."""
    return sum(marked.mark.outcome is Grade.RIGHT for marked in row)


def _tally(group: list[Marked]) -> Tally:
    wrong = Counter(a.answer for _, a, mark in group if mark.outcome is Grade.WRONG and a.answer)
    right_form = max(marked.mark.right_form for marked in group)
    grades = Counter(marked.mark.outcome for marked in group)
    [commonest] = wrong.most_common(1) or [("", 0)]
    return Tally(group[0].attempt.question, right_form, grades, *commonest)


def tallies(marks: Marks) -> dict[tuple[int, Question], Tally]:
    """A tally for each question, by its key."""
    groups: dict[tuple[int, Question], list[Marked]] = {}
    for marked in chain.from_iterable(marks.values()):
        groups.setdefault(marked.key, []).append(marked)
    return {key: _tally(group) for key, group in groups.items()}
