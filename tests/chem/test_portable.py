from collections import Counter

import pytest
from rdkit import Chem

from cache.shipped.rows import read_row
from chem.bonding.portable import portable_smiles
from chem.core.formula import compose
from chem.core.structure import read_graph
from molscrabble import Referee


def is_portable(smiles):
    graph, molecule = read_graph(smiles), Chem.MolFromSmiles(portable := portable_smiles(smiles))
    if molecule is None or ">" in portable or "<" in portable:
        return False
    atoms = Counter(atom.GetSymbol() for atom in Chem.AddHs(molecule).GetAtoms())
    return (compose(atoms), Chem.GetFormalCharge(molecule)) == (graph.composition, graph.charge)


@pytest.mark.parametrize("smiles", ["N#[N]=O", "O=[Cl]=O", "[BH2]1[H][BH2][H]1", "N->[Ag+]<-N"])
def test_awkward_forms_are_rewritten_in_one_piece(smiles):
    assert is_portable(smiles) and "." not in portable_smiles(smiles)


@pytest.mark.parametrize("smiles", ["C/C=C/C(=O)[O-].[Na+1]", "F[Cl](F)F"])
def test_others_are_left_alone(smiles):
    assert portable_smiles(smiles) == smiles


def test_every_complex_in_the_lexicon_is_portable(lexicon):
    complexes = [read_row(row).smiles for row in lexicon.rows() if "->" in row or "<-" in row]
    assert len(complexes) > 400 and all(map(is_portable, complexes))


@pytest.mark.parametrize("formula", ["K2PtCl6", "Na3AlF6", "ClO2", "B2H6"])
def test_the_python_api_keeps_the_structure_as_drawn(formula):
    verdict = Referee().check(formula)
    assert [(a.GetSymbol(), a.GetFormalCharge()) for a in verdict.to_rdkit().GetAtoms()] == [
        (atom.element, atom.charge) for atom in verdict.structure.atoms
    ]
    assert verdict.to_svg(style="lewis").startswith("<svg")
    with pytest.raises(ValueError, match="style"):
        verdict.to_svg(style="cubist")
