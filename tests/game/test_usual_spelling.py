import pytest

from chem.core.formula import from_tiles
from chem.verdicts.judgement import judge, usually_spelled
from chem.verdicts.ruleset import Ruleset
from chem.verdicts.ruling import rule
from game.hints import hints_for_player
from molscrabble.messages.verdicts import Verdict
from tests.helpers import rules, tiles
from tests.tables import Table, body

USUAL = ["H2S", "HOCl", "HClO", "NaOCl", "CH2CHCl", "CH3CH2OH", "C2H5OH", "Ca(OH)2", "CH3COOCH2CH3"]
ODD = ["HSH", "HOH", "ClOH", "HCClCH2", "HOCH3", "H3CCH3", "CH4O", "HOOCCH3", "CHOOH", "HONO2"]


@pytest.mark.parametrize("text", USUAL + ODD)
def test_the_school_level_takes_only_usual_spellings(lexicon, text):
    formula = from_tiles(tiles(text))
    assert rule(formula, Ruleset(), lexicon).valid
    assert rule(formula, Ruleset().at_school_level(), lexicon).valid == (text in USUAL)


def test_a_junior_is_offered_no_odd_order(word_index, tile_sets):
    def hinted(under):
        rack, scoring = ["H", "H", "S", "O", "Cl"], tile_sets.scoring(rules(under))
        found = hints_for_player({}, rack, rules(under), word_index, scoring, 500)
        return {"".join(t.symbol for _, t in sorted(play.placed.items())) for play in found.plays}

    assert {"HSH", "ClOH"} <= hinted("")
    for under in ("junior", "junior theory"):
        words = hinted(under)
        assert {"HHS", "HOCl"} <= words and words.isdisjoint({"HSH", "ClOH", "HOH", "SHH"})


@pytest.mark.parametrize(
    ("text", "shown"),
    [("HCClCH2", "CH₂CHCl"), ("CH4O", "CH₃OH"), ("HOOCCH3", "CH₃COOH"), ("ICH2CH3", "CH₃CH₂I")],
)
def test_a_notebook_shows_the_usual_spelling(lexicon, text, shown):
    entry = Verdict.of(usually_spelled(judge(from_tiles(tiles(text)), Ruleset(), lexicon)))
    assert entry.display == shown and entry.reason.message.startswith(f"{shown} is ")


def test_a_hosted_game_and_a_rendered_list_show_it(client):
    wanted = ["H", "H", "H", "C", "Cl"]
    table = Table(client, "solitaire", seed=7, variants=["organic"])  # it deals these tiles
    placed = [{"row": 7, "col": 7 + step, "symbol": symbol} for step, symbol in enumerate(wanted)]
    body(table.send(table.mover(), {"type": "play", "placements": placed}))
    hosted = client.get(f"{table.path}/notebook")
    rendered = client.post("/v1/notebooks/render", json={"items": [{"tiles": wanted}]})
    for notebook in (hosted, rendered):
        assert [entry["verdict"]["formula"] for entry in body(notebook)["entries"]] == ["CH3Cl"]
