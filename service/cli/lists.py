"""Reads a list of formulas as a teacher types it or a spreadsheet saves it."""

import codecs
import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from chem.notation import FormulaError
from chem.reading import read_text
from chem.substance import Lexicon

MAX_FILE = 5 << 20

_MARKS = (
    *((mark, "utf-32") for mark in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)),
    *((mark, "utf-16") for mark in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)),
)
_SEPARATORS = "\t;,|"
_HEADING = re.compile(r"(?:[^\W\d]+[ _]?)?(?:f[oó]rmul(?:as?|ae|es?)|formeln?)\b\W*", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[0-9]+[.)]|[a-z]\)|[-*•–])\s+")


class ListError(Exception):
    pass


class Item(NamedTuple):
    line: int
    text: str


class FormulaList(NamedTuple):
    items: list[Item]
    skipped: list[Item]  # what was taken for a title, so that nothing vanishes unsaid


def _decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise ListError("This is a workbook or a document. Save it as CSV or as text.")
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) / 4:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    # A hydrate's dot tells the two old encodings apart: an old Mac saves it as E1.
    legacy = "mac-roman" if re.search(rb"\xe1 ?[0-9]*H2O", data) else "cp1252"
    for encoding in encodings or ("utf-8", legacy, "latin-1"):
        try:
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
        except UnicodeError:
            continue
        if "\0" not in text:
            return re.sub("\r+\n|[\r\x85\u2028\u2029]", "\n", text)
    raise ListError("This is not a text file. Save it as CSV or as text.")


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The rows that hold something, with their line numbers."""
    if stated := re.match(r'"?sep=(.)"?.*', text):
        separator, text = stated[1], text[stated.end() :]
    else:
        # The separator is the one on most lines. A comma may also be part of a name.
        lines = re.sub(r'"[^"]*"', "", text).splitlines()
        separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [_cell(cell) for cell in row]) for row in reader]
    except csv.Error as error:
        raise ListError(f"Line {reader.line_num} can't be read: {error}.") from None
    return [(line, row) for line, row in rows if any(row) and not row[0].startswith("# ")]


def _cell(text: str) -> str:
    return _BULLET.sub("", re.sub(r'^="(.*)"$', r"\1", text.strip()))


def _is_formula(text: str, lexicon: Lexicon) -> bool:
    """Readable, or near enough that it was surely meant as a formula."""
    try:
        read_text(text, lexicon)
    except FormulaError as error:
        return bool(error.suggestions)
    return True


def _headed(rows: list[tuple[int, list[str]]], name: str | None) -> tuple[int, list[int]] | None:
    """The header row and its formula columns. The last wins, since a title may match too."""
    for place, (_, row) in reversed(list(enumerate(rows[:20]))):
        if name:
            columns = [
                i for i, cell in enumerate(row) if cell.casefold() == name.strip().casefold()
            ]
        else:
            columns = [
                i for i, cell in enumerate(row) if _HEADING.fullmatch(cell) and "mass" not in cell
            ]
        if columns and not any(other == row for _, other in rows[:place]):
            return place, columns
    return None


def read_list(data: bytes, lexicon: Lexicon, column: str | None = None) -> FormulaList:
    if len(data) > MAX_FILE:
        raise ListError("The file is over the limit of 5 MB.")
    rows = _rows(_decode(data))
    if header := _headed(rows, column):
        place, columns = header
        skipped, body = rows[:place], [row for row in rows[place:] if row[1] != rows[place][1]]
    elif column:
        raise ListError(f"No column is headed {column!r}.")
    else:
        sample = [(i, cell) for _, row in rows[:200] for i, cell in enumerate(row) if cell]
        filled = Counter(i for i, _ in sample)
        readable = Counter(i for i, cell in sample if _is_formula(cell, lexicon))
        best = max(readable.values(), default=0)
        # A column of grades or initials reads as formulas too, but has no digits or pairs.
        telling = {i for i, cell in sample if len(cell) > 2 or re.search("[0-9]", cell)}
        columns = [
            i for i in sorted(readable) if readable[i] == best or readable[i] > filled[i] * 0.6
        ]
        columns = [i for i in columns if i in telling] or columns or [0]
        if len(rows) == 1:  # one line: H2O, NaCl, CO2
            columns = list(range(len(rows[0][1])))

        def is_title(row: list[str]) -> bool:
            cells = [row[i] for i in columns if i < len(row) and row[i]]
            return all(re.search(r"[^\W\d]{4}| ", c) and not _is_formula(c, lexicon) for c in cells)

        first = next((place for place, (_, row) in enumerate(rows) if not is_title(row)), 0)
        skipped, body = rows[:first], rows[first:]
    items = [Item(line, row[i]) for line, row in body for i in columns if i < len(row) and row[i]]
    if not items:
        raise ListError("The file holds no formulas.")
    skipped += [
        (line, row) for line, row in body if not any(row[i] for i in columns if i < len(row))
    ]
    return FormulaList(items, [Item(line, " ".join(filter(None, row))) for line, row in skipped])
