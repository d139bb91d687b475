"""Clues to a substance's formula, which leave the last step to the pupil."""

import re

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula, display, tiles_of
from chem.core.ions import Ion, Ions
from chem.naming.acids import oxoacids
from chem.naming.counting import PREFIXES, STEMS
from chem.naming.salts import Salt

_PREFIXES = {prefix: count for count, prefix in enumerate(PREFIXES[1:8], 1)}
_STEMS = STEMS[1:11]
_ENDINGS = {
    "ane": "only single bonds",
    "ene": "one C=C double bond",
    "yne": "one C≡C triple bond",
    "ol": "an OH group",
    "al": "a CHO group at the end",
    "one": "a C=O group inside the chain",
    "oic acid": "a COOH group at the end",
}
_PLAIN_ORGANIC = re.compile(rf"({'|'.join(_STEMS)})(?:an)?(?:-[0-9]-)?({'|'.join(_ENDINGS)})")
_BONDS = "Each carbon atom makes four bonds, and hydrogen atoms take those that are left."
_CANCEL = "Take the fewest of each that make the charges cancel."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _shown(ion: Ion) -> str:
    return f"{ion.name} is {display(ion.formula, ion.charge)}"


def _elements(formula: Formula) -> str:
    *first, last = (f"{ELEMENTS[s].name} ({s})" for s in dict.fromkeys(tiles_of(formula.word)))
    listed = f"{', '.join(first)} and {last}" if first else last
    return f"It has {formula.size} atoms in all, of {listed}."


def _acid_anion(formula: Formula, ions: Ions) -> Ion | None:
    halide = ions.listed.get(f"{formula.word.removeprefix('H')}-1") if formula.size == 2 else None
    return halide or next((ion for ion, acids in oxoacids(ions) if formula.written in acids), None)


def clue_to(name: str, formula: Formula, salt: Salt | None, ions: Ions) -> str:
    """Returns the ions and their charges, or else what the name's parts mean, or the elements."""
    if salt:
        clue = f"The ions: {_shown(salt.cation)}, and {_shown(salt.anion)}. {_CANCEL}"
        return f"{clue} The water comes last, H·H·O for each." if "·" in formula.written else clue
    if found := _PLAIN_ORGANIC.fullmatch(name):
        stem, ending = found.groups()
        carbons = counted(_STEMS.index(stem) + 1, "carbon atom")
        return f"{stem.title()}- means {carbons}, and -{ending} means {_ENDINGS[ending]}. {_BONDS}"
    if name.endswith(" acid") and (anion := _acid_anion(formula, ions)):
        return f"The ions: hydrogen is H⁺, and {_shown(anion)}. {_CANCEL}"
    if formula.counts.get("C", 0) > 1:
        return f"{_elements(formula)} {formula.counts['C']} of them are carbon."
    counts = formula.counts.values()
    meanings = [
        f"{prefix}- means {count}"
        for prefix, count in _PREFIXES.items()
        if count in counts and re.search(rf"\b{prefix.rstrip('ao')}", name) and " " in name
    ]
    return _elements(formula) + (f" In its name, {' and '.join(meanings)}." if meanings else "")
