"""The ions that pupils aged 14 to 16 are taught, and every salt of them. Model-labelled."""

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
SCHOOL_IONS = frozenset({*_CATIONS, *_ANIONS, "H+1", "H3O+1"})


class SchoolSalts(NamedTuple):
    by_word: dict[str, Salt]  # each way to lay one
    by_hill: dict[str, Salt]


@lru_cache(maxsize=4)
def school_salts(ions: Ions) -> SchoolSalts:
    """Each pair in its right ratio, whether anyone has made it or not."""
    found = SchoolSalts({}, {})
    for cation, anion in itertools.product(_CATIONS, _ANIONS):
        salt = Salt(ions.listed[cation], ions.listed[anion])
        found.by_hill[grammar.read(salt.formula).hill] = salt
        for text in (salt.formula, salt.formulas[0]):
            found.by_word.update(dict.fromkeys(grammar.layings(text), salt))
    return found
