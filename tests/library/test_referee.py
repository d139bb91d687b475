"""The Python API. The examples of docs/python.md run as doctests."""

import inspect
import json
import pickle
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import molscrabble
from cache.local.database import LocalCache
from chem.core.substance import HouseRuling
from molscrabble import InputError, Referee, Verdict
from tests.test_docs import rows

CO = [{"row": 7, "col": 7, "symbol": "C"}, {"row": 7, "col": 8, "symbol": "O"}]


def test_the_docs_list_the_whole_surface():
    def signature(function):
        plain = inspect.signature(function).parameters.values()
        kept = [p.replace(annotation=p.empty) for p in plain if p.name != "self"]
        return str(inspect.Signature(kept)).replace("'", '"')

    surface = {"InputError", f"Referee{signature(Referee)}"}
    for kind in (Referee, Verdict):
        names = (name for name in dir(kind) if name.startswith("to_") or kind is Referee)
        names = (name for name in names if not name.startswith("_"))
        surface |= {f"{kind.__name__}.{name}{signature(getattr(kind, name))}" for name in names}
    listed = {name for row in rows("python.md", "name") for name in re.findall("`(.+?)`", row[0])}
    assert listed == surface
    assert sorted(molscrabble.__all__) == ["InputError", "Referee", "Verdict"]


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
