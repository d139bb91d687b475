"""Reads and writes sheets that are plain text, with any separator."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial

from cache.decoding import encoding_of
from molscrabble.spreadsheet import write_csv
from service.sheets.grid import Additions, Grid, SheetError, Source, trimmed

# Python also has codecs that are no character set, such as unicode_escape and punycode.
_CHARACTER_SET = re.compile(r"utf-(?!7)|cp[0-9]|iso8859|ascii|mac-|koi8|gb|big5|shift_jis|euc|tis")
_NOT_TEXT = re.compile(r"^%PDF|[\x00-\x08\x0e-\x1a]")
_SAMPLE = 50_000  # characters in which the separator is looked for


def _decoded(source: Source) -> tuple[str, str]:
    """Returns the text and the name of its encoding. Raises SheetError."""
    try:
        codec = codecs.lookup(source.encoding or encoding_of(source.data)).name
    except (LookupError, ValueError):
        codec = ""
    if not _CHARACTER_SET.match(codec):
        raise SheetError(
            f"{source.encoding!r} is no known encoding. One is windows-1250.", "encoding"
        )
    name = re.sub("^cp(?=125)", "windows-", codec.removesuffix("-sig"))
    text = source.data.decode(codec, "replace")
    if _NOT_TEXT.search(text):
        raise SheetError(
            f"This is not text in {name}, nor an .xlsx or .ods workbook. "
            "Save it as one of those, or as CSV UTF-8, or name its encoding.",
            "encoding",
        )
    try:
        return source.data.decode(codec).lstrip("\ufeff"), name
    except UnicodeError:
        tried = name if source.encoding else "UTF-8 or windows-1252"
        raise SheetError(
            f"The file is not in {tried}. Name its encoding, or save it as .xlsx or CSV UTF-8.",
            "encoding",
        ) from None


def _rows(lines: list[str], separator: str) -> Iterator[tuple[int, Sequence[str]]]:
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, done = read(f"{line}\n" for line in lines), 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # a stray quote would swallow the lines below it
                list(read(lines[done : reader.line_num], strict=True))
            yield done + 1, trimmed(row)
            done = reader.line_num
    except csv.Error:
        message = f"Line {done + 1} has a quote that is never closed, or a cell that is too long."
        raise SheetError(message) from None


def read_text_file(source: Source, most_lines: int | None = None) -> Grid:
    """Returns the rows, empty ones included, numbered by the line on which each begins."""
    text, encoding = _decoded(source)
    lines = re.split("\r{0,2}\n|[\r\x85\u2028\u2029]", text.rstrip())
    if most_lines and len(text.rstrip(",;\r\n\t ").splitlines()) > most_lines:
        raise SheetError(f"The sheet has more than {most_lines:,} lines.")
    if stated := re.match('"?sep=([^"\\w ])', lines[0]):
        separator, lines[0] = stated[1], ""
    else:
        unquoted = re.sub('"[^"]*"', "", text[:_SAMPLE]).splitlines()
        separator = max(",\t;|", key=lambda mark: (sum(mark in x for x in unquoted), mark in "\t;"))
    rows = dict(_rows(lines[:most_lines], separator))
    if stated:
        del rows[1]
    return Grid(rows, encoding=encoding, separator=separator)


def write_text_file(grid: Grid, added: Additions) -> bytes:
    """Returns the grid with the additions, in UTF-8 and with its own separator."""

    width = max(grid.width, added.column + max(map(len, added.rows.values()), default=0))

    def cells(number: int) -> list[str | int]:
        own, more = grid.rows.get(number, ()), added.rows.get(number, ())
        row: list[str | int] = [*own, *[""] * (width - len(own))]
        row[added.column : added.column + len(more)] = more
        return row if any(row) else []

    numbers = sorted({*grid.rows, *added.rows})
    return write_csv(map(cells, numbers), grid.separator or ",").encode()
