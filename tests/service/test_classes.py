import csv
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from service.storage.database import SQLITE_FILE
from tests.classes import Lesson, Pupil
from tests.helpers import bearer
from tests.serving import Server
from tests.tables import Table, body, eventually, next_version, refused, swap

FOUR = ("Ada", "Ben", "Cy", "Di")


def names(lesson):
    return [[seat["name"] for seat in table["players"]] for table in lesson.view()["tables"]]


def dealt(client, *symbols, **options):
    """A started class whose first player holds these tiles."""
    for seed in range(500):
        lesson = Lesson(client, FOUR[:2], tables=1, seed=seed, **options)
        body(lesson.act("start"))
        [mover] = lesson.movers()
        if all(mover.view()["rack"].count(s) >= symbols.count(s) for s in symbols):
            return lesson, mover
    raise AssertionError("no seed deals these tiles")


def test_tables_fill_one_by_one_and_wait_for_the_teacher(client):
    lesson = Lesson(client, ("Ada", "ada ", "Cy"))
    assert names(lesson) == [["Ada", "ada (2)"], ["Cy"]]
    assert lesson.pupils["Ada"].view()["status"] == "waiting"
    assert [t["status"] for t in body(lesson.act("start"))["tables"]] == ["playing"] * 2
    assert names(lesson)[1] == ["Cy", "Beginner bot"]
    assert refused(lesson.ask_to_join("Late")) == (409, "class_full")


def test_a_retry_gets_the_same_seats_and_companions_sit_together(client):
    lesson = Lesson(client, ("Ada", "Ben"), seats=3)
    first, again = (body(lesson.ask_to_join("Cy", "key", companions=["Di"])) for _ in range(2))
    assert first == again and names(lesson) == [["Ada", "Ben"], ["Cy", "Di"]]
    assert Pupil(client, {**first, "token": first["companions"][0]}).view()["seat"] == 1


def test_the_join_route_of_games_takes_a_classs_code(client):
    lesson = Lesson(client)
    body(client.post("/v1/games/join", json={"code": lesson.code.lower(), "name": "Ada"}))
    assert names(lesson) == [["Ada"], []]
    watching = client.post("/v1/games/join", json={"code": lesson.code, "watch": True})
    assert refused(watching) == (409, "in_class")


def test_the_same_racks_are_dealt_only_on_request(client):
    def racks(**options):
        lesson = Lesson(client, FOUR, **options)
        body(lesson.act("remove", table=1, seat=0))  # the tables' versions now differ
        lesson.pupils["Cy"] = lesson.join("Cy")
        body(lesson.act("start"))
        return [pupil.view()["rack"] for pupil in lesson.movers()]

    same, different = racks(same_racks=True), racks()
    assert same[0] == same[1] and different[0] != different[1]


def test_a_latecomer_is_dealt_in_and_the_record_replays(client):
    lesson = Lesson(client, FOUR[:2], tables=1, seats=4)
    body(lesson.act("start"))
    lesson.movers()[0].play()
    late = lesson.pupils["Late"] = lesson.join("Late")
    assert (len(late.view()["rack"]), late.view()["order"][-1]) == (7, 2)
    body(lesson.act("ban", formula="o2"))
    lesson.movers()[0].play()
    assert lesson.movers() == [late]
    body(lesson.act("end"))
    record = body(client.get(f"{late.path}/record"))
    assert body(client.post("/v1/records/replay", json=record)) == late.view()["result"]


@pytest.mark.parametrize("started", [False, True])
def test_a_moved_pupil_keeps_their_token_and_is_sent_on(client, started):
    lesson = Lesson(client, (*FOUR, "Ed"), seats=3)
    if started:
        body(lesson.act("start"))
    tables = body(lesson.act("move", table=0, seat=1, to=1))["tables"]
    view = lesson.pupils["Ben"].view()
    assert (view["moved_to"], view["rack"]) == (tables[1]["id"], None)
    moved = Pupil(client, {"id": view["moved_to"], "token": lesson.pupils["Ben"].token}).view()
    assert moved["players"][moved["seat"]]["name"] == "Ben" and len(moved["rack"]) == 7 * started
    assert [(p["name"], p["table"]) for p in lesson.report()["pupils"]][1] == ("Ben", 1)
    assert refused(lesson.act("move", table=0, seat=0, to=1)) == (409, "table_full")
    assert names(lesson)[0][0] == "Ada"


def test_a_pupil_who_resigned_or_whose_game_is_over_can_be_moved(client):
    lesson = Lesson(client, FOUR, tables=3)
    body(lesson.act("start"))
    cy, di = lesson.pupils["Cy"], lesson.pupils["Di"]
    over = body(cy.send(cy.view(), {"type": "resign"}))["version"]
    assert not any(seat["gone"] for seat in lesson.view()["tables"][1]["players"])
    for seat in (0, 1):
        tables = body(lesson.act("move", table=1, seat=seat, to=2))["tables"]
    assert all(seat["gone"] for seat in tables[1]["players"])
    assert di.view()["moved_to"] == tables[2]["id"] and di.view()["version"] > over
    assert [pupil["table"] for pupil in lesson.report()["pupils"]] == [0, 0, 2, 2]
    record = body(client.get(f"{di.path}/record"))
    assert body(client.post("/v1/records/replay", json=record)) == di.view()["result"]


def test_a_code_finds_its_class_and_the_seats_that_a_device_holds(client):
    lesson, other = Lesson(client, ("Ada", "Ben")), Lesson(client, ("Cy",))
    tables = body(lesson.act("move", table=0, seat=0, to=1))["tables"]
    ada, teacher = lesson.pupils["Ada"].token, lesson.teacher["Authorization"].split()[1]
    request = {"code": lesson.code.lower(), "tokens": [other.pupils["Cy"].token, ada, teacher]}
    found = body(client.post("/v1/classes/find", json=request))
    assert (found["title"], found["code"]) == ("9B", lesson.code)
    assert found["held"] == [{"id": tables[1]["id"], "token": ada}]
    assert refused(client.post("/v1/classes/find", json={"code": "é"})) == (404, "unknown_code")


def test_limits_and_hints_reach_the_teacher(client):
    lesson, mover = dealt(client, "H", "H", rounds=1, minutes=5, variants=["junior"])
    for step in (1, 2, 2):
        body(client.post(f"{mover.path}/hints", json={"step": step}, headers=bearer(mover.token)))
    assert sorted(pupil["hints"] for pupil in lesson.report()["pupils"]) == [0, 2]
    [table] = body(lesson.act("pause"))["tables"]
    assert 200 < table["seconds_left"] <= 300 and table["thinking_seconds"] is None
    body(lesson.act("resume"))
    for _ in range(2):
        lesson.movers()[0].play()
    [table] = lesson.view()["tables"]
    assert (table["status"], table["round"]) == ("finished", 1)


def test_a_removed_pupil_loses_the_seat_and_a_lost_one_is_given_back(client):
    lesson = Lesson(client, FOUR)
    ada, ben = lesson.pupils["Ada"], lesson.pupils["Ben"]
    body(lesson.act("remove", table=0, seat=0))
    assert refused(client.get(ada.path, headers=bearer(ada.token))) == (403, "wrong_token")
    body(lesson.act("add_bot", table=0, bot="hard"))
    assert names(lesson)[0] == ["Hard bot", "Ben"]
    new = body(client.post(f"{ben.path}/tokens", json={"seat": 1}, headers=lesson.teacher))
    assert Pupil(client, new).view()["seat"] == 1
    assert len(body(lesson.act("add_table"))["tables"]) == 3


def test_pause_and_end_reach_every_table(client):
    lesson = Lesson(client, FOUR, tables=3)
    assert refused(lesson.act("pause")) == (422, "not_started")
    body(lesson.act("start"))
    assert [t["paused"] for t in body(lesson.act("pause"))["tables"]] == [True, True, False]
    mover = lesson.movers()[0]
    assert mover.send(mover.view(), {"type": "pass"}).status_code == 422
    assert body(lesson.act("resume"))["status"] == "playing"
    mover.play()
    for _ in range(2):
        assert {t["status"] for t in body(lesson.act("end"))["tables"]} == {"finished"}
    assert (
        refused(lesson.ask_to_join("Late")) == refused(lesson.act("start")) == (409, "class_over")
    )


def test_the_teachers_lists_and_preview_hold_for_that_class_alone(client):
    lesson, mover = dealt(client, "H", "H", "O")
    other, other_mover = dealt(client, "H", "H", "O")
    assert body(lesson.act("ban", formula="h2o"))["banned"] == ["H2O"]
    assert "ruled out" in mover.lay("HOH").json["detail"]
    body(other_mover.lay("HOH"))
    assert body(lesson.act("allow", formula="OH2"))["banned"] == []
    body(lesson.act("preview", preview=False))
    assert body(mover.lay("OHH"))["rules"]["preview"] is False
    assert other.view()["preview"] and lesson.act("allow", formula="SO4 2-").status_code == 422


def test_a_refusal_is_recorded_but_is_no_move(client):
    lesson, mover = dealt(client, "Na", "O", "O", word_list="school")
    before = mover.view()["version"], lesson.view()["version"]
    for symbols in (["Na", "O", "O"], ["Na", "O", "O"], ["O", "Na"]):
        assert refused(mover.lay(symbols)) == (422, "invalid_formula")
    view = lesson.view()
    assert mover.view()["version"] == before[0] and view["version"] > before[1]
    assert (view["tables"][0]["refused"], view["tables"][0]["stuck"]) == (["NaO2", "ONa"], True)
    slip = next(m for m in lesson.report()["mistakes"] if m["formula"] == "NaO2")
    assert (slip["right_form"], slip["times"], slip["code"]) == ("Na2O", 1, "not_on_list")
    mover.play()
    assert not lesson.view()["tables"][0]["stuck"]


def test_the_right_form_of_a_wrong_order_has_the_same_atoms(client):
    lesson, mover = dealt(client, "O", "K", "Br", word_list="school", tile_set="salts")
    assert refused(mover.lay(["O", "K", "Br"])) == (422, "invalid_formula")
    assert [mistake["right_form"] for mistake in lesson.report()["mistakes"]] == ["KBrO"]


def test_the_report_has_plays_answers_and_wrong_plays_that_landed(client):
    lesson, mover = dealt(client, "H", "H", challenge="teach")
    body(mover.lay("HH"))
    [other] = lesson.movers()
    body(other.send(other.view(), {"type": "challenge"}))
    body(mover.send(mover.view(), {"type": "answer", "choice": 0}))
    [pupil] = [pupil for pupil in lesson.report()["pupils"] if pupil["answers"]]
    assert len(pupil["plays"]) == pupil["answers"][0]["correct"]

    lesson, mover = dealt(client, "H", "H", "O", challenge="single")
    body(mover.lay("OHH"))
    assert lesson.report()["mistakes"] == []  # withheld until it is settled
    [other] = lesson.movers()
    body(other.send(other.view(), {"type": "challenge"}))
    assert [(m["formula"], m["right_form"]) for m in lesson.report()["mistakes"]] == [
        ("OH2", "H2O")
    ]


def test_the_spreadsheet_keeps_names_as_text(client):
    lesson = Lesson(client, ("=1+1", 'Zoë, "Z"'))
    sheet = client.get(f"{lesson.path}/report?format=csv", headers=lesson.teacher)
    rows = list(csv.DictReader(sheet.data.decode("utf-8-sig").splitlines()))
    assert {row["pupil"] for row in rows} == {"'=1+1", 'Zoë, "Z"'}


def test_no_pupil_opens_the_class_and_nobody_sees_anothers_rack(client):
    lesson = Lesson(client, FOUR)
    body(lesson.act("start"))
    ada, cy = lesson.pupils["Ada"], lesson.pupils["Cy"]
    own = bearer(ada.token)
    for response in (
        client.get(lesson.path, headers=own),
        client.get(f"{lesson.path}/report", headers=own),
        client.post(f"{lesson.path}/actions", json={"type": "end"}, headers=own),
        client.post(f"{lesson.path}/link", headers=own),
        client.delete(lesson.path, headers=own),
        client.delete(ada.path, headers=own),
        client.get(cy.path, headers=own),
        client.post(f"{ada.path}/tokens", json={"seat": 1}, headers=own),
    ):
        assert response.status_code == 403
    assert client.get(f"{lesson.path}/report").status_code == 401
    assert body(client.get(f"{ada.path}?seat=1", headers=own))["rack"] == ada.view()["rack"]
    assert body(client.get(ada.path, headers=lesson.teacher))["rack"] is None
    assert '"rack"' not in json.dumps(lesson.view())


def test_deleting_leaves_no_name_in_the_database(make_client, tmp_path):
    client = make_client()
    lesson, table = Lesson(client, ("Quentin", "Ben")), Table(client, names=("Xiomara", "Ben"))
    body(lesson.act("start"))

    def stored():
        return b"".join(file.read_bytes() for file in tmp_path.rglob(f"{SQLITE_FILE}*"))

    assert b"Quentin" in stored() and b"Xiomara" in stored()
    assert refused(client.delete(lesson.pupils["Ben"].path, headers=lesson.teacher)) == (
        409,
        "in_class",
    )
    assert refused(client.delete(table.path, headers=table.headers(1))) == (403, "not_host")
    assert client.delete(lesson.path, headers=lesson.teacher).status_code == 204
    assert client.delete(table.path, headers=table.headers(0)).status_code == 204
    assert b"Quentin" not in stored() and b"Xiomara" not in stored()
    assert {client.get(path).status_code for path in (table.path, lesson.pupils["Ben"].path)} == {
        404
    }


def test_a_class_expires_as_a_whole(make_client):
    client = make_client()
    lesson, store = Lesson(client, FOUR), client.services.classes.store
    body(lesson.act("start"))
    since = time.time()
    lesson.movers()[0].play()
    assert client.services.hosting.store.remove_untouched(time.time() + 1, finished=False) == 0
    assert store.remove_untouched(since) == 0
    assert store.remove_untouched(time.time() + 1) == 1
    assert client.get(lesson.pupils["Di"].path).status_code == 404


def test_the_command_lists_and_deletes(molscrabble, tmp_path):
    with Server(tmp_path / "data", 1) as server:
        lesson, table = Lesson(server, FOUR), Table(server)
        assert f"{lesson.code}\twaiting\t9B" in molscrabble("delete").stdout
        assert molscrabble("delete", lesson.code.lower(), table.code, "none").returncode == 1
        assert [server.get(p).status_code for p in (table.path, lesson.pupils["Ada"].path)] == [
            404
        ] * 2


def test_a_whole_class_joins_at_once_and_survives_kills(tmp_path, storage):
    server, chance = Server(tmp_path / "data", **storage), random.Random(3)
    with server:
        lesson = Lesson(server, tables=7, seats=4)
        with ThreadPoolExecutor(28) as pool:
            lesson.pupils = dict(enumerate(pool.map(lesson.join, ["Sam"] * 28)))
        assert len({name for table in names(lesson) for name in table}) == 28
        with server.get(f"{lesson.path}/events", stream=True) as stream:
            lines = stream.iter_lines(1)
            assert next_version(lines) == lesson.view()["version"]
            started = body(lesson.act("start"))["version"]
            eventually(lambda: next_version(lines) >= started)
        for _ in range(3):
            body(lesson.act("resume"))
            mover = lesson.movers()[0]
            moved = body(mover.send(view := mover.view(), swap(view)))
            killer = threading.Timer(chance.uniform(0, 0.3), server.kill)
            killer.start()
            with pytest.raises(requests.RequestException):
                while True:
                    body(lesson.act("pause"))
                    body(lesson.act("resume"))
            killer.join()
            server.launch().wait()
            view = lesson.view()
            assert {table["paused"] for table in view["tables"]} == {view["status"] == "paused"}
            assert mover.view()["rack"] == moved["rack"]
        assert len(lesson.report()["pupils"]) == 28


def test_the_command_says_in_words_why_it_cannot_open_the_database(molscrabble, tmp_path):
    (tmp_path / "data").mkdir(exist_ok=True)
    (tmp_path / "data" / SQLITE_FILE).write_bytes(b"no database" * 100)
    done = molscrabble("delete")
    assert done.returncode == 2 and done.stderr.splitlines()[-1].startswith("Error: The ")
