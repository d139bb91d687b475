"""Logs, metrics, proxies, and what happens when storage fails."""

import json
import multiprocessing
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.pool.processes import Pool
from service.problems import ProblemError
from tests.serving import WINDOWS, Server, free_port
from tests.tables import Table, body, eventually, refused, swap

WATER = {"tiles": ["H", "H", "O"]}


def test_logs_are_json_with_request_ids_and_no_secrets(tmp_path):
    with Server(tmp_path / "data") as server:
        table = Table(server)
        table.play()
        assert (
            server.get("/healthz", headers={"X-Request-Id": "mine-1"}).headers["X-Request-Id"]
            == "mine-1"
        )
    text = server.log.read_text()
    lines = [json.loads(line) for line in text.splitlines()[1:]]
    assert [line["route"] for line in lines if line.get("request_id") == "mine-1"] == ["/healthz"]
    assert not any(secret in text for secret in (*table.tokens, table.code, table.path))
    stored = b"".join(path.read_bytes() for path in server.data_dir.iterdir())
    assert table.code.encode() in stored and not any(
        token.encode() in stored for token in table.tokens
    )


def test_metrics_add_up_across_workers(tmp_path):
    def counted():
        samples = (
            s
            for f in text_string_to_metric_families(server.get("/metrics").text)
            for s in f.samples
        )
        wanted = ("molscrabble_requests_total", "molscrabble_request_seconds_count")
        return [
            s.value for s in samples if s.name in wanted and s.labels["route"] == "/v1/verdicts"
        ]

    with Server(tmp_path / "data", workers=3) as server, ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda _: server.post("/v1/verdicts", json=WATER).ok, range(200)))
        assert [counted() for _ in range(6)] == [[200, 200]] * 6


def test_links_and_addresses_follow_a_trusted_proxy_only(make_client):
    headers = {
        f"X-Forwarded-{k}": v
        for k, v in {"Proto": "https", "Host": "school.example", "Prefix": "/lab"}.items()
    }
    online = {"kind": "online", "players": [{"name": "Ada"}, {"open": True}]}
    behind, direct = make_client(proxies=1, table_limit=1), make_client()

    def create(client, address):
        return client.post("/v1/games", json=online, headers=headers | {"X-Forwarded-For": address})

    assert (
        create(behind, "192.0.2.1")
        .json["invitation"]
        .startswith("https://school.example/lab/#/join/")
    )
    assert create(behind, "192.0.2.2").status_code == 201  # another client, with a limit of its own
    assert create(direct, "192.0.2.1").json["invitation"].startswith("http://localhost/#/join/")
    for client, root in ((behind, "/lab/v1/"), (direct, "/v1/")):
        assert (
            client.post("/v1/verdicts", json=WATER, headers=headers)
            .json["structure"]["sketch"]
            .startswith(root)
        )


def test_cors_is_open_until_narrowed(client, make_client):
    def allowed(client, origin):
        return client.options("/v1/verdicts", headers={"Origin": origin}).headers.get(
            "Access-Control-Allow-Origin"
        )

    narrow = make_client(cors_origins="https://a.example, https://b.example/")
    assert allowed(client, "https://c.example") == "*"
    assert [allowed(narrow, f"https://{name}.example") for name in "bc"] == [
        "https://b.example",
        None,
    ]


def test_a_lost_database_stops_only_the_tables(tmp_path, postgres):
    with Server(tmp_path / "data", database_url=postgres.new_database()) as server:
        table = Table(server)
        before = table.play()
        postgres.stop()
        try:
            for path in (table.path, "/readyz"):
                assert refused(server.get(path)) == (503, "database_unavailable")
            assert body(server.post("/v1/verdicts", json=WATER))["valid"]
        finally:
            postgres.start()
        assert table.play()["version"] == before["version"] + 1
    assert "hunter2" not in server.log.read_text()


def test_a_frozen_database_gives_the_503_and_is_used_again(make_client, postgres):
    client = make_client(database_url=postgres.new_database())
    table = Table(client)
    view = table.mover()
    asks = [lambda: table.send(view, swap(view)), lambda: client.get(table.path)] * 10
    with ThreadPoolExecutor(21) as threads, postgres.frozen():
        answers = threads.map(lambda ask: ask(), [*asks, lambda: client.get("/readyz")], timeout=60)
        assert body(client.post("/v1/verdicts", json=WATER))["valid"]
        assert set(map(refused, answers)) == {(503, "database_unavailable")}
    assert body(table.send(view, swap(view)))["version"] == view["version"] + 1


def test_a_database_that_freezes_in_a_transaction_applies_none_of_it(make_client, postgres):
    client = make_client(database_url=postgres.new_database())
    table = Table(client)
    with (
        pytest.raises(ProblemError),
        ExitStack() as until_the_end,
        client.services.hosting.database.writing() as connection,
    ):
        connection.exec_driver_sql("DELETE FROM games")
        until_the_end.enter_context(postgres.frozen())
        connection.exec_driver_sql("SELECT 1")
    assert table.view()["status"] == "playing"


def test_a_lock_that_is_never_released_gives_the_503(make_client, storage, tmp_path):
    table = Table(make_client(**storage))
    view = table.mover()
    url = storage.get("database_url")
    other = psycopg.connect(url) if url else sqlite3.connect(tmp_path / "games.sqlite3")
    with closing(other):
        other.execute("UPDATE games SET version = version")
        assert refused(table.send(view, swap(view))) == (503, "database_unavailable")
    assert body(table.send(view, swap(view)))["version"] == view["version"] + 1


def test_sqlite_is_told_to_reach_the_disk(make_client):
    with make_client().services.hosting.database.reading() as connection:
        told = [
            connection.exec_driver_sql(f"PRAGMA {p}").scalar() for p in ("synchronous", "fullfsync")
        ]
    assert told == [2, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_full_disk_refuses_moves_until_there_is_room(tmp_path, molscrabble):
    with Server(tmp_path / "data", workers=1) as server:
        assert server.get("/readyz").ok and not molscrabble("backup", tmp_path / "saved").returncode
        table = Table(server)
        view = table.mover()
        (worker,) = psutil.Process(server.pid).children()
        worker.rlimit(psutil.RLIMIT_FSIZE, (0, -1))  # now it can write to no file
        assert "disk" in body(server.get("/readyz"), 503)["detail"]
        assert refused(table.send(view, swap(view))) == (503, "database_unavailable")
        assert body(server.post("/v1/verdicts", json=WATER))["valid"]
        assert "stop the service first" in molscrabble("restore", tmp_path / "saved").stderr
        worker.rlimit(psutil.RLIMIT_FSIZE, (-1, -1))
        assert server.get("/readyz").ok
        assert body(table.send(view, swap(view)))["version"] == view["version"] + 1


def test_a_damaged_games_file_is_named_and_mended_without_a_restart(make_client, tmp_path):
    client, file = make_client(), tmp_path / "games.sqlite3"
    file.write_bytes(b"not a database" * 100)
    assert "not a database" in body(client.get("/readyz"), 503)["detail"]
    file.unlink()
    assert Table(client).view()["status"] == "playing"


@pytest.mark.skipif(WINDOWS, reason="an open file can't be moved there")
def test_a_deleted_games_file_takes_no_move_into_the_void(make_client, tmp_path):
    table = Table(make_client())
    view = table.mover()
    (tmp_path / "games.sqlite3").rename(tmp_path / "elsewhere")
    assert refused(table.send(view, swap(view))) == (503, "database_unavailable")
    (tmp_path / "elsewhere").rename(tmp_path / "games.sqlite3")
    assert body(table.send(view, swap(view)))["version"] == view["version"] + 1


def test_a_newer_format_is_left_alone(make_client, tmp_path):
    Table(make_client())
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '99'")
    assert "newer release" in body(make_client().get("/readyz"), 503)["detail"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"datadir": "x"}, "is MOLSCRABBLE_DATA_DIR meant?"),
        ({"abandoned_days": "soon"}, "MOLSCRABBLE_ABANDONED_DAYS"),
        ({"database_url": "mysql://me:hunter2@db/x"}, "postgresql://"),
        ({"server": "apache"}, "waitress"),
        ({"tile_set": "missing.toml"}, "missing.toml"),
    ],
)
def test_a_wrong_setting_stops_the_start(molscrabble, settings, words):
    done = molscrabble("serve", "--port", free_port(), **settings)
    assert done.returncode == 2 and words in done.stderr
    assert "Traceback" not in done.stderr and "hunter2" not in done.stderr


def test_a_taken_port_is_named(molscrabble, server):
    assert "--port" in molscrabble("serve", "--port", server.port).stderr


def _long_job(_word_index, started):
    started.touch()
    time.sleep(120)


def test_closing_the_pool_does_not_wait_for_a_job(tmp_path, tile_sets):
    pool, started = Pool(tmp_path, tile_sets, 1), tmp_path / "started"
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(pool.run, "", _long_job, started)
        eventually(started.exists)
        pool.close()
        with pytest.raises(ProblemError):
            waiting.result()


def test_a_killed_search_process_is_replaced(make_client):
    client = make_client()
    others = set(multiprocessing.active_children())
    first = body(client.post("/v1/hints", json={"rack": [*"HHO"]}))
    (process,) = set(multiprocessing.active_children()) - others
    process.kill()
    eventually(lambda: not process.is_alive())
    assert body(client.post("/v1/hints", json={"rack": [*"HHO"]})) == first
