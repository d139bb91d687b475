"""Reads a list of formulas as a teacher types it or a spreadsheet saves it."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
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
_RULE = re.compile(r"[-=_:+ ]{3,}")  # a line drawn under a heading


class ListError(Exception):
    pass


class Item(NamedTuple):
    line: int
    text: str


class FormulaList(NamedTuple):
    items: list[Item]
    skipped: list[Item]  # titles, notes and the like, so that nothing vanishes unsaid


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Table(NamedTuple):
    header: _Row | None
    columns: list[int]  # those that the header gives to formulas
    rows: list[_Row]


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


def _cell(text: str) -> str:
    return _BULLET.sub("", re.sub(r'^="(.*)"$', r"\1", text.strip()))


def _rows(text: str) -> list[_Row]:
    """The rows that hold something."""
    if stated := re.match(r'"?sep=([^"\n])"?.*', text):
        separator, text = stated[1], text[stated.end() :]
    else:
        # The separator is the one on most lines. A comma may also be part of a name.
        unquoted = re.sub(r'"[^"]*"', "", text).splitlines()
        separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in unquoted))
    lines, rows, done = text.split("\n"), [], 0
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader = read(f"{line}\n" for line in lines)
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # a stray quote would swallow the lines below it
                list(read(lines[done : reader.line_num], strict=True))
            if not _RULE.fullmatch("".join(cells).strip()):
                rows.append(_Row(done + 1, list(map(_cell, cells))))
            done = reader.line_num
    except csv.Error:
        message = f"Line {done + 1} has a quote that is never closed, or a cell that is too long."
        raise ListError(message) from None
    return [row for row in rows if any(row.cells)]


def _is_formula(text: str, lexicon: Lexicon) -> bool:
    """Readable, or near enough that it was surely meant as a formula."""
    try:
        read_text(text, lexicon)
    except FormulaError as error:
        return bool(error.suggestions)
    return True


def _is_surely_formula(text: str, lexicon: Lexicon) -> bool:
    """True wherever it stands, which a heading such as BP or a room such as B12 is not."""
    if not re.match(r"[(\[]*[A-Z](?![a-z]{2}|[A-Z]*$)", text):
        return False
    try:
        formula, _ = read_text(text, lexicon)
    except FormulaError:
        return False
    known = any(entry.known for entry in lexicon.entries(formula.hill))
    return len(formula.composition) > 1 or (known and formula.size > 1)


def _headed_columns(row: _Row, name: str | None, lexicon: Lexicon) -> list[int]:
    cells = list(enumerate(row.cells))
    if name:
        return [i for i, cell in cells if cell.casefold() == name.strip().casefold()]
    columns = [i for i, cell in cells if _HEADING.fullmatch(cell) and "mass" not in cell]
    # Beside a formula, "empirical formula" is a note.
    return [] if columns and any(_is_surely_formula(c, lexicon) for c in row.cells) else columns


def _likely_columns(rows: list[_Row], lexicon: Lexicon) -> list[int]:
    if len(rows) == 1:  # H2O, NaCl, CO2
        return list(range(len(rows[0].cells)))
    sample = [(i, cell) for row in rows[:200] for i, cell in enumerate(row.cells) if cell]
    filled = Counter(i for i, _ in sample)
    readable = Counter(i for i, cell in sample if _is_formula(cell, lexicon))
    best = max(readable.values(), default=0)
    # A column of grades or initials reads as formulas too, but has no digits or pairs.
    telling = {i for i, cell in sample if len(cell) > 2 or re.search("[0-9]", cell)}
    columns = [i for i in sorted(readable) if readable[i] == best or readable[i] > filled[i] * 0.6]
    return [i for i in columns if i in telling] or columns or [0]


def _tables(rows: list[_Row], name: str | None, lexicon: Lexicon) -> list[_Table]:
    """Each header starts a table. The first table is what stands above them all."""
    tables = [_Table(None, [], [])]
    for row in rows:
        if columns := _headed_columns(row, name, lexicon):
            tables.append(_Table(row, columns, []))
        elif not row.cells[0].startswith("# "):
            tables[-1].rows.append(row)
    return tables


def _items(table: _Table, lexicon: Lexicon) -> Iterator[Item]:
    header, columns, rows = table
    if header is None:
        columns = _likely_columns(rows, lexicon)

        def is_title(row: _Row) -> bool:
            cells = [cell for i, cell in enumerate(row.cells) if cell and i in columns]
            return all(re.search(r"[^\W\d]{4}| ", c) and not _is_formula(c, lexicon) for c in cells)

        columns_from = next((row.line for row in rows if not is_title(row)), 0)
    else:
        columns_from = header.line
    headed = {i for i, cell in enumerate(header.cells if header else ()) if cell}
    for line, cells in rows:
        for i, cell in enumerate(cells):
            listed = i in columns and line >= columns_from
            if cell and (listed or (i not in headed and _is_surely_formula(cell, lexicon))):
                yield Item(line, cell)


def read_list(data: bytes, lexicon: Lexicon, column: str | None = None) -> FormulaList:
    if len(data) > MAX_FILE:
        raise ListError("The file is over the limit of 5 MB.")
    rows = _rows(_decode(data))
    *above, last = _tables(rows, column, lexicon)
    if column and not above:
        raise ListError(f"No column is headed {column!r}.")

    def has_formulas(table: _Table) -> bool:  # or else it is a title, with the lines under it
        if table.header:
            return any(_is_formula(item.text, lexicon) for item in _items(table, lexicon))
        cells = (cell for row in table.rows for cell in row.cells)
        return not column and any(_is_surely_formula(cell, lexicon) for cell in cells)

    tables = [*filter(has_formulas, above), last]
    items = [item for table in tables for item in _items(table, lexicon)]
    if not items:
        raise ListError("The file holds no formulas.")
    used = {item.line for item in items} | {table.header.line for table in tables if table.header}
    skipped = [Item(n, " ".join(filter(None, cells))) for n, cells in rows if n not in used]
    return FormulaList(items, skipped)
