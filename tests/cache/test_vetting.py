import pytest

from cache.pubchem.admission import vet
from chem.core.formula import hill_formula
from chem.core.structure import read_graph

NITRIC = "[N+](=O)(O)[O-]"


def vetted(smiles, *names):
    return vet(hill_formula(read_graph(smiles).composition), smiles, names, 1)


@pytest.mark.parametrize(
    ("smiles", "formula"),
    [
        (f"NN.{NITRIC}", "N2H5NO3"),
        ("NN.OS(=O)(=O)O", "N2H6SO4"),
        ("NO.NO.OS(=O)(=O)O", "(NH3OH)2SO4"),
        ("N.OP(=O)(O)O", "NH4H2PO4"),
        ("N.N.OP(=O)(O)O", "(NH4)2HPO4"),
        ("N.N.C(=O)(C(=O)O)O.O", "(NH4)2C2O4·H2O"),
        ("N.N.O[Cr](=O)(=O)O", "(NH4)2CrO4"),
        ("C(=N)(N)N.OCl(=O)(=O)=O", "C(NH2)3ClO4"),
        ("C1=CC=NC=C1.Br", "C5H5NHBr"),
        ("CN.F", "CH3NH3F"),
        ("[H+].CN.F[B-](F)(F)F", "CH3NH3BF4"),
        (f"C(=O)(N)N.{NITRIC}", "CH5N3O4"),
        ("C(CN)N.Cl", "C2H9ClN2"),
    ],
)
def test_an_acid_beside_a_base_is_a_salt(smiles, formula):
    entry = vetted(smiles)
    assert (entry.formula, entry.kind) == (formula, "ionic")


@pytest.mark.parametrize(
    "smiles",
    [
        "CCO.CC(=O)O",  # no base
        "CC(=O)N.CC(=O)O",
        "C1=CC=NC=C1.CC(=O)O",  # too weak a pair
        "CN.Cl.Cl",  # more acid than the base can take
        "CN.CN.CC(=O)O",
        "CN.CC(=O)O.C=C",
        "[15NH2]C.CC(=O)O",
        "CN.CN.CC(=O)O.CC(=O)O",  # two formula units
        "[Na+].[Na+].CCC(F)C(=O)[O-].CCC(F)C(=O)[O-]",
        "N.N([N+](=O)[O-])[N+](=O)[O-]",  # no rule gives their spelling
        "[Na+].[K+].[O-]S(=O)(=O)[O-]",
        "O=[Mn]O[Mn]=O",
    ],
)
def test_what_is_left_out(smiles):
    assert vetted(smiles, "something") is None


@pytest.mark.parametrize(
    ("smiles", "name"),
    [
        ("[Tl+].[C-]#[N+][O-]", "thallium(I) fulminate"),
        ("[Tl+].N#C[O-]", "thallium(I) cyanate"),
        ("[Rb+].CC(C)(C)[O-]", "rubidium tert-butoxide"),
        ("[Rb+].CCCC[O-]", "its own title"),
        ("[Sr+2].[O-]C(=O)/C=C\\C(=O)[O-]", "its own title"),
    ],
)
def test_a_salt_is_never_named_after_an_isomer_of_its_ion(smiles, name):
    assert vetted(smiles, "its own title").name == name


@pytest.mark.parametrize(
    ("smiles", "names", "name"),
    [
        (
            f"C(CO)N.{NITRIC}",
            ["AKOS0001", "2-aminoethanol;nitric acid"],
            "nitric acid salt of 2-aminoethanol",
        ),
        ("CCCCN.CC(=O)O", ["acetic acid;butan-1-amine"], "acetic acid salt of butan-1-amine"),
        (
            "C(CN)C(=O)O.Br",
            ["3-aminopropanoic acid;hydrobromide"],
            "3-aminopropanoic acid hydrobromide",
        ),
        ("OCC[Te]I", ["Sodium tellurite", "iodotellanylethanol"], None),
        ("OCC[Te]I", ["Chloro alcohol", "iodotellanylethanol"], "iodotellanylethanol"),
        # The ion table has an isomer of each: trimethylammonium, lactate and fumarate.
        ("CCCN.Br", ["Propylamine hydrobromide"], "propylamine hydrobromide"),
        ("COCC(=O)[O-].[Rb+]", ["Rubidium methoxyacetate"], "rubidium methoxyacetate"),
        (r"C(=C\C(=O)O)\C(=O)O.N.N", ["Diammonium maleate"], "diammonium maleate"),
    ],
)
def test_the_name_fits_the_structure(smiles, names, name):
    entry = vetted(smiles, *names)
    assert (entry and entry.name) == name
