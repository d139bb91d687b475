"""Puts a review together from a game's turns and the first hint for each."""

from collections.abc import Iterable, Sequence

from chem.core.formula import from_tiles
from chem.core.substance import Lexicon
from chem.verdicts.ruleset import Ruleset, Variant
from chem.verdicts.ruling import rule
from game.review import Turn, costliest, turns_of
from game.state import GameState
from molscrabble.errors import InputError
from molscrabble.messages.plays import HintsBody, LaidTile
from molscrabble.messages.reviews import (
    Review,
    ReviewFormula,
    ReviewMove,
    ReviewPlayer,
    ReviewRules,
    ReviewSummary,
    ReviewTurn,
)
from molscrabble.records.record import check_lists, may_lack_first_lists

_JUNIOR = (
    "Under Junior Chemist the best play is the hint's, which is a school formula wherever one "
    "fits. Another formula may have scored more."
)
_NEW_LEXICON = (
    "The lexicon has changed since this game. Its plays keep their rulings, but the best plays "
    "are by today's lexicon, and may not have counted then."
)
_LOST_LISTS = (
    "The teacher changed the rules during this game, and the record may hold only the last word "
    "list. The best plays before the change may not have counted then."
)


def turns_to_review(game: GameState, seat: int | None) -> list[Turn]:
    """Returns one seat's turns, or everyone's. Raises InputError if they can't be reviewed."""
    if game.result is None:
        raise InputError("not_finished", "A review waits for the game's end.")
    if seat is not None and seat not in game.taken:
        raise InputError("invalid_seat", "seat: Nobody has that seat.", "seat")
    turns = [turn for turn in turns_of(game) if seat in (None, turn.move.seat)]
    for ruleset in {turn.before.setup.ruleset for turn in turns}:
        check_lists(ruleset)
    return turns


def _is_ruled_otherwise(turn: Turn, lexicon: Lexicon) -> bool:
    """Tells whether today's lexicon gives one of the turn's formulas another status."""
    ruleset = turn.before.setup.ruleset
    return any(
        rule(from_tiles(formed.symbols, formed.charge), ruleset, lexicon).status
        is not formed.verdict.status
        for formed in (turn.play.formulas if turn.play else ())
    )


def _summary(seat: int, turns: Sequence[Turn], reviewed: Sequence[ReviewTurn]) -> ReviewSummary:
    own = {n: turn for n, turn in enumerate(reviewed) if turn.seat == seat and not turn.stand_in}
    made: dict[str, ReviewFormula] = {}
    offered: dict[str, ReviewFormula] = {}
    for place, turn in own.items():
        for formed in turns[place].made:
            made.setdefault(formed.verdict.species, ReviewFormula.of(formed.verdict, place))
        for better in turn.best.formulas if turn.best and turn.cost else ():
            offered.setdefault(better.verdict.species, ReviewFormula.of(better.verdict, place))
    return ReviewSummary(
        seat=seat,
        scored=sum(turn.score for turn in own.values()),
        on_offer=sum(turn.score + turn.cost for turn in own.values()),
        complete=all(turn.complete for turn in own.values()),
        costliest=costliest([(place, turn.cost) for place, turn in own.items()]),
        made=list(made.values()),
        missed=[formula for species, formula in offered.items() if species not in made],
    )


def review_of(
    game: GameState,
    seat: int | None,
    turns: Sequence[Turn],
    hints: Iterable[HintsBody],
    lexicon: Lexicon,
    played_with: Iterable[str] | None = None,
    withheld: bool = False,
) -> Review:
    """Returns the review of `turns_to_review`, given the hints for each of them.

    `played_with` holds the versions of the lexicon that ruled on the game. A record has none.
    """
    # Boards share their tiles, or a long game would fill a web worker's memory.
    tiles = {(tile.row, tile.col): tile for tile in LaidTile.rows(game.board.items())}
    rulesets: dict[Ruleset, ReviewRules] = {}
    reviewed = []
    for turn, found in zip(turns, hints, strict=True):
        setup, best = turn.before.setup, next(iter(found.plays), None)
        if setup.ruleset not in rulesets:
            rulesets[setup.ruleset] = ReviewRules.of(setup)
        reviewed.append(
            ReviewTurn(
                version=turn.version,
                seat=turn.move.seat,
                stand_in=turn.by_stand_in,
                ruleset=list(rulesets).index(setup.ruleset),
                board=[tiles[cell] for cell in sorted(turn.before.board)],
                rack=list(turn.rack),
                played=ReviewMove.of(turn),
                score=turn.score,
                best=best,
                complete=found.complete,
                cost=turn.cost(best.score if best else 0),
            )
        )
    notes = {
        _JUNIOR: Variant.JUNIOR in game.setup.ruleset.variants,
        _NEW_LEXICON: any(version != lexicon.version for version in played_with or ())
        or any(_is_ruled_otherwise(turn, lexicon) for turn in turns),
        _LOST_LISTS: played_with is None and may_lack_first_lists(game),
    }
    sitters = {place: game.seats[place].sitter for place in game.taken}
    return Review(
        turns=reviewed,
        summaries=[_summary(place, turns, reviewed) for place in sitters if seat in (None, place)],
        players=[ReviewPlayer(seat=n, name=s.name or "", bot=s.bot) for n, s in sitters.items()],
        rulesets=list(rulesets.values()) or [ReviewRules.of(game.setup)],
        notes=[note for note, holds in notes.items() if holds],
        withheld=withheld,
    )
