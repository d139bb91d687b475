"""Whole families of the shipped lexicon, as users get them. The expectations are model-labelled."""

import re

import pytest

from cache.shipped.everyday import everyday_names
from cache.shipped.rows import read_row
from chem.bonding.organic import is_organic
from chem.core import grammar
from chem.core.formula import display
from chem.core.structure import read_graph
from chem.core.substance import Kind
from molscrabble import Referee


@pytest.fixture(scope="module")
def referee():
    return Referee()


@pytest.fixture(scope="module")
def known(lexicon):
    return [entry for entry in map(read_row, lexicon.rows()) if entry.known and not entry.charge]


def card(referee, text):
    return referee.look_up(text).verdict.to_dict()


def states(verdict):
    return {s["element"]: s["state"] for s in verdict["charge_balance"]["oxidation_states"]}


@pytest.mark.parametrize(
    ("text", "molecule"),
    [("AlBr3", "Al2Br6"), ("AuCl3", "Au2Cl6"), ("TaCl5", "Ta2Cl10"), ("RuF5", "Ru4F20")],
)
def test_a_halide_that_is_part_of_a_molecule_says_so(referee, text, molecule):
    verdict = card(referee, text)
    assert verdict["structure"]["kind"] == "molecular"
    assert display(molecule) in verdict["substance"]["evidence_note"]


def test_half_of_a_listed_dimer_is_no_network(known):
    kinds = {entry.formula: entry.kind for entry in known}
    dimers = (re.fullmatch(r"([A-Z][a-z]?)2(Cl|Br|I)(6|10)", formula) for formula in kinds)
    halves = {f"{found[1]}{found[2]}{int(found[3]) // 2}" for found in dimers if found}
    halves &= kinds.keys()  # Si2Cl6 is no dimer
    assert len(halves) > 20
    # These two are layers when solid, and dimers only when melted or boiled.
    assert {half for half in halves if kinds[half] is not Kind.MOLECULAR} == {"AlCl3", "FeCl3"}


def test_no_mixed_oxide_is_drawn_with_an_oxoanion(known):
    invented = {"AlO2", "AlO3", "Al2O4", "CrO2", "Cr2O4", "FeO2", "Fe2O4", "TiO3", "ZrO3", "HfO3"}
    invented |= {"NbO3", "TaO3", "SnO3", "PbO3", "SbO3", "BiO3", "ZnO2", "BeO2", "UO4", "U2O7"}
    anions = {grammar.read(text).composition for text in invented}
    salts = [entry for entry in known if entry.kind is Kind.IONIC and not entry.organic]
    assert len(salts) > 3000
    assert [
        entry.formula
        for entry in salts
        if any(p.charge < 0 and p.composition in anions for p in read_graph(entry.smiles).parts)
    ] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CdFe2O4", {"Cd": 2, "Fe": 3, "O": -2}),
        ("CuCrO2", {"Cu": 1, "Cr": 3, "O": -2}),
        ("FeWO4", {"Fe": 2, "W": 6, "O": -2}),
        ("Na3AlH6", {"Na": 1, "Al": 3, "H": -1}),
        ("Mg2FeH6", {"Mg": 2, "Fe": 2, "H": -1}),
        ("PdSe2", {"Pd": 2, "Se": -1}),
        ("OsTe2", {"Os": 2, "Te": -1}),
        ("PtSe2", {"Pt": 4, "Se": -2}),
        ("IrTe2", {}),
        ("KCuCl3", {"K": 1, "Cu": 2, "Cl": -1}),
        ("KFeS2", {"K": 1, "Fe": 3, "S": -2}),
    ],
)
def test_a_solid_has_the_states_of_its_own_ions(referee, text, expected):
    verdict = card(referee, text)
    assert (verdict["status"], states(verdict)) == ("known", expected)


@pytest.mark.parametrize("text", ["NaK", "SiGe", "BiSb", "NbTi"])
def test_an_alloy_of_no_fixed_ratio_is_no_compound(referee, lexicon, text):
    assert not card(referee, text)["valid"]
    assert "alloy" in lexicon.entries(grammar.read(text).hill)[0].note


@pytest.mark.parametrize("text", ["Na2K", "CF3SO2Na", "C6H5SO2Na", "La(CF3SO3)3", "CsNiCl3"])
def test_well_established_solids_are_known(referee, text):
    assert card(referee, text)["status"] == "known"


@pytest.mark.parametrize(
    ("smiles", "organic"),
    [
        ("[O-]C(=O)C(=O)[O-]", True),
        ("[O-]C1=C([O-])C(=O)C1=O", True),  # squarate
        ("[O-]C(=O)C(Cl)(Cl)Cl", True),
        ("[Ca+2].[O-]C(=O)C(=O)[O-]", True),
        ("O=C=C=C=O", False),
        ("[O-]C(=O)[O-]", False),
        ("[S-]C(=S)[S-]", False),
        ("[C-]#[C-]", False),
    ],
)
def test_the_anion_of_an_organic_acid_is_organic(smiles, organic):
    assert is_organic(read_graph(smiles)) is organic


def test_the_oxalate_ion_is_listed_as_organic(lexicon):
    assert [entry.organic for entry in lexicon.entries("C2O4") if entry.charge == -2] == [True]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Glycerin", "glycerol"),
        ("ethanediol", "ethylene glycol"),
        ("olefiant gas", "ethene"),
        ("sodium carbonate crystals", "sodium carbonate decahydrate"),
        ("hydrated magnesium sulphate", "magnesium sulfate heptahydrate"),
        ("anhydrous sodium carbonate", "sodium carbonate"),
        ("sodium chloride crystals", "sodium chloride"),
    ],
)
def test_old_and_school_names(referee, text, name):
    assert card(referee, text)["name"] == name


def test_hydrated_crystals_are_a_known_hydrate_of_their_salt(referee):
    names = [row.name for row in everyday_names().values() if row.name.startswith("hydrated ")]
    assert len(names) > 50
    for name in names:
        salt = name.removeprefix("hydrated ")
        hydrate, dry = card(referee, f"{salt} crystals"), referee.look_up(salt).verdict
        assert hydrate["status"] == "known" and hydrate["formula"].count("H2O"), name
        without_water = grammar.read(re.sub(r"·.*|\(H2O\)\d*", "", hydrate["formula"]))
        assert not dry or dry.hill in (without_water.hill, hydrate["hill"]), name
