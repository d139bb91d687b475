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
from tests.contract import scenes
from tests.helpers import bearer
from tests.needs import need
from tests.serving import Server

need(find_spec("schemathesis"), "schemathesis")

import schemathesis  # noqa: E402
from schemathesis.specs.openapi import checks  # noqa: E402

SCHEMA = schemathesis.openapi.from_dict(openapi_document(ROUTES))
OPERATIONS = [found.ok() for found in SCHEMA.get_all_operations()]
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
UNREACHED = {"missing_token", "wrong_token", "unknown_game", "unknown_class"}
EXAMPLES = int(os.environ.get("EXAMPLES", 10))


def each(operations):
    return pytest.mark.parametrize("operation", list(operations), ids=lambda o: o.label)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since the tables of bots that it is left with would slow other tests."""
    with Server(tmp_path_factory.mktemp("generated"), workers=1, table_limit=10**6) as running:
        yield running


@pytest.fixture(scope="module")
def untouched():
    """The scenes that no request has changed yet, by what made them. Making one is slow."""
    return {None: None}


def check(case, server, **options):
    response = case.call(base_url=server.url, timeout=60, **options)
    case.validate_response(response, checks=CHECKS)
    return response


def cases(operation):
    takes_input = operation.body or operation.query or operation.path_parameters
    modes = schemathesis.GenerationMode if takes_input else [schemathesis.GenerationMode.POSITIVE]
    return st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])


@each(OPERATIONS)
@settings(max_examples=EXAMPLES // 2)
@given(data=st.data())
def test_any_request(server, operation, data):
    check(data.draw(cases(operation)), server)


def granted(operation):
    """Returns the scene in which the operation is granted, and what makes its body or query."""
    usual = scenes.played if "{game_id}" in operation.path else None
    usual = scenes.lesson if "{class_id}" in operation.path else usual
    stage, fields = scenes.GRANTED.get(operation.label, (usual, None))
    return stage, fields or (lambda _: {})


def path_parts(operation, scene):
    real = {"text": "C2H6O", "name": "school", **(vars(scene) if scene else {})}
    return {part.name: real[part.name] for part in operation.path_parameters}


def token_of(operation, scene):
    """Returns an `auth`, which is applied last, since an unsound case may drop the token."""

    def add(request):
        if scene:
            is_teacher = "{class_id}" in operation.path
            request.headers.update(bearer(scene.teacher if is_teacher else scene.token))
        return request

    return add


@each(OPERATIONS)
def test_a_sound_request_is_granted(server, operation):
    stage, fields = granted(operation)
    scene = stage and stage(server)
    given = {"body" if operation.body else "query": fields(scene)}
    case = operation.Case(path_parameters=path_parts(operation, scene), **given)
    if operation.path.endswith("/events"):  # which never ends, so schemathesis can't read it
        with server.get(case.formatted_path, stream=True) as answer:
            assert answer.status_code == 200 and b"version" in next(answer.iter_content(None))
    else:
        answer = check(case, server, auth=token_of(operation, scene))
        assert 200 <= answer.status_code < 300, answer.text


def stages(operation):
    """Returns the scenes that the operation can reach, the one that grants it first."""
    first = granted(operation)[0]
    if "/classes/" in operation.path:
        return [first, *scenes.LESSONS, scenes.homework]
    return [first, *scenes.GAMES, *scenes.LESSONS] if "/games/" in operation.path else [first]


@each(o for o in OPERATIONS if (granted(o)[0] or o.body) and not o.path.endswith("/events"))
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_any_change_to_a_sound_request(server, untouched, operation, data):
    """It names a real game or class, and has its token. Any of its other fields are generated."""
    stage = data.draw(st.sampled_from(stages(operation)))
    scene = untouched[stage] = untouched[stage] if stage in untouched else stage(server)
    case, sound = data.draw(cases(operation)), granted(operation)[1](scene)
    case.path_parameters = path_parts(operation, scene)
    if isinstance(case.body, dict):
        real = {name: sound[name] for name in ("code", "version") if name in sound}
        if operation.path == "/v1/games/join" and "token" in case.body:
            real["token"] = scene.token
        kept = {name: value for name, value in sound.items() if not data.draw(st.booleans())}
        case.body = case.body | kept | real
    answer = check(case, server, auth=token_of(operation, scene))
    if answer.status_code >= 400:
        assert answer.json()["code"] not in UNREACHED, answer.text
    elif stage and operation.method != "get":
        del untouched[stage]
