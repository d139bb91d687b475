"""A finished game turn by turn: each position as its player saw it, and what the turn cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from game.events import Outcome, Played
from game.moves import Exchange, LayTiles, Pass
from game.play import Formed, Play
from game.progress import advance, first_setup
from game.state import GameState, new_game

COSTLIEST = 3  # how many turns a review leads with


@dataclass(frozen=True)
class Turn:
    version: int
    before: GameState  # without its history, and with the word lists that held at the time
    move: LayTiles | Exchange | Pass
    play: Play | None  # as it was ruled on then
    outcome: Outcome | None
    by_stand_in: bool

    @property
    def rack(self) -> tuple[str, ...]:
        return self.before.seats[self.move.seat].rack

    @property
    def score(self) -> int:
        """Returns the points that the turn earned, as an invalid play does if it is accepted."""
        return self.play.score if self.play and self.outcome is Outcome.STANDS else 0

    @property
    def made(self) -> list[Formed]:
        """Returns the formulas that counted and stayed on the board."""
        formulas = self.play.formulas if self.play and self.outcome is Outcome.STANDS else ()
        return [formed for formed in formulas if formed.valid]

    def cost(self, best_score: int) -> int:
        """Returns the points that the turn fell short by.

        A play can beat the first hint: if it was invalid, stated a charge, went beyond a junior's
        school formulas, or counted under an older lexicon.
        """
        return max(0, best_score - self.score)


def turns_of(game: GameState) -> Iterator[Turn]:
    """Yields each play, exchange and pass, but for those of a pupil who has since withdrawn."""
    before, outcomes = new_game(first_setup(game)), game.outcomes()
    for version, event in enumerate(game.history, 1):
        move = event.move
        if isinstance(move, LayTiles | Exchange | Pass) and version > game.seats[move.seat].since:
            yield Turn(
                version,
                replace(before, history=()),
                move,
                event.play if isinstance(event, Played) else None,
                outcomes.get(version),
                version in game.by_stand_in,
            )
        before = advance(before, event)


def costliest(costs: Sequence[tuple[int, int]]) -> list[int]:
    """Returns the places of the dearest turns, given (place, cost). Of equals, the earliest."""
    dearest = sorted(costs, key=lambda turn: -turn[1])[:COSTLIEST]
    return [place for place, cost in dearest if cost]
