from dataclasses import replace

import pytest

from chem.verdicts.word_lists import is_taught
from game.bots import bot_move
from game.events import Played
from game.live import make_move
from game.moves import SEAT_MOVES, TABLE_MOVES, Action, Level, Start
from game.placement import IllegalMoveError
from game.selfplay import bot_game
from game.state import (
    LONGEST_GAME,
    Challenge,
    Ending,
    GameKind,
    Phase,
    Setup,
    Sitter,
    Timing,
    new_game,
)
from game.turns import timeout_move
from tests.helpers import laid, rules


class Table:
    """A started game with chosen racks, in which seat 0 moves first."""

    def __init__(
        self,
        lexicon,
        tile_sets,
        racks,
        *,
        bag="O " * 20,
        under="",
        challenge="none",
        kind=None,
        **timing,
    ):
        kind = GameKind(kind or ("online" if len(racks) > 1 else "solitaire"))
        sitters = tuple(Sitter(f"Player {n}") for n in range(len(racks)))
        setup = Setup(
            kind, rules(under), Challenge(challenge), tile_sets.tile_set(rules(under)), sitters, "1"
        )
        setup = replace(setup, timing=Timing(**timing))
        game = make_move(new_game(setup), Start(), lexicon).game
        seats = tuple(
            replace(s, rack=tuple(r.split())) for s, r in zip(game.seats, racks, strict=True)
        )
        self.game = replace(
            game, seats=seats, bag=tuple(bag.split()), order=tuple(range(len(racks))), turn=0
        )
        self.lexicon = lexicon

    def do(self, action, *runs, at=0, **more):
        details = {"placed": tuple(laid(*runs).items())} if runs else {}
        if action in SEAT_MOVES:
            move = SEAT_MOVES[action](**{"seat": self.game.turn} | details | more)
        else:
            move = TABLE_MOVES[action](**more)
        self.game = make_move(self.game, move, self.lexicon, at).game
        return self.game

    def refuses(self, *move, **more):
        with pytest.raises(IllegalMoveError) as caught:
            self.do(*move, **more)
        return caught.value.code

    @property
    def scores(self):
        return [seat.score for seat in self.game.seats]


@pytest.fixture
def table(lexicon, tile_sets):
    return lambda *racks, **more: Table(lexicon, tile_sets, racks, **more)


def test_the_classic_rules_ending(table):
    """210 against 214 with an 8-point tile left becomes 218 to 206."""
    at = table("H H", "I", bag="")
    scores = (210 - 4, 214)
    at.game = replace(
        at.game,
        seats=tuple(replace(s, score=n) for s, n in zip(at.game.seats, scores, strict=True)),
    )
    result = at.do("play", "7,7 > H H").result
    assert (at.scores, result.ending, result.winners) == ([218, 206], Ending.WENT_OUT, (0,))


def test_two_rounds_of_passes_only_subtract_and_a_tie_is_shared(table):
    at = table("Na ?", "Cl", "Au")
    for action in ("pass", "pass", "exchange", *["pass"] * 5):
        assert at.do(action, **({"tiles": ("Au",)} if action == "exchange" else {})).result is None
    at.game = replace(at.game, seats=(*at.game.seats[:2], replace(at.game.seats[2], rack=("Au",))))
    assert at.do("pass").result.winners == (0, 1) and at.scores == [-3, -3, -10]


def test_an_exchange_draws_first_and_needs_enough_tiles(table):
    at = table("H H C", "H", bag="O O")
    assert at.refuses("exchange", tiles=("H", "H", "C")) == "bag_too_small"
    assert at.refuses("exchange", tiles=("N",)) == "not_on_rack"
    game = at.do("exchange", tiles=("H", "H"))
    assert (game.seats[0].rack, game.bag, game.turn) == (("C", "O", "O"), ("H", "H"), 1)


def test_resigning(table):
    at = table("H H", "Au", "C", bag="")
    assert at.refuses("pass", seat=1) == "not_your_turn"
    assert at.do("resign", seat=1).bag == ("Au",)
    assert at.do("pass").turn == 2 and at.refuses("resign", seat=1) == "not_playing"
    assert at.do("resign", seat=0).result.winners == (2,)
    assert at.refuses("pass", seat=2) == "game_over"


def test_solitaire(table):
    at = table("O Au")
    assert (at.refuses("pass"), at.refuses("resign")) == ("no_passing", "no_resigning")
    for _ in range(3):
        at.do("exchange", tiles=("O",))
    assert at.refuses("exchange", tiles=("O",)) == "no_swaps_left"
    assert at.do("end").result.rank == at.game.setup.tile_set.ranks[0].name and at.scores == [-11]


def test_a_rack_of_noble_gases_is_a_clean_bench(table):
    at = table("H H He Ne", bag="")
    assert at.do("play", "7,7 > H H").result.ending is Ending.CLEAN_BENCH
    assert at.scores == [4 - 1 - 2 + 25]


def test_an_invalid_play_is_refused_at_no_cost(table):
    for challenge in ("none", "teach"):
        assert (
            table("C H", "H", challenge=challenge).refuses("play", "7,7 > C H") == "invalid_formula"
        )


@pytest.mark.parametrize(
    ("rule", "tiles", "reply", "score", "turn"),
    [
        ("single", "C H", "challenge", 0, 1),
        ("single", "C H", "accept", 4, 1),
        ("single", "C O", "challenge", 4, 1),
        ("double", "C O", "challenge", 4, 2),
        ("double", "C H", "challenge", 0, 1),
    ],
)
def test_straight_challenges(table, rule, tiles, reply, score, turn):
    at = table("C H O", "H", "H", challenge=rule)
    game = at.do("play", f"7,7 > {tiles}")
    assert (game.phase, len(game.seats[0].rack), at.scores[0]) == (Phase.CHALLENGE, 1, 0)
    assert at.refuses("pass") == "wrong_phase"
    game = at.do(reply)
    assert (at.scores[0], game.turn, len(game.board)) == (score, turn, score // 2)
    assert len(game.seats[0].rack) == (7 if score else 3)
    assert not any(seat.passes for seat in game.seats)


def test_the_game_does_not_end_on_an_unsettled_play(table):
    at = table("C O", "H", bag="", challenge="single")
    assert at.do("play", "7,7 > C O").result is None
    assert at.do("accept").result.ending is Ending.WENT_OUT


@pytest.mark.parametrize(("under", "tiles"), [("", "C O"), ("theory", "C C O O")])
def test_teach_and_challenge(table, under, tiles):
    at = table("C C O O", "H", challenge="teach", under=under)
    for _ in range(3):
        at.do("play", f"7,7 > {tiles}")
        question = at.do("challenge").question
        assert len(set(question.choices)) == 4
        assert at.refuses("answer", choice=4) == "no_such_choice"
        asked = at.game
        assert at.do("answer", choice=question.right).board
        at.game = asked
        assert not at.do("answer", choice=(question.right + 1) % 4).board
        at.do("pass")
    assert at.do("play", f"7,7 > {tiles}").phase is Phase.PLAY  # no challenges are left


def test_the_clock(table):
    at = table("C O", "H", under="speed_lab", challenge="teach")
    assert timeout_move(at.game, 59) is None and timeout_move(at.game, 60).action is Action.PASS
    assert timeout_move(at.do("play", "7,7 > C O", at=10), 70).action is Action.ACCEPT
    assert at.do("challenge", at=20).deadline is None
    assert at.do("answer", choice=0, at=500).deadline == 560


def test_the_clock_stops_for_a_hand_over(table):
    at = table("C O", "H", under="speed_lab", kind="pass_and_play")
    assert at.game.clock_is_held and at.do("reveal", at=5).deadline == 65
    assert at.do("pass", at=9).clock_is_held


def test_the_seed_decides_the_order_and_the_draws(word_index, tile_sets):
    def deal(seed):
        return next(
            bot_game([Level.EASY] * 3, rules(), tile_sets.tile_set(rules()), seed, word_index)
        )

    assert deal("a") == deal("a") and len({deal(str(n)).order for n in range(40)}) == 6


@pytest.mark.parametrize("under", ["", "theory", "organic ions"])
def test_bots_games_end_and_the_easy_one_keeps_to_school_formulas(word_index, tile_sets, under):
    *_, game = bot_game(
        [Level.EASY, Level.MEDIUM], rules(under), tile_sets.tile_set(rules(under)), "1", word_index
    )
    easy = [
        f
        for e in game.history
        if isinstance(e, Played) and e.move.seat == 0
        for f in e.play.formulas
    ]
    common = {
        e.species
        for hill in word_index.lexicon.words()
        for e in word_index.lexicon.entries(hill)
        if e.known and is_taught(e, word_index.lexicon)
    }
    assert game.result and easy and {formed.verdict.species for formed in easy} <= common


def test_the_hard_bot_keeps_a_wild_that_would_gain_little(table, word_index):
    game = table("K Cl ? He Ne", "H").game

    def wilds(level):
        return sum(tile.wild for _, tile in bot_move(game, level, word_index).placed)

    assert wilds(Level.HARD) == 0


def test_a_short_rack_is_refilled_once_a_resignation_refills_the_bag(table):
    three = table("H H O C", "O O O O O O O", "N N", bag="")
    three.do("resign", seat=1)
    assert len(three.do("play", "7,7 > H H O").seats[0].rack) == 7


def test_a_bot_with_a_short_rack_can_still_exchange(table, word_index):
    move = bot_move(table("He Ne", "O O").game, Level.HARD, word_index)
    assert (move.action, move.tiles) == ("exchange", ("He", "Ne"))


def test_endless_exchanges_give_way_to_passes(table, word_index):
    two = table("O O", "O O")
    while two.game.version < LONGEST_GAME:
        two.do("exchange", tiles=("O",))
    assert two.refuses("exchange", tiles=("O",)) == "too_many_moves"
    assert bot_move(two.game, Level.HARD, word_index).action == "pass"
