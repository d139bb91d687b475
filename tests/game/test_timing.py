"""Pauses, clocks, limits and the count of hints."""

import pytest

from game.interventions import possible_interventions
from game.moves import Action, Level
from game.ranks import ranks_of
from game.state import Ending
from game.turns import allowed_actions, timeout_move
from tests.game.test_turns import Table

WATER = "7,7 > H H O"
RACKS = ("H H O C", "N N C", "S S C")


@pytest.fixture
def table(lexicon, tile_sets):
    return lambda *racks, **more: Table(lexicon, tile_sets, racks or RACKS, **more)


@pytest.mark.parametrize(("kind", "seats"), [("solitaire", 1), ("pass_and_play", 2), ("online", 3)])
def test_nobody_moves_during_a_pause(table, kind, seats):
    at = table(*RACKS[:seats], kind=kind, under="junior")
    assert at.refuses("resume") == "not_paused"
    game = at.do("pause")
    assert game.paused and not allowed_actions(game, 0)
    assert Action.RESUME in {move.action for move in possible_interventions(game)}
    assert at.refuses("play", WATER) == at.refuses("hint") == "paused"
    assert at.refuses("pause") == "paused"
    at.do("resume")
    assert at.do("play", WATER).board


def test_a_bot_waits_for_the_end_of_a_pause(table):
    at = table()
    at.do("pause")
    assert at.refuses("skip") == "paused"
    assert at.do("replace", level=Level.EASY).bot_to_move is None
    assert at.do("resume").bot_to_move


def test_the_clock_resumes_with_what_it_had(table):
    at = table(under="speed_lab")
    assert timeout_move(at.do("pause", at=45), 5000) is None
    assert at.do("resume", at=5000).deadline == 5015


def test_a_turn_that_begins_during_a_pause_has_its_whole_time(table):
    at = table(under="speed_lab")
    at.do("pause", at=45)
    at.do("remove", at=100)
    assert at.do("resume", at=5000).deadline == 5060


def test_a_paused_game_can_be_ended(table):
    at = table()
    at.do("pause")
    game = at.do("end_now")
    assert game.result and not game.paused


def test_hints_are_counted_and_cost_neither_the_turn_nor_its_clock(table):
    assert table().refuses("hint") == "no_hints"
    at = table(under="junior speed_lab")
    assert at.refuses("hint", seat=1) == "not_your_turn"
    for _ in range(3):
        game = at.do("hint", at=10)
    assert (game.turn, game.deadline, at.refuses("hint")) == (0, 60, "no_hints")
    at.do("pass", at=20)
    assert [seat.hints for seat in at.do("hint", at=30).seats] == [3, 1, 0]


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_a_limit_in_rounds_gives_everyone_so_many_turns(table, seats):
    at = table(*["O O"] * seats, rounds=2)
    for _ in range(2 * seats):
        assert not at.game.result
        at.do("exchange", tiles=("O",))
    assert at.game.result.ending is Ending.LIMIT and at.scores == [-2] * seats


def test_when_the_minutes_are_up_the_round_is_finished(table):
    at = table(*["O O"] * 3, minutes=1)
    for second in (10, 20, 30, 40):
        at.do("exchange", tiles=("O",), at=second)
    assert not at.game.is_last_round(59) and at.game.is_last_round(60)
    assert not at.do("pass", at=70).result
    assert at.do("pass", at=500).result.ending is Ending.LIMIT


def test_a_pause_is_not_among_the_minutes(table):
    at = table("O O", minutes=1)
    at.do("pause", at=20)
    assert at.do("resume", at=900).seconds_left(910) == 30
    assert not at.do("exchange", tiles=("O",), at=939).result
    assert at.do("exchange", tiles=("O",), at=940).result.ending is Ending.LIMIT


def test_the_host_can_end_a_game_before_its_limit(table):
    at = table(*RACKS[:2], rounds=5)
    at.do("last_round")
    at.do("pass")
    assert at.do("pass").result.ending is Ending.ENDED


def test_a_chosen_clock_replaces_speed_labs(table):
    assert table(turn_seconds=25).game.deadline == 25
    assert table(under="speed_lab", turn_seconds=90).do("pass", at=10).deadline == 100


def test_a_solitaire_whose_clock_runs_out_twice_running_is_over(table):
    at = table(RACKS[0], turn_seconds=30)
    assert at.refuses("pass") == "no_passing" and timeout_move(at.game, 30).timed_out
    assert at.do("pass", timed_out=True, at=30).deadline == 60
    assert at.do("pass", timed_out=True, at=60).result.rank


def test_ranks_fall_with_the_limit(table):
    def thresholds(**timing):
        return [rank.least for rank in ranks_of(table("O O", **timing).game)[1:]]

    short, longer, full = thresholds(rounds=5), thresholds(rounds=20), thresholds()
    assert all(a < b < c for a, b, c in zip(short, longer, full, strict=True))
    assert short == sorted(set(short)) == thresholds(minutes=5) and thresholds(rounds=100) == full


def test_a_short_solitaire_earns_a_rank_that_the_same_score_would_not_in_a_full_one(table):
    short, full = table("Ag Cl", rounds=1), table("Ag Cl")
    for at in (short, full):
        at.do("play", "7,7 > Ag Cl")
    full.do("end")
    assert short.scores == full.scores
    assert full.game.result.rank == "Lab Visitor" != short.game.result.rank
