import itertools

import pytest

from chem.core.elements import ELEMENTS
from chem.core.formula import from_tiles
from chem.verdicts.ruling import rule
from molscrabble.own_lists import read_own_list
from tests.classes import Lesson
from tests.helpers import rules
from tests.tables import body


@pytest.mark.parametrize("name", ["school", "senior"])
def test_a_list_has_its_ions_and_every_two_tile_play(client, lexicon, name):
    answer = client.get(f"/v1/word-lists/{name}")
    again = client.get(f"/v1/word-lists/{name}", headers={"If-None-Match": answer.headers["ETag"]})
    assert again.status_code == 304
    assert answer.json["ions"] == client.get(f"/v1/rules?word_list={name}").json["ions"]
    assert {"formula": "SO4", "charge": -2, "display": "SO₄²⁻", "name": "sulfate"} in answer.json[
        "ions"
    ]
    plays = {tuple(p["tiles"]): p["needs_ion_rules"] for p in answer.json["two_tile_plays"]}
    base, ions = rules(name), rules(f"{name} ions")
    assert plays == {
        pair: not rule(from_tiles(pair), base, lexicon).valid
        for pair in itertools.product(ELEMENTS, repeat=2)
        if rule(from_tiles(pair), ions, lexicon).valid
    }


def test_a_list_is_searched_however_the_text_is_spelled(client):
    def found(text):
        return body(client.get("/v1/word-lists/school", query_string={"q": text}))

    for text in ("Aluminum Sulphate", "al₂(so₄)₃"):
        assert [item["formula"] for item in found(text)["exact"]] == ["Al2(SO4)3"]
    assert [ion["name"] for ion in found("SO4^2-")["ions"]] == ["sulfate"]
    assert found("zzz")["items"] == [] and "exact" not in found("")


@pytest.mark.parametrize("name", ["all", "junior"])
def test_only_two_lists_can_be_read(client, name):
    answer = client.get(f"/v1/word-lists/{name}")
    assert (answer.status_code, answer.json["code"]) == (404, "unknown_word_list")


@pytest.fixture
def read(make_client):
    lexicon = make_client().services.answers.lexicon()
    return lambda text, *limit: read_own_list(text, lexicon, *limit)


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("KCl\r\nCO₂;NaO2\t AgOH ,H2 O2\n\nKCl", "KCl CO2 NaO2 AgOH H2 O2"),
        ('1. KCl(aq)\n2) "H2S"\n• Ca (OH)2\n- MgSO4 · 7H2O', "KCl H2S Ca(OH)2 MgSO4·7H2O"),
        ("Fe3O4\tiron(II,III) oxide\n1,2-dibromoethane", "Fe3O4 CH2BrCH2Br"),
        ("ammonia (NH3), KOH - potassium hydroxide and HBr.", "NH3 KOH HBr"),
        (" ,\n", ""),
    ],
)
def test_a_list_is_read_as_people_paste_it(read, text, formulas):
    assert [(p.formula, p.query) for p in read(text)] == [(f, None) for f in formulas.split()]


@pytest.mark.parametrize(
    ("text", "kept", "meant"),
    [
        *((slip, None, "H2O") for slip in ("H20", "h2o", "2H2O")),
        *((slip, None, "NaCl") for slip in ("NaCI", "NACL", "NaC1")),
        ("LiAIH4", None, "LiAlH4"),
        ("Co", None, "CO"),
        ("iron oxide", None, "FeO"),
        ("MgCl", "MgCl", "MgCl2"),
        ("ClK", "ClK", "KCl"),
        *((other, None, None) for other in ("Year 9 list", "SO4 2-", "D2O", "air", "C" * 61)),
    ],
)
def test_a_slip_is_queried_and_its_neighbours_are_taken(read, text, kept, meant):
    first, slip, last = read(f"KBr\n{text}\nKI")
    assert (first.formula, last.formula) == ("KBr", "KI") and slip.query
    assert (slip.text, slip.formula, next(iter(slip.suggestions), None)) == (text, kept, meant)


def test_what_there_is_no_time_for_is_queried_and_not_dropped(read):
    pieces = read("KBr, KI", iter([False, True]).__next__)
    assert [(p.text, p.formula) for p in pieces] == [("KBr", "KBr"), ("KI", None)]


def test_the_route_reads_a_list_and_has_a_limit(client):
    items = body(client.post("/v1/own-lists", json={"text": "KI H20"}))["items"]
    assert [(i["name"], i["suggestions"]) for i in items] == [
        ("potassium iodide", []),
        (None, ["H2O"]),
    ]
    assert body(client.post("/v1/own-lists", json={"text": "KI " * 301}), 422)["field"] == "text"


def test_a_slip_is_never_stored(client):
    game = {"kind": "solitaire", "players": [{"name": "Ada"}]}
    lesson = Lesson(client, word_list="senior", allowed=["CH2", "CsCs"])
    refusals = {
        "allowed[1]": client.post("/v1/games", json=game | {"allowed": ["CH2", "H20"]}),
        "banned[0]": client.post("/v1/classes", json={"title": "9B", "banned": ["H20"]}),
        "formula": lesson.act("ban", formula="H20"),
        "formulas[1]": lesson.act("ban", formulas=["KI", "H20"]),
    }
    for field, answer in refusals.items():
        found = [body(answer, 422)[key] for key in ("code", "field", "suggestions")]
        assert found == ["mistyped_formula", field, ["H2O"]]
    assert (lesson.view()["word_list"], lesson.view()["banned"]) == ("senior", [])


def test_a_class_takes_many_formulas_in_one_move(client):
    lesson = Lesson(client, ["Ada"], allowed=["CH2", "NaO2"])
    before = lesson.pupils["Ada"].view()["version"]
    view = body(lesson.act("ban", formulas=["CH2", "H2O"]))
    assert (view["allowed"], view["banned"]) == (["NaO2"], ["CH2", "H2O"])
    assert lesson.pupils["Ada"].view()["version"] == before + 1
    assert lesson.act("ban", formula="KI", formulas=["KBr"]).status_code == 422
