"""Redraws as ions a salt that databases write as an acid beside a base."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rdkit import Chem

_LEAST_GAP = 2  # in pKa. Closer than this, a pair may crystallise without the proton moving
_NEIGHBOUR = 3  # each proton that a base holds lowers the pKa of its next site by about this
_NOT_ACYL = "!$(N-[#6,S,P,N]=[O,S,N])"

# The first atom of each pattern is the site. The figures are typical of the group.
_BASES = (
    (12, "[NX2+0;!$(N-[!#6]);!$(N-C#N);!$(N-C=O);$(N=C-[NX3+0])]"),  # amidines, guanidines
    (11, "[NX2+0;$(N(-[NH2])=C-[NX3+0])]"),  # aminoguanidines
    (10, f"[NX3+0;{_NOT_ACYL};!$(N-[!#6]);!$(N-[#6;!X4])]"),  # ammonia, alkylamines
    (8, f"[NX3+0;{_NOT_ACYL};$(N-[NX3+0]);!$(N-[#6;!X4])]"),  # hydrazines
    (7, "[nX2+0;r5;$(n:c:[nX3]);!$(n:n)]"),  # imidazoles
    (6, f"[NX3+0;{_NOT_ACYL};$(N-[OX2]);!$(N-[#6;!X4])]"),  # hydroxylamines
    (5, "[nX2+0]"),
    (5, "[NX2+0;$(N=[CX3]);!$(N-[!#6]);!$(N-C=O)]"),  # imines
    (4.5, f"[NX3+0;{_NOT_ACYL};$(N-c);!$(N-[!#6])]"),  # anilines
    (1, "[OX1+0]=C([NH2])[NH2]"),  # urea
    (-1, "[NX3+0;!$(N-[#6,S,P]=[O,S,N]);!$(N=*)]"),  # enamines and other very weak bases
)
_ACIDS = (
    (-7, "[Cl,Br,I;H1;D0;+0]"),
    (-2, "[OH][$([SX4](=O)=O),$([Cl,Br;D3,D4]),$([N+](=O)[O-])]"),
    (0, "[$([SH]C#N),$([NH]=C=S),$([OH]c1c([N+])cc([N+])cc1[N+]),$([NH]([N+]=O)[N+]=O)]"),
    (1, "[OH]C(=O)[$(C([F,Cl])([F,Cl])[F,Cl]),$(C(=O)[OH])]"),
    (2, "[OH][S,Se,Te,P,As,I,Cr,Mn,Mo,W,V,Re;$(*=O),$([*+,*+2,*+3][O-])]"),
    (3, "[$([FH]),$([OH]N=O),$([OH]P([OH])[OH])]"),
    (4, "[$([OH]C=O),$([NH]=[N+]=[N-]),$([SH]C=[O,S])]"),
    (7, "[S,Se;H2;D0;+0]"),
)
_BASE_SITES, _ACID_SITES = (
    [(pka, Chem.MolFromSmarts(smarts)) for pka, smarts in table] for table in (_BASES, _ACIDS)
)


class _Site(NamedTuple):
    pka: float
    atom: int


_Pieces = Sequence[tuple[int, ...]]  # the atoms of each molecule of one kind


def _sites(
    molecule: Chem.Mol, pieces: _Pieces, patterns: list[tuple[float, Chem.Mol]]
) -> list[list[_Site]]:
    """Returns the acidic or basic sites of each piece, strongest first."""
    found: dict[int, float] = {}
    for pka, pattern in patterns:
        for atom, *_ in molecule.GetSubstructMatches(pattern, uniquify=False):
            found.setdefault(atom, pka)
    return [[_Site(pka, atom) for atom, pka in found.items() if atom in piece] for piece in pieces]


def _transfers(
    acids: list[list[_Site]], bases: list[list[_Site]]
) -> Iterator[tuple[list[int], list[int]]]:
    """Yields the atoms that give and take protons, fewest first and the same in each molecule."""
    step = math.lcm(len(acids), len(bases))
    for protons in itertools.count(step, step):
        given, taken = protons // len(acids), protons // len(bases)
        if given > len(acids[0]) or taken > len(bases[0]):
            return
        gap = bases[0][taken - 1].pka - _NEIGHBOUR * (taken > 1) - acids[0][given - 1].pka
        if gap < _LEAST_GAP:
            return
        yield (
            [site.atom for sites in acids for site in sites[:given]],
            [site.atom for sites in bases for site in sites[:taken]],
        )


def is_hydrohalide(smiles: str) -> bool:
    """Tells whether the structure is one molecule beside HCl, HBr or HI."""
    pieces = smiles.split(".")
    return len(pieces) > 1 and sum(piece not in ("Cl", "Br", "I") for piece in pieces) == 1


def _redrawn(smiles: str, givers: list[int], takers: list[int]) -> str:
    # Sanitizing makes the result canonical, but would redraw ClO4 with a charge on every atom.
    molecule = Chem.RWMol(Chem.MolFromSmiles(smiles, sanitize=is_hydrohalide(smiles)))
    molecule.UpdatePropertyCache(strict=False)
    molecule.BeginBatchEdit()
    for indices, change in ((givers, -1), (takers, 1)):
        for atom in map(molecule.GetAtomWithIdx, indices):
            if atom.GetAtomicNum() == 1:
                molecule.RemoveAtom(atom.GetIdx())
            else:
                atom.SetNumExplicitHs(atom.GetTotalNumHs() + change)
                atom.SetFormalCharge(change)
                atom.SetNoImplicit(True)
    molecule.CommitBatchEdit()
    molecule.UpdatePropertyCache(strict=False)
    return Chem.MolToSmiles(molecule)


def neutralised(smiles: str) -> str | None:
    """Returns the salt of one acid and one base that it can protonate, with any water, or None.

    The acid may also be drawn as bare protons beside its anion.

    >>> neutralised("NN.Br"), neutralised("CN.[H+].[Cl-]"), neutralised("CCO.CC(=O)O")
    ('N[NH3+].[Br-]', 'C[NH3+].[Cl-]', None)
    """
    molecule = Chem.MolFromSmiles(smiles) if "." in smiles else None
    if molecule is None or any(atom.GetIsotope() for atom in molecule.GetAtoms()):
        return None
    if molecule.GetNumAtoms() != Chem.MolFromSmiles(smiles, sanitize=False).GetNumAtoms():
        return None  # a hydrogen drawn as an atom would shift the numbering
    kinds: dict[str, list[tuple[int, ...]]] = {}
    for piece in Chem.GetMolFrags(molecule):
        kinds.setdefault(Chem.MolFragmentToSmiles(molecule, piece), []).append(piece)
    kinds.pop("O", None)
    protons = [_Site(-math.inf, atom) for (atom,) in kinds.pop("[H+]", ())]
    for acid, base in itertools.permutations(kinds.values()) if len(kinds) == 2 else ():
        if sum(molecule.GetAtomWithIdx(atom).GetFormalCharge() for atom in base[0]):
            continue
        acids = [protons] if protons else _sites(molecule, acid, _ACID_SITES)
        if ways := list(_transfers(acids, _sites(molecule, base, _BASE_SITES))):
            return _redrawn(smiles, *ways[-1])
    return None
