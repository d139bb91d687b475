"""Writes CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable

_NUMBER_OR_DASH = re.compile(r"\s*(?:[-+](?:[0-9]*[.,])*[0-9]+(?:[eE][-+]?[0-9]+| ?%)?|-+|\+)\s*")


def write_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """Returns the rows as text, with an apostrophe before a cell that a spreadsheet would run."""

    def inert(cell: object) -> object:
        runs = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@"))
        return f"'{cell}" if runs and not _NUMBER_OR_DASH.fullmatch(str(cell)) else cell

    text = io.StringIO()
    text.write("\ufeff")  # tells Excel that this is UTF-8
    csv.writer(text, delimiter=separator).writerows(map(inert, row) for row in rows)
    return text.getvalue()
