"""The other ways in which books write a coordination sphere."""

import itertools
import re
from collections.abc import Iterator

from chem.core.elements import METALS

_LIGAND = r"(?:\([A-Za-z0-9]+\)|Cl|Br|F|I)[0-9]*"
_SPHERE = re.compile(rf"(?:^|(?<=\[))(?P<metal>[A-Z][a-z]?)(?P<ligands>(?:{_LIGAND})+)(?=\]|$)")
_ETHYLENEDIAMINE = ("(C2H8N2)", "(H2NCH2CH2NH2)", "(NH2CH2CH2NH2)")


def ligand_spellings(formula: str) -> Iterator[str]:
    """Yields the formula with its ligands in each order, and with ethylenediamine written out.

    >>> list(ligand_spellings("K[PtCl3(C2H4)]"))
    ['K[PtCl3(C2H4)]', 'K[Pt(C2H4)Cl3]']
    """
    orders = [formula]
    if (sphere := _SPHERE.search(formula)) and sphere["metal"] in METALS:
        before, after = formula[: sphere.start("ligands")], formula[sphere.end() :]
        ligands = re.findall(_LIGAND, sphere["ligands"])
        orders = [before + "".join(order) + after for order in itertools.permutations(ligands)]
    for text in orders:
        yield from dict.fromkeys(text.replace(_ETHYLENEDIAMINE[0], way) for way in _ETHYLENEDIAMINE)
