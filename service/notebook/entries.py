"""Gathers a notebook's entries."""

from collections.abc import Iterable

from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.schemas.verdicts import VerdictBody
from service.schemas.notebooks import AnyNotebookItem, Making, NotebookEntry


def made_once(verdict: VerdictBody, making: Making) -> NotebookEntry:
    return {
        "verdict": verdict,
        "player": making["player"],
        "seat": making["seat"],
        "points": making["points"],
        "times": 1,
        "makings": [making],
    }


def merged(entries: Iterable[NotebookEntry]) -> list[NotebookEntry]:
    """One entry for each species, with all its makings: the first valid one, or else the first."""
    found: dict[str, NotebookEntry] = {}
    for entry in entries:
        species = entry["verdict"]["species"]
        first = found.setdefault(species, entry)
        if first is not entry:
            better = entry if entry["verdict"]["valid"] > first["verdict"]["valid"] else first
            makings = first["makings"] + entry["makings"]
            found[species] = {**better, "times": len(makings), "makings": makings}
    return list(found.values())


def entry_for(answers: Answers, item: tuple[int, AnyNotebookItem], root: str) -> NotebookEntry:
    """The entry for the formula in one place of a client's own list."""
    place, asked = item
    try:
        verdict = answers.verdict(asked, root, usual=True)
    except InputError as error:
        field = f"items[{place}].{error.field or 'text'}"
        detail = f"{field}: {error}"
        raise InputError(error.code, detail, field, error.position, error.suggestions) from None
    making = Making(player=asked.player, seat=None, points=asked.points, version=None)
    return made_once(verdict, making)
