"""Adds cells to one tab of an .xlsx, and leaves every other byte of its parts alone.

Saving it through openpyxl would drop its shapes, its charts' styles and its formulas' results.
"""

import io
from collections.abc import Callable
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from lxml import etree
from openpyxl.utils import coordinate_to_tuple

from service.sheets.grid import Additions, letter


def _numbered(parent: Any, number_in: Callable[[str], int]) -> dict[int, Any]:
    """Returns rows or cells by their numbers. One without a number follows the one before."""
    found, number = {}, 0
    for child in parent.iterchildren("{*}row", "{*}c"):
        number = number_in(child.get("r")) if child.get("r") else number + 1
        found[number] = child
    return found


def _with_cells(xml: bytes, added: Additions) -> bytes:
    tab = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))

    def new(parent: Any, tag: str) -> Any:
        return etree.SubElement(parent, etree.QName(etree.QName(tab).namespace, tag))

    etree.strip_elements(tab, "{*}dimension")  # it is optional, and would be too small
    table = tab.find("{*}sheetData")
    rows = _numbered(table, int)
    for number, values in added.rows.items():
        row = rows[number] = rows[number] if number in rows else new(table, "row")
        row.attrib.pop("spans", None)
        cells = _numbered(row, lambda place: coordinate_to_tuple(place)[1])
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


def write_xlsx(data: bytes, name: str, added: Additions, file: io.BytesIO) -> None:
    """Writes the workbook to the file, with the additions in the tab of this name."""
    tab: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[name]
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as marked:
        for part in old.namelist():
            content = old.read(part)
            marked.writestr(
                part, _with_cells(content, added) if part == tab._worksheet_path else content
            )
