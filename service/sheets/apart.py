"""Opens and saves workbooks in a process of their own, which ends with its work.

A library takes seconds over a large one, in a single step that would hold up the hints of the
pool. A small one can also state a range of a billion cells, so time and memory are limited.
"""

import multiprocessing
import os
import sys
from importlib import import_module
from typing import Any

import psutil

from service.sheets.grid import SheetError

_SECONDS, _MEMORY = 60, 400 << 20
_TOO_LARGE = "The workbook is too large to open. Copy the answers into a new one."


def _work(sender: Any, function: str, arguments: tuple[object, ...]) -> None:
    run, this = getattr(import_module(".workbooks", __package__), function), psutil.Process()
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":
        this.rlimit(psutil.RLIMIT_AS, (this.memory_info().vms + _MEMORY,) * 2)
    try:
        sender.send(run(*arguments))
    except SheetError as error:
        sender.send(error)
    except MemoryError:
        os._exit(1)


def run_apart(function: str, *arguments: object) -> Any:
    """Runs a function of `workbooks` in a new process, and returns its result.

    The function is given by name so that this process never imports the workbook libraries.
    """
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(sender, function, arguments), daemon=True)
    with receiver:
        with sender:
            process.start()
        try:
            result = receiver.recv() if receiver.poll(_SECONDS) else SheetError(_TOO_LARGE)
        except (EOFError, BrokenPipeError):
            result = SheetError(_TOO_LARGE)
        finally:
            process.kill()
            process.join()
    if isinstance(result, SheetError):
        raise result
    return result
