"""How soon the service answers, and how large its processes are."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.inputs import varied
from benchmarks.measuring import children, megabytes, report
from cache.shipped.lexicon import ShippedLexicon
from tests.serving import Server
from tests.tables import Table


def run() -> None:
    inputs, waits = varied(ShippedLexicon(), 5000), []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(5):
            began = time.perf_counter()
            with Server(Path(folder) / "data") as server:
                server.post("/v1/verdicts", json={"tiles": ["Na", "O"]}).raise_for_status()
                waits.append(time.perf_counter() - began)
        report("from the command to the first verdict", statistics.median(waits), "s", most=2)

        with Server(Path(folder) / "data", workers=1) as server:
            for tiles in inputs:
                server.post("/v1/verdicts", json={"tiles": tiles, "mode": "theory"})
            for path in ("/v1/substances?q=salt", "/v1/formulas/CO2/sketch.png", "/openapi.json"):
                server.get(path).raise_for_status()
            Table(server, "solitaire").finish()
            (worker,) = children(server.pid)
            report(
                "a worker, after 5,000 verdicts, a search and a game",
                megabytes(worker),
                "MB",
                most=200,
            )
            report("its search process", max(map(megabytes, children(worker))), "MB", most=200)
