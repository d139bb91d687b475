"""Batches without explanations, and items that give text."""

import itertools

from benchmarks.inputs import drawn
from tests.tables import body, refused


def batch(client, items, **options):
    return client.post("/v1/verdicts/batch", json={"items": items, **options})


def test_a_brief_item_is_a_part_of_the_full_one(client):
    rules = itertools.cycle([{}, {"mode": "theory"}, {"variants": ["ions"]}, {"charge": -1}])
    items = [{"tiles": tiles[:4], **next(rules)} for tiles in itertools.islice(drawn(1), 300)]
    items.append({"text": "SO4 2-"})
    full, brief = (body(batch(client, items, explain=e))["items"] for e in (True, False))
    kept = ("valid", "status", "hill", "charge")
    assert brief == [
        {key: item[key] for key in kept} | {"reason": {"code": item["reason"]["code"]}}
        for item in full
    ]
    assert len({item["reason"]["code"] for item in brief}) > 6


def test_an_item_may_give_text(client):
    items = [{"text": "h2o"}, {"text": "Ca(OH"}, {"text": "H2", "tiles": ["H"]}, {}, "H2O"]
    water, *faults = body(batch(client, items, structures=True))["items"]
    assert water == body(client.post("/v1/formulas", json={"text": "h2o"}))
    assert [fault["error"]["code"] for fault in faults] == [
        "unreadable_formula",
        "unknown_field",
        "missing_field",
        "wrong_type",
    ]


def test_a_notebook_item_may_give_text(client):
    items = [{"text": "NaCl(aq)", "player": "A"}, {"tiles": ["Na", "Cl"]}]
    [entry] = body(client.post("/v1/notebooks/render", json={"items": items}))["entries"]
    assert (entry["verdict"]["formula"], entry["player"], entry["times"]) == ("NaCl", "A", 2)
    response = client.post("/v1/notebooks/render", json={"items": [*items, {"text": "Qq"}]})
    assert (refused(response), response.json["field"]) == ((422, "unknown_symbol"), "items[2].text")


def test_text_counts_against_the_limits(client):
    chains = [{"text": f"C{n}H{2 * n + 2}", "mode": "theory"} for n in range(60, 67)]
    assert refused(batch(client, chains, structures=True)) == (422, "too_many_tiles")
    assert refused(client.post("/v1/notebooks/render", json={"items": chains}))[0] == 422
    assert refused(batch(client, [{"text": "H" * 1000}] * 16)) == (422, "too_many_tiles")
    assert refused(batch(client, [], structures=True, explain=False)) == (422, "invalid_value")
