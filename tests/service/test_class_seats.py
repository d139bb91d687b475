"""Nobody in a class is stranded, and no action happens twice."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.classes import Lesson, Pupil, across
from tests.helpers import bearer
from tests.tables import body, refused

FOUR = ("Ada", "Ben", "Cy", "Di")


def present(lesson):
    tables = lesson.view()["tables"]
    return [sorted(p["name"] for p in table["players"] if not p["gone"]) for table in tables]


def under_way(api, names=FOUR, rounds_played=1, **options):
    lesson = Lesson(api, names, **options)
    body(lesson.act("start"))
    for _ in range(rounds_played * options.get("seats", 2)):
        for pupil in lesson.movers():
            pupil.play()
    return lesson


def replays(api, pupil):
    record = body(api.get(f"{pupil.path}/record"))
    return body(api.post("/v1/records/replay", json=record)) == pupil.view()["result"]


def test_a_wrong_move_is_undone_and_neither_game_ends(client):
    lesson = under_way(client, tables=3)
    ben, before = lesson.pupils["Ben"], lesson.pupils["Ben"].view()
    body(lesson.act("move", **lesson.place_of("Ben"), to=2))
    assert present(lesson) == [["Ada", "Beginner bot"], ["Cy", "Di"], ["Ben"]]
    ben.follow()
    body(lesson.act("move", **lesson.place_of("Ben"), to=0))
    after = ben.follow()
    assert present(lesson) == [["Ada", "Ben"], ["Cy", "Di"], []]
    assert (after["id"], after["seat"], after["status"]) == (before["id"], 1, "playing")
    assert after["players"][1]["score"] == before["players"][1]["score"] > 0
    assert (len(after["rack"]), after["order"]) == (7, before["order"])
    for _ in range(2):
        lesson.movers()[0].play()
    body(lesson.act("end"))
    assert replays(client, ben)


@pytest.mark.parametrize("rounds_played", [None, 0, 1])
def test_two_pupils_swap_between_full_tables(client, rounds_played):
    lesson = (
        Lesson(client, FOUR) if rounds_played is None else under_way(client, FOUR, rounds_played)
    )
    for one, other, tables in (
        ("Ben", "Cy", [["Ada", "Cy"], ["Ben", "Di"]]),
        ("Cy", "Ben", [["Ada", "Ben"], ["Cy", "Di"]]),
    ):
        to, to_seat = lesson.place_of(other).values()
        view = body(lesson.act("swap", **lesson.place_of(one), to=to, to_seat=to_seat))
        assert present(lesson) == tables
        assert "finished" not in [table["status"] for table in view["tables"]]
        for name in (one, other):
            own = lesson.pupils[name].follow()
            assert own["players"][own["seat"]]["name"] == name
    body(lesson.act("end"))
    assert [pupil["name"] for pupil in lesson.report()["pupils"]] == list(FOUR)
    assert replays(client, lesson.pupils["Ben"])


def test_a_moved_pupils_notebooks_name_their_tables_and_add_up_to_the_report(client):
    lesson = under_way(client, title="<9B>")
    ben = lesson.pupils["Ben"]
    first = f"{ben.path}/notebook?seat={ben.view()['seat']}"
    assert body(client.get(first))["score"]["elsewhere"] == []
    to, to_seat = lesson.place_of("Cy").values()
    body(lesson.act("swap", **lesson.place_of("Ben"), to=to, to_seat=to_seat))
    lesson.pupils["Cy"].follow()
    seat = ben.follow()["seat"]
    for _ in range(2):
        for pupil in lesson.movers():
            pupil.play()
    body(lesson.act("end"))
    second = f"{ben.path}/notebook?seat={seat}"
    old, new = (body(client.get(path)) for path in (first, second))
    assert old["game"]["rules"].startswith("<9B>, Table 1 · ")
    assert old["score"]["elsewhere"] == [{"table": 1, "total": new["score"]["total"]}]
    assert new["score"]["elsewhere"] == [{"table": 0, "total": old["score"]["total"]}]
    [marks] = (pupil for pupil in lesson.report()["pupils"] if pupil["name"] == "Ben")
    assert marks["score"] == old["score"]["total"] + new["score"]["total"] != new["score"]["total"]
    page = client.get(f"{second}&format=html").text
    assert "&lt;9B&gt;, Table 2" in page
    assert f"Also played at Table 1, with a score of {old['score']['total']}." in page


def test_a_leavers_place_is_taken_and_each_keeps_their_own_plays(client):
    lesson = under_way(client, FOUR[:3], tables=1, seats=3)
    assert refused(lesson.ask_to_join("Late")) == (409, "class_full")
    assert body(lesson.act("remove", **lesson.place_of("Ben")))["tables"][0]["open_seats"] == 1
    del lesson.pupils["Ben"]
    late = lesson.join("Late")
    assert [p["name"] for p in late.view()["players"]] == ["Ada", "Ben", "Cy", "Late"]
    plays = {pupil["name"]: len(pupil["plays"]) for pupil in lesson.report()["pupils"]}
    assert plays == {"Ada": 1, "Ben": 1, "Cy": 1, "Late": 0}
    assert refused(lesson.ask_to_join("Later")) == (409, "class_full")


def test_a_removed_duplicate_who_never_played_leaves_no_seat_and_no_mark(client):
    lesson = under_way(client, FOUR[:2], tables=1, seats=3)
    lesson.join("Ada")
    [table] = body(lesson.act("remove", **lesson.place_of("Ada (2)")))["tables"]
    assert ([p["name"] for p in table["players"]], table["open_seats"]) == (["Ada", "Ben"], 1)
    assert "Ada (2)" not in str(lesson.pupils["Ben"].view()) + str(lesson.report())
    view = lesson.join("Cy").view()
    assert [move["type"] for move in view["moves"] if move["seat"] == 2] == ["withdraw", "join"]
    body(lesson.act("end"))
    body(lesson.act("remove", **lesson.place_of("Cy")))  # noticed only in the report
    assert [pupil["name"] for pupil in lesson.report()["pupils"]] == ["Ada", "Ben"]
    assert replays(client, lesson.pupils["Ben"])


def test_a_pupil_on_a_new_device_gets_their_seat_back_from_the_teacher(make_client, storage):
    api = make_client(**storage)
    lesson = under_way(api, rounds_played=0)
    ada, rack = lesson.pupils["Ada"], lesson.pupils["Ada"].view()["rack"]
    away = {"type": "replace", "seat": 0}
    body(api.post(f"{ada.path}/interventions", json=away, headers=lesson.teacher))
    problem = body(lesson.ask_to_join("Eve", companions=["ADA"], namesakes=False), 409)
    assert (problem["code"], problem["field"]) == ("name_taken", "companions[0]")
    prank, true, other = (lesson.claim(name) for name in ("Ada", " ada", "Ben"))
    assert [(c["name"], c["table"]) for c in lesson.view()["claims"]] == [("Ada", 0)] * 2 + [
        ("Ben", 0)
    ]
    assert lesson.find(true["token"])["claims"] == [{**true, "name": "Ada"}]
    assert refused(api.get(ada.path, headers=bearer(true["token"]))) == (403, "wrong_token")

    body(lesson.act("turn_down", claim=other["number"]))
    assert body(lesson.act("give_back", claim=true["number"]))["claims"] == []
    found = lesson.find(prank["token"], true["token"], other["token"], ada.token)
    assert ([held["token"] for held in found["held"]], found["claims"]) == ([true["token"]], [])
    view = Pupil(api, found["held"][0]).view()
    assert (view["rack"], view["players"][0]["stand_in"]) == (rack, False)
    assert refused(lesson.act("give_back", claim=prank["number"])) == (409, "unknown_claim")
    asked = api.post("/v1/classes/claims", json={"code": lesson.code, "name": "Nobody"})
    assert refused(asked) == (404, "unknown_pupil")


def test_a_pupil_who_was_removed_by_mistake_is_seated_again_with_their_marks(client):
    lesson = under_way(client, FOUR[:3], tables=1, seats=3)
    body(lesson.act("remove", **lesson.place_of("Cy")))
    ticket = lesson.claim("Cy")
    body(lesson.act("give_back", claim=ticket["number"]))
    view = Pupil(client, lesson.find(ticket["token"])["held"][0]).view()
    assert (view["seat"], len(view["rack"])) == (2, 7) and view["players"][2]["score"] > 0


def test_a_name_has_few_claims_and_the_latest_is_among_them(client):
    lesson = Lesson(client, FOUR[:1])
    numbers = [lesson.claim("Ada")["number"] for _ in range(5)]
    assert [claim["number"] for claim in lesson.view()["claims"]] == numbers[-3:]


def test_an_action_with_a_used_key_is_applied_once(make_client, storage):
    lesson = Lesson(make_client(**storage), FOUR[:2])
    body(lesson.act("remove", "one", table=0, seat=0))
    lesson.join("Next")
    body(lesson.act("remove", "one", table=0, seat=0))
    assert refused(lesson.act("remove", table=0, seat=0, name="Ada")) == (409, "seat_changed")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: body(lesson.act("add_table", "two")), range(4)))
    assert present(lesson) == [["Ben", "Next"], [], []]
    assert refused(lesson.act("start", "two")) == (422, "idempotency_key_reused")


def test_a_joins_key_takes_one_seat_whatever_the_name(client):
    lesson = Lesson(client)
    body(lesson.ask_to_join("Ada", "key"))
    assert refused(lesson.ask_to_join("Ben", "key")) == (422, "idempotency_key_reused")
    body(lesson.act("remove", table=0, seat=0))
    assert refused(lesson.ask_to_join("Ada", "key")) == (422, "idempotency_key_reused")
    assert present(lesson) == [[], []]


def test_start_leaves_a_paused_class_paused(client):
    lesson = under_way(client, FOUR[:2], 0)
    body(lesson.act("pause"))
    lesson.join("Late")
    view = body(lesson.act("start"))
    assert view["status"] == "paused"
    assert [(t["status"], t["paused"]) for t in view["tables"]] == [("playing", True)] * 2


def test_a_class_is_over_when_every_table_with_pupils_is(make_client, storage):
    api = make_client(**storage)
    lesson = under_way(api, FOUR, 0, tables=3, same_racks=True)
    ada, cy = lesson.pupils["Ada"], lesson.pupils["Cy"]
    result = body(ada.send(ada.view(), {"type": "resign"}))["result"]
    assert result["withheld"] and not any(sums["rack"] for sums in result["scores"])
    assert refused(api.get(f"{ada.path}/record")) == (409, "not_finished")
    assert lesson.view()["status"] == "playing"

    body(cy.send(cy.view(), {"type": "resign"}))
    assert lesson.view()["status"] == lesson.find()["status"] == "finished"
    assert (
        refused(lesson.ask_to_join("Late")) == refused(lesson.act("start")) == (409, "class_over")
    )
    assert len(ada.view()["result"]["scores"][1]["rack"]) == 7 and replays(api, ada)


def test_a_view_says_which_class_and_table_it_is(client):
    lesson = Lesson(client, FOUR)
    cy = lesson.pupils["Cy"]
    assert cy.view()["classroom"] == {"title": "9B", "table": 1, "id": None}
    assert body(client.get(cy.path, headers=lesson.teacher))["classroom"]["id"] in lesson.path


def race_a_deletion(api, other):
    lesson = under_way(api, FOUR, 0, tables=3)
    mover = lesson.movers()[0]
    tiles = [symbol for symbol in mover.view()["rack"] if symbol != "?"][:5]
    play = {"type": "play", "placements": across(tiles)}
    calls = (
        partial(other.delete, lesson.path, headers=lesson.teacher),
        partial(mover.send, mover.view(), play),
        partial(mover.take_back, tiles[::-1]),
        partial(lesson.act, "pause"),
        partial(lesson.ask_to_join, "Late"),
        partial(api.get, f"{lesson.path}/report", headers=lesson.teacher),
    )
    together = threading.Barrier(len(calls))

    def run(call):
        together.wait()
        return call().status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        deletion, *others = pool.map(run, calls)
    assert deletion == 204 and max(others) < 500
    assert api.get(mover.path).status_code == 404


def test_whatever_races_a_deletion_gets_a_plain_answer(make_client, storage):
    """Two apps stand for two workers, which share no lock."""
    api, other = make_client(**storage), make_client(**storage)
    for _ in range(12):
        race_a_deletion(api, other)
