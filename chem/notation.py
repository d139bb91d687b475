"""The grammar of a written formula, without charge or state.

    formula = part { "·" part }
    part    = [count] term { term }
    term    = (symbol | "(" formula ")" | "[" formula "]" | "{" formula "}") [count]

Bond signs (-, = and ≡) and spaces may stand between terms.
"""

import itertools
import re
from collections import Counter
from typing import NamedTuple

from chem.elements import ELEMENTS
from chem.formula import Formula, compose, hill_formula

MAX_DEPTH = 10
MAX_ATOMS = 1_000_000

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(r"(?P<symbol>[A-Z][a-z]?)|(?P<count>[0-9]+)|(?P<other>.)", re.DOTALL)
_COUNTED = re.compile(r"([A-Z][a-z]?)([0-9]+)")
_BRACKETED = re.compile(r"\(([A-Za-z]*)\)([0-9]*)")
_BONDS = "-=≡"
_ISOTOPES = {"D": "deuterium", "T": "tritium"}


class FormulaError(ValueError):
    """Text that can't be read as one formula. `position` counts characters from 1."""

    def __init__(
        self,
        message: str,
        position: int | None = None,
        code: str = "unreadable_formula",
        suggestions: tuple[str, ...] = (),
    ) -> None:
        super().__init__(message)
        self.message, self.position = message, position
        self.code, self.suggestions = code, suggestions

    def __str__(self) -> str:
        where = f"At position {self.position}: " if self.position else ""
        advice = f" Did you mean {' or '.join(self.suggestions)}?" if self.suggestions else ""
        return f"{where}{self.message}.{advice}"


class Term(NamedTuple):
    body: "str | tuple[Term, ...]"
    times: int


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = [
            (token.lastgroup, token[0], token.start() + 1)
            for token in _TOKEN.finditer(text)
            if token[0] != " "
        ]
        self.tokens.append(("end", "", len(text) + 1))
        self.next = 0

    def formula(self, depth: int) -> tuple[Term, ...]:
        parts = [self.part(depth)]
        while self.tokens[self.next][1] == "·":
            self.next += 1
            parts.append(self.part(depth))
        return tuple(parts)

    def part(self, depth: int) -> Term:
        times = self.count()
        terms = [self.term(depth)]
        while True:
            kind, text, _ = self.tokens[self.next]
            if kind == "end" or text in ")]}·":
                return Term(tuple(terms), times)
            if text in _BONDS:
                self.next += 1
            terms.append(self.term(depth))

    def term(self, depth: int) -> Term:
        kind, text, position = self.tokens[self.next]
        self.next += 1
        if text in ELEMENTS:
            return Term(text, self.count())
        if text in _CLOSERS:
            return Term(self.bracket(text, position, depth + 1), self.count())
        if text in _ISOTOPES:
            message = f"Isotopes are not told apart, so write H for {_ISOTOPES[text]} ({text})"
            raise FormulaError(message, position)
        if kind == "symbol" or (text.isascii() and text.isalpha()):
            raise FormulaError(f"{text!r} is not an element", position, "unknown_symbol")
        found = f"{text[:12]!a}" if text else "the end"
        raise FormulaError(f"Expected an element but found {found}", position)

    def bracket(self, opener: str, position: int, depth: int) -> tuple[Term, ...]:
        if depth > MAX_DEPTH:
            raise FormulaError(f"Brackets go more than {MAX_DEPTH} deep", position, "too_deep")
        if self.tokens[self.next][1] in tuple(_BONDS):  # C(=O)
            self.next += 1
        inside = self.formula(depth)
        if self.tokens[self.next][1] != _CLOSERS[opener]:
            raise FormulaError(f"No {_CLOSERS[opener]!r} closes the {opener!r}", position)
        self.next += 1
        return inside

    def count(self) -> int:
        kind, text, position = self.tokens[self.next]
        if kind != "count":
            return 1
        if text[0] == "0":
            raise FormulaError("A count can't be zero or start with a zero", position)
        self.next += 1
        return int(text)


def parse(text: str) -> Term:
    parser = _Parser(text)
    whole = Term(parser.formula(0), 1)
    kind, found, position = parser.tokens[parser.next]
    if kind != "end":
        raise FormulaError(f"No bracket was opened for the {found!r}", position)
    return whole


def _count_atoms(term: Term, times: int, counts: Counter[str]) -> None:
    if isinstance(term.body, str):
        counts[term.body] += times * term.times
    else:
        for inner in term.body:
            _count_atoms(inner, times * term.times, counts)


def _repeated(term: Term) -> str:
    body = term.body if isinstance(term.body, str) else "".join(map(_repeated, term.body))
    return body * term.times


def read(text: str, most_atoms: int = MAX_ATOMS) -> Formula:
    """The formula with every bracket laid as repeats.

    >>> read("Ca(OH)2").word
    'CaOHOH'
    """
    whole = parse(text)
    counts: Counter[str] = Counter()
    _count_atoms(whole, 1, counts)
    if counts.total() > most_atoms:
        message = f"The formula has more than {most_atoms:,} atoms"
        raise FormulaError(message, code="too_many_atoms")
    composition = compose(counts)
    return Formula(_repeated(whole), composition, hill_formula(composition), counts.total())


def quick_word(text: str) -> str:
    """`read(text).word` for text of the lexicon's own: round brackets only, and well formed."""
    text = _COUNTED.sub(lambda term: term[1] * int(term[2]), text)
    while "(" in text:
        text = _BRACKETED.sub(lambda term: term[1] * int(term[2] or 1), text)
    return text


def _layings(term: Term, times: int = 1) -> set[str]:
    times *= term.times
    if isinstance(term.body, str):
        return {term.body * times}
    body = term.body

    def joined(each: int) -> set[str]:
        choices = itertools.product(*(_layings(inner, each) for inner in body))
        return {"".join(choice) for choice in itertools.islice(choices, 64)}

    return joined(times) | {word * times for word in joined(1)} if times > 1 else joined(1)


def layings(text: str) -> set[str]:
    """Every way to lay a written formula, each bracket as repeats or multiplied out.

    >>> sorted(layings("Ca(OH)2"))
    ['CaOHOH', 'CaOOHH']
    """
    return _layings(parse(text))


def repeat(written: str, times: int) -> str:
    """
    >>> repeat("Cl", 2), repeat("OH", 2), repeat("Fe(CN)6", 2)
    ('Cl2', '(OH)2', '[Fe(CN)6]2')
    """
    if times == 1:
        return written
    if written in ELEMENTS:
        return f"{written}{times}"
    return f"[{written}]{times}" if "(" in written else f"({written}){times}"
