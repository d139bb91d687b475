"""250 tables of four, every seat with an open stream, each table playing every ten seconds."""

import asyncio
import json
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.inputs import Tiles, drawn
from benchmarks.measuring import children, megabytes, percentile, report
from tests.serving import Server
from tests.tables import Table

_TABLES, _SEATS, _MOVES, _PACE = 250, 4, 4, 10

Json = dict[str, Any]


class _Connection:
    """Just enough HTTP, since a full client would take the cores from the server."""

    def __init__(self, port: int) -> None:
        self._port = port

    async def open(self) -> "_Connection":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def send(self, path: str, body: object = None, token: str = "") -> bytes:
        data = json.dumps(body).encode() if body else b""
        lines = [
            f"{'POST' if body else 'GET'} {path} HTTP/1.1",
            "Host: here",
            f"Content-Length: {len(data)}",
        ]
        lines += [f"Authorization: Bearer {token}"] * bool(token)
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + data)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return head

    async def ask(self, path: str, body: object = None, token: str = "") -> None:
        head = await self.send(path, body, token)
        await self.reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))

    async def next_version(self) -> int:
        await self.reader.readuntil(b"id: ")
        return int(await self.reader.readline())


def _seated(server: Server) -> Table:
    table = Table(server, players=[{"name": "Host"}, *[{"open": True}] * (_SEATS - 1)])
    table.tokens += [table.join(f"Guest {seat}")["token"] for seat in range(1, _SEATS)]
    return table


def _script(table: Table) -> list[tuple[int, Json]]:
    """The tables all have one seed, so one table's moves are legal at the others."""
    moves = []
    for _ in range(_MOVES):
        view = table.mover()
        moves.append((view["seat"], {"version": view["version"], **table.best_move(view)}))
        table.send(view, moves[-1][1]).raise_for_status()
    return moves


async def _stream(port: int, table: Table) -> _Connection:
    stream = await _Connection(port).open()
    await stream.send(f"{table.path}/events")
    return stream


async def _play(
    port: int, table: Table, streams: list[_Connection], script: list[tuple[int, Json]]
) -> list[float]:
    """For each move and other seat, the time from its sending until that seat has its new view."""
    delays: list[float] = []

    async def follow(seat: int, version: int, sent: float) -> None:
        while await streams[seat].next_version() < version:
            pass
        await seats[seat].ask(table.path, token=table.tokens[seat])
        delays.append(time.perf_counter() - sent)

    await asyncio.sleep(random.uniform(0, _PACE))
    seats = [await _Connection(port).open() for _ in streams]
    for mover, move in script:
        sent = time.perf_counter()
        others = (
            follow(seat, move["version"] + 1, sent) for seat in range(_SEATS) if seat != mover
        )
        await asyncio.gather(
            seats[mover].ask(f"{table.path}/moves", move, table.tokens[mover]), *others
        )
        await asyncio.sleep(_PACE)
    return delays


async def _median_verdict(port: int, inputs: Iterator[Tiles]) -> float:
    connection, spent = await _Connection(port).open(), []
    for _ in range(600):
        began = time.perf_counter()
        await connection.ask("/v1/verdicts", {"tiles": next(inputs)})
        spent.append(time.perf_counter() - began)
        await asyncio.sleep(0.025)
    return statistics.median(spent)


async def _search_without_rest(port: int, board: object) -> None:
    connection = await _Connection(port).open()
    while True:
        await connection.ask("/v1/hints", {"board": board, "rack": [*"??CHONS"]})


async def _measure(server: Server, tables: list[Table], rehearsal: Table) -> None:
    port, script, inputs = server.port, _script(rehearsal), drawn(9)
    await asyncio.sleep(5)  # until the search processes have warmed up
    idle = await _median_verdict(port, inputs)
    streams = [[await _stream(port, table) for _ in range(_SEATS)] for table in tables]
    searches = [
        asyncio.create_task(_search_without_rest(port, rehearsal.view()["board"])) for _ in range(2)
    ]
    playing = asyncio.gather(
        *(_play(port, t, s, script) for t, s in zip(tables, streams, strict=True))
    )
    await asyncio.sleep(_PACE)
    busy = await _median_verdict(port, inputs)
    delays = [delay for table in await playing for delay in table]
    assert not any(search.done() for search in searches)

    report(
        f"a move until another seat has its view: median of {len(delays):,}",
        statistics.median(delays) * 1e3,
        "ms",
    )
    report("  99th percentile", percentile(delays, 0.99) * 1e3, "ms", most=250)
    report("the median verdict on an idle server", idle * 1e3, "ms")
    report("  with these tables and two clients searching for hints", busy / idle, "×", most=2)
    report("the larger worker", max(map(megabytes, children(server.pid))), "MB", most=200)


def run() -> None:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        rehearsal, *tables = (_seated(server) for _ in range(_TABLES + 1))
        asyncio.run(_measure(server, tables, rehearsal))
