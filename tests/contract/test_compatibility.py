import json
from functools import reduce
from pathlib import Path

import pytest

from tests.contract.compatibility import breaking_changes

# Each release's own /openapi.json. Nothing rewrites these: a release adds a file.
RELEASES = Path(__file__).with_name("releases")

# The known breaks since each release. One since the latest needs an upgrade step in CHANGELOG.md.
BREAKS = {"3e5ed78": {"POST /v1/games/{game_id}/rematch is gone"}}
BREAKS["9e01bd0"] = BREAKS["3e5ed78"] | {
    "POST /v1/verdicts/batch 200.items[].error: the field is gone",
    "POST /v1/verdicts/batch 200.items[].error: the field may be absent",
    "POST /v1/plays body.rules.tile_values: maxProperties is narrower",
    "POST /v1/hints body.rules.tile_values: maxProperties is narrower",
}
GONE = object()
TEXT = {"type": "string"}
NULL = {"type": "null"}


def released(name="3e5ed78"):
    return json.loads((RELEASES / f"{name}.json").read_text("utf-8"))


def changes_after(place, value):
    """`place` is the steps to one value, from the paths or from the schemas."""
    document = released()
    *steps, last = (
        int(step) if step.isdigit() and len(step) == 1 else step for step in place.split()
    )
    start = document["paths"] if place.startswith("/") else document["components"]["schemas"]
    parent = reduce(lambda found, step: found[step], steps, start)
    if value is GONE:
        del parent[last]
    elif last == "append":
        parent.append(value)
    else:
        parent[last] = value
    return breaking_changes(released(), document)


@pytest.mark.parametrize("release", sorted(path.stem for path in RELEASES.glob("*.json")))
def test_the_served_document_keeps_a_release_s_promises(client, release):
    changes = breaking_changes(released(release), client.get("/openapi.json").json)
    assert set(changes) == BREAKS[release]


def test_no_field_has_a_default_that_would_make_generated_types_demand_it(client):
    schemas = client.get("/openapi.json").json["components"]["schemas"]
    for schema in schemas.values():
        for name, field in schema.get("properties", {}).items():
            assert "default" not in field
            assert "x-default" not in field or name not in schema.get("required", ())
    assert schemas["VerdictRequest"]["properties"]["mode"]["x-default"] == "standard"


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        ("/v1/hints", GONE, "POST /v1/hints is gone"),
        ("/v1/hints post operationId", "hints", "generated clients"),
        ("/v1/hints post security", [{"seat": []}], "a way of access is gone"),
        ("/v1/games post responses 201", GONE, "201: the status is gone"),
        ("/v1/notebooks/render post responses 200 content text/csv", GONE, "text/csv is gone"),
        ("/v1/substances get parameters 1", GONE, "query.limit: the field is gone"),
        ("/v1/substances get parameters 1 required", True, "limit: the field is now required"),
        ("/v1/substances get parameters 1 schema maximum", 50, "maximum is narrower"),
        ("/v1/games/{game_id}/start post requestBody", {"required": True}, "now required"),
        ("HintsRequest properties limit", GONE, "body.limit: the field is gone"),
        ("HintsRequest required append", "board", "body.board: the field is now required"),
        ("HintsRequest properties limit minimum", 2, "minimum is narrower"),
        ("HintsRequest properties limit default", 5, "the default changed"),
        ("HintsRequest properties limit type", "string", "body.limit: the type changed"),
        ("Placement properties symbol pattern", "^[A-Z]", "board[].symbol: pattern is narrower"),
        ("Placement properties symbol enum", ["H"], "enum is narrower"),
        ("VerdictRequest properties tiles items oneOf 1", GONE, "tiles[]: the type changed"),
        ("VerdictRequest properties charge anyOf 1", GONE, "body.charge: the type changed"),
        ("RuleOverrides properties tile_values additionalProperties maximum", 9, "narrower"),
        ("GameRecord properties setup additionalProperties", False, "narrower"),
        ("Level enum 0", GONE, "the value 'easy' is gone"),
        ("Ending enum 0", GONE, "ending: the value 'went_out' is gone"),
        ("MoveBody properties outcome anyOf 1", GONE, "the value 'pending' is gone"),
        ("AtomBody properties x", GONE, "200.structure.atoms[].x: the field is gone"),
        ("Admission required 0", GONE, "201.id: the field may be absent"),
        ("Admission properties id", {"anyOf": [TEXT, NULL]}, "201.id: the type changed"),
        ("BagBody properties size type", "number", "bag.size: the type changed"),
        ("ProblemBody properties code", GONE, "4XX.code: the field is gone"),
    ],
)
def test_a_breaking_change_is_named(place, value, said):
    assert said in "\n".join(changes_after(place, value))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("/v1/new", {"get": {}}),
        ("/v1/hints post summary", "Other words."),
        ("/v1/hints post responses 200 content text/csv", {"schema": TEXT}),
        ("/v1/substances get parameters append", {"name": "page", "in": "query", "schema": TEXT}),
        ("HintsRequest properties note", TEXT),
        ("HintsRequest properties limit maximum", 500),
        ("HintsRequest properties limit type", "number"),
        ("HintsRequest required 0", GONE),
        ("Level enum append", "expert"),
        ("VerdictBody properties note", TEXT),
        ("ProblemBody required append", "field"),
        ("Admission properties token", TEXT),
    ],
)
def test_an_addition_passes(place, value):
    assert changes_after(place, value) == []
