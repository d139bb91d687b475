"""Changes to a text that keep track of where each character was typed."""

from collections.abc import Sequence
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(text: str, edits: Sequence[Edit]) -> str:
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def typed_position(position: int, edits: Sequence[Edit]) -> int:
    """Returns where a character of the edited text stood before the edits. Both count from 1."""
    for start, end, replacement in sorted(edits):
        if position <= start:
            break
        if position <= start + len(replacement):
            return start + 1
        position += end - start - len(replacement)
    return position
