"""Reads a teacher's list of formulas by the rule in docs/sheets.md."""

import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from chem.core.substance import Lexicon
from molscrabble.marking.compounds import formula_in, is_compound
from service.sheets.grid import RULE, Grid, SheetError

_SAMPLE = 200  # cells that are searched for titles and for the formula columns
_HEADING = re.compile(r"(?i)(?!.*mass)(?:[^\W\d]+[ _]?)?(?:f[oó]rmul(?:as?|ae|es?)|formeln?)\b\W*")
# Words with spaces between them, or one word in ordinary capitals. NaCll and Ca (OH2 are neither.
_TITLE = re.compile(r"[^(]*\w\W* .+|\W*(?:[^\W\d][^\W\dA-Z]{2,}|[^\W\da-z]{4,})(?![^\W\d_]|\().*")

_Rows = dict[int, list[str]]  # cells by line number


class Item(NamedTuple):
    line: int
    text: str


class FormulaList(NamedTuple):
    items: list[Item]
    skipped: list[Item]  # titles, comments and rows without a formula


def _is_typo(text: str, lexicon: Lexicon) -> bool:
    """Returns whether the text is one character away from a school compound, as Nacll is."""
    places = range(len(text) if re.fullmatch(r"\w.{3,8}", text) else 0)
    mended = (text[:i] + c + text[i + 1 :] for i in places for c in ("", *ascii_lowercase, *"234"))
    formulas = filter(None, (formula_in(guess.lower(), lexicon) for guess in mended))
    hills = (formula.hill for formula in formulas if len(formula.composition) > 1)
    return any(entry.common for hill in hills for entry in lexicon.entries(hill))


def _is_title(text: str, lexicon: Lexicon) -> bool:
    is_worded = bool(_TITLE.fullmatch(text))
    return is_worded and not formula_in(text, lexicon) and not _is_typo(text, lexicon)


def _items(header: list[str], columns: set[int], rows: _Rows, lexicon: Lexicon) -> Iterator[Item]:
    """Yields the cells of a table's formula columns, and compounds in columns with no heading."""
    cells = [(line, i, cell) for line, row in rows.items() for i, cell in enumerate(row) if cell]
    first = 0
    if not header:
        sample = cells[:_SAMPLE]
        readable = [(i, cell) for _, i, cell in sample if formula_in(cell, lexicon)]
        longer = [(i, cell) for i, cell in readable if len(cell) > 2 or not cell.isalpha()]
        counts = Counter(i for i, _ in longer or readable)  # grades and initials are readable too
        most = max(counts.values(), default=0)
        columns = {i for _, i, _ in sample if 2 * counts[i] >= most or len(rows) == 1}
        first = next((n for n, i, c in sample if i in columns and not _is_title(c, lexicon)), 0)
    headed = {i for i, heading in enumerate(header) if heading}
    for line, i, cell in cells:
        if (i in columns and line >= first) or (i not in headed and is_compound(cell, lexicon)):
            yield Item(line, cell)


def read_list(grid: Grid, lexicon: Lexicon, column: str | None = None) -> FormulaList:
    """Returns the formulas of a file, and the lines that were skipped. Raises SheetError."""
    tidied = {line: grid.texts(line) for line in grid.rows}
    rows = {n: row for n, row in tidied.items() if any(row) and not RULE.fullmatch("".join(row))}
    heading = re.compile(re.escape(column.strip()), re.IGNORECASE) if column else _HEADING
    tables: dict[int, tuple[list[str], set[int], _Rows]] = {0: ([], set(), {})}  # by header line
    start = 0
    for line, row in rows.items():
        columns = {i for i, cell in enumerate(row) if heading.fullmatch(cell)}
        if columns and (column or not any(is_compound(cell, lexicon) for cell in row)):
            start, tables[line] = line, (row, columns, {})
        elif not row[0].startswith("# ") and (start or not column):
            tables[start][2][line] = row
    if column and not start:
        raise SheetError(f"No column is headed {column!r}.")
    items, used = [], set()
    for line, table in tables.items():
        found = list(_items(*table, lexicon))
        texts, is_formula = [t for _, t in found[:_SAMPLE]], formula_in if line else is_compound
        # Above the last header, a table with no formula in it is a block of titles.
        if line == start or any(is_formula(t, lexicon) or _is_typo(t, lexicon) for t in texts):
            items += found
            used |= {line, *(item.line for item in found)}
    if not items:
        raise SheetError("The file holds no formulas.")
    skipped = [Item(n, " ".join(filter(None, row))) for n, row in rows.items() if n not in used]
    return FormulaList(items, skipped)
