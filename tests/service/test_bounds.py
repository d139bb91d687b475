"""No request, and no stored game, may stall or spoil the others."""

import json
import sqlite3
import threading
import time
import tracemalloc
from contextlib import closing

import pytest
from pydantic import BaseModel

from molscrabble.records.stored import StoredEvent, StoredSetup
from service.http.app import ROUTES
from service.pool.queue import FairQueue
from service.problems import ProblemError
from service.storage.database import SQLITE_FILE
from tests.classes import Lesson
from tests.tables import Table, body, eventually, refused

REQUESTS = {model for route in ROUTES for model in (route.body, route.query) if model}


def unbounded(schema, path=""):
    if isinstance(schema, dict):
        is_map = schema.get("additionalProperties") not in (None, False)
        if (schema.get("type") == "array" and "maxItems" not in schema) or (
            is_map and "maxProperties" not in schema
        ):
            yield path
        for key, value in schema.items():
            yield from unbounded(value, f"{path}/{key}")
    elif isinstance(schema, list):
        for value in schema:
            yield from unbounded(value, path)


def test_every_list_and_map_of_every_request_is_bounded():
    class Careless(BaseModel):
        rows: list[dict[str, int]]

    assert len(list(unbounded(Careless.model_json_schema()))) == 2
    for model in (*REQUESTS, StoredSetup, StoredEvent):  # a record's parts are opaque in its own
        assert not list(unbounded(model.model_json_schema())), model


def record_with(event):
    return {"format": 1, "setup": {}, "events": [event], "scores": []}


HUGE = {
    "formulas": ("/v1/records/replay", lambda: record_with({"play": {"formulas": [{}] * 340_000}})),
    "tiles": ("/v1/records/replay", lambda: record_with({"move": {"tiles": [0] * 500_000}})),
    "values": ("/v1/hints", lambda: {"rules": {"tile_values": dict.fromkeys(range(95_000), 0)}}),
    "fields": ("/v1/verdicts", lambda: dict.fromkeys(range(105_000), 0)),
    "items": ("/v1/notebooks/render", lambda: {"items": [{"tiles": [0] * 256}] * 200}),
}


def huge(kind):
    return json.dumps(HUGE[kind][1](), separators=(",", ":"))


@pytest.mark.parametrize("kind", HUGE)
def test_a_huge_request_is_refused_in_little_memory(client, kind):
    path, data = HUGE[kind][0], huge(kind)
    client.post(path, json={})
    tracemalloc.start()
    response = client.post(path, data=data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert response.status_code == 422 and peak < 100e6


def test_whoever_has_had_least_goes_next():
    queue, order, threads = FairQueue(1), [], []

    def job(sharer):
        with queue.turn(sharer):
            order.append(sharer)
            time.sleep(0.01)

    with queue.turn("greedy"):
        for sharer in ("greedy", "greedy", "greedy", "table", "pupil"):
            threads.append(threading.Thread(target=job, args=[sharer]))
            threads[-1].start()
            eventually(lambda: queue.length == len(threads))
    for thread in threads:
        thread.join()
    assert set(order[:2]) == {"table", "pupil"} and order[2:] == ["greedy"] * 3


def test_one_client_cannot_fill_the_queue():
    queue, outcomes = FairQueue(1), []

    def job(sharer):
        try:
            with queue.turn(sharer):
                outcomes.append(sharer)
        except ProblemError:
            outcomes.append("busy")

    threads = [threading.Thread(target=job, args=[s]) for s in (*["greedy"] * 70, "pupil")]
    with queue.turn("first"):
        for thread in threads:
            thread.start()
        eventually(lambda: queue.length + len(outcomes) == len(threads))
    for thread in threads:
        thread.join()
    assert (outcomes.count("busy"), outcomes.count("pupil")) == (6, 1)


def test_a_large_sketch_comes_from_the_pool(make_client):
    client, jobs = make_client(), []
    run = client.services.pool.run
    client.services.pool.run = lambda *given: jobs.append(given) or run(*given)
    assert client.get("/v1/formulas/H2O/sketch.png").status_code == 200 and not jobs
    assert client.get("/v1/formulas/C40H82/sketch.png?mode=theory").data.startswith(b"\x89PNG")
    assert refused(client.get("/v1/formulas/C40H83/sketch.png")) == (422, "no_structure")
    assert len(jobs) == 2


DAMAGE = [
    "UPDATE events SET event = 'garbage' WHERE game_id = ? AND version = 1",
    "UPDATE events SET event = replace(event, '\"draws\":[[', '\"draws\":[[9') WHERE game_id = ?",
    "DELETE FROM events WHERE game_id = ? AND version = 1",
    "UPDATE games SET setup = '{}' WHERE id = ?",
]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_spoils_no_other(make_client, tmp_path, damage):
    before = make_client()
    hurt, whole, lesson = Table(before), Table(before), Lesson(before, ("Ada", "Ben", "Cy", "Di"))
    body(lesson.act("start"))
    with closing(sqlite3.connect(next(tmp_path.rglob(SQLITE_FILE)))) as database, database:
        for path in (hurt.path, lesson.pupils["Ada"].path):
            database.execute(damage, [path.rpartition("/")[2]])
    client = whole.api = lesson.api = make_client()
    assert refused(client.get(hurt.path)) == (409, "damaged_game")
    whole.move("pass")
    assert [table["paused"] for table in body(lesson.act("pause"))["tables"]] == [False, True]
    assert [pupil["name"] for pupil in lesson.report()["pupils"]] == ["Cy", "Di"]
    assert client.delete(hurt.path, headers=hurt.headers(0)).status_code == 204


def test_newcomers_never_overtake_one_who_has_had_as_little():
    queue, order = FairQueue(1), []

    def job(sharer):
        with queue.turn(sharer):
            order.append(sharer)

    threads = [threading.Thread(target=job, args=(sharer,)) for sharer in "abcd"]
    with queue.turn("busy"):
        for waiting, thread in enumerate(threads, 1):
            thread.start()
            eventually(lambda waiting=waiting: queue.length == waiting)
    for thread in threads:
        thread.join()
    assert order == [*"abcd"]


@pytest.mark.parametrize("tiles", [["C"] * 20 + ["H"] * 42, ["Ba", "Ce", "N"] * 21, ["He"] * 61])
def test_a_long_row_of_tiles_gets_the_same_verdict_from_the_pool(client, monkeypatch, tiles):
    asked = {"tiles": tiles, "mode": "theory"}
    from_pool = body(client.post("/v1/verdicts", json=asked))
    monkeypatch.setattr("service.api.verdicts.QUICK_ATOMS", len(tiles))
    assert body(client.post("/v1/verdicts", json=asked)) == from_pool
