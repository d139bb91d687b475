"""Reads a formula that has charges inside it: Na+Cl-, (CH3COO-)2Ca2+ and +H3NCH2COO-."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import Formula, display, signed
from chem.core.grammar import FormulaError
from chem.core.substance import Lexicon
from chem.naming.namer import as_ion
from chem.naming.salts import Salt
from chem.text.charges import charge_readings
from chem.text.guesses import as_text, is_common, known_guesses
from chem.text.parsing import MOST_GUESSED_ATOMS, Symbols, readable

_MOST_IONS = 4
_METAL = re.compile(rf"(?:{'|'.join(METALS)})(?![a-z])")
_CATION = "|".join(sorted({*METALS, "NH4", "H3O", "H"}))
# A dash is a bond, unless a cation or nothing follows it.
_MINUS = rf"-+(?=[0-9]?[)\]]|[0-9]?$|[0-9 ·.,(\[]*(?:{_CATION})[0-9²³^ ]*[+⁺])"
_SIGN = re.compile(rf"[+⁺]+|⁻|{_MINUS}")
_ION = re.compile(
    rf" *(?P<before>[0-9]*) *(?:[(\[](?P<inner>[^()\[\]]+?(?:{_SIGN.pattern})[0-9]?)[)\]]"
    rf"|(?P<plain>.+?(?:{_SIGN.pattern})))(?P<after>[0-9]*)(?:\(aq\))?[ ·.,]*"
)
_ON_AN_ATOM = re.compile(rf"(?:^ *|(?<=[A-Za-z0-9)]))\^?(?:{_SIGN.pattern})|^ *-")


_Ions = tuple[Formula, int]  # an ion, and how many of it there are


class Charged(NamedTuple):
    body: str  # without its charges
    charge: int | None  # their sum
    poles: tuple[int, ...]  # each charge that an atom may bear


def _readings(found: re.Match[str], original: str) -> Iterator[_Ions]:
    """Yields each reading of one ion. A number after its sign is the charge, or counts the ions."""
    name = "inner" if found["inner"] else "plain"
    start, end = found.span(name)
    ways = [(end, int(found["before"] or 1) * int(found["after"] or 1))]
    if found["after"] and name == "plain":
        ways.insert(0, (found.end("after"), int(found["before"] or 1)))
    for stop, times in ways:
        partings = charge_readings(found.string[start:stop], original[start:stop].ljust(stop))
        for ion in readable(partings, Symbols.SHORTHAND, MOST_GUESSED_ATOMS):
            if ion.charge and 0 < times < 100:
                yield ion, times


def _known_charges(ion: Formula, lexicon: Lexicon) -> list[int]:
    listed = (i.charge for i in lexicon.ions.listed.values() if i.composition == ion.composition)
    return [*listed, *lexicon.ions.charges.get(ion.hill, ())]


def _is_possible(ion: Formula, lexicon: Lexicon) -> bool:
    known = _known_charges(ion, lexicon)
    return ion.charge in known or (not known and "CH" in ion.word)


def _salt_of(ions: tuple[_Ions, ...], lexicon: Lexicon) -> tuple[str, ...]:
    """Returns the formula that the ions make with their usual charges."""
    atoms = {ion.composition: ion.charge or 0 for ion, _ in ions}
    listed = [ion for ion in lexicon.ions.listed.values() if ion.composition in atoms]
    listed.sort(key=lambda ion: (ion.charge != atoms[ion.composition], ion.rarity))
    cation = next((ion for ion in listed if ion.charge > 0 and ion.standing == "common"), None)
    anion = next((ion for ion in listed if ion.charge < 0 and ion.standing == "common"), None)
    return (Salt(cation, anion).formula,) if cation and anion and len(atoms) == 2 else ()


def _total(ions: tuple[_Ions, ...]) -> int:
    return sum((ion.charge or 0) * times for ion, times in ions)


def _refusal(ions: tuple[_Ions, ...], text: str, lexicon: Lexicon) -> FormulaError:
    terms = " and ".join(f"{times} × {ion.display}" for ion, times in ions)
    message = f"{terms} give {signed(_total(ions))}, but the charges of a salt cancel"
    for ion in (ion for ion, _ in reversed(ions) if not _is_possible(ion, lexicon)):
        message = f"{ion.display} is not a known ion"
        for right in lexicon.ions.listed.values():
            if right.composition == ion.composition and right.standing == "common":
                usual = display(right.formula, right.charge)
                message = f"The {as_ion(right.name)} is {usual}, not {ion.display}"
    # Digits before a sign may have been meant as counts: Cu+Cl2- for CuCl2.
    unsigned = known_guesses([(re.sub("[-+⁺⁻^ ]", "", text), None)], lexicon)
    common = [as_text(formula) for formula in unsigned if is_common(formula, lexicon)]
    meant = (*common, *_salt_of(ions, lexicon))
    return FormulaError(message, suggestions=tuple(dict.fromkeys(meant)))


def _as_salt(text: str, original: str, lexicon: Lexicon) -> Charged | None:
    """Returns the ions as one formula. Unless they are listed, it may be one dipolar molecule."""
    found = list(itertools.islice(_ION.finditer(text), _MOST_IONS))
    if len(found) < 2 or "".join(each[0] for each in found) != text:
        return None

    def doubt(ions: tuple[_Ions, ...]) -> tuple[int, bool]:
        return sum(not _is_possible(ion, lexicon) for ion, _ in ions), _total(ions) != 0

    ways = itertools.product(*(list(_readings(each, original)) for each in found))
    ions = min(ways, key=doubt, default=())
    if len({(ion.charge or 0) > 0 for ion, _ in ions}) < 2:
        return None
    if any(doubt(ions)):
        if "CH" in "".join(ion.word for ion, _ in ions) and not _METAL.search(text):
            return None  # it may be one molecule
        raise _refusal(ions, text, lexicon)
    body = "".join(grammar.repeat(ion.labelled or ion.written, times) for ion, times in ions)
    listed = [ion for ion, _ in ions if _known_charges(ion, lexicon)]
    is_salt = len(listed) == len(ions) or any("CH" not in ion.word for ion in listed)
    return Charged(body, None, () if is_salt else (1, -1))


def inner_charges(text: str, original: str, lexicon: Lexicon) -> Charged | None:
    """Reads the charges that stand inside a formula, if any. Raises FormulaError for wrong ions.

    Where there are `poles`, the text is a formula only if its atoms can bear them.
    """
    if not re.search("[+⁺⁻].*[A-Z]|^ *-O|-.*[+⁺]", text) or " + " in text:
        return None
    if salt := _as_salt(text, original, lexicon):
        return salt
    signs = list(_ON_AN_ATOM.finditer(text))
    if not 0 < len(signs) <= _MOST_IONS or signs[0].end() == len(text):
        return None
    poles = tuple(1 if sign[0][-1] in "+⁺" else -1 for sign in signs)
    return Charged(_ON_AN_ATOM.sub("", text), sum(poles) or None, poles)
