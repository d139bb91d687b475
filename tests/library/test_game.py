"""A whole game from Python."""

import copy
import json
import pickle
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

from molscrabble import Game, InputError, Referee
from tests.helpers import bearer


def started(seed=7, players=("A", "B"), **rules):
    return Game(Referee(word_list="school", **rules), players, seed=seed)


def standing(game):
    return game.players, game.board, game.rack, game.scores, game.turn, game.bag_size


def test_the_example_program_runs(capsys):
    runpy.run_path(str(Path(__file__).with_name("example.py")))
    assert "played a game" in capsys.readouterr().out


def test_a_seed_gives_the_game_that_the_server_plays_and_each_reads_the_other_s_record(client):
    game, players = started(), [{"name": "A"}, {"name": "B"}]
    table = {"kind": "pass_and_play", "players": players, "word_list": "school", "seed": 7}
    made = client.post("/v1/games", json=table).json
    url, token = f"/v1/games/{made['id']}", bearer(made["token"])
    for _ in range(4):
        view = client.get(f"{url}?seat={game.turn}", headers=token).json
        assert view["rack"] == game.rack
        if plays := game.referee.hints(game.board, game.rack, limit=1):
            move = {"type": "play", "placements": plays[0].to_dict()["placements"]}
            assert game.play(plays[0].placements) == plays[0].score
        else:
            move = {"type": "exchange", "tiles": game.rack[:3]}
            game.exchange(game.rack[:3])
        view = client.post(f"{url}/moves", json={"version": view["version"], **move}, headers=token)
    game.resign()
    last = {"version": view.json["version"], "type": "resign"}
    view = client.post(f"{url}/moves", json=last, headers=token).json
    assert game.board and [player["score"] for player in view["players"]] == game.scores
    assert standing(Game.from_json(client.get(f"{url}/record").text)) == standing(game)
    assert client.post("/v1/records/replay", data=game.to_json()).json["winners"] == game.winners
    entries = client.get(f"{url}/notebook").json["entries"]
    served = [(entry["verdict"]["species"], entry["points"]) for entry in entries]
    assert [(e.verdict.species, e.points) for e in game.notebook().entries] == served


@pytest.mark.parametrize(
    "rules", [{"tile_set": "salts", "banned": ["NaCl"]}, {"variants": ["organic", "biology"]}]
)
def test_a_saved_game_plays_on_as_if_it_had_not_stopped(tmp_path, rules):
    game = started(players=["Zoë", "B", "C"], **rules)
    for _ in range(5):
        game.bot_move("easy")
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    assert loaded.referee.rules.tiles == game.referee.rules.tiles
    for _ in range(5):
        hints = [each.referee.hints(each.board, each.rack, limit=3) for each in (game, loaded)]
        assert hints[0] == hints[1] and loaded.bot_move() == game.bot_move()
    assert standing(loaded) == standing(game) and game.board


def test_a_solitaire_ends_at_its_pass():
    game = started(players=["A"])
    game.pass_turn()
    assert (game.finished, game.turn, game.rack) == (True, None, [])
    with pytest.raises(InputError, match="The game is over"):
        game.bot_move()


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda g: g.play([(7, 7, "U"), (7, 8, "U")]), "not_on_rack"),
        (lambda g: g.play([(0, col, g.rack[col]) for col in (1, 2)]), "off_centre"),
        (lambda g: g.play([]), "invalid_value"),
        (lambda g: g.play(None), "missing_field"),
        (lambda g: g.exchange([]), "nothing_to_exchange"),
        (lambda g: g.exchange("HO"), "wrong_type"),
        (lambda g: g.bot_move("genius"), "invalid_value"),
        (lambda g: Game(g.referee, "AB"), "wrong_type"),
        (lambda g: Game(g.referee, [*"ABCDE"]), "too_many_players"),
        (lambda g: Game(g.referee, ["A", " "]), "invalid_name"),
        (lambda g: Game(g.referee, ["A"], seed="7"), "wrong_type"),
        (lambda _: Game(None, ["A"]), "wrong_type"),
        (lambda _: Game.from_json("{"), "invalid_json"),
        (
            lambda g: Game.from_json(json.dumps(json.loads(g.to_json()) | {"scores": [9, 0]})),
            "invalid_record",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, code):
    game = started()
    before = game.to_json()
    with pytest.raises(InputError) as caught:
        call(game)
    assert pickle.loads(pickle.dumps(caught.value)).code == code and game.to_json() == before


def test_the_picture_shows_each_tile_and_keeps_a_name_as_text():
    game = started(players=["<b>A", "B&"])
    while not game.board:
        game.bot_move()
    shown = ElementTree.fromstring(game._repr_html_())
    squares = [[text.text for text in g.findall("{*}text")] for g in shown.findall(".//{*}g")]
    assert [squares[15 * t.row + t.col][0] for t in game.board] == [t.symbol for t in game.board]
    assert shown.find("p").text.startswith(f"<b>A {game.scores[0]}, B& ")


def test_a_copy_plays_on_by_itself(tmp_path):
    game = started(data_dir=tmp_path)
    trial = copy.deepcopy(game)
    trial.pass_turn()
    assert trial.turn != game.turn


@pytest.mark.parametrize("text", ["{", "[]"])
def test_an_unreadable_record_is_called_a_record(text):
    with pytest.raises(InputError, match=r"^The record"):
        Game.from_json(text)
