"""Limits, pauses and hints at a hosted table, and a server whose clock can't be trusted."""

import time
from contextlib import suppress
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from service.problems import ProblemError
from tests.tables import Table, body, eventually, refused, swap

HOUR, DAY = 3600, 86_400
SALTS = {"tile_set": "salts", "word_list": "school"}


def hint(table, seat, **asked):
    return table.api.post(f"{table.path}/hints", json=asked, headers=table.headers(seat))


def test_a_short_game_with_a_pause_and_a_hint_replays(make_client, later):
    client = make_client()
    table = Table(client, "solitaire", minutes=2, turn_seconds=100, variants=["junior"], **SALTS)
    later(30)
    body(table.intervene("pause"))
    later(HOUR)
    view = table.view(0)
    assert (view["paused"], view["actions"], view["clock"]["running"]) == (True, [], False)
    assert refused(table.send(view, swap(view))) == refused(hint(table, 0)) == (422, "paused")
    view = body(table.intervene("resume"))
    assert view["seconds_left"] - view["clock"]["seconds_left"] == pytest.approx(20, abs=0.1)
    body(hint(table, 0))
    later(101)
    view = table.view(0)
    assert (view["result"]["ending"], view["round"]) == ("limit", 1)
    record = body(client.get(f"{table.path}/record"))
    assert body(client.post("/v1/records/replay", json=record)) == view["result"]
    record["setup"]["timing"]["turn_seconds"] = 10**400
    assert refused(client.post("/v1/records/replay", json=record)) == (422, "invalid_record")
    again = body(client.post(f"{table.path}/rematch/join", json={}, headers=table.headers(0)))
    assert body(client.get(f"/v1/games/{again['id']}"))["rules"] == view["rules"]


def test_after_a_pause_a_shared_devices_clock_waits_for_the_hand_over(make_client, later):
    table = Table(make_client(), "pass_and_play", turn_seconds=100)
    table.mover()
    later(30)
    for _ in range(2):
        for kind in ("pause", "resume"):
            body(table.intervene(kind))
        later(HOUR)
    for view, is_running in ((table.view(), False), (table.mover(), True)):
        assert view["clock"] == {"running": is_running, "seconds_left": pytest.approx(65, abs=5)}
    table.move("pass")
    assert table.mover()["clock"]["seconds_left"] > 90


def test_only_the_host_pauses(client):
    assert refused(Table(client).intervene("pause", by=1)) == (403, "not_host")


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 0},
        {"minutes": 601},
        {"turn_seconds": 4},
        {"tile_set": "../standard"},
        {"tile_set": "salts", "variants": ["organic"]},
    ],
)
def test_an_option_out_of_range_is_named(client, options):
    request = {"kind": "solitaire", "players": [{"name": "Ada"}], **options}
    assert body(client.post("/v1/games", json=request), 422)["field"] == next(iter(options))


@pytest.mark.parametrize("kind", ["online", "pass_and_play"])
def test_a_hint_tells_more_at_each_step_and_each_is_counted_once(client, kind):
    table = Table(client, kind, variants=["junior"], turn_seconds=600, **SALTS)
    seat = table.view()["turn"]
    assert refused(hint(table, seat, step=2)) == (422, "no_hints")
    assert refused(hint(table, seat, version=0)) == (409, "stale_version")
    first, second, third = (body(hint(table, seat)) for _ in range(3))
    assert first["exists"] and not (first["name"] or first["square"] or second["play"])
    assert second["name"] == third["play"]["formulas"][0]["verdict"]["name"]
    assert body(hint(table, seat)) == third
    assert body(hint(table, seat, step=2, version=0)) == second | {"version": third["version"]}
    assert table.view()["clock"]["running"]
    view = table.move("play", placements=third["play"]["placements"])
    assert (view["players"][seat]["hints"], view["players"][1 - seat]["hints"]) == (3, 0)
    assert (view["players"][seat]["score"], view["hint_step"]) == (third["play"]["score"], 0)


def test_a_hint_is_only_for_the_seat_to_move_under_junior_chemist(client):
    table = Table(client, variants=["junior"])
    seat = table.view()["turn"]
    body(hint(table, seat))
    assert refused(hint(table, 1 - seat, step=1)) == (422, "not_your_turn")
    assert refused(hint(table, None)) == (401, "missing_token")
    assert refused(hint(Table(client, "solitaire"), 0)) == (422, "no_hints")


def test_a_rack_without_a_play_costs_one_hint(make_client, tmp_path):
    (tmp_path / "inert.toml").write_text(
        "wilds = 0\nreference_card = []\ntiles.He = {points = 1, count = 28}\n"
        "ranks = {names = ['Visitor'], standard = [], theory = []}"
    )
    table = Table(make_client(tile_set=tmp_path / "inert.toml"), "solitaire", variants=["junior"])
    answers = [body(hint(table, 0)) for _ in range(2)]
    assert [(each["step"], each["exists"]) for each in answers] == [(1, False)] * 2
    assert table.view()["players"][0]["hints"] == 1


def test_the_salts_tiles_are_in_rules_plays_and_hints(client):
    rules = body(client.get("/v1/rules?tile_set=salts"))
    points = {tile["symbol"]: tile["points"] for tile in rules["tiles"]}
    assert rules["tiles"] == Table(client, **SALTS).view()["rules"]["tiles"]
    assert rules["tiles"] != body(client.get("/v1/rules"))["tiles"]
    best = body(client.post("/v1/hints", json={"rack": ["K", "Br"], **SALTS}))["plays"][0]
    play = body(client.post("/v1/plays", json={"placements": best["placements"], **SALTS}))
    assert best["score"] == play["score"] == 2 * (points["K"] + points["Br"])


@pytest.fixture
def machine(monkeypatch):
    """Adds to what this process's wall clock says, or to what the game clock takes as steady."""
    added, wall = SimpleNamespace(wall=0, steady=0), time.time
    monkeypatch.setattr(time, "time", lambda: wall() + added.wall)
    clocks = SimpleNamespace(time=time.time, monotonic=lambda: time.monotonic() + added.steady)
    monkeypatch.setattr("service.storage.clock.time", clocks)
    return added


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("wall", "steady"), [(-HOUR, 0), (HOUR, 0), (HOUR, HOUR), (400 * DAY, 0), (-400 * DAY, 0)]
)
def test_a_jump_or_a_sleep_leaves_games_as_they_were(make_client, machine, wall, steady, restarts):
    client = make_client()
    client.services.hosting.clock.keep()
    timed = Table(client, turn_seconds=600, minutes=20)
    bots = Table(client, players=[{"bot": "easy"}] * 2, rounds=1)
    before = timed.view()
    machine.wall, machine.steady = wall, steady
    client = timed.api = bots.api = make_client() if restarts else client
    client.services.hosting.clock.keep()
    after = timed.view()
    assert after["version"] == before["version"] and 1100 < after["seconds_left"] <= 1200
    assert before["clock"]["seconds_left"] - 30 < after["clock"]["seconds_left"] <= 600
    hosting = client.services.hosting
    assert not hosting.store.remove_untouched(hosting.clock.now() - DAY, finished=False)
    assert hosting.store.claim_due(hosting.clock.now(), 5) == bots.view()["id"]


def run_for(seconds, machine, clock):
    for _ in range(seconds):
        machine.wall, machine.steady = machine.wall + 1, machine.steady + 1
        with suppress(ProblemError):
            clock.keep()


@pytest.mark.parametrize("outage", ["restart", "freeze", "database"])
@pytest.mark.parametrize("seconds", [5, 45])
def test_no_outage_costs_time(make_client, machine, monkeypatch, outage, seconds):
    client = make_client()
    hosting = client.services.hosting
    hosting.clock.keep()
    table = Table(client, turn_seconds=60, minutes=5)
    run_for(27, machine, hosting.clock)
    before = table.view()
    if outage == "database":
        with monkeypatch.context() as full_disk:
            full_disk.setattr(hosting.database, "_transaction", Mock(side_effect=OSError))
            run_for(seconds, machine, hosting.clock)
    else:
        machine.wall, machine.steady = machine.wall + seconds, machine.steady + seconds
    client = table.api = make_client() if outage == "restart" else client
    client.services.hosting.clock.keep()
    run_for(2, machine, client.services.hosting.clock)  # as long as a page takes to reconnect
    after = table.view()
    assert after["version"] == before["version"]
    # A failure of the database shows only at the next beat.
    lost = before["clock"]["seconds_left"] - after["clock"]["seconds_left"]
    assert lost == pytest.approx(before["seconds_left"] - after["seconds_left"], abs=0.1)
    assert -1.5 < lost < (2.5 if outage == "database" else 1.5)
    run_for(40, machine, client.services.hosting.clock)
    assert table.view()["moves"][-1]["timed_out"]


def test_a_worker_that_stood_still_catches_up_with_the_others(make_client, storage, machine):
    running, stopped = (make_client(**storage).services.hosting.clock for _ in range(2))
    stopped.keep()
    began = running.now()
    for _ in range(100):
        machine.wall = machine.steady = machine.steady + 2
        running.keep()
    stopped.keep()
    assert began + 190 <= stopped.now() <= running.now()


def test_nights_asleep_still_count_towards_a_tables_removal(make_client, storage, machine):
    client = make_client(abandoned_days=3, **storage)
    client.services.hosting.clock.keep()
    table = Table(client)
    for _ in range(2):
        machine.wall += 2 * DAY
        client.services.hosting.clock.keep()
    client.services.start()
    eventually(lambda: client.get(table.path).status_code == 404)


def test_a_notebook_has_the_calendars_date_after_a_sleep(make_client, machine):
    client = make_client()
    client.services.hosting.clock.keep()
    machine.wall = 3 * DAY
    started = body(client.get(f"{Table(client).path}/notebook"))["game"]["started"]
    assert started[:10] == time.strftime("%Y-%m-%d", time.gmtime(time.time()))


def test_the_game_clock_never_goes_back(make_client, later):
    clock = make_client().services.hosting.clock
    before = clock.now()
    later(-HOUR)
    assert clock.now() >= before
