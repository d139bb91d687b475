"""`molscrabble check`."""

import json
from collections import Counter
from typing import BinaryIO

import click

from cache.layered import LayeredLexicon
from chem.verdicts.ruleset import Mode, Variant, WordList
from molscrabble.errors import InputError
from molscrabble.marking import Grade
from molscrabble.schemas.verdicts import LookupQuery, VerdictBody
from service.answers import open_answers
from service.cli import CommandError
from service.cli.inputs import column_option, file_option, gather, open_lexicons, printable
from service.problems import from_input
from service.settings import Settings
from service.sheets.lists import MAX_FILE, ListError
from service.sheets.marking import mark_sheet


def _in_words(verdict: VerdictBody) -> str:
    sentences = [f"{verdict['status']}.", verdict.get("notice"), verdict["reason"]["message"]]
    if systematic := verdict.get("systematic_name"):
        sentences.append(f"Its systematic name is {systematic}.")
    if verdict["suggestions"]:
        sentences.append(f"Try {', '.join(verdict['suggestions'])}.")
    return " ".join(filter(None, sentences))


def _mark(file: BinaryIO, lexicon: LayeredLexicon, names: str | None, formulas: str | None) -> int:
    """Writes the marked sheet, and gives the exit status."""
    try:
        sheet = mark_sheet(file.read(MAX_FILE + 1), lexicon, names, formulas)
    except ListError as error:
        raise CommandError(f"{file.name}: {error}") from None
    click.echo(sheet.as_csv().encode(), nl=False)  # as bytes, whatever the console's encoding
    outcomes = Counter(row.mark.outcome for row in sheet.rows if row.mark)
    click.echo(", ".join(f"{outcomes[outcome]} {outcome}" for outcome in Grade) + ".", err=True)
    return 2 if outcomes[Grade.UNMARKED] else int(bool(outcomes[Grade.WRONG]))


@click.command()
@click.argument("formulas", nargs=-1)
@file_option
@column_option
@click.option("--theory", is_flag=True, help="Judge in Theory Mode.")
@click.option("--variant", "variants", multiple=True, type=click.Choice([v.value for v in Variant]))
@click.option("--word-list", type=click.Choice([w.value for w in WordList]), default="all")
@click.option("--mark", is_flag=True, help="Mark the file's formulas against its names, as CSV.")
@click.option("--name-column", help="With --mark, the heading of the substances' names.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each formula.")
@click.pass_obj
def check(
    settings: Settings,
    *,
    formulas: tuple[str, ...],
    file: BinaryIO | None,
    column: str | None,
    theory: bool,
    variants: tuple[str, ...],
    word_list: str,
    mark: bool,
    name_column: str | None,
    as_json: bool,
) -> None:
    """Rule on formulas or names. Exit status: 0 all valid, 1 any rejected, 2 any unreadable."""
    lexicons = open_lexicons(settings)
    if mark or name_column:
        if file is None or formulas or as_json:
            raise click.UsageError("--mark takes a --file, and no formulas or --json.")
        raise SystemExit(_mark(file, lexicons.current(), name_column, column))
    answers, mode = open_answers(settings, lexicons), Mode.THEORY if theory else Mode.STANDARD
    chosen = tuple(map(Variant, variants))
    query, worst = LookupQuery(mode=mode, variants=chosen, word_list=WordList(word_list)), 0
    for line, text in gather(formulas, file, column, lexicons):
        try:
            verdict = answers.check(query.of(text), drawn=as_json or theory)
        except InputError as error:
            worst = 2
            words = f"unreadable (line {line}). {error}" if line else f"unreadable. {error}"
            body: object = {"text": text, "error": from_input(error).body}
        else:
            worst = max(worst, not verdict["valid"])
            words, body = _in_words(verdict), {"text": text, **verdict}
        click.echo(json.dumps(body) if as_json else f"{printable(text)}: {words}")
    raise SystemExit(int(worst))
