"""The review of a finished game."""

from typing import Annotated, Literal, Self

from pydantic import Field

from chem.verdicts.ruleset import Mode, Variant, WordList
from chem.verdicts.ruling import Status
from game.events import Outcome
from game.moves import Exchange, LayTiles, Level, is_timeout
from game.play import Formed, VerdictSummary
from game.review import Turn
from game.state import MOST_STAYS, Setup
from game.tile_set import TileSetName
from molscrabble.messages.common import Message, Strict
from molscrabble.messages.plays import BonusBody, ChargeBody, Hint, LaidTile, cell_list
from molscrabble.messages.verdicts import Verdict


class ReviewQuery(Strict):
    seat: Annotated[int, Field(ge=0, lt=MOST_STAYS)] | None = None
    """Reviews only this player's turns, which is quicker."""


class ReviewScoring(Message, frozen=True):
    tile_values: dict[str, int]
    """Points by symbol, as the game had them."""
    full_reaction_bonus: int
    """The points for laying seven tiles."""
    biology_bonus: int
    """The points for each formula that earns the Biology Bonus."""


class ReviewRules(Message, frozen=True):
    """With a turn's `board` and `rack`, it is a request for hints, a ruling or a new attempt."""

    mode: Mode
    """The game's mode."""
    variants: list[Variant]
    """The game's variants."""
    word_list: WordList
    """The game's word list."""
    allowed: list[str]
    """The teacher's own formulas that counted too."""
    banned: list[str]
    """The teacher's own formulas that did not count."""
    tile_set: TileSetName
    """The game's tile set."""
    rules: ReviewScoring
    """The game's own scoring, whatever the tile set's is today."""

    @classmethod
    def of(cls, setup: Setup) -> Self:
        ruleset, scoring = setup.ruleset, setup.tile_set.scoring
        return cls(
            mode=ruleset.mode,
            variants=sorted(ruleset.variants),
            word_list=ruleset.word_list,
            allowed=sorted(ruleset.allowed),
            banned=sorted(ruleset.banned),
            tile_set=setup.tile_set.name,
            rules=ReviewScoring(
                tile_values=dict(scoring.tile_values),
                full_reaction_bonus=scoring.full_reaction,
                biology_bonus=scoring.biology,
            ),
        )


class _Named(Message, frozen=True):
    species: str
    """Its id, as in a verdict."""
    display: str
    """The formula with Unicode subscripts and its charge."""
    name: str | None
    """Its name, if it has one and counted."""
    status: Status
    """Whether it is a known substance, possible only on paper, or refused."""


def _named(verdict: Verdict | VerdictSummary) -> dict[str, object]:
    return {field: getattr(verdict, field) for field in _Named.model_fields}


class PlayedFormula(_Named, frozen=True):
    """A formula as it was ruled on at the time."""

    cells: list[list[int]]
    """Its squares as [row, col], in reading order."""
    tiles: list[str]
    """Its elements, in the same order."""
    score: int
    """Its points, with premiums and without bonuses."""
    arithmetic: str
    """The sum behind the score."""
    message: str
    """Why it counted, or why not, in English."""

    @classmethod
    def of(cls, formed: Formed) -> Self:
        return cls.model_validate(
            _named(formed.verdict)
            | {
                "cells": cell_list(formed.cells),
                "tiles": formed.symbols,
                "score": formed.score,
                "arithmetic": formed.arithmetic,
                "message": formed.verdict.message,
            }
        )


class ReviewMove(Message, frozen=True):
    type: Literal["play", "exchange", "pass"]
    """What the player did."""
    timed_out: bool
    """Whether it is a pass that the clock made."""
    placements: list[LaidTile]
    """The tiles that a play laid."""
    charges: list[ChargeBody]
    """The charges that a play stated."""
    formulas: list[PlayedFormula]
    """A play's main formula, then its crossings."""
    bonuses: list[BonusBody]
    """A play's bonuses."""
    outcome: Outcome | None
    """Whether a play stayed on the board. Null for any other move."""
    exchanged: list[str]
    """The tiles that an exchange gave up."""

    @classmethod
    def of(cls, turn: Turn) -> Self:
        move, play = turn.move, turn.play
        placed, charges = (move.placed, move.charges) if isinstance(move, LayTiles) else ((), ())
        exchanged = move.tiles if isinstance(move, Exchange) else ()
        return cls(
            type="play" if play else "exchange" if exchanged else "pass",
            timed_out=is_timeout(move),
            placements=LaidTile.rows(placed),
            charges=ChargeBody.rows(charges),
            formulas=list(map(PlayedFormula.of, play.formulas if play else ())),
            bonuses=list(map(BonusBody.of, play.bonuses if play else ())),
            outcome=turn.outcome,
            exchanged=list(exchanged),
        )


class ReviewTurn(Message, frozen=True):
    version: int
    """The move's version in the game."""
    seat: int
    """Whose turn it was."""
    stand_in: bool
    """Whether a bot took it while the player was away. It is then no part of their summary."""
    ruleset: int
    """The index in `rulesets` of the rules that held."""
    board: list[LaidTile]
    """The tiles on the board before the turn."""
    rack: list[str]
    """The player's tiles before the turn. "?" is a wild."""
    played: ReviewMove
    """What the player did."""
    score: int
    """The points earned: none for an exchange, a pass, or a play that was taken back."""
    best: Hint | None
    """The first hint under the game's rules, by today's lexicon. Null if none was found.

    Under `junior` that is the best school formula if there is one, which others may outscore.
    """
    complete: bool
    """False if the deadline cut the search short. `best` is then only the best that was found."""
    cost: int
    """How far `score` falls short of `best`. It is never negative."""


class ReviewFormula(_Named, frozen=True):
    turn: int
    """The index in `turns` of the first turn that has it."""

    @classmethod
    def of(cls, verdict: Verdict | VerdictSummary, turn: int) -> Self:
        return cls.model_validate(_named(verdict) | {"turn": turn})


class ReviewSummary(Message, frozen=True):
    """One player's own turns, without a stand-in's."""

    seat: int
    """Whose turns they are."""
    scored: int
    """The sum of their scores, without the adjustments at the game's end."""
    on_offer: int
    """`scored`, and all that the turns cost."""
    complete: bool
    """False if a search was cut short, so that more may have been on offer."""
    costliest: list[int]
    """The indexes in `turns` of up to three that cost most, the dearest first."""
    made: list[ReviewFormula]
    """Each substance that the player made, once."""
    missed: list[ReviewFormula]
    """Each substance in a better play that the player never made in this game, once."""


class ReviewPlayer(Message, frozen=True):
    seat: int
    """Their seat."""
    name: str
    """Their name."""
    bot: Level | None
    """A bot's level. Null for a person."""


class Review(Message, frozen=True):
    turns: list[ReviewTurn]
    """Each play, exchange and pass, in order."""
    summaries: list[ReviewSummary]
    """One for each player who was reviewed."""
    players: list[ReviewPlayer]
    """Everyone with a seat, whether reviewed or not."""
    rulesets: list[ReviewRules]
    """The game's rules. There are several if the teacher changed the lists between turns."""
    notes: list[str]
    """What limits this review, in English, such as a lexicon that has changed since the game."""
    withheld: bool
    """Whether the other players' turns can't be had yet, as other tables have the same racks."""
