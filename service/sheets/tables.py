"""Weighs which columns hold the names and the formulas, in a sheet with a question in each row."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from molscrabble.marking import Grade
from service.schemas.marks import AnswerKind, Basis
from service.sheets.contents import Content, Contents
from service.sheets.grid import Grid
from service.sheets.header import last_title
from service.sheets.headings import PAIRED, Role, role_of
from service.sheets.layouts import Layout, Proposal, Task, columns_in_words

_SPARE = (Role.PUPIL, Role.ASIDE, None)  # such a column may be needed all the same

_MOST_WEIGHED = 20


class Pair(NamedTuple):
    names: int
    formulas: int


class Columns(NamedTuple):
    """Each column's role by its heading, and a sample of its contents."""

    roles: Mapping[int, Role | None]
    held: Mapping[int, Sequence[Content]]

    def agreement(self, pair: Pair) -> int:
        """Counts the rows whose formula has the name's elements, as most wrong answers do."""
        rows = zip(self.held[pair.names], self.held[pair.formulas], strict=True)
        return sum(bool(name.named) and name.named == formula.written for name, formula in rows)

    def _names(self, column: int) -> int:
        return sum(content.is_like_name for content in self.held[column])

    def _formulas(self, column: int) -> int:
        return sum(bool(content.written) + content.is_compound for content in self.held[column])

    def fit(self, pair: Pair) -> tuple[int, int]:
        return self.agreement(pair), self._names(pair.names) + self._formulas(pair.formulas)

    def is_plausible(self, pair: Pair) -> bool:
        return bool(self._names(pair.names) and self._formulas(pair.formulas))

    def of(self, *roles: Role | None) -> list[int]:
        """Returns the columns that have any of these roles."""
        return [column for column, own in self.roles.items() if own in roles]

    def side_by_side(self) -> list[Pair]:
        """Returns each pair of neighbouring columns that holds questions and their answers."""
        pairs: list[Pair] = []
        for left, right in pairwise(self.of(*PAIRED)):
            is_new = not pairs or left not in pairs[-1]
            is_asked = self.roles[left] is not Role.ANSWER
            pair = max(Pair(left, right), Pair(right, left), key=self.fit)
            is_told = (self.roles[left], self.roles[right]) == (Role.QUESTION, Role.ANSWER)
            if is_new and is_asked and (is_told or self.is_plausible(pair)):
                pairs.append(pair)
        return pairs

    def _likeliest(self, among: Sequence[int], count: Callable[[int], int]) -> list[int]:
        """Returns the columns with the highest counts, since a wide sheet has too many pairs."""
        return sorted(among, key=lambda column: (-count(column), column))[:_MOST_WEIGHED]

    def best(self, among: Sequence[int], names: int | None, formulas: int | None) -> Pair | None:
        """Returns the pair that fits best, of those that the headings and given columns allow."""
        answers, headed = self.of(Role.ANSWER), self.of(Role.FORMULA)
        needed = answers or headed  # one of them is used
        for_names = self._likeliest([c for c in among if c not in headed], self._names)
        for_formulas = self._likeliest(among, self._formulas)
        pairs = [
            Pair(name, formula)
            for name in (for_names if names is None else [names])
            for formula in (for_formulas if formulas is None else [formulas])
            if name != formula
            and (names is not None or not (name in answers and formula in answers))
            and (not needed or formulas is not None or name in needed or formula in needed)
        ]

        def merit(pair: Pair) -> tuple[object, ...]:
            is_asked = self.roles[pair.names] in (Role.SUBSTANCE, Role.QUESTION)
            is_headed = self.roles[pair.formulas] in (Role.FORMULA, Role.ANSWER)
            is_next = pair.formulas == pair.names + 1
            return self.fit(pair), is_headed, is_asked, is_next, -pair.names, -pair.formulas

        return max(pairs, key=merit, default=None)

    def _is_close(self, other: Pair, pair: Pair) -> bool:
        """Returns whether another pair agrees nearly as well, and not by chance (a grade C)."""
        agreement, formulas = self.agreement(other), self.held[other.formulas]
        is_no_chance = 2 * agreement > len(formulas) or any(c.is_compound for c in formulas)
        return is_no_chance and 3 * agreement >= max(self.agreement(pair), 1)

    def _has_compounds(self, column: int) -> bool:
        compounds = [content for content in self.held[column] if content.is_compound]
        is_one_code = len(set(compounds)) == 1 and not compounds[0].is_faultless  # class 9C2
        return 3 * len(compounds) >= len(self.held[column]) and not is_one_code

    def rivals(self, pair: Pair, peers: Sequence[int]) -> tuple[list[int], list[int]]:
        """Returns the other columns that could be the names, and those that could be formulas.

        `peers` are columns with headings as good as the pair's, and need less evidence.
        """
        others = [c for c in self.of(*PAIRED, *_SPARE) if c not in pair]

        def is_rival(other: Pair, column: int) -> bool:
            is_level = self.is_plausible(other) and self.fit(other) >= self.fit(pair)
            return self._is_close(other, pair) or (column in peers and is_level)

        names = [c for c in others if is_rival(Pair(c, pair.formulas), c)]
        formulas = [
            c
            for c in others
            if is_rival(Pair(pair.names, c), c) or (c in peers and self._has_compounds(c))
        ]
        least = max(self.agreement(pair), 1)
        beside = (Pair(*two) for two in pairwise(others))  # a second table
        names += [c for two in beside if 3 * self.agreement(two) >= least for c in two]
        return names, formulas

    def written(self, pair: Pair) -> tuple[AnswerKind, bool]:
        """Returns what the pupils wrote, and whether the headings or their order settle that."""
        names, formulas = self.roles[pair.names], self.roles[pair.formulas]
        if formulas in (Role.ANSWER, Role.PUPIL) or names is Role.QUESTION:
            return AnswerKind.FORMULAS, True
        if names in (Role.ANSWER, Role.PUPIL) or formulas is Role.QUESTION:
            return AnswerKind.NAMES, True
        if pair.names < pair.formulas:
            return AnswerKind.FORMULAS, True
        # A teacher's questions have no faults, and come again for each pupil.
        by_names, by_formulas = (
            (sum(c.is_faultless for c in self.held[column]), -len(set(self.held[column])))
            for column in pair
        )
        return AnswerKind.NAMES if by_formulas > by_names else AnswerKind.FORMULAS, False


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
        header = last_title(grid, *pair, contents)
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
    is_naming = re.match(r"(?i)\W*nam(?:e the|ing)", grid.titles(header))
    if is_naming and columns.roles[pair.formulas] is not Role.ANSWER:
        guess, is_told = AnswerKind.NAMES, False
    task = _task(pair, written or guess)
    layout = Layout(header, (task,), _is_carried(grid, header, task, contents))
    is_sure = is_headed and (written or is_told) and not (doubt or layout.carried)
    basis = Basis.HEADINGS if None in stated else Basis.REQUEST
    return Proposal(layout, basis if is_sure else Basis.CONTENTS, doubt=doubt)
