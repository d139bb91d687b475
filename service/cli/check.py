"""`molscrabble check`."""

import json
from typing import BinaryIO

import click

from cache.layered import Lexicons
from chem.notation import FormulaError
from chem.ruleset import Mode, Ruleset, Variant
from service.api.lookup import lookup_body
from service.cli import InputError
from service.cli.lists import MAX_FILE, Item, ListError, read_list
from service.enquiry import Lookup, look_up
from service.problems import unreadable
from service.settings import Settings

file_option = click.option(
    "--file", type=click.File("rb"), help="A list as text or CSV; - for standard input."
)
column_option = click.option("--column", help="The heading of the file's formula column.")


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text[:80])


def open_lexicons(settings: Settings) -> Lexicons:
    """Unlike the service, a command stops at a damaged cache."""
    lexicons = Lexicons(settings.data_dir)
    lexicons.current()
    if lexicons.fault:
        raise InputError(str(lexicons.fault))
    return lexicons


def gather(
    formulas: tuple[str, ...], file: BinaryIO | None, column: str | None, lexicons: Lexicons
) -> list[Item]:
    """The formulas of the command line, then those of the file."""
    items = [Item(0, text) for text in formulas]
    if file:
        try:
            listed = read_list(file.read(MAX_FILE + 1), lexicons.current(), column)
        except ListError as error:
            raise InputError(f"{file.name}: {error}") from None
        for line, text in listed.skipped:
            click.echo(f"Skipped line {line}, which has no formula: {printable(text)}", err=True)
        items += listed.items
    if not items:
        raise click.UsageError("Give at least one formula, or --file.")
    return items


def _in_words(found: Lookup) -> str:
    verdict = found.verdict
    advice = f"Try {', '.join(verdict.suggestions)}." * bool(verdict.suggestions)
    return " ".join(
        filter(None, (f"{verdict.status}.", found.notice, verdict.reason.message, advice))
    )


@click.command()
@click.argument("formulas", nargs=-1)
@file_option
@column_option
@click.option("--theory", is_flag=True, help="Judge in Theory Mode.")
@click.option("--variant", "variants", multiple=True, type=click.Choice([v.value for v in Variant]))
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
    as_json: bool,
) -> None:
    """Rule on formulas. Exit status: 0 all valid, 1 any rejected, 2 any unreadable."""
    lexicons = open_lexicons(settings)
    ruleset = Ruleset(Mode.THEORY if theory else Mode.STANDARD, frozenset(map(Variant, variants)))
    worst = 0
    for line, text in gather(formulas, file, column, lexicons):
        try:
            found = look_up(text, ruleset, lexicons, settings)
        except FormulaError as error:
            worst = 2
            words = f"unreadable{f' (line {line})' * bool(line)}. {error}"
            body: object = {"text": text, "error": unreadable(error).body}
        else:
            worst = max(worst, not found.verdict.valid)
            words, body = _in_words(found), as_json and {"text": text, **lookup_body(found)}
        click.echo(json.dumps(body) if as_json else f"{printable(text)}: {words}")
    raise SystemExit(int(worst))
