"""What ten times the tiles, batch, stored games or lexicon costs, and memory over many games.

`python -m benchmarks.growth MINUTES` only plays the games, for as long as is asked.
"""

import itertools
import json
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from pydantic_core import to_json

from benchmarks.inputs import TILE_SETS, drawn
from benchmarks.measuring import children, forget, megabytes, report
from cache.local.layered import LayeredLexicon
from cache.shipped.lexicon import LEXICON_FILE, ShippedLexicon
from chem.bonding.valency import can_bond
from chem.core.formula import from_tiles
from molscrabble.answers import Answers
from molscrabble.messages.verdicts import VerdictRequest
from service.http.app import create_app
from service.services import Services
from service.settings import Settings
from tests.serving import Server
from tests.tables import Table, swap

Job = Callable[[], object]

_MINUTES, _PLAYERS, _READINGS = 4, 8, 10
_RULES = [
    {"mode": mode, "variants": variants}
    for variants in ([], ["junior"], ["organic"], ["ions", "biology"])
    for mode in ("standard", "theory")
]


def _cost(job: Job) -> tuple[float, int]:
    """The least time of three, and the peak of Python's own memory."""
    spent = []
    for _ in range(3):
        forget()
        began = time.process_time()
        job()
        spent.append(time.process_time() - began)
    forget()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(spent), peak


def _compare(what: str, small: Job, large: Job, needs: int) -> None:
    """`needs` is the growth of the job itself. Half as much again is allowed for noise."""
    for measure, few, many in zip(("time", "memory"), _cost(small), _cost(large), strict=True):
        report(f"{what}: {measure}", many / few, "×", most=1.5 * needs)


def _requests(count: int) -> list[bytes]:
    return [json.dumps({"tiles": tiles}).encode() for tiles in itertools.islice(drawn(6), count)]


def _molecules(size: int) -> list[bytes]:
    chance = random.Random(size)
    handfuls = (chance.choices("HHHCCCONS", k=size) for _ in itertools.count())
    sound = (tiles for tiles in handfuls if can_bond(from_tiles(tiles).composition))
    return [
        json.dumps({"tiles": t, "mode": "theory"}).encode() for t in itertools.islice(sound, 20)
    ]


def _loaded(path: Path) -> ShippedLexicon:
    lexicon = ShippedLexicon(path)
    _ = lexicon.neighbours
    return lexicon


def _moves_among(games: int, lexicon: ShippedLexicon, folder: Path) -> Job:
    settings = Settings(data_dir=folder / str(games), table_limit=10**6, log_level="error")
    client = create_app(Services(settings, lexicon)).test_client()
    tables = [Table(client, "pass_and_play") for _ in range(games)]
    untouched = iter(random.Random(7).sample(tables, 200))

    def move() -> None:
        for table in itertools.islice(untouched, 50):
            view = table.mover()
            assert table.send(view, swap(view)).status_code == 200

    return move


def _play_until(end: float, server: Server, seeds: Iterator[int]) -> None:
    """Plays whole games without a pause, as a client with a hint and a sketch for each move."""
    while time.monotonic() < end:
        seed = next(seeds)
        table = Table(server, seed=seed, **_RULES[seed % len(_RULES)])
        with server.get(f"{table.path}/events", stream=True):
            while time.monotonic() < end and (view := table.play())["status"] != "finished":
                for formula in view["moves"][-1].get("formulas", ()):
                    server.get(f"/v1/formulas/{formula['display']}/sketch.svg?mode=theory")
        table.view(1)  # as the other seat does at the end


def _memory_over_games(minutes: float) -> None:
    """Reports the memory of one worker and its search process, and whether it levels out."""
    seeds, readings = itertools.count(), []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", workers=1, table_limit=10**6, log_level="error") as server,
        ThreadPoolExecutor(_PLAYERS) as threads,
    ):
        end = time.monotonic() + 60 * minutes
        players = [threads.submit(_play_until, end, server, seeds) for _ in range(_PLAYERS)]
        for _ in range(_READINGS):
            wait(players, 60 * minutes / _READINGS, FIRST_EXCEPTION)
            (worker,) = children(server.pid)
            readings.append((megabytes(worker), max(map(megabytes, children(worker)))))
        for player in players:
            player.result()
    report(f"games begun in {minutes:g} minutes", next(seeds), "")
    for what, sizes in zip(
        ("a worker", "its search process"), zip(*readings, strict=True), strict=True
    ):
        report(f"{what}: {' '.join(f'{size:.0f}' for size in sizes)}", max(sizes), "MB", most=200)
        half_way = sizes[_READINGS // 2 - 1]
        report("  at the end, against half way", sizes[-1] / half_way, "×", most=1.03)


def run() -> None:
    lexicon = _loaded(LEXICON_FILE)

    def verdicts(items: list[bytes], drawn: bool, lexicon: ShippedLexicon = lexicon) -> Job:
        layered, read = LayeredLexicon(lexicon), VerdictRequest.model_validate_json
        answers = Answers(lambda: layered, TILE_SETS)
        return lambda: [to_json(answers.verdict(read(item), drawn=drawn)) for item in items]

    for what, with_structures, needs in (("judged", False, 10), ("built and laid out", True, 100)):
        small, large = (verdicts(_molecules(size), with_structures) for size in (25, 250))
        _compare(f"25 to 250 tiles, {what}", small, large, needs)  # a layout compares all pairs
    _compare(
        "100 to 1,000 items in a batch",
        verdicts(_requests(100), False),
        verdicts(_requests(1000), False),
        10,
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = (_moves_among(games, lexicon, folder) for games in (400, 4000))
        _compare("a move among 400 to 4,000 stored games", small, large, 1)
        tenth = folder / "tenth.tsv"
        tenth.write_bytes(b"\n".join(LEXICON_FILE.read_bytes().splitlines()[::10]))
        _compare(
            "a tenth to all of the lexicon, loading",
            partial(_loaded, tenth),
            partial(_loaded, LEXICON_FILE),
            10,
        )
        items = _requests(1000)
        _compare(
            "a tenth to all of the lexicon, verdicts",
            verdicts(items, False, _loaded(tenth)),
            verdicts(items, False),
            10,  # suggestions scan it, and more of its rows get read
        )
    _memory_over_games(_MINUTES)


if __name__ == "__main__":
    _memory_over_games(float(sys.argv[1]))
