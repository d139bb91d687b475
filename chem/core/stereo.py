"""Works on SMILES that have stereo, which a `Graph` doesn't keep."""

import re
from functools import lru_cache

from rdkit import Chem

from chem.core.structure import atoms_of

# RDKit lists every smallest ring, and a cage with more rings can have astronomically many.
MOST_RINGS = 12
_ANY_VALENCY = Chem.SANITIZE_ALL ^ Chem.SANITIZE_PROPERTIES ^ Chem.SANITIZE_CLEANUP_ORGANOMETALLICS


def has_geometry(smiles: str) -> bool:
    """Says whether a SMILES marks a double bond as cis or trans."""
    return "/" in smiles or "\\" in smiles


def has_stereo(smiles: str) -> bool:
    return "@" in smiles or has_geometry(smiles)


def centre_count(smiles: str) -> int:
    """Counts the stereocentres whose configuration is stated."""
    return len(re.findall("@+", smiles))


def ring_count(molecule: Chem.Mol) -> int:
    return molecule.GetNumBonds() - molecule.GetNumAtoms() + len(Chem.GetMolFrags(molecule))


def perceived(smiles: str) -> Chem.Mol | None:
    """Returns the molecule with rings and stereo found. None for a cage or false aromaticity."""
    molecule = Chem.MolFromSmiles(smiles, sanitize=False)
    molecule.UpdatePropertyCache(strict=False)
    if ring_count(molecule) > MOST_RINGS or Chem.SanitizeMol(molecule, _ANY_VALENCY, True):
        return None
    molecule = Chem.RemoveHs(molecule, sanitize=False)
    Chem.AssignStereochemistry(molecule, cleanIt=True, force=True)
    return molecule


@lru_cache(maxsize=4096)
def standard_smiles(smiles: str) -> str:
    """Returns a Kekulé SMILES that is the same for every way to write the structure.

    >>> standard_smiles("Oc1ccccc1C") == standard_smiles("CC1=C(O)C=CC=C1")
    True
    """
    molecule = perceived(smiles)
    # Read again in canonical order, since that decides where a ring's double bonds go.
    molecule = molecule and perceived(Chem.MolToSmiles(molecule))
    if not molecule:
        return smiles
    Chem.Kekulize(molecule, clearAromaticFlags=True)
    return Chem.MolToSmiles(molecule, kekuleSmiles=True)


def mirrored(smiles: str) -> str:
    """Returns the SMILES of the mirror image. It is not canonical."""
    return smiles.replace("@", "@@").replace("@@@@", "@")


def without_stereo(smiles: str) -> str:
    return standard_smiles(smiles.replace("@", "").replace("/", "").replace("\\", ""))


def without_isotopes(smiles: str) -> str:
    molecule = Chem.MolFromSmiles(smiles, sanitize=False)
    for atom in atoms_of(molecule):
        atom.SetIsotope(0)
    molecule.UpdatePropertyCache(strict=False)
    return standard_smiles(Chem.MolToSmiles(molecule, allHsExplicit=True))


@lru_cache(maxsize=1024)
def leaves_geometry_open(smiles: str) -> bool:
    """Says whether a C=C bond could be cis or trans, and the SMILES doesn't say which.

    >>> [leaves_geometry_open(smiles) for smiles in ("CC=CC", "C/C=C/C", "C=CC")]
    [True, False, False]
    """
    molecule = perceived(smiles) if "=" in smiles and "C" in smiles else None
    if not molecule:
        return False
    bonds = (
        molecule.GetBondWithIdx(found.centeredOn)
        for found in Chem.FindPotentialStereo(molecule)
        if found.type == Chem.StereoType.Bond_Double
        and found.specified != Chem.StereoSpecified.Specified
    )
    return any(b.GetBeginAtom().GetSymbol() == b.GetEndAtom().GetSymbol() == "C" for b in bonds)


@lru_cache(maxsize=4096)
def inchi_key(smiles: str) -> str | None:
    molecule = perceived(smiles)
    try:
        return (Chem.MolToInchiKey(molecule) or None) if molecule else None
    except ValueError:  # InChI knows no such valency
        return None
