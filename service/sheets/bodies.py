"""Builds the API's answers from a sheet's layout and marks."""

from functools import partial

from service.schemas.marks import (
    LayoutBody,
    MarkedAnswer,
    ProposalBody,
    ProposedRow,
    SheetBody,
    SheetRow,
)
from service.sheets.files import how_read
from service.sheets.grid import Grid
from service.sheets.headings import Role, role_of
from service.sheets.layouts import Layout, Proposal, in_words
from service.sheets.marking import Marks, passed_over, tallies, total

_SHOWN = 8  # rows below the headings that a proposal comes with


def _row(grid: Grid, number: int) -> ProposedRow:
    cells = [cell.strip() for cell in grid.rows[number]]
    return {"number": number, "cells": cells + [""] * (grid.width - len(cells))}


def _pupil_columns(grid: Grid, layout: Layout) -> list[int]:
    """Returns the columns that identify the pupil: by heading, or else the most varied one."""
    used = {column for task in layout.tasks for column in task.name_and_formula}
    sample, headings = grid.sample(layout.header_row), partial(grid.cell, layout.header_row)
    roles = {c: role_of(headings(c)) for c in range(grid.width) if c not in used and any(sample[c])}
    headed = [column for column, role in roles.items() if role in (Role.PUPIL, Role.NAME)]
    names = [column for column in headed if "mail" not in headings(column).lower()]
    last = max(used) if layout.header_row else grid.width  # a heading after the answers is a note's
    spare = [column for column, role in roles.items() if role is None and column < last]
    return (names or headed)[:2] or sorted(spare, key=lambda c: -len(set(sample[c])))[:1]


def _layout_body(proposal: Proposal, grid: Grid, *more: str) -> LayoutBody:
    layout, first = proposal.layout, proposal.layout.tasks[0]
    said = [*in_words(layout, grid), *proposal.remarks, *more, *how_read(grid)]
    return {
        "kind": layout.kind,
        "basis": proposal.basis,
        "description": " ".join(said),
        "name_column": first.name_and_formula[0],
        "formula_column": first.name_and_formula[1],
        "answer_columns": [task.column for task in layout.tasks],
        "pupil_columns": _pupil_columns(grid, layout),
        "header_row": layout.header_row,
        "answers": first.answers,
        "subject": first.subject,
        "file_kind": grid.kind,
        "encoding": grid.encoding,
        "tab": grid.tab,
        "tabs": list(grid.tabs),
    }


def proposal_body(proposal: Proposal, grid: Grid) -> ProposalBody:
    shown = grid.filled()[: min(proposal.layout.header_row, 2 * _SHOWN) + _SHOWN]
    return {
        **_layout_body(proposal, grid),
        "doubt": proposal.doubt or None,
        "rows": [_row(grid, number) for number in shown],
    }


def sheet_body(proposal: Proposal, grid: Grid, marks: Marks) -> SheetBody:
    found = tallies(marks)
    places = {key: place for place, key in enumerate(found)}

    def row(number: int) -> SheetRow:
        answers = [
            MarkedAnswer(
                question=places[m.question],
                column=m.column,
                answer=m.attempt.answer,
                mark=m.mark,
            )
            for m in marks.get(number, ())
        ]
        return {
            **_row(grid, number),
            "mark": answers[0]["mark"] if len(answers) == 1 else None,
            "answers": answers,
            "total": total(marks[number]) if answers else None,
        }

    rows = [row(number) for number in grid.filled()]
    layout = _layout_body(proposal, grid, *passed_over(grid, proposal.layout, marks))
    return {**layout, "rows": rows, "questions": list(found.values())}
