import random
from dataclasses import replace
from urllib.parse import quote

import pytest

from chem.bonding.topology import ionic_skeleton
from chem.core.formula import from_tiles
from chem.core.structure import read_graph
from chem.naming.school import school_salts
from chem.verdicts.ruleset import Ruleset
from chem.verdicts.ruling import rule
from molscrabble import Referee
from tests.helpers import look_up, play, rules, tiles


def test_every_school_salt_counts_and_an_unknown_one_is_drawn_as_its_ions(lexicon):
    salts = school_salts(lexicon.ions).by_hill.values()
    assert len(salts) > 400
    for salt in salts:
        verdict = play(lexicon, salt.formula, "school")
        assert verdict.valid and "slip" not in verdict.reason.facts.to_dict(), salt.formula
        if verdict.status == "hypothetical":
            assert (verdict.formula, verdict.name) == (salt.formula, salt.name)
            drawn = read_graph(verdict.structure.smiles)
            assert ionic_skeleton(drawn) == ionic_skeleton(read_graph(salt.smiles))


def test_a_word_list_never_changes_what_is_known(lexicon):
    chance = random.Random(6)
    for _ in range(3000):
        formula = from_tiles(
            chance.choices([*"HOOCNS", "Na", "Cl", "Fe", "Ag"], k=chance.randint(2, 4))
        )
        whole, school = (rule(formula, rules(under), lexicon) for under in ("", "school"))
        assert school.status != "known" or whole.status == "known"
        assert rule(formula, rules("theory school"), lexicon) == rule(
            formula, rules("theory"), lexicon
        )
        familiar = rule(formula, Ruleset(familiar=True), lexicon)
        assert familiar.valid == (whole.valid and school.valid)


@pytest.mark.parametrize(
    ("text", "code", "words", "first"),
    [
        (
            "KO2",
            "not_on_list",
            "is real, but it is not on the school list. Potassium oxide is K₂O",
            "K2O",
        ),
        ("LiSO4", "charge_unbalanced", "Lithium is Li⁺, and sulfate is SO₄²⁻", "Li2SO4"),
        ("Zn2S2", "not_in_lexicon", "simplest ratio", "ZnS"),
        ("BaOH2", "charge_unbalanced", "need brackets", "Ba(OH)2"),
        ("ZnNO32", "charge_unbalanced", "2 whole nitrate ions", "Zn(NO3)2"),
        ("BrCa", "charge_unbalanced", "positive ion is written first", "CaBr2"),
        ("AgSO3", "charge_unbalanced", "Silver is Ag⁺", "Ag2SO3"),
        ("OHAg", "unusual_order", "written AgOH", "AgOH"),
        ("CuCl3", "charge_unbalanced", "Copper is Cu⁺ or Cu²⁺", "CuCl2"),
    ],
)
def test_a_refusal_names_the_pupils_own_mistake(lexicon, text, code, words, first):
    verdict = look_up(lexicon, text, "school")
    assert (verdict.reason.code, verdict.suggestions[0]) == (code, first)
    assert words in verdict.reason.message


def test_with_any_list_a_wrong_ratio_is_told_by_its_ions(lexicon):
    verdict = play(lexicon, "KCO3")
    assert "counts" not in verdict.reason.message + verdict.charge_balance.explanation
    assert verdict.reason.facts.slip.anion.name == "carbonate"
    assert "Potassium oxide is K₂O" in play(lexicon, "KO2").reason.message
    assert "Calcium oxide is CaO" in play(lexicon, "Ca2O2", "theory").reason.message
    assert "slip" not in play(lexicon, "TiCl3").reason.facts.to_dict()


@pytest.mark.parametrize("under", ["", "school", "theory"])
def test_a_teachers_own_lists_go_on_top(lexicon, under):
    own = replace(rules(under), allowed=frozenset({"NaO2", "CH2"}), banned=frozenset({"H2O"}))
    found = {t: rule(from_tiles(tiles(t)), own, lexicon) for t in ("NaO2", "CH2", "HOH", "CO2")}
    assert [r.status for r in found.values()] == ["known", "hypothetical", "rejected", "known"]
    assert found["HOH"].code == "not_on_list"


@pytest.mark.parametrize(
    ("text", "lists"),
    [
        ("AgOH", {"word_list": "school"}),
        ("CH2", {"allowed": ["CH2"]}),
        ("NH4ClO", {"allowed": ["NH4ClO"]}),
    ],
)
def test_what_only_a_list_allows_has_a_sketch(client, text, lists):
    verdict = client.post("/v1/verdicts", json={"tiles": tiles(text), **lists}).json
    assert (verdict["status"], verdict["formula"]) == ("hypothetical", text)
    assert verdict["structure"]["description"] in client.get(verdict["structure"]["sketch"]).text


def test_a_list_is_taken_in_a_query_and_checked(client):
    assert not client.get(f"/v1/formulas/H2O?banned={quote('CO2,OH2')}").json["valid"]
    refused = client.post("/v1/verdicts", json={"tiles": ["H"], "allowed": ["h2o"]})
    assert (refused.status_code, refused.json["field"]) == (422, "allowed[0]")


def test_hints_follow_the_list(client):
    def best(rack, **lists):
        plays = client.post("/v1/hints", json={"rack": rack, "limit": 1, **lists}).json["plays"]
        return [formula["verdict"]["formula"] for play in plays for formula in play["formulas"]]

    assert best(["Ag", "O", "H"], word_list="school") == ["AgOH"]
    assert best(["C", "H", "H"], allowed=["CH2"]) == ["CH2"]
    assert best(["H", "H"], banned=["H2"]) == []


@pytest.mark.parametrize("mode", ["standard", "theory"])
def test_a_juniors_hints_put_school_formulas_first(mode):
    rack = ["Au", "Cl", "H", "H"]
    hints = Referee(mode, ["junior"]).hints([], rack, limit=50)
    formulas = [hint.formulas[0].verdict.hill for hint in hints]
    assert formulas[0] == "ClH" and any("Au" in hill for hill in formulas)
    assert Referee(mode).hints([], rack)[0].formulas[0].verdict.hill != "ClH"


def test_a_ratio_that_a_rarer_state_explains_is_not_called_unbalanced(lexicon):
    verdict = look_up(lexicon, "Cu2O3")
    states = {each.element: each.state for each in verdict.charge_balance.oxidation_states}
    assert not verdict.valid and states == {"Cu": 3, "O": -2}
    assert "usually Cu⁺ or Cu²⁺" in verdict.reason.message and "+3" in verdict.reason.message
