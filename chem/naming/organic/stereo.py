"""Stereo descriptors: found in a molecule, and put into one."""

from collections.abc import Sequence
from typing import NamedTuple

from rdkit import Chem
from rdkit.Chem import rdCIPLabeler

from chem.core.stereo import mirrored
from chem.core.structure import atoms_of
from chem.naming.organic.molecule import OutOfScopeError

Place = tuple[int, ...]  # a centre's atom, or a double bond's two in ascending order

_CLOCKWISE = Chem.ChiralType.CHI_TETRAHEDRAL_CW
_MOST_STEPS = 20_000  # of the priority rules, which can take very long on many rings


class Wish(NamedTuple):
    """The stereo that a name states at one place."""

    place: Place
    label: str  # R, S, E, Z, cis or trans
    # What cis and trans speak of: an atom on each end of a bond, or a ring's other centre
    beside: Place = ()


def possible_places(mol: Chem.Mol) -> list[Place]:
    places: list[Place] = []
    for found in Chem.FindPotentialStereo(Chem.Mol(mol)):
        if found.type == Chem.StereoType.Atom_Tetrahedral:
            if mol.GetAtomWithIdx(found.centeredOn).GetSymbol() == "C":
                places.append((found.centeredOn,))
        elif found.type == Chem.StereoType.Bond_Double:
            places.append(_ends(mol.GetBondWithIdx(found.centeredOn)))
    return places


def _ends(bond: Chem.Bond) -> Place:
    return tuple(sorted((bond.GetBeginAtomIdx(), bond.GetEndAtomIdx())))


def beside_bond(mol: Chem.Mol, end: int, bond: Place) -> list[int]:
    """Returns the other atoms on one end of a double bond."""
    return [a.GetIdx() for a in mol.GetAtomWithIdx(end).GetNeighbors() if a.GetIdx() not in bond]


def labels(mol: Chem.Mol) -> dict[Place, str]:
    """Returns R, S, E or Z for each place where the molecule states one."""
    mol = Chem.Mol(mol)
    try:
        rdCIPLabeler.AssignCIPLabels(mol, maxRecursiveIterations=_MOST_STEPS)
    except RuntimeError:
        raise OutOfScopeError from None
    places: dict[Place, Chem.Atom | Chem.Bond] = {(atom.GetIdx(),): atom for atom in atoms_of(mol)}
    places |= {_ends(bond): bond for bond in map(mol.GetBondWithIdx, range(mol.GetNumBonds()))}
    return {at: each.GetProp("_CIPCode") for at, each in places.items() if each.HasProp("_CIPCode")}


def is_own_mirror_image(smiles: str) -> bool:
    return bool(Chem.CanonSmiles(mirrored(smiles)) == Chem.CanonSmiles(smiles))


def same_face(mol: Chem.Mol, first: int, second: int) -> bool:
    """Returns whether two centres of a ring, each with one side group, have them cis."""
    ring = max((r for r in mol.GetRingInfo().AtomRings() if first in r and second in r), key=len)

    def is_up(centre: int) -> bool:
        atom, at = mol.GetAtomWithIdx(centre), ring.index(centre)
        order = {ring[at - 1]: 0, ring[(at + 1) % len(ring)]: 1}
        a, b, c = (order.get(bond.GetOtherAtomIdx(centre), 2) for bond in atom.GetBonds())
        return bool((atom.GetChiralTag() == _CLOCKWISE) ^ (a > b) ^ (a > c) ^ (b > c))

    return is_up(first) == is_up(second)


def grant(mol: Chem.Mol, wishes: Sequence[Wish]) -> str:
    """Returns the canonical SMILES with this stereo. Raises OutOfScopeError if it can't be had."""
    for place, label, beside in wishes:
        if len(place) == 1:
            for centre in (*place, *beside):
                mol.GetAtomWithIdx(centre).SetChiralTag(_CLOCKWISE)
            continue
        bond = mol.GetBondBetweenAtoms(*place)
        ends = (bond.GetBeginAtomIdx(), bond.GetEndAtomIdx())
        around = (beside_bond(mol, end, place) for end in ends)
        bond.SetStereoAtoms(*(max(atoms, key=lambda a: a in beside) for atoms in around))
        _set_sides(bond, label == "cis")
    for _ in range(4):  # one place's label can hang on another's
        found = labels(mol)
        wrong = [wish for wish in wishes if not _is_granted(mol, wish, found)]
        if not wrong:
            Chem.SetDoubleBondNeighborDirections(mol)
            return str(Chem.CanonSmiles(Chem.MolToSmiles(mol)))
        # Turning both centres of a 1,4-disubstituted ring would change nothing.
        for wish in [wish for wish in wrong if found.get(wish.place, "").isupper()] or wrong[:1]:
            if len(wish.place) == 1:
                mol.GetAtomWithIdx(wish.place[0]).InvertChirality()
            else:
                bond = mol.GetBondBetweenAtoms(*wish.place)
                _set_sides(bond, bond.GetStereo() != Chem.BondStereo.STEREOCIS)
    raise OutOfScopeError


def _set_sides(bond: Chem.Bond, cis: bool) -> None:
    bond.SetStereo(Chem.BondStereo.STEREOCIS if cis else Chem.BondStereo.STEREOTRANS)


def _is_granted(mol: Chem.Mol, wish: Wish, found: dict[Place, str]) -> bool:
    if not wish.beside:
        return found.get(wish.place, "").upper() == wish.label
    is_cis = wish.label == "cis"
    return len(wish.place) == 2 or same_face(mol, *wish.place, *wish.beside) == is_cis
