"""Gathers a notebook's entries."""

from collections.abc import Iterable, Iterator

from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.schemas.verdicts import VerdictBody
from service.schemas.batches import check_tile_total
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


def listed(
    items: Iterable[AnyNotebookItem], answers: Answers, root: str
) -> Iterator[NotebookEntry]:
    """The formulas of a client's own list."""
    drawn = 0
    for place, item in enumerate(items):
        try:
            verdict = answers.verdict(item, root, usual=True)
        except InputError as error:
            field = f"items[{place}].{error.field or 'text'}"
            detail = f"{field}: {error}"
            raise InputError(error.code, detail, field, error.position, error.suggestions) from None
        drawn += len(verdict["structure"]["atoms"]) if verdict["structure"] else 0
        check_tile_total(drawn, structures=True)  # a text's atoms are known only once it is read
        making = Making(player=item.player, seat=None, points=item.points, version=None)
        yield made_once(verdict, making)
