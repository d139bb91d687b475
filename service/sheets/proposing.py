"""Works out a sheet's layout: by what the teacher says, by its headings, or by its contents."""

import re
from collections.abc import Sequence

from chem.core.elements import METALS
from molscrabble.marking import Subject
from service.sheets.columns import Columns, Pair
from service.sheets.contents import Contents
from service.sheets.forms import form_at
from service.sheets.grid import MOST_COLUMNS, Grid, SheetError, letter
from service.sheets.headings import Role, is_heading, role_of, subject_in
from service.sheets.layouts import (
    Basis,
    Choice,
    Form,
    Proposal,
    Table,
    Written,
    column_in_words,
)

_TOP, _SAMPLE = 12, 24  # rows that are searched for headings, and that stand for the rest
_PAIRED = (Role.SUBSTANCE, Role.NAME, Role.QUESTION, Role.FORMULA, Role.ANSWER)
_GRADES = {"right", "wrong", "unmarked"}


def _filled(grid: Grid, below: int = 0) -> list[int]:
    return [number for number, cells in grid.rows.items() if cells and number > below]


def _sample(grid: Grid, below: int) -> list[int]:
    """The first rows and the last. Every nth would keep meeting the same question."""
    rows = _filled(grid, below)
    return rows[: _SAMPLE // 2] + rows[_SAMPLE // 2 :][-_SAMPLE // 2 :]


def _texts(grid: Grid, row: int) -> list[str]:
    return [grid.cell(row, column) for column in range(len(grid.rows.get(row, ())))]


def _columns_headed(grid: Grid, row: int, heading: str) -> list[int]:
    wanted = heading.casefold().split()
    return [c for c, text in enumerate(_texts(grid, row)) if text.casefold().split() == wanted]


def _stated_header(grid: Grid, choice: Choice) -> int | None:
    """The row that the teacher gives, or the first that has each heading that they give."""
    if choice.header_row is not None:
        return choice.header_row
    headings = [text for text in choice[:2] if isinstance(text, str)]
    rows = _filled(grid) if headings else []
    for heading in headings:
        if not (rows := [row for row in rows if _columns_headed(grid, row, heading)]):
            raise SheetError(f"No column is headed {heading!r}.")
    return rows[0] if rows else None


def _stated_column(grid: Grid, header: int, column: str | int | None) -> int | None:
    if isinstance(column, str):
        found = _columns_headed(grid, header, column)
        if len(found) != 1:
            raise SheetError(f"{'More than one' if found else 'No'} column is headed {column!r}.")
        return found[0]
    if column is not None and column >= grid.width:
        raise SheetError(f"The sheet has no column {letter(column)}.")
    return column


def _is_answered(texts: Sequence[str], contents: Contents) -> bool:
    """Whether a row has a name and a formula that share an element, as no title has."""
    contents.examine(texts)
    held = [contents[text] for text in texts]
    named = frozenset[str]().union(*(content.named for content in held))
    return any(
        content.written & named or (content.is_compound and any(c.is_like_name for c in held))
        for content in held
    )


def _is_even(texts: Sequence[str]) -> bool:
    """Whether the cells open in one letter case, as headings do, and "Ada, salt" doesn't."""
    return len({text[0].isupper() for text in texts if text[:1].isalpha()}) < 2


def _found_header(grid: Grid, contents: Contents) -> Proposal | int:
    """A form, or else the row with most headings above the first answer, or 0."""
    header, most = 0, 0
    for row in _filled(grid)[:_TOP]:
        texts = _texts(grid, row)
        if len(texts) == grid.width == 1 or sum(map(bool, texts)) > 1:
            if form := form_at(grid, row, _sample(grid, row), contents):
                return form
            if _is_answered([text for text in texts if not is_heading(text)], contents):
                break
            # A pupil's row may hold one such word, as in "Ada, salt, NaCl".
            has_formula = any(contents[text].is_compound for text in texts)
            roles = [role_of(t) for t in texts if is_heading(t) or not contents[t].is_like_name]
            count = sum(2 - (role in (Role.PUPIL, Role.ASIDE)) for role in roles if role)
            if count > max(most, 2 * (has_formula or not _is_even(texts))):
                header, most = row, count
            if sum(role_of(text) in _PAIRED for text in texts if is_heading(text)) > 1:
                return row  # a question in a cell below it is that row's, and no heading
    return header


def _columns(grid: Grid, header: int, contents: Contents) -> Columns:
    sample = _sample(grid, header)
    texts = {c: [grid.cell(row, c) for row in sample] for c in range(grid.width)}
    roles = {column: role_of(grid.cell(header, column)) for column in texts}
    for column, cells in texts.items():
        if not header and any(cells) and _GRADES.issuperset(filter(None, cells)):
            roles |= {c: Role.ASIDE for c in range(column, column + 3) if c in roles}  # our marks
    contents.examine(text for cells in texts.values() for text in cells)
    return Columns(roles, {c: [contents[text] for text in cells] for c, cells in texts.items()})


def _last_title(grid: Grid, pair: Pair, contents: Contents) -> int:
    """The last of the first rows that have no trace of a name or a formula, or 0.

    Of those that fill both columns only one is passed, as headings in another language.
    """
    last = 0
    for row in _filled(grid)[:_TOP]:
        name, formula = grid.cell(row, pair.names), grid.cell(row, pair.formulas)
        if contents[formula].written or contents.may_be_name(name):
            break
        if name and formula:
            is_word = not re.search("[0-9]|[a-z][A-Z]", formula)
            return row if is_word and _is_even(_texts(grid, row)) else last
        last = row
    return last


def _implied_subject(
    titles: str, asked: Sequence[str], answered: Sequence[str], contents: Contents
) -> Subject | None:
    """Ions or symbols, where every question fits that and something speaks for it."""
    contents.examine(asked)
    questions = {text: contents[text] for text in asked if contents[text].named}
    elements = [c.named for c in questions.values() if len(c.named) == 1 and not c.is_ion]
    ions = sum(content.is_ion for content in questions.values())
    # Beside "sodium ion", plain "sodium" is the metal.
    is_qualified = any(re.search(r"(?i)\b(?:ion|atom|gas|metal|molecule)", t) for t in questions)
    if is_qualified or not elements or len(elements) + ions < len(questions):
        return None
    if all(symbols <= METALS | {"H"} for symbols in elements):
        is_charged = 2 * sum(bool(re.search("[+⁺]", text)) for text in answered) > len(answered)
        if ions or subject_in(titles) is Subject.IONS or (is_charged and len(questions) > 1):
            return Subject.IONS
    metals = sum(symbols <= METALS for symbols in elements)
    is_mixed = 0 < metals < len(elements)
    return Subject.SYMBOLS if not ions and (is_mixed or subject_in(titles)) else None


def _titles(grid: Grid, header: int) -> str:
    above = (text for row in grid.rows if row < header for text in grid.rows[row])
    return " ".join([*above, grid.tab or ""])[:1000]


def _with_subject(table: Table, grid: Grid, contents: Contents) -> tuple[Table, bool]:
    """The table with its subject, and whether that is more than a guess."""
    name, formula = (grid.cell(table.header_row, column) for column in table[1:3])
    says_formula = role_of(formula) is Role.FORMULA
    if stated := subject_in(f"{name} {formula}"):
        return table._replace(subject=stated), True
    if table.answers is Written.NAMES:
        return table, True
    asked, answered = (
        [grid.cell(row, column) for row in _sample(grid, table.header_row)] for column in table[1:3]
    )
    titles = _titles(grid, table.header_row) + " symbols" * name.lower().startswith("element")
    implied = _implied_subject(titles, asked, answered, contents)
    if implied is None or (implied is Subject.SYMBOLS and says_formula):
        return table, True
    return table._replace(subject=implied), False


def _table(grid: Grid, header: int, choice: Choice, contents: Contents) -> Proposal:
    names, formulas = (_stated_column(grid, header, column) for column in choice[:2])
    columns = _columns(grid, header, contents)
    among, others = columns.labelled(), columns.unlabelled()
    pair, widest = (columns.best(pool, names, formulas) for pool in (among, among + others))
    if widest is None:
        table = Table(header, 0, 0, Written.FORMULAS, Subject.SUBSTANCES)
        doubt = "A sheet needs a column of names and another of formulas."
        return Proposal(table, Basis.CONTENTS, doubt=doubt)
    # "Name" may head the pupils, with the substances under a heading that says nothing.
    is_headed = pair is not None and not (columns.agreement(widest) > 0 == columns.agreement(pair))
    if pair is None or not is_headed:
        pair, among, others = widest, among + others, []
    if choice.header_row is None and not header:
        header = _last_title(grid, pair, contents)
        columns = columns._replace(held=_columns(grid, header, contents).held)
    if not _filled(grid, header):
        return Proposal(
            Table(header, *pair, Written.FORMULAS, Subject.SUBSTANCES),
            Basis.CONTENTS,
            doubt="No answers are found in the sheet.",
        )

    def in_words(found: Sequence[int]) -> str:
        return ", ".join(column_in_words(grid, header, column) for column in found)

    doubt = ""
    if rivals := columns.rivals(pair, among, names is None, formulas is None):
        doubt = f"It isn't clear which two columns are meant: {in_words(sorted([*pair, *rivals]))}."
    elif not (is_headed or columns.is_plausible(pair)):
        doubt = "No two columns clearly hold names and formulas."
    unused = columns.rivals(pair, others, names is None, formulas is None)
    remarks = (f"Not marked, though like the answers: column {in_words(unused)}.",) * bool(unused)

    written, is_told = (choice.answers, True) if choice.answers else columns.written(pair)
    table, is_sure = Table(header, *pair, written, choice.subject or Subject.SUBSTANCES), True
    if not choice.subject:
        table, is_sure = _with_subject(table, grid, contents)
    if not (is_headed and is_told and is_sure) or unused or doubt:
        return Proposal(table, Basis.CONTENTS, remarks, doubt)
    return Proposal(table, Basis.HEADINGS if None in (names, formulas) else Basis.REQUEST)


def _narrowed(found: Proposal, grid: Grid, choice: Choice, contents: Contents) -> Proposal:
    """A form with the column and the subject that the teacher gives, or the subject it implies."""
    form = found.layout
    assert isinstance(form, Form)
    questions, basis = form.questions, found.basis
    if (column := _stated_column(grid, form.header_row, choice.formula_column)) is not None:
        if column not in questions:
            raise SheetError(f"The heading of column {letter(column)} holds no question.")
        questions = {column: questions[column]}
    asked = [question.given for question in questions.values()]
    subject = choice.subject
    if not subject and all(q.subject is Subject.SUBSTANCES for q in questions.values()):
        answered = [grid.cell(row, c) for row in _sample(grid, form.header_row) for c in questions]
        implied = _implied_subject(_titles(grid, form.header_row), asked, answered, contents)
        if implied is Subject.IONS:
            subject, basis = implied, Basis.CONTENTS
    if subject:
        questions = {column: q._replace(subject=subject) for column, q in questions.items()}
    return found._replace(layout=form._replace(questions=questions), basis=basis)


def propose(grid: Grid, choice: Choice, contents: Contents) -> Proposal:
    """The likeliest layout, and how sure it is. Raises SheetError if there is none."""
    if grid.width > MOST_COLUMNS:
        raise SheetError(f"The sheet has more than {MOST_COLUMNS} columns.")
    header = _stated_header(grid, choice)
    found: Proposal | int | None = header
    if header is None:
        found = _found_header(grid, contents)
    elif header in grid.rows and choice.name_column is None:
        found = form_at(grid, header, _sample(grid, header), contents) or header
    if isinstance(found, Proposal):
        if choice.name_column is None:
            return _narrowed(found, grid, choice, contents)
        found = found.layout.header_row
    return _table(grid, found or 0, choice, contents)
