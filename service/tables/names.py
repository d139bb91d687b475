"""No two players at a table share a name."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from game.state import Sitter
from service.schemas.games import LONGEST_NAME


def _as_seen(name: str) -> str:
    """Case and invisible characters don't tell two names apart."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if unicodedata.category(char) != "Cf")


def distinct_name(name: str, seated: Iterable[Sitter]) -> str:
    """A second Ada is "Ada (2)"."""
    taken = {_as_seen(sitter.name) for sitter in seated if sitter.name}
    found, number = name, 1
    while _as_seen(found) in taken:
        number += 1
        suffix = f" ({number})"
        found = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
    return found


def told_apart(sitters: Iterable[Sitter]) -> tuple[Sitter, ...]:
    seated: list[Sitter] = []
    for sitter in sitters:
        seated.append(replace(sitter, name=sitter.name and distinct_name(sitter.name, seated)))
    return tuple(seated)
