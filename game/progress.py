"""`advance` takes a game and a decided event to the next game. It never refuses."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from chem.elements import NOBLE_GASES
from chem.ruleset import Variant
from game.moves import Action, Event, Outcome
from game.state import (
    TURN_SECONDS,
    Challenge,
    Ending,
    Game,
    GameKind,
    Phase,
    Reckoning,
    Result,
    Sitter,
)

_PASSES_TO_END = 2


def _with_seat(game: Game, seat: int, **changes: Any) -> Game:
    seats = list(game.seats)
    seats[seat] = replace(seats[seat], **changes)
    return replace(game, seats=tuple(seats))


def _without(tiles: tuple[str, ...], taken: Iterable[str]) -> tuple[str, ...]:
    left = list(tiles)
    for tile in taken:
        left.remove(tile)
    return tuple(left)


def _return_to_bag(game: Game, seat: int, tiles: tuple[str, ...]) -> Game:
    game = _with_seat(game, seat, rack=_without(game.seats[seat].rack, tiles))
    return replace(game, bag=tuple(sorted(game.bag + tiles)))


def _stirred(game: Game) -> Game:
    """Any play or exchange breaks a run of passes."""
    return replace(game, seats=tuple(replace(seat, passes=0) for seat in game.seats))


def _finish(game: Game, ending: Ending, went_out: int | None = None) -> Game:
    scoring = game.setup.box.scoring
    counted = ending is not Ending.RESIGNATION
    leftovers = [scoring.value_of(seat.rack) * counted for seat in game.seats]
    reckonings = tuple(
        Reckoning(
            seat.score,
            leftovers[place],
            sum(leftovers) * (place == went_out),
            scoring.clean_bench * (ending is Ending.CLEAN_BENCH),
        )
        for place, seat in enumerate(game.seats)
    )
    top = max(reckonings[seat].total for seat in game.active)
    winners = tuple(sorted(seat for seat in game.active if reckonings[seat].total == top))
    rank = game.setup.box.rank_for(top) if game.setup.kind is GameKind.SOLITAIRE else None
    seats = (replace(s, score=r.total) for s, r in zip(game.seats, reckonings, strict=True))
    result = Result(ending, reckonings, winners, rank)
    return replace(game, seats=tuple(seats), phase=Phase.OVER, turn=None, result=result)


def _finish_if_due(game: Game) -> Game:
    if game.pending:
        return game
    if game.setup.kind is GameKind.SOLITAIRE:
        # He and Ne can never be laid, so a rack of nothing else counts as clean.
        clean = not game.bag and NOBLE_GASES.issuperset(game.seats[0].rack)
        return _finish(game, Ending.CLEAN_BENCH) if clean else game
    if len(game.active) == 1:
        return _finish(game, Ending.RESIGNATION)
    for seat in game.active:
        if not game.seats[seat].rack:
            return _finish(game, Ending.WENT_OUT, seat)
    if all(game.seats[seat].passes >= _PASSES_TO_END for seat in game.active):
        return _finish(game, Ending.PASSES)
    return game


def _lay(game: Game, event: Event, seat: int) -> Game:
    faces = (tile.face for _, tile in event.move.placed)
    game = _with_seat(_stirred(game), seat, rack=_without(game.seats[seat].rack, faces))
    return replace(game, pending=event, phase=Phase.CHALLENGE, turn=game.after(seat))


def _settle(game: Game, event: Event) -> Game:
    play = game.pending
    assert play and play.play and play.move.seat is not None
    player, seat = play.move.seat, game.seats[play.move.seat]
    turn = game.after(player)
    if event.outcome is Outcome.TAKEN_BACK:
        faces = tuple(tile.face for _, tile in play.move.placed)
        game = _with_seat(game, player, rack=seat.rack + faces)
    else:
        game = _with_seat(game, player, score=seat.score + play.play.score)
        game = replace(game, board={**game.board, **dict(play.move.placed)})
        if event.move.action is Action.CHALLENGE and game.setup.challenge is Challenge.DOUBLE:
            turn = game.after(turn)
    return replace(game, pending=None, question=None, phase=Phase.PLAY, turn=turn)


def _act(game: Game, event: Event, seat: int) -> Game:
    move, was = event.move, game.seats[seat]
    match move.action:
        case Action.JOIN:
            return _with_seat(game, seat, sitter=Sitter(move.text))
        case Action.PLAY:
            return _lay(game, event, seat)
        case Action.EXCHANGE:
            game = _with_seat(_stirred(game), seat, exchanges=was.exchanges + 1)
            return replace(_return_to_bag(game, seat, move.tiles), turn=game.after(seat))
        case Action.PASS:
            return replace(_with_seat(game, seat, passes=was.passes + 1), turn=game.after(seat))
        case Action.CHALLENGE if event.question and game.pending:
            asked = game.pending.move.seat
            game = _with_seat(game, seat, challenges=was.challenges + 1)
            return replace(game, phase=Phase.ANSWER, turn=asked, question=event.question)
    return game


def _clock(before: Game, game: Game, event: Event) -> float | None:
    """It stops for a question, and in pass-and-play until the next player has the device."""
    if Variant.SPEED_LAB not in game.setup.ruleset.variants or game.turn is None:
        return None
    if game.phase is Phase.ANSWER:
        return None
    action = event.move.action
    if action is Action.RESIGN and (before.turn, before.pending) == (game.turn, game.pending):
        return before.deadline
    holds_device = event.move.seat == game.turn and not event.move.timed_out and not event.order
    if game.setup.kind is GameKind.PASS_AND_PLAY and not holds_device:
        return None
    return event.at + TURN_SECONDS


def advance(game: Game, event: Event) -> Game:
    before, move = game, event.move
    game = replace(game, history=(*game.history, event))
    if move.action is Action.RESEAT:
        return game
    if move.action is Action.REMATCH:
        return replace(game, rematch=move.text)
    for seat, tiles in event.draws:
        bag = Counter(game.bag) - Counter(tiles)
        game = _with_seat(game, seat, rack=game.seats[seat].rack + tiles)
        game = replace(game, bag=tuple(bag.elements()))
    if move.seat is not None:
        game = _act(game, event, move.seat)
    if event.order:
        game = replace(game, order=event.order, turn=event.order[0], phase=Phase.PLAY)
    if event.outcome:
        game = _settle(game, event)
    if move.action is Action.RESIGN and move.seat is not None:
        game = _return_to_bag(game, move.seat, game.seats[move.seat].rack)
        game = _with_seat(game, move.seat, resigned=True)
        if game.turn == move.seat:
            game = replace(game, turn=game.after(move.seat))
    if move.action is Action.END:
        game = _finish(game, Ending.ENDED)
    elif game.phase is not Phase.WAITING:
        game = _finish_if_due(game)
    return replace(game, deadline=_clock(before, game, event))
