"""A finished game as one JSON record."""

from dataclasses import astuple
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, WithJsonSchema

from chem.core.elements import ELEMENTS
from game.board import SIZE, WILD
from game.moves import Event
from game.replay import ReplayError, replay
from game.state import LONGEST_GAME, MAX_SEATS, MOST_STAYS, GameKind, GameState, Setup
from molscrabble.errors import InputError, invalid
from molscrabble.schemas.common import Strict
from service.storage.format import StoredEvent, StoredSetup

MAX_EVENTS = LONGEST_GAME + 150  # room for the last passes, new tokens, names and rematches
# Clients never look inside, so the stored form stays out of the OpenAPI document.
_OPAQUE = WithJsonSchema({"type": "object"})


class GameRecord(Strict):
    """A finished game, with all that is needed to play it again."""

    format: Literal[1]
    """The version of the record's format."""
    setup: Annotated[StoredSetup, _OPAQUE]
    """The rules, tiles, seats and seed. Treat it as opaque."""
    events: Annotated[
        tuple[Annotated[StoredEvent, _OPAQUE], ...], Field(max_length=MAX_EVENTS, fail_fast=True)
    ]
    """Every move, with its draws and verdicts. Treat them as opaque."""
    scores: Annotated[tuple[int, ...], Field(max_length=MOST_STAYS)]
    """The final score of each seat."""

    @classmethod
    def of(cls, game: GameState) -> Self:
        setup, events = StoredSetup.of(game.setup), tuple(map(StoredEvent.of, game.history))
        return cls(format=1, setup=setup, events=events, scores=tuple(s.score for s in game.seats))

    def _opened(self) -> tuple[Setup, list[Event]]:
        """Checks what a live table's own schemas guarantee, since the rules rely on it."""
        try:
            setup, events = self.setup.opened(Setup), [e.opened(Event) for e in self.events]
        except ValidationError as error:
            raise invalid(error) from None
        tile_set, seats = setup.tile_set, len(setup.sitters)
        scoring = tile_set.scoring
        bonuses = scoring.full_reaction, scoring.biology, scoring.clean_bench
        placed = [entry for event in events for entry in event.move.placed]
        solitaire = setup.kind is GameKind.SOLITAIRE
        valued = tile_set.counts.keys() - {WILD} <= scoring.tile_values.keys() <= ELEMENTS.keys()
        counts, points = tile_set.counts.values(), (*scoring.tile_values.values(), *bonuses)
        checks = {
            "its seats": 1 <= seats <= MAX_SEATS and (seats == 1) == solitaire,
            "its tile set": valued and min(counts, default=0) >= 0 and sum(counts) <= SIZE * SIZE,
            "the points of its tile set": all(0 <= value <= 1000 for value in points),
            "its ranks": bool(tile_set.ranks) and tile_set.ranks[0].least is None,
            "the scores of its ranks": all(abs(rank.least or 0) < 10**9 for rank in tile_set.ranks),
            "its timing": all(n is None or 0 < n <= 10**6 for n in astuple(setup.timing)),
            "a square": all(0 <= min(cell) <= max(cell) < SIZE for cell, _ in placed),
            "a tile": all(tile.symbol in ELEMENTS for _, tile in placed),
        }
        if faults := [what for what, holds in checks.items() if not holds]:
            raise InputError("invalid_record", f"The record is at fault in {faults[0]}.")
        return setup, events

    def replayed(self) -> GameState:
        try:
            game = replay(*self._opened())
        except ReplayError as error:
            raise InputError("invalid_record", str(error)) from None
        if game.result is None:
            raise InputError("invalid_record", "The record stops before the game's end.")
        if (scores := tuple(seat.score for seat in game.seats)) != self.scores:
            detail = f"scores: The moves give {list(scores)}, not {list(self.scores)}."
            raise InputError("invalid_record", detail, "scores")
        return game
