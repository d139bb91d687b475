import random

import pytest

from chem.core.formula import display, from_tiles, tiles_of
from chem.verdicts.ruling import rule
from tests.helpers import look_up, play, rules, tiles


@pytest.mark.parametrize(
    "formula",
    [
        "KHCO3",
        "NH4ClO4",
        "HOBr",
        "HBrO",
        "HOH",
        "HOOH",
        "Sr(OH)2",
        "SrO2H2",
        "(NH4)2S",
        "N2H8S",
        "Zn(NO3)2",
        "ZnN2O6",
        "P2O5",
        "P4O10",
        "KOCN",
        "CH3COOK",
        "KC2H3O2",
        "H2C2O4",
        "(COOH)2",
        "CS(NH2)2",
        "CH4N2S",
        "H2CO",
        "LiOH·H2O",
        "Na2[SnCl6]",
    ],
)
def test_spellings_that_chemists_write(lexicon, formula):
    assert play(lexicon, formula).status == "known"


@pytest.mark.parametrize(
    "formula",
    [
        "BrH",
        "SH2",
        "H4C",
        "Cl4C",
        "OSO",
        "CBaO3",
        "HKO",
        "CHN",
        "OHCH3",
        "CH2CH3OH",
        "COOHCH3",
        "H5C2HO",
        "OH6C2",
    ],
)
def test_shuffles(lexicon, formula):
    assert play(lexicon, formula).reason.code == "unusual_order"


@pytest.mark.parametrize(
    ("repeats", "multiplied"),
    [("SeO2(OH)2", "SeO4H2"), ("B(OH)3", "BO3H3"), ("SiO(OH)2", "SiO3H2"), ("(NH2)2CS", "N2H4CS")],
)
def test_structural_brackets_are_laid_as_repeats_only(lexicon, repeats, multiplied):
    assert play(lexicon, repeats).status == "known"
    assert play(lexicon, multiplied).reason.code == "unusual_order"


@pytest.mark.parametrize(
    ("laid", "shown"),
    [
        ("HOSeO2OH", "H2SeO4"),
        ("BaO2H2", "Ba(OH)2"),
        ("CaO2Cl2", "Ca(ClO)2"),
        ("PbC4H6O4", "Pb(CH3COO)2"),
        ("(COO)2Zn", "ZnC2O4"),
        ("Co(O2CCH3)2", "Co(CH3COO)2"),
        ("(C2H5COO)2Zn", "Zn(C2H5COO)2"),
    ],
)
def test_whatever_is_laid_a_salt_or_acid_is_shown_by_its_usual_formula(lexicon, laid, shown):
    assert play(lexicon, laid).formula == look_up(lexicon, laid).formula == shown


@pytest.mark.parametrize(
    ("laid", "known"),
    [("BiO2", "Bi2O4"), ("K2Br2", "KBr"), ("HgBr", "Hg2Br2"), ("C2H5", "C4H10"), ("S3", "S8")],
)
def test_a_fraction_or_multiple_is_pointed_to_the_known_formula(lexicon, laid, known):
    verdict = play(lexicon, laid)
    assert not verdict.valid and known in verdict.suggestions
    assert verdict.reason.facts.same_ratio.formula == known
    assert display(known) in verdict.reason.message


@pytest.mark.parametrize(("laid", "under"), [("OH2", ""), ("KBr2", ""), ("K2Br2", "organic")])
def test_no_ratio_is_claimed_without_a_formula_that_would_count(lexicon, laid, under):
    assert "same ratio" not in play(lexicon, laid, under).reason.message


@pytest.mark.parametrize(
    ("formula", "name"),
    [
        ("C2H6O", "ethanol"),
        ("HOCH2CH3", "ethanol"),
        ("H3COCH3", "dimethyl ether"),
        ("C3H7OH", "propan-1-ol"),
        ("(CH3)2CHOH", "propan-2-ol"),
        ("C2H5CHO", "propanal"),
        ("OHCCH3", "acetaldehyde"),
        ("HOOCCH3", "acetic acid"),
        ("CH3OCHO", "methyl formate"),
        ("Cl2CHCH3", "1,1-dichloroethane"),
        ("ClCH2CH2Cl", "1,2-dichloroethane"),
        ("(CH3)2NNH2", "1,1-dimethylhydrazine"),
        ("CH3NHNHCH3", "1,2-dimethylhydrazine"),
        ("C3H5(OH)3", "glycerol"),
        ("C6H5NH2", "aniline"),
        ("C17H35COONa", "sodium stearate"),
        ("(CH3CO)2O", "acetic anhydride"),
        ("(CH3CNOH)2", "dimethylglyoxime"),
        ("CH3(CH2)7OH", "octan-1-ol"),
        ("CH3CH2CH(CH3)CH2CH2CH3", "3-methylhexane"),
        ("NH4OCN", "ammonium cyanate"),
    ],
)
def test_a_condensed_formula_is_the_isomer_that_it_spells(lexicon, formula, name):
    for verdict in (play(lexicon, formula), look_up(lexicon, formula)):
        assert (verdict.status, verdict.substance.name) == ("known", name)


def test_typed_structure_says_more_than_tiles_can(lexicon):
    assert look_up(lexicon, "C2H5NO2").substance.name == "glycine"
    assert look_up(lexicon, "C2H5-NO2").substance.name == "nitroethane"
    assert look_up(lexicon, "CH2(CH3)OH").valid
    assert look_up(lexicon, "S=C=S").valid
    assert not look_up(lexicon, "CH3=CH3").valid


@pytest.mark.parametrize("formula", ["H2SO4", "KMnO4", "CH3CH2OH", "CH3COOH", "CH3CH2COCH3"])
def test_nearly_every_shuffle_is_rejected(lexicon, formula):
    chance, symbols = random.Random(formula), tiles(formula)
    words = {"".join(chance.sample(symbols, len(symbols))) for _ in range(3000)}
    valid = [word for word in words if rule(from_tiles(tiles_of(word)), rules(), lexicon).valid]
    assert len(valid) <= max(1, len(words) / 15), valid  # ethanol's atoms have 13 spellings in 252


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CH2=CHCH(CH3)CH2CH3", "3-methylpent-1-ene"),
        ("CH2=CHCH(CH3)2", "3-methylbut-1-ene"),
        ("NH4NCS", "ammonium thiocyanate"),
        ("[CrCl(H2O)5]Cl2·H2O", "pentaaquachlorochromium(III) chloride monohydrate"),
    ],
)
def test_isomers_with_the_same_order_or_record_are_told_apart(lexicon, text, name):
    assert look_up(lexicon, text).substance.name == name
