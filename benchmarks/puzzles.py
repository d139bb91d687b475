"""A set of 20 puzzles on each topic, over HTTP from one worker, with a new seed each time."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import report
from game.puzzles.topics import Topic
from tests.serving import Server
from tests.tables import body

_SEEDS = 15


def _seconds(server: Server, topic: Topic, seed: int) -> float:
    began = time.perf_counter()
    items = body(server.get(f"/v1/puzzles?topic={topic}&seed={seed}&count=20"))["items"]
    assert len(items) == 20
    return time.perf_counter() - began


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data", 1) as server:
        server.post("/v1/hints", json={"rack": ["H"]})  # the search process has to start
        first = _seconds(server, Topic.BRACKETS, 0)
        report("a process's first set, which indexes the word list and the names", first, "s")
        hints = [0.0] * _SEEDS
        for turn in range(_SEEDS):
            began = time.perf_counter()
            body(server.post("/v1/hints", json={"rack": ["H", "H", "O", "C", "N", "Na", "Cl"]}))
            hints[turn] = time.perf_counter() - began
        for topic in Topic:
            spent = [_seconds(server, topic, seed + 1) for seed in range(_SEEDS)]
            median = statistics.median(spent)
            report(f"20 puzzles on {topic}: median", median, "s", most=0.5)
            report("  the slowest", max(spent), "s", most=0.5)
            report("  the median, in requests for hints", median / statistics.median(hints), "×")
