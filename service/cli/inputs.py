"""What the commands that take formulas share."""

from typing import BinaryIO

import click

from cache.layered import Lexicons
from service.cli import CommandError
from service.settings import Settings
from service.sheets.lists import MAX_FILE, Item, ListError, read_list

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
        raise CommandError(str(lexicons.fault))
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
            raise CommandError(f"{file.name}: {error}") from None
        for line, text in listed.skipped:
            click.echo(f"Skipped line {line}, which has no formula: {printable(text)}", err=True)
        items += listed.items
    if not items:
        raise click.UsageError("Give at least one formula, or --file.")
    return items
