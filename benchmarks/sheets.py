"""How long the costliest sheets and notebooks take, and a light hint beside each."""

import base64
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import requests

from benchmarks.fairness import light_hints
from benchmarks.measuring import percentile, report
from benchmarks.typed import COSTLY_CONDENSED, LONG_SMILES
from molscrabble.marking.marks import LONGEST_TEXT
from tests.chem.organic_molecules import COSTLY_NAMES
from tests.serving import Server
from tests.workbooks import ods, xlsx

_METALS = ("sodium", "calcium", "iron(III)", "zinc", "aluminium")
_SALTS = [f"{m} {anion}" for m in _METALS for anion in ("oxide", "nitrate", "sulfate", "bromide")]
_SYMBOLS = ("Na", "Ca", "Fe", "Zn", "Al")
_SLOW_ANSWERS = ("con" * 30, " or ".join(["con" * 20, "nco" * 20, "cos" * 20]), "N3-N3- or N4-N3-")
_SLOW_NAMES = ("water", "dimethyloctadecanol", "dichlorodecene")


def _form(pupils: int, different: int) -> list[list[str]]:
    """Twenty questions, each with so many different answers."""

    def answers(n: int) -> list[str]:
        return [f"{symbol}{n // 16 + 2}(SO4){n % 16 + 2}" for symbol in _SYMBOLS for _ in range(4)]

    headings = ["Name", *(f"What is the formula of {salt}?" for salt in _SALTS)]
    return [headings, *([f"Pupil {n}", *answers(n % different)] for n in range(pupils))]


def _pasted(rows: list[list[str]]) -> dict[str, str]:
    return {"text": "\n".join(map("\t".join, rows))}


def _costly(answers: str) -> dict[str, str]:
    """600 rows, no two alike, of the texts that cost a mark or a lookup most."""
    lines = (text for text in (*COSTLY_CONDENSED, *LONG_SMILES) if len(text) <= LONGEST_TEXT)
    formulas = cycle((*_SLOW_ANSWERS, *lines))
    names = cycle((*_SLOW_NAMES, *(name[:LONGEST_TEXT] for name in COSTLY_NAMES)))
    rows = [[next(names) + "." * (n // 25), next(formulas) + "." * (n // 25)] for n in range(600)]
    return _pasted([["Substance", "Formula"], *rows]) | {"answers": answers}


def _requests() -> Iterator[tuple[str, str, dict[str, Any]]]:
    yield "a class's form: 30 pupils, 20 questions", "marks", _pasted(_form(30, 8))
    largest = _form(600, 250)
    yield "the largest form: 600 pupils, 5,000 different answers", "marks", _pasted(largest)
    for kind, book in (".xlsx", xlsx(largest)), (".ods", ods(largest)):
        file = base64.b64encode(book).decode()
        yield f"the same as {kind}, there and back", "marks?format=file", {"file": file}
    for answers in ("formulas", "names"):
        yield f"600 rows of the costliest {answers}", "marks", _costly(answers)
    texts = islice(cycle(("C256", "C250", *COSTLY_CONDENSED[:2])), 3)
    items = [{"text": text, "mode": "theory"} for text in texts]
    items += [{"text": f"SMILES:{'N' * (n % 2 + 1)}"} for n in range(40)]
    yield "a notebook of cages and chains", "notebooks/render?format=html", {"items": items}


def _timed(server: Server, path: str, request: dict[str, Any]) -> float:
    began = time.perf_counter()
    response = requests.post(f"{server.url}/v1/{path}", json=request, timeout=200)
    assert response.status_code == 200, response.text
    return time.perf_counter() - began


def run() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", workers=1) as server,
        ThreadPoolExecutor(1) as teacher,
    ):
        _timed(server, "marks", {"text": "watter,H2O\nammonia,NH3"})  # the pool indexes its names
        time.sleep(6)  # until it has warmed up
        report(
            "a light hint, alone: 95th percentile", percentile(light_hints(server, 3), 0.95), "s"
        )
        for what, path, request in _requests():
            work, spent = teacher.submit(_timed, server, path, request), list[float]()
            while not (spent and work.done()):
                spent += light_hints(server, 0.05)
            report(what, work.result(), "s")
            report(
                f"  the slowest of {len(spent)} light hints meanwhile", max(spent), "s", most=0.5
            )
