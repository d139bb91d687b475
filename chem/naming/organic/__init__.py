"""Organic names by rule, in both directions, as far as chemistry is taught to age 18."""

import re
from functools import lru_cache
from typing import NamedTuple

from rdkit import Chem

from chem.core.stereo import mirrored
from chem.naming.organic.molecule import OutOfScopeError
from chem.naming.organic.reader import MeantStructure, meanings
from chem.naming.organic.tree import OrganicNameError
from chem.naming.organic.writer import write_name

__all__ = ["NamedStructure", "OrganicNameError", "organic_name", "read_organic_name"]

_LONGEST_SMILES = 2000
# What no structure in scope has: isotopes, atom maps, or other elements bonded to anything
_OUT_OF_SCOPE = re.compile(
    r"\[\d|[*$>\s]|:\d+\]|(?<!\[)(?:B(?!r)|P|[bnops](?![^\[]*\]))"
    r"|[^.]\[(?!(?:Cl|Br|[CcHNOSFI])[^a-z])|\[(?!(?:Cl|Br|[CcHNOSFI])[^a-z])[^\]]*\][^.]"
)
_CARBON = re.compile("C(?![a-bd-z])|c")


class NamedStructure(NamedTuple):
    smiles: str  # canonical, with just the stereo that was stated
    name: str  # its school name, or the typed one if the rules give none
    fault: str  # empty, or sentences that give the right name and the rule that was broken


@lru_cache(maxsize=4096)
def organic_name(smiles: str) -> str | None:
    """Returns the structure's systematic name in school style, if it has one that reads back to it.

    >>> organic_name("CC(O)C=C"), organic_name("c1ccncc1")
    ('but-3-en-2-ol', None)
    """
    if len(smiles) > _LONGEST_SMILES or not _CARBON.search(smiles) or _OUT_OF_SCOPE.search(smiles):
        return None
    mol = Chem.MolFromSmiles(smiles)
    return None if mol is None else _checked_name(mol, relative=False)


def _checked_name(mol: Chem.Mol, relative: bool) -> str | None:
    try:
        name = write_name(mol, relative)
        read = [meaning.smiles for meaning in meanings(name)]
    except (OutOfScopeError, OrganicNameError):
        return None
    smiles = Chem.MolToSmiles(mol)
    if len(read) != 1:
        return None
    accepted = (smiles, mirrored(smiles)) if relative else (smiles,)
    return name if read[0] == smiles or read[0] in map(Chem.CanonSmiles, accepted) else None


def read_organic_name(text: str) -> list[NamedStructure]:
    """Returns the structures that a name can mean, or none if it is no organic name.

    There are several if it leaves out a locant that matters. Raises OrganicNameError if no
    molecule fits it.

    >>> read_organic_name("2-Butanol")
    [NamedStructure(smiles='CCC(C)O', name='butan-2-ol', fault='')]
    """
    return [_named(meaning, text) for meaning in meanings(text)]


def _named(meaning: MeantStructure, text: str) -> NamedStructure:
    if meaning.is_relative:
        name = _checked_name(Chem.MolFromSmiles(meaning.smiles), relative=True)
        if name and not re.search("cis-|trans-", name):
            name = None  # R and S would say more than was typed
    else:
        name = organic_name(meaning.smiles)
    if not name:
        return NamedStructure(meaning.smiles, " ".join(text.split()), "")
    why = meaning.fault.why
    return NamedStructure(meaning.smiles, name, why and f"The right name is {name}. {why}")
