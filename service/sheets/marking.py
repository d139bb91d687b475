"""Marks every answer of a sheet whose layout is settled."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from molscrabble.answers import Answers
from molscrabble.marking import Grade, Mark, Subject, mark, mark_name
from molscrabble.marking.marks import unmarked
from service.schemas.marks import AnswerKind, QuestionTally
from service.sheets.contents import Each
from service.sheets.grid import RULE, UNCALCULATED, Grid, SheetError
from service.sheets.headings import (
    PAIRED,
    Role,
    is_added,
    is_heading,
    is_label,
    question_in,
    role_of,
    subject_in,
)
from service.sheets.layouts import Layout, Prompt, Task

MOST_ROWS, MOST_ANSWERS = 600, 5000  # where a server is shared

_MOST_LISTED = 20
_CHARGE = re.compile("[-+−⁺⁻]")
_SPLIT_NAME = re.compile(r"[0-9],[0-9]+-[a-z]{2}")
_SPLIT = unmarked(
    "This row has more cells than there are headings. A cell with a comma needs quotes."
)


class Answered(NamedTuple):
    question: Prompt
    answer: str


class Marked(NamedTuple):
    column: int
    attempt: Answered
    mark: Mark

    @property
    def question(self) -> Prompt:
        """Returns a key that all answers to one question share. A name's case is ignored."""
        asked = self.attempt.question
        is_name = asked.answers is AnswerKind.FORMULAS
        return asked._replace(given=asked.given.lower()) if is_name else asked


Marks = dict[int, list[Marked]]  # by row


def mark_attempt(answers: Answers, attempt: Answered) -> Mark:
    (given, written, subject), answer = attempt
    if UNCALCULATED in (given, answer):
        why = "A formula in this cell has no result yet. Open the workbook, and save it again."
        return unmarked(why)
    marker = mark_name if written is AnswerKind.NAMES else mark
    return marker(given, answer, answers.lexicon(), subject)


def _own_rows(grid: Grid, header_row: int) -> list[int]:
    """Returns the rows below the headings that hold more than an earlier marking's cells."""
    ours = {column for column, text in enumerate(grid.texts(header_row)) if is_added(text)}
    return [
        row
        for row in grid.filled(header_row)
        if any(cell.strip() and c not in ours for c, cell in enumerate(grid.rows[row]))
    ]


def _answered_rows(grid: Grid, layout: Layout) -> Iterator[int]:
    """Yields the rows to mark, leaving out underlines, totals, keys and repeated headings."""
    repeated = None if layout.kind == "table" else grid.texts(layout.header_row)
    for row in _own_rows(grid, layout.header_row):
        texts = grid.texts(row)
        is_labelled = any(map(is_label, texts[: max(1, layout.tasks[0].column)]))
        if not (is_labelled or RULE.fullmatch("".join(texts)) or texts == repeated):
            yield row


def _attempts(
    grid: Grid, layout: Layout, task: Task, rows: list[int]
) -> Iterator[tuple[int, Answered]]:
    """Yields each answer of one column with its question, by row."""
    subject, above = task.subject, ""
    for row in rows:
        answer = grid.cell(row, task.column)
        if isinstance(task.asked, str):
            yield row, Answered(Prompt(task.asked, task.answers, subject), answer)
            continue
        given = grid.cell(row, task.asked)
        if all(is_heading(text) and role_of(text) in PAIRED for text in (given, answer)):
            is_new = given != grid.cell(layout.header_row, task.asked)
            is_plain = is_new and role_of(given) is Role.SUBSTANCE
            plain = Subject.SUBSTANCES if is_plain else task.subject
            subject = subject_in(given) or subject_in(answer) or plain
        elif given or answer or layout.carried:
            above = given = given or (above if layout.carried else "")
            if task.charges is not None and answer and not _CHARGE.search(answer):
                answer = f"{answer} {grid.cell(row, task.charges)}".rstrip()
            question = question_in(given) or Prompt(given, task.answers, subject)
            yield row, Answered(question, answer)


def _shifted(grid: Grid, layout: Layout, rows: Collection[int]) -> set[int]:
    """Returns the rows whose cells were shifted by an unquoted comma, as in 1,2-dibromoethane."""
    headings = len(grid.rows.get(layout.header_row, ())) if grid.separator == "," else 0
    longer = {row for row in rows if 0 < headings < len(grid.rows[row])}
    if layout.kind == "form" and (2 * len(longer) < len(rows) or len(rows) == 1):
        return longer
    return {row for row in longer if _SPLIT_NAME.search(",".join(grid.rows[row]))}


def mark_sheet(grid: Grid, layout: Layout, each: Each, limited: bool = False) -> Marks:
    """Returns the marks of each row that has a question or an answer. Raises SheetError."""
    rows: dict[int, dict[int, Answered]] = {}
    answered = list(_answered_rows(grid, layout))
    for task in layout.tasks:
        for row, attempt in _attempts(grid, layout, task, answered):
            rows.setdefault(row, {})[task.column] = attempt
    if not rows:
        raise SheetError("The sheet holds no answers.")
    different = list(dict.fromkeys(attempt for row in rows.values() for attempt in row.values()))
    if limited and len(rows) > MOST_ROWS:
        raise SheetError(f"The sheet has more than {MOST_ROWS} rows of answers.")
    if limited and len(different) > MOST_ANSWERS:
        raise SheetError(f"The sheet has more than {MOST_ANSWERS:,} different answers.")
    marks = dict(zip(different, each(mark_attempt, different), strict=True))
    shifted = _shifted(grid, layout, rows)
    return {
        row: [Marked(c, a, _SPLIT if row in shifted else marks[a]) for c, a in rows[row].items()]
        for row in sorted(rows)
    }


def passed_over(grid: Grid, layout: Layout, marks: Marks) -> list[str]:
    """Returns a sentence on the rows below the headings that got no mark, if there are any."""
    rows = [str(row) for row in _own_rows(grid, layout.header_row) if row not in marks]
    some = ", ".join(rows[:_MOST_LISTED]) + (" and more" if rows[_MOST_LISTED:] else "")
    return [f"Not marked, as a heading, a total or a note: row {some}."] if rows else []


def total(row: list[Marked]) -> int:
    """Counts a row's right answers."""
    return sum(marked.mark.outcome is Grade.RIGHT for marked in row)


def tally_of(group: list[Marked]) -> QuestionTally:
    """Returns one question's totals. Of equally common wrong answers, it gives the first."""
    wrong = [attempt.answer for _, attempt, mark in group if mark.outcome is Grade.WRONG]
    [(commonest, times)] = Counter(filter(None, wrong)).most_common(1) or [("", 0)]
    return {
        "given": group[0].attempt.question.given if group else "",
        "right_form": max((marked.mark.right_form for marked in group), default=""),
        "right": total(group),
        "wrong": len(wrong),
        "commonest_wrong": commonest or None,
        "times": times,
    }


def tallies(marks: Marks) -> dict[Prompt, QuestionTally]:
    """Returns the totals for each different question."""
    groups: dict[Prompt, list[Marked]] = {}
    for marked in chain.from_iterable(marks.values()):
        groups.setdefault(marked.question, []).append(marked)
    return {key: tally_of(group) for key, group in groups.items()}
