import pytest

from chem.bonding.ionic import as_ions, invented_structure
from chem.bonding.topology import exceeds_octet
from chem.core.structure import read_graph, write_smiles


@pytest.mark.parametrize(
    ("bonded", "ions"),
    [
        ("CCOO[Na]", "CCO[O-].[Na+]"),
        ("C[Mg]Br", "C[Mg+].[Br-]"),
        ("O1[Ca]OO1", "[O-]O[O-].[Ca+2]"),
        ("CN=[Ba]", "C[N-2].[Ba+2]"),
        ("CS(=O)(=O)[K]", "CS(=O)[O-].[K+]"),
        ("[Li][N+](=O)[O-]", "O=N[O-].[Li+]"),
        ("[Li]N=O", "O=[N-].[Li+]"),
        ("[Li]CCS[K]", "[Li]CC[S-].[K+]"),
    ],
)
def test_groups_1_and_2_hold_ions(bonded, ions):
    graph = read_graph(bonded)
    assert write_smiles(as_ions(graph)) == write_smiles(read_graph(ions))
    assert [a.element for a in as_ions(graph).atoms] == [a.element for a in graph.atoms]
    assert invented_structure(graph).kind == "ionic"


@pytest.mark.parametrize("smiles", ["Cl[Be]Cl", "CC[Li]", "CO[Zn]F", "CCO"])
def test_other_bonds_stay(smiles):
    assert as_ions(read_graph(smiles)) == read_graph(smiles)
    assert invented_structure(read_graph(smiles)).kind == "molecular"


def test_nitrogen_still_exceeds_its_octet_as_an_anion():
    assert exceeds_octet(as_ions(read_graph("[Na][NH4]")))
    assert not exceeds_octet(as_ions(read_graph("[Na][NH2]")))
