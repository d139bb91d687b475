"""What ten times the tiles, the batch, the stored games or the lexicon costs."""

import itertools
import json
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic_core import to_json

from benchmarks.inputs import TILE_SETS, drawn
from benchmarks.measuring import forget, report
from cache.local.layered import LayeredLexicon
from cache.shipped.lexicon import LEXICON_FILE, ShippedLexicon
from chem.bonding.valency import can_bond
from chem.core.formula import from_tiles
from molscrabble.answers import Answers
from molscrabble.messages.verdicts import VerdictRequest
from service.http.app import create_app
from service.services import Services
from service.settings import Settings
from tests.tables import Table, swap

Job = Callable[[], object]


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
