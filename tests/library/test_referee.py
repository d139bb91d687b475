"""The Python API. The examples of docs/python.md run as doctests."""

import inspect
import json
import pickle
import random
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy
import pytest
from rdkit import Chem

import molscrabble
from cache.local.database import LocalCache
from chem.core.substance import HouseRuling
from molscrabble import Game, InputError, Referee
from tests.test_docs import ROOT

CO = [{"row": 7, "col": 7, "symbol": "C"}, {"row": 7, "col": 8, "symbol": "O"}]


def test_the_docs_list_the_whole_surface():
    def signature(function):
        plain = inspect.signature(function).parameters.values()
        kept = [p.replace(annotation=p.empty) for p in plain if p.name != "self"]
        return str(inspect.Signature(kept)).replace("'", '"')

    surface = set()
    for kind in (Referee, Game):
        surface.add(f"{kind.__name__}{signature(kind)}")
        for name in (name for name in dir(kind) if not name.startswith("_")):
            member = getattr(kind, name)
            surface.add(f"{kind.__name__}.{name}{signature(member) if callable(member) else ''}")
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    cells = " ".join(re.findall(r"^\| (.*?) \|", page, re.MULTILINE))
    assert set(re.findall("`(.+?)`", cells)) == surface
    assert all(f"`{name}" in page for name in molscrabble.__all__)


def test_it_loads_no_server_and_writes_nothing(tmp_path):
    script = (
        "import sys, threading, molscrabble\n"
        "assert molscrabble.Referee().check('H2O').to_svg()\n"
        "print(threading.active_count(), {'flask', 'sqlalchemy', 'service'} & set(sys.modules))"
    )
    home = {"HOME": str(tmp_path), "MOLSCRABBLE_NONSENSE": "1"}
    done = subprocess.run([sys.executable, "-c", script], env=home, capture_output=True, text=True)
    assert (done.stdout, list(tmp_path.iterdir())) == ("1 set()\n", []), done.stderr


def test_it_answers_as_the_routes_do(client):
    referee, rules = Referee("theory", {"ions"}), {"mode": "theory", "variants": ["ions"]}
    oxygen = [{"row": 7, "col": 9, "symbol": "O"}]
    pairs = [
        (referee.check("cuso4.5h2o"), "formulas", {"text": "cuso4.5h2o"}),
        (referee.check(("S", "H", "H", "H", "H")), "verdicts", {"tiles": [*"SHHHH"]}),
        (referee.check(["N", "O"], charge=1), "verdicts", {"tiles": [*"NO"], "charge": 1}),
        (referee.play(CO, [(7, 9, "O")]), "plays", {"board": CO, "placements": oxygen}),
    ]
    for result, route, request in pairs:
        assert result.to_json() == client.post(f"/v1/{route}", json=request | rules).text
    assert referee.rules.to_json() == client.get("/v1/rules?mode=theory&variants=ions").text
    listed = {"items": [{"text": text} | rules for text in ("OH2", "NaCl", "H2O", "HO9")]}
    notebook = referee.notebook(item["text"] for item in listed["items"])
    for form in ("json", "html", "csv", "sdf"):
        served = client.post(f"/v1/notebooks/render?format={form}", json=listed).text
        assert getattr(notebook, f"to_{form}")() == served
    hints = client.post("/v1/hints", json={"board": CO, "rack": ["H", "?"]} | rules).json
    assert [hint.to_dict() for hint in referee.hints(CO, ["H", "?"])] == hints["plays"]
    found = client.get("/v1/substances?q=ethanol").json["items"]
    assert [hit.to_dict() for hit in referee.find("ethanol")] == found


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda r: r.check("Xx2"), "unknown_symbol"),
        (lambda r: r.check(""), "unreadable_formula"),
        (lambda r: r.check("H\ud800"), "wrong_type"),
        (lambda r: r.check(None), "missing_field"),
        (lambda r: r.check(7), "wrong_type"),
        (lambda r: r.check(object()), "wrong_type"),
        (lambda r: r.check(["CO", "O"]), "ambiguous_symbol"),
        (lambda r: r.check("SO4", charge=-2), "unknown_field"),
        (lambda r: r.check("H2O", species="nothing"), "unknown_species"),
        (lambda r: r.find(""), "invalid_value"),
        (lambda r: r.play([], [(7, 15, "H")]), "off_board"),
        (lambda r: r.play([], [(7, 7)]), "wrong_type"),
        (lambda r: r.play(3, CO), "wrong_type"),
        (
            lambda r: r.play(
                [], CO, charges=[{"row": 0, "col": 0, "direction": "down", "charge": 1}]
            ),
            "stray_charge",
        ),
        (lambda r: r.hints([], "HHO"), "wrong_type"),
        (lambda r: r.hints([], ["?"] * 7), "impossible_rack"),
        (lambda _: Referee("theroy"), "invalid_value"),
        (lambda _: Referee(variants="ions"), "wrong_type"),
        (lambda _: Referee(data_dir="absent"), "invalid_value"),
        (lambda _: Referee(allowed="NaO2"), "wrong_type"),
        (lambda _: Referee(banned=["H20"]), "mistyped_formula"),
        (lambda r: r.mark("water", None), "missing_field"),
        (lambda r: r.notebook("H2O"), "wrong_type"),
        (lambda r: r.notebook(["H2O", "Ca(OH"]), "unreadable_formula"),
        (lambda r: r.check(Chem.MolFromSmiles("C*")), "unreadable_structure"),
        (lambda _: Referee(tile_set="absent.toml"), "invalid_tile_set"),
    ],
)
def test_unreadable_input_raises_one_exception(call, code):
    with pytest.raises(InputError) as caught:
        call(Referee())
    assert pickle.loads(pickle.dumps(caught.value)).code == code


def test_a_result_is_a_read_only_value():
    verdict = Referee().check("NaCl")
    assert pickle.loads(pickle.dumps(verdict)) == verdict != Referee().check("KCl")
    assert json.loads(verdict.to_json())["hill"] == verdict.hill and "hill" in dir(verdict)
    verdict.suggestions.append("H2O")
    assert Referee().check("NaCl").suggestions == []
    with pytest.raises(ValueError, match="frozen"):
        verdict.valid = False
    with pytest.raises(AttributeError, match="colour"):
        _ = verdict.colour


@pytest.mark.parametrize("text", ["ClF3", "NH5", "B2H6", "K3[Fe(CN)6]", "SiO2", "C6H6"])
def test_the_molecule_has_the_drawn_atoms(text):
    verdict = Referee("theory").check(text)
    atoms = [(atom.GetSymbol(), atom.GetFormalCharge()) for atom in verdict.to_rdkit().GetAtoms()]
    assert atoms == [(atom.element, atom.charge) for atom in verdict.structure.atoms]


def test_a_data_folder_applies_and_the_card_escapes_its_note(tmp_path):
    LocalCache(tmp_path).set_ruling(HouseRuling("CO", 0, False, "<b>no</b>"))
    banned, plain = Referee(data_dir=tmp_path).check("CO"), Referee().check("CO")
    assert (banned.to_svg(), banned.to_rdkit(), plain.valid) == (None, None, True)
    assert "<b>no</b>" in ElementTree.fromstring(banned._repr_html_()).find("p").text
    assert plain.to_svg() in plain._repr_html_()


def test_it_leaves_rdkit_s_log_to_the_user():
    script = (
        "from rdkit import Chem\n"
        "from molscrabble import Referee\n"
        "referee = Referee('theory')\n"
        "texts = ['ClF3', 'NH5', 'B2H6', 'NaCl', 'C1CC1', 'InChI=1S/CH4/h1H4', 'CH3CH=CHCH3']\n"
        "notebook = referee.notebook(texts)\n"
        "notebook.to_html(), notebook.to_sdf(), notebook.to_csv()\n"
        "[entry.verdict.to_rdkit() for entry in notebook.entries]\n"
        "Chem.MolFromSmiles('their own mistake')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    lines = done.stderr.splitlines()
    assert (
        done.returncode == 0
        and lines
        and all("their" in x or "^" in x or "around" in x for x in lines)
    )


def test_a_field_that_does_not_apply_is_none_and_is_not_sent():
    verdict = Referee().check(["H", "H", "O"])
    assert (verdict.notice, verdict.systematic_name, verdict.reason.facts.slip) == (None,) * 3
    assert "notice" not in verdict.to_dict() and "slip" not in verdict.to_dict()["reason"]["facts"]


def test_a_lookup_is_false_when_it_finds_nothing():
    found = {text: Referee().look_up(text) for text in ("water", "brass", "NaCl2", "qwzzyx")}
    assert [text for text, lookup in found.items() if lookup] == ["water", "brass"]
    assert (found["water"].tiles, found["qwzzyx"].tiles) == (["H", "H", "O"], None)


def test_own_lists_count_in_verdicts_and_hints():
    referee = Referee(word_list="school", allowed=["NaO2"], banned=["HCN"])
    assert referee.check("NaO2") and not Referee(word_list="school").check("NaO2")
    assert not Referee(banned=["HCN"]).check("HCN")
    assert referee.hints([], ["Na", "O", "O"])[0].formulas[0].verdict.formula == "NaO2"


def test_a_known_substance_comes_back_from_its_tiles_and_its_molecule():
    referee = Referee()
    items = referee._answers.word_list("senior").items
    for item in random.Random(1).sample([item for item in items if item.status == "known"], 120):
        verdict = referee.check(item.formula)
        laid = referee.check(verdict.tiles)
        assert laid.hill == verdict.hill and (laid.valid or len(verdict.tiles) == 1), item
        if verdict.structure.kind == "molecular" and verdict.structure.bonds:
            assert referee.check(verdict.to_rdkit()).species == verdict.species, item


@pytest.mark.parametrize(
    ("smiles", "name"),
    [("CO", "methanol"), ("O", "water"), ("[CH3:1][O:2][CH3:3]", "dimethyl ether")],
)
def test_a_molecule_is_never_read_as_a_formula(smiles, name):
    molecule = Chem.MolFromSmiles(smiles)
    assert Referee().check(molecule).name == Referee().check(Chem.AddHs(molecule)).name == name


@pytest.mark.parametrize("text", ["C", "S", "NO", "KO2", "SiO2", "BN", "ClF3", "NaCl", "OH-"])
def test_the_molecule_gains_no_hydrogen_in_rdkit_s_hands(text):
    verdict = Referee().check(text)
    again = Chem.MolFromSmiles(Chem.MolToSmiles(verdict.to_rdkit()), sanitize=False)
    again.UpdatePropertyCache(strict=False)
    assert Chem.AddHs(again).GetNumAtoms() == len(verdict.structure.atoms)


def test_a_racemate_has_no_hand_and_a_polymer_no_formula():
    def name(smiles):
        return Referee().check(Chem.MolFromSmiles(smiles)).name

    assert name("C[C@@H](N)C(=O)O |&1:1|") == name("CC(N)C(=O)O") != name("C[C@@H](N)C(=O)O")
    with pytest.raises(InputError, match="repeating unit"):
        name("OCCO |Sg:n:1,2,3::ht|")


def test_one_call_s_results_go_into_the_next():
    referee = Referee()
    hit = referee.find("dimethyl ether", limit=numpy.int64(1))[0]
    entries = referee.notebook([hit, referee.check("NaCl")]).entries
    assert [entry.verdict.name for entry in entries] == ["dimethyl ether", "sodium chloride"]
    assert referee.play([], [(7, 7, "Na"), (7, 8, "Cl", True)], rack=["Na", "?"]).score == 6


def test_it_marks_in_the_direction_that_is_asked():
    referee = Referee()
    assert referee.mark("carbon monoxide", "CO") and referee.mark_name("CO", "carbon monoxide")
    assert referee.mark_name("Na+", "sodium ion") and not referee.mark_name("CO", "cobalt")
    assert referee.mark("NaCl", "sodium chloride").outcome == "unmarked"
