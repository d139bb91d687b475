"""Weighs which two columns of a table hold the names and the formulas."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from service.schemas.marks import AnswerKind
from service.sheets.contents import Content
from service.sheets.headings import PAIRED, Role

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
        needed = answers if answers else headed  # one of them is used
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
        others = [c for c in self.of(*PAIRED, Role.PUPIL, Role.ASIDE, None) if c not in pair]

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
        return names + [
            c for two in beside if 3 * self.agreement(two) >= least for c in two
        ], formulas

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
