"""Says what a bulk import will do, and what it will cost, before it starts."""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from cache.pubchem.bulk import sort_files

_SAMPLE = 1 << 18  # bytes
# Measured on one core of an x86-64 server.
_SECONDS_A_LINE = {"CID-Mass": 5e-6, "PubChemLite": 9e-6}
_SECONDS_A_JOINED_LINE = 1.5e-6
_SECONDS_A_BATCH, _MEGABYTES_A_BATCH = 100, 15  # to check and to keep 100,000 records


def _lines(path: Path) -> float:
    """About how many lines the file has, to judge by its start."""
    with suppress(OSError, zlib.error), path.open("rb") as file:  # the import reports any damage
        text = stored = file.read(_SAMPLE)
        used = len(stored)
        if stored.startswith(b"\x1f\x8b"):
            gunzip = zlib.decompressobj(wbits=31)
            text = gunzip.decompress(stored, 64 * _SAMPLE)
            used -= len(gunzip.unconsumed_tail) + len(gunzip.unused_data)
        return max(text.count(b"\n"), text.count(b"\r")) * path.stat().st_size / max(used, 1)
    return 0


def _duration(seconds: float) -> str:
    """
    >>> _duration(20), _duration(1000), _duration(9000)
    ('under a minute', 'about 17 minutes', 'about 2.5 hours')
    """
    if seconds < 60:
        return "under a minute"
    if seconds < 7200:
        return f"about {max(2, round(seconds / 60))} minutes"
    return f"about {seconds / 3600:.1f} hours"


def forecast(paths: Iterable[Path], most_atoms: int) -> str:
    """How many records are small enough can't be told in advance, so their cost is a rate."""
    files = sort_files(paths)
    if all(path.is_file() for _, path in files):
        size = tqdm.format_sizeof(sum(path.stat().st_size for _, path in files), "B")
        seconds = sum(
            _lines(path) * _SECONDS_A_LINE.get(kind, _SECONDS_A_JOINED_LINE) for kind, path in files
        )
        reading = f"Reading {size} will take {_duration(seconds)}."
    else:
        reading = "The size of a pipe, and so the time to read it, can't be told in advance."
    return (
        "An import changes no ruling. These files hold no measurements, so no formula will count "
        "that does not count now. A record only names a formula that the lexicon lacks. (One "
        "that you have allowed may also gain the record's structure, and other spellings of it.)\n"
        f"{reading} Each 100,000 records of up to {most_atoms} atoms will then take "
        f"{_duration(_SECONDS_A_BATCH)} to check, and {_MEGABYTES_A_BATCH} MB to keep. "
        "Ctrl-C stops the import and leaves the cache as it was."
    )
