"""Reviews of whole games, alone and 32 at once beside a client who asks for hints.

No review is cached, and the server has seen none of these games. Its pool has its indexes loaded,
and remembers single rulings as it does for hints.
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.inputs import TILE_SETS
from benchmarks.measuring import percentile, report
from cache.shipped.lexicon import ShippedLexicon
from chem.verdicts.ruleset import Mode, Ruleset, Variant, WordList
from game.hints.word_index import WordIndex
from game.moves import Level
from game.selfplay import bot_game
from molscrabble.records.record import record_of
from tests.serving import Server
from tests.tables import body

_GAMES, _TABLES, _SEATS = 5, 8, 4
_CLASS = Ruleset(variants=frozenset([Variant.JUNIOR]), word_list=WordList.SCHOOL)
_HINT = {"rack": ["H", "H", "O", "O", "C", "Na", "Cl"], "limit": 1}


def _records(ruleset: Ruleset, seats: int, count: int, word_index: WordIndex) -> list[str]:
    tile_set, records = TILE_SETS.tile_set(ruleset), []
    for seed in range(count):
        *_, game = bot_game([Level.EASY] * seats, ruleset, tile_set, f"{seats}/{seed}", word_index)
        records.append(record_of(game).model_dump_json())
    return records


def _review(server: Server, record: str, seat: int | str = "") -> tuple[float, int]:
    """Returns the seconds that a review took, and how many turns it has."""
    began = time.perf_counter()
    answer = server.post(f"/v1/records/review?seat={seat}", data=record.encode())
    spent, turns = time.perf_counter() - began, body(answer)["turns"]
    assert all(turn["complete"] for turn in turns)
    return spent, len(turns)


def _hint(server: Server) -> float:
    began = time.perf_counter()
    assert body(server.post("/v1/hints", json=_HINT))["complete"]
    return time.perf_counter() - began


def _at_once(server: Server, records: list[str]) -> None:
    with ThreadPoolExecutor(_TABLES * _SEATS) as pupils:
        asked = [
            pupils.submit(_review, server, record, seat)
            for record in records
            for seat in range(_SEATS)
        ]
        hints = []
        while not all(review.done() for review in asked):
            hints.append(_hint(server))
            time.sleep(0.05)
    spent, turns = zip(*(review.result() for review in asked), strict=True)
    report(
        f"{len(spent)} pupils' own reviews at once, {sum(turns)} turns: the last", max(spent), "s"
    )
    report(f"  a hint meanwhile: median of {len(hints)}", statistics.median(hints) * 1e3, "ms")
    report("  99th percentile", percentile(hints, 0.99) * 1e3, "ms", most=1000)


def run() -> None:
    word_index = WordIndex(ShippedLexicon())
    games = {mode: _records(Ruleset(mode), 2, _GAMES, word_index) for mode in Mode}
    lesson = _records(_CLASS, _SEATS, _TABLES, word_index)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data", 1) as server:
        _hint(server)  # the search process has to start
        for mode, records in games.items():
            spent, turns = max(_review(server, record) for record in records)
            what = f"{mode}: a whole game's review, slowest of {_GAMES} ({turns} turns)"
            report(what, spent, "s", most=2)
        _at_once(server, lesson)
