"""Homework: setting it, doing it, and the report."""

import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from chem.core.substance import HouseRuling
from molscrabble.messages.plays import Placement, lay_tiles
from service.pool.processes import Pool
from service.storage.database import SQLITE_FILE
from service.storage.homework import MOST_DEVICES
from tests.classes import Lesson, across
from tests.helpers import bearer
from tests.homework import NITRATE, OXIDE, RIGHT, WATER, Homework, Worker
from tests.service.test_backups import run
from tests.serving import Server
from tests.tables import body, next_version, refused

DAY = 86_400


@pytest.fixture(scope="module")
def pool(tmp_path_factory, tile_sets):
    yield (running := Pool(tmp_path_factory.mktemp("pool"), tile_sets, 1))
    running.close()


@pytest.fixture
def own_client(make_client, pool):
    """An app with its own database, which borrows the pool that is already running."""

    def make(**settings):
        made = make_client(**settings)
        made.services.pool.run = pool.run
        return made

    return make


def sheet(homework, rows):
    path = f"{homework.path}/report?format=csv&rows={rows}"
    text = homework.api.get(path, headers=homework.teacher).text.removeprefix("\ufeff")
    return list(csv.reader(io.StringIO(text)))


def test_the_report_tells_every_outcome_apart(own_client, storage):
    homework = Homework(own_client(**storage), ("Cy", "=Ben()", "Ada"))
    cy, ben, ada = homework.pupils.values()
    assert body(ada.lay(WATER))["solved"]
    explained = body(ada.lay(OXIDE, "Na O"))["message"]
    body(ada.lay(OXIDE))
    body(ada.lay(NITRATE, ""))
    body(ada.lay(NITRATE))
    for tiles in ("Na O O", "Na O", "Na O"):
        last = body(ben.lay(OXIDE, tiles))
    assert last["solution"] and not last["solved"]
    body(cy.lay(NITRATE, "Ca N O O O"))

    work = homework.work()
    assert {p["name"]: [r["outcome"] for r in p["results"]] for p in work["pupils"]} == {
        "Ada": ["after_help", "after_help", "first_time"],
        "=Ben()": ["not_tried", "not_solved", "not_tried"],
        "Cy": ["started", "not_tried", "not_tried"],
    }
    oxide = work["puzzles"][1]
    assert (oxide["task"], oxide["answer"]) == ("Make sodium oxide.", "Na₂O")
    assert [(w["answer"], w["pupils"]) for w in oxide["wrong"]] == [
        ("NaO", ["Ada", "=Ben()"]),
        ("NaO₂", ["=Ben()"]),
    ]
    assert oxide["wrong"][0]["message"] == explained
    assert [p["finished"] for p in homework.view()["homework"]["pupils"]] == [3, 1, 0]
    marks = sheet(homework, "pupils")
    assert marks[0][:3] + marks[0][7:9] == [
        *("pupil", "first_time", "after_help", "1. Ca(NO₃)₂", "2. Na₂O")
    ]
    assert marks[2] == ["'=Ben()", *"001020", "not_tried", "not_solved", "not_tried"]
    details, task = sheet(homework, "details"), ["2", "Make sodium oxide.", "Na₂O"]
    assert ["'=Ben()", *task, "not_solved", "NaO₂, NaO, NaO", "3", ""] in details
    assert ["", *task, "class mistake", "NaO", "2", explained] in details


def test_each_pupil_keeps_an_order_of_their_own(client):
    homework = Homework(client, "ABC", topics=["brackets", "acids", "acids"], count=20)
    orders = [[each["task"] for each in p.view()["puzzles"]] for p in homework.pupils.values()]
    assert len(set(homework.tasks())) == 20 and len(set(map(tuple, orders))) == 3
    assert all(sorted(order) == sorted(homework.tasks()) for order in orders)
    places = [[homework.tasks().index(task) for task in order] for order in orders]
    assert all([n // 4 for n in own] == sorted(n // 4 for n in own) for own in places)
    body(homework.pupils["A"].send(3, []))
    assert [each["task"] for each in homework.pupils["A"].view()["puzzles"]] == orders[0]


def test_a_banned_substance_is_withdrawn_and_counts_against_nobody(make_client, storage):
    homework = Homework(make_client(**storage), ("Ada", "Ben", "Cy"))
    ada, ben, cy = homework.pupils.values()
    body(ada.lay(OXIDE))
    body(ben.lay(OXIDE, "Na O"))
    body(ben.lay(WATER, "H O"))
    for hill in ("Na2O", "CaN2O6"):
        homework.api.services.lexicons.local.set_ruling(HouseRuling(hill, 0, False, "Not here"))
    assert refused(ben.lay(OXIDE)) == refused(ben.puzzle(NITRATE)) == (404, "unknown_puzzle")
    assert refused(cy.puzzle(OXIDE)) == (404, "unknown_puzzle")
    body(cy.lay(WATER))
    assert [[r["outcome"] for r in p["results"]] for p in homework.work()["pupils"]] == [
        ["withdrawn", "first_time", "not_tried"],
        ["withdrawn", "withdrawn", "started"],
        ["withdrawn", "withdrawn", "first_time"],
    ]
    assert [p["finished"] for p in homework.view()["homework"]["pupils"]] == [2, 2, 3]
    again = body(homework.api.post(f"{homework.path}/homework", headers=homework.teacher), 201)
    assert Homework(homework.api, made=again).tasks() == ["Make water."]


def test_a_list_is_read_as_a_word_processor_or_a_spreadsheet_gives_it(client):
    text = "1.\tNaCl\r\n•\tKI\n(b)\twater\n4\tMgO\n5.Iron (III) oxide\nammonia = NH3"
    items = body(client.post("/v1/puzzles", json={"text": text}))["items"]
    assert [each["answer"] for each in items] == ["NaCl", "KI", "H₂O", "MgO", "Fe₂O₃", "NH₃"]


def test_the_best_play_can_be_set(client):
    [puzzle] = body(client.get("/v1/puzzles?topic=best_play&count=1"))["items"]
    solution = body(client.get(f"/v1/puzzles/{puzzle['id']}/solution"))
    homework = Homework(client, ["Ada"], puzzles=[puzzle["id"]] * 2)
    assert body(homework.pupils["Ada"].send(0, solution["placements"]))["solved"]
    [reported] = homework.work()["puzzles"]
    assert reported["answer"] == solution["verdict"]["display"]


def test_the_server_keeps_the_help_reached_and_gives_nothing_away(client):
    ada = Homework(client, ["Ada"]).pupils["Ada"]
    assert body(ada.puzzle(OXIDE))["last"] is None
    assert refused(ada.lay(OXIDE, "Na O", misses=2)) == (422, "unknown_field")
    gap = [{"row": 7, "col": col, "symbol": "Na"} for col in (7, 9)]
    assert body(ada.send(ada.place_of(OXIDE), gap))["misses"] == 0
    assert {each["outcome"] for each in ada.view()["puzzles"]} == {"not_tried"}
    first, second = (body(ada.lay(OXIDE, tiles)) for tiles in ("Na O", "Na O O"))
    assert (first["clue"], second["solution"]) == (None, None) and second["clue"]
    resumed = body(ada.puzzle(OXIDE))
    assert resumed["last"] == second and "id" not in resumed
    assert [each["answer"] for each in ada.view()["puzzles"]] == [None] * 3
    assert body(ada.lay(OXIDE, ""))["solution"]
    assert ada.view()["puzzles"][ada.place_of(OXIDE)]["answer"] == "Na₂O"
    # Or the solution just shown could be handed in, and tries could be stored without end.
    assert refused(ada.lay(OXIDE)) == refused(ada.puzzle(OXIDE)) == (409, "puzzle_over")
    assert refused(ada.send(3, [])) == (422, "invalid_value")


def test_a_retry_gets_its_first_answer(client):
    homework = Homework(client, ["Ada"])
    ada = homework.pupils["Ada"]
    missed, solved = body(ada.lay(OXIDE, "Na O", "one")), body(ada.lay(OXIDE, key="two"))
    body(homework.act("end"))
    assert body(ada.lay(OXIDE, "Na O", "one")) == missed
    assert body(ada.lay(OXIDE, key="two")) == solved
    assert refused(ada.lay(OXIDE, "Na O O", "one")) == (422, "idempotency_key_reused")
    assert homework.work()["pupils"][0]["results"][1] == {"outcome": "after_help", "wrong": ["NaO"]}


def test_a_passcode_opens_only_its_own_work(own_client, storage):
    homework = Homework(own_client(guess_limit=2, **storage), ("Ada", "Ben"))
    ada = homework.pupils["Ada"]
    body(ada.lay(WATER))
    passcode = ada.view()["passcode"]
    at_home = Worker(ada.api, body(homework.come_back(f" {passcode.lower()}")))
    assert at_home.view() == ada.view()
    assert homework.find(at_home.token, "other")["held"] == [
        {"id": homework.id, "token": at_home.token}
    ]
    assert refused(homework.ask_to_join("ADA", namesakes=False)) == (409, "name_taken")
    namesake = homework.join("Ada").view()
    assert namesake["name"] == "Ada (2)" and namesake["passcode"] != passcode
    assert {each["outcome"] for each in namesake["puzzles"]} == {"not_tried"}
    for _ in range(MOST_DEVICES - 1):
        body(homework.come_back(passcode))
    assert (ada.look().status_code, at_home.look().status_code) == (403, 200)
    for wrong in ("AAAAAAAA", "é"):
        assert refused(homework.come_back(wrong)) == (404, "unknown_pupil")
    assert refused(homework.come_back(passcode)) == (429, "rate_limited")


def test_a_claim_waits_for_the_teacher_and_then_shuts_out_the_rest(client):
    homework = Homework(client, ["Ada"])
    ada = homework.pupils["Ada"]
    body(ada.lay(WATER))
    before, claim = ada.view(), homework.claim("ada")
    asking = Worker(client, {"id": homework.id, "token": claim["token"]})
    assert refused(asking.look()) == (403, "wrong_token")
    body(homework.act("rename", pupil=before["pupil"], name="Ada L"))
    assert homework.view()["claims"] == [
        {"number": claim["number"], "name": "Ada L", "table": None}
    ]
    body(homework.act("give_back", claim=claim["number"]))
    assert (asking.view()["name"], asking.view()["puzzles"]) == ("Ada L", before["puzzles"])
    assert refused(ada.look()) == (403, "wrong_token")
    assert refused(homework.come_back(before["passcode"])) == (404, "unknown_pupil")


def test_tokens_open_only_their_own_side(client):
    homework, other, lesson = Homework(client, ["Ada"]), Homework(client), Lesson(client, ["Ben"])
    ada = homework.pupils["Ada"]
    for path, headers in (
        (homework.path, ada.headers),
        (f"{homework.path}/report", ada.headers),
        (ada.path, homework.teacher),
        (f"/v1/homework/{other.id}", ada.headers),
        (lesson.path.replace("classes", "homework"), bearer(lesson.pupils["Ben"].token)),
    ):
        assert refused(client.get(path, headers=headers)) == (403, "wrong_token")
    assert refused(client.post(f"{homework.path}/homework", headers=ada.headers))[0] == 403
    at_table = client.post("/v1/games/join", json={"code": homework.code, "name": "Cy"})
    assert refused(at_table) == (409, "in_class") and len(homework.work()["pupils"]) == 1
    assert refused(homework.ask_to_join("Cy", companions=["Di"])) == (422, "invalid_value")
    assert refused(homework.act("pause")) == (422, "invalid_value")
    assert refused(homework.act("remove", table=0, seat=0)) == (422, "invalid_value")
    assert refused(lesson.act("remove", pupil=1)) == (422, "invalid_value")
    assert len(lesson.report()["pupils"]) == 1


def test_closing_stops_work_until_it_is_opened_again(client):
    homework = Homework(client, ["Ada"])
    ada = homework.pupils["Ada"]
    body(homework.act("end"))
    assert not ada.view()["open"]
    assert refused(ada.lay(WATER)) == refused(homework.ask_to_join("Ben")) == (409, "class_over")
    body(homework.act("resume"))
    assert body(ada.lay(WATER))["solved"]


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({}, "topics"),
        ({"topics": ["sums"]}, "topics[0]"),
        ({"topics": ["acids"], "count": 51}, "count"),
        ({"topics": ["acids"], "count": 50}, "count"),
        ({"topics": ["acids"], "puzzles": ["a"]}, "puzzles"),
        ({"puzzles": ["a"]}, "puzzles[0]"),
        ({"puzzles": ["a"] * 51}, "puzzles"),
    ],
)
def test_a_bad_request_names_its_field(client, asked, field):
    answer = client.post("/v1/homework", json={"title": "9B", **asked})
    assert answer.status_code == 422 and field in answer.json["detail"]


def test_homework_has_limits(own_client, monkeypatch):
    monkeypatch.setattr("service.classes.enrolment.MOST_PUPILS", 2)
    homework = Homework(own_client(table_limit=1), "AB")
    assert refused(homework.ask_to_join("C")) == (409, "class_full")
    again = homework.api.post("/v1/homework", json={"title": "9B", "topics": ["acids"]})
    assert refused(again) == (429, "rate_limited")


def test_one_press_sets_what_the_class_meant(own_client):
    client = own_client()
    lesson = Lesson(client, ("Ada", "Ben"), word_list="school")
    body(lesson.act("start"))
    [pupil] = lesson.movers()

    def press():
        return client.post(f"{lesson.path}/homework", headers=lesson.teacher)

    def lay(*rows):  # as if the rack had held these tiles
        table = client.services.hosting.open(pupil.path.rpartition("/")[2])
        for row in rows:
            seats = tuple(replace(seat, rack=tuple(row.split())) for seat in table.game.seats)
            table = table._replace(game=replace(table.game, seats=seats))
            tiles = [Placement(**tile) for tile in across(row.split())]
            client.services.classes.note_refusal(table, lay_tiles(table.game.turn, tiles, None))

    assert refused(press()) == (422, "no_mistakes")
    lay("Fe Cl Cl Cl Cl", "Ne Na K")  # which chloride of iron? And a jumble
    assert len(lesson.report()["mistakes"]) == 2 and refused(press()) == (422, "no_mistakes")
    lay("Mg Cl", "Na C O O O", "Na Na Na C O O O", "K O", "Cl Na")
    body(lesson.act("allow", formula="KO"))
    homework = Homework(client, made=body(press(), 201))
    assert homework.view()["title"] == "9B: corrections"
    first, *rest = homework.tasks()
    assert first == "Make sodium carbonate."
    assert sorted(rest) == ["Make magnesium chloride.", "Make sodium chloride."]


def test_missed_puzzles_can_be_set_again(client):
    homework = Homework(client, ["Ada"])
    body(homework.pupils["Ada"].lay(WATER))
    body(homework.pupils["Ada"].lay(OXIDE, "Na O"))
    made = body(client.post(f"{homework.path}/homework", headers=homework.teacher), 201)
    assert Homework(client, made=made).tasks() == ["Make sodium oxide."]


def test_removing_renaming_and_deleting_leave_no_name(own_client, tmp_path):
    homework = Homework(own_client(), ("Quentin", "Xiomara", "Zebedee"))
    numbers = {name: pupil.view()["pupil"] for name, pupil in homework.pupils.items()}
    for name, pupil in homework.pupils.items():
        body(pupil.lay(OXIDE, "Na O"))
        homework.claim(name)

    def stored():
        held = b"".join(file.read_bytes() for file in tmp_path.rglob(f"{SQLITE_FILE}*"))
        return [name for name in (*numbers, "Yolanda") if name.encode() in held]

    assert stored() == list(numbers)
    body(homework.act("remove", pupil=numbers["Quentin"]))
    assert refused(homework.act("remove", pupil=numbers["Quentin"])) == (404, "unknown_pupil")
    assert refused(homework.pupils["Quentin"].look()) == (403, "wrong_token")
    rename = {"pupil": numbers["Xiomara"]}
    assert refused(homework.act("rename", **rename, name="zebedee")) == (409, "name_taken")
    body(homework.act("rename", **rename, name="Yolanda"))
    assert stored() == ["Zebedee", "Yolanda"]
    assert homework.work()["puzzles"][1]["wrong"][0]["pupils"] == ["Yolanda", "Zebedee"]
    assert homework.api.delete(homework.path, headers=homework.teacher).status_code == 204
    assert stored() == []
    assert refused(homework.pupils["Zebedee"].look()) == (404, "unknown_class")


def test_work_puts_off_expiry(own_client, storage, later):
    homework = Homework(own_client(**storage), ["Ada"])
    hosting = homework.api.services.hosting

    def sweep():
        return hosting.classes.remove_untouched(hosting.clock.now() - 30 * DAY)

    later(25 * DAY)
    body(homework.pupils["Ada"].lay(WATER))
    later(25 * DAY)
    assert sweep() == 0
    later(6 * DAY)
    assert sweep() == 1
    assert refused(homework.pupils["Ada"].look()) == (404, "unknown_class")


def at_once(work, items):
    together = threading.Barrier(len(items))
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(lambda item: [together.wait(), work(item)][1], items))


def test_racing_tabs_count_once_each_and_work_survives_a_kill(tmp_path, storage):
    with Server(tmp_path / "data", 1, **storage) as server:
        homework = Homework(server)
        ada, *others = at_once(homework.join, ["Ada"] * 8)
        oxide, nitrate = ada.place_of(OXIDE), ada.place_of(NITRATE)
        with server.get(f"{homework.path}/events", stream=True) as stream:
            lines = stream.iter_lines(1)
            version = next_version(lines)
            copies = at_once(lambda _: ada.send(nitrate, across(["Ca", "O"]), "key"), range(8))
            assert next_version(lines) == version + 1
        assert [body(answer)["misses"] for answer in copies] == [1] * 8
        tabs = at_once(lambda _: ada.send(oxide, across(["Na", "O"])), range(8))
        assert sorted(body(tab)["misses"] for tab in tabs if tab.ok) == [1, 2, 3]
        assert {refused(tab) for tab in tabs if not tab.ok} == {(409, "puzzle_over")}
        assert all(body(each)["solved"] for each in at_once(lambda p: p.lay(WATER), others))
        before = homework.report(), ada.view(), body(ada.puzzle(NITRATE))
        assert before[0]["homework"]["puzzles"][2]["totals"]["first_time"] == 7

        server.kill()
        if not storage:
            assert run(server.data_dir, "backup", tmp_path / "saved").exit_code == 0
            assert (
                run(server.data_dir, "delete", homework.code).stdout == "Deleted the homework 9B.\n"
            )
            assert run(server.data_dir, "restore", tmp_path / "saved").exit_code == 0
        server.launch().wait()
        assert (homework.report(), ada.view(), body(ada.puzzle(NITRATE))) == before
        assert body(ada.lay(NITRATE, RIGHT[NITRATE]))["solved"]
