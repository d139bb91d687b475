"""Names by rule. The expected values are model-labelled."""

import random

import pytest

from cache.local.layered import LayeredLexicon
from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import write
from chem.core.structure import read_graph
from chem.naming.binary import HIGHEST, IDES
from chem.naming.namer import systematic_name
from chem.naming.reader import read_name
from chem.naming.salts import Salt, salts_of, spelled_salt


def named(text, ions, charge=None):
    return systematic_name(grammar.read(text)._replace(charge=charge, typed=text), ions)


def inventions(ions, count):
    """Seeded salts, hydrates and binary formulas, with their names where they have one."""
    chance = random.Random(11)
    cations = [ion for ion in ions.listed.values() if ion.charge > 0]
    anions = [ion for ion in ions.listed.values() if ion.charge < 0]
    common = [ion for ion in anions if ion.standing == "common"]
    for _ in range(count):
        salt = Salt(chance.choice(cations), chance.choice(chance.choice([anions, common]))).formula
        first = chance.choice(list(chance.choice([ELEMENTS, HIGHEST])))
        binary = [
            (first, chance.choice([1, 1, 2, 4])),
            (chance.choice([*IDES]), chance.randint(1, 7)),
        ]
        for text in (salt, f"{salt}·{chance.randint(2, 12)}H2O", write(binary)):
            if name := named(text, ions):
                yield text, name


def test_every_lexicon_has_the_same_ions(lexicon):
    assert {LayeredLexicon(lexicon).ions} == {lexicon.ions}


@pytest.mark.parametrize(
    ("text", "formula", "name"),
    [
        ("AgOH", "AgOH", "silver hydroxide"),
        ("CH3COOAu", "CH3COOAu", "gold(I) acetate"),
        ("(CH3COO)2Ni", "Ni(CH3COO)2", "nickel(II) acetate"),
        ("NH4OCl", "NH4ClO", "ammonium hypochlorite"),
        ("Co2S3O12", "Co2(SO4)3", "cobalt(III) sulfate"),
        ("CrNO2NO2NO2", "Cr(NO2)3", "chromium(III) nitrite"),
        ("Hg2Br2", "Hg2Br2", "mercury(I) bromide"),
        ("SnO2", "SnO2", "tin(IV) oxide"),
        ("SrO2", "SrO2", "strontium peroxide"),
    ],
)
def test_an_order_spells_a_salt(lexicon, text, formula, name):
    salt = spelled_salt(grammar.read(text), lexicon.ions)
    assert (salt.formula, salt.name) == (formula, name)
    graph = read_graph(salt.smiles)
    assert (graph.composition, graph.charge) == (grammar.read(text).composition, 0)


def test_salts_of_atoms_in_any_order(lexicon):
    def names(text):
        return [salt.name for salt in salts_of(grammar.read(text).composition, lexicon.ions)]

    assert names("HOAg") == ["silver hydroxide"]
    assert names("O4SCu")[0] == "copper(II) sulfate"
    assert not any(map(names, ["H2SO4", "CH3Cl", "NaCl2", "NH5", "CrO2", "NaCl3"]))


@pytest.mark.parametrize(
    ("text", "charge", "name"),
    [
        ("N2O", None, "dinitrogen monoxide"),
        ("P4O10", None, "tetraphosphorus decoxide"),
        ("SiC", None, "silicon carbide"),
        ("CrO2", None, "chromium(IV) oxide"),
        ("Mn2O7", None, "manganese(VII) oxide"),
        ("Fe3O4", None, "iron(II,III) oxide"),
        ("HOBr", None, "hypobromous acid"),
        ("H3PO2", None, "hypophosphorous acid"),
        ("HBr", None, "hydrogen bromide"),
        ("NiSO4·7H2O", None, "nickel(II) sulfate heptahydrate"),
        ("2CaSO4·H2O", None, "calcium sulfate hemihydrate"),
        ("SO3", -2, "sulfite ion"),
        ("Fe", 3, "iron(III) ion"),
        ("Na", 2, None),
        ("Cr(NO3)6", 0, "chromium(VI) nitrate"),
        ("V2(SO4)5", 0, "vanadium(V) sulfate"),
        ("Zn(NO3)6", 0, None),
    ],
)
def test_names(lexicon, text, charge, name):
    assert named(text, lexicon.ions, charge) == name


@pytest.mark.parametrize(
    "text",
    [
        *("HeO", "NaCl2", "NaCl3", "CaNO3", "SO4", "ClNa", "CH4", "C2H6", "C2Cl4", "S3O2", "CH3Cl"),
        *("HNCO", "NaCNO", "FeOCl", "CrO2Cl2", "AgO", "Ca2C", "NaC4H9O", "N2H4·H2O", "CaOHHO"),
    ],
)
def test_no_name_sooner_than_a_doubtful_one(lexicon, text):
    assert named(text, lexicon.ions) is None


@pytest.mark.parametrize(
    ("texts", "formulas", "name"),
    [
        ("iron 3 oxide;iron (iii) oxide;Iron III oxide;ironIII oxide", "Fe2O3", "iron(III) oxide"),
        ("cupric sulphate;copper(2+) sulfate", "CuSO4", "copper(II) sulfate"),
        ("cesium bicarbonate;caesium hydrogencarbonate", "CsHCO3", "caesium hydrogen carbonate"),
        ("dihydrogen monoxide", "H2O", "water"),
        ("carbon monooxide;carbon(II) oxide", "CO", "carbon monoxide"),
        ("diiodine pentaoxide", "I2O5", "diiodine pentoxide"),
        ("manganese dioxide", "MnO2", "manganese(IV) oxide"),
        ("sulphuric(VI) acid", "H2SO4", "sulfuric acid"),
        ("potassium iodate(V)", "KIO3", "potassium iodate"),
        ("strontium carbide", "SrC2", "strontium acetylide"),
        ("trisodium phosphate", "Na3PO4", "sodium phosphate"),
        ("zinc sulfate hepta-hydrate", "ZnSO4·7H2O", "zinc sulfate heptahydrate"),
        ("gold nitrate", "Au(NO3)3 AuNO3", "gold(III) nitrate"),
        ("mercury chloride", "HgCl2 Hg2Cl2", "mercury(II) chloride"),
    ],
)
def test_reading(lexicon, texts, formulas, name):
    for text in texts.split(";"):
        found = read_name(text, lexicon.ions)
        assert [each.formula for each in found] == formulas.split() and found[0].name == name


def test_reading_ions(lexicon):
    assert read_name("Sodium ion", lexicon.ions) == [("Na", 1, "sodium ion")]
    assert read_name("nitrate anion", lexicon.ions) == [("NO3", -1, "nitrate ion")]
    assert [each.charge for each in read_name("iron ion", lexicon.ions)] == [2, 3]


@pytest.mark.parametrize(
    "text",
    [
        *("", "ion", "helium chloride", "salt water", "sugar", "sodium", "ethyl acetate"),
        *("acetic acid", "methyl chloride", "sodium(II) chloride", "sodium dichloride"),
        *("nitrogen oxide", "phosphorus pentoxide", "dipotassium phosphate", "nitrate cation"),
        *("chlorine ion", "sodium chlorine", "water monohydrate", "iron 0 oxide", "iron 9 oxide"),
    ],
)
def test_no_word_is_taken_for_another(lexicon, text):
    assert read_name(text, lexicon.ions) == []


def test_a_name_reads_back_as_its_formula(lexicon):
    made = dict(inventions(lexicon.ions, 2500))
    assert len(made) > 3000
    wrong = {
        text: (name, found)
        for text, name in made.items()
        for found in [read_name(name, lexicon.ions)]
        if [(grammar.read(f.formula).hill, f.name) for f in found]
        != [(grammar.read(text).hill, name)]
    }
    assert wrong == {}
