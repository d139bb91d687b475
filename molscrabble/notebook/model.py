"""A lab notebook and its parts."""

from collections.abc import Iterable
from datetime import datetime
from typing import Self

from molscrabble.messages.common import Message
from molscrabble.messages.verdicts import Verdict
from molscrabble.notebook import formats
from molscrabble.quiet import quietly

TITLE = "Lab notebook"


class Making(Message, frozen=True):
    player: str | None
    """Who made it."""
    seat: int | None
    """That player's seat, in a hosted game."""
    points: int | None
    """What it scored, without bonuses."""
    version: int | None
    """The `version` of the play, in a hosted game."""


class NotebookEntry(Message, frozen=True):
    verdict: Verdict
    """The verdict as it was given when the formula was made."""
    player: str | None
    """Who first made it."""
    seat: int | None
    """That player's seat, in a hosted game."""
    points: int | None
    """What it scored that first time."""
    times: int
    """How often it was made."""
    makings: list[Making]
    """Each of those times, in order."""

    @classmethod
    def made_once(cls, verdict: Verdict, making: Making) -> Self:
        return cls(
            verdict=verdict,
            player=making.player,
            seat=making.seat,
            points=making.points,
            times=1,
            makings=[making],
        )


def merged(entries: Iterable[NotebookEntry]) -> list[NotebookEntry]:
    """Returns one entry for each species, with all its makings: the first valid one, if any."""
    found: dict[str, NotebookEntry] = {}
    for entry in entries:
        first = found.setdefault(entry.verdict.species, entry)
        if first is not entry:
            better = entry if entry.verdict.valid > first.verdict.valid else first
            makings = first.makings + entry.makings
            found[entry.verdict.species] = better.model_copy(
                update={"times": len(makings), "makings": makings}
            )
    return list(found.values())


class NotebookGame(Message, frozen=True):
    started: datetime | None
    """When the tiles were dealt. Null before that."""
    date: str | None
    """That day, as YYYY-MM-DD, which every format and the file's name show."""
    rules: str
    """The kind of game, or its class and table, and its rules, in English."""
    players: list[str | None]
    """The names, by seat. Null for an open seat."""


class ScoreLine(Message, frozen=True):
    kind: str
    """What earned it, such as `formulas`, `biology` or `leftover`. The set is open."""
    label: str
    """The same in English."""
    points: int
    """What it adds to the score. For `formulas`, the sum over all the notebook's makings."""


class ScoreElsewhere(Message, frozen=True):
    table: int
    """The index of another table in the class."""
    total: int
    """The pupil's score there, which that table's notebook adds up."""


class ScoreBody(Message, frozen=True):
    lines: list[ScoreLine]
    """The parts of the score, which add up to `total`."""
    total: int
    """The player's score."""
    final: bool
    """Whether the game is over."""
    hints: int | None
    """The steps of hints taken. Null at a table that offers none."""
    rank: str | None
    """At the end, a Solitaire's rank, or else the place at the table, such as `1st of 2`."""
    elsewhere: list[ScoreElsewhere]
    """The other tables at which a pupil who was moved has played. They are not in `total`."""


class Notebook(Message, frozen=True):
    title: str
    """The notebook's heading."""
    game: NotebookGame | None
    """The hosted game. Null for a client's own list."""
    player: str | None
    """Whose notebook it is. Null unless `seat` was given."""
    score: ScoreBody | None
    """That player's score. Null unless `seat` was given."""
    entries: list[NotebookEntry]
    """One for each species, in the order in which they were first made."""
    withheld: int
    """How many entries are left out because an open question asks about their atoms."""

    @classmethod
    def of(cls, entries: Iterable[NotebookEntry], title: str) -> Self:
        """Returns the notebook of a list of formulas that come from no game."""
        return cls(
            title=title, game=None, player=None, score=None, entries=merged(entries), withheld=0
        )

    @property
    def date(self) -> str:
        """The day of the game, as YYYY-MM-DD, or empty."""
        return (self.game.date if self.game else None) or ""

    def __repr__(self) -> str:
        return f"<Notebook: {', '.join(entry.verdict.formula for entry in self.entries)}>"

    def to_html(self) -> str:
        """Returns a page to print, with a sketch of each formula."""
        return formats.as_html(self)

    @quietly()
    def to_csv(self) -> str:
        """Returns a spreadsheet. It has its own line endings, so write it with `newline=""`."""
        return formats.as_csv(self)

    @quietly()
    def to_sdf(self) -> str:
        """Returns a file of structures, for chemistry programs."""
        return formats.as_sdf(self)

    def _repr_html_(self) -> str:
        return formats.as_html(self, whole_page=False)
