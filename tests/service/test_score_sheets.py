"""The score of a game on a real board."""

import pytest

PASS, EXCHANGE = {"type": "pass"}, {"type": "exchange"}


def play(symbols, row=7, col=7, **more):
    placements = [
        {"row": row, "col": col + n, "symbol": symbol.rstrip("?"), "wild": symbol.endswith("?")}
        for n, symbol in enumerate(symbols.split())
    ]
    return {"type": "play", "placements": placements, **more}


WATER = play("H H O")  # (1 + 1 + 1) × 2


@pytest.fixture
def ask(client):
    def ask(*turns, players=("Ada", "Ben"), **more):
        body = {"players": list(players), "turns": list(turns), **more}
        return client.post("/v1/score-sheets", json=body).get_json()

    return ask


def totals(sheet):
    return [player["score"] for player in sheet["players"]]


def test_turns_go_round_and_add_up(ask):
    sheet = ask(WATER, EXCHANGE, play("O?", col=10), players=["Ada", "ada"], variants=["biology"])
    assert [player["name"] for player in sheet["players"]] == ["Ada", "ada (2)"]
    first, second, third = sheet["lines"]
    assert (first["score"], first["formulas"][0]["arithmetic"]) == (11, "(1 + 1 + 1) × 2 = 6")
    assert (second["seat"], second["type"], second["score"]) == (1, "exchange", 0)
    assert third["formulas"][0]["arithmetic"] == "1 + 1 + 1 + 0 = 3"
    assert totals(sheet) == [third["total"], 0] == [11 + third["score"], 0]
    assert (sheet["turn"], sheet["bag"], sheet["result"]) == (1, 120 - 14 - 4, None)


def test_seven_tiles_are_a_full_reaction_and_end_nothing(ask):
    sheet = ask(play("H H S O O O O"))
    assert [bonus["name"] for bonus in sheet["lines"][0]["bonuses"]] == ["full_reaction"]
    assert sheet["turn"] == 1


def test_the_players_decide_what_becomes_of_a_rejected_play(ask):
    stood, lost = ask(play("Cl Na")), ask(play("Cl Na", taken_back=True))
    for sheet in (stood, lost):
        assert sheet["lines"][0]["reason"]["code"] == "invalid_formula"
        assert sheet["turn"] == 1
    assert (totals(stood), len(stood["board"])) == ([12, 0], 2)
    assert (totals(lost), lost["board"]) == ([0, 0], [])


def test_two_rounds_of_passes_end_it_but_a_lost_turn_is_no_pass(ask):
    assert ask(PASS, PASS, PASS, play("Cl Na", taken_back=True))["turn"] == 0
    turns = WATER, *[PASS] * 4
    waiting = ask(*turns)
    assert (waiting["turn"], waiting["result"], totals(waiting)) == (None, None, [6, 0])
    assert ask(*turns, PASS)["code"] == "game_over"
    ended = ask(*turns, end={"racks": [["Au"], ["O", "?"]]})
    assert (ended["result"]["ending"], ended["result"]["winners"]) == ("passes", [1])
    assert totals(ended) == [-4, -1]


def test_tiles_that_were_taken_back_are_not_counted_as_left_over(ask):
    turns = play("Cl Na", taken_back=True), *[PASS] * 4
    assert totals(ask(*turns)) == [0, 0]
    assert totals(ask(*turns, end={"racks": [["H"], ["O"]]})) == [-1, -1]


def test_whoever_goes_out_collects(ask):
    end = {"racks": [[], ["Au"], ["Na", "H"]], "bag_is_empty": True}
    sheet = ask(WATER, players="ABC", end=end)
    assert (sheet["result"]["ending"], totals(sheet)) == ("went_out", [20, -10, -4])


def test_solitaire_has_its_swaps_its_clean_bench_and_its_rank(ask):
    assert ask(players="A")["actions"] == ["play", "exchange"]
    assert ask(*[EXCHANGE] * 3, players="A")["actions"] == ["play"]
    assert ask(*[EXCHANGE] * 4, players="A")["code"] == "no_swaps_left"
    assert ask(PASS, players="A")["code"] == "no_passing"
    for bag_is_empty, total in ((True, 6 - 2 + 25), (False, 6 - 2)):
        sheet = ask(WATER, players="A", end={"racks": [["Ne"]], "bag_is_empty": bag_is_empty})
        assert (totals(sheet), sheet["result"]["rank"]) == ([total], "Lab Visitor")


@pytest.mark.parametrize(
    ("turns", "end", "code"),
    [
        ([play("H H O", row=0)], None, "off_centre"),
        ([WATER, WATER], None, "occupied"),
        ([play("Au Au")], None, "not_in_box"),
        ([play("U O O")], None, "not_in_box"),
        ([play("H? H? O? O? O?")], None, "not_in_box"),
        ([play("Ag I")], {"racks": [["H"], ["Ag"]]}, "not_in_box"),
        ([WATER], {"racks": [[], ["H"]]}, "empty_rack"),
        ([WATER], {"racks": [["H"], []], "bag_is_empty": True}, "empty_rack"),
        ([WATER, PASS], {"racks": [[], ["H"]], "bag_is_empty": True}, "empty_rack"),
        ([], {"racks": [[], []], "bag_is_empty": True}, "empty_rack"),
        ([], {"racks": [["H"]]}, "invalid_value"),
        ([{"type": "play"}], None, "missing_field"),
        ([PASS | {"taken_back": True}], None, "invalid_value"),
        ([EXCHANGE] * 301, None, "too_many_turns"),
    ],
)
def test_what_cannot_have_happened_is_refused(ask, turns, end, code):
    problem = ask(*turns, end=end)
    assert (problem["status"], problem["code"]) == (422, code)
