"""The puzzles' routes: their ids, their limits and their problems."""

import pytest

from game.board import Tile
from game.puzzles.ids import Setting, id_of
from tests.serving import Server

WATER = [{"row": 7, "col": 7 + n, "symbol": symbol} for n, symbol in enumerate("HHO")]


def test_a_set_is_the_same_in_another_process(client, server: Server):
    for topic in ("brackets", "best_play"):
        path = f"/v1/puzzles?topic={topic}&seed=7&count=5"
        assert client.get(path).json == server.get(path).json()


@pytest.mark.parametrize("topic", ["acids", "best_play"])
def test_an_id_is_all_that_is_needed(client, topic):
    [puzzle] = client.get(f"/v1/puzzles?topic={topic}&count=1").json["items"]
    path = f"/v1/puzzles/{puzzle['id']}"
    assert client.get(path).json == puzzle
    laid = client.get(f"{path}/solution").json["placements"]
    result = client.post(f"{path}/attempts", json={"placements": laid}).json
    assert result["solved"]
    assert client.get(result["solution"]["verdict"]["structure"]["sketch"]).status_code == 200
    for cut in range(1, len(puzzle["id"])):
        assert client.get(path[:-cut]).json["code"] == "unknown_puzzle"


def test_ids_that_are_stored_still_open(client):
    """Homework keeps its ids, so these may never change."""
    assert client.get("/v1/puzzles/md2F0ZXL7MxTa").json["name"] == "water"
    position = client.get("/v1/puzzles/bAgEIcQuruwOf").json
    assert position["rack"] == ["H", "O"]
    assert position["board"] == [{"row": 7, "col": 8, "symbol": "Na", "wild": False}]


@pytest.mark.parametrize(
    "puzzle_id",
    [
        "nonsense",
        "m" + "A" * 2000,
        "mé",
        id_of("<b>no such name</b>"),
        id_of("iron oxide"),
        id_of(Setting({}, ())),
        id_of(Setting({}, ("H",) * 8)),
        id_of(Setting({(7, 7): Tile("U")}, ("H", "H"))),
    ],
)
def test_a_malformed_id(client, puzzle_id):
    path = f"/v1/puzzles/{puzzle_id}"
    attempt = client.post(f"{path}/attempts", json={"placements": WATER})
    for answer in (client.get(path), client.get(f"{path}/solution"), attempt):
        assert (answer.status_code, answer.json["code"]) == (404, "unknown_puzzle")


@pytest.mark.parametrize(
    ("query", "field", "said"),
    [
        ("topic=salts", "topic", "binary_salts"),
        ("seed=1", "topic", "required"),
        ("topic=acids&count=0", "count", "1"),
        ("topic=brackets&count=51", "count", "50"),
        ("topic=acids&count=31", "count", "30"),
        (f"topic=acids&seed={'9' * 101}", "seed", "100"),
    ],
)
def test_a_set_that_cannot_be_made(client, query, field, said):
    answer = client.get(f"/v1/puzzles?{query}")
    assert (answer.status_code, answer.json["field"]) == (422, field)
    assert said in answer.json["detail"]


def test_every_listed_topic_gives_puzzles(client):
    topics = client.get("/v1/puzzle-topics").json["items"]
    assert len(topics) == 8
    for each in topics:
        assert len(client.get(f"/v1/puzzles?topic={each['topic']}&count=2").json["items"]) == 2
