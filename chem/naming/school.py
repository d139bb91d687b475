"""The ions taught at ages 14 to 16 and 16 to 18, and every salt of them. Model-labelled."""

import itertools
from functools import lru_cache
from typing import NamedTuple

from chem.core import grammar
from chem.core.ions import Ions
from chem.naming.salts import Salt

_CATIONS = (
    *("Li+1", "Na+1", "K+1", "Rb+1", "Cs+1", "NH4+1", "Be+2", "Mg+2", "Ca+2", "Sr+2", "Ba+2"),
    *("Al+3", "Cr+3", "Mn+2", "Fe+2", "Fe+3", "Co+2", "Ni+2", "Cu+2", "Cu+1", "Zn+2", "Ag+1"),
    *("Sn+2", "Pb+2"),
)
_ANIONS = (
    *("F-1", "Cl-1", "Br-1", "I-1", "O-2", "S-2", "N-3", "P-3", "OH-1", "NO3-1", "NO2-1"),
    *("SO4-2", "SO3-2", "HSO4-1", "CO3-2", "HCO3-1", "PO4-3", "CH3COO-1"),
)
_SENIOR_CATIONS = (
    *_CATIONS,
    *("Sc+3", "V+2", "V+3", "Cr+2", "Co+3", "Cd+2", "Hg+2", "Sn+4", "Pb+4"),
)
_SENIOR_ANIONS = (
    *_ANIONS,
    *("HCOO-1", "C2O4-2", "CN-1", "SCN-1", "HSO3-1", "S2O3-2", "HPO4-2", "H2PO4-1"),
    *("ClO-1", "ClO2-1", "ClO3-1", "ClO4-1", "BrO3-1", "IO3-1", "CrO4-2", "Cr2O7-2", "MnO4-1"),
)
# The ions that are added here make few salts or none, so a list names those one by one.
SCHOOL_IONS = frozenset({*_CATIONS, *_ANIONS, "H+1", "H3O+1"})
SENIOR_IONS = SCHOOL_IONS | {
    *_SENIOR_CATIONS,
    *_SENIOR_ANIONS,
    *("VO+2", "VO2+1", "NO2+1", "H-1", "O2-2", "N3-1", "NH2-1", "HS-1", "BrO-1", "IO4-1"),
    *("MnO4-2", "S2O8-2", "S4O6-2", "BH4-1", "AlH4-1", "AlCl4-1", "SiO3-2"),
}


class SchoolSalts(NamedTuple):
    by_word: dict[str, Salt]  # each way to lay one
    by_hill: dict[str, Salt]  # those of one anion come together


def _salts(cations: tuple[str, ...], anions: tuple[str, ...], ions: Ions) -> SchoolSalts:
    found = SchoolSalts({}, {})
    for anion, cation in itertools.product(anions, cations):
        salt = Salt(ions.listed[cation], ions.listed[anion])
        if salt.cation.metals & salt.anion.metals:
            continue  # "chromium chromate" is only an oxide
        found.by_hill[grammar.read(salt.formula).hill] = salt
        for text in {salt.formula, salt.formulas[0]}:
            found.by_word.update(dict.fromkeys(grammar.layings(text), salt))
    return found


@lru_cache(maxsize=4)
def school_salts(ions: Ions) -> SchoolSalts:
    """Returns each pair of the school ions in its right ratio, whether it is known or not."""
    return _salts(_CATIONS, _ANIONS, ions)


@lru_cache(maxsize=4)
def senior_salts(ions: Ions) -> SchoolSalts:
    """Returns each salt of the senior ions, which include the school ones."""
    return _salts(_SENIOR_CATIONS, _SENIOR_ANIONS, ions)
