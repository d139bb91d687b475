"""Random molecules of the kinds that are taught to age 18. It knows nothing about names."""

import random

from rdkit import Chem

# Each is attached by its first atom. R is a smaller random group, and = takes two hydrogens.
GROUPS = (
    *("F", "Cl", "Cl", "Br", "Br", "I", "[N+](=O)[O-]", "O", "O", "O", "S", "OR", "OR", "=O", "=O"),
    *(
        "C=O",
        "C(=O)R",
        "C(=O)O",
        "C(=O)O",
        "C(=O)OR",
        "OC(=O)R",
        "OC=O",
        "C(=O)Cl",
        "C#N",
        "N",
        "N",
    ),
    *("NR", "N(R)R", "C(=O)N", "C(=O)NR", "C(=O)N(R)R", "NC(=O)R", "R", "R", "R", "R", "R", "=C"),
)
SMALL_GROUPS = (
    *("C", "C", "C", "C", "CC", "CC", "CCC", "C(C)C", "CCCC", "C(C)CC", "CC(C)C", "C(C)(C)C"),
    *("CCCCC", "CC(C)(C)C", "C=C", "CC=C", "C#C", "CCCl", "CO", "CCO", "C(F)(F)F"),
)
RING_GROUPS = ("c9ccccc9", "c9ccccc9", "Cc9ccccc9", "C9CC9", "C9CCCC9", "C9CCCCC9", "c9ccc(Cl)cc9")
CATIONS = (("[Na+]", 1), ("[K+]", 1), ("[NH4+]", 1), ("[Ca+2]", 2), ("[Mg+2]", 2), ("[Fe+3]", 3))


def _with_hydrogens(mol, count):
    mol.UpdatePropertyCache(strict=False)
    return [
        a.GetIdx() for a in mol.GetAtoms() if a.GetSymbol() == "C" and a.GetTotalNumHs() >= count
    ]


def _attach(mol, smiles, chance):
    order = 2 if smiles[0] == "=" else 1
    if places := _with_hydrogens(mol, order):
        first = mol.GetNumAtoms()
        mol.InsertMol(Chem.MolFromSmiles(smiles.lstrip("=")))
        mol.AddBond(chance.choice(places), first, Chem.BondType.values[order])


def _skeleton(chance):
    kind = chance.random()
    if kind < 0.17:
        return Chem.RWMol(Chem.MolFromSmiles("c1ccccc1"))
    if kind < 0.34:
        smiles = f"C1{'C' * chance.choice((1, 2, 3, 3, 4, 4, 4, 5, 6))}C1"
    else:
        smiles = "C" * (chance.randint(1, 8) if chance.random() < 0.8 else chance.randint(9, 20))
    mol = Chem.RWMol(Chem.MolFromSmiles(smiles))
    for change in chance.choices(
        ("", "", "", "ene", "ene", "yne", "epoxy"), k=chance.randint(0, 3)
    ):
        free = _with_hydrogens(mol, 2 if change == "yne" else 1)
        bonds = [
            bond
            for bond in mol.GetBonds()
            if {bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()} <= {*free}
            and bond.GetBondType() == Chem.BondType.SINGLE
        ]
        if not bonds or not change or (change == "yne" and "1" in smiles):
            continue
        bond = chance.choice(bonds)
        if change != "epoxy":
            bond.SetBondType(Chem.BondType.DOUBLE if change == "ene" else Chem.BondType.TRIPLE)
        elif all(atom.GetSymbol() == "C" for atom in mol.GetAtoms()):
            ends, oxygen = (bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()), mol.AddAtom(Chem.Atom(8))
            for end in ends:
                mol.AddBond(end, oxygen, Chem.BondType.SINGLE)
    return mol


def _with_stereo(mol, chance):
    for found in Chem.FindPotentialStereo(Chem.Mol(mol)):
        if chance.random() < 0.15:
            continue
        if found.type == Chem.StereoType.Atom_Tetrahedral:
            tag = Chem.ChiralType.values[chance.choice((1, 2))]
            mol.GetAtomWithIdx(found.centeredOn).SetChiralTag(tag)
        elif found.type == Chem.StereoType.Bond_Double:
            bond = mol.GetBondWithIdx(found.centeredOn)
            bond.SetStereoAtoms(found.controllingAtoms[0], found.controllingAtoms[2])
            bond.SetStereo(chance.choice((Chem.BondStereo.STEREOCIS, Chem.BondStereo.STEREOTRANS)))
    Chem.SetDoubleBondNeighborDirections(mol)
    return mol


# Carbonic acid's relatives, imides, anhydrides and acyl nitro compounds, which chance can make
_BEYOND_SCHOOL = Chem.MolFromSmarts(
    "[$(C(=O)([!#6])[!#6]),$(C(=O)=O),$([N,O](C=O)C=O),$([S,N+]C=O),$([O;R]C=O)]"
)


def _molecule(chance):
    mol = _skeleton(chance)
    groups = chance.choices(GROUPS, k=chance.choice((0, 1, 1, 2, 2, 2, 3, 3, 4, 5)))
    if groups and chance.random() < 0.25:
        groups += groups[:1] * chance.randint(1, 2)
    cation = chance.choice(CATIONS) if chance.random() < 0.05 else None
    for group in groups + ["C(=O)[O-]"] * bool(cation):
        while "R" in group:
            choices = RING_GROUPS if chance.random() < 0.15 else SMALL_GROUPS
            group = group.replace("R", chance.choice(choices), 1)
        _attach(mol, group, chance)
    Chem.SanitizeMol(mol)
    if mol.HasSubstructMatch(_BEYOND_SCHOOL):
        return None
    smiles = Chem.MolToSmiles(_with_stereo(mol, chance) if chance.random() < 0.2 else mol)
    if cation and Chem.GetFormalCharge(mol):
        smiles = ".".join([smiles] * cation[1] + [cation[0]])
    return Chem.CanonSmiles(smiles)


def molecules(count, seed):
    """This many different canonical SMILES."""
    chance, found = random.Random(seed), {}
    while len(found) < count:
        if smiles := _molecule(chance):
            found[smiles] = None
    return list(found)


def _tree(depth):
    return "C" if not depth else "C" + f"({_tree(depth - 1)})" * 3


# The most work that the limits allow: many placements, many equal chains, or much stereo.
COSTLY_NAMES = (
    *("decachloroicosane", "hexabromohexachlorohexamethylcyclotriacontane", "triacontadecaene"),
    *("tetradecyltetranonyltriacontane", "trioctyltriheptyltrihexylcyclotriacontanetriol"),
    *("octatertbutyloctamethyltriacontane", "hexakis(dichlorodecyl)benzene", "icosamethyldecane"),
    *("(R)-triethyltrimethyltripropylicosanol", "cis-pentaphenyltriacontatriene"),
    "bromochlorofluoroiodonitrohydroxymethylethylpropylbutylpentylhexyltriacontane",
    "tetrakis(tris(trimethylmethyl)methyl)methane",
    "tetrakis(tris(dimethylbutyl)methyl)methane",
    "(((((dichlorohexyl)hexyl)hexyl)hexyl)hexyl)triacontane",
    "pentadecaethylpentadecapropylhexadecane",
    "dodecacyclohexylcyclododecane",
    "2-chloro" * 36 + "ethane",
    "(" * 140 + "methyl" + ")" * 140 + "methane",
    "n," * 140 + "methylamine",
    "(" + ",".join(f"{n}R" for n in range(2, 30)) + ")-"
    f"{','.join(map(str, range(2, 30)))}-octacosaethyltriacontane",
)
COSTLY_SMILES = (
    f"C({_tree(3)}){_tree(3)}",
    "C" + "C(C)(C)" * 28 + "C",
    "C" + "C(C(C)(C)C)" * 19 + "C",
    "C" + "[C@H](CC)" * 28 + "C",
    "C1" + "[C@H](CC)" * 28 + "C1",
    "C" + "/C=C" * 14 + "/C",
    "C" + "C(C(=O)O)(C)" * 19 + "C",
    "CO" * 49 + "C",
    "C" + "C1CCC(CC1)" * 16,
    "C" * 2000,
)
