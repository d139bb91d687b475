"""A real server on each database."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.serving import Server
from tests.tables import Table, body, next_version, swap


def race(table, **headers):
    view, together = table.mover(), threading.Barrier(50)

    def send(_):
        together.wait()
        return table.send(view, swap(view), **headers)

    with ThreadPoolExecutor(50) as pool:
        answers = list(pool.map(send, range(50)))
    assert table.view()["version"] == view["version"] + 1
    return answers


def test_50_racing_copies_of_a_move_apply_once(tmp_path, storage):
    with Server(tmp_path / "data", **storage) as server:
        table = Table(server)
        assert Counter(answer.status_code for answer in race(table)) == {200: 1, 409: 49}
        first, *others = map(body, race(table, Idempotency_Key="once"))
        assert all(other == first for other in others)


def test_20_kills_lose_no_acknowledged_move(tmp_path, storage):
    server, chance = Server(tmp_path / "data", **storage), random.Random(5)
    with server:
        table = Table(server)
        for _ in range(3):
            table.play()
        for _ in range(20):
            killer = threading.Timer(chance.uniform(0, 0.08), server.kill)
            view = table.mover()
            acknowledged = body(table.send(view, swap(view)))
            killer.start()
            with pytest.raises(requests.RequestException):
                while True:
                    view = table.mover()
                    acknowledged = body(table.send(view, swap(view)))
            killer.join()
            server.launch().wait()
            found = table.view(acknowledged["seat"])
            # One more move may have been stored, and its answer cut off.
            assert found["version"] - acknowledged["version"] in (0, 1)
            assert found["moves"][: len(acknowledged["moves"])] == acknowledged["moves"]
            assert (found["rack"], found["board"]) == (acknowledged["rack"], acknowledged["board"])


def test_replicas_that_start_together_serve_the_same_table(tmp_path, storage):
    one, two = (Server(tmp_path / "data", **storage).launch() for _ in range(2))
    try:
        assert [server.wait().get("/readyz").status_code for server in (one, two)] == [200, 200]
        table = Table(one)
        with two.get(f"{table.path}/events", stream=True) as stream:
            lines = stream.iter_lines(1)
            assert next_version(lines) == 1
            moved = table.play()
            assert next_version(lines) == moved["version"]
        table.api = two
        assert table.view(moved["seat"])["rack"] == moved["rack"]
        assert '"error"' not in one.log.read_text() + two.log.read_text()
    finally:
        one.stop()
        two.stop()
