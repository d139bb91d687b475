"""The costliest requests that we know of within the limits."""

import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import drawn
from benchmarks.measuring import report
from tests.serving import Server

_CAGES = (["Hs"], ["C", "Si"], ["Ba", "Ce", "N"], ["C", "H"])
_MANY_STATES = ["Mn", "Cr", "Re", "Os", "Ru", "V", "Mo", "W", "U", "Pu", "Cl", "I", "C", "N", "O"]
_NON_METALS = ["C", "N", "O", "S", "P", "B", "Si", "H", "F", "Cl", "Br"]


def _theory(symbols: list[str], size: int) -> dict[str, object]:
    return {"tiles": list(itertools.islice(itertools.cycle(symbols), size)), "mode": "theory"}


def _distinct(
    symbols: list[str], size: int, count: int, mode: str = "theory"
) -> list[dict[str, object]]:
    """So many requests, of which no two have the same atoms."""
    extras = itertools.combinations_with_replacement(_MANY_STATES, 4)
    filling = list(itertools.islice(itertools.cycle(symbols), size - 4))
    return [
        {"tiles": [*filling, *extra], "mode": mode} for extra in itertools.islice(extras, count)
    ]


def _requests() -> Iterator[tuple[str, str, object]]:
    for symbols in (*_CAGES, _MANY_STATES):
        yield "a verdict on 256 tiles", "/v1/verdicts", _theory(symbols, 256)
        yield (
            "a sketch of 254 atoms",
            f"/v1/formulas/({''.join(symbols)}){254 // len(symbols)}/sketch.png?mode=theory",
            None,
        )
        for size in (15, 29, 249):
            for mode in ("standard", "theory"):
                items = _distinct(symbols, size, min(1000, 15_000 // size), mode)
                yield "a full batch", "/v1/verdicts/batch", {"items": items}
            items = _distinct(symbols, size, min(100, 1000 // size))
            yield (
                "a full batch with structures",
                "/v1/verdicts/batch",
                {"items": items, "structures": True},
            )
            yield "a full notebook", "/v1/notebooks/render?format=html", {"items": items}
    for text in (
        "co" * 500,
        "CH2" * 333,
        "(" * 10 + "CH" + ")3" * 10,
        "C" + "(CH3)" * 60,
        "H" + "9" * 999,
        "(BaCeN)84",
        "Fe66Os94P93",
    ):
        yield "a lookup", "/v1/formulas", {"text": text, "mode": "theory"}
    for query in ("e", "x" * 200, "methyl" * 33):
        yield "a search by name", f"/v1/substances?q={query}&limit=100", None
    board = [
        {"row": row, "col": col, "symbol": "CHON"[(row + col) % 4]}
        for row in range(1, 15, 3)
        for col in range(1, 15, 2)
    ]
    for mode, variants in itertools.product(
        ("standard", "theory"), ([], ["organic"], ["ions", "biology"])
    ):
        position = {
            "board": board,
            "rack": [*"????CHO"],
            "limit": 50,
            "mode": mode,
            "variants": variants,
        }
        yield "hints with four wilds", "/v1/hints", position
    gap = [
        {"row": r, "col": c, "symbol": "CCNO"[(r + c) % 4]}
        for r in range(15)
        if r != 7
        for c in range(15)
    ]
    yield "hints with four wilds", "/v1/hints", position | {"board": gap, "variants": ["organic"]}
    everyday = [{"tiles": tiles, "mode": "theory"} for tiles in itertools.islice(drawn(8), 1000)]
    yield "a batch of 1,000 everyday handfuls", "/v1/verdicts/batch", {"items": everyday}
    organic = [item | {"variants": ["organic"]} for item in _distinct(["C", "N"], 15, 1000)]
    yield (
        "a full batch in Theory Mode under the organic rule",
        "/v1/verdicts/batch",
        {"items": organic},
    )
    ends = itertools.combinations_with_replacement(_NON_METALS, 4)
    chains = [[*"CNCNCNCNCNC", *end] for end in itertools.islice(ends, 1000)]
    items = [{"tiles": tiles, "mode": "theory"} for tiles in chains]
    yield "a full batch of near-condensed formulas", "/v1/verdicts/batch", {"items": items}


def run() -> None:
    slowest: dict[str, float] = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", workers=1) as server,
    ):
        server.post("/v1/hints", json={"rack": ["H"]})  # the search process has to start
        for what, path, body in _requests():
            began = time.perf_counter()
            response = server.post(path, json=body) if body else server.get(path)
            assert response.status_code in (200, 422), response.text
            slowest[what] = max(slowest.get(what, 0), time.perf_counter() - began)
    for what, seconds in slowest.items():
        report(what, seconds, "s", most=4 if "batch" in what else 2)
