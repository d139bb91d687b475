"""Decides whether a formula is written as chemists write it. This is stricter than for tiles."""

import re
from collections.abc import Iterable
from functools import lru_cache

from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import Formula, as_laid, display, hill_terms
from chem.core.grammar import BOND_SIGN
from chem.core.ions import Ions
from chem.core.statement import Bonding
from chem.core.substance import Kind
from chem.naming.namer import named_salt
from chem.naming.salts import Salt
from chem.spelling.condensed_salts import condensed_formulas
from chem.spelling.identity import constitution, entry_of
from chem.spelling.matching import has_carbon_skeleton, is_written
from chem.spelling.usual import usual_spelling
from molscrabble.lookup.candidates import Candidate

MOST_SHOWN = 4  # of a name's meanings
COUNT_OF_ONE = re.compile(r"(?<![0-9])1(?![0-9])")

# Atoms are counted with a number, and not written one by one (HHO).
# An atom that ends a chain can't follow itself, unless the second opens a group: CHClClCH2.
_REPEAT = re.compile(r"(H|D|F|Cl|Br|I)[0-9]*\1(?![a-z]|[0-9]*[CNO](?![a-z]))|HH|DD")
# The reader makes sense of these, but a group faces its chain: HOCH2, CH3 and COOH.
_MISPLACED = re.compile(
    r"""^OH-?C[0-9]*H | H[0-9]*C$  # OHCH2CH3, HOH3C
    | ^H[0-9]*CH(?!O)  # HCH3
    | COHO(?!H) | ^CHOO | ^OCOH  # for COOH and HCOO
    | H[0-9]*(?:Li|Na|K)C(?![a-z])  # CH3NaCOO
    | ^[HO2]*C(?:H2?|O)?CH3-?[A-Z]  # CH2CH3OH""",
    re.VERBOSE,
)
_COMPLEX = re.compile(r"\[([^][]+)\](?![0-9])")
_WATERS = re.compile(r"·?([0-9]*)\(H2O\)([0-9]*)$")
_HYDRATE = re.compile(r"([^·]+)(·[0-9]*H2O)")
_ROUND = str.maketrans("[]{}", "()()")


def smiles_of(meant: Candidate) -> str:
    """Returns the candidate's SMILES, or "" if it has none."""
    if isinstance(meant.formula.stated, Bonding):
        return meant.formula.stated.smiles
    return meant.entry.smiles if meant.entry else ""


def is_organic(meant: Candidate) -> bool:
    """Returns whether it has a carbon skeleton, so that any condensed formula is right for it."""
    if meant.entry:
        return has_carbon_skeleton(meant.entry)
    return bool(meant.formula.stated or re.search("C[0-9]*H(?![a-z])|HCOO", meant.written))


def salt_of(meant: Candidate, ions: Ions) -> Salt | None:
    """Returns the two ions that it is made of, ignoring any water, or None."""
    if meant.charge or meant.formula.isotopes:
        return None
    dry, _ = split_water(meant.written)
    return named_salt(grammar.read(dry)._replace(typed=dry), ions)


def split_water(text: str) -> tuple[str, str]:
    """Returns a formula without its water of crystallisation, and that water with its dot."""
    found = _HYDRATE.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")


def usual_form(meant: Candidate) -> str:
    """Returns the formula to teach, without its charge."""
    is_listed = meant.entry and meant.entry.formula == meant.written
    return usual_spelling(meant.entry) if meant.entry and is_listed else meant.written


def shown_forms(substances: Iterable[Candidate]) -> str:
    """Returns the first few formulas with subscripts, joined by "or"."""
    forms = dict.fromkeys(display(usual_form(each), each.charge) for each in substances)
    return " or ".join(list(forms)[:MOST_SHOWN])


def _plain(text: str, is_ion: bool) -> str:
    """Returns the text without optional notation, such as square brackets round a complex."""
    text = _COMPLEX.sub(lambda m: m[1] if re.search("[(0-9]", m[1]) or is_ion else m[0], text)
    text = text.translate(_ROUND)
    if is_ion and re.fullmatch(r"\([^()]+\)", text):
        return text[1:-1]
    text = re.sub(r"^\(([^·]+)\)2·", r"2\1·", text)
    return _WATERS.sub(r"·\1\2H2O", text)


@lru_cache(maxsize=1024)
def forms_of(meant: Candidate, ions: Ions) -> tuple[str, ...]:
    """Returns its listed formulas, and those that other spellings of its ions give."""
    forms = [usual_form(meant), meant.written]
    if meant.formula.isotopes:
        forms.append(meant.formula.written)
    if entry := meant.entry:
        forms += [*entry.spellings, *(entry.condensed if is_organic(meant) else ())]
    if salt := salt_of(meant, ions):
        _, water = split_water(meant.written)
        forms += [dry + water for dry in (salt.formula, *salt.formulas)]
    return tuple(dict.fromkeys(forms))


def _is_molecular(formula: Formula, smiles: str) -> bool:
    """Returns whether it has each element once, with C and H first: C2H5O2N, NaC3H5O2."""
    symbols = [symbol for symbol, _ in hill_terms(formula.written)]
    if not formula.written.isalnum() or len(symbols) > len(formula.composition):
        return False
    anions = [piece for piece in smiles.split(".") if re.search("C(?![a-z])", piece)]
    if symbols[0] in METALS and len(anions) == 1:
        del symbols[0]
    first = ["C", "H"] if "H" in symbols else ["C"]
    return symbols[: len(first)] == first


def _unbracketed(text: str) -> str:
    return re.sub(r"\(([^()]*)\)(?![0-9])", r"\1", text.translate(_ROUND))


def _has_bonds_of(stated: Bonding, meant: Candidate) -> bool:
    if constitution(stated.smiles) == constitution(smiles_of(meant)):
        return True
    may_be_zwitterion = "+" in stated.smiles and is_organic(meant)
    return bool(may_be_zwitterion and meant.entry and entry_of(stated, [meant.entry]))


def _fits_structure(formula: Formula, meant: Candidate) -> bool:
    """Returns whether an organic formula that states no whole structure fits the substance."""
    stated, smiles = formula.stated, smiles_of(meant)
    if _is_molecular(formula, smiles):
        return True
    if not smiles or not isinstance(stated, Bonding | None):
        return False
    dry, water = split_water(formula.written)
    if water and water == split_water(meant.written)[1]:
        formula, stated = grammar.read(dry)._replace(typed=dry), None
        smiles = ".".join(piece for piece in smiles.split(".") if piece != "O")
    lines = [line for line in condensed_formulas(smiles, formula.word) if line.word == formula.word]
    if stated:
        return bool(lines) or _has_bonds_of(stated, meant)
    texts = {_unbracketed(line.text) for line in lines} | {as_laid(line.word) for line in lines}
    return _unbracketed(formula.written) in texts


def has_atoms_of(formula: Formula, meant: Candidate) -> bool:
    """Returns whether the formula has the substance's atoms, isotopes and charge."""
    own = meant.formula
    is_same = (formula.hill, formula.isotopes) == (own.hill, own.isotopes)
    return is_same and (formula.charge or 0) == meant.charge


def is_scrambled(formula: Formula, meant: Candidate) -> bool:
    """Returns whether its bonds can be puzzled out, from an order that nobody writes: HBrHCH."""
    stated, entry = formula.stated, meant.entry
    if not (isinstance(stated, Bonding) and stated.by_order and entry and is_organic(meant)):
        return False
    return _has_bonds_of(stated, meant) and not is_written(formula, entry)


def is_form_of(formula: Formula, meant: Candidate, ions: Ions) -> bool:
    """Returns whether chemists write the substance with this formula."""
    text, stated, is_ion = formula.written, formula.stated, bool(meant.charge)
    if not has_atoms_of(formula, meant) or COUNT_OF_ONE.search(text):
        return False
    if _REPEAT.search(formula.labelled or text) or _MISPLACED.search(text):
        return not formula.labelled and text == meant.written
    if is_scrambled(formula, meant):
        return False
    if isinstance(stated, Bonding) and not stated.partial and smiles_of(meant):
        # Any molecule may be drawn out with its bonds: O=C=O.
        is_drawn = BOND_SIGN.search(text) and meant.entry and meant.entry.kind is Kind.MOLECULAR
        if is_organic(meant) or is_drawn:
            return _has_bonds_of(stated, meant)
    if _plain(text, is_ion) in (_plain(form, is_ion) for form in forms_of(meant, ions)):
        return True
    return is_organic(meant) and _fits_structure(formula, meant)
