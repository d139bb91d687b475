"""Reads .xlsx and .ods workbooks, and writes cells into them with all else left in place."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import odfdo
import openpyxl
from lxml import etree
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.worksheet import Worksheet

from service.sheets.grid import (
    DAMAGED,
    MOST_COLUMNS,
    UNCALCULATED,
    Additions,
    FileKind,
    Grid,
    SheetError,
    Source,
    letter,
    trimmed,
)

_MOST_ROWS = 100_000  # an .ods can repeat one row without end
# Raised text is a charge or a mistake, so it must not be read as a count.
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")

_Cells = Iterator[tuple[int, int, str]]  # the row from 1, the column from 0, and the text
_Tab = tuple[str, _Cells, Iterable[int]]  # with how far each merged or hidden column reaches


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of extensions that openpyxl skips
            yield
    except (SheetError, MemoryError):
        raise
    except Exception:  # the libraries pass on whatever a damaged file causes
        raise SheetError(DAMAGED) from None


def _xlsx_text(value: object) -> str:
    if isinstance(value, CellRichText):
        return "".join(map(_xlsx_text, value))
    is_raised = isinstance(value, TextBlock) and value.font.vertAlign == "superscript"
    return str(value).translate(_RAISED) if is_raised else str(value)


def _xlsx_tabs(data: bytes) -> Iterator[_Tab]:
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

    for tab in sorted(book.worksheets, key=lambda tab: tab.sheet_state != "visible"):
        hidden = (each.max or 0 for each in tab.column_dimensions.values() if each.hidden)
        yield tab.title, cells(tab), [*hidden, *(each.max_col for each in tab.merged_cells.ranges)]


def _placed(elements: Iterable[odfdo.Element], what: str) -> Iterator[tuple[odfdo.Element, range]]:
    """Yields each row, column or cell of an .ods, with the indexes that it is repeated over."""
    start = 0
    for element in elements:
        count = int(element.get_attribute_string(f"table:number-{what}-repeated") or 1)
        yield element, range(start, start := start + count)


def _ods_grid(table: odfdo.Table) -> Iterator[tuple[odfdo.Element, range, range]]:
    for row, down in _placed(table.get_elements("table:table-row | */table:table-row"), "rows"):
        yield from ((cell, down, across) for cell, across in _placed(row.children, "columns"))


def _ods_cells(table: odfdo.Table) -> _Cells:
    for cell, down, across in _ods_grid(table):
        if text := "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p")):
            yield from ((row + 1, column, text) for row in down for column in across)


def _ods_reserved(table: odfdo.Table) -> Iterator[int]:
    for column, across in _placed(table.get_elements("descendant::table:table-column"), "columns"):
        if column.get_attribute("table:visibility") == "collapse":
            yield across.stop
    if table.xpath("descendant::table:covered-table-cell[1]"):
        yield from (across.stop for cell, _, across in _ods_grid(table) if "covered" in cell.tag)


def _ods_tabs(data: bytes) -> Iterator[_Tab]:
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
    styles = book.get_styles("table")
    hidden = {s.get_attribute("style:name") for s in styles if s.xpath("*[@table:display='false']")}
    for table in sorted(book.body.tables, key=lambda table: table.style in hidden):
        yield table.name or "", _ods_cells(table), _ods_reserved(table)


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
    """Reads the tab that the source names, or else the first that holds anything."""
    with _refusing_damage():
        filled = {
            name: (chain([first], cells), reserved)
            for name, cells, reserved in (_xlsx_tabs if kind == "xlsx" else _ods_tabs)(source.data)
            if (first := next(cells, None))
        }
        if not filled:
            raise SheetError("The workbook is empty.")
        tab = source.tab or next(iter(filled))
        if tab not in filled:
            raise SheetError(f"No tab is called {tab!r}. There are: {', '.join(filled)}.", "tab")
        cells, reserved = filled[tab]
        reach = max((count for count in reserved if count <= MOST_COLUMNS), default=0)
        return Grid(_rows(cells), kind, tab=tab, tabs=tuple(filled), reserved=reach)


def _write_ods(data: bytes, name: str, added: Additions, file: io.BytesIO) -> None:
    book = odfdo.Document(io.BytesIO(data))
    table = next(table for table in book.body.tables if table.name == name)
    for number, values in added.rows.items():
        row = table.get_row(number - 1)
        row.repeated = None
        row.set_values([None if value == "" else value for value in values], start=added.column)
        table.set_row(number - 1, row, clone=False)
    book.save(file)


def _xlsx_numbered(parent: Any, number_in: Callable[[str], int]) -> dict[int, Any]:
    """Returns rows or cells by their numbers. One without a number follows the one before."""
    found, number = {}, 0
    for child in parent.iterchildren("{*}row", "{*}c"):
        number = number_in(child.get("r")) if child.get("r") else number + 1
        found[number] = child
    return found


def _xlsx_with_cells(xml: bytes, added: Additions) -> bytes:
    tab = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))

    def new(parent: Any, tag: str) -> Any:
        return etree.SubElement(parent, etree.QName(etree.QName(tab).namespace, tag))

    etree.strip_elements(tab, "{*}dimension")  # it is optional, and would be too small
    table = tab.find("{*}sheetData")
    rows = _xlsx_numbered(table, int)
    for number, values in added.rows.items():
        row = rows[number] = rows[number] if number in rows else new(table, "row")
        row.attrib.pop("spans", None)
        cells = _xlsx_numbered(row, lambda place: coordinate_to_tuple(place)[1])
        for column, value in enumerate(values, added.column + 1):
            cell = cells[column] = cells[column] if column in cells else new(row, "c")
            cell[:] = []
            cell.set("t", "inlineStr" if value and isinstance(value, str) else "n")
            if isinstance(value, int):
                new(cell, "v").text = str(value)
            elif value:
                new(new(cell, "is"), "t").text = value
        for column, cell in sorted(cells.items()):
            cell.set("r", f"{letter(column - 1)}{number}")
            row.append(cell)
    for number, row in sorted(rows.items()):
        row.set("r", str(number))
        table.append(row)
    return bytes(etree.tostring(tab, xml_declaration=True, encoding="UTF-8", standalone=True))


def _write_xlsx(data: bytes, name: str, added: Additions, file: io.BytesIO) -> None:
    """Adds cells to one tab, and leaves every other byte of the workbook's parts alone.

    Saving it through openpyxl would drop its shapes, its charts' styles and its formulas' results.
    """
    tab: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[name]
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as marked:
        for part in old.namelist():
            is_tab = part == tab._worksheet_path
            marked.writestr(
                part, _xlsx_with_cells(old.read(part), added) if is_tab else old.read(part)
            )


def write_workbook(source: Source, grid: Grid, added: Additions) -> bytes:
    """Returns the workbook that the grid was read from, with the additions in its tab."""
    file = io.BytesIO()
    with _refusing_damage():
        write = _write_xlsx if grid.kind == "xlsx" else _write_ods
        write(source.data, grid.tab or "", added, file)
    return file.getvalue()
