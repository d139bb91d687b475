"""Marks a sheet that has a column of names and one of pupils' formulas, and gives it back."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from cache.layered import LayeredLexicon
from molscrabble.lookup.meaning import meaning_of
from molscrabble.marking import Mark
from molscrabble.marking import mark_formula as mark
from service.notebook.formats import write_csv
from service.sheets.lists import ListError, is_compound, read_rows, tidy_cell

_SAMPLE, _MOST_COLUMNS = 12, 60
_ADDED = ("mark", "right formula", "why")


class MarkedRow(NamedTuple):
    cells: list[str]
    mark: Mark | None  # None for a title or a heading


class MarkedSheet(NamedTuple):
    rows: list[MarkedRow]
    name_column: int
    formula_column: int

    def as_csv(self) -> str:
        """The added columns are headed in the last row above the answers, if there is one."""
        first = next(place for place, row in enumerate(self.rows) if row.mark)
        return write_csv(
            (*row.cells, *(row.mark or (_ADDED if place == first - 1 else ())))
            for place, row in enumerate(self.rows)
        )


def _column(
    rows: list[list[str]],
    heading: str | None,
    fits: Callable[[str], bool],
    what: str,
    other: int | None = None,
) -> tuple[int, int]:
    """The column, and the first row below its heading where one is named."""
    if heading is not None:
        wanted = heading.strip().casefold()
        for place, row in enumerate(rows):
            if wanted in (folded := [cell.casefold() for cell in row]):
                return folded.index(wanted), place + 1
        raise ListError(f"No column is headed {heading!r}.")
    sample = rows[: _SAMPLE // 2] + rows[_SAMPLE // 2 :][-_SAMPLE // 2 :]
    columns = [column for column in range(len(rows[0])) if column != other]
    counts = {column: sum(fits(row[column]) for row in sample) for column in columns}
    most = max(counts.values(), default=0)
    if not most:
        raise ListError(f"No column holds {what}. Name it by its heading.")
    if sum(2 * count > most for count in counts.values()) > 1:
        raise ListError(f"More than one column holds {what}. Name the one to use by its heading.")
    return max(counts, key=counts.__getitem__), 0


def mark_sheet(
    data: bytes,
    lexicon: LayeredLexicon,
    names: str | None = None,
    formulas: str | None = None,
    most_rows: int | None = None,
) -> MarkedSheet:
    """`names` and `formulas` are headings. Without them each column is found by what it holds."""
    rows = list(read_rows(data, tidy=str.strip).values())
    width = max(map(len, rows), default=0)
    if width < 2:
        raise ListError("A sheet needs a column of names and a column of formulas.")
    if width > _MOST_COLUMNS or len(rows) > (most_rows or len(rows)):
        limit = f"{_MOST_COLUMNS} columns" if width > _MOST_COLUMNS else f"{most_rows} rows"
        raise ListError(f"The sheet has more than {limit}.")
    rows = [row + [""] * (width - len(row)) for row in rows]

    @cache
    def is_name(text: str) -> bool:
        return (
            len(text) > 2
            and not is_compound(text, lexicon)
            and bool(meaning_of(tidy_cell(text), lexicon))
        )

    asked, below = _column(rows, names, is_name, "the substances' names")
    given, start = _column(
        rows, formulas, lambda text: is_compound(text, lexicon), "formulas", asked
    )
    if asked == given:
        raise ListError("The names and the formulas must be in two columns.")
    answers = (
        n for n, row in enumerate(rows) if is_name(row[asked]) or is_compound(row[given], lexicon)
    )
    start = max(below, start) or next(answers, len(rows))
    marked = cache(lambda name, text: mark(tidy_cell(name), tidy_cell(text), lexicon))
    done = [
        MarkedRow(
            row,
            marked(row[asked], row[given]) if n >= start and (row[asked] or row[given]) else None,
        )
        for n, row in enumerate(rows)
    ]
    if not any(row.mark for row in done):
        raise ListError("The sheet holds no answers.")
    return MarkedSheet(done, asked, given)
