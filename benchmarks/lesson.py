"""32 pupils on one worker, each taking hints, while the teacher's page follows every move."""

import random
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.measuring import percentile, report
from tests.classes import Lesson, Pupil
from tests.helpers import bearer
from tests.serving import Server
from tests.tables import body, next_version

_TABLES, _SEATS, _TURNS = 8, 4, 24
_THINKING = 1.0, 3.0  # seconds a turn, which is about twenty times a class's pace

_Sent = tuple[float, str, int]  # when a move was sent, its table, and the version that it made


def _play(pupils: list[Pupil]) -> list[_Sent]:
    """Each seat fetches its view after every move, and the mover takes a hint to its end."""
    chance, sent = random.Random(pupils[0].view()["rack"][0]), []
    for _ in range(_TURNS):
        views = {pupil: pupil.view() for pupil in pupils}
        pupil = next((p for p, view in views.items() if view["turn"] == view["seat"]), None)
        if pupil is None:
            break
        for step in (1, 2, 3):
            time.sleep(chance.uniform(*_THINKING) / 3)
            asked = pupil.api.post(
                f"{pupil.path}/hints", json={"step": step}, headers=bearer(pupil.token)
            )
            if not (hint := body(asked))["exists"]:
                break
        move = (
            {"type": "play", "placements": hint["play"]["placements"]}
            if hint["play"]
            else {"type": "exchange", "tiles": views[pupil]["rack"][:4]}
        )
        began = time.perf_counter()
        after = body(pupil.send(hint, move))
        sent.append((began, after["id"], after["version"]))
    return sent


def _follow(lesson: Lesson, seen: list[tuple[float, dict[str, int]]]) -> None:
    """As the page does: one stream, and a fresh view for each version that it has not got."""
    with lesson.api.get(f"{lesson.path}/events", stream=True) as stream:
        lines, view = stream.iter_lines(1), lesson.view()
        while view["status"] != "finished":
            if next_version(lines) > view["version"]:
                view = lesson.view()
                seen.append((time.perf_counter(), {t["id"]: t["version"] for t in view["tables"]}))


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data", 1) as server:
        server.post("/v1/hints", json={"rack": ["H"]})  # the search process has to start
        options = {
            "tables": _TABLES,
            "seats": _SEATS,
            "word_list": "school",
            "variants": ["junior"],
        }
        lesson = Lesson(server, [f"Pupil {n}" for n in range(_TABLES * _SEATS)], **options)
        body(lesson.act("start"))
        seen: list[tuple[float, dict[str, int]]] = []
        teacher = threading.Thread(target=_follow, args=(lesson, seen))
        teacher.start()
        pupils = list(lesson.pupils.values())
        with ThreadPoolExecutor(_TABLES) as tables:
            played = tables.map(
                _play, (pupils[n : n + _SEATS] for n in range(0, len(pupils), _SEATS))
            )
            moves = [move for table in played for move in table]
        body(lesson.act("end"))
        teacher.join()
        hints = sum(pupil["hints"] for pupil in lesson.report()["pupils"])
    delays = [
        next(at for at, versions in seen if versions[table] >= version) - sent
        for sent, table, version in moves
    ]
    what = f"a move until the teacher's page has it: median of {len(delays)}, with {hints} hints"
    report(what, statistics.median(delays) * 1e3, "ms")
    report("  99th percentile", percentile(delays, 0.99) * 1e3, "ms", most=1000)
