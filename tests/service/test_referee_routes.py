"""The stateless routes."""

from urllib.parse import quote
from xml.etree import ElementTree

import pytest

from tests.helpers import as_json, laid
from tests.tables import body, refused


def test_a_verdict(client):
    verdict = body(
        client.post("/v1/verdicts", json={"tiles": ["h", {"symbol": "H", "wild": True}, "O"]})
    )
    assert [verdict[k] for k in ("valid", "status", "formula", "display", "molar_mass")] == [
        True,
        "known",
        "H2O",
        "H₂O",
        18.02,
    ]
    assert (verdict["substance"]["name"], verdict["substance"]["cid"]) == ("water", 962)
    assert sorted(atom["element"] for atom in verdict["structure"]["atoms"]) == ["H", "H", "O"]
    assert verdict["lexicon"] == body(client.get("/healthz"))["lexicon"]


@pytest.mark.parametrize(
    "asked",
    [
        {"tiles": [*"CHHHOCHHH"]},
        {"tiles": [*"SOOO"], "variants": ["ions"], "charge": -2},
        {"tiles": [*"HHSHH"], "mode": "theory"},
        {"tiles": ["Hs"] * 200, "mode": "theory"},
    ],
)
def test_the_sketch_link_draws_the_same_structure(client, asked):
    structure = body(client.post("/v1/verdicts", json=asked))["structure"]
    assert (
        ElementTree.fromstring(client.get(structure["sketch"]).text)[1].text
        == structure["description"]
    )
    assert client.get(structure["sketch"].replace(".svg", ".png")).data.startswith(b"\x89PNG")


@pytest.mark.parametrize("count", [3, 200])  # the larger goes to another process
def test_a_batch_equals_single_verdicts_and_isolates_errors(client, count):
    items = [
        {"tiles": [*"OO"]},
        {"tiles": ["Xx"]},
        {"tiles": [*"CHH"], "mode": "theory"},
        7,
    ] * count
    first, wrong, third, fourth = body(client.post("/v1/verdicts/batch", json={"items": items}))[
        "items"
    ][-4:]
    assert first == body(client.post("/v1/verdicts", json=items[0])) | {"structure": None}
    assert third == body(client.post("/v1/verdicts", json=items[2]))
    assert (
        wrong["error"]["field"] == f"items[{4 * count - 3}].tiles[0]"
        and fourth["error"]["status"] == 422
    )


@pytest.mark.parametrize(
    ("path", "sent", "status", "code", "named"),
    [
        ("verdicts", {"tiles": ["H", "Qq"]}, 422, "unknown_symbol", "tiles[1]"),
        ("verdicts", {"tiles": ["NO"]}, 422, "ambiguous_symbol", "nobelium"),
        ("verdicts", {"tiles": "HHO"}, 422, "wrong_type", "tiles"),
        ("verdicts", {"tiles": ["H"], "charge": True}, 422, "wrong_type", "charge"),
        ("verdicts", {"tiles": [{"symbol": "H", "wlid": True}]}, 422, "unknown_field", "wlid"),
        ("verdicts", {"tiles": ["H"] * 257}, 422, "too_many_tiles", "256"),
        ("verdicts", {}, 422, "missing_field", "tiles"),
        ("verdicts", b'{"tiles": [', 400, "invalid_json", "JSON"),
        ("verdicts", b"[" * 100_000, 400, "invalid_json", "JSON"),
        ("verdicts", b" " * (2**20 + 1), 413, "body_too_large", "1 MB"),
        ("verdicts/batch", {"items": [{"tiles": ["H"]}] * 1001}, 422, "too_many_items", "1,000"),
        (
            "verdicts/batch",
            {"items": [{"tiles": ["H"] * 200}] * 76},
            422,
            "too_many_tiles",
            "15,000",
        ),
        ("plays", {"placements": [{"row": 15, "col": 0, "symbol": "H"}]}, 422, "off_board", "row"),
        ("plays", {"placements": as_json(laid("7,7 > H")) * 2}, 422, "duplicate_square", "row 7"),
        ("plays", {"placements": as_json(laid("7,7 > U O"))}, 422, "not_in_tile_set", "U"),
        ("hints", {"rack": ["?"] * 5}, 422, "impossible_rack", "wilds"),
        ("hints", {"rack": ["H"] * 8}, 422, "too_many_rack", "7"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_is_named(client, path, sent, status, code, named):
    response = client.post(f"/v1/{path}", **{"data" if isinstance(sent, bytes) else "json": sent})
    assert refused(response) == (status, code) and named in response.json["detail"]


def test_the_shortcut_for_short_requests_answers_as_the_route_does(client):
    short = b'{"tiles": ["C", "O"]}'
    answers = [
        client.post("/v1/verdicts", data=d).data
        for d in (short, short + b" " * 300, b"\xef\xbb\xbf" + short)
    ]
    assert len(set(answers)) == 1 and b"carbon monoxide" in answers[0]


def test_unknown_routes_and_methods(client):
    assert refused(client.get("/v1/nothing")) == (404, "not_found")
    assert refused(client.get("/v1/verdicts")) == (405, "method_not_allowed")
    assert refused(client.get("/v1/rules?mod=theory")) == (422, "unknown_field")


def test_lookup_by_get_and_post_with_an_etag(client):
    response = client.get("/v1/formulas/" + quote("CaSO₄·1/2H₂O\r\n", safe=""))
    assert response.json["valid"]
    assert response.json == body(client.post("/v1/formulas", json={"text": "CaSO₄·1/2H₂O"}))
    assert (
        client.get(
            response.request.url, headers={"If-None-Match": response.headers["ETag"]}
        ).status_code
        == 304
    )


def test_a_long_encoded_formula_reaches_the_app(server):
    assert body(server.get("/v1/formulas/" + "H₂" * 500))["hill"] == "H1000"
    assert "1,000" in body(server.get("/v1/formulas/" + "H₂" * 501), 422)["detail"]
    assert body(server.get("/v1/formulas/" + "𝐇" * 1000), 200)["hill"] == "H1000"
    assert refused(server.get("/v1/formulas/" + "H" * 20_000))[1] == "bad_request"


def test_a_sketch_link_takes_the_lewis_style(client):
    link = body(client.get("/v1/formulas/H2S"))["structure"]["sketch"]
    assert "Lone pairs" in client.get(f"{link}&style=lewis").text
    png = link.replace(".svg", ".png")
    assert client.get(f"{png}&style=lewis").data != client.get(png).data
    assert client.get(f"{link}&style=cubist").status_code == 422


def test_a_rejected_formula_has_no_sketch(client):
    assert refused(client.get("/v1/formulas/NaCl3/sketch.svg")) == (422, "no_structure")


def test_a_search_hit_leads_to_its_isomer(client):
    hit = body(client.get("/v1/substances?q=Fructose"))["items"][0]
    found = body(client.get(f"/v1/formulas/{hit['lookup']}?species={hit['species']}"))
    assert "fructose" in found["substance"]["name"]


@pytest.mark.parametrize(
    ("query", "name"), [("tin", "tin"), ("Nacl", "sodium chloride"), ("C2H6O", "ethanol")]
)
def test_a_search_tells_names_from_formulas(client, query, name):
    assert body(client.get(f"/v1/substances?q={query}"))["items"][0]["name"] == name


def test_one_route_takes_a_formula_or_a_name(client):
    found = body(client.get("/v1/lookup?q=lead(IV)%20chlorate&mode=theory"))
    assert (found["asked"], found["taken_as"]) == ("lead(IV) chlorate", "name")
    assert (found["verdict"]["formula"], found["verdict"]["status"]) == (
        "Pb(ClO3)4",
        "hypothetical",
    )
    assert body(client.get("/v1/lookup?q=KBr"))["verdict"] == body(client.get("/v1/formulas/KBr"))
    assert client.get("/v1/lookup?q=Ca(OH").json["position"] == 3
    assert client.get(f"/v1/lookup?q={'a' * 1001}").json["code"] == "text_too_long"


@pytest.mark.parametrize(
    ("text", "words", "suggestions"),
    [
        ("iron", "is a name, not a formula", ["Fe"]),
        ("steel", "is an alloy", []),
        ("xyzzy", "is no known name", []),
    ],
)
def test_the_formula_route_tells_a_word_what_it_is(client, text, words, suggestions):
    answer = client.get(f"/v1/formulas/{text}")
    assert answer.status_code == 422 and words in answer.json["detail"]
    assert answer.json.get("suggestions", []) == suggestions


def test_a_play_shows_its_arithmetic_or_its_fault(client):
    def play(placed, board=""):
        position = {
            "board": as_json(laid(*[board] * bool(board))),
            "placements": as_json(laid(placed)),
        }
        return body(client.post("/v1/plays", json=position | {"rules": {"tile_values": {"O": 4}}}))

    good, bad, astray = play("7,6 > H h O"), play("8,7 > C", "7,7 > O O"), play("0,0 > O O")
    assert (good["valid"], good["score"], good["formulas"][0]["verdict"]["formula"]) == (
        True,
        10,
        "H2O",
    )
    assert (bad["valid"], bad["score"], bad["reason"]["cells"]) == (False, 5, [[7, 7], [8, 7]])
    assert (astray["reason"]["code"], astray["score"]) == ("off_centre", None)


@pytest.mark.parametrize("mode", ["standard", "theory"])
def test_the_referee_accepts_every_hint_at_its_score(client, mode):
    position = {
        "board": as_json(laid("7,6 > H H O")),
        "rack": [*"OOCH", "Na", "Cl", "?"],
        "mode": mode,
        "variants": ["biology"],
    }
    hints = body(client.post("/v1/hints", json=position))["plays"]
    plays = [
        body(client.post("/v1/plays", json=position | {"placements": h["placements"]}))
        for h in hints
    ]
    assert len(plays) == 10 and all(play["valid"] for play in plays)
    assert [play["score"] for play in plays] == sorted(
        (hint["score"] for hint in hints), reverse=True
    )


@pytest.mark.parametrize("variants", ["", "organic"])
def test_the_rules_describe_a_whole_box(client, variants):
    rules = body(client.get(f"/v1/rules?variants={variants}"))
    counts = {tile["symbol"]: tile["count"] for tile in rules["tiles"]}
    assert (sum(counts.values()), counts["?"], counts["He"], counts["Ne"]) == (120, 4, 1, 1)
    assert max(counts, key=counts.get) == "H" and len(rules["valencies"]) == 118
    card = [
        {"tiles": entry["tiles"], "variants": variants.split()} for entry in rules["reference_card"]
    ]
    verdicts = body(client.post("/v1/verdicts/batch", json={"items": card}))["items"]
    assert [verdict["valid"] for verdict in verdicts] == [True] * 10


def test_the_reference_page_needs_no_other_host(client):
    page = client.get("/docs").text
    assert "://" not in page
    for name in ("swagger-ui.css", "swagger-ui-bundle.js", "start.js"):
        assert name in page and client.get(f"/docs/{name}").status_code == 200
