"""Tells whether two SMILES are the same substance."""

from functools import cache

from rdkit import Chem


@cache
def identity(smiles: str) -> str:
    """Returns the InChIKey. Its first 14 letters ignore stereochemistry and tautomers."""
    molecule = Chem.MolFromSmiles(smiles)
    key: str = Chem.MolToInchiKey(molecule) if molecule else ""
    return key or smiles


def same_skeleton(one: str, other: str) -> bool:
    return identity(one)[:14] == identity(other)[:14]
