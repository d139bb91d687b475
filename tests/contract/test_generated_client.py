"""A client that a standard generator makes from /openapi.json can play a whole game."""

import json
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec

import pytest

from tests.needs import need

need(find_spec("openapi_python_client"), "openapi-python-client")

# The generator knows no image types, so it is told to hand them over as bytes.
CONFIG = {
    "post_hooks": [],
    "content_type_overrides": dict.fromkeys(
        ("image/svg+xml", "image/png"), "application/octet-stream"
    ),
}


@pytest.fixture(scope="module")
def api(server, tmp_path_factory):
    """Imports a module of the generated package."""
    folder = tmp_path_factory.mktemp("generator")
    (folder / "openapi.json").write_bytes(server.get("/openapi.json").content)
    (folder / "config.json").write_text(json.dumps(CONFIG))
    options = "--path openapi.json --config config.json --meta none --output-path referee"
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    subprocess.run([*command, *options.split()], cwd=folder, check=True, timeout=120)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: import_module(f"referee.{name}")


@pytest.fixture
def models(api):
    return api("models")


@pytest.fixture
def call(api, server):
    def call(operation, *path, token=None, **arguments):
        clients = api("client")
        client = (
            clients.AuthenticatedClient(server.url, token) if token else clients.Client(server.url)
        )
        with client:
            return api(f"api.{operation}").sync(*path, client=client, **arguments)

    return call


def next_move(call, models, view):
    """The best hint, or else a pass."""
    board = [models.Placement.from_dict(tile.to_dict()) for tile in view.board]
    ask = models.HintsRequest(board=board, rack=view.rack, limit=1)
    for play in call("plays.find_best_plays", body=ask).plays:
        placements = [models.Placement.from_dict(tile.to_dict()) for tile in play.placements]
        return models.MoveRequest(view.version, models.MoveRequestType.PLAY, placements)
    return models.MoveRequest(view.version, models.MoveRequestType.PASS)


def test_a_whole_game(call, models):
    players = [models.PlayerRequest(name="Host"), models.PlayerRequest(open_=True)]
    table = models.GameRequest(kind=models.GameKind.ONLINE, players=players, seed=3)
    host = call("games.create_game", body=table)
    guest = call("games.join_game", body=models.JoinRequest(code=host.code, name="Guest"))
    view = call("games.view_game", host.id, token=host.token)
    while view.result is None:
        token = (host.token, guest.token)[view.turn]
        move = next_move(call, models, call("games.view_game", host.id, token=token))
        view = call("games.make_a_move", host.id, token=token, body=move)
    assert len(view.board) > 20 and view.status == "finished"

    record = call("games.export_game", host.id)
    assert call("games.replay_game", body=record) == view.result
    entries = call("notebooks.read_notebook", host.id).entries
    sketch = call("notebooks.notebook_sketch", host.id, entries[0].verdict.species)
    assert b"<svg" in sketch.payload.read()
    assert (
        call("games.join_rematch", host.id, body=models.RematchRequest(), token=guest.token).id
        != host.id
    )


def test_the_stateless_routes(call, models):
    water = models.VerdictRequest(tiles=["H", "H", models.TileObject("O", wild=True)])
    assert call("verdicts.judge_tiles", body=water).substance.name == "water"
    batch = models.BatchRequest([water, models.VerdictRequest(tiles=["Qq"])])
    verdict, refusal = call("verdicts.judge_batch", body=batch).items
    assert (verdict.formula, refusal.error.code) == ("H2O", "unknown_symbol")
    assert call("lookup.look_up_formula", "CaSO4·1/2H2O").valid
    assert call("lookup.sketch_png", "H2O").payload.read(4) == b"\x89PNG"
    assert call("lookup.search_substances", q="ammonia").items[0].formula == "NH3"
    rules = call("plays.read_rules", variants=[models.Variant.IONS, models.Variant.JUNIOR])
    assert [variant.name for variant in rules.variants if variant.active] == ["ions", "junior"]


def test_a_refusal_arrives_as_a_problem(call, models):
    problem = call("lookup.look_up_formula", "co")
    assert isinstance(problem, models.ProblemBody)
    assert (problem.code, sorted(problem.suggestions)) == ("ambiguous_formula", ["CO", "Co"])
