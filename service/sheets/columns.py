"""Weighs which two columns of a table hold the names and the formulas."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from service.sheets.contents import Content
from service.sheets.headings import Role
from service.sheets.layouts import Written

_MOST_WEIGHED = 20
_NO_ANSWERS = (Role.PUPIL, Role.ASIDE)


class Pair(NamedTuple):
    names: int
    formulas: int


class Columns(NamedTuple):
    """Each column's role by its heading, and a sample of its contents."""

    roles: Mapping[int, Role | None]
    held: Mapping[int, Sequence[Content]]

    def agreement(self, pair: Pair) -> int:
        """In how many rows the formula has the name's elements, as most wrong answers still do."""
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

    def _with(self, role: Role) -> list[int]:
        return [column for column, own in self.roles.items() if own is role]

    def labelled(self) -> list[int]:
        """The columns whose headings speak of substances, formulas or answers."""
        return [c for c, role in self.roles.items() if role and role not in _NO_ANSWERS]

    def unlabelled(self) -> list[int]:
        return [column for column, role in self.roles.items() if role is None]

    def _likeliest(self, among: Sequence[int], count: Callable[[int], int]) -> list[int]:
        """A few of the columns, since a wide sheet has too many pairs to weigh them all."""
        return sorted(among, key=lambda column: (-count(column), column))[:_MOST_WEIGHED]

    def best(self, among: Sequence[int], names: int | None, formulas: int | None) -> Pair | None:
        """The pair that fits best, of those that the headings and the given columns allow."""
        answers, headed = self._with(Role.ANSWER), self._with(Role.FORMULA)
        needed = answers if answers else headed  # one of them is used
        for_names = self._likeliest([c for c in among if c not in headed], self._names)
        for_formulas = self._likeliest(among, self._formulas)
        pairs = [
            Pair(name, formula)
            for name in (for_names if names is None else [names])
            for formula in (for_formulas if formulas is None else [formulas])
            if name != formula
            and (not needed or formulas is not None or name in needed or formula in needed)
        ]

        def merit(pair: Pair) -> tuple[object, ...]:
            is_asked = self.roles[pair.names] in (Role.SUBSTANCE, Role.QUESTION)
            is_headed = self.roles[pair.formulas] in (Role.FORMULA, Role.ANSWER)
            is_next = pair.formulas == pair.names + 1
            return self.fit(pair), is_headed, is_asked, is_next, -pair.names, -pair.formulas

        return max(pairs, key=merit, default=None)

    def rivals(self, pair: Pair, among: Sequence[int], names: bool, formulas: bool) -> list[int]:
        """Other columns that could stand in for the pair's names, or for its formulas."""
        agreement = self.agreement(pair)

        def is_close(other: Pair) -> bool:
            return 3 * self.agreement(other) >= max(agreement, 1) or (
                not agreement and self.is_plausible(other) and self.fit(other) >= self.fit(pair)
            )

        def has_compounds(column: int) -> bool:
            compounds = [content for content in self.held[column] if content.is_compound]
            is_one_code = len(set(compounds)) == 1 and not compounds[0].is_faultless  # class 9C2
            return 3 * len(compounds) >= len(self.held[column]) and not is_one_code

        return [
            column
            for column in among
            if column not in pair
            and (
                (names and is_close(Pair(column, pair.formulas)))
                or (formulas and (is_close(Pair(pair.names, column)) or has_compounds(column)))
            )
        ]

    def written(self, pair: Pair) -> tuple[Written, bool]:
        """Which of the two the pupils wrote, and whether the headings or their order say so."""
        names, formulas = self.roles[pair.names], self.roles[pair.formulas]
        if formulas is Role.ANSWER or names is Role.QUESTION:
            return Written.FORMULAS, True
        if names is Role.ANSWER or formulas is Role.QUESTION:
            return Written.NAMES, True
        if pair.names < pair.formulas:
            return Written.FORMULAS, True
        # A teacher's questions have no faults, and come again for each pupil.
        by_names, by_formulas = (
            (sum(c.is_faultless for c in self.held[column]), -len(set(self.held[column])))
            for column in pair
        )
        return Written.NAMES if by_formulas > by_names else Written.FORMULAS, False
