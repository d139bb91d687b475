"""Nobody loses a seat, and nobody stalls a table."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import segno

from game.state import LONGEST_WAIT
from tests.helpers import bearer
from tests.tables import Table, body, eventually, refused

OPEN = {"open": True}
ADA = {"name": "Ada"}


@pytest.fixture
def api(make_client, storage):
    return make_client(**storage)


def names(view):
    return [player["name"] for player in view["players"]]


def seen_by(table, token, path=None):
    return body(table.api.get(path or table.path, headers=bearer(token)))


def three(api, **options):
    table = Table(api, players=[ADA, OPEN, OPEN], **options)
    table.tokens += [table.join(name)["token"] for name in ("Ben", "Cy")]
    return table


def opt_in(table, seat, **request):
    return table.api.post(f"{table.path}/rematch/join", json=request, headers=table.headers(seat))


def test_a_retried_join_gets_the_same_seat_even_once_play_has_begun(api):
    table = Table(api, players=[ADA, OPEN, OPEN])
    ben = table.join("Ben", "b")
    assert table.join("Ben", "b") == ben
    assert refused(table.ask_to_join("Eve", "b")) == (422, "idempotency_key_reused")
    cy = table.join("Cy", "c")
    assert [table.join("Ben", "b"), table.join("Cy", "c")] == [ben, cy]
    assert (names(table.view()), seen_by(table, cy["token"])["seat"]) == (["Ada", "Ben", "Cy"], 2)
    assert Table(api, players=[ADA, OPEN]).join("Ben", "b")["token"] != ben["token"]


def test_joins_that_race_share_out_the_seats_by_their_keys(server):
    table = Table(server, players=[ADA, OPEN, OPEN, OPEN])
    with ThreadPoolExecutor(8) as threads:
        joined = threads.map(lambda key: table.join("Ben", key)["token"], "abababab")
        assert len(set(joined)) == 2
    assert names(table.view()) == ["Ada", "Ben", "Ben (2)", None]


@pytest.mark.parametrize("route", ["tokens", "interventions"])
def test_a_key_never_revives_a_revoked_token(api, route):
    table = Table(api, players=[ADA, OPEN, OPEN])
    token = table.join("Ben", "b")["token"]
    request = {"seat": 1} | ({"type": "vacate"} if route == "interventions" else {})
    body(api.post(f"{table.path}/{route}", json=request, headers=table.headers(0)))
    assert refused(table.ask_to_join("Ben", "b")) == (422, "idempotency_key_reused")
    assert refused(table.ask_to_join("Ben", token=token)) == (403, "wrong_token")
    assert refused(api.get(table.path, headers=bearer(token))) == (403, "wrong_token")


def test_a_host_sits_down_and_gets_up_with_one_token(api):
    table = Table(api, players=[OPEN] * 3)
    (token,) = table.tokens
    for _ in range(2):
        assert table.join("Ada", token=token)["token"] == token
    assert (names(table.view()), table.view(0)["seat"]) == (["Ada", None, None], 0)
    view = body(table.intervene("vacate", 0))
    assert (names(view), view["seat"], view["host"]) == ([None] * 3, None, True)


def test_a_player_leaves_only_their_own_seat_and_never_sees_its_next_rack(api):
    table = Table(api, players=[ADA, OPEN, OPEN])
    table.tokens.append(table.join("Ben")["token"])
    assert table.view(1)["interventions"] == [{"type": "vacate", "seat": 1}]
    assert refused(table.intervene("vacate", 0, by=1)) == (403, "not_host")
    body(table.intervene("vacate", 1, by=1, key="k"))
    table.join("Cy")
    assert names(body(table.intervene("vacate", 1, by=1, key="k"))) == ["Ada", "Cy", None]
    assert refused(table.intervene("vacate", 1, by=1)) == (403, "not_host")
    table.join("Di")
    view = table.view(1)
    assert (view["status"], view["rack"], view["interventions"]) == ("playing", None, [])
    assert refused(table.send(view | {"seat": 1}, {"type": "end"})) == (422, "not_playing")
    assert refused(table.intervene("vacate", 1)) == (422, "already_started")


def test_seats_cannot_change_hands_for_ever(client):
    table = Table(client, players=[ADA, OPEN, OPEN])
    for _ in range(LONGEST_WAIT // 2):
        table.join("Eve")
        body(table.intervene("vacate", 1))
    table.join("Eve")
    assert refused(table.intervene("vacate", 1)) == (422, "too_many_moves")


def test_players_of_one_name_are_told_apart(client):
    assert names(Table(client, players=[{"bot": "hard"}] * 3 + [OPEN]).view())[:3] == [
        "Hard bot",
        "Hard bot (2)",
        "Hard bot (3)",
    ]
    table = Table(client, players=[{"name": "W" * 40}, ADA, OPEN, OPEN])
    table.join("w" * 40)
    table.join("A\u200bda")
    assert names(table.view())[2:] == ["w" * 36 + " (2)", "A\u200bda (2)"]


def test_the_host_skips_once_however_often_the_request_arrives(api):
    table = three(api)
    view = table.view()
    turn, version = view["turn"], view["version"]
    assert {"type": "skip", "seat": turn} in table.view(0)["interventions"]
    assert refused(table.intervene("skip", turn, by=1)) == (403, "not_host")
    for _ in range(2):
        after = body(table.intervene("skip", turn, version=version, key="k"))
        assert after["moves"][-1] == {"version": version + 1, "seat": turn, "type": "skip"}
    assert refused(table.intervene("skip", after["turn"], version=version)) == (
        409,
        "stale_version",
    )


def test_a_bot_stands_in_until_the_player_is_back(make_client):
    client = make_client()
    client.services.start()
    table = Table(client)
    if table.view()["turn"] == 0:
        table.move("pass")
    body(table.intervene("replace", 1, bot="medium"))
    eventually(lambda: table.view()["turn"] == 0)
    away = table.view(1)
    assert away["players"][1].items() >= {"name": "Ben", "bot": "medium", "stand_in": True}.items()
    assert (away["actions"], away["interventions"]) == ([], [{"type": "reclaim", "seat": 1}])
    assert refused(table.send(away, {"type": "resign"})) == (422, "not_your_turn")
    back = body(table.intervene("reclaim", 1, by=1))
    assert (back["players"][1]["bot"], back["actions"]) == (None, ["resign"])


def test_a_game_that_its_host_ends_is_stored_and_replays(make_client, storage):
    table = three(make_client(**storage))
    table.play()
    for kind, seat in (("replace", 1), ("reclaim", 1), ("remove", 2)):
        body(table.intervene(kind, seat))
    assert body(table.intervene("last_round"))["last_round"]
    ended = body(table.intervene("end_now"))
    assert (ended["result"]["ending"], ended["interventions"]) == ("ended", [])
    assert [sums["leftover"] > 0 for sums in ended["result"]["scores"]] == [True, True, False]
    table.api = make_client(**storage)
    assert table.view(0) == ended
    record = body(table.api.get(f"{table.path}/record"))
    assert body(table.api.post("/v1/records/replay", json=record)) == ended["result"]


@pytest.mark.parametrize(
    ("kind", "seat", "more", "code"),
    [
        ("skip", None, {}, "missing_field"),
        ("end_now", 0, {}, "unknown_field"),
        ("remove", 1, {"bot": "easy"}, "unknown_field"),
        ("remove", 3, {}, "invalid_seat"),
        ("reclaim", 1, {}, "invalid_seat"),
    ],
)
def test_a_faulty_intervention_names_its_cause(client, kind, seat, more, code):
    assert refused(Table(client).intervene(kind, seat, **more)) == (422, code)


def test_solitaire_and_a_waiting_table_have_nothing_to_end(client):
    assert refused(Table(client, "solitaire").intervene("end_now")) == (422, "not_in_solitaire")
    assert refused(Table(client, players=[ADA, OPEN]).intervene("end_now")) == (422, "not_started")


def test_a_link_carries_the_token_that_asked_for_it(client):
    table = Table(client)
    made = body(client.post(f"{table.path}/link", headers=table.headers(1)))
    assert made["link"] == f"http://localhost/#/seat/{table.view()['id']}/{table.tokens[1]}"
    inside = [bytearray(map(int, row[4:-4])) for row in made["qr"][4:-4]]
    assert inside == list(segno.make_qr(made["link"]).matrix)
    assert refused(client.post(f"{table.path}/link", headers=bearer("x"))) == (403, "wrong_token")


def test_a_hosts_new_token_for_their_own_seat_still_hosts(api):
    table = Table(api)
    made = body(api.post(f"{table.path}/tokens", json={"seat": 0}, headers=table.headers(0)))
    assert seen_by(table, made["token"])["host"]
    assert refused(api.get(table.path, headers=table.headers(0))) == (403, "wrong_token")


def test_a_rematch_waits_for_each_player_with_no_clock_running(api):
    table = three(api, variants=["speed_lab"])
    assert refused(opt_in(table, 1)) == (422, "not_finished")
    body(table.intervene("end_now"))
    assert refused(opt_in(table, 1, seats=[0, 1])) == (422, "invalid_seat")
    first = body(opt_in(table, 2))
    assert body(opt_in(table, 2)) == first and table.view()["rematch"] == first["id"]
    path = f"/v1/games/{first['id']}"
    view = seen_by(table, table.tokens[1], path)
    assert (names(view), view["seat"], view["clock"]) == (["Cy", None, None], None, None)
    body(opt_in(table, 1))
    body(opt_in(table, 0))
    views = [seen_by(table, token, path) for token in table.tokens]
    assert [(v["status"], v["seat"], v["host"]) for v in views] == [
        ("playing", 2, True),
        ("playing", 1, False),
        ("playing", 0, False),
    ]


def test_a_shared_device_names_who_plays_again(client):
    table = Table(client, "pass_and_play", names=("Ada", "Ben", "Cy"))
    body(table.intervene("end_now"))
    assert refused(opt_in(table, 0, seats=[1])) == (422, "too_few_players")
    assert refused(opt_in(table, 0, seats=[1, 3])) == (422, "invalid_seat")
    new = body(opt_in(table, 0, seats=[2, 0]))["id"]
    view = seen_by(table, table.tokens[0], f"/v1/games/{new}")
    assert (names(view), view["status"]) == (["Ada", "Cy"], "playing")
