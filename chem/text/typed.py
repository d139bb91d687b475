"""The one reader of typed formulas: any keyboard, letter case, charge style, state or notation.

A reading keeps all that was typed: atoms, charge, isotopes, bonds and stereo.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula, with_charge
from chem.core.grammar import FormulaError
from chem.core.statement import SMILES_PREFIX, Bonding, Misbonding
from chem.core.substance import Lexicon
from chem.spelling.matching import spelled
from chem.text import shorthand
from chem.text.casing import UP_TO_URANIUM, casings, first_stray_letter, is_one_case
from chem.text.charges import charge_readings
from chem.text.guesses import as_text, known_among, known_guesses, known_isomers, recased_meanings
from chem.text.ion_pairs import inner_charges
from chem.text.isotopes import hyphenated
from chem.text.line_notations import read_inchi, read_smiles
from chem.text.parsing import (
    DECIMAL_COUNT,
    MOST_GUESSED_ATOMS,
    Parting,
    Symbols,
    is_tile_notation,
    parse,
    readable,
    refuse_open_count,
)
from chem.text.statements import with_statement
from chem.text.tidying import is_aqueous, lowered, tidy, whole_waters, without_state
from chem.text.typos import symbol_typo
from chem.text.words import WordError, cas_number, could_be_word, has_word

MAX_TEXT = 1000

_MOST_LISTED = 6
_RAISED_BEFORE_H = re.compile(r"[A-Za-z)][²³]H")  # an isotope in C²HCl₃, but a count in C²H5OH
# Shorthand spells too many words to be guessed at freely: lime, home and mesh are all known.
_NO_WORD = re.compile(
    r"(?i)\S*[0-9]\S*|dcl|hdo|hod|naod|(?:me|et|bu|ph)(?:oh|cl|br|cn|cho|cooh|li)"
)
_LONGEST_GUESS = 4  # letters; a longer word that spells nothing listed is no formula: bacon
_NOTATION = re.compile(
    r"(?i:smiles) *[:= ] *(?P<smiles>.*)|(?i:inchi) *= *(?P<inchi>.*)|(?P<bare>1S/.+)", re.DOTALL
)
# What no formula has, or only one that gives every hydrogen: a ring number, a bracket, a bond.
_SMILES_MARK = re.compile(r"[=#(\[@/\\]|(?<![0-9])1(?![0-9])|C[0-9]C|[A-Z]{2}\.|\.[A-Z]{2}")
# Outside square brackets SMILES has only these letters, so most formulas never reach RDKit.
_SMILES_LETTERS = re.compile(r"(?:\[[^][]+\]|Cl|Br|[BCNOPSFIbcnops0-9()=#/\\%.:-])+")
_RADICAL_DOT = re.compile(r" *·([^·]+)|([^·]+)·")
_WITH_SHORTHAND = frozenset(ELEMENTS) | shorthand.SYMBOLS


class Reading(NamedTuple):
    formula: Formula
    notice: str = ""  # says what was assumed, where the text was not taken as it stood
    recased: bool = False  # its capitals were guessed
    doubtful: bool = False  # and it spells nothing known, so it may be a word after all
    dissolved: bool = False  # it has the state (aq)


def _ambiguous(readings: list[str]) -> FormulaError:
    message, listed = "This can be read in more than one way", tuple(readings[:_MOST_LISTED])
    return FormulaError(message, code="ambiguous_formula", suggestions=listed)


def _is_school_ion(formula: Formula, lexicon: Lexicon) -> bool:
    return any(e.common and e.charge == formula.charge for e in lexicon.entries(formula.hill))


def _choose(formulas: list[Formula], lexicon: Lexicon, guessed: bool = False) -> Reading:
    """The one that is known, or the first if none is. A choice that is in doubt is announced."""
    if len(formulas) > 1:
        known = known_among(formulas, lexicon)
        at_school = [formula for formula in known if _is_school_ion(formula, lexicon)]
        if len(known) > len(at_school) == 1 and len(at_school[0].composition) > 1:  # NH2-
            known, guessed = at_school, True
        if len(known) > 1:
            raise _ambiguous(list(map(as_text, known)))
        formulas, guessed = known or formulas, guessed or not known
    return Reading(formulas[0], f"Read as {as_text(formulas[0])}." if guessed else "")


def _recased(formulas: list[Formula], body: str, lexicon: Lexicon) -> Reading:
    """A word is taken for a formula only if it is short, or spells something listed."""
    formula, notice, *_ = _choose(formulas, lexicon, guessed=True)
    entries = [e for e in lexicon.entries(formula.hill) if e.charge == (formula.charge or 0)]
    match, is_word = spelled(formula, entries), could_be_word(body) and not formula.charge
    # Nor is a short word a known substance in the wrong order: sin, for InS.
    is_unlikely = len(body.strip()) > _LONGEST_GUESS or any(entry.known for entry in entries)
    if is_word and is_unlikely and not match:
        raise WordError(body, (as_text(formula),))
    is_known = bool(match and match.substance.known)
    return Reading(
        formula,
        notice,
        True,
        not is_known and (is_word or not re.search("[0-9(]", body) or " " in body.strip()),
    )


def _known_in_any_case(partings: list[Parting], lexicon: Lexicon) -> list[Formula]:
    recased = ((casing, charge) for body, charge in partings for casing in casings(body))
    return known_guesses(recased, lexicon)


def _in_shorthand(partings: list[Parting], lexicon: Lexicon) -> list[Formula]:
    """D2O and EtOH as they stand. Beside another group, Pr and Ac may be groups too: EtOAc."""
    formulas, body = readable(partings, Symbols.SHORTHAND), partings[0][0].strip()
    if len(body) > 2 and body.isalpha() and body.isupper():  # HDO, but not TNT or TCP
        return [f for f in formulas if any(entry.common for entry in known_isomers(f, lexicon))]
    if not formulas or known_among(formulas, lexicon):
        return formulas
    return known_guesses(partings, lexicon, Symbols.ORGANIC) or formulas


def _known_shorthand_in_any_case(partings: list[Parting], lexicon: Lexicon) -> list[Formula]:
    """d2o and etoh. The T of tio3 is never tritium."""
    if not _NO_WORD.fullmatch(partings[0][0].strip()):
        return []
    recased = (
        (casing, charge)
        for body, charge in partings
        for casing in casings(body, _WITH_SHORTHAND)[:64]
        if not re.search("T(?![a-z0-9])", casing)
    )
    return known_guesses(recased, lexicon, Symbols.SHORTHAND)


def _only_reading(parting: Parting, lexicon: Lexicon) -> Formula:
    """For text in the wrong case that spells nothing known."""
    body, charge = parting
    readings = casings(body, UP_TO_URANIUM) or casings(body)
    try:
        formula = parse(readings[0] if readings else body, charge, Symbols.SHORTHAND)
    except FormulaError as error:
        stray = first_stray_letter(body) if error.code == "unknown_symbol" else None
        if stray is not None and body[(error.position or 1) - 1].islower():
            error.message, error.position = f"No element's symbol fits {body[stray]!r}", stray + 1
        error.suggestions = error.suggestions or tuple(recased_meanings(body.strip(), lexicon))
        raise
    if len(readings) <= 1:
        return formula
    guesses = readable([(text, charge) for text in readings], most_atoms=MOST_GUESSED_ATOMS)
    # CO3 is listed before Co3, and PbCl before PBCl.
    guesses.sort(key=lambda guess: (not lexicon.entries(guess.hill), len(guess.composition)))
    texts = [with_charge(text.strip(), charge or 0) for text in readings]
    if could_be_word(body) and not charge:
        raise WordError(body, tuple(map(as_text, guesses[:_MOST_LISTED])))
    raise _ambiguous(list(map(as_text, guesses)) or texts)


def _read_partings(partings: list[Parting], original: str, lexicon: Lexicon) -> Reading:
    body = partings[0][0]
    if formulas := readable(partings):
        has_subscripts = re.search("[₀-₉]", original)
        if formulas[0].isotopes and _RAISED_BEFORE_H.search(body) and not has_subscripts:
            formulas += readable((lowered(text), charge) for text, charge in partings)
        return _choose(formulas, lexicon)
    refuse_open_count(body)
    short = _in_shorthand(partings, lexicon)
    # TIO2 is titanium dioxide and Ph3 is phosphine, but the capitals of PhOH were chosen.
    if (not short or is_one_case(body)) and (known := _known_in_any_case(partings, lexicon)):
        return _recased(known, body, lexicon)
    if short:
        return _choose(short, lexicon, guessed=not short[0].isotopes)
    if known := _known_shorthand_in_any_case(partings, lexicon):
        return _recased(known, body, lexicon)
    typo = symbol_typo(body.strip(), partings[0][1], lexicon, sure=could_be_word(body))
    if has_word(body) and not typo:
        raise WordError(original, tuple(recased_meanings(body.strip(), lexicon)))
    try:
        return _recased([_only_reading(partings[0], lexicon)], body, lexicon)
    except FormulaError as error:
        if typo is None:
            raise
        raise FormulaError(typo.words.rstrip("."), error.position, error.code, typo.meant) from None


def _refuse_decimal(body: str, formula: Formula, lexicon: Lexicon) -> None:
    """A dot between digits joins two substances, as in CuSO4.5H2O. Else it is a decimal point."""

    def is_known(part: str) -> bool:
        found = readable([(part.lstrip("0123456789"), None)])
        return bool(found and spelled(found[0], known_isomers(found[0], lexicon)))

    dots, parts = list(re.finditer("[.,·]", body)), formula.written.split("·")
    for dot, left, right in zip(dots, parts, parts[1:], strict=False):
        if re.fullmatch("[0-9][.,][0-9]", lowered(body[max(dot.start() - 1, 0) : dot.end() + 1])):
            # The brackets of (CuSO4.5H2O)2 belong to neither part.
            left = left.lstrip("([") if left.count("(") > left.count(")") else left
            right = re.sub(r"\)[0-9]*$", "", right) if ")" in right and "(" not in right else right
            has_water = re.fullmatch(r"[0-9]+\(?H2O\)?", right) and re.search("[A-Z].*[A-Z]", left)
            if not (has_water or (is_known(left) and is_known(right))):
                advice = "Write · if it joins two substances"
                raise FormulaError(f"{DECIMAL_COUNT}. {advice}", dot.start() + 1)


def _read_formula(text: str, lexicon: Lexicon, bonds: bool = True) -> Reading:
    tidied = tidy(text).rstrip(" .,;?!")
    if not tidied.strip():
        raise FormulaError("There is no formula", 1)
    tidied = without_state(tidied)
    if dot := _RADICAL_DOT.fullmatch(tidied):
        reading = _read_formula(
            f"{' ' * dot.start(dot.lastindex or 0)}{dot[dot.lastindex or 0]}", lexicon, bonds
        )
        electrons = sum(ELEMENTS[s].number * n for s, n in reading.formula.composition)
        if (electrons + (reading.formula.charge or 0)) % 2 == 0:
            raise FormulaError(
                "A dot marks an unpaired electron, but these atoms have none", tidied.index("·") + 1
            )
        return reading
    if inner := inner_charges(tidied, text, lexicon):
        for formula in readable([inner[:2]], Symbols.SHORTHAND):
            if not bonds:
                return Reading(formula)
            formula = with_statement(formula, lexicon, inner.poles)
            if not inner.poles or isinstance(formula.stated, Bonding):
                return Reading(formula)
    charged = charge_readings(hyphenated(tidied) or tidied, text)
    parts = [(*whole_waters(without_state(body)), charge) for body, charge in charged]
    body, waters, _ = parts[0]
    reading = _read_partings([(body, charge) for body, _, charge in parts], text, lexicon)
    formula = reading.formula
    if "·" in formula.written:
        _refuse_decimal(body, formula, lexicon)
    if bonds and not is_tile_notation(body):
        formula = with_statement(formula, lexicon)
    return reading._replace(
        formula=formula, notice=waters or reading.notice, dissolved=is_aqueous(text)
    )


def atoms_in(text: str, lexicon: Lexicon) -> int:
    """How many atoms a formula or a SMILES has, without working out its bonds. 0 for other text."""
    smiles = smiles_reading(text.removeprefix(SMILES_PREFIX), lexicon)
    with suppress(FormulaError):
        return (smiles or _read_formula(text, lexicon, bonds=False).formula).size
    return 0


def smiles_reading(text: str, lexicon: Lexicon) -> Formula | None:
    """What the text is as SMILES, if it is any."""
    with suppress(FormulaError):
        return read_smiles(text, lexicon) if _SMILES_LETTERS.fullmatch(text) else None
    return None


def _is_formula_too(text: str, formula: Formula, smiles: Formula, lexicon: Lexicon) -> bool:
    """Whether SMILES with marks makes sense as a formula: the same atoms, or known ones."""
    if (formula.hill, formula.charge or 0) == (smiles.hill, smiles.charge):
        is_better = isinstance(formula.stated, Misbonding) and isinstance(smiles.stated, Bonding)
        return not (is_better or "." in text or "][" in text)
    if re.search(r"[A-Za-z)][2-9]", text) and "1" not in text:  # F2C=CF2 has counts, not a ring
        return (
            not isinstance(smiles.stated, Bonding)
            or isinstance(formula.stated, Bonding)
            or bool(known_isomers(formula, lexicon))
        )
    if "[" in text or not (isomers := known_isomers(formula, lexicon)):
        return False
    has_every_sign = re.fullmatch(r"[A-Z][a-z]?(?:[-=#][A-Z][a-z]?)+", text)  # N=N is a slip
    is_spelled = not re.search("[=#1]", text) and spelled(formula, isomers)
    return bool(has_every_sign or is_spelled)


def read_text(text: str, lexicon: Lexicon) -> Reading:
    """Text that is a formula as it stands is never read as another.

    Raises FormulaError, which is a WordError where the text was meant as a name or a number.
    """
    if len(text) > MAX_TEXT:
        message = f"A formula can have at most {MAX_TEXT:,} characters, not {len(text):,}"
        raise FormulaError(message, code="text_too_long")
    bare = text.strip()
    if found := _NOTATION.fullmatch(bare):
        if found["smiles"] is not None:
            return Reading(read_smiles(found["smiles"], lexicon))
        return Reading(read_inchi(f"InChI={found['inchi'] or found['bare'] or ''}", lexicon))
    if cas_number(bare):
        raise WordError(bare)
    if not (_SMILES_MARK.search(bare) and _SMILES_LETTERS.fullmatch(bare)):
        return _read_formula(text, lexicon)
    try:
        smiles = read_smiles(bare, lexicon)
    except FormulaError as error:
        # A ring number, a stereo mark or a bond beside an aromatic atom is in no formula.
        if error.code == "too_many_atoms" or re.search(r"[Cc]1[CcNnOo(=]|@|[CN][/\\][CN]", bare):
            raise
        return _read_formula(text, lexicon)
    with suppress(FormulaError):
        reading = _read_formula(text, lexicon)
        if not reading.recased and _is_formula_too(bare, reading.formula, smiles, lexicon):
            return reading
    return Reading(smiles, "Read as SMILES, in which hydrogen atoms are implied.")
