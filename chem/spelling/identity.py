"""Finds the lexicon's entry for a stated structure."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from rdkit import Chem

from chem.bonding.topology import ionic_skeleton
from chem.core.statement import Bonding
from chem.core.stereo import (
    centre_count,
    has_geometry,
    has_stereo,
    leaves_geometry_open,
    mirrored,
    standard_smiles,
)
from chem.core.structure import read_graph
from chem.core.substance import Kind, Substance
from chem.naming.organic import OrganicNameError, organic_name, read_organic_name
from chem.spelling.stereo_names import flat_name, states_stereo

_ZWITTERION = Chem.MolFromSmarts("[N+;!H0].[O-]C=O")


@lru_cache(maxsize=2048)
def constitution(smiles: str) -> str:
    """Returns a key for which atom is joined to which, ignoring stereo, resonance and metals."""
    return ionic_skeleton(read_graph(smiles))


def same_constitution(smiles: str, entries: Sequence[Substance]) -> list[Substance]:
    return [e for e in entries if e.smiles and constitution(e.smiles) == constitution(smiles)]


def _neutral_form(smiles: str) -> str | None:
    """Returns the amino acid of which this is the zwitterion."""
    molecule = Chem.MolFromSmiles(smiles) if "[O-]" in smiles and "." not in smiles else None
    if not molecule or not (found := molecule.GetSubstructMatch(_ZWITTERION)):
        return None
    for atom in map(molecule.GetAtomWithIdx, found[:2]):
        atom.SetNumExplicitHs(atom.GetTotalNumHs() - atom.GetFormalCharge())
        atom.SetFormalCharge(0)
    return standard_smiles(Chem.MolToSmiles(molecule))


def _stereo(smiles: str) -> str:
    standard = standard_smiles(smiles) if has_stereo(smiles) else ""
    return standard if has_stereo(standard) else ""


def _listed_stereo(entry: Substance) -> str:
    """Returns an entry's SMILES if it or its name has stereo, or "?" if that can't be read."""
    if (drawn := _stereo(entry.smiles)) or not states_stereo(entry.name):
        return drawn
    with suppress(OrganicNameError):
        for named in read_organic_name(entry.name)[:1]:
            return _stereo(named.smiles)
    return "?"


def _derived(entry: Substance, smiles: str, name: str | None) -> Substance:
    """Returns a copy of the entry for a related structure, without its CID, CAS or synonyms."""
    name = name or f"a form of {entry.name}"
    return replace(entry, smiles=smiles, name=name, cid=None, cas=(), synonyms=())


def _among_stereoisomers(smiles: str, same: list[Substance]) -> Substance | None:
    """Returns the entry for a structure, out of those that differ from it only in stereo.

    With no stereo stated, any of them makes it known. One enantiomer is known if the other is.
    """
    stereo = _stereo(smiles)
    if exact := next((entry for entry in same if _listed_stereo(entry) == stereo), None):
        return exact if _stereo(exact.smiles) == stereo else replace(exact, smiles=smiles)
    if not stereo:
        best = same[0]
        # A name covers both hands of one centre, and both ways round of a C=N bond.
        is_slight = centre_count(best.smiles) < 2 and not leaves_geometry_open(smiles)
        fits_both = is_slight and not states_stereo(best.name)
        either = best.name if fits_both else organic_name(smiles) or flat_name(best.name)
        return _derived(best, smiles, either)
    other_hand = standard_smiles(mirrored(stereo))
    has_one_centre = centre_count(stereo) == 1 and not has_geometry(stereo)
    images = {other_hand, ""} if has_one_centre else {other_hand}
    image = next((entry for entry in same if _listed_stereo(entry) in images), None)
    name = image and organic_name(smiles)
    return replace(_derived(image, smiles, name), biological=False) if image and name else None


def entry_of(stated: Bonding, entries: Sequence[Substance]) -> Substance | None:
    """Returns the entry for this very structure, with no stereo added or dropped."""
    if same := same_constitution(stated.smiles, entries):
        entry = _among_stereoisomers(stated.smiles, same)
        return replace(entry, name=stated.name) if entry and stated.name else entry
    if (neutral := _neutral_form(stated.smiles)) and (acid := entry_of(Bonding(neutral), entries)):
        return _derived(acid, stated.smiles, f"{acid.name} zwitterion")
    # O=[Si]=O is how databases write a solid, whose bonds the lexicon doesn't claim.
    is_plain = "H" not in read_graph(stated.smiles).partners("C")
    return next((e for e in entries if is_plain and e.kind in (Kind.NETWORK, Kind.METALLIC)), None)
