"""Gathers a notebook's entries."""

from collections.abc import Iterable, Iterator, Mapping

from typing_extensions import TypedDict

from chem.structure import Structure
from chem.substance import Kind, Lexicon
from chem.verdict import judge
from game.moves import Outcome
from game.state import Game
from service.schemas.notebooks import NotebookItem
from service.schemas.verdicts import VerdictBody, verdict_body


class NotebookEntry(TypedDict):
    """`player`, `seat` and `points` are those of the first time that it was made."""

    verdict: VerdictBody
    player: str | None
    seat: int | None
    points: int | None
    times: int


class NotebookBody(TypedDict):
    title: str
    entries: list[NotebookEntry]


def merged(entries: Iterable[NotebookEntry]) -> list[NotebookEntry]:
    """One for each species. A valid making takes the place of a rejected one."""
    found: dict[str, NotebookEntry] = {}
    for entry in entries:
        species = entry["verdict"]["species"]
        first = found.setdefault(species, entry)
        if first is not entry:
            better = entry if entry["verdict"]["valid"] > first["verdict"]["valid"] else first
            found[species] = {**better, "times": first["times"] + 1}
    return list(found.values())


def made_in(game: Game, verdicts: Mapping[int, list[VerdictBody]]) -> Iterator[NotebookEntry]:
    """The formulas of every play that stayed on the board."""
    for version, outcome in game.outcomes().items():
        event = game.history[version - 1]
        if outcome is Outcome.STANDS and event.play and (seat := event.move.seat) is not None:
            for formed, verdict in zip(event.play.formulas, verdicts[version], strict=True):
                player = game.seats[seat].sitter.name
                yield {
                    "verdict": verdict,
                    "player": player,
                    "seat": seat,
                    "points": formed.score,
                    "times": 1,
                }


def listed(items: Iterable[NotebookItem], lexicon: Lexicon, root: str) -> Iterator[NotebookEntry]:
    """The formulas of a client's own list."""
    for item in items:
        yield {
            "verdict": verdict_body(judge(item.formula, item.ruleset, lexicon), root),
            "player": item.player,
            "seat": None,
            "points": item.points,
            "times": 1,
        }


def name_of(verdict: VerdictBody) -> str:
    """A hypothetical or rejected formula goes unnamed, even if the lexicon has a relative."""
    return (
        verdict["substance"]["name"]
        if verdict["substance"] and verdict["status"] == "known"
        else ""
    )


def structure_of(verdict: VerdictBody) -> Structure | None:
    """From the verdict alone, so an old notebook draws the same whatever the lexicon says now."""
    drawn = verdict["structure"]
    return Structure(Kind(drawn["kind"]), drawn["smiles"], drawn["real"]) if drawn else None
