"""The wedges that show a centre's hand, and whether a layout shows cis and trans rightly."""

from rdkit import Chem
from rdkit.Geometry import Point3D

from chem.core.stereo import has_geometry
from chem.core.structure import Structure, read_molecule
from chem.drawing.layout import lay_out
from chem.drawing.stars import Depth

Wedges = dict[tuple[int, int], Depth]  # by the centre and its neighbour

_DEPTHS = {Chem.BondDir.BEGINWEDGE: Depth.NEAR, Chem.BondDir.BEGINDASH: Depth.FAR}


def _laid_out(structure: Structure) -> Chem.Mol:
    molecule = read_molecule(structure.smiles)
    conformer = Chem.Conformer(molecule.GetNumAtoms())
    conformer.Set3D(False)
    for index, (x, y) in enumerate(lay_out(structure)):
        conformer.SetAtomPosition(index, Point3D(x, y, 0))
    molecule.AddConformer(conformer)
    Chem.FastFindRings(molecule)
    return molecule


def wedges(structure: Structure) -> Wedges:
    """Returns a wedge for each centre whose hand is stated, to a hydrogen only if need be."""
    if "@" not in structure.smiles:
        return {}
    molecule, graph = _laid_out(structure), structure.graph
    found: Wedges = {}
    centres = [atom for atom in molecule.GetAtoms() if atom.GetChiralTag()]
    for centre in centres:

        def clutter(bond: Chem.Bond, centre: Chem.Atom = centre) -> tuple[bool, bool, bool, int]:
            other = bond.GetOtherAtom(centre)
            is_hydrogen = other.GetSymbol() == "H"
            return bond.IsInRing(), bool(other.GetChiralTag()), is_hydrogen, other.GetDegree()

        bond = min(centre.GetBonds(), key=clutter)
        here, there = centre.GetIdx(), bond.GetOtherAtomIdx(centre.GetIdx())
        Chem.WedgeBond(bond, here, molecule.GetConformer())
        if bond.GetBondDir() in _DEPTHS and graph.neighbours[here][there] == 1:
            found[here, there] = _DEPTHS[bond.GetBondDir()]
    return found


def shows_geometry(structure: Structure) -> bool:
    """Returns whether each double bond that is stated to be cis or trans is laid out so."""
    if not has_geometry(structure.smiles):
        return True
    molecule = read_molecule(structure.smiles)
    Chem.SetBondStereoFromDirections(molecule)
    points = [complex(*point) for point in lay_out(structure)]
    for bond in molecule.GetBonds():
        if bond.GetStereo() in (Chem.BondStereo.STEREOCIS, Chem.BondStereo.STEREOTRANS):
            start, end = points[bond.GetBeginAtomIdx()], points[bond.GetEndAtomIdx()]
            one, other = (((points[n] - start) / (end - start)).imag for n in bond.GetStereoAtoms())
            if (one * other > 0) != (bond.GetStereo() == Chem.BondStereo.STEREOCIS):
                return False
    return True
