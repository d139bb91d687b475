"""The turn rules: `decide` says whether a move may be made and what comes of it."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from chem.verdicts.ruleset import Variant
from game import moves
from game.board import RACK_SIZE
from game.events import Asked, Dealt, Draws, Event, Outcome, Played, Question
from game.interventions import ON_A_SEAT, ON_THE_TABLE, intervention_refusal, paused
from game.moves import Action, Move, is_timeout
from game.placement import IllegalMoveError, check_rack
from game.play import Formed, Play, Summarise, judge_play
from game.seats import can_withdraw, seats_to_take
from game.state import (
    HINT_STEPS,
    LONGEST_GAME,
    SOLITAIRE_SWAPS,
    TEACH_CHALLENGES,
    Challenge,
    GameKind,
    GameState,
    Phase,
)

_ACTIONS = {
    Phase.PLAY: (Action.PLAY, Action.EXCHANGE, Action.PASS, Action.END),
    Phase.CHALLENGE: (Action.ACCEPT, Action.CHALLENGE),
    Phase.ANSWER: (Action.ANSWER,),
}
_WAITING_FOR = {
    Phase.PLAY: "There is no play to accept, challenge or answer for.",
    Phase.CHALLENGE: "The last play must first be accepted or challenged.",
    Phase.ANSWER: "The referee's question must first be answered.",
}


@dataclass(frozen=True)
class TurnInputs:
    """What the turn rules take from outside: verdicts, questions, chance and the date."""

    summarise: Summarise
    ask: Callable[[Formed], Question]
    pick: Callable[[list[str], int], list[str]]  # so many tiles from the bag
    shuffle: Callable[[list[int]], list[int]]
    date: float | None


def chance_for(game: GameState, purpose: str = "") -> random.Random:
    return random.Random(f"{game.setup.seed}/{game.version}/{purpose}")


def decide(game: GameState, move: Move, inputs: TurnInputs, at: float) -> Event:
    """Returns the event for `game.progress.advance`, or raises IllegalMoveError."""
    check_move(game, move)
    match move:
        case moves.Join() if game.setup.in_class:
            if move.seat not in seats_to_take(game):
                raise IllegalMoveError("table_full", "That seat is not open.")
            return Event(move, at, _refill(game, move.seat, 0, inputs) if game.is_on else ())
        case moves.Join() | moves.Start():
            return _seat_or_start(game, move, inputs, at)
        case moves.LayTiles():
            return _play(game, move, inputs, at)
        case moves.Exchange():
            return _exchange(game, move, inputs, at)
        case moves.ChallengePlay() if game.pending and game.setup.challenge is Challenge.TEACH:
            return Asked(move=move, at=at, question=inputs.ask(game.pending.play.formulas[0]))
    if game.pending and (outcome := _outcome(game, move, game.pending)):
        seat = game.pending.move.seat
        kept = len(game.seats[seat].rack)
        draws = _refill(game, seat, kept, inputs) if outcome is Outcome.STANDS else ()
        return Event(move, at, draws, outcome)
    return Event(move, at)


def check_move(game: GameState, move: Move) -> None:
    """Raises IllegalMoveError if this kind of move is not open now, whatever its details."""
    if move.seat not in (None, *range(len(game.seats) + isinstance(move, moves.Join))):
        raise IllegalMoveError("invalid_seat", "Nobody has that seat.")
    match move:
        case moves.Rename() if move.seat not in game.people:
            raise IllegalMoveError("invalid_seat", "Only a person's seat can be renamed.")
        case moves.Rematch() if game.phase is not Phase.OVER:
            raise IllegalMoveError("not_finished", "A rematch must wait until the game is over.")
        case moves.Reseat() | moves.Rename() | moves.Rematch():
            pass
        case _ if game.phase is Phase.OVER:
            raise IllegalMoveError("game_over", "The game is over.")
        case moves.Amend() if game.version >= LONGEST_GAME:
            raise IllegalMoveError("too_many_moves", f"A game has at most {LONGEST_GAME} moves.")
        case moves.Withdraw() if not can_withdraw(game, move.seat):
            raise IllegalMoveError("invalid_seat", "Only a pupil who has not played can withdraw.")
        case moves.Amend() | moves.Withdraw() | moves.Join() | moves.Start():
            pass
        case moves.TakeHint():
            check_hint(game, move.seat, game.hint_step + 1)
        case _ if isinstance(move, (*ON_A_SEAT, *ON_THE_TABLE)):
            if refusal := intervention_refusal(game, move):
                raise refusal
        case _:
            check_turn(game, move.seat, move.action, timed_out=is_timeout(move))


def check_playing(game: GameState, seat: int | None) -> int:
    """Returns the seat if it is in a game that is under way, or raises IllegalMoveError."""
    if game.phase is Phase.OVER:
        raise IllegalMoveError("game_over", "The game is over.")
    if game.phase is Phase.WAITING:
        raise IllegalMoveError("not_started", "The game has not started yet.")
    if seat is None or seat not in game.active:
        raise IllegalMoveError("not_playing", "This token has no seat in the game.")
    return seat


def _refusal(
    game: GameState, seat: int, action: Action, timed_out: bool = False
) -> IllegalMoveError | None:
    """Returns why this type of move is not open to a seat that is playing, or None if it is."""
    solitaire = game.setup.kind is GameKind.SOLITAIRE
    if game.paused:
        return paused()
    if action is Action.RESIGN:
        message = "There is nobody to resign to. End the game instead."
        return IllegalMoveError("no_resigning", message) if solitaire else None
    if seat != game.turn:
        return IllegalMoveError("not_your_turn", "It is not your turn.")
    if action not in (*_ACTIONS[game.phase], Action.REVEAL):
        return IllegalMoveError("wrong_phase", _WAITING_FOR[game.phase])
    if action in (Action.PLAY, Action.EXCHANGE) and game.version >= LONGEST_GAME:
        message = f"A game has at most {LONGEST_GAME} moves. Pass, so that it ends."
        return IllegalMoveError("too_many_moves", message)
    if action is Action.PASS and solitaire and not timed_out:
        return IllegalMoveError(
            "no_passing", "Solitaire has no passes. Swap tiles, or end the game."
        )
    if action is Action.END and not solitaire:
        return IllegalMoveError("solitaire_only", "Only Solitaire can be ended. Pass, or resign.")
    if action is Action.EXCHANGE and solitaire and game.seats[seat].exchanges >= SOLITAIRE_SWAPS:
        return IllegalMoveError("no_swaps_left", f"Solitaire allows only {SOLITAIRE_SWAPS} swaps.")
    if action is Action.EXCHANGE and not game.bag:
        return IllegalMoveError("bag_too_small", "The bag is empty, so nothing can be exchanged.")
    return None


def check_turn(
    game: GameState, seat: int | None, action: Action = Action.PLAY, *, timed_out: bool = False
) -> int:
    """Returns the seat if it may make this type of move now, or raises IllegalMoveError."""
    seat = check_playing(game, seat)
    if refusal := _refusal(game, seat, action, timed_out):
        raise refusal
    return seat


def check_hint(game: GameState, seat: int | None, step: int) -> int:
    """Returns the seat if it may have this step of a hint now, or raises IllegalMoveError."""
    if Variant.JUNIOR not in game.setup.ruleset.variants:
        raise IllegalMoveError("no_hints", "Hints are given only under Junior Chemist.")
    seat = check_turn(game, seat)
    if step > game.next_hint_step:
        message = f"A hint has {HINT_STEPS} steps, in order. Ask for step {game.next_hint_step}."
        raise IllegalMoveError("no_hints", message)
    return seat


def allowed_actions(game: GameState, seat: int) -> list[Action]:
    if game.phase not in _ACTIONS or seat not in game.active:
        return []
    candidates = (*_ACTIONS[game.phase], Action.RESIGN)
    return [action for action in candidates if not _refusal(game, seat, action)]


def _refill(game: GameState, seat: int, kept: int, inputs: TurnInputs) -> Draws:
    """Draws up to a full rack, which may be more tiles than were laid if the bag once ran out."""
    return ((seat, tuple(inputs.pick(list(game.bag), min(len(game.bag), RACK_SIZE - kept)))),)


def _seat_or_start(
    game: GameState, move: moves.Join | moves.Start, inputs: TurnInputs, at: float
) -> Event:
    if game.phase is not Phase.WAITING:
        raise IllegalMoveError("already_started", "The game has already started.")
    taken = list(game.taken)
    if isinstance(move, moves.Join):
        if move.seat not in game.open_seats:
            raise IllegalMoveError("table_full", "That seat is not open.")
        if len(game.open_seats) > 1:
            return Event(move, at)
        taken = list(range(len(game.seats)))
    elif len(taken) < 2 and game.setup.kind is not GameKind.SOLITAIRE:
        raise IllegalMoveError("too_few_players", "A game needs at least two players.")
    order, bag, draws = inputs.shuffle(taken), list(game.bag), []
    for seat in order:
        draws.append((seat, tuple(inputs.pick(bag, RACK_SIZE))))
        for tile in draws[-1][1]:
            bag.remove(tile)
    return Dealt(move=move, at=at, draws=tuple(draws), order=tuple(order), date=inputs.date)


def can_challenge(game: GameState, seat: int) -> bool:
    if game.setup.challenge is Challenge.TEACH:
        return game.seats[seat].challenges < TEACH_CHALLENGES
    return game.setup.challenge is not Challenge.NONE


def judge_move(game: GameState, move: moves.LayTiles, summarise: Summarise) -> Play:
    """Returns the play that a move makes from its seat's rack, as `judge_play` does."""
    ruleset, scoring = game.setup.ruleset, game.setup.tile_set.scoring
    placed, rack = dict(move.placed), game.seats[move.seat].rack
    return judge_play(
        game.board, placed, ruleset, scoring, summarise, rack=rack, charges=move.charges
    )


def _play(game: GameState, move: moves.LayTiles, inputs: TurnInputs, at: float) -> Played:
    if not move.placed or len(dict(move.placed)) != len(move.placed):
        raise IllegalMoveError(
            "too_short", "A play lays at least one tile, each on its own square."
        )
    play = judge_move(game, move, inputs.summarise)
    if play.fault and game.setup.challenge in (Challenge.NONE, Challenge.TEACH):
        raise play.fault
    if can_challenge(game, game.after(move.seat)):
        return Played(move=move, at=at, play=play)
    kept = len(game.seats[move.seat].rack) - len(move.placed)
    draws = _refill(game, move.seat, kept, inputs)
    return Played(move=move, at=at, play=play, draws=draws, outcome=Outcome.STANDS)


def _exchange(game: GameState, move: moves.Exchange, inputs: TurnInputs, at: float) -> Event:
    count = len(move.tiles)
    if not count:
        raise IllegalMoveError("nothing_to_exchange", "Choose at least one tile to exchange.")
    check_rack(game.seats[move.seat].rack, move.tiles)
    if count > len(game.bag):
        message = f"Exchanging {count} needs as many in the bag, which has {len(game.bag)}."
        raise IllegalMoveError("bag_too_small", message)
    # The new tiles are drawn before the old ones go back.
    return Event(move, at, ((move.seat, tuple(inputs.pick(list(game.bag), count))),))


def _outcome(game: GameState, move: Move, pending: Played) -> Outcome | None:
    """Returns what this move makes of the pending play, or None if that stays unsettled."""
    match move:
        case moves.AcceptPlay():
            stands = True
        case moves.ChallengePlay() | moves.EndNow():  # the referee's verdict settles it
            stands = pending.play.fault is None
        case moves.AnswerQuestion(choice=choice) if game.question:
            if choice not in range(len(game.question.choices)):
                message = f"The choices are numbered from 0 to {len(game.question.choices) - 1}."
                raise IllegalMoveError("no_such_choice", message)
            stands = choice == game.question.right
        case moves.Skip():  # an unchallenged play stands, but not one with an unanswered question
            stands = game.phase is Phase.CHALLENGE
        case moves.Resign(seat) | moves.Remove(seat) | moves.Withdraw(seat):
            # Another player's play stands if they leave instead of challenging, or leave no rival.
            declines = game.phase is Phase.CHALLENGE and game.turn == seat
            stands = seat != pending.move.seat
            if stands and not declines and len(game.active) != 2:
                return None
        case _:
            return None
    return Outcome.STANDS if stands else Outcome.TAKEN_BACK


def timeout_move(game: GameState, now: float) -> Move | None:
    """Returns the move that an expired clock makes: a pass, or accepting the pending play."""
    if game.turn is None or game.deadline is None or now < game.deadline:
        return None
    return (moves.Pass if game.phase is Phase.PLAY else moves.AcceptPlay)(game.turn, timed_out=True)
