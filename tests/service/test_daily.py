"""A date's puzzle and deal, and what a collection needs of the API."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from game.bots import bot_move
from game.daily import DEAL_ROUNDS, DEAL_RULES, deal_of, topic_of
from game.events import Played
from game.live import make_move
from game.moves import Exchange, Level, Start
from game.puzzles.topics import Topic
from game.state import new_game
from tests.helpers import bearer, tiles
from tests.tables import body, refused

DAY = date(2027, 1, 31)


@pytest.fixture
def dealt(word_index, tile_sets):
    def deal(day=DAY, tile_set=None):
        setup = deal_of(day, "Ada", tile_set or tile_sets.tile_set(DEAL_RULES), word_index)
        return make_move(new_game(setup), Start(), word_index.lexicon).game

    return deal


def drawn(game):
    return [tile for event in game.history for _, draw in event.draws for tile in draw]


def played_out(game, level, word_index):
    while game.is_on:
        game = make_move(game, bot_move(game, level, word_index), word_index.lexicon).game
    return game


def test_a_date_has_one_puzzle_which_can_be_solved(client):
    daily = body(client.get(f"/v1/daily/{DAY}"))
    assert daily["deal"] == {"word_list": "school", "rounds": DEAL_ROUNDS}
    assert daily["puzzle"] != body(client.get(f"/v1/daily/{DAY + timedelta(1)}"))["puzzle"]
    path = f"/v1/puzzles/{daily['puzzle']['id']}"
    placements = body(client.get(f"{path}/solution"))["placements"]
    assert body(client.post(f"{path}/attempts", json={"placements": placements}))["solved"]
    assert {topic_of(DAY + timedelta(n)) for n in range(len(Topic))} == set(Topic)


@pytest.mark.parametrize(
    "text", ["today", "2027-02-29", "2027-1-31", "20270131", "2027-W04-7", "0000-01-01", "9" * 500]
)
def test_a_bad_date_is_a_clear_problem(client, text):
    path = f"/v1/daily/{text}"
    for answer in client.get(path), client.post(f"{path}/games", json={"name": "Ada"}):
        assert refused(answer) == (422, "invalid_value")
        assert answer.json["field"] == "date" and "YYYY-MM-DD" in answer.json["detail"]


def test_every_player_draws_the_same_tiles_whatever_they_play(dealt, word_index):
    start = dealt()
    swapped = make_move(start, Exchange(0, start.seats[0].rack[:3]), word_index.lexicon).game
    games = [
        played_out(game, level, word_index)
        for game, level in ((start, Level.EASY), (start, Level.BEGINNER), (swapped, Level.EASY))
    ]
    assert len({frozenset(game.board.items()) for game in games}) == 3
    shortest, *others = sorted(map(drawn, games), key=len)
    assert len(shortest) > 14 and all(other[: len(shortest)] == shortest for other in others)
    assert drawn(dealt(DAY + timedelta(1))) != drawn(start)


def test_swapped_tiles_come_last_and_no_tile_is_lost(dealt, word_index):
    game = replace(dealt(), last_round=None)
    whole, swapped = game.setup.tile_set.bag, sorted(game.seats[0].rack)
    game = make_move(game, Exchange(0, tuple(swapped)), word_index.lexicon).game
    while len(drawn(game)) < len(whole) + 7:  # with the limit on swaps lifted
        seat = replace(game.seats[0], exchanges=0)
        move = Exchange(0, seat.rack)
        game = make_move(replace(game, seats=(seat,)), move, word_index.lexicon).game
        assert Counter(game.bag) + Counter(game.seats[0].rack) == Counter(whole)
    assert Counter(drawn(game)[: len(whole)]) == Counter(whole)
    assert drawn(game)[len(whole) : len(whole) + 7] == swapped


def test_each_deal_can_be_played_through_without_a_swap(dealt, word_index):
    for day in (DAY + timedelta(n) for n in range(7)):
        turns = played_out(dealt(day), Level.EASY, word_index).history[1:]
        assert [type(turn) for turn in turns] == [Played] * DEAL_ROUNDS


def test_tiles_that_allow_no_play_still_give_a_deal(dealt, tile_sets):
    inert = replace(tile_sets.tile_set(DEAL_RULES), counts={"He": 30})
    assert dealt(tile_set=inert).seats[0].rack == ("He",) * 7


def test_a_deal_is_hosted_recorded_and_not_repeated_by_a_rematch(client, dealt):
    made = body(client.post(f"/v1/daily/{DAY}/games", json={"name": "Ada"}), 201)
    path, headers = f"/v1/games/{made['id']}", bearer(made["token"])
    view = body(client.get(path, headers=headers))
    assert (view["daily"], view["rules"]["hints"]) == (str(DAY), False)
    assert sorted(view["rack"]) == sorted(dealt().seats[0].rack)
    for move in {"type": "exchange", "tiles": view["rack"][:2]}, {"type": "end"}:
        move["version"] = view["version"]
        view = body(client.post(f"{path}/moves", json=move, headers=headers))
    record = body(client.get(f"{path}/record"))
    assert body(client.post("/v1/records/replay", json=record)) == view["result"]
    again = body(client.post(f"{path}/rematch/join", json={}, headers=headers))
    assert body(client.get(f"/v1/games/{again['id']}"))["daily"] is None


def test_the_tiles_of_each_playable_item_have_its_species(client):
    items = body(client.get("/v1/word-lists/school"))["items"]
    playable = [item for item in items if item["playable"]]
    asked = [{"tiles": tiles(item["formula"]), "word_list": "school"} for item in playable]
    verdicts = body(client.post("/v1/verdicts/batch", json={"items": asked}))["items"]
    assert [verdict["species"] for verdict in verdicts] == [item["species"] for item in playable]
    assert len({item["species"] for item in items}) == len(items)
    left_out = {item["name"] for item in items if not item["playable"]}
    assert {"sodium", "decane", "cyclopropane"} <= left_out and len(left_out) < len(items) / 4
