import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chem.core.grammar import FormulaError
from chem.text.typed import read_text
from tests.helpers import look_up


@pytest.mark.parametrize(
    ("hill", "charge", "texts"),
    [
        ("H2S", 0, ["H₂S", " H2S\n", "H 2 S", "H·H·S", "H H S", "H-S-H", "h2s", "H2s", "Ｈ２Ｓ"]),
        ("H2S", 0, ["H²S", "\ufeffH2S\u200b", "“H2S”", "H2S.", "H_{2}S", "H<sub>2</sub>S", "Н2S"]),
        ("BrK", 0, ["KBr(aq)", "KBr (s)", "KBr(AQ)", "KBr↓", "kbr", "Kbr", "KBR", "K Br"]),
        (
            "CoH14O11S",
            0,
            ["CoSO4·7H2O", "CoSO4.7H2O", "CoSO4*7H2O", "CoSO4 • 7 H2O", "CoSO4 x 7H2O"],
        ),
        ("CoH14O11S", 0, ["CoSO4 7H2O", "CoSO4(H2O)7", "CoSO4·7(H2O)", "CoSO₄∙7H₂O(s)"]),
        ("Ca2H2O9S2", 0, ["CaSO4·½H2O", "CaSO4·0.5H2O", "CaSO4.1/2H2O", "2CaSO4·H2O"]),
        ("C6CoK3N6", 0, ["K3[Co(CN)6]", "K3{Co[CN]6}", "K3(Co(CN)6)"]),
        (
            "CO3",
            -2,
            ["CO3^2-", "CO3 2-", "CO3-2", "CO3--", "CO32-", "CO₃²⁻", "CO3^{2-}", "CO3(2-)"],
        ),
        ("CO3", -2, ["CO3 2−", "CO3–2", "[CO3]2-", "CO₃2-", "CO3^-2 (aq)", "CO3(aq)2-", "co3 2-"]),
        ("Mg", 2, ["Mg++", "Mg2+", "Mg+2", "Mg²⁺", "Mg²+", "Mg 2+", "mg2+", "Mg/2+"]),
        ("Mg", 2, ["Mg[+2]", "Mg[2+]", "[Mg+2]"]),
        ("NO3", -1, ["NO3-", "NO₃⁻", "NO3^-", "NO3 -", "NO3-1"]),
        ("HO", -1, ["OH¯", "OH‾", "OHˉ", "OH⊖", "OH1-"]),
        ("K", 1, ["K1+", "K⊕", "K➕", "\\ce{K+}"]),
        ("H2N", -1, ["NH2-"]),
        ("HNO3", 0, ["HNO3(conc)", "HNO3 (dil.)", "conc. HNO3", "dilute HNO3", "HNO3(aq, conc.)"]),
        ("HNO3", 0, ["HNO3(ac)", "HNO3(ж)", "HNO3?", "HNO~3~", "$\\mathrm{HNO_{3}}$"]),
        ("BaCl2H4O2", 0, ["BaCl2-2H2O", "BaCl2:2H2O"]),
        ("Br3", -1, ["Br3-"]),
        ("Hg2", 2, ["Hg22+"]),
        ("C3H4", 0, ["CH3C≡CH", "CH3–C#CH", "H2C=C=CH2"]),
        ("CO", 0, ["CO", "C O", "c o"]),
        ("Co", 0, ["Co"]),
        ("CH4O", 0, ["Ch3OH", "cH3oH", "MeOH", "meoh", "MEOH"]),
        ("H3P", 0, ["PH3", "Ph3", "ph3"]),
        ("C2H6O", 0, ["C²H⁵OH", "C²H5OH"]),
        ("O2Ti", 0, ["TIO2"]),
    ],
)
def test_ways_to_type_one_formula(lexicon, hill, charge, texts):
    for text in texts:
        verdict = look_up(lexicon, text)
        assert (verdict.hill, verdict.charge, verdict.status) == (hill, charge, "known"), text


@pytest.mark.parametrize(
    ("text", "code", "position", "suggestions"),
    [
        ("co", "ambiguous_formula", None, {"CO", "Co"}),
        ("O2-", "ambiguous_formula", None, {"O^2-", "O2^-"}),
        ("VO2+", "ambiguous_formula", None, {"VO^2+", "VO2^+"}),
        ("Fe2O3·xH2O", "unreadable_formula", 7, set()),
        ("(C2H4)n", "unreadable_formula", 7, set()),
        ("conc. KQ", "unknown_symbol", 8, set()),
        ("po3", "ambiguous_formula", None, {"PO3", "Po3"}),
        ("k2s04", "unreadable_formula", 4, {"K2SO4"}),
        ("kbr2q", "unknown_symbol", 5, set()),
        ("mg(oh", "unreadable_formula", 3, set()),
        ("CnH2n", "unreadable_formula", 2, set()),
        ("K + Br2", "unreadable_formula", 3, set()),
        ("S02", "unreadable_formula", 2, {"SO2"}),
        ("3CO2", "unreadable_formula", 1, {"CO2"}),
        ("Mg(OH", "unreadable_formula", 3, set()),
        ("Mg(OH]2", "unreadable_formula", 3, set()),
        ("KQ", "unknown_symbol", 2, set()),
        ("Ni0.9O", "unreadable_formula", 4, set()),
        ("Cu(II)", "unreadable_formula", 3, set()),
        ("[77N]H3", "unreadable_formula", 1, set()),
        ("15NH3", "unreadable_formula", 1, {"NH3", "[15N]H3"}),
        ("C¹⁴O", "ambiguous_formula", 2, {"[14C]O", "C[14O]"}),
        ("¹⁵N(OH", "unreadable_formula", 4, set()),
        ("Et2OQ", "unknown_symbol", 5, set()),
        ("K()", "unreadable_formula", 3, set()),
        ("  ", "unreadable_formula", 1, set()),
        ("[" * 11 + "K" + "]" * 11, "too_deep", 11, set()),
        ("K" * 1001, "text_too_long", None, set()),
        ("(H999)99999", "too_many_atoms", None, set()),
    ],
)
def test_text_that_cannot_be_read(lexicon, text, code, position, suggestions):
    with pytest.raises(FormulaError) as caught:
        read_text(text, lexicon)
    assert (caught.value.code, caught.value.position) == (code, position)
    assert set(caught.value.suggestions) == suggestions


@pytest.mark.parametrize(("typo", "meant"), [("H20", "H2O"), ("KCI", "KCl"), ("SIO2", "SiO2")])
def test_a_typo_is_judged_as_typed_and_gets_a_suggestion(lexicon, typo, meant):
    verdict = look_up(lexicon, typo)
    assert not verdict.valid and verdict.suggestions[0] == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("kbr3", "KBr3"),
        ("KBR3", "KBr3"),
        ("kBr3", "KBr3"),
        ("mg(oh)5", "Mg(OH)5"),
        ("hno9", "HNO9"),
    ],
)
def test_an_unknown_formula_in_the_wrong_case_takes_its_only_reading(lexicon, text, meant):
    formula, notice, *_ = read_text(text, lexicon)
    assert (formula.typed, notice) == (meant, f"Read as {meant}.")


@pytest.mark.parametrize(
    "word", ["banana", "Quark", "xenon", "iron 7", "TNT", "lime", "home", "água"]
)
def test_a_word_is_not_cut_into_symbols(lexicon, word):
    with pytest.raises(FormulaError, match=f"'{word}' is no known name"):
        read_text(word, lexicon)


def test_a_zero_is_pointed_out_only_where_an_o_would_make_sense(lexicon):
    assert "zero" in look_up(lexicon, "H20").reason.message
    assert look_up(lexicon, "al203").suggestions == ["Al2O3"]
    for text in ("C10", "C10H20"):
        assert "zero" not in look_up(lexicon, text).reason.message


def test_a_school_compound_is_offered_before_a_rare_element(lexicon):
    assert look_up(lexicon, "HO").suggestions[:2] == ["H2O", "Ho"]
    assert look_up(lexicon, "SI").suggestions[0] == "Si"


@pytest.mark.parametrize("under", ["", "ions", "theory ions"])
def test_a_bare_symbol_is_never_its_ion(lexicon, under):
    verdict = look_up(lexicon, "Br", under)
    assert (verdict.charge, verdict.valid) == (0, False) and "Br2" in verdict.suggestions
    assert "bromide" not in verdict.reason.message


@pytest.mark.parametrize(
    ("texts", "ordinary", "shown", "mass"),
    [
        (["D2O", "d2o", "D₂O(l)"], "H2O", "D₂O", 20.03),
        (["T2O"], "H2O", "T₂O", 22.03),
        (["HDO"], "H2O", "HDO", 19.02),
        (["CDCl3"], "CHCl3", "CDCl₃", 120.38),
        (["C²HCl₃", "C[2H]Cl3"], "CHCl3", "C²HCl₃", 120.38),
        (["(CD3)2CO"], "(CH3)2CO", "(CD₃)₂CO", 64.12),
        (["[15N]H3", "¹⁵NH₃", "^15NH3", "^{15}NH_{3}", "(15N)H3", "N¹⁵H₃"], "NH3", "¹⁵NH₃", 18.02),
        (["H2[17O]", "H₂¹⁷O", "H2^17O", "h2[17o]"], "H2O", "H₂¹⁷O", 19.02),
        (["C-14", "carbon-14", "¹⁴₆C"], "C", "¹⁴C", 14.0),
        (["OD-"], "OH-", "OD⁻", 18.01),
        (["CD5"], "CH5", "CD₅", 22.08),
    ],
)
def test_an_isotope_has_its_own_mass_and_species_and_the_ordinary_ruling(
    lexicon, texts, ordinary, shown, mass
):
    expected = look_up(lexicon, ordinary)
    for text in texts:
        verdict = look_up(lexicon, text)
        assert (verdict.display, verdict.molar_mass) == (shown, mass), text
        assert (verdict.hill, verdict.reason.code) == (expected.hill, expected.reason.code), text
        assert verdict.species == look_up(lexicon, texts[0]).species != expected.species, text
        if verdict.valid:
            assert any("mass_number" in atom for atom in verdict.to_dict()["structure"]["atoms"])
        assert look_up(lexicon, verdict.display).composition == verdict.composition


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Et2O", "(C2H5)2O"),
        ("NMe3", "N(CH3)3"),
        ("PhBr", "C6H5Br"),
        ("t-BuOH", "(CH3)3COH"),
        ("KOtBu", "KOC(CH3)3"),
        ("SnBu4", "Sn(C4H9)4"),
        ("iPrOH", "(CH3)2CHOH"),
        ("EtOAc", "C2H5OCOCH3"),
        ("Pr(OEt)3", "Pr(OC2H5)3"),
        ("PrCl3", "PrCl3"),
    ],
)
def test_groups_are_written_out(lexicon, text, meant):
    assert read_text(text, lexicon).formula.typed == meant


def test_ac_alone_is_actinium_with_a_hint(lexicon):
    verdict = look_up(lexicon, "AcOH")
    assert "actinium" in verdict.reason.message
    assert (verdict.hill, verdict.suggestions[0]) == ("AcHO", "CH3COOH")


def test_a_changed_reading_is_announced(lexicon):
    assert read_text("kcl", lexicon).notice == "Read as KCl."
    assert read_text("KCl", lexicon).notice == ""


@pytest.mark.parametrize(
    ("text", "hill"),
    [
        ("3CaSO4·0.5H2O", "Ca6H2O25S6"),
        ("KCl·MgSO4·2.75H2O", "Cl4H22K4Mg4O27S4"),
        ("Na2CO3·1.5H2O2", "C2H6Na4O12"),
    ],
)
def test_a_fraction_of_water_multiplies_every_other_part(lexicon, text, hill):
    assert read_text(text, lexicon).formula.hill == hill


@pytest.mark.parametrize("text", ["(CaSO4·0.5H2O)2", "CaSO4·1.5H2O·NaCl", "(CaSO4·½H2O)"])
def test_a_fraction_of_water_is_read_only_at_the_end(lexicon, text):
    with pytest.raises(FormulaError):
        read_text(text, lexicon)


def test_guessing_at_letter_case_never_lays_out_a_huge_formula(lexicon):
    tracemalloc.start()
    try:
        with pytest.raises(FormulaError, match="more than one way"):
            read_text("cosi" * 5 + "h999000", lexicon)
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()


def test_a_huge_formula_has_a_mass_but_no_structure(lexicon):
    verdict = look_up(lexicon, "C200H402", "theory")
    assert verdict.valid and verdict.molar_mass == 2807.42 and verdict.structure is None


@settings(max_examples=600)
@given(
    st.text("HOCNSDMEPthclaeo01234¹⁴()[]{}+-^=·. /½²₂⁻_#,x", max_size=14),
    st.sampled_from(["", "theory", "ions"]),
)
def test_any_text_gets_a_verdict_or_a_clear_error(lexicon, text, under):
    try:
        assert look_up(lexicon, text, under).reason.message
    except FormulaError as error:
        assert error.message and (error.position or 1) <= len(text) + 2
