"""A game as one JSON record, which is checked by playing it again."""

from collections import Counter
from dataclasses import astuple
from typing import Annotated, Literal

from pydantic import Field, ValidationError, WithJsonSchema

from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import MAX_TILES
from chem.verdicts.ruleset import Ruleset
from game.board import SIZE, WILD
from game.events import Amended, Asked, Dealt, Event, Played, Question
from game.placement import IllegalMoveError
from game.play import Formed, VerdictSummary
from game.progress import advance, first_setup
from game.state import LONGEST_GAME, MAX_SEATS, MOST_STAYS, GameKind, GameState, Setup, new_game
from game.turns import TurnInputs, decide
from molscrabble.errors import InputError, invalid
from molscrabble.messages.common import Strict
from molscrabble.records.stored import StoredEvent, StoredSetup, open_event, store_event

MAX_EVENTS = LONGEST_GAME + 150  # room for the last passes, new tokens, names and rematches
# Clients never look inside, so the stored form stays out of the OpenAPI document.
_OPAQUE = WithJsonSchema({"type": "object"})


class GameRecord(Strict):
    """A game, with all that is needed to play it again."""

    format: Literal[1]
    """The version of the record's format."""
    setup: Annotated[StoredSetup, _OPAQUE]
    """The rules, tiles, seats and seed. Treat it as opaque."""
    events: Annotated[
        tuple[Annotated[StoredEvent, _OPAQUE], ...], Field(max_length=MAX_EVENTS, fail_fast=True)
    ]
    """Every move, with its draws and verdicts. Treat them as opaque."""
    scores: Annotated[tuple[int, ...], Field(max_length=MOST_STAYS)]
    """The score of each seat after the last move."""


def record_of(game: GameState) -> GameRecord:
    """Returns the record of a game, finished or not. It shows every rack, and the seed."""
    setup, events = StoredSetup.of(first_setup(game)), tuple(map(store_event, game.history))
    return GameRecord(
        format=1, setup=setup, events=events, scores=tuple(s.score for s in game.seats)
    )


def may_lack_first_lists(game: GameState) -> bool:
    """Tells whether a game's record may be an old one, whose setup has the last amendment in it."""
    is_amended = any(isinstance(event, Amended) for event in game.history)
    return is_amended and first_setup(game) == game.setup


def check_lists(ruleset: Ruleset) -> None:
    """Raises InputError unless a teacher's lists can be read, which a replay alone never does."""
    try:
        for text in ruleset.allowed | ruleset.banned:
            grammar.read(text, MAX_TILES)
    except grammar.FormulaError:
        detail = "The record allows or bans something that is no formula."
        raise InputError("invalid_record", detail) from None


def _check(setup: Setup, events: list[Event]) -> None:
    """Checks what a live table's own schemas guarantee, since the rules rely on it."""
    tile_set, seats = setup.tile_set, len(setup.sitters)
    scoring = tile_set.scoring
    bonuses = scoring.full_reaction, scoring.biology, scoring.clean_bench
    placed = [entry for e in events if isinstance(e, Played) for entry in e.move.placed]
    questions = [event.question for event in events if isinstance(event, Asked)]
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
        "a question": all(0 <= each.right < len(each.choices) for each in questions),
    }
    if faults := [what for what, holds in checks.items() if not holds]:
        raise InputError("invalid_record", f"The record has an impossible value in {faults[0]}.")


def _unlike_record(why: str) -> IllegalMoveError:
    return IllegalMoveError("invalid_record", f"{why}.")


def _as_recorded(event: Event) -> TurnInputs:
    """Returns inputs that repeat the event's draws and verdicts, whatever today's lexicon says."""
    draws = [tiles for _, tiles in event.draws]
    verdicts = [f.verdict for f in event.play.formulas] if isinstance(event, Played) else []

    def summarise(_symbols: tuple[str, ...], _charge: int | None) -> VerdictSummary:
        if not verdicts:
            raise _unlike_record("it forms more formulas than are recorded")
        return verdicts.pop(0)

    def ask(_formed: Formed) -> Question:
        if not isinstance(event, Asked):
            raise _unlike_record("its question is missing")
        return event.question

    def pick(bag: list[str], count: int) -> list[str]:
        if not draws or len(draws[0]) != count or Counter(draws[0]) - Counter(bag):
            raise _unlike_record("the bag can't have given its draw")
        return list(draws.pop(0))

    def shuffle(seats: list[int]) -> list[int]:
        if not isinstance(event, Dealt) or sorted(event.order) != seats:
            raise _unlike_record("its order of play does not match the seats")
        return list(event.order)

    date = event.date if isinstance(event, Dealt) else None
    return TurnInputs(summarise, ask, pick, shuffle, date)


def _replay(setup: Setup, events: list[Event]) -> GameState:
    """Plays the game again under the rules, to show that its scores are earned."""
    game = new_game(setup)
    for number, event in enumerate(events, 1):
        try:
            if decide(game, event.move, _as_recorded(event), event.at) != event:
                raise _unlike_record("its recorded score or outcome is not what the rules give")
        except IllegalMoveError as error:
            detail = f"Move {number} does not replay: {error.message}"
            raise InputError("invalid_record", detail) from None
        game = advance(game, event)
    return game


def game_of(record: GameRecord | str | bytes, *, finished: bool = False) -> GameState:
    """Returns the game that a record, or its JSON, holds. Its events are its `history`.

    Raises InputError if the moves break the rules or don't earn the scores, or if the game must be
    `finished` and is not.
    """
    try:
        if not isinstance(record, GameRecord):
            record = GameRecord.model_validate_json(record)
        setup, events = record.setup.opened(Setup), list(map(open_event, record.events))
    except ValidationError as error:
        raise invalid(error, whole="The record") from None
    _check(setup, events)
    game = _replay(setup, events)
    if finished and game.result is None:
        raise InputError("invalid_record", "The record stops before the game's end.")
    if game.result is None:  # further moves would read them
        check_lists(game.setup.ruleset)
    if (scores := tuple(seat.score for seat in game.seats)) != record.scores:
        detail = f"scores: The moves give {list(scores)}, not {list(record.scores)}."
        raise InputError("invalid_record", detail, "scores")
    return game
