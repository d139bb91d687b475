"""Random legal and illegal moves, in every kind of game and every variant."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from pydantic_core import to_json

from chem.verdicts.ruleset import Mode, Ruleset, Variant
from game.board import Tile, neighbours
from game.bots import bot_move
from game.events import Outcome
from game.interventions import ON_A_SEAT, ON_THE_TABLE, possible_interventions
from game.live import make_move
from game.moves import (
    SEAT_MOVES,
    Action,
    EndNow,
    EndSolitaire,
    Exchange,
    Join,
    LastRound,
    LayTiles,
    Level,
    Remove,
    Resign,
    Resume,
    Reveal,
    Start,
    Vacate,
)
from game.placement import IllegalMoveError
from game.state import Challenge, GameKind, Phase, Setup, Sitter, new_game
from game.turns import allowed_actions, timeout_move
from molscrabble.records.record import game_of, record_of
from service.storage.games import Table
from service.storage.tokens import Holder
from service.tables.views import Surroundings, game_view

SEED = "a-secret-seed"
KINDS = [
    ("solitaire", "none"),
    *((kind, rule) for kind in ("pass_and_play", "online") for rule in Challenge),
]
PLAYERS_ACTIONS = ["play", "exchange", "pass", "accept", "challenge", "answer"]
INTERVENTIONS = (*ON_A_SEAT, *ON_THE_TABLE)
# Those that end a game are rare, so that games still get somewhere.
INTERVENTION_ODDS = dict.fromkeys(INTERVENTIONS, 6) | {Remove: 2, LastRound: 2, EndNow: 1}


def only_symbols(play):
    """All that anyone may know of a play that is not settled."""
    return SimpleNamespace(formulas=[SimpleNamespace(symbols=f.symbols) for f in play.formulas])


def touches(board, cell):
    return any(near in board for near in neighbours(cell))


def disguised(game, seat):
    """The same game with every secret changed: the seed, and where the unseen tiles are."""
    hidden = [*game.bag, *(t for n, s in enumerate(game.seats) if n != seat for t in s.rack)][::-1]
    seats = [
        s if n == seat else replace(s, rack=tuple(hidden.pop(0) for _ in s.rack))
        for n, s in enumerate(game.seats)
    ]
    history = [replace(event, draws=()) for event in game.history]
    for n, event in enumerate(game.history):
        if isinstance(event.move, Exchange):
            history[n] = replace(
                history[n], move=Exchange(event.move.seat, ("?",) * len(event.move.tiles))
            )
        elif event is game.pending:
            history[n] = replace(history[n], play=only_symbols(event.play))
    question = game.question and replace(game.question, right=-1, explanation="")
    setup = replace(game.setup, seed="another")
    return replace(
        game,
        seats=tuple(seats),
        bag=tuple(sorted(hidden)),
        history=tuple(history),
        question=question,
        setup=setup,
    )


@pytest.mark.parametrize(("kind", "challenge"), KINDS)
def test_any_game(word_index, tile_sets, kind, challenge):
    seen = Counter()

    class AnyGame(RuleBasedStateMachine):
        @initialize(
            mode=st.sampled_from(Mode),
            variants=st.frozensets(st.sampled_from(Variant)),
            seats=st.integers(2, 4),
            tiles=st.sampled_from([30, 40, 120]),
            seed=st.integers(0, 99),
        )
        def deal(self, mode, variants, seats, tiles, seed):
            if kind == "solitaire":
                seats, variants = 1, variants - {Variant.SPEED_LAB}
            ruleset = Ruleset(mode, variants)
            tile_set = tile_sets.tile_set(ruleset)
            tile_set = replace(
                tile_set, counts=dict(Counter(tile_set.bag[:: 120 // tiles]))
            )  # small bags reach the end
            sitters = tuple(Sitter(f"Player {n}") for n in range(seats))
            self.game = new_game(
                Setup(
                    GameKind(kind),
                    ruleset,
                    Challenge(challenge),
                    tile_set,
                    sitters,
                    f"{SEED}{seed}",
                )
            )
            self.now = 0
            if kind == "online":  # the last seat changes hands, and filling it starts the game
                self.make(Vacate(seed % seats))
                self.make(Join(seed % seats, "Newcomer"))
            else:
                self.make(Start())
            self.sensible_moves(seed % 2)  # so that half of the games have tiles on the board

        def make(self, move):
            self.now += 1
            self.game = make_move(self.game, move, word_index.lexicon, self.now, 1e9).game
            seen[move.action] += 1

        def attempt(self, move):
            allowed = move.action in allowed_actions(self.game, move.seat)
            try:
                self.make(move)
            except IllegalMoveError as error:
                assert error.code and error.message
                seen["refused"] += 1
            else:
                assert allowed

        @precondition(lambda self: self.game.turn is not None)
        @rule(turns=st.integers(1, 4))
        def sensible_moves(self, turns):
            for _ in range(turns):
                if self.game.paused:
                    self.make(Resume())
                if self.game.turn is not None:
                    self.make(bot_move(self.game, Level.MEDIUM, word_index))

        @precondition(lambda self: self.game.phase is Phase.PLAY)
        @rule(chance=st.randoms(use_true_random=True), count=st.integers(1, 3))
        def careless_play(self, chance, count):
            board, rack = self.game.board, self.game.seats[self.game.turn].rack
            row, col = chance.choice(
                [(r, c) for r in range(15) for c in range(12) if touches(board, (r, c))] or [(7, 7)]
            )
            tiles = [Tile("U", True) if face == "?" else Tile(face) for face in rack[:count]]
            self.attempt(
                LayTiles(
                    self.game.turn,
                    tuple(((row, col + i), t) for i, t in enumerate(tiles)),
                )
            )

        @rule(
            action=st.sampled_from(PLAYERS_ACTIONS),
            seat=st.none() | st.integers(0, 3),
            tiles=st.lists(st.sampled_from(["H", "O", "?"]), max_size=3),
            choice=st.integers(0, 4),
        )
        def any_move(self, action, seat, tiles, choice):
            seat = self.game.turn if seat is None else seat % len(self.game.seats)
            details = {
                "exchange": {"tiles": tuple(tiles)},
                "answer": {"choice": choice},
                "play": {"placed": ()},
            }.get(action, {})
            self.attempt(SEAT_MOVES[action](seat, **details))

        @precondition(lambda self: self.game.version > 6)
        @rule(action=st.sampled_from([Resign, EndSolitaire]), seat=st.integers(0, 3))
        def give_up(self, action, seat):
            self.attempt(action(seat % len(self.game.seats)))

        @precondition(lambda self: self.game.version > 3)
        @rule(chance=st.randoms(use_true_random=True))
        def intervene(self, chance):
            """Exactly the interventions on offer are taken."""
            for _ in range(10):
                action = chance.choices(
                    INTERVENTIONS, [INTERVENTION_ODDS[a] for a in INTERVENTIONS]
                )[0]
                move = (
                    action(chance.randrange(len(self.game.seats)))
                    if action in ON_A_SEAT
                    else action()
                )
                is_possible = move in possible_interventions(self.game)
                try:
                    self.make(move)
                except IllegalMoveError:
                    assert not is_possible
                else:
                    assert is_possible

        @rule()
        def wait(self):
            if self.game.clock_is_held:
                self.make(Reveal(self.game.turn))
            self.now += 61
            if move := timeout_move(self.game, self.now):
                self.make(move)

        @invariant()
        def the_tiles_add_up(self):
            game = self.game
            placed = (*game.board.items(), *(game.pending.move.placed if game.pending else ()))
            held = (tile for seat in game.seats for tile in seat.rack)
            assert sorted((*game.bag, *held, *(tile.face for _, tile in placed))) == list(
                game.setup.tile_set.bag
            )
            assert all(len(seat.rack) <= 7 for seat in game.seats)
            assert (
                game.turn in game.active
                if game.result is None
                else game.turn is None and not game.pending
            )

        @invariant()
        def the_scores_are_the_sum_of_the_moves(self):
            game, sums = self.game, Counter()
            for version, outcome in game.outcomes().items():
                event = game.history[version - 1]
                sums[event.move.seat] += event.play.score * (outcome is Outcome.STANDS)
            played = (
                [r.played for r in game.result.reckonings]
                if game.result
                else [s.score for s in game.seats]
            )
            assert played == [sums[seat] for seat in range(len(game.seats))]

        @invariant()
        def no_game_outlasts_its_last_round(self):
            assert self.game.result or self.game.last_round in (None, self.game.round)

        @invariant()
        def no_view_holds_a_secret(self):
            for seat in (None, *range(len(self.game.seats))) if not self.game.result else ():
                views = [
                    game_view(Table("id", None, game), Holder(seat), seat, 0, "", Surroundings())
                    for game in (self.game, disguised(self.game, seat))
                ]
                assert views[0] == views[1] and SEED not in to_json(views[0]).decode()

        def teardown(self):
            if hasattr(self, "game"):
                assert game_of(record_of(self.game).model_dump_json()) == self.game
                seen["finished"] += bool(self.game.result)

    run_state_machine_as_test(AnyGame, settings=settings(max_examples=15, stateful_step_count=25))
    assert seen[Action.PLAY] > 10 and seen["refused"] > 10 and seen["finished"], seen
    made = {each.action for each in INTERVENTIONS if seen[each.action]}
    assert made <= {Action.PAUSE, Action.RESUME} if kind == "solitaire" else len(made) >= 4, seen
