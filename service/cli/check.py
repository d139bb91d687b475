"""`molscrabble check`, which rules on formulas, or with --mark marks a sheet."""

import json
import sys
from collections import Counter
from typing import Any

import click

from chem.verdicts.ruleset import Mode, Variant, WordList
from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.marking import Grade, Subject
from molscrabble.messages.verdicts import LookupQuery, Verdict
from service.answers import open_answers
from service.cli import choice_of
from service.cli.inputs import FileOptions, file_options, gather, open_lexicons, opened, printable
from service.problems import from_input
from service.schemas.marks import AnswerKind, Basis
from service.settings import Settings
from service.sheets.additions import additions
from service.sheets.contents import Contents, directly
from service.sheets.files import write_grid
from service.sheets.grid import MOST_COLUMNS, SheetError, letter
from service.sheets.layouts import Instructions, Layout, in_words
from service.sheets.marking import mark_sheet, passed_over
from service.sheets.proposing import propose


def _instructions(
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


def _mark_file(given: FileOptions, instructions: Instructions, answers: Answers) -> int:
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


def _in_words(verdict: Verdict) -> str:
    sentences = [f"{verdict.status}.", verdict.notice, verdict.reason.message]
    if systematic := verdict.systematic_name:
        sentences.append(f"Its systematic name is {systematic}.")
    if verdict.suggestions:
        sentences.append(f"Try {', '.join(verdict.suggestions)}.")
    return " ".join(filter(None, sentences))


@click.command()
@click.argument("formulas", nargs=-1)
@file_options
@click.option("--theory", is_flag=True, help="Judge in Theory Mode.")
@click.option("--variant", "variants", multiple=True, type=choice_of(Variant))
@click.option("--word-list", type=choice_of(WordList), default="all")
@click.option("--mark", is_flag=True, help="Mark the file's answers, and print it with its marks.")
@click.option("--name-column", help="With --mark, the heading of the substances' names.")
@click.option("--columns", help="With --mark, the letters of the names and the formulas: B,C.")
@click.option("--header-row", type=click.IntRange(0), help="With --mark; 0 if there is none.")
@click.option("--answers", type=choice_of(AnswerKind), help="With --mark, what the pupils wrote.")
@click.option("--subject", type=choice_of(Subject), help="With --mark, what a name asks for.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each formula.")
@click.pass_obj
def check(
    settings: Settings,
    /,
    *,
    formulas: tuple[str, ...],
    theory: bool,
    variants: tuple[Variant, ...],
    word_list: WordList,
    mark: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Rule on formulas or names. Exit status: 0 all valid, 1 any rejected, 2 any unreadable."""
    lexicons = open_lexicons(settings)
    answers, mode = open_answers(settings, lexicons), Mode.THEORY if theory else Mode.STANDARD
    given = FileOptions(*map(options.pop, FileOptions._fields))
    if mark or any(value is not None for value in options.values()):
        if given.file is None or formulas or as_json:
            raise click.UsageError("--mark takes a --file, and no formulas or --json.")
        raise SystemExit(_mark_file(given, _instructions(given.column, **options), answers))
    query, worst = LookupQuery(mode=mode, variants=variants, word_list=word_list), 0
    for line, text in gather(formulas, given, lexicons):
        try:
            verdict = answers.check(query.of(text), drawn=as_json or theory)
        except InputError as error:
            worst = 2
            words = f"unreadable (line {line}). {error}" if line else f"unreadable. {error}"
            body: object = {"text": text, "error": from_input(error).body}
        else:
            worst = max(worst, not verdict.valid)
            words, body = _in_words(verdict), {"text": text, **verdict.to_dict()}
        click.echo(json.dumps(body) if as_json else f"{printable(text)}: {words}")
    raise SystemExit(int(worst))
