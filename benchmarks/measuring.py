"""What the benchmarks share: timing, memory, and the printed line."""

import functools
import gc
import re
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

_T = TypeVar("_T")


def report(what: str, figure: float, unit: str, *, least: float = 0, most: float = 0) -> None:
    target = f"at least {least:g}" if least else f"at most {most:g}" if most else ""
    short = figure < least or 0 < most < figure
    print(f"{what:<72}{figure:>10,.2f} {unit:<4}{target}{'  SHORT' * short}", flush=True)


def seconds_each(work: Callable[[_T], object], inputs: Iterable[_T]) -> list[float]:
    """Processor time, so that other programs on the machine matter less."""
    spent = []
    for item in inputs:
        began = time.thread_time()
        work(item)
        spent.append(time.thread_time() - began)
    return spent


def seconds_for_all(work: Callable[[_T], object], inputs: Iterable[_T]) -> float:
    began = time.thread_time()
    for item in inputs:
        work(item)
    return time.thread_time() - began


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


def forget() -> None:
    """Empties every bounded memo in the process, the lexicon's parsed rows among them."""
    is_frozen = gc.get_freeze_count()
    gc.unfreeze()  # or `get_objects` would leave the frozen memos out
    for found in gc.get_objects():
        if type(found) is functools._lru_cache_wrapper and found.cache_info().maxsize:
            found.cache_clear()
    if is_frozen:
        gc.freeze()


def megabytes(pid: int | str = "self") -> float:
    """Resident memory, with what is shared counted in full."""
    found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def children(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for file in lists for child in file.read_text().split()]
