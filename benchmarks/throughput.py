"""Verdicts a second under gunicorn and wrk, against a bare Flask echo."""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.inputs import Tiles, varied
from benchmarks.measuring import report
from cache.shipped.lexicon import ShippedLexicon
from tests.serving import Server, free_port

_WORKERS = 1  # wrk needs a core too, and gunicorn would share its connections out unevenly
_ROUNDS, _SECONDS = 3, 3
_PER_ROUND = 60_000  # more than a round can use, so that no formula comes twice
_BATCH = 500


def _rate(url: str, bodies: Sequence[object], folder: Path, clients: int = 16) -> float:
    """Returns the answers a second to POSTs of these bodies, or to GETs if there are none."""
    file = folder / "bodies"
    file.write_text("".join(f"{json.dumps(body)}\n" for body in bodies))
    command = ["wrk", "-t1", f"-c{clients}", f"-d{_SECONDS}", "--timeout", "9", url]
    if bodies:
        command += ["-s", str(Path(__file__).with_name("bodies.lua")), "--", str(file)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.search(r"Requests/sec:\s*([\d.]+)", said)
    if not found or "Non-2xx" in said or "Socket errors" in said:
        raise RuntimeError(said)
    return float(found[1])


def _requests(inputs: list[Tiles], mode: str) -> list[dict[str, object]]:
    return [{"tiles": tiles, "mode": mode} for tiles in inputs]


def _round(server: Server, echo: str, inputs: list[Tiles], folder: Path) -> dict[str, float]:
    single, batch = f"{server.url}/v1/verdicts", f"{server.url}/v1/verdicts/batch"
    new, middle = _requests(inputs, "standard"), len(inputs) // 2  # Theory Mode gets its own
    batches = [{"items": new[start : start + _BATCH]} for start in range(0, len(new), _BATCH)]
    brief = [items | {"explain": False} for items in batches]
    server.post("/v1/verdicts/batch", json=batches[0])  # so that the pool has started
    return {
        "echo": _rate(echo, new, folder),
        "health": _rate(f"{server.url}/healthz", [], folder),
        "single": _rate(single, new, folder),
        "single in Theory Mode": _rate(single, _requests(inputs[middle:], "theory"), folder),
        "brief batch": _rate(batch, brief[1:], folder, 2) * _BATCH,
        "batch": _rate(batch, batches[::-1], folder, 2) * _BATCH,
    }


def run() -> None:
    inputs, port, rounds = varied(ShippedLexicon(), _PER_ROUND), free_port(), []
    command = [sys.executable, "-m", "benchmarks.echo", str(port), str(_WORKERS)]
    with (
        tempfile.TemporaryDirectory() as name,
        subprocess.Popen(command, stderr=subprocess.DEVNULL) as echo,
    ):
        try:
            for _ in range(_ROUNDS):
                with Server(Path(name) / "data", _WORKERS) as server:  # with empty memos
                    time.sleep(6)  # until its search processes have warmed up
                    rounds.append(
                        _round(server, f"http://127.0.0.1:{port}/v1/verdicts", inputs, Path(name))
                    )
        finally:
            echo.terminate()

    def ratio(one: str, other: str) -> float:
        return statistics.median(rates[one] / rates[other] for rates in rounds)

    report("bare Flask echo", statistics.median(rates["echo"] for rates in rounds), "/s")
    report("new formulas, against the echo", 100 * ratio("single", "echo"), "%", least=45)
    report("  the same in Theory Mode", 100 * ratio("single in Theory Mode", "echo"), "%", least=18)
    report("the cost of /healthz, in echoes", ratio("echo", "health"), "×")
    unexplained = ratio("brief batch", "single")
    report("batches without explanations, against single requests", unexplained, "×", least=10)
    report("  with explanations", ratio("batch", "single"), "×")
