"""How quickly organic names are written and read."""

import statistics
from collections.abc import Callable
from contextlib import suppress

from benchmarks.measuring import forget, percentile, report, seconds_each
from chem.naming.organic import OrganicNameError, organic_name, read_organic_name
from tests.chem.organic_molecules import COSTLY_NAMES, COSTLY_SMILES, molecules

_MOLECULES = 2000


def _read(text: str) -> None:
    with suppress(OrganicNameError):
        read_organic_name(text)


def _times(what: str, work: Callable[[str], object], inputs: list[str]) -> None:
    forget()
    spent = seconds_each(work, inputs)
    report(f"{what}: median", statistics.median(spent) * 1e3, "ms", most=5)
    report("  99th percentile", percentile(spent, 0.99) * 1e3, "ms")


def run() -> None:
    smiles = molecules(_MOLECULES, seed=2)
    names = [name for name in map(organic_name, smiles) if name]
    report(
        f"{_MOLECULES:,} generated molecules: named", 100 * len(names) / _MOLECULES, "%", least=98
    )
    _times("structure to name, with reading it back", organic_name, smiles)
    _times("name to structure, with its right name", _read, names)
    _times(
        "a structure out of scope", organic_name, ["[Na+].[Cl-]", "CP(C)C", "c1ccncc1", "CC[SiH3]"]
    )
    _times("text that is no organic name", _read, ["sodium chloride", "H2SO4", "table salt"])
    forget()
    report("the costliest name", max(seconds_each(_read, COSTLY_NAMES)) * 1e3, "ms", most=200)
    report(
        "the costliest structure",
        max(seconds_each(organic_name, COSTLY_SMILES)) * 1e3,
        "ms",
        most=200,
    )
