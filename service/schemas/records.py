"""A finished game as one JSON record."""

from typing import Annotated, Literal, Self

from pydantic import Field, WithJsonSchema, model_validator

from chem.elements import ELEMENTS
from game.board import SIZE, WILD
from game.moves import Event
from game.replay import ReplayError, replay
from game.state import LONGEST_GAME, MAX_SEATS, Game, GameKind, Setup
from service.problems import ProblemError
from service.schemas.common import Strict, refusal

MAX_EVENTS = LONGEST_GAME + 100  # room for the last passes, and the host's new tokens
# Spelled out, the game's own classes would become public, and generators misread their tuples.
_OPAQUE = WithJsonSchema({"type": "object"})


class GameRecord(Strict):
    """Clients should treat `setup` and `events` as opaque."""

    format: Literal[1]
    setup: Annotated[Setup, _OPAQUE]
    events: Annotated[tuple[Annotated[Event, _OPAQUE], ...], Field(max_length=MAX_EVENTS)]
    scores: Annotated[tuple[int, ...], Field(max_length=MAX_SEATS)]

    @classmethod
    def of(cls, game: Game) -> Self:
        scores = tuple(seat.score for seat in game.seats)
        return cls.model_construct(format=1, setup=game.setup, events=game.history, scores=scores)

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        """What a live table's own schemas guarantee, and the rules therefore take for granted."""
        box, seats = self.setup.box, len(self.setup.sitters)
        scoring = box.scoring
        bonuses = scoring.full_reaction, scoring.biology, scoring.clean_bench
        placed = [entry for event in self.events for entry in event.move.placed]
        solitaire = self.setup.kind is GameKind.SOLITAIRE
        valued = box.counts.keys() - {WILD} <= scoring.tile_values.keys() <= ELEMENTS.keys()
        counts, points = box.counts.values(), (*scoring.tile_values.values(), *bonuses)
        checks = {
            "its seats": 1 <= seats <= MAX_SEATS and (seats == 1) == solitaire,
            "its tile set": valued and min(counts, default=0) >= 0 and sum(counts) <= SIZE * SIZE,
            "the points of its tile set": all(0 <= value <= 1000 for value in points),
            "its ranks": bool(box.ranks) and box.ranks[0].least is None,
            "a move's seat": all(event.move.seat in (None, *range(seats)) for event in self.events),
            "a square": all(0 <= min(cell) <= max(cell) < SIZE for cell, _ in placed),
            "a tile": all(tile.symbol in ELEMENTS for _, tile in placed),
        }
        if faults := [what for what, holds in checks.items() if not holds]:
            raise refusal("invalid_record", f"The record is at fault in {faults[0]}")
        return self

    def replayed(self) -> Game:
        try:
            game = replay(self.setup, self.events)
        except ReplayError as error:
            raise ProblemError(422, "invalid_record", str(error)) from None
        if game.result is None:
            raise ProblemError(422, "invalid_record", "The record stops before the game's end.")
        if (scores := tuple(seat.score for seat in game.seats)) != self.scores:
            detail = f"scores: The moves give {list(scores)}, not {list(self.scores)}."
            raise ProblemError(422, "invalid_record", detail, field="scores")
        return game
