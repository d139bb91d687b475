"""A teacher's file as rows of cells, whatever kind of file it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Literal, NamedTuple

MOST_COLUMNS = 250
UNCALCULATED = "=…"  # stands for a workbook's formula that was saved without its result
DAMAGED = "The workbook is damaged. Open it, and save it again."

FileKind = Literal["csv", "xlsx", "ods"]

RULE = re.compile(r"[-=_:+ ]{3,}|```\w*")  # an underline or a code fence
_SAMPLE = 12
_BULLET = re.compile(r"^(?:[0-9]+[.)]|[a-z]\)|[-*•–])\s+")


class SheetError(Exception):
    """The file can't be read as a list or a sheet. The message says why."""

    def __init__(self, message: str, setting: Literal["encoding", "tab"] | None = None) -> None:
        super().__init__(message)
        self.setting = setting  # of the source, where another value may mend it


class Source(NamedTuple):
    """A file's bytes, with the encoding or tab that the teacher chose."""

    data: bytes
    encoding: str | None = None  # of a text file
    tab: str | None = None  # of a workbook


@dataclass(frozen=True)
class Grid:
    rows: Mapping[int, Sequence[str]]  # by number, from 1. No row ends with an empty cell
    kind: FileKind = "csv"
    encoding: str | None = None
    separator: str | None = None
    tab: str | None = None
    tabs: tuple[str, ...] = ()  # all that hold anything
    reserved: int = 0  # how many columns reach to the last that is merged or hidden

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows.values()), default=0)

    def filled(self, below: int = 0) -> list[int]:
        """Returns the numbers of the rows below this one that hold anything."""
        return [number for number, cells in self.rows.items() if cells and number > below]

    def texts(self, row: int) -> list[str]:
        return list(map(tidy_cell, self.rows.get(row, ())))

    def titles(self, header: int) -> str:
        """Returns all the text above the headings, and the tab's name."""
        above = (text for row in self.rows if row < header for text in self.rows[row])
        return " ".join([*above, self.tab or ""])[:1000]

    def sample(self, below: int) -> list[list[str]]:
        """Returns each column's first and last texts. Every nth row could miss most questions."""
        rows = self.filled(below)
        rows = rows[:_SAMPLE] + rows[_SAMPLE:][-_SAMPLE:]
        return [[self.cell(row, column) for row in rows] for column in range(self.width)]

    def cell(self, row: int, column: int) -> str:
        """Returns a cell's text, tidied, or "" outside the grid."""
        cells = self.rows.get(row, ())
        return tidy_cell(cells[column]) if column < len(cells) else ""


class Additions(NamedTuple):
    """Cells to write into a grid, all from one column on."""

    column: int
    rows: Mapping[int, Sequence[str | int]]


def tidy_cell(text: str) -> str:
    """Returns the text without a bullet, and without the `="…"` by which Excel marks text."""
    return _BULLET.sub("", re.sub(r'^="(.*)"$', r"\1", text.strip())).strip()


def trimmed(cells: Sequence[str]) -> Sequence[str]:
    """Returns the row without its empty cells at the end."""
    return cells[: max((place + 1 for place, cell in enumerate(cells) if cell.strip()), default=0)]


def letter(column: int) -> str:
    """Returns a spreadsheet's letter for a column.

    >>> letter(0), letter(25), letter(26)
    ('A', 'Z', 'AA')
    """
    before, last = divmod(column, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]
