"""Players' names: no two at a table are the same, and lists of them are in order."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from anyascii import anyascii

from game.state import Sitter
from molscrabble.messages.names import LONGEST_NAME, is_invisible


def as_seen(name: str) -> str:
    """Returns a key for comparing names, which ignores case, spacing and invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(char for char in plain if not is_invisible(char)).split())


def in_register_order(name: str) -> tuple[list[str], str]:
    """Returns a key that sorts as people do: Éloïse among the Es, and Sam (2) before Sam (10)."""
    words = re.findall(r"[a-z]+|[0-9]+", anyascii(name).lower().replace("'", ""))
    return [word.zfill(LONGEST_NAME) if word.isdigit() else word for word in words], name


def distinct_name(name: str, seated: Iterable[Sitter]) -> str:
    """Returns the name, with a number if it is taken: a second Ada is "Ada (2)"."""
    taken = {as_seen(sitter.name) for sitter in seated if sitter.name}
    found, number = name, 1
    while as_seen(found) in taken:
        number += 1
        suffix = f" ({number})"
        found = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
    return found


def told_apart(sitters: Iterable[Sitter]) -> tuple[Sitter, ...]:
    seated: list[Sitter] = []
    for sitter in sitters:
        seated.append(replace(sitter, name=sitter.name and distinct_name(sitter.name, seated)))
    return tuple(seated)
