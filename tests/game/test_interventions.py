"""What the turn rules make of a skip, a stand-in, a removal and an early end."""

from dataclasses import replace

import pytest

from game.events import Outcome
from game.moves import Level
from game.state import LONGEST_GAME, Ending, Phase
from tests.game.test_turns import Table

WATER, MUDDLE = "7,7 > H H O", "7,7 > O H H"
RACKS = ("H H O C", "N N C", "S S C")


@pytest.fixture
def table(lexicon, tile_sets):
    return lambda *racks, **more: Table(lexicon, tile_sets, racks or RACKS, **more)


def test_a_skip_is_a_pass(table):
    at = table(*RACKS[:2])
    assert at.refuses("skip", seat=1) == "not_your_turn"
    for action in ("pass", "skip", "pass", "skip"):
        at.do(action)
    assert at.game.result.ending is Ending.PASSES


@pytest.mark.parametrize(
    ("replies", "outcome"), [([], Outcome.STANDS), (["challenge"], Outcome.TAKEN_BACK)]
)
def test_a_skip_settles_what_waited_for_the_player(table, replies, outcome):
    at = table(challenge="teach")
    at.do("play", WATER)
    for reply in replies:
        at.do(reply)
    game = at.do("skip")
    assert (game.history[-1].outcome, game.phase, game.turn) == (outcome, Phase.PLAY, 1)
    assert not any(seat.passes for seat in game.seats)


def test_a_stand_in_keeps_the_seats_name_and_tiles_until_it_is_reclaimed(table):
    at = table()
    before = at.game.seats
    assert at.refuses("reclaim") == "invalid_seat"
    assert at.do("replace", level=Level.HARD).bot_to_move is Level.HARD
    assert at.refuses("skip") == at.refuses("replace", level=Level.EASY) == "invalid_seat"
    assert (at.do("reclaim").bot_to_move, at.game.seats) == (None, before)


def test_a_removal_is_a_resignation(table):
    removed, resigned = (table().do(action, seat=1) for action in ("remove", "resign"))
    assert [seat.gone for seat in removed.seats] == [False, True, False]
    seats = tuple(replace(seat, gone=False) for seat in removed.seats)
    assert replace(removed, history=(), seats=seats) == replace(resigned, history=())


@pytest.mark.parametrize("passed", range(4))
def test_the_last_round_gives_everyone_as_many_turns(table, passed):
    at = table()
    for _ in range(passed):
        at.do("exchange", tiles=("C",) if "C" in at.game.seats[at.game.turn].rack else ("O",))
    at.do("last_round")
    assert at.refuses("last_round") == "already_last_round"
    for _ in range(3 - passed % 3):
        at.do("pass")
    assert at.game.result.ending is Ending.ENDED
    assert all(r.leftover > 0 and r.total == -r.leftover for r in at.game.result.reckonings)


def test_the_last_play_of_the_last_round_can_still_be_challenged(table):
    at = table("N N", "H H O C", challenge="double")
    at.do("pass")
    at.do("last_round")
    assert at.do("play", MUDDLE).phase is Phase.CHALLENGE
    assert (at.do("challenge").result.ending, at.game.board) == (Ending.ENDED, {})


@pytest.mark.parametrize("action", ["resign", "challenge"])
def test_the_last_round_ends_when_its_last_player_gets_no_turn(table, action):
    at = table("N N", "H H O C", "S S", challenge="double")
    at.do("last_round")
    at.do("pass")
    at.do("play", WATER)
    assert at.do(action).result.ending is Ending.ENDED


@pytest.mark.parametrize(("play", "laid"), [(WATER, 3), (MUDDLE, 0)])
def test_ending_at_once_leaves_an_unsettled_play_to_the_referee(table, play, laid):
    at = table(challenge="single")
    at.do("play", play)
    game = at.do("end_now")
    assert (game.result.ending, len(game.board), game.pending) == (Ending.ENDED, laid, None)
    assert at.refuses("end_now") == "game_over"


def test_a_play_that_goes_out_as_the_game_is_ended_still_collects(table):
    at = table("H H O", "N N", bag="", challenge="single")
    at.do("play", WATER)
    assert at.do("end_now").result.ending is Ending.WENT_OUT


def test_only_a_new_turn_winds_the_clock(table):
    at = table(under="speed_lab")
    deadline = at.game.deadline
    for action, seat in (
        ("replace", {"seat": 0}),
        ("reclaim", {"seat": 0}),
        ("last_round", {}),
        ("remove", {"seat": 2}),
    ):
        assert at.do(action, **seat, at=30).deadline == deadline
    assert at.do("skip", at=40).deadline == 100


def test_a_skipped_player_does_not_hold_the_shared_device(table):
    at = table(under="speed_lab", challenge="single", kind="pass_and_play")
    at.do("play", WATER)
    assert at.do("skip").clock_is_held


def test_stand_ins_cannot_make_a_game_endless(table):
    at = table()
    at.game = replace(at.game, history=at.game.history * LONGEST_GAME)
    assert at.refuses("replace", level=Level.EASY) == "too_many_moves"
    assert at.do("end_now").result
