"""Hosted tables, through their routes."""

import time
from collections import Counter

import pytest

from tests.helpers import as_json, bearer, laid
from tests.tables import Table, body, eventually, next_version, refused, swap


def test_solitaire_ends_in_a_rank_and_its_record_replays(client):
    table = Table(client, "solitaire")
    assert refused(client.get(f"{table.path}/record")) == (409, "not_finished")
    view = table.finish()
    assert view["result"]["rank"] and len(view["board"]) > 60
    record = body(client.get(f"{table.path}/record"))
    assert body(client.post("/v1/records/replay", json=record)) == view["result"]
    record["scores"][0] += 1
    assert refused(client.post("/v1/records/replay", json=record)) == (422, "invalid_record")


def test_each_wrong_move_has_its_own_error_and_changes_nothing(client):
    table = Table(client)
    view = table.mover()
    other = table.view(1 - view["seat"])
    stray = {"type": "play", "placements": as_json(laid("7,7 > U U"))}
    attempts = [
        table.send(view | {"seat": None}, swap(view)),
        table.send(view, swap(view), Authorization="Bearer guess"),
        table.send(other | {"version": 0}, swap(other)),
        table.send(other, swap(other)),
        table.send(view, stray),
        table.send(view, {"type": "accept"}),
        table.send(view, {"type": "pass", "tiles": ["H"]}),
    ]
    assert list(map(refused, attempts)) == [
        (401, "missing_token"),
        (403, "wrong_token"),
        (409, "stale_version"),
        (422, "not_your_turn"),
        (422, "not_on_rack"),
        (422, "wrong_phase"),
        (422, "unknown_field"),
    ]
    assert table.mover() == view


def test_a_retry_gets_the_first_answer(client):
    table = Table(client)
    view = table.mover()
    first = body(table.send(view, swap(view), Idempotency_Key="k"))
    table.move("pass")
    assert body(table.send(view, swap(view), Idempotency_Key="k")) == first
    assert refused(table.send(view, {"type": "pass"}, Idempotency_Key="k")) == (
        422,
        "idempotency_key_reused",
    )
    assert table.view()["version"] == view["version"] + 2


def test_a_spectator_sees_no_rack_and_no_code(client):
    table = Table(client, seed=None)
    watched = body(
        client.post("/v1/games/join", json={"code": " ".join(table.code.lower()), "watch": True})
    )
    view, seated = table.view(), table.view(0)
    assert (watched["id"], watched["token"]) == (view["id"], None)
    assert (view["rack"], view["code"], view["seed_chosen"]) == (None, None, False)
    assert Counter(view["bag"]["unseen"]) - Counter(seated["bag"]["unseen"]) == Counter(
        seated["rack"]
    )
    assert Table(client).view()["seed_chosen"]


def test_pass_and_play_shows_only_the_movers_rack_when_asked(client):
    table = Table(client, "pass_and_play")
    turn = table.view()["turn"]
    assert body(client.get(table.path, headers=table.headers(0)))["rack"] is None
    assert body(client.get(f"{table.path}?seat={turn}"))["rack"] is None
    assert (len(table.view(turn)["rack"]), table.view(1 - turn)["rack"]) == (7, None)
    assert table.play()["rack"] is None


@pytest.mark.parametrize(("other", "shown"), [({"bot": "easy"}, True), ({"name": "Ben"}, False)])
def test_only_a_lone_person_may_see_their_rack_out_of_turn(make_client, other, shown):
    client = make_client()  # not started, so no bot moves
    table = Table(client, "pass_and_play", players=[{"name": "Ada"}, other])
    if table.view()["turn"] == 0:
        move = {"version": table.view()["version"], "type": "pass"}
        body(client.post(f"{table.path}/moves", json=move, headers=table.headers(0)))

    def has_rack(query):
        return bool(body(client.get(f"{table.path}?{query}", headers=table.headers(0)))["rack"])

    assert (has_rack("seat=0"), has_rack("seat=0&alone=true")) == (False, shown)
    assert has_rack("seat=1&alone=true") is not shown


def test_the_host_starts_early_and_issues_a_new_token(client):
    table = Table(client, players=[{"name": "Ada"}, *[{"open": True}] * 3])
    assert refused(client.post(f"{table.path}/start", headers=table.headers(0))) == (
        422,
        "too_few_players",
    )
    table.tokens.append(table.join("Ben")["token"])
    assert refused(client.post(f"{table.path}/start", headers=table.headers(1))) == (
        403,
        "not_host",
    )
    assert body(client.post(f"{table.path}/start", headers=table.headers(0)))["status"] == "playing"
    assert refused(client.post("/v1/games/join", json={"code": table.code, "name": "Cy"})) == (
        409,
        "table_full",
    )
    rack = table.view(1)["rack"]
    new = body(client.post(f"{table.path}/tokens", json={"seat": 1}, headers=table.headers(0)))[
        "token"
    ]
    assert refused(client.get(table.path, headers=table.headers(1))) == (403, "wrong_token")
    assert body(client.get(table.path, headers=bearer(new)))["rack"] == rack


def test_both_seats_get_the_same_rematch(client):
    table = Table(client, players=[{"name": "Ada"}, {"open": True}, {"open": True}])
    table.tokens.append(table.join("Ben")["token"])
    client.post(f"{table.path}/start", headers=table.headers(0))
    table.move("resign")
    first, second = (
        body(client.post(f"{table.path}/rematch/join", json={}, headers=table.headers(seat)))
        for seat in (0, 1)
    )
    assert first["id"] == second["id"] == table.view()["rematch"]
    again = body(client.get(f"/v1/games/{first['id']}", headers=table.headers(1)))
    assert (again["status"], again["seat"], again["seed_chosen"]) == ("playing", 1, False)


def test_bots_play_a_table_to_its_end(server):
    table = Table(server, players=[{"bot": "easy"}, {"bot": "hard"}], challenge="teach")
    assert eventually(lambda: table.view()["result"], 120)["winners"] == [1]


def test_the_clock_passes_for_a_player_even_after_a_restart(make_client, later):
    table = Table(make_client(), variants=["speed_lab"])
    slow = table.mover()
    later(45)
    table.api = make_client()
    assert 0 < table.view()["clock"]["seconds_left"] <= 15
    later(16)
    assert refused(table.send(slow, swap(slow))) == (409, "stale_version")
    assert table.view()["moves"][-1].items() >= {"type": "pass", "timed_out": True}.items()


def test_a_clock_runs_out_with_nobody_asking(make_client, later):
    client = make_client()
    table = Table(client, variants=["speed_lab"])
    view = table.view()
    later(61)
    client.services.start()
    eventually(
        lambda: client.services.hosting.store.versions([view["id"]])[view["id"]] > view["version"]
    )
    assert table.view()["turn"] != view["turn"]


def test_a_stream_gives_the_version_at_once_and_after_each_move(server):
    table = Table(server)
    with server.get(f"{table.path}/events", stream=True) as stream:
        lines = stream.iter_lines(1)
        assert next_version(lines) == table.view()["version"]
        for _ in range(3):
            assert table.move("pass")["version"] == next_version(lines)


def test_an_idle_stream_has_heartbeats_and_a_full_worker_says_so(make_client, monkeypatch):
    monkeypatch.setattr("service.tables.streams.HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr("service.tables.streams.MAX_STREAMS", 1)
    table = Table(make_client())
    with table.api.get(f"{table.path}/events") as stream:
        events = stream.iter_encoded()
        assert b"id: 1" in next(events) and next(events) == b": heartbeat\n\n"
        assert refused(table.api.get(f"{table.path}/events")) == (503, "too_many_streams")
        assert table.move("pass")["version"] == 2


def test_rate_limits(make_client, storage, later):
    later(600 - time.time() % 600)  # the start of a period
    client = make_client(table_limit=2, guess_limit=3, **storage)
    solitaire = {"kind": "solitaire", "players": [{"name": "Ada"}]}
    guess = {"code": "AAAAAAA", "name": "Ada"}
    assert [client.post("/v1/games", json=solitaire).status_code for _ in range(3)] == [
        201,
        201,
        429,
    ]
    assert [client.post("/v1/games/join", json=guess).status_code for _ in range(4)] == [
        404,
        404,
        404,
        429,
    ]
    assert (
        client.post(
            "/v1/games", json=solitaire, environ_base={"REMOTE_ADDR": "127.0.0.2"}
        ).status_code
        == 201
    )
    later(600)
    assert client.post("/v1/games", json=solitaire).status_code == 201


def test_only_abandoned_tables_are_removed(make_client, storage, later):
    client = make_client(**storage)
    abandoned, finished, resumed = Table(client), Table(client), Table(client)
    finished.move("resign")
    later(89 * 86_400)
    resumed.move("pass")
    later(2 * 86_400)
    client.services.start()
    eventually(lambda: client.get(abandoned.path).status_code == 404)
    assert [finished.view()["status"], resumed.view()["status"]] == ["finished", "playing"]


@pytest.mark.parametrize("name", ["", " ", "a\0b", "\u202eAda", "x" * 41])
def test_a_name_must_be_visible_text(client, name):
    response = client.post("/v1/games", json={"kind": "solitaire", "players": [{"name": name}]})
    assert body(response, 422)["field"] == "players[0].name"


def test_names_stay_text_in_sql(make_client, storage):
    names = ["'); DROP TABLE games; --", "Zoë 🧪 %s"]
    assert [
        p["name"] for p in Table(make_client(**storage), names=names).view()["players"]
    ] == names


def test_whoever_may_challenge_sees_a_stated_charge(client):
    table = Table(client, challenge="single", variants=["ions"])
    charges = [{"row": 7, "col": 7, "direction": "across", "charge": 3}]
    placements = table.best_move(table.mover())["placements"]
    charges[0]["direction"] = "across" if placements[0]["row"] == placements[1]["row"] else "down"
    table.move("play", placements=placements, charges=charges)
    assert table.mover()["moves"][-1]["charges"] == charges
