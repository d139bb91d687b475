"""Proposes the columns of a sheet that has a question in each row."""

import re

from molscrabble.marking import Grade
from service.schemas.marks import AnswerKind, Basis
from service.sheets.columns import Columns, Pair
from service.sheets.contents import Content, Contents
from service.sheets.grid import Grid
from service.sheets.header import last_title
from service.sheets.headings import PAIRED, Role, role_of
from service.sheets.layouts import Layout, Proposal, Task, columns_in_words
from service.sheets.subjects import titles_of

_SPARE = (Role.PUPIL, Role.ASIDE, None)


def _columns(grid: Grid, header: int, contents: Contents) -> Columns:
    texts = dict(enumerate(grid.sample(header)))
    roles = {column: role_of(grid.cell(header, column)) for column in texts}
    for column, cells in texts.items():
        if not header and any(cells) and set(Grade).issuperset(filter(None, cells)):
            roles |= {c: Role.KEY for c in range(column, column + 3) if c in roles}  # our marks
    return Columns(roles, contents.in_columns(texts))


def _task(pair: Pair, written: AnswerKind) -> Task:
    asked, column = pair if written is AnswerKind.FORMULAS else pair[::-1]
    return Task(column, asked, written)


def _likeliest(
    columns: Columns, names: int | None, formulas: int | None
) -> tuple[Pair, list[int]] | None:
    """Returns the best pair, trying well-headed columns first, and the columns it came from.

    Other columns are tried too, since "Name" may head the pupils and not the substances.
    """
    pools = (columns.of(*PAIRED), columns.of(*PAIRED, *_SPARE), list(columns.roles))
    found = [(pair, pool) for pool in pools if (pair := columns.best(pool, names, formulas))]
    agreeing = (each for each in found[:2] if columns.agreement(each[0]))
    return next(agreeing, found[0] if found else None)


def _mark_book(
    columns: Columns, pair: Pair, rivals: tuple[list[int], list[int]]
) -> tuple[Task, ...]:
    """Returns a task for each pupil, if several columns answer one column of questions."""
    if all(rivals):
        return ()
    written = AnswerKind.NAMES if rivals[0] else AnswerKind.FORMULAS
    task = _task(pair, written)
    pupils = sorted(c for c in (task.column, *rivals[0], *rivals[1]) if columns.roles[c] in _SPARE)
    is_book = len(pupils) > 1 and task.asked in columns.of(*PAIRED)
    return tuple(task._replace(column=column) for column in pupils) if is_book else ()


def _doubt(grid: Grid, header: int, columns: Columns, pair: Pair, is_headed: bool) -> str:
    """Returns why even the best pair may not be names and their formulas, or ""."""
    if not grid.filled(header):
        return "No answers are found in the sheet."
    is_chance = columns.roles[pair.names] is Role.PUPIL and not columns.agreement(pair)  # Ruby
    if is_chance or not (is_headed or columns.is_plausible(pair)):
        return "No two columns clearly hold names and formulas."
    is_of_another = re.search(r"(?i)\b(?:of|for)\b", grid.cell(header, pair.formulas))
    if is_of_another and columns.is_plausible(pair) and not columns.agreement(pair):
        where = columns_in_words(grid, header, [pair.formulas])
        return f"The formulas in {where} seem to be those of other substances than are named."
    return ""


def _is_carried(grid: Grid, header: int, task: Task, contents: Contents) -> bool:
    """Returns whether many rows take their question from above, as below a merged cell."""
    assert isinstance(task.asked, int)
    sample, above, fits = grid.sample(header), Content(), []
    for question, answer in zip(sample[task.asked], sample[task.column], strict=True):
        if question:
            above = contents[question]
        elif answer:
            own = contents[answer].named | contents[answer].written
            fits.append(bool(own) and own == above.named | above.written)
    return grid.width > 2 and 3 * len(fits) >= len(sample[0]) > 0 and 2 * sum(fits) >= len(fits)


def table_at(
    grid: Grid,
    header: int | None,
    stated: tuple[int | None, int | None],
    written: AnswerKind | None,
    contents: Contents,
) -> Proposal:
    """Proposes the table below a header row. `stated` are the teacher's columns, names first."""
    columns = _columns(grid, header or 0, contents)
    if not (found := _likeliest(columns, *stated)):
        layout = Layout(header or 0, (Task(0, 0, AnswerKind.FORMULAS),))
        doubt = "A sheet needs a column of names and another of formulas."
        return Proposal(layout, Basis.CONTENTS, doubt=doubt)
    pair, peers = found
    is_headed = peers == columns.of(*PAIRED)
    if header is None:
        header = last_title(grid, pair, contents)
        columns = columns._replace(held=contents.in_columns(dict(enumerate(grid.sample(header)))))
    if stated == (None, None) and len(pairs := columns.side_by_side()) > 1:
        tasks = tuple(_task(each, written or columns.written(each)[0]) for each in pairs)
        return Proposal(Layout(header, tasks), Basis.HEADINGS)

    names, formulas = columns.rivals(pair, peers)
    rivals = names if stated[0] is None else [], formulas if stated[1] is None else []
    if header and any(rivals) and (tasks := _mark_book(columns, pair, rivals)):
        used = {column for task in tasks for column in task[:2]}
        left = [c for c in columns.of(*PAIRED, None) if c not in used and grid.cell(header, c)]
        remark = f"Not marked: {columns_in_words(grid, header, left)}."
        return Proposal(Layout(header, tasks), Basis.CONTENTS, (remark,) if left else ())

    doubt = _doubt(grid, header, columns, pair, is_headed) if None in stated else ""
    if any(rivals):
        where = columns_in_words(grid, header, sorted({*pair, *rivals[0], *rivals[1]}))
        doubt = f"It isn't clear which two are meant, of {where}."
    guess, is_told = columns.written(pair)
    is_naming = re.match(r"(?i)\W*nam(?:e the|ing)", titles_of(grid, header))
    if is_naming and columns.roles[pair.formulas] is not Role.ANSWER:
        guess, is_told = AnswerKind.NAMES, False
    task = _task(pair, written or guess)
    layout = Layout(header, (task,), _is_carried(grid, header, task, contents))
    is_sure = is_headed and (written or is_told) and not (doubt or layout.carried)
    basis = Basis.HEADINGS if None in stated else Basis.REQUEST
    return Proposal(layout, basis if is_sure else Basis.CONTENTS, doubt=doubt)
