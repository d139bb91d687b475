"""The grammar of a written formula, without charge or state.

    formula = part { "·" part }
    part    = [count] term { term }
    term    = (atom | "(" formula ")" | "[" formula "]" | "{" formula "}") [count]
    atom    = symbol | "[" mass number, symbol "]"

Bond signs (-, = and ≡) and spaces may stand between terms.
"""

import itertools
import re
from collections import Counter
from typing import NamedTuple

from chem.core.elements import ELEMENTS
from chem.core.formula import LABEL, Formula, compose, hill_formula, hill_terms, spelled_out
from chem.core.masses import isotope_mass

MAX_DEPTH = 10
MAX_ATOMS = 1_000_000

_MOST_LAYINGS = 64
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(
    rf"(?P<symbol>[A-Z][a-z]?)|(?P<count>[0-9]+)|(?P<label>{LABEL.pattern})|(?P<other>.)", re.DOTALL
)
_PLAIN = re.compile(r"(?:[A-Z][a-z]?(?:[1-9][0-9]{0,2})?)+")
_MULTIPLIER = re.compile(r"(?<=[)\]}])[0-9]+|(?<![^·])[0-9]+")
BOND_SIGNS = {"-": 1, "=": 2, "≡": 3}
BOND_SIGN = re.compile("[-=≡]")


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
    mass_number: int = 0  # of an atom that is one isotope
    bond: int = 0  # the order of a bond sign that stands before it
    start: int = 0  # the index of its first character


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = [
            (token.lastgroup, token[0], token.start() + 1)
            for token in _TOKEN.finditer(text)
            if token[0] != " "
        ]
        self.tokens.append(("end", "", len(text) + 1))
        self.next = 0

    def formula(self, depth: int, bond: int = 0) -> tuple[Term, ...]:
        parts = [self.part(depth, bond)]
        while self.tokens[self.next][1] == "·":
            self.next += 1
            parts.append(self.part(depth))
        return tuple(parts)

    def part(self, depth: int, bond: int = 0) -> Term:
        times = self.count()
        terms = [self.term(depth, bond)]
        while True:
            kind, text, _ = self.tokens[self.next]
            if kind == "end" or text in ")]}·":
                return Term(tuple(terms), times)
            terms.append(self.term(depth, self.bond()))

    def bond(self) -> int:
        order = BOND_SIGNS.get(self.tokens[self.next][1], 0)
        self.next += order > 0
        return order

    def term(self, depth: int, bond: int) -> Term:
        kind, text, position = self.tokens[self.next]
        self.next += 1
        if text in ELEMENTS:
            return Term(text, self.count(), 0, bond, position - 1)
        if text in _CLOSERS:
            inside = self.bracket(text, position, depth + 1)
            return Term(inside, self.count(), 0, bond, position - 1)
        if label := LABEL.fullmatch(text):
            return self.isotope(label[2], int(label[1]), position)._replace(bond=bond)
        if kind == "symbol" or (text.isascii() and text.isalpha()):
            raise FormulaError(f"{text!r} is not an element", position, "unknown_symbol")
        found = f"{text[:12]!a}" if text else "the end"
        raise FormulaError(f"Expected an element but found {found}", position)

    def isotope(self, symbol: str, mass_number: int, position: int) -> Term:
        if symbol not in ELEMENTS:
            raise FormulaError(f"{symbol!r} is not an element", position, "unknown_symbol")
        if not isotope_mass(symbol, mass_number):
            message = f"No isotope {ELEMENTS[symbol].name}-{mass_number} is known"
            raise FormulaError(message, position)
        return Term(symbol, self.count(), mass_number, 0, position - 1)

    def bracket(self, opener: str, position: int, depth: int) -> tuple[Term, ...]:
        if depth > MAX_DEPTH:
            raise FormulaError(f"Brackets go more than {MAX_DEPTH} deep", position, "too_deep")
        inside = self.formula(depth, self.bond())  # C(=O)
        if self.tokens[self.next][1] != _CLOSERS[opener]:
            raise FormulaError(f"No {_CLOSERS[opener]!r} closes the {opener!r}", position)
        self.next += 1
        return inside

    def count(self) -> int:
        kind, text, position = self.tokens[self.next]
        if kind != "count":
            return 1
        if text[0] == "0":
            message = "A count can't be zero or start with a zero. Oxygen is the letter O"
            raise FormulaError(message, position)
        self.next += 1
        return int(text)


def parse(text: str) -> Term:
    parser = _Parser(text)
    whole = Term(parser.formula(0), 1)
    kind, found, position = parser.tokens[parser.next]
    if kind != "end":
        raise FormulaError(f"No bracket was opened for the {found!r}", position)
    return whole


def _count_atoms(
    term: Term, times: int, counts: Counter[str], labels: Counter[tuple[str, int]]
) -> None:
    if isinstance(term.body, str):
        counts[term.body] += times * term.times
        if term.mass_number:
            labels[term.body, term.mass_number] += times * term.times
    else:
        for inner in term.body:
            _count_atoms(inner, times * term.times, counts, labels)


def read_plain(text: str, most_atoms: int = MAX_ATOMS) -> Formula | None:
    """Returns a formula that has only symbols and counts, such as C2H5OH, and None for any other.

    Most formulas are like this, and the parser takes four times as long over them.
    """
    if not _PLAIN.fullmatch(text):
        return None
    counts: dict[str, int] = {}
    terms = hill_terms(text)
    for symbol, count in terms:
        counts[symbol] = counts.get(symbol, 0) + count
    size, composition = sum(counts.values()), tuple(sorted(counts.items()))
    if size > most_atoms or not counts.keys() <= ELEMENTS.keys():
        return None
    word = "".join([symbol * count for symbol, count in terms])
    return Formula(word, composition, hill_formula(composition), size)


def read(text: str, most_atoms: int = MAX_ATOMS) -> Formula:
    """Reads a written formula. Its `word` has each bracket written out as repeats.

    >>> read("Ca(OH)2").word
    'CaOHOH'
    """
    if plain := read_plain(text, most_atoms):
        return plain
    whole = parse(text)
    counts: Counter[str] = Counter()
    labels: Counter[tuple[str, int]] = Counter()
    _count_atoms(whole, 1, counts, labels)
    if counts.total() > most_atoms:
        message = f"The formula has more than {most_atoms:,} atoms"
        raise FormulaError(message, code="too_many_atoms")
    composition = compose(counts)
    [word] = _layings(whole, multiplied=False)
    isotopes = tuple([(*label, count) for label, count in sorted(labels.items())])
    return Formula(word, composition, hill_formula(composition), counts.total(), isotopes=isotopes)


def _layings(term: Term, multiplied: bool, times: int = 1) -> set[str]:
    times *= term.times
    body = term.body
    if isinstance(body, str):
        return {body * times}

    def joined(each: int) -> set[str]:
        choices = itertools.product(*[_layings(inner, multiplied, each) for inner in body])
        return set(map("".join, itertools.islice(choices, _MOST_LAYINGS)))

    repeats = {word * times for word in joined(1)}
    return repeats | joined(times) if multiplied and times > 1 else repeats


def layings(text: str, multiplied: bool = True) -> set[str]:
    """Returns the rows of tiles that spell a formula: brackets as repeats, or multiplied out.

    >>> sorted(layings("Ca(OH)2"))
    ['CaOHOH', 'CaOOHH']
    """
    return {spelled_out(text)} if text.isalnum() else _layings(parse(text), multiplied)


def multipliers(text: str) -> set[str]:
    """Returns the counts that repeat a whole group.

    >>> sorted(multipliers("Cu(NO3)2·6H2O"))
    ['2', '6']
    """
    return set(_MULTIPLIER.findall(text))


def repeat(written: str, times: int) -> str:
    """Writes so many of a group, in brackets where it needs them.

    >>> repeat("Cl", 2), repeat("OH", 2), repeat("Fe(CN)6", 2)
    ('Cl2', '(OH)2', '[Fe(CN)6]2')
    """
    if times == 1:
        return written
    if written in ELEMENTS:
        return f"{written}{times}"
    return f"[{written}]{times}" if "(" in written else f"({written}){times}"
