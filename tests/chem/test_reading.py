import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chem.notation import FormulaError
from chem.reading import read_text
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
        ("Ch3OH", "unknown_symbol", 1, {"CH3OH"}),
        ("S02", "unreadable_formula", 2, {"SO2"}),
        ("3CO2", "unreadable_formula", 1, {"CO2"}),
        ("Mg(OH", "unreadable_formula", 3, set()),
        ("Mg(OH]2", "unreadable_formula", 3, set()),
        ("KQ", "unknown_symbol", 2, set()),
        ("Ni0.9O", "unreadable_formula", 4, set()),
        ("Cu(II)", "unreadable_formula", 3, set()),
        ("D2O", "unreadable_formula", 1, set()),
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
        with pytest.raises(FormulaError, match="not an element"):
            read_text("cosi" * 5 + "h999000", lexicon)
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()


def test_a_huge_formula_has_a_mass_but_no_structure(lexicon):
    verdict = look_up(lexicon, "C200H402", "theory")
    assert verdict.valid and verdict.molar_mass == 2807.42 and verdict.structure is None


@settings(max_examples=600)
@given(
    st.text("HOCNSclaeo0123()[]{}+-^=·. /½²₂⁻_#,x", max_size=14),
    st.sampled_from(["", "theory", "ions"]),
)
def test_any_text_gets_a_verdict_or_a_clear_error(lexicon, text, under):
    try:
        assert look_up(lexicon, text, under).reason.message
    except FormulaError as error:
        assert error.message and (error.position or 1) <= len(text) + 2
