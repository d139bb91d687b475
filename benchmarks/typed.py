"""The costliest names, SMILES, condensed formulas and isomer lists, and the worker meanwhile."""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

from benchmarks.measuring import report
from tests.chem.organic_molecules import COSTLY_NAMES, COSTLY_SMILES
from tests.serving import Server

LONG_SMILES = (
    "C1" + "C" * 83 + "C1",
    "C" + "/C=C" * 55 + "/C",
    "C" + "[C@H](O)" * 60 + "C",
    "C1" + "C2CC(C2)" * 11 + "C1",  # a necklace, which has 2,048 smallest large rings
    "c1ccccc1" * 24,
    "C" + "C(C(C)(C)C)(C(C)(C)C)" * 9 + "C",
    ".".join(["[Na+].[Cl-]"] * 80),
)
COSTLY_CONDENSED = (
    "CH3" + "CH2" * 83 + "CH3",
    "CH3" + "CH(CH3)" * 41 + "CH3",
    "CH2" + "CH" * 120 + "CH2",
    "CH3" + "CH3" * 60,
    "CH3-" + "CH-" * 120 + "CH3",
    "CH3" + "SNPO" * 60 + "H",
    "CH3" + "(SO(NO(PO(SO(NO(CH2)2)2)2)2)2)2" + "H",
    "CH3" + "(C(O)S)" * 80 + "H",
    "HO" + "(CH2OCO)" * 40 + "H",
    "H" + "(" * 10 + "CH2" * 80 + ")" * 10 + "H",
    "CH3" + "(CH)120" + "CH3",
)
_LISTS = ("C9H20", "C7H15Cl", "C4H8O", "C10H18O", "N8", "C60", "C256", "H2O60")


def _paths() -> Iterator[tuple[str, str]]:
    smiles = [f"SMILES:{text}" for text in (*LONG_SMILES, *COSTLY_SMILES)]
    kinds = {"a name": COSTLY_NAMES, "a SMILES": smiles, "a condensed formula": COSTLY_CONDENSED}
    for kind, texts in kinds.items():
        yield from ((kind, f"/v1/lookup?mode=theory&q={quote(text, safe='')}") for text in texts)
    for text in _LISTS:
        yield "an isomer list", f"/v1/formulas/{text}/structures?limit=50"


def _timed(server: Server, path: str) -> float:
    began = time.perf_counter()
    response = server.get(path)
    assert response.status_code in (200, 422), response.text
    return time.perf_counter() - began


def run() -> None:
    slowest: dict[str, float] = {}
    waits = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", workers=1) as server,
        ThreadPoolExecutor(1) as asker,
    ):
        for first in ("water", "2,2,3,3,4,4-hexamethyl-5-(1-methylethyl)decane"):
            _timed(server, f"/v1/lookup?q={first}")  # the worker and the pool index their names
        time.sleep(6)  # until the pool has warmed up, which a job would have to wait for
        for kind, path in _paths():
            costly = asker.submit(_timed, server, path)
            while not costly.done():
                waits.append(_timed(server, "/healthz"))
                time.sleep(0.01)
            slowest[kind] = max(slowest.get(kind, 0), costly.result())
    for kind, seconds in slowest.items():
        report(f"the costliest known: {kind}", seconds, "s", most=2)
    report(f"the slowest of {len(waits)} /healthz on that worker meanwhile", max(waits), "s")
