"""HEAD, preconditions, ranges and redirects."""

import sqlite3
from contextlib import closing
from urllib.parse import urljoin

import pytest

from chem.core.substance import HouseRuling
from service.http.app import ROUTES
from service.storage.database import SQLITE_FILE
from tests.cache.mock_pubchem import MockPubChem
from tests.classes import Lesson
from tests.homework import OXIDE, Homework
from tests.tables import Table, refused

KEPT = ["/v1/formulas/H2O", "/openapi.json", "/", "/web/main.js", "/docs"]


def stored(folder):
    with closing(sqlite3.connect(folder / SQLITE_FILE)) as database:
        return [line for line in database.iterdump() if "clock" not in line.partition("(")[0]]


def test_a_head_changes_nothing_at_a_table_or_in_a_class(make_client, tmp_path, later):
    client = make_client()
    shared = Table(client, "pass_and_play", turn_seconds=100)
    online, lesson, turn = Table(client), Lesson(client), shared.view()["turn"]
    later(60)  # long enough for a host's next request to be noted
    before = stored(tmp_path)
    assert client.head(f"{shared.path}?seat={turn}", headers=shared.headers(0)).status_code == 200
    for start, path, headers in (
        ("/v1/games/<game_id>", online.path, online.headers(0)),
        ("/v1/classes/<class_id>", lesson.path, lesson.teacher),
    ):
        for route in ROUTES:
            if route.method == "GET" and route.path.startswith(start):
                reply = client.head(route.path.replace(start, path), headers=headers)
                assert reply.status_code in (200, 404, 409), route.path
    assert client.head(online.path, headers=shared.headers(0)).status_code == 403
    assert stored(tmp_path) == before and not client.services.streams.watched()
    online.view(0)
    assert stored(tmp_path) != before and shared.view(turn)["clock"]["running"]


def test_a_head_withdraws_no_puzzle(make_client, tmp_path):
    client = make_client()
    ada = Homework(client, ["Ada"]).pupils["Ada"]
    request = ada.puzzle(OXIDE).request
    client.services.lexicons.local.set_ruling(HouseRuling("Na2O", 0, False, "Not here"))
    before = stored(tmp_path)
    assert client.head(request.full_path, headers=dict(request.headers)).status_code == 404
    assert stored(tmp_path) == before


@pytest.mark.parametrize("path", ["/v1/formulas/C2H5BrOSe", "/v1/lookup?q=C2H5BrOSe"])
def test_a_head_never_asks_pubchem(make_client, path):
    with MockPubChem({}) as pubchem:
        client = make_client(pubchem=True, pubchem_url=pubchem.url)
        reply = client.head(path)
        assert (reply.status_code, reply.headers["Cache-Control"]) == (200, "no-store")
        assert not pubchem.seen
        assert client.get(path).status_code == 200 and pubchem.seen
        pubchem.shutdown()


@pytest.mark.parametrize("path", KEPT)
def test_preconditions_and_ranges(client, path):
    def get(**headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return client.get(path, headers=named, buffered=True)

    whole = get()
    tag = whole.headers["ETag"]
    assert "no-cache" in whole.headers["Cache-Control"]
    for other in ('"other"', f"W/{tag}"):
        reply = get(If_Match=other)
        assert refused(reply) == (412, "precondition_failed")
        assert reply.headers["Cache-Control"] == "no-store"
    for same in (tag, "*", f'"other", {tag}'):
        assert (get(If_Match=same).status_code, get(If_Match=same).data) == (200, whole.data)
        assert get(If_Match=same, If_None_Match=tag).status_code == 304
    for part in ("bytes=0-3", "bytes=99999999-", "bytes=0-1,4-5", "nonsense"):
        assert (get(Range=part).status_code, get(Range=part).data) == (200, whole.data)
    long_ago = get(If_Unmodified_Since="Thu, 01 Jan 1970 00:00:00 GMT")
    assert long_ago.status_code == (412 if "Last-Modified" in whole.headers else 200)


@pytest.mark.parametrize(
    ("path", "page"), [("/docs/", "/docs"), ("/docs/index.html", "/docs"), ("/web/index.html", "/")]
)
def test_a_redirect_keeps_the_address_that_the_browser_used(client, path, page):
    site = "https://school.example/lab"
    assert urljoin(site + path, client.get(path).location) == site + page
