"""What one worker still does for others, beside huge requests, heavy hints and hard bots."""

import itertools
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.measuring import children, megabytes, percentile, report
from tests.service.test_bounds import HUGE, huge
from tests.serving import Server
from tests.tables import Table, body

_SECONDS, _HEAVY_CLIENTS, _BOT_TABLES = 25, 8, 30
_BOARD = [
    {"row": row, "col": col, "symbol": "CHON"[(row + col) % 4]}
    for row in range(1, 15, 3)
    for col in range(1, 15, 2)
]
_HEAVY = {"board": _BOARD, "rack": [*"????CHO"], "limit": 50}


def _huge_requests(server: Server) -> None:
    [worker] = children(server.pid)[:1]
    slowest, before = 0.0, megabytes(worker)
    for kind, (path, _) in HUGE.items():
        data = huge(kind)
        server.post(path, json={})  # a schema is built when it is first used
        began = time.perf_counter()
        assert server.post(path, data=data).status_code == 422
        slowest = max(slowest, time.perf_counter() - began)
    report("the slowest refusal of a huge request", slowest, "s", most=0.2)
    report("  the worker's growth", megabytes(worker) - before, "MB")


def _beside_large_formulas(server: Server) -> None:
    """Times plain verdicts while another client asks about one large invention after another."""

    def look_up() -> None:
        for metal in ("Ba", "Sr", "Ca", "Mg"):
            body(server.get(f"/v1/formulas/({metal}CeN)84?mode=theory"))
            tiles = [metal, "La", "N"] * 84
            body(server.post("/v1/verdicts", json={"tiles": tiles, "mode": "theory"}))

    def plain() -> float:
        began = time.perf_counter()
        body(server.post("/v1/verdicts", json={"tiles": ["H", "H", "O"]}))
        return time.perf_counter() - began

    plain()
    with ThreadPoolExecutor(1) as other:
        looking, spent = other.submit(look_up), [plain()]
        while not looking.done():
            time.sleep(0.01)
            spent.append(plain())
        looking.result()
    what = f"a plain verdict beside (BaCeN)84 in Theory Mode: slowest of {len(spent)}"
    report(what, 1000 * max(spent), "ms", most=20)


def light_hints(server: Server, seconds: float) -> list[float]:
    spent, end = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        assert body(server.post("/v1/hints", json={"rack": [*"HHOCNSF"]}))["plays"]
        spent.append(time.perf_counter() - began)
        time.sleep(0.1)
    return spent


def _ask_heavily(server: Server, done: threading.Event) -> None:
    while not done.is_set():
        body(server.post("/v1/hints", json=_HEAVY))


def _wait_for_bots(table: Table, done: threading.Event) -> list[float]:
    """A person exchanges a tile as soon as the hard bot has replied."""
    waits: list[float] = []
    since = None
    with table.api.get(f"{table.path}/events", stream=True) as stream:
        for _ in (line for line in stream.iter_lines(1) if line.startswith(b"id: ")):
            view: dict[str, Any] = table.view(0)
            if done.is_set() or view["bag"]["size"] < 8:
                break
            if view["turn"] == 0:
                waits += [time.perf_counter() - since] if since else []
                time.sleep(1)
                since = time.perf_counter()
                body(table.send(view, {"type": "exchange", "tiles": view["rack"][:1]}))
    return waits


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data", 1) as server:
        _huge_requests(server)
        light_hints(server, 0.1)  # the search process has to start
        time.sleep(3)  # and the names have to be indexed
        _beside_large_formulas(server)
        report(
            "a light hint, alone: 95th percentile", percentile(light_hints(server, 3), 0.95), "s"
        )
        with ThreadPoolExecutor(_BOT_TABLES) as clients:
            done = threading.Event()
            heavy = [clients.submit(_ask_heavily, server, done) for _ in range(_HEAVY_CLIENTS)]
            spent = light_hints(server, _SECONDS)
            done.set()
            for client in heavy:
                client.result()
            report(
                f"  beside {_HEAVY_CLIENTS} clients of heavy hints",
                percentile(spent, 0.95),
                "s",
                most=2,
            )

            done, players = threading.Event(), [{"name": "Ada"}, {"bot": "hard"}]
            tables = [Table(server, players=players, seed=seed) for seed in range(_BOT_TABLES)]
            playing = [clients.submit(_wait_for_bots, table, done) for table in tables]
            spent = light_hints(server, _SECONDS)
            done.set()
            waits = list(itertools.chain.from_iterable(table.result() for table in playing))
        report(f"  beside {_BOT_TABLES} tables of hard bots", percentile(spent, 0.95), "s", most=2)
        report(
            f"a hard bot's reply there: 95th percentile of {len(waits)}",
            percentile(waits, 0.95),
            "s",
            most=2,
        )
