"""Reads the curated files, whose formats are in README.md."""

from collections.abc import Iterator
from pathlib import Path

CURATED_FOLDER = Path(__file__).parent


def read_curated(name: str) -> Iterator[dict[str, str]]:
    lines = (CURATED_FOLDER / name).read_text("utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines if line.strip() and line[0] != "#")
    for row in rows:
        yield dict.fromkeys(header, "") | dict(zip(header, map(str.strip, row), strict=False))


def items(cell: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in cell.split(";") if item.strip())
