"""Keeps RDKit's log quiet during our own work, and leaves it as the user set it."""

from collections.abc import Iterator
from contextlib import contextmanager

from rdkit import rdBase


@contextmanager
def quietly() -> Iterator[None]:
    """Blocks the log, which would tell of every SMILES tried and of each unusual valency."""
    with rdBase.BlockLogs():
        yield
