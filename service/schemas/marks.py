"""A sheet of pupils' answers, and its marks."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Base64Bytes, ConfigDict, Field, model_validator

from molscrabble.marking import Mark, Subject
from molscrabble.messages.common import Body, Strict, refusal

Label = Annotated[str, Field(min_length=1, max_length=300)]
Index = Annotated[int, Field(ge=0, le=10**6)]
LayoutKind = Literal["table", "form", "mark_book"]


class AnswerKind(StrEnum):
    """What the pupils wrote."""

    FORMULAS = "formulas"
    NAMES = "names"


class Basis(StrEnum):
    """What settled a layout."""

    REQUEST = "request"
    HEADINGS = "headings"
    CONTENTS = "contents"


class SheetRequest(Strict):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "Name,Formula\nsodium oxide,NaO2"}]}
    )

    text: str | None = None
    """The sheet as CSV or with tabs, of up to 600 rows of answers."""
    file: Base64Bytes | None = None
    """In place of `text`, the bytes of a CSV, .xlsx or .ods file, in Base64."""
    encoding: Label | None = None
    """That of a CSV `file`, such as `windows-1250`. By default it is Unicode or windows-1252."""
    tab: Label | None = None
    """The tab of a workbook. By default the first that holds anything."""
    name_column: Label | Index | None = None
    """The heading of the substances' names, or their index in a row."""
    formula_column: Label | Index | None = None
    """The same for the formulas."""
    header_row: Index | None = None
    """The number of the row of headings, from 1. It is 0 if there is none."""
    answers: AnswerKind | None = None
    """Which of the two columns the pupils wrote."""
    subject: Subject | None = None
    """What a name asks for: any formula of the substance, its ion, its symbol or its structure."""

    @model_validator(mode="after")
    def _has_one_sheet(self) -> Self:
        if (self.text is None) == (self.file is None):
            raise refusal("missing_field", "text: Give either this field or file")
        return self


class SheetQuery(Strict):
    format: Literal["json", "csv", "file"] = "json"
    """`file` gives the sheet back with its marks, as the kind of file that it was. `csv` does so
    as CSV, whatever it was."""


class MarkedAnswer(Body):
    question: int
    """The index of its question in `questions`."""
    column: int
    """Its index in `cells`."""
    answer: str
    """What the pupil wrote."""
    mark: Mark
    """Its mark."""


class ProposedRow(Body):
    number: int
    """The row's number in a workbook, or its line in a text, from 1."""
    cells: list[str]
    """The row as it was given."""


class SheetRow(ProposedRow):
    mark: Mark | None
    """The mark of a row that has one answer. Null for a heading, or where there are several."""
    answers: list[MarkedAnswer]
    """Each of the row's answers. A form has one for each question."""
    total: int | None
    """How many of them are right. Null for a title or a heading."""


class QuestionTally(Body):
    given: str
    """The name or the formula that was given."""
    right_form: str
    """The right answer. Empty if the question is not understood."""
    right: int
    """How many answers are right."""
    wrong: int
    """How many are wrong or missing."""
    commonest_wrong: str | None
    """The wrong answer that was written most often, if any was written."""
    times: int
    """How often that was."""


class LayoutBody(Body):
    kind: LayoutKind
    """A table has a question in each row. So has a mark book, with a column for each pupil. A form
    has a row for each pupil, and a question in each heading."""
    basis: Basis
    """What settled the layout. With `contents` it is a proposal, which a person should confirm."""
    description: str
    """In English, which columns are marked against which, and any that were passed over."""
    name_column: int
    """The index of the names in `cells`. Of several, the first."""
    formula_column: int
    """The index of the formulas in `cells`. Of several, the first."""
    answer_columns: list[int]
    """The indexes of all the columns that are marked."""
    pupil_columns: list[int]
    """The indexes of the cells that say whose row it is."""
    header_row: int
    """The `number` of the last row that holds no answers, or 0."""
    answers: AnswerKind
    """What the pupils wrote. Of several columns, for the first."""
    subject: Subject
    """What a name asks for. Of several columns, for the first."""
    file_kind: Literal["csv", "xlsx", "ods"]
    """The kind of file that was read."""
    encoding: str | None
    """The encoding in which a CSV was read."""
    tab: str | None
    """The tab of a workbook that was read."""
    tabs: list[str]
    """All its tabs that hold anything."""


class ProposalBody(LayoutBody):
    doubt: str | None
    """Why the sheet is not marked unless the request names its columns."""
    rows: list[ProposedRow]
    """The first rows that are not empty."""


class SheetBody(LayoutBody):
    rows: list[SheetRow]
    """Every row that is not empty, in order."""
    questions: list[QuestionTally]
    """How the class did on each question."""
