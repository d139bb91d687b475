"""Reads tidied text in its own letter case, and names the faults that the grammar can't."""

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto

from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import LABEL, Formula, as_laid
from chem.core.grammar import FormulaError
from chem.text.edits import edited, typed_position
from chem.text.isotopes import is_likely_isotope, label_edits
from chem.text.shorthand import shorthand_edits
from chem.text.tidying import lowered

MOST_GUESSED_ATOMS = 2000  # there may be hundreds of guesses, and each is laid out in full

# Any other dot between digits may be a hydrate's, and only the lexicon can tell.
_DECIMAL = re.compile(
    r"[0-9][.,][0-9]+(?:[A-Z][a-z]?[0-9]*)? *(?:$|[.)\]])|(?<![0-9])[01][.,][0-9]|[0-9][.,]0"
)
DECIMAL_COUNT = "This is a decimal count, but a formula counts whole atoms"
ONE_AT_A_TIME = "Look up one formula at a time"
_STOCK_NUMERAL = re.compile(r"([A-Z][a-z]?)[0-9]* *\((?:I{1,3}|IV|VI{0,3})\)")
_OPEN_COUNT = re.compile(  # Fe2O3·xH2O, (C2H4)n, CnH2n
    r"(?<=[·.,)\]]) *([nx]) *(?:(?i:H2O) *)?$|(?<=^[Cc])(n)(?= *[Hh][ (]*2n)"
)
# -OH and CH3-CH2-, but not the charges of -OOCCH3, -OCH2NH3+ and CH3-COO-.
_OPEN_BOND = re.compile(r"^ *-(?= *[A-Z(\[])(?!OOC|O2C|[OS].*[+⁺])|[-=≡].*C[HF]?[0-9]?\)? *-$")
_EQUATION = re.compile(r"[→⇌⟶]|[-=]>|\+(?= *[0-9]*[A-Z])")
_TILE_NOTATION = re.compile(r"[A-Z][a-z]?(?:·[A-Z][a-z]?)+")

Parting = tuple[str, int | None]  # a formula's text, and its charge


class Symbols(Enum):
    ELEMENTS = auto()
    SHORTHAND = auto()  # also D, T, Me, Et, Bu and Ph
    ORGANIC = auto()  # the same, with Pr for propyl and Ac for acetyl


def refuse_open_count(body: str) -> None:
    if found := _OPEN_COUNT.search(body):
        letter = found.lastindex or 0
        message = f"Put a number in place of '{found[letter]}', since a formula counts every atom"
        raise FormulaError(message, found.start(letter) + 1)


def refuse_open_bond(text: str) -> None:
    if found := _OPEN_BOND.search(text):
        why = "This dash is a bond to something that is not written, as in a group or a repeat unit"
        raise FormulaError(f"{why}. Type the whole molecule", found.end())


def refuse_numeral(body: str) -> None:
    if (stock := _STOCK_NUMERAL.search(body)) and stock[1] in METALS:
        message = "A Roman numeral belongs in a name. Leave it out, or write a charge as in Fe^3+"
        raise FormulaError(message, stock.end(1) + 1)


def _read(body: str, most_atoms: int) -> Formula:
    if decimal := _DECIMAL.search(body):
        raise FormulaError(DECIMAL_COUNT, decimal.start() + 2)
    refuse_numeral(body)
    if spaced := re.search(r"(?<=[0-9]) +[0-9]", body):
        raise FormulaError("Put a dot before this number, or a ^ if it is a charge", spaced.end())
    if sign := _EQUATION.search(body):
        raise FormulaError(ONE_AT_A_TIME, sign.start() + 1)
    return grammar.read(_dotted(body), most_atoms)


def _refuse_number_in_front(body: str) -> None:
    if "·" in body or not (found := re.match(r" *([0-9]+) *(?=([A-Z][a-z]?)?)", body)):
        return
    meant = [rest := body[found.end() :].strip()]
    if is_likely_isotope(symbol := found[2] or "", found[1]):
        meant.insert(0, f"[{found[1]}{symbol}]{rest.removeprefix(symbol)}")
    message = "A number in front counts molecules, and is no part of the formula"
    raise FormulaError(message, 1, suggestions=tuple(meant))


def _dotted(body: str) -> str:
    return re.sub("[.,]", "·", body)


def is_tile_notation(body: str) -> bool:
    """Says whether it is a row of tiles, such as H·H·O."""
    return bool(_TILE_NOTATION.fullmatch(_dotted(body).replace(" ", "")))


def _compact(body: str) -> str:
    compact = _dotted(body).replace(" ", "")
    return compact.replace("·", "") if is_tile_notation(compact) else compact


def parse(
    body: str,
    charge: int | None,
    symbols: Symbols = Symbols.ELEMENTS,
    most_atoms: int = grammar.MAX_ATOMS,
) -> Formula:
    """Reads a formula, writing out shorthand and setting isotopes apart. Raises FormulaError."""
    edits = labels = label_edits(body)
    if symbols is not Symbols.ELEMENTS:
        found = shorthand_edits(body, also_elements=symbols is Symbols.ORGANIC)
        edits = labels + [e for e in found if not any(a <= e.start < b for a, b, _ in labels)]
    plain = lowered(edited(body, edits))
    try:
        formula = _read(plain, most_atoms)
    except FormulaError as error:
        error.position = error.position and typed_position(error.position, edits)
        raise
    as_typed = lowered(edited(body, labels))
    _refuse_number_in_front(_dotted(as_typed))
    if not formula.isotopes:
        return formula._replace(charge=charge, typed=_compact(plain))
    typed = _compact(LABEL.sub(r"\2", plain))
    typed = as_laid(formula.word) if typed.isalnum() else typed  # HDO is H2O, not HHO
    return formula._replace(charge=charge, typed=typed, labelled=_compact(as_typed))


def readable(
    partings: Iterable[Parting],
    symbols: Symbols = Symbols.ELEMENTS,
    most_atoms: int = grammar.MAX_ATOMS,
) -> list[Formula]:
    formulas = []
    for body, charge in partings:
        with suppress(FormulaError):
            formulas.append(parse(body, charge, symbols, most_atoms))
    return formulas
