"""The one reader of typed formulas: any keyboard, letter case, charge style, state or notation.

A reading keeps all that was typed: atoms, charge, isotopes, bonds and stereo.
"""

import re
from collections.abc import Collection
from contextlib import suppress

from chem.core import grammar
from chem.core.formula import MAX_TILES, Formula
from chem.core.grammar import FormulaError
from chem.core.statement import SMILES_PREFIX, Bonding, Misbonding
from chem.core.substance import Lexicon, known_isomers
from chem.spelling.matching import spelled
from chem.text.charges import charge_readings
from chem.text.dots import as_radical, refuse_decimal, without_radical_dot
from chem.text.ion_pairs import inner_charges
from chem.text.isotopes import has_raised_count, hyphenated
from chem.text.line_notations import read_inchi, read_smiles
from chem.text.parsing import Parting, Symbols, is_tile_notation, readable, refuse_open_bond
from chem.text.prefixes import PREFIXED, with_prefix
from chem.text.readings import Reading, choose_reading
from chem.text.statements import with_statement
from chem.text.tidying import AQUEOUS, tidy, whole_waters, without_state
from chem.text.words import WordError, cas_number

MAX_TEXT = 1000

_SMALL = 20  # atoms
_NOTATION = re.compile(
    r"(?i:smiles) *[:= ] *(?P<smiles>.*)|(?i:inchi) *= *(?P<inchi>.*)|(?P<bare>1S/.+)", re.DOTALL
)
# What no formula has, or only one that gives every hydrogen: a ring number, a bracket, a bond.
_SMILES_MARK = re.compile(r"[=#(\[@/\\]|(?<![0-9])1(?![0-9])|C[0-9]C|c[0-9]c|[A-Z]{2}\.|\.[A-Z]{2}")
_COUNT = re.compile(r"^[^[]*(?:[^Cc0-9[]|Sc)[0-9]")  # a digit that follows no carbon
# A ring number, a stereo mark or a bond beside an aromatic atom is in no formula.
_ONLY_SMILES = re.compile(r"[Cc]1[CcNnOo(=]|@|[CN][/\\][CN]")
# A molecular formula with a count after every symbol, as C1O2 is. No symbol comes twice.
_ALL_COUNTED = re.compile(r"(?:([A-Z][a-z]?)[0-9]+(?!.*\1[0-9]))+")
# Outside square brackets SMILES has only these letters, so most formulas never reach RDKit.
_SMILES_LETTERS = re.compile(r"(?:\[[^][]+\]|Cl|Br|[BCNOPSFIbcnops0-9()=#/\\%.:-])+")

_Asked = Collection[Formula] | None  # the right answers, where the text answers a question


def _is_far_off(formula: Formula, asked: _Asked) -> bool:
    """Says whether it is a large answer with the wrong atoms, whose bonds need not be read."""
    if not asked or formula.size <= _SMALL:
        return False
    return all(formula.hill != each.hill for each in asked)


def _read_formula(text: str, lexicon: Lexicon, bonds: bool = True, asked: _Asked = None) -> Reading:
    """Reads text that is no SMILES, InChI or CAS number. Without `bonds` it reads only atoms."""
    # Plain symbols and counts need no tidying, which takes four times as long as reading them.
    if not asked and (plain := grammar.read_plain(text)):
        plain = plain._replace(typed=text)
        return Reading(with_statement(plain, lexicon, (), asked is not None) if bonds else plain)
    if found := PREFIXED.match(text):
        return _read_prefixed(found, lexicon, bonds)
    tidied = tidy(text).rstrip(" .,;?!")
    if not tidied.strip():
        raise FormulaError("There is no formula", 1)
    tidied, radical_dot = without_radical_dot(without_state(tidied) or tidied)
    if asked and all(each.charge == -1 for each in asked) and re.match("-[A-Z][^-+]*$", tidied):
        tidied = text = f"{tidied[1:]}^-"  # organic chemists put the sign by its atom: -OH
    refuse_open_bond(tidied)
    if charged := _read_inner_charges(tidied, text, lexicon, bonds, asked):
        return Reading(charged)
    reading = _read_tidied(tidied, text, lexicon, bonds, asked)
    if radical_dot:
        return reading._replace(formula=as_radical(reading.formula, radical_dot))
    return reading


def _read_prefixed(found: re.Match[str], lexicon: Lexicon, bonds: bool) -> Reading:
    rest = " " * found.end() + found.string[found.end() :]  # so that errors keep their position
    reading = _read_formula(rest, lexicon, bonds=False)
    if bonds and reading.formula.size <= MAX_TILES:
        return reading._replace(formula=with_prefix(found["prefix"], reading.formula))
    return reading


def _read_inner_charges(
    tidied: str, text: str, lexicon: Lexicon, bonds: bool, asked: _Asked
) -> Formula | None:
    """Returns the formula of text such as Na+Cl-, or None if its signs are no such charges."""
    inner = inner_charges(tidied, text, lexicon)
    if inner is None or not (formulas := readable([inner[:2]], Symbols.SHORTHAND)):
        return None
    if not bonds or _is_far_off(formulas[0], asked):
        return formulas[0]
    formula = with_statement(formulas[0], lexicon, inner.poles, familiar=asked is not None)
    is_listed = tidied.lstrip()[0] == "-" and known_isomers(formula, lexicon)
    return formula if not inner.poles or isinstance(formula.stated, Bonding) or is_listed else None


def _read_tidied(tidied: str, text: str, lexicon: Lexicon, bonds: bool, asked: _Asked) -> Reading:
    """Reads a formula whose charge, if it has one, stands at its end."""
    charged = charge_readings(hyphenated(tidied) or tidied, text)
    parts = [(*whole_waters(without_state(body)), charge) for body, charge in charged]
    partings = _as_asked([(body, charge) for body, _, charge in parts], asked)
    body, waters = next(part[:2] for part in parts if part[::2] == partings[0])
    reading = choose_reading(partings, text, lexicon)
    if asked and re.search("Ac|Pr", body):  # they are acetyl and propyl, if that is the answer
        for groups in readable(partings[:1], Symbols.ORGANIC):
            reading = Reading(groups) if groups.hill in (each.hill for each in asked) else reading
    formula, is_tiled = reading.formula, is_tile_notation(body)
    if "·" in formula.written:
        refuse_decimal(body, formula, lexicon)
    if bonds and not is_tiled and not _is_far_off(formula, asked):
        formula = with_statement(formula, lexicon, familiar=asked is not None)
    return reading._replace(
        formula=formula,
        notice=waters or reading.notice,
        dissolved=bool(AQUEOUS.search(text)),
        raised=has_raised_count(body, bool(formula.isotopes)),
        tiled=is_tiled,
    )


def _as_asked(partings: list[Parting], asked: _Asked) -> list[Parting]:
    """Returns the one way to part off the charge that answers the question, or else them all."""
    if not asked or len(partings) < 2:
        return partings
    ions = {(ion.hill, ion.charge) for ion in asked}
    fitting = [p for p in partings for f in readable([p]) if (f.hill, f.charge) in ions]
    return fitting[:1] or partings


def atoms_in(text: str, lexicon: Lexicon) -> int:
    """Counts the atoms of a formula or a SMILES, without reading its bonds. Other text has 0."""
    smiles = smiles_reading(text.removeprefix(SMILES_PREFIX), lexicon)
    with suppress(FormulaError):
        return (smiles or _read_formula(text, lexicon, bonds=False).formula).size
    return 0


def smiles_reading(text: str, lexicon: Lexicon) -> Formula | None:
    """Returns the text read as SMILES, or None if it is not SMILES."""
    with suppress(FormulaError):
        return read_smiles(text, lexicon) if _SMILES_LETTERS.fullmatch(text) else None
    return None


def _is_formula_too(text: str, formula: Formula, smiles: Formula, lexicon: Lexicon) -> bool:
    """Says whether text that is SMILES makes sense as a formula: the same atoms, or known ones."""
    if (formula.hill, formula.charge or 0) == (smiles.hill, smiles.charge):
        is_better = isinstance(formula.stated, Misbonding) and isinstance(smiles.stated, Bonding)
        return not (is_better or "." in text or ("][" in text and "+" not in text))
    digits = re.findall("[0-9]", re.sub(r"\[.*?\]", "", text))
    if digits and "1" not in digits:  # F2C=CF2 and Sn(NO2)2 have counts, not a ring
        return (
            bool(_COUNT.search(text))
            or not isinstance(smiles.stated, Bonding)
            or isinstance(formula.stated, Bonding)
            or bool(known_isomers(formula, lexicon))
        )
    is_salt = "." in text and isinstance(smiles.stated, Bonding)  # CN.Cl is not cyanogen chloride
    if is_salt or "[" in text or not (isomers := known_isomers(formula, lexicon)):
        return False
    has_every_sign = re.fullmatch(r"[A-Z][a-z]?(?:[-=#][A-Z][a-z]?)+", text)  # N=N is a typo
    is_spelled = not re.search("[=#1]", text) and spelled(formula, isomers)
    return bool(has_every_sign or is_spelled)


def read_text(text: str, lexicon: Lexicon, asked: _Asked = None) -> Reading:
    """Reads a formula, SMILES or InChI. Text that is a formula as it stands is read as that.

    `asked` is for marking: what a question is about. It settles whether the 2 of O2- is a count
    or a charge, and spares the search for an obscure isomer that a summed group may stand for.

    Raises FormulaError, which is a WordError where the text was meant as a name or a number.
    """
    if len(text) > MAX_TEXT:
        message = f"A formula can have at most {MAX_TEXT:,} characters, not {len(text):,}"
        raise FormulaError(message, code="text_too_long")
    bare = text.strip()
    if found := _NOTATION.fullmatch(bare):
        if found["smiles"] is not None:
            return Reading(read_smiles(found["smiles"], lexicon), encoded=True)
        inchi = f"InChI={found['inchi'] or found['bare'] or ''}"
        return Reading(read_inchi(inchi, lexicon), encoded=True)
    if cas_number(bare):
        raise WordError(bare)
    if not (_SMILES_MARK.search(bare) and _SMILES_LETTERS.fullmatch(bare)):
        return _read_formula(text, lexicon, asked=asked)
    try:
        smiles = read_smiles(bare, lexicon)
    except FormulaError as error:
        is_smiles = _ONLY_SMILES.search(bare) and not _ALL_COUNTED.fullmatch(bare)
        if is_smiles or error.code == "too_many_atoms":
            raise
        return _read_formula(text, lexicon, asked=asked)
    with suppress(FormulaError):
        reading = _read_formula(text, lexicon, asked=asked)
        if not reading.recased and _is_formula_too(bare, reading.formula, smiles, lexicon):
            return reading
    return Reading(smiles, "Read as SMILES, in which hydrogen atoms are implied.", encoded=True)
