"""Finds the typo in text that spells nothing known, and what was meant."""

import itertools
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from chem.core.codes import Code
from chem.core.elements import ELEMENTS
from chem.core.formula import Formula, display, tiles_of, with_charge
from chem.core.substance import Lexicon, Substance, entries_of
from chem.naming.namer import as_ion
from chem.naming.salts import spelled_salt
from chem.naming.school import SCHOOL_IONS
from chem.naming.slips import find_slip
from chem.spelling.matching import known_substance, spelled
from chem.text.casing import casings
from chem.text.parsing import MOST_GUESSED_ATOMS, Symbols, readable
from chem.text.shorthand import ALSO_ELEMENTS

_LONGEST = 40
# What is typed, what it stands for, and how to say so.
_LOOKALIKES = (
    ("(?<=[CAT])I", "l", "{text} has a capital I, which is iodine, where a small L belongs."),
    ("(?<=[CAT])1", "l", "{text} has the digit 1 where a small L belongs."),
    (
        "(?<![CATFcat])l|(?<=Na)l",
        "I",
        "{text} has a small L where the capital I of iodine belongs.",
    ),
    ("Fl", "F", "Fluorine is F. Fl is flerovium, of which only a few atoms were ever made."),
)
_ZERO = "{text} has a zero, which is part of a count. Oxygen is the letter O."
CAPITALS = "The capitals are wrong: each symbol has one, as its first letter."


class TypoKind(Code):
    SYMBOL = "symbol"  # NaCI, CaCo3, H20
    WRONG_CHARGE = "wrong_charge"  # Mg+
    MISSING_CHARGE = "missing_charge"  # SO4


class Typo(NamedTuple):
    kind: TypoKind
    words: str  # whole sentences
    meant: tuple[str, ...]  # as text for a lookup, the likeliest first


def _without_zeros(text: str) -> list[str]:
    each = {f"{text[: zero.start()]}O{text[zero.end() :]}" for zero in re.finditer("0", text)}
    # Nobody writes a count of 1, so C10 is no typo for C1O.
    ways = sorted(each | {text.replace("0", "O")} - {text})
    return [mended for mended in ways if not re.search("(?<![0-9])1O", mended)]


def _mendings(text: str) -> list[tuple[str, list[str]]]:
    """Returns the text with each set of look-alikes replaced, and sentences that name them."""
    found: list[tuple[str, list[str]]] = [(text, [])]
    for pattern, right, words in _LOOKALIKES:
        found += [
            (re.sub(pattern, right, mended), [*said, words.format(text=text)])
            for mended, said in found
            if re.search(pattern, mended)
        ]
    zero = _ZERO.format(text=text)
    found += [(way, [*said, zero]) for mended, said in found for way in _without_zeros(mended)]
    return found


def _capitals(typed: str, right: str) -> list[str]:
    """Returns a sentence on the first symbols that the wrong capitals change, if any."""
    letters = enumerate(zip(typed, right, strict=True))
    starts = [place for place, pair in letters if not any(map(str.islower, pair))]
    for start, end in itertools.pairwise([*starts, len(typed)]):
        pair = [re.sub("[^A-Za-z]", "", text[start:end]) for text in (typed, right)]
        symbols = [tiles_of(text) for text in pair]
        spells_elements = "".join(symbols[0]) == pair[0] and set(symbols[0]) <= ELEMENTS.keys()
        if pair[0] != pair[1] and spells_elements:
            one, other = (" and ".join(ELEMENTS[s].name for s in each) for each in symbols)
            return [f"Capitals count: {pair[0]} is {one}, but {pair[1]} is {other}."]
    return []


def typo_for(text: str, right: Collection[str]) -> list[str]:
    """Returns sentences on the typos, if look-alikes and capitals are all that is wrong."""
    by_letters = {form.lower(): form for form in right}
    for mended, said in _mendings(text) if len(text) <= _LONGEST and text not in right else ():
        if (form := by_letters.get(mended.lower())) and mended.isascii() == form.isascii():
            return said if mended == form else [*said, *(_capitals(mended, form) or [CAPITALS])]
    return []


def _guesses(text: str, charge: int | None) -> Iterator[tuple[Formula, list[str]]]:
    """Yields each formula that may have been meant, with the sentences that name the typo."""
    for mended, said in _mendings(text):
        for casing in sorted(casings(mended)[:64], key=lambda casing: casing != mended):
            for guess in readable([(casing, charge)], most_atoms=MOST_GUESSED_ATOMS):
                if casing != text and (words := [*said, *_capitals(mended, casing)]):
                    yield guess, words
    for symbol, group in ALSO_ELEMENTS.items():
        for guess in readable([(text, charge)] * (symbol in text), Symbols.ORGANIC):
            if guess.typed != text:
                yield guess, [f"{symbol} is the element {ELEMENTS[symbol].name}, and not {group}."]


def symbol_typo(text: str, charge: int | None, lexicon: Lexicon, sure: bool = False) -> Typo | None:
    """Finds a wrong letter or capital that hides a known substance, or a salt of school ions.

    With `sure`, only a substance that is met at school will do.
    """
    guesses = list(_guesses(text, charge)) if len(text) <= _LONGEST else []
    known = [(e, guess, said) for guess, said in guesses if (e := known_substance(guess, lexicon))]
    for entry, guess, said in sorted(known, key=lambda found: not found[0].common):
        if entry.common or not sure:
            name = f"the {as_ion(entry.name)}" if entry.charge else entry.name
            words = " ".join([*said, f"{guess.display} is {name}."])
            return Typo(TypoKind.SYMBOL, words, (with_charge(guess.written, charge or 0),))
    for guess, said in () if sure else guesses:
        slip = find_slip(guess, lexicon.ions)
        salt = slip.meant[0] if slip else spelled_salt(guess, lexicon.ions)
        if salt and {salt.cation.reference, salt.anion.reference} <= SCHOOL_IONS:
            words = " ".join([*said, f"{display(salt.formula)} is {salt.name}."])
            return Typo(TypoKind.SYMBOL, words, (salt.formula,))
    return None


def _stacked_typo(formula: Formula, lexicon: Lexicon) -> Typo | None:
    """Finds a count and a charge in the wrong order, as copied from a PDF: SO2-4 for sulfate."""
    charge, body = formula.charge or 0, formula.written.rstrip("23456789")
    size = int(formula.written.removeprefix(body)[:1] or 1)
    swapped = (f"{body}{abs(charge)}", size if charge > 0 else -size)
    for guess in readable([swapped] if abs(charge) > 1 else []):
        if (ion := known_substance(guess, lexicon)) and ion.common and len(guess.composition) > 1:
            words = f"The count comes before the charge: the {as_ion(ion.name)} is {ion.display}."
            return Typo(TypoKind.WRONG_CHARGE, words, (with_charge(ion.formula, ion.charge),))
    return None


def _meant_ions(formula: Formula, lexicon: Lexicon) -> list[Substance]:
    """Returns the known ions that are written like this, but with another charge."""
    charge, atoms = formula.charge or 0, formula._replace(stated=None)
    others = (e for e in lexicon.entries(formula.hill) if e.known and e.charge not in (0, charge))
    ions = [ion for ion in others if spelled(atoms, [ion])]
    common = [ion for ion in ions if ion.common]
    if not charge:  # a bare symbol is an atom, and HO is as likely a typo for water
        return [ion for ion in common if ion.formula == formula.written and formula.size > 1]
    return [ion for ion in common or ions if ion.charge * charge > 0] or common


def _charge_typo(formula: Formula, lexicon: Lexicon) -> Typo | None:
    charge = formula.charge or 0
    ions = sorted(_meant_ions(formula, lexicon), key=lambda ion: abs(ion.charge - charge))
    if not ions:
        return None
    right = " and ".join(f"the {as_ion(ion.name)} is {ion.display}" for ion in ions)
    meant = tuple(with_charge(ion.formula, ion.charge) for ion in ions)
    if charge:
        words = f"{formula.display} has the wrong charge: {right}."
        return Typo(TypoKind.WRONG_CHARGE, words, meant)
    return Typo(TypoKind.MISSING_CHARGE, f"{formula.display} needs its charge: {right}.", meant)


def find_typo(formula: Formula, lexicon: Lexicon) -> Typo | None:
    """Returns the typo in unknown text, if any. What is listed or a salt seldom has one."""
    charge = formula.charge or 0
    sure = bool(entries_of(formula, lexicon) or spelled_salt(formula, lexicon.ions))
    typo = _stacked_typo(formula, lexicon) or _charge_typo(formula, lexicon)
    typo = typo or symbol_typo(formula.written, formula.charge, lexicon, sure)
    if not typo and formula.size == 1 and abs(charge) > 1:  # the 3 of No3- is a count
        return symbol_typo(f"{formula.written}{abs(charge)}", charge // abs(charge), lexicon, sure)
    return typo
