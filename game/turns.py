"""The turn rules: `decide` says whether a move may be made and what comes of it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from chem.verdicts.ruleset import Variant
from game.board import RACK_SIZE
from game.interventions import INTERVENTIONS, check_intervention, paused
from game.moves import Action, Event, Move, Outcome, Question
from game.placement import IllegalMoveError, check_rack
from game.play import Formed, Summarise, judge_play
from game.seats import can_withdraw, seats_to_take
from game.state import (
    HINT_STEPS,
    LONGEST_GAME,
    SOLITAIRE_SWAPS,
    TEACH_CHALLENGES,
    Challenge,
    GameKind,
    GameState,
    Level,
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
    """What the turn rules take from outside: verdicts, questions and chance."""

    summarise: Summarise
    ask: Callable[[Formed], Question]
    pick: Callable[[list[str], int], list[str]]  # so many tiles from the bag
    shuffle: Callable[[list[int]], list[int]]


def chance_for(game: GameState, purpose: str = "") -> random.Random:
    return random.Random(f"{game.setup.seed}/{game.version}/{purpose}")


def decide(game: GameState, move: Move, inputs: TurnInputs, at: float) -> Event:
    """Raises IllegalMoveError, or gives the event for `game.progress.advance`."""
    event = Event(move, at)
    if move.seat not in (None, *range(len(game.seats) + (move.action is Action.JOIN))):
        raise IllegalMoveError("invalid_seat", "Nobody has that seat.")
    if move.action is Action.RENAME and move.seat not in game.people:
        raise IllegalMoveError("invalid_seat", "Only a person's seat can be renamed.")
    if move.action in (Action.RESEAT, Action.RENAME):
        return event
    if move.action is Action.REMATCH:
        if game.phase is not Phase.OVER:
            raise IllegalMoveError("not_finished", "A rematch must wait until the game is over.")
        return event
    if game.phase is Phase.OVER:
        raise IllegalMoveError("game_over", "The game is over.")
    if move.action is Action.AMEND:
        if game.version >= LONGEST_GAME:
            raise IllegalMoveError("too_many_moves", f"A game has at most {LONGEST_GAME} moves.")
        return event
    if move.action is Action.JOIN and game.setup.in_class:
        return _seat_pupil(game, event, inputs)
    if move.action in (Action.JOIN, Action.START):
        return _seat_or_start(game, event, inputs)
    if move.action is Action.WITHDRAW:
        if not can_withdraw(game, move.seat):
            raise IllegalMoveError("invalid_seat", "Only a pupil who has not played can withdraw.")
    elif move.action in INTERVENTIONS:
        check_intervention(game, move)
    elif move.action is Action.HINT:
        check_hint(game, move.seat, game.hint_step + 1)
    elif refusal := _refusal(game, move.seat, move.action, timed_out=move.timed_out):
        raise refusal
    return _RULES[move.action](game, event, inputs) if move.action in _RULES else event


def _refusal(
    game: GameState, seat: int | None, action: Action, *, timed_out: bool = False
) -> IllegalMoveError | None:
    """Why this type of move is not open to the seat, whatever its details."""
    solitaire = game.setup.kind is GameKind.SOLITAIRE
    if game.phase is Phase.WAITING:
        return IllegalMoveError("not_started", "The game has not started yet.")
    if seat is None or seat not in game.active:
        return IllegalMoveError("not_playing", "This token has no seat in the game.")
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


def check_turn(game: GameState, seat: int | None) -> None:
    """Raises IllegalMoveError unless the seat may lay tiles now."""
    if game.phase is Phase.OVER:
        raise IllegalMoveError("game_over", "The game is over.")
    if refusal := _refusal(game, seat, Action.PLAY):
        raise refusal


def check_hint(game: GameState, seat: int | None, step: int) -> None:
    """A seat may have a hint whenever it may play, with the steps in their order."""
    if Variant.JUNIOR not in game.setup.ruleset.variants:
        raise IllegalMoveError("no_hints", "Hints are given only under Junior Chemist.")
    check_turn(game, seat)
    if step > game.next_hint_step:
        message = f"A hint has {HINT_STEPS} steps, in order. Ask for step {game.next_hint_step}."
        raise IllegalMoveError("no_hints", message)


def allowed_actions(game: GameState, seat: int | None) -> list[Action]:
    candidates = (*_ACTIONS[game.phase], Action.RESIGN) if game.phase in _ACTIONS else ()
    return [action for action in candidates if not _refusal(game, seat, action)]


def _seat_pupil(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    seat = event.move.seat
    if seat is None or seat not in seats_to_take(game) or event.move.bot not in ("", *Level):
        raise IllegalMoveError("table_full", "That seat is not open.")
    if game.phase is Phase.WAITING:
        return event
    return replace(event, draws=((seat, tuple(inputs.pick(list(game.bag), RACK_SIZE))),))


def _seat_or_start(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    move = event.move
    if game.phase is not Phase.WAITING:
        raise IllegalMoveError("already_started", "The game has already started.")
    taken = list(game.taken)
    if move.action is Action.JOIN:
        if move.seat not in set(range(len(game.seats))) - set(taken):
            raise IllegalMoveError("table_full", "That seat is not open.")
        if len(taken) + 1 < len(game.seats):
            return event
        taken = list(range(len(game.seats)))
    elif len(taken) < 2 and game.setup.kind is not GameKind.SOLITAIRE:
        raise IllegalMoveError("too_few_players", "A game needs at least two players.")
    order, bag, draws = inputs.shuffle(taken), list(game.bag), []
    for seat in order:
        draws.append((seat, tuple(inputs.pick(bag, RACK_SIZE))))
        for tile in draws[-1][1]:
            bag.remove(tile)
    return replace(event, order=tuple(order), draws=tuple(draws))


def _settle(game: GameState, event: Event, play: Event, stands: bool, inputs: TurnInputs) -> Event:
    if not stands:
        return replace(event, outcome=Outcome.TAKEN_BACK)
    assert play.move.seat is not None
    # A rack may be short already, if the bag ran out before a resignation refilled it.
    kept = len(game.seats[play.move.seat].rack) - (0 if game.pending else len(play.move.placed))
    drawn = inputs.pick(list(game.bag), min(len(game.bag), RACK_SIZE - kept))
    return replace(event, outcome=Outcome.STANDS, draws=((play.move.seat, tuple(drawn)),))


def can_challenge(game: GameState, seat: int) -> bool:
    if game.setup.challenge is Challenge.TEACH:
        return game.seats[seat].challenges < TEACH_CHALLENGES
    return game.setup.challenge is not Challenge.NONE


def _play(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    move, setup = event.move, game.setup
    assert move.seat is not None
    if not move.placed or len(dict(move.placed)) != len(move.placed):
        raise IllegalMoveError(
            "too_short", "A play lays at least one tile, each on its own square."
        )
    play = judge_play(
        game.board,
        dict(move.placed),
        setup.ruleset,
        setup.tile_set.scoring,
        inputs.summarise,
        rack=game.seats[move.seat].rack,
        charges=move.charges,
    )
    if play.fault and setup.challenge in (Challenge.NONE, Challenge.TEACH):
        raise play.fault
    event = replace(event, play=play)
    if can_challenge(game, game.after(move.seat)):
        return event
    return _settle(game, event, event, True, inputs)


def _exchange(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    assert event.move.seat is not None
    tiles, seat = event.move.tiles, game.seats[event.move.seat]
    if not tiles:
        raise IllegalMoveError("nothing_to_exchange", "Choose at least one tile to exchange.")
    check_rack(seat.rack, tiles)
    if len(tiles) > len(game.bag):
        message = f"Exchanging {len(tiles)} needs as many in the bag, which has {len(game.bag)}."
        raise IllegalMoveError("bag_too_small", message)
    # The new tiles are drawn before the old ones go back.
    return replace(
        event, draws=((event.move.seat, tuple(inputs.pick(list(game.bag), len(tiles)))),)
    )


def _resign(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    if game.pending and game.pending.move.seat == event.move.seat:
        return _settle(game, event, game.pending, False, inputs)
    # A player who resigns rather than challenge, or who leaves nobody to, lets the play stand.
    declines = game.phase is Phase.CHALLENGE and game.turn == event.move.seat
    if game.pending and (declines or len(game.active) == 2):
        return _settle(game, event, game.pending, True, inputs)
    return event


def _respond(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    assert game.pending and game.pending.play
    play = game.pending.play
    if event.move.action is Action.ACCEPT:
        return _settle(game, event, game.pending, True, inputs)
    if game.setup.challenge is Challenge.TEACH:
        return replace(event, question=inputs.ask(play.formulas[0]))
    return _settle(game, event, game.pending, play.fault is None, inputs)


def _answer(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    assert game.pending and game.question
    if event.move.choice not in range(len(game.question.choices)):
        message = f"The choices are numbered from 0 to {len(game.question.choices) - 1}."
        raise IllegalMoveError("no_such_choice", message)
    return _settle(game, event, game.pending, event.move.choice == game.question.right, inputs)


def _skip(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    """A play that nobody challenges stands, and one that nobody answers for is taken back."""
    if not game.pending:
        return event
    return _settle(game, event, game.pending, game.phase is Phase.CHALLENGE, inputs)


def _end_now(game: GameState, event: Event, inputs: TurnInputs) -> Event:
    """Nobody has time to challenge or answer, so the referee's verdict settles the last play."""
    if not game.pending or not game.pending.play:
        return event
    return _settle(game, event, game.pending, game.pending.play.fault is None, inputs)


_RULES = {
    Action.PLAY: _play,
    Action.EXCHANGE: _exchange,
    Action.RESIGN: _resign,
    Action.ACCEPT: _respond,
    Action.CHALLENGE: _respond,
    Action.ANSWER: _answer,
    Action.SKIP: _skip,
    Action.REMOVE: _resign,
    Action.WITHDRAW: _resign,
    Action.END_NOW: _end_now,
}


def timeout_move(game: GameState, now: float) -> Move | None:
    """Running out of time is a pass, or where a play awaits a challenge, its acceptance."""
    if game.deadline is None or now < game.deadline:
        return None
    return Move(
        Action.PASS if game.phase is Phase.PLAY else Action.ACCEPT, game.turn, timed_out=True
    )
