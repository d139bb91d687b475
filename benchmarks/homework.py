"""32 pupils behind one address, who all press Check at once, on one worker."""

import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.measuring import percentile, report
from tests.classes import across
from tests.homework import Homework, Worker
from tests.serving import Server
from tests.tables import body

_PUPILS, _PUZZLES = 32, 10
_MAKING = ["binary_salts", "brackets", "roman_numerals", "acids", "organic"]


def _work(pupil: Worker, solutions: dict[str, object], together: threading.Barrier) -> list[float]:
    """A wrong attempt at each puzzle, and then the right one. Returns the seconds for each."""
    spent: list[float] = []
    for place in range(_PUZZLES):
        puzzle = body(pupil.api.get(f"{pupil.path}/puzzle?place={place}", headers=pupil.headers))
        right = solutions[str([puzzle["task"], puzzle["board"], puzzle["rack"]])]
        wrong = across(puzzle["rack"][:1] * 2) if puzzle["name"] else []
        for placements in (wrong, right):
            together.wait(60)
            began = time.perf_counter()
            result = body(pupil.send(place, placements, f"{place} {len(spent)}"))
            spent.append(time.perf_counter() - began)
        assert result["solved"]
    return spent


def _measure(server: Server, what: str, topics: list[str]) -> None:
    count, solutions, ids = _PUZZLES // len(topics), {}, []
    for topic in topics:
        for puzzle in body(server.get(f"/v1/puzzles?topic={topic}&count={count}"))["items"]:
            solution = body(server.get(f"/v1/puzzles/{puzzle['id']}/solution"))
            solutions[str([puzzle["task"], puzzle["board"], puzzle["rack"]])] = solution[
                "placements"
            ]
            ids.append(puzzle["id"])
    homework = Homework(server, [f"Pupil {n}" for n in range(_PUPILS)], puzzles=ids)
    together = threading.Barrier(_PUPILS)
    with ThreadPoolExecutor(_PUPILS) as pool:
        each = pool.map(lambda pupil: _work(pupil, solutions, together), homework.pupils.values())
        spent = [seconds for own in each for seconds in own]
    line = f"{_PUPILS} attempts at once, {what}: median of {len(spent)}"
    report(line, statistics.median(spent) * 1e3, "ms")
    report("  99th percentile", percentile(spent, 0.99) * 1e3, "ms", most=1000)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data", 1) as server:
        _measure(server, "making substances", _MAKING)
        _measure(server, "finding the best play", ["best_play"])
