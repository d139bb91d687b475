"""The folder in which gunicorn's workers keep their metrics, to be summed."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX, _LOCK = "molscrabble-metrics-", "in-use"


def _remove_abandoned(parent: Path) -> None:
    """Removes the folders of killed servers, which are those whose lock is free."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError), (folder / _LOCK).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder)


@contextmanager
def shared_metrics() -> Iterator[None]:
    """Makes the folder, and removes it afterwards. Enter it before importing prometheus_client."""
    # Metrics are mapped files, and on a full disk a write to one would kill the worker.
    parent = Path("/dev/shm" if os.access("/dev/shm", os.W_OK) else tempfile.gettempdir())
    _remove_abandoned(parent)
    master, folder = os.getpid(), Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
    with (folder / "new").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        (folder / "new").rename(folder / _LOCK)  # so that no other server sees it unlocked
        try:
            yield
        finally:
            if os.getpid() == master:  # workers leave through here too
                shutil.rmtree(folder, ignore_errors=True)
