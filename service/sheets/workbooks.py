"""Reads .xlsx and .ods workbooks, and writes cells into them with all else left in place."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain

import odfdo
import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet.worksheet import Worksheet

from service.sheets.grid import (
    MOST_COLUMNS,
    UNCALCULATED,
    Additions,
    FileKind,
    Grid,
    SheetError,
    Source,
    trimmed,
)

_MOST_ROWS = 100_000  # an .ods can repeat one row without end
# Raised text is a charge or a slip, so it must not be read as a count.
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")

_Cells = Iterator[tuple[int, int, str]]  # the row from 1, the column from 0, and the text


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of extensions that openpyxl skips
            yield
    except (SheetError, MemoryError):
        raise
    except Exception:  # the libraries pass on whatever a damaged file causes
        raise SheetError("The workbook is damaged. Open it, and save it again.") from None


def _xlsx_text(value: object) -> str:
    if isinstance(value, CellRichText):
        return "".join(map(_xlsx_text, value))
    is_raised = isinstance(value, TextBlock) and value.font.vertAlign == "superscript"
    return str(value).translate(_RAISED) if is_raised else str(value)


def _xlsx_tabs(data: bytes) -> Iterator[tuple[str, _Cells]]:
    book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
    results = cache(lambda: openpyxl.load_workbook(io.BytesIO(data), data_only=True))

    def cells(tab: Worksheet) -> _Cells:
        # iter_rows would make every cell up to the last formatted one, which may be millions.
        for (row, column), cell in tab._cells.items():
            shown = results()[tab.title].cell(row, column) if cell.data_type == "f" else cell
            if shown.value is not None:
                yield row, column - 1, _xlsx_text(shown.value)
            elif shown is not cell and shown.data_type == "n":  # an empty result would be text
                yield row, column - 1, UNCALCULATED

    tabs = sorted(book.worksheets, key=lambda tab: tab.sheet_state != "visible")
    return ((tab.title, cells(tab)) for tab in tabs)


def _ods_cells(table: odfdo.Table) -> _Cells:
    row = 1
    for line in table.get_elements("table:table-row | */table:table-row"):
        column, rows = 0, int(line.get_attribute_string("table:number-rows-repeated") or 1)
        for cell in line.children:
            columns = int(cell.get_attribute_string("table:number-columns-repeated") or 1)
            if text := "\n".join(p.inner_text for p in cell.get_elements("text:p")):
                for down in range(rows):
                    yield from ((row + down, column + across, text) for across in range(columns))
            column += columns
        row += rows


def _ods_tabs(data: bytes) -> Iterator[tuple[str, _Cells]]:
    book = odfdo.Document(io.BytesIO(data))
    raised = {
        style.get_attribute("style:name")
        for style in book.get_styles("text")
        if style.xpath("*[starts-with(@style:text-position, 'super')]")
        or style.xpath("*[substring-before(@style:text-position, '%') > 0]")
    }
    for span in book.body.get_elements("descendant::text:span"):
        if span.get_attribute("text:style-name") in raised:
            span.text = span.text.translate(_RAISED)
    return ((table.name or "", _ods_cells(table)) for table in book.body.tables)


def _rows(cells: _Cells) -> dict[int, Sequence[str]]:
    rows: dict[int, list[str]] = {}
    for number, column, text in cells:
        if column >= MOST_COLUMNS or number > _MOST_ROWS:
            raise SheetError(f"The sheet goes past column {MOST_COLUMNS} or row {_MOST_ROWS:,}.")
        row = rows.setdefault(number, [])
        row += [""] * (column + 1 - len(row))
        row[column] = text
    return {number: trimmed(rows[number]) for number in sorted(rows)}


def read_workbook(source: Source, kind: FileKind) -> Grid:
    """The tab that the source names, or else the first that holds anything."""
    with _refusing_damage():
        filled = {
            name: chain([first], cells)
            for name, cells in (_xlsx_tabs if kind == "xlsx" else _ods_tabs)(source.data)
            if (first := next(cells, None))
        }
        if not filled:
            raise SheetError("The workbook is empty.")
        tab = source.tab or next(iter(filled))
        if tab not in filled:
            raise SheetError(f"No tab is called {tab!r}. There are: {', '.join(filled)}.", "tab")
        return Grid(_rows(filled[tab]), kind, tab=tab, tabs=tuple(filled))


def _write_xlsx(data: bytes, name: str, added: Additions, file: io.BytesIO) -> None:
    book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
    tab = book[name]
    for merged in list(tab.merged_cells.ranges):  # a merged cell takes no value
        if merged.max_col > added.column and merged.min_row in added.rows:
            tab.unmerge_cells(merged.coord)
    for number, values in added.rows.items():
        for column, value in enumerate(values, added.column + 1):
            cell = tab.cell(number, column)
            cell.value = None if value == "" else value
            if cell.data_type == "f":  # text that opens with = stays text
                cell.data_type = "s"
    book.save(file)


def _write_ods(data: bytes, name: str, added: Additions, file: io.BytesIO) -> None:
    book = odfdo.Document(io.BytesIO(data))
    table = next(table for table in book.body.tables if table.name == name)
    for number, values in added.rows.items():
        row = table.get_row(number - 1)
        row.repeated = None
        row.set_values([None if value == "" else value for value in values], start=added.column)
        table.set_row(number - 1, row, clone=False)
    book.save(file)


def write_workbook(source: Source, grid: Grid, added: Additions) -> bytes:
    """The workbook that the grid was read from, with the additions in the grid's tab."""
    file = io.BytesIO()
    with _refusing_damage():
        write = _write_xlsx if grid.kind == "xlsx" else _write_ods
        write(source.data, grid.tab or "", added, file)
    return file.getvalue()
