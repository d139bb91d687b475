"""No host is usurped, no table waits for one who has gone, and a rematch is never a dead end."""

import pytest

from service.storage.tokens import AWAY_SECONDS
from tests.service.test_seats import ADA, OPEN, names, opt_in, seen_by, three
from tests.tables import Table, body, refused


@pytest.fixture
def api(make_client, storage):
    return make_client(**storage)


def ended(api, *removed):
    table = three(api)
    for seat in removed:
        body(table.intervene("remove", seat))
    if not table.view()["result"]:
        body(table.intervene("end_now"))
    return table


def next_table(old, admission):
    """The rematch, with the same tokens."""
    new = Table.__new__(Table)
    vars(new).update(vars(old), path=f"/v1/games/{admission['id']}", code=admission["code"])
    return new


def test_a_guest_who_asks_first_for_a_rematch_is_no_host(client):
    table = ended(client)
    new = next_table(table, body(opt_in(table, 1)))
    body(opt_in(table, 2))
    guest = table.headers(1)
    for answer in (
        client.post(f"{new.path}/tokens", json={"seat": 1}, headers=guest),
        client.post(f"{new.path}/start", headers=guest),
        client.delete(new.path, headers=guest),
        new.intervene("vacate", 1, by=1),
        new.intervene("host", 0, by=1),
    ):
        assert refused(answer) == (403, "not_host")
    assert new.view(0)["host"]


def test_a_rematch_has_no_seat_for_a_removed_player(api):
    table = ended(api, 1)
    assert refused(opt_in(table, 1)) == (403, "not_playing") and table.view()["rematch"] is None
    new = next_table(table, [body(opt_in(table, seat)) for seat in (0, 2)][-1])
    assert (names(new.view()), new.view(2)["seat"], len(new.view(2)["rack"])) == (
        ["Ada", "Cy"],
        1,
        7,
    )
    assert refused(opt_in(table, 1)) == (403, "not_playing")
    assert refused(api.get(new.path, headers=table.headers(1))) == (403, "wrong_token")


def test_a_host_who_is_left_alone_gets_a_table_that_waits_for_a_newcomer(client):
    table = ended(client, 1, 2)
    new = next_table(table, body(opt_in(table, 0)))
    assert names(new.view()) == ["Ada", None]
    new.join("Di")
    assert new.view()["status"] == "playing"


def test_a_player_may_host_only_once_the_host_has_been_away(api, later):
    table, offer = three(api), {"type": "host", "seat": 1}
    for _ in range(3):  # a host who only watches is there
        later(AWAY_SECONDS / 2)
        table.view(0)
        assert offer not in table.view(1)["interventions"]
    body(table.intervene("pause"))
    later(AWAY_SECONDS + 1)
    assert table.view(1)["interventions"] == [offer] and not table.view()["interventions"]
    assert refused(table.intervene("host", 2, by=1)) == (403, "not_host")
    view = body(table.intervene("host", 1, by=1))
    assert view["host"] and (view["moves"][-1]["type"], view["moves"][-1]["seat"]) == ("host", 1)
    assert refused(table.intervene("host", 2, by=2)) == (403, "not_host")
    body(table.intervene("resume", by=1))
    assert table.view(0)["host"]
    body(table.intervene("end_now", by=1))
    record = body(api.get(f"{table.path}/record"))
    assert body(api.post("/v1/records/replay", json=record)) == table.view()["result"]


def test_nobody_hosts_who_has_left_or_whose_game_is_over(make_client, later):
    api = make_client()
    playing, over = three(api), ended(api)
    body(playing.intervene("remove", 1))
    later(AWAY_SECONDS + 1)
    assert refused(playing.intervene("host", 1, by=1)) == (422, "invalid_seat")
    assert refused(over.intervene("host", 1, by=1)) == (422, "game_over")
    assert playing.view(1)["interventions"] == over.view(1)["interventions"] == []


def test_a_rematch_starts_without_a_host_who_has_gone(make_client, later):
    table = ended(make_client())
    new = next_table(table, [body(opt_in(table, seat)) for seat in (1, 2)][-1])
    later(AWAY_SECONDS + 1)
    body(new.intervene("host", 0, by=1))
    view = body(table.api.post(f"{new.path}/start", headers=table.headers(1)))
    assert (names(view), sorted(view["order"])) == (["Ben", "Cy", None], [0, 1])
    assert refused(opt_in(table, 0)) == (409, "table_full")


@pytest.mark.parametrize("fate", ["deleted", "expired", "finished", "abandoned"])
def test_a_rematch_that_has_come_to_nothing_makes_way_for_another(make_client, later, fate):
    table = ended(api := make_client())
    new = next_table(table, [body(opt_in(table, seat)) for seat in (0, 1)][-1])
    body(api.post(f"{new.path}/start", headers=table.headers(0)))
    assert refused(opt_in(table, 2)) == (409, "table_full")
    if fate == "deleted":
        api.delete(new.path, headers=table.headers(0))
        assert table.view()["rematch"] is None
    elif fate == "expired":
        api.services.hosting.store.remove_untouched(float("inf"), finished=False)
    elif fate == "finished":
        body(new.intervene("end_now"))
    else:
        later(AWAY_SECONDS + 1)
    another = body(opt_in(table, 2))["id"]
    assert another not in new.path and table.view()["rematch"] == another
    assert body(opt_in(table, 0))["id"] == another


def test_deleting_a_game_deletes_every_rematch_that_came_of_it(api):
    first = Table(api, "solitaire")
    tables = [first]
    for old in (0, 1, 0):  # the second game is over by the time the first is played again
        if not tables[old].view()["result"]:
            tables[old].move("end")
        tables.append(next_table(first, body(opt_in(tables[old], 0))))
    other = Table(api, "solitaire")
    assert len({table.path for table in tables}) == 4
    assert api.delete(first.path, headers=first.headers(0)).status_code == 204
    assert [api.get(table.path).status_code for table in (*tables, other)] == [404] * 4 + [200]


def test_a_player_renames_only_themselves(client):
    def rename(table, by, **request):
        return client.post(f"{table.path}/name", json=request, headers=table.headers(by))

    table = ended(client, 2)
    assert names(body(rename(table, 1, name="ada"))) == ["Ada", "ada (2)", "Cy"]
    assert refused(rename(table, 0, name="Dunce", seat=1)) == (422, "invalid_seat")
    assert refused(rename(table, 2, name="Rude")) == (403, "not_playing")
    shared = Table(client, "pass_and_play", players=[ADA, {"bot": "easy"}])
    assert names(body(rename(shared, 0, name="Zoë", seat=0))) == ["Zoë", "Easy bot"]
    assert refused(rename(shared, 0, name="Zoë", seat=1)) == (422, "invalid_seat")
    record = body(client.get(f"{table.path}/record"))
    assert body(client.post("/v1/records/replay", json=record)) == table.view()["result"]
    record["events"][-1]["move"]["seat"] = 9
    assert refused(client.post("/v1/records/replay", json=record)) == (422, "invalid_record")


@pytest.mark.parametrize(
    "name", ["", "  ", "\u3164", "\u2800\u2800", "\uffa0\u200b", "\u115f\u1160", "\ufe0f", "\u0301"]
)
def test_a_name_that_nobody_can_see_is_refused_in_plain_words(client, name):
    problem = body(Table(client, players=[ADA, OPEN]).ask_to_join(name), 422)
    assert (problem["code"], problem["detail"]) == (
        "invalid_name",
        "name: Type a name that others can read.",
    )


def test_invisible_characters_make_no_new_name(client):
    table = Table(client, players=[ADA, OPEN, OPEN, OPEN])
    token = [table.join(name)["token"] for name in ("Ada\u3164", "A\ufe0fda \u2800", "李")][-1]
    assert [name[-3:] for name in names(seen_by(table, token))] == ["Ada", "(2)", "(3)", "李"]
