"""How soon a deleted name leaves the disk, and what that costs the tables that play meanwhile."""

import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.measuring import report
from service.storage.database import SQLITE_FILE
from tests.disk import on_disk, read_by_another_program
from tests.serving import Server
from tests.tables import Table, swap

_PLAYERS, _SECONDS = 4, 12
_FILLED = 12 << 20  # bytes; with the moves, near the most that is rewritten while tables play


def _fill(file: Path) -> None:
    """Copies the events of the only game, until the file is large."""
    with closing(sqlite3.connect(file)) as database, database:
        while (pages := database.execute("PRAGMA page_count").fetchone()[0]) * 4096 < _FILLED:
            game = "SELECT ?, NULL, setup, version, 1, NULL, touched_at, NULL FROM games LIMIT 1"
            database.execute(f"INSERT INTO games {game}", (pages,))
            events = "SELECT ?, version, event, verdicts, NULL, NULL FROM events"
            first = "WHERE game_id = (SELECT id FROM games WHERE rowid = 1)"
            database.execute(f"INSERT INTO events {events} {first}", (pages,))


def _slowest_move(server: Server, stop: threading.Event) -> float:
    table, slowest = Table(server), 0.0
    while not stop.wait(0.1):
        if (view := table.mover())["status"] == "finished":
            table = Table(server)
            continue
        began = time.perf_counter()
        table.send(view, swap(view)).raise_for_status()
        slowest = max(slowest, time.perf_counter() - began)
    return slowest


@contextmanager
def _playing(server: Server, what: str) -> Iterator[None]:
    stop = threading.Event()
    with ThreadPoolExecutor(_PLAYERS) as pool:
        players = [pool.submit(_slowest_move, server, stop) for _ in range(_PLAYERS)]
        try:
            yield
        finally:
            stop.set()
    report(f"the slowest move {what}", max(each.result() for each in players) * 1e3, "ms")


def _delete(server: Server, name: str) -> None:
    table = Table(server, names=(name, "Ben"))
    server.delete(table.path, headers=table.headers(0)).raise_for_status()


def _wait_until_gone(server: Server, name: str, since: str) -> None:
    began = time.perf_counter()
    while on_disk(server.data_dir, name) and time.perf_counter() - began < 600:
        time.sleep(0.25)
    report(f"a name is in no file, after {since}", time.perf_counter() - began, "s", most=60)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with (server := Server(Path(folder) / "data", warm_up=0)):
            Table(server).finish()
        _fill(file := server.data_dir / SQLITE_FILE)
        with server:
            with _playing(server, "with no deletion"):
                time.sleep(_SECONDS)
            with _playing(server, "with a deletion, which rewrites the file"):
                _delete(server, "Quentin")
                _wait_until_gone(server, "Quentin", "its deletion")
                time.sleep(_SECONDS)
            with _playing(server, "with a deletion while another program reads"):
                with read_by_another_program(file):
                    _delete(server, "Xiomara")
                    time.sleep(_SECONDS)
                _wait_until_gone(server, "Xiomara", "that reader left")
        report("the file", file.stat().st_size / 1e6, "MB")
