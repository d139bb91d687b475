"""What the commands that take formulas share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple, TypeVar

import click

from cache.local.layered import Lexicons
from service.cli import CommandError
from service.settings import Settings
from service.sheets.files import MAX_FILE, how_read, read_grid
from service.sheets.grid import Grid, SheetError, Source
from service.sheets.lists import Item, read_list

_Command = TypeVar("_Command", bound=Callable[..., None])

_FILE_OPTIONS = (
    click.option(
        "--file", type=click.File("rb"), help="Text, CSV, .xlsx or .ods; - for standard input."
    ),
    click.option("--column", help="The heading of the file's formula column."),
    click.option("--encoding", help="A text file's encoding, such as windows-1250."),
    click.option("--tab", help="The tab of a workbook to read, if not its first."),
)


class FileOptions(NamedTuple):
    file: BinaryIO | None
    column: str | None
    encoding: str | None
    tab: str | None


def file_options(command: _Command) -> _Command:
    """Gives a command the flags that `FileOptions` holds."""
    for option in reversed(_FILE_OPTIONS):
        command = option(command)
    return command


@contextmanager
def opened(given: FileOptions) -> Iterator[tuple[Source, Grid]]:
    """Yields the file and its rows, and turns a SheetError into the command's error."""
    assert given.file
    try:
        source = Source(given.file.read(MAX_FILE + 1), given.encoding, given.tab)
        grid = read_grid(source)
        for sentence in how_read(grid):
            click.echo(
                f"{sentence} {'--tab' if grid.tab else '--encoding'} changes that.", err=True
            )
        yield source, grid
    except SheetError as error:
        flag = f" The flag is --{error.setting}." if error.setting else ""
        raise CommandError(f"{given.file.name}: {error}{flag}") from None


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text[:80])


def open_lexicons(settings: Settings) -> Lexicons:
    """Returns the lexicons. Raises CacheError if the local one is damaged."""
    lexicons = Lexicons(settings.data_dir)
    lexicons.current()
    if lexicons.fault:
        raise lexicons.fault
    return lexicons


def gather(formulas: tuple[str, ...], given: FileOptions, lexicons: Lexicons) -> list[Item]:
    """Returns the formulas of the command line, then those of the file."""
    items = [Item(0, text) for text in formulas]
    if given.file:
        with opened(given) as (_, grid):
            listed = read_list(grid, lexicons.current(), given.column)
        for line, text in listed.skipped:
            click.echo(f"Skipped line {line}, which has no formula: {printable(text)}", err=True)
        items += listed.items
    if not items:
        raise click.UsageError("Give at least one formula, or --file.")
    return items
