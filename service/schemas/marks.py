"""A sheet of pupils' answers, and its marks."""

from typing import Annotated, Literal, Self

from pydantic import Base64Bytes, ConfigDict, Field, model_validator

from molscrabble.marking import Grade
from molscrabble.schemas.common import Body, Strict, refusal

MOST_ROWS = 600

Heading = Annotated[str, Field(min_length=1, max_length=200)]


class SheetRequest(Strict):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "sodium oxide,NaO2"}]})

    text: str | None = None
    """The sheet as CSV or with tabs, of up to 600 rows."""
    file: Base64Bytes | None = None
    """In place of `text`, a file's bytes in Base64, in any encoding that `check --file` reads."""
    name_column: Heading | None = None
    """The heading of the substances' names. By default the column is found by what it holds."""
    formula_column: Heading | None = None
    """The same for the pupils' formulas."""

    @model_validator(mode="after")
    def _has_one_sheet(self) -> Self:
        if (self.text is None) == (self.file is None):
            raise refusal("missing_field", "text: Give either this field or file")
        return self


class SheetQuery(Strict):
    format: Literal["json", "csv"] = "json"
    """`csv` gives the sheet back with three more columns."""


class MarkBody(Body):
    outcome: Grade
    """`unmarked` means that the name is unknown or has several meanings."""
    right_form: str
    """The formula that the name has, as text for a lookup. Empty if it has none."""
    why: str
    """Why the answer is not right. Empty if it is."""


class SheetRow(Body):
    cells: list[str]
    """The row as it was given."""
    mark: MarkBody | None
    """Null for a title or a heading."""


class SheetBody(Body):
    rows: list[SheetRow]
    """Every row that is not empty, in order."""
    name_column: int
    """The index of the names in `cells`."""
    formula_column: int
    """The index of the formulas in `cells`."""
