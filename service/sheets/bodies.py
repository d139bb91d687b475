"""A sheet's layout and marks as the API gives them."""

from itertools import islice

from molscrabble.marking import Grade, Mark
from service.schemas.marks import (
    LayoutBody,
    MarkBody,
    MarkedAnswer,
    ProposalBody,
    QuestionTally,
    SheetBody,
    SheetRow,
)
from service.sheets.files import how_read
from service.sheets.grid import Grid
from service.sheets.headings import Role, role_of
from service.sheets.layouts import Form, Proposal, Table, in_words
from service.sheets.marking import Marks, tallies, total

_SHOWN = 8  # rows below the headings that a proposal comes with


def _cells(grid: Grid, number: int, width: int) -> list[str]:
    cells = [cell.strip() for cell in grid.rows[number]]
    return cells + [""] * (width - len(cells))


def _pupil_columns(grid: Grid, layout: Table | Form) -> list[int]:
    """Those headed as a pupil's name, or else as a pupil's anything, or else the first."""
    used = layout.questions if isinstance(layout, Form) else layout[1:3]
    free = {c: grid.cell(layout.header_row, c) for c in range(grid.width) if c not in used}
    roles = {column: role_of(heading) for column, heading in free.items()}
    headed = [
        column
        for column, role in roles.items()
        if role in (Role.PUPIL, Role.NAME)
        and any(grid.cell(row, column) for row in grid.rows if row > layout.header_row)
    ]
    names = [column for column in headed if "mail" not in free[column].lower()]
    return (names or headed)[:2] or [c for c, role in roles.items() if role is None][:1]


def _layout_body(proposal: Proposal, grid: Grid) -> LayoutBody:
    layout = table = proposal.layout
    if isinstance(table, Form):
        column, first = next(iter(table.questions.items()))
        table = Table(table.header_row, column, column, first.answers, first.subject)
    return {
        "kind": "form" if isinstance(layout, Form) else "table",
        "basis": proposal.basis.value,
        "description": " ".join([in_words(layout, grid), *proposal.remarks, *how_read(grid)]),
        "name_column": table.name_column,
        "formula_column": table.formula_column,
        "pupil_columns": _pupil_columns(grid, layout),
        "header_row": table.header_row,
        "answers": table.answers.value,
        "subject": table.subject,
        "file_kind": grid.kind,
        "encoding": grid.encoding,
        "tab": grid.tab,
        "tabs": list(grid.tabs),
    }


def proposal_body(proposal: Proposal, grid: Grid) -> ProposalBody:
    filled, width = (number for number, cells in grid.rows.items() if cells), grid.width
    shown = islice(filled, min(proposal.layout.header_row, 2 * _SHOWN) + _SHOWN)
    return {
        **_layout_body(proposal, grid),
        "doubt": proposal.doubt or None,
        "rows": [{"number": number, "cells": _cells(grid, number, width)} for number in shown],
    }


def _mark_body(mark: Mark) -> MarkBody:
    return {"outcome": mark.outcome, "right_form": mark.right_form, "why": mark.why}


def sheet_body(proposal: Proposal, grid: Grid, marks: Marks) -> SheetBody:
    found, width = tallies(marks), grid.width
    places = {key: place for place, key in enumerate(found)}

    def row(number: int) -> SheetRow:
        answers = [
            MarkedAnswer(question=places[m.key], answer=m.attempt.answer, mark=_mark_body(m.mark))
            for m in marks.get(number, ())
        ]
        return {
            "number": number,
            "cells": _cells(grid, number, width),
            "mark": answers[0]["mark"] if len(answers) == 1 else None,
            "answers": answers,
            "total": total(marks[number]) if answers else None,
        }

    questions = [
        QuestionTally(
            given=tally.question.given,
            column=column,
            right_form=tally.right_form,
            right=tally.grades[Grade.RIGHT],
            wrong=tally.grades[Grade.WRONG],
            commonest_wrong=tally.commonest_wrong or None,
            times=tally.times,
        )
        for (column, _), tally in found.items()
    ]
    rows = [row(number) for number, cells in grid.rows.items() if cells]
    return {**_layout_body(proposal, grid), "rows": rows, "questions": questions}
