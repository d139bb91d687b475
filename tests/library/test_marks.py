"""Marks in both directions. The answers and their marks are model-labelled."""

import pytest

from cache.local.layered import LayeredLexicon
from molscrabble.marking import Subject, mark, mark_formula, mark_name, only_means_ion


@pytest.fixture(scope="module")
def layered(lexicon):
    return LayeredLexicon(lexicon)


def pairs(table):
    return [(question, answer) for question, cell in table.items() for answer in cell.split(";")]


RIGHT_FORMULAS = {
    "Potassium Bromide": "KBr;K Br;KBr(aq).;K+Br-",
    "hydrogen sulphide": "H₂S;H2S (g);H-S-H",
    "magnesium hydroxide": "Mg(OH)2;Mg2+(OH-)2",
    "ammonium nitrate": "NH4NO3",
    "potassium hypochlorite": "KClO;KOCl",
    "potassium hexacyanoferrate(II)": "K4[Fe(CN)6];K4Fe(CN)6",
    "zinc sulfate heptahydrate": "ZnSO4.7H2O;ZnSO4 · 7H2O;ZnSO4.7(H2O)",
    "zinc sulfate-7-water": "ZnSO4.7H2O",
    "calcium sulfate hemihydrate": "CaSO4.0.5H2O;(CaSO4)2.H2O",
    "peroxide": "O22-;O2 2-",
    "azide ion": "N3-",
    "the carbonate ion": "CO32-;CO3-2;CO₃²⁻;[CO3]2-;CO3--",
    "chromium(III) ion": "Cr3+;Cr+3",
    "phosphorus": "P;P4;P or P4",
    "phosphorus(V) oxide": "P2O5;P4O10",
    "carbon (graphite)": "C",
    "2. Give the symbol for bromine": "Br",
    "carbon-13": "13C;¹³C",
    "tin chloride": "SnCl2;SnCl4",
    "limewater": "Ca(OH)2",
    "potassium hydroxide solution": "KOH(aq)",
    "butan-2-ol": "C4H10O;C4H9OH;CH3CH(OH)C2H5;CH3CHOHCH2CH3",
    "pentene": "C5H10;CH3CH=CHCH2CH3;CH2=CHC3H7",
    "3-ethyl-4-methylheptan-2-ol": "C10H21OH;CH3CH(OH)CH(C2H5)CH(CH3)C3H7",
    "trans-pent-2-ene": "CH3CH=CHC2H5;trans-CH3CH=CHC2H5",
    "ethanedioic acid": "HOOC-COOH;(COOH)2;H2C2O4",
    "glucose": "C6H12O6;CH2OH(CHOH)4CHO",
    "potassium ethanoate": "KOAc",
    "hydroxide": "-OH;HO-",
    "urea": "CON2H4;(NH2)2CO",
    "ethanedioic acid dihydrate": "HOOCCOOH.2H2O",
    "glycine": "H2NCH2COOH;C2H5O2N;+H3NCH2COO-",
    "magnesium butanoate": "(C3H7COO)2Mg;Mg(CH3CH2CH2COO)2",
    "potassium propanoate": "C2H5COOK;KC3H5O2;CH3CH2COO-K+",
}


@pytest.mark.parametrize(("name", "answer"), pairs(RIGHT_FORMULAS))
def test_a_formula_as_chemists_write_it_is_right(layered, name, answer):
    found = mark_formula(name, answer, layered)
    assert (found.outcome, found.why) == ("right", "")


@pytest.mark.parametrize(
    ("name", "answer", "why"),
    [
        ("potassium oxide", "KO2", "KO₂ is potassium superoxide. Potassium is K⁺"),
        ("potassium oxide", "KKO", "counted with a number"),
        ("potassium oxide", "K²O", "below the line"),
        ("potassium oxide", "K20", "zero"),
        ("potassium oxide", "k2o", "capitals"),
        ("potassium oxide", "K2O1", "number 1"),
        ("potassium oxide", "2K2O", "number in front"),
        ("potassium oxide", "OK2", "metal is written first"),
        ("potassium oxide", "P2O", "phosphorus (P) in place of potassium (K)"),
        ("potassium oxide", "K4O2", "simplest ratio"),
        ("potassium oxide", "potassium oxide", "repeats the name"),
        ("potassium oxide", "no idea", "not a formula"),
        ("potassium oxide", " ", "no answer"),
        ("potassium oxide", "K2O or KO", "One of the answers"),
        ("potassium ethanoate", "CH3KCOO", "order"),
        ("ethanoic acid", "OCOHCH3", "CH₃COOH"),
        ("potassium chloride", "KCI", "capital I"),
        ("potassium chloride", "K-Cl", "bond lines"),
        ("potassium chloride", "K.Cl", "dots"),
        ("potassium chloride", "[K+].[Cl-]", "code"),
        ("potassium hydroxide", "KHO", "order"),
        ("potassium hydroxide", "K(OH)", "Brackets go only"),
        ("zinc nitrate", "ZnN2O6", "multiplied out"),
        ("zinc nitrate", "ZnNO32", "need brackets"),
        ("zinc nitrate", "ZnNO3NO3", "written once"),
        ("zinc nitrate", "Zn(NO2)2", "nitrate is NO₃⁻, and nitrite is NO₂⁻"),
        ("iron(III) bromide", "FeBr2", "Iron is Fe³⁺"),
        ("zinc sulfate heptahydrate", "ZnSO4", "7H₂O after a dot"),
        ("zinc sulfate", "ZnSO4.7H2O", "no water"),
        ("carbonate", "CO3", "needs its charge"),
        ("carbonate", "CO3-", "charge is wrong"),
        ("peroxide", "O2-", "peroxide ion is O₂²⁻"),
        ("bromine", "Br", "2 atoms"),
        ("red phosphorus", "P4", "white phosphorus"),
        ("ammonia", "ND3", "isotopes"),
        ("heavy water", "D²O", "below the line"),
        ("propene", "CH3-CH-CH2", "Carbon makes 4 bonds"),
        ("propene", "CH2", "not simplified"),
        ("propene", "CC=C", "hydrogen atoms are left out"),
        ("ethanol", "C²H5OH", "below the line"),
        ("ethanol", "CH2CH3OH", "order"),
        ("ethanol", "OHCH2CH3", "order"),
        ("propan-1-ol", "i-C3H7OH", "spells propan-2-ol"),
        ("ethoxyethane", "C4H9OH", "spells butan-1-ol"),
        ("trans-pent-2-ene", "cis-CH3CH=CHC2H5", "stereoisomer"),
    ],
)
def test_a_wrong_formula_is_told_its_slip(layered, name, answer, why):
    found = mark_formula(name, answer, layered)
    assert found.outcome == "wrong" and why in found.why, found


@pytest.mark.parametrize(
    ("subject", "name", "right", "wrong"),
    [
        (Subject.IONS, "potassium", "K+", "K"),
        (Subject.IONS, "copper(II)", "Cu2+", "Cu+"),
        (Subject.IONS, "bromine", "Br-", "Br2"),
        (Subject.SYMBOLS, "nitrogen", "N", "Ni"),
        (Subject.SUBSTANCES, "nitrogen", "N2", "N"),
    ],
)
def test_the_subject_decides_what_an_element_stands_for(layered, subject, name, right, wrong):
    marks = [mark_formula(name, answer, layered, subject).outcome for answer in (right, wrong)]
    assert marks == ["right", "wrong"]


def test_only_some_names_are_ions_alone(layered):
    names = ["nitrate", "ammonium", "zinc ion", "zinc", "ammonia", "zinc nitrate", "zzz"]
    assert [name for name in names if only_means_ion(name, layered)] == names[:3]


RIGHT_NAMES = {
    "FeBr3": "Iron (III) Bromide.;iron III bromide;ferric bromide",
    "Al2(SO4)3": "aluminum sulphate",
    "MnO2": "manganese dioxide;manganese(IV) oxide",
    "NaHCO3": "sodium bicarbonate;baking soda;sodium hydrogencarbonate (baking soda)",
    "P4": "phosphorus;white phosphorus",
    "K+": "potassium;potassium ion",
    "N3-": "nitride;azide",
    "Br": "bromine",
    "C3H6O": "propanone;propanal;acetone",
    "C4H9OH": "butanol;butan-2-ol;2-methylpropan-2-ol",
    "CH3COC2H5": "butanone;2-butanone;methyl ethyl ketone",
    "trans-CH3CH=CHC2H5": "(E)-pent-2-ene",
}


@pytest.mark.parametrize(("formula", "answer"), pairs(RIGHT_NAMES))
def test_a_name_of_that_very_substance_is_right(layered, formula, answer):
    found = mark_name(formula, answer, layered)
    assert (found.outcome, found.why) == ("right", "")


@pytest.mark.parametrize(
    ("formula", "answer", "why"),
    [
        ("FeBr3", "iron bromide", "numeral is missing"),
        ("FeBr3", "iron(II) bromide", "numeral is wrong: here iron is +3"),
        ("FeBr3", "iron 3 bromide", "Roman"),
        ("FeBr3", "iron(III) bromine", "changes its ending to -ide"),
        ("FeBr3", "FeBr3", "not a name"),
        ("K2SO4", "potassium sulfide", "-ate is for an ion with oxygen, and -ide"),
        ("K2SO4", "potassium sulfite", "-ite for"),
        ("K2SO4", "sulfate potassium", "wrong order"),
        ("K2SO4", "potasium sulfate", "“potasium” should be “potassium”"),
        ("CaBr2", "calcium dibromide", "prefixes"),
        ("CaCO3", "limestone", "chemical name"),
        ("SO3", "sulfur oxide", "prefix is missing"),
        ("PBr3", "phosphorous tribromide", "spelling"),
        ("Br-", "bromine", "-ide"),
        ("CH3CHClC2H5", "chlorobutane", "number is missing"),
        ("CH3CHClC2H5", "1-chlorobutane", "number is wrong"),
        ("CH3CHClC2H5", "3-chlorobutane", "lowest number"),
        ("CH3CHClC2H5", "2-chloropentane", "but- is for 4 carbon atoms"),
        ("CH3CHCl2", "1,1-chloroethane", "di-"),
        ("C2H5CHO", "propanol", "-al is for the CHO group"),
        ("C2H5CHO", "acetone", "same atoms"),
        ("trans-CH3CH=CHC2H5", "pent-2-ene", "stereo"),
        ("C2H5CHO", "", "no answer"),
    ],
)
def test_a_wrong_name_is_told_its_slip(layered, formula, answer, why):
    found = mark_name(formula, answer, layered)
    assert found.outcome == "wrong" and why in found.why, found


@pytest.mark.parametrize(
    ("marker", "question", "why"),
    [
        (mark_formula, "zinc oxyde", "Did you mean zinc oxide"),
        (mark_formula, "brass", "alloy"),
        (mark_formula, "", "no question"),
        (mark_formula, "zinc" * 500, "not a name"),
        (mark_name, "Zn0", "Did you mean ZnO"),
        (mark_name, "ZnCl7", "no name"),
        (mark_name, "tin", "can't be read"),
        (mark_name, "C" * 2000, "too long"),
    ],
    ids=range(8),
)
def test_only_a_question_that_is_not_understood_is_unmarked(layered, marker, question, why):
    found = marker(question, "ZnO", layered)
    assert (found.outcome, found.right_form) == ("unmarked", "") and why in found.why, found


@pytest.mark.parametrize(
    "answer", ["(" * 150, "H999999", "\x00\ud800", "İ/ß (ion)", "cis-CH", "O" * 2000], ids=range(6)
)
def test_any_text_gets_a_mark(layered, answer):
    assert mark_formula("water", answer, layered).outcome == "wrong"
    assert mark_name("H2O", answer, layered).outcome == "wrong"


@pytest.mark.parametrize(
    ("question", "answer", "outcome"),
    [
        ("sodium oxide", "NaO2", "wrong"),
        ("Na2O", "sodium oxide", "right"),
        ("B12", "x", "unmarked"),
    ],
)
def test_a_compounds_formula_as_the_question_asks_for_its_name(layered, question, answer, outcome):
    found = mark(question, answer, layered)
    assert found.outcome == outcome and bool(found) is (outcome == "right")


@pytest.mark.parametrize("anion", ["nitride", "phosphide", "hydride", "selenide", "telluride"])
def test_a_name_without_a_numeral_takes_each_usual_charge(layered, anion):
    metals = {"iron": "II III", "cobalt": "II III", "titanium": "III IV", "tin": "II IV"}
    metals |= {"nickel": "II", "gallium": "III", "zirconium": "IV", "gold": "I III"}
    outcomes = {
        mark_formula(f"{metal} {anion}", salt, layered).outcome
        for metal, numerals in metals.items()
        for numeral in numerals.split()
        if (salt := mark_formula(f"{metal}({numeral}) {anion}", "", layered).right_form)
    }
    assert "right" in outcomes and "wrong" not in outcomes


def test_a_missing_numeral_excuses_no_other_ratio(layered):
    assert mark_formula("iron nitride", "Fe3N2", layered)
    assert mark_formula("iron nitride", "FeN3", layered).right_form == "FeN or Fe3N2"
    assert not mark_formula("iron nitride", "FeN3", layered)
    assert not mark_formula("iron(III) nitride", "Fe3N2", layered)
    assert not mark_formula("lead nitrate", "Pb(NO3)4", layered)
    assert not mark_name("Fe3N2", "iron nitride", layered)


@pytest.mark.parametrize(
    ("name", "answer"),
    [("1-chlorobutane", "CH2CH2CH3CH2Cl"), ("bromomethane", "HBrHCH"), ("bromoethane", "C2H4BrH")],
)
def test_a_scrambled_order_is_wrong_though_its_bonds_can_be_puzzled_out(layered, name, answer):
    assert mark_formula(name, answer, layered).why.startswith("The atoms are right, but not their")
