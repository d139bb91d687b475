"""The states in which a metal is named, and which ions may be read as a salt.

Balanced charges alone would make CrO2 a peroxide.
"""

import re
from collections.abc import Collection

from chem.core.elements import ELEMENTS, HALOGENS, METALS
from chem.core.ions import Ion
from chem.core.states import HIGHEST_CHARGE, STATES

_WITH_HIGH = {*HALOGENS - {"At"}, "O", "S"}

MIXED_OXIDES = {
    "Fe3O4": "iron(II,III) oxide",
    "Co3O4": "cobalt(II,III) oxide",
    "Mn3O4": "manganese(II,III) oxide",
    "Pb3O4": "lead(II,IV) oxide",
}

_ALKALI = {"Li+1", "Na+1", "K+1", "Rb+1", "Cs+1", "Fr+1"}
_S_BLOCK = {*_ALKALI, "Mg+2", "Ca+2", "Sr+2", "Ba+2", "Ra+2"}
_LARGE = {"K+1", "Rb+1", "Cs+1", "NH4+1"}
_MAIN_GROUP = {*_S_BLOCK, "Be+2", "Al+3", "Ga+3", "In+3"}

# With any other cation, these anions' atoms are an alloy, another compound or a wrong ratio.
_ONLY_WITH: dict[str, Collection[str]] = {
    "O2-2": {*_S_BLOCK, "Zn+2", "Cd+2", "UO2+2"},
    "O2-1": _ALKALI,
    "O3-1": _LARGE,
    "S2-2": {*_S_BLOCK, "NH4+1", "Fe+2"},
    **dict.fromkeys(("S3-2", "S4-2", "S5-2"), _ALKALI | {"NH4+1"}),
    "I3-1": {*_LARGE, "Na+1", "Tl+1"},
    **dict.fromkeys(("Br3-1", "I5-1"), _LARGE),
    **dict.fromkeys(("Cl3-1", "SO5-2"), frozenset()),
    "HO2-1": _ALKALI | {"NH4+1"},
    **dict.fromkeys(("C5H5-1", "SnO3-2"), _S_BLOCK),
    **dict.fromkeys(("NbO3-1", "TaO3-1", "SbO3-1", "PbO3-2", "RuO4-2"), _ALKALI),
    "C2-2": {*_S_BLOCK, "Cu+1", "Ag+1", "Au+1"},
    "C-4": {"Be+2", "Al+3"},
    "As-3": {*_MAIN_GROUP, "Zn+2", "Cd+2"},
    "Sb-3": _MAIN_GROUP,
}
# These cations' silicates have another ratio than the name suggests.
_MISLEADING = {"SiO3-2": {"Be+2", "Zn+2"}}
# Beside a cation of higher charge, these names mean a mixed oxide with another ratio.
_OXIDE_NAMES = {"silicate", "titanate", "zirconate", "hafnate", "germanate", "ferrite", "chromite"}
_SPINELS = {"Al2O4-2", "Cr2O4-2", "Fe2O4-2"}
_STRONG_BASES = {"H-1", "O-2", "N-3", "P-3", "NH2-1"}  # each takes a proton from ammonium
_FLEETING = {"Ga+1", "In+1"}

_AMMONIUM = re.compile(r"(?!.*fluoro).*ammonium|(?:hydrazin|anilin|pyridin|guanidin).*ium")
_METAL_GROUP = re.compile(r".*yl(?:\(\w+\))?|.*(?:ammine|aqua|diamine).*")
_BARE_SKELETON = re.compile(r"H?C(?:[3-9]|\d\d)H\d+(?:N?O\d*|COO|CO2)?|C\d*H\d+N")
_OXIDE_HALIDE = re.compile(r"O+(?:Cl|Br|I)+")
_ONE_MEANING = {"C6H5O", "C6H5COO", "C6H5CO2", "C6H5O7", "C4H4O6", "HC4H4O6", "C5H5", "C17H35COO"}


def states(metal: str, anion: str) -> list[int]:
    """Returns the metal's states beside this anion. High and rare ones need certain anions."""
    row = STATES[metal]
    usual = [state for state in row.usual if state <= HIGHEST_CHARGE or anion in _WITH_HIGH]
    return [*usual, *row.rarer_beside([anion])]


def could_have(metal: str, state: int) -> bool:
    """Returns whether a name may state it: platinum(III) may be asked for, but not sodium(II)."""
    known = STATES[metal].every
    is_transition = ELEMENTS[metal].number in (*range(22, 30), *range(40, 47), *range(72, 80))
    return state in known or (is_transition and 0 < state < max(known))


def forms_salts(cation: Ion) -> bool:
    """Returns whether it is a metal, a usual complex or an ammonium ion, and not CH3⁺ or NO⁺."""
    if cation.charge < 0 or (cation.metals and len(cation.composition) == 1):
        return cation.charge > 0
    return bool((_METAL_GROUP if cation.metals else _AMMONIUM).fullmatch(cation.name))


def _misleads(cation: Ion, anion: Ion) -> bool:
    """Returns whether the real compound holds other ions than its ratio suggests, as AgO does."""
    row = STATES.get(cation.formula)
    if row is None or anion.formula not in STATES:
        return False
    is_mean = cation.charge in row.means and cation.charge not in row.rarer_beside([anion.formula])
    return (is_mean and anion.charge < -1) or row.is_reduced_by(cation.charge, anion.formula)


def pairs(cation: Ion, anion: Ion) -> bool:
    if anion.reference in _ONLY_WITH:
        return cation.reference in _ONLY_WITH[anion.reference]
    if cation.reference in _MISLEADING.get(anion.reference, ()) or _misleads(cation, anion):
        return False
    if anion.name in _OXIDE_NAMES and cation.charge > 2:
        return False
    if anion.reference in _SPINELS and cation.charge != 2:
        return False
    if not cation.metals and (anion.reference in _STRONG_BASES or anion.formula == "OH"):
        return cation.formula == "NH4"  # exercises have these, but N2H4·H2O is a hydrate
    if cation.metals & anion.metals:  # Fe3O4 is no ferrite of iron, but Prussian blue is a salt
        return "(CN)" in anion.formula
    # UO3 is not uranyl oxide, and a strong base would react with a complex's ligands.
    return len(cation.composition) == 1 or anion.reference not in _STRONG_BASES


def is_ordinary(cation: Ion, anion: Ion) -> bool:
    """Returns whether the salt is common enough to be guessed from its atoms alone."""
    if anion.standing != "common" or cation.standing == "formal" or cation.reference in _FLEETING:
        return False
    if cation.formula == "NH4":
        return anion.reference not in _STRONG_BASES
    return cation.formula in METALS or cation.standing == "common"


def may_be_oxide_halide(cation: Ion, anions: str) -> bool:
    """Returns whether O and a halogen may be two anions, as in FeOCl but not in NaOCl."""
    varies = cation.formula in STATES and STATES[cation.formula].usual != (cation.charge,)
    return varies and bool(_OXIDE_HALIDE.fullmatch(anions))


def telling_spellings(ion: Ion) -> list[str]:
    """Returns the ion's spellings that fit no isomer of it.

    C4H9O could be any of four butoxides.
    """
    return [
        text
        for text in (ion.formula, *ion.spellings)
        if text in _ONE_MEANING or not _BARE_SKELETON.fullmatch(text)
    ]
