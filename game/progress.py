"""`advance`, which applies a decided event to a game and returns the next state."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from chem.core.elements import NOBLE_GASES
from game import moves
from game.events import Amended, Asked, Dealt, Event, Outcome, Played
from game.ranks import rank_for
from game.state import (
    Challenge,
    Ending,
    GameKind,
    GameResult,
    GameState,
    Phase,
    Reckoning,
    Seat,
    Setup,
    Sitter,
)

_PASSES_TO_END = 2
_Departure = moves.Resign | moves.Remove | moves.Withdraw
_OutOfTurn = _Departure | moves.Join | moves.Replace | moves.Reclaim | moves.LastRound


def _with_seat(game: GameState, seat: int, **changes: Any) -> GameState:
    seats = list(game.seats)
    seats[seat] = replace(seats[seat], **changes)
    return replace(game, seats=tuple(seats))


def _without(tiles: tuple[str, ...], taken: Iterable[str]) -> tuple[str, ...]:
    left = list(tiles)
    for tile in taken:
        left.remove(tile)
    return tuple(left)


def _return_to_bag(game: GameState, seat: int, tiles: tuple[str, ...]) -> GameState:
    game = _with_seat(game, seat, rack=_without(game.seats[seat].rack, tiles))
    return replace(game, bag=tuple(sorted(game.bag + tiles)))


def _stirred(game: GameState) -> GameState:
    """Resets every seat's count of passes, as any play or exchange does."""
    return replace(game, seats=tuple(replace(seat, passes=0) for seat in game.seats))


def _hand_on(game: GameState, seat: int) -> GameState:
    """Ends a seat's turn, and with it the round if the order of play starts again."""
    game, turn = _with_seat(game, seat, late=False), game.after(seat)
    starts_again = game.order.index(turn) <= game.order.index(seat)
    return replace(game, turn=turn, round=game.round + starts_again, hint_step=0)


def _finish(game: GameState, ending: Ending, went_out: int | None = None) -> GameState:
    scoring = game.setup.tile_set.scoring
    counted = ending is not Ending.RESIGNATION
    leftovers = [scoring.value_of(seat.rack) * (counted and not seat.late) for seat in game.seats]
    reckonings = tuple(
        Reckoning(
            seat.score,
            leftovers[place],
            sum(leftovers) * (place == went_out),
            scoring.clean_bench * (ending is Ending.CLEAN_BENCH),
        )
        for place, seat in enumerate(game.seats)
    )
    top = max((reckonings[seat].total for seat in game.contenders), default=0)
    winners = tuple(sorted(seat for seat in game.contenders if reckonings[seat].total == top))
    rank = rank_for(game, top) if game.setup.kind is GameKind.SOLITAIRE else None
    seats = (replace(s, score=r.total) for s, r in zip(game.seats, reckonings, strict=True))
    game, result = replace(game, paused=False), GameResult(ending, reckonings, winners, rank)
    return replace(game, seats=tuple(seats), phase=Phase.OVER, turn=None, result=result)


def _finish_if_due(game: GameState) -> GameState:
    if game.pending:
        return game
    if game.setup.kind is GameKind.SOLITAIRE:
        # He and Ne can never be laid, so a rack of nothing else counts as clean.
        if not game.bag and NOBLE_GASES.issuperset(game.seats[0].rack):
            return _finish(game, Ending.CLEAN_BENCH)
    elif len(game.active) == 1:
        return _finish(game, Ending.RESIGNATION)
    for seat in game.active:
        if not game.seats[seat].rack:
            return _finish(game, Ending.WENT_OUT, seat)
    if all(game.seats[seat].passes >= _PASSES_TO_END for seat in game.active):
        return _finish(game, Ending.PASSES)
    if game.last_round and game.round > game.last_round:
        is_time_up = game.seconds_left(game.history[-1].at) == 0
        is_limit = is_time_up or game.last_round == game.setup.timing.rounds
        return _finish(game, Ending.LIMIT if is_limit else Ending.ENDED)
    return game


def _lay(game: GameState, event: Played) -> GameState:
    seat, faces = event.move.seat, (tile.face for _, tile in event.move.placed)
    game = _with_seat(_stirred(game), seat, rack=_without(game.seats[seat].rack, faces))
    return replace(game, pending=event, phase=Phase.CHALLENGE, turn=game.after(seat), hint_step=0)


def _settle(game: GameState, event: Event) -> GameState:
    if (play := game.pending) is None:
        raise LookupError("There is no play to settle.")  # only in a damaged stored game
    player, seat = play.move.seat, game.seats[play.move.seat]
    game = _hand_on(game, player)
    if event.outcome is Outcome.TAKEN_BACK:
        faces = tuple(tile.face for _, tile in play.move.placed)
        game = _with_seat(game, player, rack=seat.rack + faces)
    else:
        game = _with_seat(game, player, score=seat.score + play.play.score)
        game = replace(game, board={**game.board, **dict(play.move.placed)})
        if isinstance(event.move, moves.ChallengePlay) and game.setup.challenge is Challenge.DOUBLE:
            game = _hand_on(game, game.after(player))
    return replace(game, pending=None, question=None, phase=Phase.PLAY)


def _join(game: GameState, move: moves.Join) -> GameState:
    """Seats a newcomer last in the order. A pupil who comes back keeps their score and place."""
    seat = move.seat
    if seat == len(game.seats):
        game = replace(game, seats=(*game.seats, Seat(Sitter())))
    if game.order and seat not in game.order:
        game = replace(game, order=(*game.order, seat))
    game = _with_seat(game, seat, resigned=False, gone=False, stand_in=None, passes=0)
    return _with_seat(game, seat, sitter=Sitter(move.name, move.bot), late=move.late)


def _depart(game: GameState, move: _Departure) -> GameState:
    seat = move.seat
    game = _return_to_bag(game, seat, game.seats[seat].rack)
    game = _with_seat(game, seat, resigned=True, gone=not isinstance(move, moves.Resign))
    if game.turn == seat:
        game = _hand_on(game, seat)
    if not isinstance(move, moves.Withdraw):
        return game
    seats = (*game.seats[:seat], Seat(Sitter(), since=game.version), *game.seats[seat + 1 :])
    return replace(game, seats=seats, order=tuple(n for n in game.order if n != seat))


def _amended(setup: Setup, move: moves.Amend) -> Setup:
    ruleset = replace(setup.ruleset, allowed=frozenset(move.allowed), banned=frozenset(move.banned))
    return replace(setup, ruleset=ruleset, preview=move.preview)


def _amend(game: GameState, move: moves.Amend) -> GameState:
    """Changes the setup, and notes in the history what it was."""
    ruleset, (*earlier, event) = game.setup.ruleset, game.history
    undo = moves.Amend((*sorted(ruleset.allowed),), (*sorted(ruleset.banned),), game.setup.preview)
    history = (*earlier, Amended(move=move, at=event.at, undo=undo))
    return replace(game, setup=_amended(game.setup, move), history=history)


def first_setup(game: GameState) -> Setup:
    """Returns the setup as it was before the teacher amended it."""
    first = next((event for event in game.history if isinstance(event, Amended)), None)
    return _amended(game.setup, first.undo) if first else game.setup


def _aside(game: GameState, move: moves.Move) -> GameState | None:
    """Returns the game after a move that leaves the tiles and the turn alone, or else None."""
    match move:
        case moves.Resume() if game.setup.kind is GameKind.PASS_AND_PLAY and game.turn_ends:
            # The pause hid the rack, so the clock waits for another hand-over.
            left = game.turn_ends - game.played
            return replace(game, paused=False, turn_ends=None, turn_left=left)
        case moves.Pause() | moves.Resume():
            return replace(game, paused=isinstance(move, moves.Pause))
        case moves.TakeHint(seat):
            game = _with_seat(game, seat, hints=game.seats[seat].hints + 1)
            return replace(game, hint_step=game.hint_step + 1)
        case moves.Reseat(seat, gone=True):
            return _with_seat(game, seat, gone=True)
        case moves.Reseat() | moves.BecomeHost():
            return game
        case moves.Rename(seat, name):
            return _with_seat(game, seat, sitter=Sitter(name))
        case moves.Rematch(game_id):
            return replace(game, rematch=game_id)
        case moves.Amend():
            return _amend(game, move)
    return None


def _act(game: GameState, event: Event) -> GameState:
    match event:
        case Dealt(order=order):
            seats = tuple(replace(seat, late=event.move.late) for seat in game.seats)
            return replace(game, seats=seats, order=order, turn=order[0], phase=Phase.PLAY)
        case Played():
            return _lay(game, event)
        case Asked(move=moves.ChallengePlay(seat), question=question) if game.pending:
            asked = game.pending.move.seat
            game = _with_seat(game, seat, challenges=game.seats[seat].challenges + 1)
            return replace(game, phase=Phase.ANSWER, turn=asked, question=question)
    match event.move:
        case moves.Vacate(seat):
            return _with_seat(game, seat, sitter=Sitter())
        case moves.Replace(seat, level):
            return _with_seat(game, seat, stand_in=level)
        case moves.Reclaim(seat):
            return _with_seat(game, seat, stand_in=None)
        case moves.Exchange(seat, tiles):
            game = _with_seat(_stirred(game), seat, exchanges=game.seats[seat].exchanges + 1)
            return _hand_on(_return_to_bag(game, seat, tiles), seat)
        case moves.Pass(seat) | moves.Skip(seat) if not game.pending:
            return _hand_on(_with_seat(game, seat, passes=game.seats[seat].passes + 1), seat)
        case moves.LastRound():
            return replace(game, last_round=game.round)
    return game


def _with_clock(before: GameState, game: GameState, event: Event) -> GameState:
    """Sets the turn clock. It stops for a question, and while a shared device is handed over."""
    move, whole = event.move, game.setup.turn_seconds
    if isinstance(move, _OutOfTurn) and (before.turn, before.pending) == (game.turn, game.pending):
        return game
    is_absent = moves.is_timeout(move) or isinstance(move, moves.Skip)
    holds_device = move.seat == game.turn and not is_absent and not isinstance(event, Dealt)
    is_handed_over = game.setup.kind is GameKind.PASS_AND_PLAY and not holds_device
    if not whole or game.turn is None or game.phase is Phase.ANSWER or is_handed_over:
        return replace(game, turn_ends=None, turn_left=None)
    is_resumed = isinstance(move, moves.Reveal)
    left = game.turn_left if is_resumed and game.turn_left is not None else whole
    return replace(game, turn_ends=game.played + left, turn_left=None)


def advance(game: GameState, event: Event) -> GameState:
    before, move = game, event.move
    game = replace(game, history=(*game.history, event), played=game.played_by(event.at))
    if game.is_last_round(event.at):
        game = replace(game, last_round=game.round)
    if isinstance(move, moves.Join):
        game = _join(game, move)
    if move.seat is not None and game.seats[move.seat].stand_in:
        game = replace(game, by_stand_in=game.by_stand_in | {game.version})
    if aside := _aside(game, move):
        return aside
    for seat, tiles in event.draws:
        game = _with_seat(game, seat, rack=game.seats[seat].rack + tiles)
        game = replace(game, bag=_without(game.bag, tiles))
    game = _act(game, event)
    if event.outcome:
        game = _settle(game, event)
    if isinstance(move, _Departure):
        game = _depart(game, move)
    if game.phase is not Phase.WAITING:
        game = _finish_if_due(game)
    if isinstance(move, moves.EndSolitaire | moves.EndNow) and not game.result:
        game = _finish(game, Ending.ENDED)
    return _with_clock(before, game, event)
