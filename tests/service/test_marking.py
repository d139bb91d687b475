import base64
import csv

import pytest

from cache.layered import LayeredLexicon
from molscrabble.marking import mark_formula as mark
from tests.tables import body, refused

SHEET = """Year 9 homework
Pupil;Substance;Answer;Note
Zoë;sodium oxide;NaO2;=late
Amber;calcium hydroxide;Ca(OH)2;007
Ben;unobtainium;Uo;
"""


@pytest.fixture(scope="module")
def layered(lexicon):
    return LayeredLexicon(lexicon)


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("Sodium Chloride", "NaCl(s)"),
        ("iron 3 oxide", "Fe₂O₃"),
        ("silver hydroxide", "AgOH"),
        ("ethanol", "C2H6O"),
        ("dimethyl ether", "C2H6O"),
        ("ethanoic acid", "CH3CO2H"),
        ("sulfur", "S"),
        ("sulphur", "S8"),
        ("phosphorus pentoxide", "P4O10"),
        ("phosphorus pentoxide", "P2O5"),
        ("sulfate ion", "SO4 2-"),
        ("copper(II) sulfate pentahydrate", "CuSO4.5H2O"),
        ("lead(IV) nitrate", "Pb(NO3)4"),
        ("sodium ethanoate", "NaCH3COO"),
    ],
)
def test_what_a_teacher_would_tick(layered, name, formula):
    assert mark(name, formula, layered)[::2] == ("right", "")


@pytest.mark.parametrize(
    ("name", "formula", "why"),
    [
        ("sodium oxide", "NaO2", "NaO₂ is sodium superoxide. Sodium is Na⁺, and oxide is O²⁻"),
        ("iron(III) chloride", "FeCl2", "FeCl₂ is iron(II) chloride"),
        ("iron(III) chloride", "FeCl", "Iron is Fe³⁺"),
        ("magnesium oxide", "Mg2O2", "simplest ratio"),
        ("calcium hydroxide", "CaOH2", "brackets"),
        ("calcium hydroxide", "CaO2H2", "brackets"),
        ("sodium chloride", "ClNa", "write them as NaCl"),
        ("sodium chloride", "NACL", "capitals"),
        ("carbon monoxide", "Co", "Co is cobalt"),
        ("oxygen", "O", "Oxygen is O₂"),
        ("nitrogen dioxide", "N2O4", "Nitrogen dioxide is NO₂"),
        ("ethanol", "CH3OCH3", "spells dimethyl ether"),
        ("sulfate ion", "SO4", "charge"),
        ("potassium sulfate", "PSO4", "phosphorus"),
        ("water", "H20", "Water is H₂O"),
        ("water", "", "no answer"),
        ("iron chloride", "FeCl4", "no meaning"),
    ],
)
def test_what_a_teacher_would_cross(layered, name, formula, why):
    found = mark(name, formula, layered)
    assert found.outcome == "wrong" and why in found.why, found


@pytest.mark.parametrize(
    ("name", "formula"), [("air", "O2"), ("iron chloride", "FeCl3"), ("zzz", "H2")]
)
def test_a_pupil_is_not_marked_against_a_doubtful_name(layered, name, formula):
    assert mark(name, formula, layered).outcome == "unmarked"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_sheet_comes_back_with_its_other_columns(client, encoding):
    request = {"file": base64.b64encode(SHEET.encode(encoding)).decode()}
    sheet = client.post("/v1/marks?format=csv", json=request).data.decode("utf-8-sig")
    title, heading, *rows = csv.reader(sheet.splitlines())
    assert title[0] == "Year 9 homework" and heading[3:] == ["Note", "mark", "right formula", "why"]
    assert [row[:6] for row in rows] == [
        ["Zoë", "sodium oxide", "NaO2", "'=late", "wrong", "Na2O"],
        ["Amber", "calcium hydroxide", "Ca(OH)2", "007", "right", "Ca(OH)2"],
        ["Ben", "unobtainium", "Uo", "", "unmarked", ""],
    ]


def test_two_columns_of_formulas_need_a_heading(client):
    text = "Name,Key,Pupil's\nwater,H2O,HO2\nammonia,NH3,NH3"
    assert refused(client.post("/v1/marks", json={"text": text})) == (422, "unreadable_sheet")
    rows = body(client.post("/v1/marks", json={"text": text, "formula_column": "pupil's"}))["rows"]
    assert [row["mark"] and row["mark"]["outcome"] for row in rows] == [None, "wrong", "right"]


@pytest.mark.parametrize("text", ["", "H2O\nCO2", "a,b\nc,d", "water,H2O\n" * 601, "," * 99 + "x"])
def test_a_sheet_that_cannot_be_marked_says_why(client, text):
    assert refused(client.post("/v1/marks", json={"text": text})) == (422, "unreadable_sheet")


def test_the_command_marks_a_file_and_takes_the_school_list(molscrabble, tmp_path):
    (tmp_path / "answers.csv").write_text("sodium oxide, NaO2\nwater, H2O\n")
    done = molscrabble("check", "--file", tmp_path / "answers.csv", "--mark")
    assert done.returncode == 1 and "1 right, 1 wrong" in done.stderr
    assert "water,H2O,right" in done.stdout
    assert molscrabble("check", "AgOH", "--word-list", "school").returncode == 0
