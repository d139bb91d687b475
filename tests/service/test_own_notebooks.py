"""A player's own notebook: every making, and a score that adds up."""

import csv
import io
import json
import re
import shutil
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from werkzeug.http import parse_options_header

from tests.browser.deals import seeds
from tests.classes import Lesson
from tests.tables import Table, body, eventually, refused

MARKUP = "<img src=x onerror=alert(1)>"
THREE = {"kind": "pass_and_play", "names": ("Ada", "Ben", "Cy")}
GAMES = (
    {"kind": "solitaire", "variants": ["biology"]},
    THREE | {"challenge": "teach"},
    *(THREE | {"mode": "theory", "seed": seed} for seed in range(20)),
)


def notebook(table, seat="", form="json"):
    return table.api.get(f"{table.path}/notebook?seat={seat}&format={form}")


def rows(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def check_sums(table, seat):
    """Gives the kinds of line that the score needed."""
    own, score = body(notebook(table, seat)), table.view()["players"][seat]["score"]
    makings = [making for entry in own["entries"] for making in entry["makings"]]
    cards, *others = own["score"]["lines"]
    assert {(making["player"], making["seat"]) for making in makings} <= {(own["player"], seat)}
    assert sum(making["points"] for making in makings) == cards["points"]
    assert cards["points"] + sum(line["points"] for line in others) == score
    assert own["score"]["total"] == score
    assert sum(int(row["total_points"]) for row in rows(notebook(table, seat, "csv"))) == score
    return {line["kind"] for line in others}


def play_out(table):
    while (view := table.view())["status"] != "finished":
        if view["phase"] == "challenge":
            table.move("challenge" if view["version"] % 3 else "accept")
        elif view["phase"] == "answer":
            table.move("answer", choice=0)
        else:
            table.play()
    return view


def test_notebooks_add_up_to_the_scores_of_whole_games(client):
    """As many as it takes to meet each way of scoring."""
    unmet, shared = {"biology", "full_reaction", "leftover", "collected"}, 0
    for options in GAMES:
        table = Table(client, **options)
        view = play_out(table)
        for seat in view["order"]:
            unmet -= check_sums(table, seat)
        entries = body(notebook(table))["entries"]
        recorded = [(m["version"], m["seat"], m["points"]) for e in entries for m in e["makings"]]
        stood = [m for m in view["moves"] if m["type"] == "play" and m["outcome"] == "stands"]
        made = [(m["version"], m["seat"], f["score"]) for m in stood for f in m["formulas"]]
        assert Counter(recorded) == Counter(made)
        shared += sum(len({m["seat"] for m in entry["makings"]}) > 1 for entry in entries)
        if not unmet:
            break
    assert shared and not unmet


def test_a_stand_ins_plays_are_not_the_players_own(make_client):
    client = make_client()
    client.services.start()
    table = Table(client)
    table.play()
    table.play()
    own = body(notebook(table, 1))["entries"]
    body(table.intervene("replace", 1, bot="medium"))
    eventually(lambda: table.view()["turn"] == 0)
    table.move("pass")
    eventually(lambda: table.view()["turn"] == 0)
    assert body(notebook(table, 1))["entries"] == own and "stand_in" in check_sums(table, 1)
    assert "A bot for Ben" in notebook(table, form="html").text


def test_the_first_releases_games_add_up_too(make_client, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "stored/format-1", tmp_path, dirs_exist_ok=True)
    table, checked = Table(make_client()), 0
    for answer in json.loads((tmp_path / "answers.json").read_text()):
        table.path = answer["path"]
        for seat in answer["body"].get("order", ()):
            check_sums(table, seat)
            checked += 1
    assert checked > 5


def test_the_page_is_headed_with_the_name_the_date_the_rules_and_the_score(client):
    table = Table(client, "solitaire", names=[MARKUP], mode="theory", variants=["ions"])
    score = table.play()["players"][0]["score"]
    day = datetime.fromisoformat(body(notebook(table, 0))["game"]["started"]).astimezone().date()
    page = notebook(table, 0, "html").text
    head = re.sub(r"\s*(<.*?>\s*)+", "|", page[page.index("<header") : page.index("</header")])
    assert head.startswith("|Lab notebook|&lt;img src=x") and "<img" not in page
    assert f"|{day} · Solitaire · Theory Mode · Ion Rules · Chosen deal|" in head
    assert head.endswith(f"|Score so far|{score}|")


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Ada Lovelace", "Ada-Lovelace"),
        ('../"Zoë"; x=\\', "Zoë-x"),
        ("प्रिया 李", "प्रिया-李"),
    ],
)
def test_the_file_name_says_whose_it_is(client, name, stem):
    table = Table(client, "solitaire", names=[name])
    header = notebook(table, 0, "csv").headers["Content-Disposition"]
    assert header.isascii()
    found = parse_options_header(header)[1]["filename"]
    assert re.fullmatch(rf"notebook-{stem}-\d{{4}}-\d\d-\d\d\.csv", found)
    assert notebook(table, form="csv").headers["Content-Disposition"].endswith('"notebook.csv"')


def test_the_csv_keeps_its_columns_and_its_text_inert(client):
    table = Table(client, "solitaire", names=["=1+1"])
    table.play()
    table.move("end")
    first, *_, last = rows(notebook(table, 0, "csv"))
    released = "formula,charge,name,status,molar_mass,player,points,times,smiles,cid,reason"
    assert ",".join(first).startswith(released)
    assert (first["player"], last["player"]) == ("'=1+1", "'=1+1")
    assert (first["makings"][:5], last["name"]) == ("'=1+1", "Tiles left over")


def test_an_unsettled_play_is_in_nobodys_notebook(client):
    table = Table(client, challenge="single", variants=["biology"])
    seat = table.view()["turn"]
    before = body(notebook(table, seat))
    table.play()
    assert body(notebook(table, seat)) == before
    assert refused(notebook(table, 2)) == (422, "invalid_seat")


def test_the_formula_in_question_is_in_no_format_and_has_no_sketch(client):
    players = [{"name": "Ada"}, {"name": "Ben"}]
    options = {"kind": "pass_and_play", "players": players, "challenge": "teach"}
    table = Table(client, **options, seed=next(seeds(options, "H H H O O")))

    def lay(*tiles):
        placements = [{"row": row, "col": col, "symbol": symbol} for row, col, symbol in tiles]
        table.move("play", placements=placements)

    lay((7, 7, "H"), (7, 8, "H"), (7, 9, "O"))
    table.move("accept")
    table.move("pass")
    before = body(notebook(table, 0))
    sketch = before["entries"][0]["verdict"]["structure"]["sketch"]
    lay((8, 7, "O"), (9, 7, "H"))
    table.move("challenge")
    for seat in ("", 0):
        for form in ("json", "html", "csv", "sdf"):
            assert not re.search("water|H2O|H₂O", notebook(table, seat, form).text)
    assert refused(client.get(sketch)) == (404, "unknown_species")
    assert body(notebook(table))["withheld"] == 1 and check_sums(table, 0) == {"withheld"}
    table.move("answer", choice=0)
    after = body(notebook(table, 0))
    assert after["entries"][0]["verdict"] == before["entries"][0]["verdict"]
    assert not after["withheld"] and client.get(sketch).status_code == 200


def test_every_format_has_the_hints_the_rank_and_the_readers_date(client):
    table = Table(client, "solitaire", variants=["junior"])
    body(client.post(f"{table.path}/hints", json={"step": 1}, headers=table.headers(0)))
    table.play()
    rank = table.move("end")["result"]["rank"]
    started = datetime.fromisoformat(body(notebook(table))["game"]["started"])
    for minutes in (-720, 780):  # never the same day
        day = str((started + timedelta(minutes=minutes)).date())
        for form in ("json", "html", "csv", "sdf"):
            file = notebook(table, f"0&utc_offset={minutes}", form)
            assert day in file.text and day in file.headers["Content-Disposition"]
            assert rank in file.text
    assert "Hints taken: 1" in notebook(table, 0, "html").text
    assert rows(notebook(table, 0, "csv"))[0]["hints"] == "1"
    assert notebook(table, "0&utc_offset=9999").status_code == 422


def test_a_pupil_who_came_back_and_a_latecomer_add_up(client):
    lesson = Lesson(client, ["Ada", "Ben", "Cy", "Di"], seats=4)
    body(lesson.act("start"))
    for _ in range(2):
        for pupil in lesson.movers():
            pupil.play()
    ada, home = lesson.pupils["Ada"], lesson.place_of("Ada")
    table = Table(client)
    table.path = ada.path
    own = body(notebook(table, home["seat"]))["entries"]
    for to in (1 - home["table"], home["table"]):
        body(lesson.act("move", **lesson.place_of("Ada"), to=to))
    late = lesson.join("Eve")
    body(lesson.act("end"))
    assert own and body(notebook(table, home["seat"]))["entries"] == own
    for table.path in {pupil.path for pupil in lesson.pupils.values()}:
        for seat in body(client.get(table.path))["order"]:
            check_sums(table, seat)
    table.path = late.path
    assert check_sums(table, late.view()["seat"]) == set()
