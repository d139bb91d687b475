"""A record is opaque in the OpenAPI document, so generated requests never reach its insides."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from molscrabble.errors import InputError
from molscrabble.records.record import game_of
from tests.helpers import bearer

ODD_VALUES = [None, True, -1, 0, 1, 3, 99, 10**400, 1e308, "", "H", "?", [], {}]
ODD_VALUES += ["start", "join", "play", "resign", "reveal", "solitaire", "double", "taken_back"]
ODD_VALUES += ["vacate", "skip", "replace", "reclaim", "remove", "last_round", "end_now"]


@pytest.fixture(scope="module")
def record(client):
    """A short game with every type of move that two players have."""
    players = [{"name": "Player 1"}, {"name": "Player 2"}]
    table = {"kind": "pass_and_play", "players": players, "challenge": "teach", "seed": 1}
    made = client.post("/v1/games", json=table).json
    path, token = f"/v1/games/{made['id']}", bearer(made["token"])
    for kind in ("play", "challenge", "answer", "play", "accept", "exchange", "pass", "resign"):
        view = client.get(f"{path}?seat={client.get(path).json['turn']}", headers=token).json
        hints = client.post("/v1/hints", json={"board": view["board"], "rack": view["rack"]}).json
        details = {
            "play": {"placements": next((play["placements"] for play in hints["plays"]), None)},
            "answer": {"choice": 0},
            "exchange": {"tiles": view["rack"][:2]},
        }
        move = {"version": view["version"], "type": kind, **details.get(kind, {})}
        assert client.post(f"{path}/moves", json=move, headers=token).status_code == 200
    return client.get(f"{path}/record").json


def places(value):
    """Every container inside the value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@settings(max_examples=400)
@given(st.data())
def test_an_altered_record_is_replayed_or_refused(client, record, data):
    altered = copy.deepcopy(record)
    for _ in range(data.draw(st.integers(1, 2))):
        found = list(places(altered))
        container, key = found[data.draw(st.integers(0, len(found) - 1))]
        container[key] = copy.copy(data.draw(st.sampled_from(ODD_VALUES)))
    assert client.post("/v1/records/replay", json=altered).status_code in (200, 422)
    assert client.post("/v1/records/review", json=altered).status_code in (200, 422)


@pytest.mark.parametrize(
    ("part", "key", "value"), [("counts", "H", 225), ("scoring", "clean_bench", 10**400)]
)
def test_a_tile_set_that_no_table_could_have_is_refused(client, record, part, key, value):
    altered = copy.deepcopy(record)
    altered["setup"]["box"][part][key] = value
    problem = client.post("/v1/records/replay", json=altered).json
    assert problem["code"] == "invalid_record" and "tile set" in problem["detail"]


def test_an_unfinished_record_opens_in_python_but_has_no_result_to_serve(client, record):
    dealt = copy.deepcopy(record) | {"events": record["events"][:1], "scores": [0, 0]}
    assert [len(seat.rack) for seat in game_of(json.dumps(dealt)).seats] == [7, 7]
    assert "stops before" in client.post("/v1/records/replay", json=dealt).json["detail"]
    dealt["setup"]["ruleset"]["allowed"] = ["water?"]
    with pytest.raises(InputError, match="no formula"):
        game_of(json.dumps(dealt))
