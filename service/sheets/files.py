"""Reads a teacher's file of any kind, and writes the same kind back.

A workbook is opened or saved in a process of its own. A library takes seconds over a large one, in
a single step that would hold up the hints of the pool. A small one can also state a range of a
billion cells, so time and memory are limited.
"""

import io
import multiprocessing
import os
import sys
import zipfile
from importlib import import_module
from typing import Any

import psutil

from service.sheets.grid import DAMAGED, Additions, FileKind, Grid, SheetError, Source
from service.sheets.text_files import read_text_file, write_text_file

_SECONDS, _MEMORY = 60, 400 << 20
_TOO_LARGE = "The workbook is too large to open. Copy the answers into a new one."

MAX_FILE, MAX_UNPACKED = 5 << 20, 20 << 20

MEDIA: dict[FileKind, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
}


def _work(sender: Any, function: str, arguments: tuple[object, ...]) -> None:
    run, this = getattr(import_module(".workbooks", __package__), function), psutil.Process()
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":
        this.rlimit(psutil.RLIMIT_AS, (this.memory_info().vms + _MEMORY,) * 2)
    try:
        sender.send(run(*arguments))
    except SheetError as error:
        sender.send(error)
    except MemoryError:
        os._exit(1)


def _run_apart(function: str, *arguments: object) -> Any:
    """Runs a function of `workbooks` in a new process, and returns its result.

    The function is given by name so that this process never imports the workbook libraries.
    """
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(sender, function, arguments), daemon=True)
    with receiver:
        with sender:
            process.start()
        try:
            result = receiver.recv() if receiver.poll(_SECONDS) else SheetError(_TOO_LARGE)
        except (EOFError, BrokenPipeError):
            result = SheetError(_TOO_LARGE)
        finally:
            process.kill()
            process.join()
    if isinstance(result, SheetError):
        raise result
    return result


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
    grid: Grid = _run_apart("read_workbook", source, kind)
    if most_lines and len(grid.rows) > most_lines:
        raise SheetError(f"The sheet has more than {most_lines:,} rows.")
    return grid


def write_grid(source: Source, grid: Grid, added: Additions) -> bytes:
    """Returns the file that the grid was read from, with the additions. Raises SheetError."""
    if grid.kind == "csv":
        return write_text_file(grid, added)
    file: bytes = _run_apart("write_workbook", source, grid, added)
    return file


def how_read(grid: Grid) -> list[str]:
    """Returns a sentence on any guess made in reading: an encoding, or one tab of several."""
    if others := [f"“{tab}”" for tab in grid.tabs if tab != grid.tab]:
        return [f"Only the tab “{grid.tab}” is read, and not {', '.join(others)}."]
    if grid.encoding and not grid.encoding.startswith("utf"):
        return [f"The file is read as {grid.encoding}, so see that its names look right."]
    return []
