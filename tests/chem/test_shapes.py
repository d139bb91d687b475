import pytest

from chem.bonding.electrons import lone_pairs
from chem.bonding.lewis import free_molecule
from chem.bonding.shapes import shape_of
from chem.core import grammar
from chem.core.structure import read_graph
from chem.drawing.sketch import caption
from tests.helpers import judged


def free(formula, charge=0, **options):
    return free_molecule(grammar.read(formula).composition, charge, **options)


@pytest.mark.parametrize(
    ("smiles", "name", "angle"),
    [
        ("O", "bent", "104.5°"),
        ("O=[N+][O-]", "bent", "134°"),
        ("C#N", "linear", "180°"),
        ("C=O", "trigonal planar", "about 120°"),
        ("F[As](F)F", "trigonal pyramidal", "usually less than 109.5°"),
        ("F[Br](F)F", "t-shaped", "about 90°"),
        ("F[Xe](F)(F)F", "square planar", "90°"),
        ("[F-]->[Be+2](<-[F-])(<-[F-])<-[F-]", "tetrahedral", "109.5°"),
    ],
)
def test_shapes(smiles, name, angle):
    shape = shape_of(read_graph(smiles))
    assert (shape.name, shape.angle) == (name, angle)


@pytest.mark.parametrize(
    "smiles", ["Cl", "CO", "Cl[Ti](Cl)(Cl)Cl", "[NH4+].[Cl-]", "[NH5]", "[CH3]", "[Na]O[Na]"]
)
def test_no_shape_where_the_model_is_unsure(smiles):
    assert shape_of(read_graph(smiles)) is None


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("PbCl2", {"Pb": {1}, "Cl": {4}}),
        ("K2PtCl6", {"K": {0}, "Pt": {None}, "Cl": {3}}),
        ("[Cu(NH3)4]^2+", {"Cu": {None}, "N": {0}, "H": {0}}),
        ("B2H6", {"B": {None}, "H": {0, None}}),
        ("SiC", {"Si": {None}, "C": {None}}),
    ],
)
def test_lone_pairs(lexicon, formula, expected):
    structure, found = judged(lexicon, formula).structure, {}
    for atom, pairs in zip(structure.graph.atoms, lone_pairs(structure), strict=True):
        found.setdefault(atom.element, set()).add(pairs)
    assert found == expected


@pytest.mark.parametrize(
    ("formula", "charge", "name", "where"),
    [
        ("BeCl2", 0, "linear", "vapour"),
        ("SnCl2", 0, "bent", "vapour"),
        ("AlCl3", 0, "trigonal planar", "vapour"),
        ("SeO2", 0, "bent", "vapour"),
        ("BH3", 0, "trigonal planar", "paper"),
        ("SbCl5", -2, "square pyramidal", "paper"),
        ("XeF5", 1, "square pyramidal", "paper"),
        ("ClF2", 1, "bent", "paper"),
        ("IO2F2", -1, "seesaw", "paper"),
    ],
)
def test_free_molecules(formula, charge, name, where):
    structure = free(formula, charge)
    assert (shape_of(structure.graph).name, structure.graph.charge) == (name, charge)
    assert structure.free == where and where in caption(structure)


@pytest.mark.parametrize(
    "formula", ["NaCl", "CaF2", "SiO2", "SnO2", "FeCl3", "NF5", "CF3", "SH6", "ICl7", "HClO", "CH2"]
)
def test_no_free_molecule_where_it_would_mislead(formula):
    assert free(formula) is None


def test_a_known_substance_is_not_called_unknown():
    assert "not a known" in caption(free("PBr5"))
    assert "not a known" not in caption(free("PBr5", known=True))
