import copy
import json
import math
import threading

import pytest

from cache.local.database import LocalCache
from chem.core.substance import HouseRuling
from molscrabble import Game, InputError, Referee
from molscrabble.messages.plays import Placement, lay_tiles
from service.pool import processes
from service.pool.processes import Pool
from tests.browser.deals import seeds
from tests.classes import Lesson, across
from tests.helpers import bearer
from tests.service.test_stored_formats import FOLDERS
from tests.tables import Table, body, eventually, refused

PAIR = [{"name": "Ada"}, {"name": "Ben"}]


def review(table, query=""):
    return body(table.api.get(f"{table.path}/review{query}"))


def record(table):
    return body(table.api.get(f"{table.path}/record"))


def first_hint(api, found, turn):
    position = found["rulesets"][turn["ruleset"]] | {"board": turn["board"], "rack": turn["rack"]}
    return next(iter(body(api.post("/v1/hints", json=position | {"limit": 1}))["plays"]), None)


def pair(api, holding, **rules):
    """A table at which Ada starts, and holds these tiles."""
    seed = next(seeds({"kind": "pass_and_play", "players": PAIR, **rules}, holding))
    return Table(api, "pass_and_play", seed=seed, **rules)


def solitaire(api, plays=2, **rules):
    table = Table(api, "solitaire", **rules)
    for _ in range(plays):
        table.play()
    table.move("end")
    return table


@pytest.mark.parametrize(
    "rules",
    [{}, {"mode": "theory", "variants": ["biology"]}, {"variants": ["ions"], "tile_set": "salts"}],
)
def test_each_turn_has_the_position_that_its_player_saw_and_its_first_hint(client, rules):
    table, seen = Table(client, **rules), []
    for kind in ("play", "exchange", "pass", "play", "play", "pass"):
        view = table.mover()
        details = {"play": table.best_move(view), "exchange": {"tiles": view["rack"][:2]}}
        move = {"type": kind} | details.get(kind, {})
        after = body(table.send(view, move))
        gained = after["players"][view["seat"]]["score"] - view["players"][view["seat"]]["score"]
        seen.append((view["seat"], view["board"], view["rack"], move["type"], gained))
    assert refused(client.get(f"{table.path}/review")) == (409, "not_finished")
    table.move("resign")
    found = review(table)
    turns = found["turns"]
    assert seen == [
        (t["seat"], t["board"], t["rack"], t["played"]["type"], t["score"]) for t in turns
    ]
    assert [turn["best"] for turn in turns] == [first_hint(client, found, t) for t in turns]
    assert turns[1]["played"]["exchanged"] == turns[1]["rack"][:2] and not found["notes"]
    assert body(client.post("/v1/records/review", json=record(table))) == found
    assert Game.from_json(json.dumps(record(table))).review().to_dict() == found
    own = review(table, "?seat=1")
    assert own["turns"] == [turn for turn in turns if turn["seat"] == 1]
    assert [summary["seat"] for summary in own["summaries"]] == [1]
    assert refused(client.get(f"{table.path}/review?seat=2")) == (422, "invalid_seat")


def test_the_summary_adds_up_and_leads_with_the_dearest_turns():
    game = Game(Referee(), ["Ada"], seed=5)
    with pytest.raises(InputError, match="game's end"):
        game.review()
    costs, made, better = [], set(), set()
    for rank in (30, 0, 30, 30, 30, 0):
        hints = game.referee.hints(game.board, game.rack, limit=rank + 1)
        costs.append(hints[0].score - game.play(hints[-1].placements))
        made |= {formula.verdict.species for formula in hints[-1].formulas}
        better |= {formula.verdict.species for formula in hints[0].formulas if costs[-1]}
    points = game.scores[0]
    game.resign()
    [summary] = game.review().summaries
    assert (summary.scored, summary.on_offer) == (points, points + sum(costs))
    assert [costs[place] for place in summary.costliest] == sorted(costs, reverse=True)[:3]
    assert sorted(formula.species for formula in summary.made) == sorted(made)
    assert sorted(formula.species for formula in summary.missed) == sorted(better - made) != []


def test_a_play_that_is_taken_back_costs_the_whole_turn(client):
    table = pair(client, "H H O", challenge="double")
    table.move("play", placements=across("OHH"))
    table.move("challenge")
    table.move("resign")
    found = review(table)
    [turn] = found["turns"]
    assert (turn["score"], turn["played"]["outcome"]) == (0, "taken_back")
    assert turn["cost"] == turn["best"]["score"] > 0 and found["summaries"][0]["made"] == []


def test_an_invalid_play_that_was_accepted_keeps_its_points_and_its_squares(client):
    table = pair(client, "He", challenge="single", word_list="school")
    rack = table.mover()["rack"]
    laid = [
        tile | {"symbol": "H", "wild": True} if tile["symbol"] == "?" else tile
        for tile in across(rack)
    ]
    table.move("play", placements=laid)
    table.move("accept")
    table.move("pass")
    table.move("resign")
    found = review(table)
    bluff, reply = found["turns"]
    assert bluff["score"] > (bluff["best"] or {"score": 0})["score"] and bluff["cost"] == 0
    assert bluff["played"]["formulas"][0]["status"] == "rejected" and len(reply["board"]) == 7
    summary = found["summaries"][0]
    assert summary["scored"] == summary["on_offer"] == bluff["score"]
    assert summary["made"] == summary["costliest"] == []


def test_a_timeout_is_the_players_own_but_a_skip_or_a_stand_ins_turn_is_not(make_client, later):
    api = make_client()
    table = Table(
        api, seed=next(seeds({"kind": "online", "players": PAIR}, "H H O")), turn_seconds=60
    )
    later(61)
    assert table.view()["turn"] == 1
    body(table.intervene("skip", 1))
    body(table.intervene("replace", 0))
    hosting, game_id = api.services.hosting, table.path.rpartition("/")[2]
    hosting.apply(
        hosting.open(game_id), lay_tiles(0, [Placement(**t) for t in across("HHO")], None)
    )
    body(table.intervene("end_now"))
    found = review(table)
    timeout, stood_in = found["turns"]
    assert timeout["played"]["timed_out"] and stood_in["stand_in"] and stood_in["score"] > 0
    summary = found["summaries"][0]
    assert (summary["scored"], summary["on_offer"]) == (0, timeout["best"]["score"])
    assert summary["made"] == [] and summary["costliest"] == [0]


def test_a_junior_is_held_to_the_hint_and_may_beat_it(client):
    table = Table(client, "solitaire", variants=["junior"], mode="theory")
    view = table.mover()
    body(table.send(view, table.best_move(view | {"rules": {"mode": "theory", "variants": []}})))
    table.move("end")
    found = review(table)
    [turn] = found["turns"]
    assert turn["best"] == first_hint(client, found, turn)
    assert turn["score"] > turn["best"]["score"] and turn["cost"] == 0
    assert "Junior" in found["notes"][0]


def test_each_turn_is_judged_by_the_teachers_list_of_the_time(client):
    lesson = Lesson(client, ["Ada", "Ben"], tables=1, word_list="all")
    body(lesson.act("start"))
    [pupil] = lesson.movers()
    before = body(client.post("/v1/hints", json={"rack": pupil.view()["rack"]}))["plays"][0]
    body(pupil.send(pupil.view(), {"type": "pass"}))
    body(lesson.act("ban", formula=before["formulas"][0]["verdict"]["formula"]))
    lesson.movers()[0].play()
    body(lesson.act("end"))
    found, saved = review(pupil), record(pupil)
    assert [len(found["rulesets"][turn["ruleset"]]["banned"]) for turn in found["turns"]] == [0, 1]
    assert found["turns"][0]["best"] == before and not found["notes"]
    assert body(client.post("/v1/records/review", json=saved)) == found

    # Earlier releases exported the setup as it was at the end.
    saved["setup"]["ruleset"]["banned"] = found["rulesets"][1]["banned"]
    [note] = body(client.post("/v1/records/review", json=saved))["notes"]
    assert "only the last word list" in note


def test_racks_that_other_tables_hold_are_shown_only_to_their_own_player(client):
    lesson = Lesson(client, ["Ada", "Ben", "Cy", "Di"], same_racks=True)
    body(lesson.act("start"))
    ada = lesson.pupils["Ada"]
    for _ in range(2):
        next(pupil for pupil in lesson.movers() if pupil.path == ada.path).play()
    seat, path = body(ada.send(ada.view(), {"type": "resign"}))["seat"], f"{ada.path}/review"
    own = body(client.get(path, headers=bearer(ada.token)))
    assert own["withheld"] and [turn["seat"] for turn in own["turns"]] == [seat]
    for query, headers in (
        ("", {}),
        (f"?seat={seat}", {}),
        (f"?seat={1 - seat}", bearer(ada.token)),
    ):
        assert refused(client.get(path + query, headers=headers)) == (409, "not_finished")
    assert refused(client.get(path, headers=bearer("guess"))) == (403, "wrong_token")
    body(lesson.act("end"))
    assert len(review(ada)["turns"]) == 2


def test_a_record_is_scored_by_its_own_tiles(client):
    saved = record(solitaire(client, plays=0))
    game = Game.from_json(json.dumps(saved | {"events": saved["events"][:1], "scores": [0]}))
    game.exchange(game.rack[:1])
    game.resign()
    usual, dearer = game.review().turns[0].best.score, json.loads(game.to_json())
    scoring = dearer["setup"]["box"]["scoring"]
    scoring["tile_values"] = {face: 2 * points for face, points in scoring["tile_values"].items()}
    scoring["full_reaction"] *= 2
    dearer["scores"] = [2 * dearer["scores"][0]]
    [turn] = body(client.post("/v1/records/review", json=dearer))["turns"]
    assert turn["best"]["score"] == 2 * usual


def test_plays_keep_their_rulings_when_the_lexicon_changes(make_client, tmp_path):
    table = solitaire(make_client(), plays=1)
    [was], saved = review(table)["turns"], record(table)
    hill = was["best"]["formulas"][0]["verdict"]["hill"]
    LocalCache(tmp_path).set_ruling(HouseRuling(hill, 0, False, "Not here"))
    table.api = make_client()
    for found in (review(table), body(table.api.post("/v1/records/review", json=saved))):
        [turn] = found["turns"]
        assert turn["played"] == was["played"] and turn["best"] != was["best"]
        assert turn["cost"] == 0 and "lexicon has changed" in found["notes"][0]


def test_a_search_that_is_cut_short_says_so(client, monkeypatch):
    table = solitaire(client, mode="theory")
    monkeypatch.setattr("service.api.reviews._MOST_SECONDS", -1)
    found = review(table)
    assert not any(each["complete"] for each in found["turns"] + found["summaries"])


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_records_of_every_release_are_reviewed(client, folder):
    answers = json.loads((folder / "answers.json").read_bytes())
    records = [answer["body"] for answer in answers if answer["path"].endswith("/record")]
    assert records
    for saved in records:
        found = body(client.post("/v1/records/review", json=saved))
        result = body(client.post("/v1/records/replay", json=saved))
        for summary in found["summaries"]:
            sums = result["scores"][summary["seat"]]
            assert summary["on_offer"] >= summary["scored"] == sums["played"] - sums["stand_in"]


def test_a_record_that_cannot_be_reviewed_says_why(client):
    saved = record(solitaire(client, plays=1))
    unfinished = saved | {"events": saved["events"][:-1]}
    unreadable = copy.deepcopy(saved)
    unreadable["setup"]["ruleset"]["allowed"] = ["water?"]
    for faulty, cause in ((unfinished, "stops before"), (unreadable, "no formula")):
        answer = client.post("/v1/records/review", json=faulty)
        assert refused(answer) == (422, "invalid_record") and cause in answer.json["detail"]


def test_any_number_of_reviews_lets_a_table_go_next_and_hurries_no_search(tmp_path, tile_sets):
    pool, order, proceed = Pool(tmp_path, tile_sets, 1), [], threading.Event()

    def submit(job, args):
        order.append("review" if job is processes._short_run else args[0])
        proceed.wait()
        return [None]

    pool._submit = submit
    reviews = [lambda n=n: list(pool.each(str(n), None, [0], gives_way=True)) for n in range(8)]
    threads = [threading.Thread(target=work) for work in reviews]
    for thread in threads:
        thread.start()
    eventually(lambda: order and pool._side_queue.length == 7)
    threads.append(threading.Thread(target=pool.think, args=("table", None, 0)))
    threads[-1].start()
    eventually(lambda: pool._queue.length == 1)
    proceed.set()
    for thread in threads:
        thread.join()
    assert order == ["review", math.inf, *["review"] * 7]
