"""Generated requests, sound and unsound: no 5xx, and no answer outside the OpenAPI document.

For a longer run: EXAMPLES=500 pytest tests/contract/test_schemathesis.py
"""

import os
from importlib.util import find_spec

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.api.openapi import openapi_document
from service.http.app import ROUTES
from tests.helpers import bearer
from tests.needs import need
from tests.serving import Server

need(find_spec("schemathesis"), "schemathesis")

import schemathesis  # noqa: E402
from schemathesis.specs.openapi import checks  # noqa: E402

SCHEMA = schemathesis.openapi.from_dict(openapi_document(ROUTES))
OPERATIONS = [found.ok() for found in SCHEMA.get_all_operations()]
# A real game's event stream never ends.
AT_A_TABLE = [o for o in OPERATIONS if "{game_id}" in o.path and not o.path.endswith("/events")]
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
PEOPLE = [{"name": "Player 1"}, {"name": "Player 2"}]
CURATED_FOLDER = [
    {"kind": "solitaire", "players": PEOPLE[:1]},
    {"kind": "pass_and_play", "players": PEOPLE, "challenge": "teach", "variants": ["speed_lab"]},
    {"kind": "online", "players": [*PEOPLE, {"open": True}], "variants": ["ions"]},
    {"kind": "online", "players": PEOPLE, "challenge": "double", "mode": "theory"},
]
some = settings(max_examples=int(os.environ.get("EXAMPLES", 12)))


def each(operations):
    return pytest.mark.parametrize("operation", operations, ids=lambda o: o.label)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since the tables of bots that it is left with would slow other tests."""
    with Server(tmp_path_factory.mktemp("generated"), workers=1, table_limit=10**6) as running:
        yield running


def check(case, server, **options):
    response = case.call(base_url=server.url, timeout=60, **options)
    case.validate_response(response, checks=CHECKS)
    return response


def cases(operation):
    takes_input = operation.body or operation.query or operation.path_parameters
    modes = schemathesis.GenerationMode if takes_input else [schemathesis.GenerationMode.POSITIVE]
    return st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])


@each(OPERATIONS)
@some
@given(data=st.data())
def test_any_request(server, operation, data):
    check(data.draw(cases(operation)), server)


@each(AT_A_TABLE)
@some
@given(data=st.data(), table=st.sampled_from(CURATED_FOLDER), moves=st.integers(0, 3))
def test_any_request_to_a_real_game(server, operation, data, table, moves):
    """The game has had an opening play, its acceptance and an ending, or the first few."""
    made = server.post("/v1/games", json=table | {"seed": 1}).json()
    path, token = f"/v1/games/{made['id']}", bearer(made["token"])
    view = server.get(f"{path}?seat=0", headers=token).json()
    hints = {"rack": view["rack"] or [], "limit": 1}
    best = server.post("/v1/hints", json=hints).json()["plays"] if moves else []
    plays = [{"type": "play", "placements": play["placements"]} for play in best]
    ending = {"type": "end" if table["kind"] == "solitaire" else "resign"}
    for move in [*plays, {"type": "accept"}, ending][:moves]:
        answer = server.post(
            f"{path}/moves", json=move | {"version": view["version"]}, headers=token
        )
        view = answer.json() if answer.ok else view

    case = data.draw(cases(operation))
    case.path_parameters["game_id"] = made["id"]
    if isinstance(case.body, dict) and "version" in case.body:
        case.body["version"] = view["version"]

    def seated(request):  # applied last, since an unsound case may be one that drops the token
        request.headers.update(token)
        return request

    assert check(case, server, auth=seated).status_code not in (401, 403)
