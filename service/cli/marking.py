"""`molscrabble check --mark`, which marks a sheet."""

import sys
from collections import Counter

import click

from molscrabble.answers import Answers
from molscrabble.marking import Grade, Subject
from service.cli.inputs import FileOptions, opened
from service.schemas.marks import AnswerKind, Basis
from service.sheets.additions import additions
from service.sheets.contents import Contents, directly
from service.sheets.files import write_grid
from service.sheets.grid import MOST_COLUMNS, SheetError, letter
from service.sheets.layouts import Instructions, Layout, in_words
from service.sheets.marking import mark_sheet, passed_over
from service.sheets.proposing import propose


def instructions_of(
    column: str | None,
    name_column: str | None,
    columns: str | None,
    header_row: int | None,
    answers: AnswerKind | None,
    subject: Subject | None,
) -> Instructions:
    """Returns the instructions that the flags give."""
    chosen: list[str | int | None] = [name_column, column]
    if columns is not None:
        indexes = {letter(index): index for index in range(MOST_COLUMNS)}
        chosen = [indexes.get(part.strip().upper()) for part in columns.split(",")]
        if len(chosen) != 2 or None in chosen or column or name_column:
            raise click.UsageError(
                "--columns takes two letters, such as B,C, in place of headings."
            )
    return Instructions(chosen[0], chosen[1], header_row, answers, subject)


def _advice(layout: Layout) -> str:
    """Returns a sentence with the flags that would confirm the proposed layout."""
    task = layout.tasks[0]
    if layout.kind == "form":
        return f"Say what is asked for with --subject {task.subject}, or another."
    return (
        "Name the columns by their headings with --name-column and --column, or by their letters, "
        f"names first: --columns {','.join(map(letter, task.name_and_formula))} "
        f"--header-row {layout.header_row} --answers {task.answers} --subject {task.subject}"
    )


def mark_file(given: FileOptions, instructions: Instructions, answers: Answers) -> int:
    """Prints the marked file, says how it was read, and returns the exit status."""
    each = directly(answers)
    with opened(given) as (source, grid):
        if grid.kind != "csv" and sys.stdout.isatty():
            raise SheetError(f"A workbook can't be shown here. Add: > marked.{grid.kind}")
        layout, basis, remarks, doubt = propose(grid, instructions, Contents(each))
        if doubt:
            raise SheetError(f"{doubt} {_advice(layout)}")
        marks = mark_sheet(grid, layout, each)
        click.echo(write_grid(source, grid, additions(grid, layout, marks)), nl=False)
    said = [*in_words(layout, grid), *remarks, *passed_over(grid, layout, marks)]
    if basis is Basis.CONTENTS:
        said.append(f"The headings leave that open. {_advice(layout)}")
    grades = Counter(marked.mark.outcome for row in marks.values() for marked in row)
    said.append(", ".join(f"{grades[grade]} {grade}" for grade in Grade) + ".")
    click.echo("\n".join(said), err=True)
    return 2 if grades[Grade.UNMARKED] else int(bool(grades[Grade.WRONG]))
