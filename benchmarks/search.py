"""How long a search by name takes, and the first one of a process."""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import percentile, report, seconds_each
from cache.shipped.everyday import everyday_names
from cache.shipped.lexicon import ShippedLexicon
from molscrabble import Referee
from tests.serving import Server

_FIRST = "sodium clorate"  # a misspelling, for which every index is needed
_FRESH_PROCESS = f"""
import time
from molscrabble import Referee
began = time.process_time()
referee = Referee()
made = time.process_time()
assert referee.find({_FIRST!r})
print(made - began, time.process_time() - made)
"""


def _queries() -> dict[str, list[str]]:
    chance = random.Random(1)
    names = chance.sample(ShippedLexicon().names.familiar, 300)
    return {
        "whole names": names[:100],
        "everyday names": chance.sample([row.name for row in everyday_names().values()], 100),
        "beginnings": [name[: chance.randint(3, 8)] for name in names[100:200]],
        "misspellings": [name[:3] + name[4:] for name in names[200:]],
    }


def _first_in_a_process() -> list[float]:
    printed = subprocess.check_output([sys.executable, "-c", _FRESH_PROCESS], text=True)
    return [float(figure) for figure in printed.split()]


def _first_in_a_server() -> float:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), workers=1) as server:
        began = time.perf_counter()
        server.get("/v1/substances", params={"q": _FIRST}).raise_for_status()
        return time.perf_counter() - began


def run() -> None:
    making, first = map(
        statistics.median, zip(*(_first_in_a_process() for _ in range(5)), strict=True)
    )
    report("making the first Referee of a process", making, "s")
    report("its first search", first, "s", most=0.3)
    waits = [_first_in_a_server() for _ in range(3)]
    report("the first search of a server", statistics.median(waits), "s", most=0.3)

    referee = Referee()
    referee.find(_FIRST)
    spent = {kind: seconds_each(referee.find, texts) for kind, texts in _queries().items()}
    every = [seconds for times in spent.values() for seconds in times]
    report("a search, median", statistics.median(every) * 1000, "ms", most=20)
    report("  99th percentile", percentile(every, 0.99) * 1000, "ms")
    for kind, times in spent.items():
        report(f"  {kind}, median", statistics.median(times) * 1000, "ms")
