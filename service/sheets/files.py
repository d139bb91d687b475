"""Reads a teacher's file of any kind, and writes the same kind back."""

import io
import zipfile

from service.sheets.apart import run_apart
from service.sheets.grid import DAMAGED, Additions, FileKind, Grid, SheetError, Source
from service.sheets.text_files import read_text_file, write_text_file

MAX_FILE, MAX_UNPACKED = 5 << 20, 20 << 20

MEDIA: dict[FileKind, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
}


def kind_of(data: bytes) -> FileKind:
    """Returns a file's kind from its bytes. Raises SheetError if it is damaged or too large."""
    if len(data) > MAX_FILE:
        raise SheetError(f"The file is over the limit of {MAX_FILE >> 20} MB.")
    if not data.startswith(b"PK\x03\x04"):
        return "csv"
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise SheetError(DAMAGED) from None
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise SheetError(f"The workbook unpacks to over the limit of {MAX_UNPACKED >> 20} MB.")
    if any(part.filename == "xl/workbook.xml" for part in parts):
        return "xlsx"
    if any(part.filename == "content.xml" for part in parts):
        return "ods"
    raise SheetError("This is no .xlsx or .ods workbook. Save it as one, or as CSV UTF-8.")


def read_grid(source: Source, most_lines: int | None = None) -> Grid:
    """Returns the file's rows. Raises SheetError."""
    if (kind := kind_of(source.data)) == "csv":
        return read_text_file(source, most_lines)
    grid: Grid = run_apart("read_workbook", source, kind)
    if most_lines and len(grid.rows) > most_lines:
        raise SheetError(f"The sheet has more than {most_lines:,} rows.")
    return grid


def write_grid(source: Source, grid: Grid, added: Additions) -> bytes:
    """Returns the file that the grid was read from, with the additions. Raises SheetError."""
    if grid.kind == "csv":
        return write_text_file(grid, added)
    file: bytes = run_apart("write_workbook", source, grid, added)
    return file


def how_read(grid: Grid) -> list[str]:
    """Returns a sentence on any guess made in reading: an encoding, or one tab of several."""
    if others := [f"“{tab}”" for tab in grid.tabs if tab != grid.tab]:
        return [f"Only the tab “{grid.tab}” is read, and not {', '.join(others)}."]
    if grid.encoding and not grid.encoding.startswith("utf"):
        return [f"The file is read as {grid.encoding}, so see that its names look right."]
    return []
