"""A class's marks add up, and can be handed in."""

import csv

import pytest

from tests.service.test_class_seats import FOUR, replays, under_way
from tests.service.test_classes import dealt
from tests.tables import body, eventually, refused


def marks(lesson):
    return {pupil["name"]: pupil for pupil in lesson.report()["pupils"]}


def test_each_pupil_has_their_own_points_and_the_tables_score_is_explained(make_client):
    client = make_client()
    client.services.start()
    lesson = under_way(client, FOUR[:3], tables=1, seats=4, rounds_played=0)
    away = lesson.movers()[0]
    seat = away.view()["seat"]
    stand_in = {"type": "replace", "seat": seat}
    body(client.post(f"{away.path}/interventions", json=stand_in, headers=lesson.teacher))
    eventually(lambda: away.view()["turn"] != seat)
    removed = lesson.movers()[0]
    gone = removed.play()["seat"]
    body(lesson.act("pause"))
    body(lesson.act("remove", table=0, seat=gone))
    late = lesson.join("Late")
    body(lesson.act("end"))

    players, found = late.view()["players"], marks(lesson)
    for player in players:
        pupil = found[player["name"]]
        assert pupil["played"] == sum(play["score"] for play in pupil["plays"])
        assert pupil["score"] == pupil["played"] + pupil["leftover"]
        assert pupil["score"] + pupil["stand_in"] == player["score"]
    absent, left = (found[players[number]["name"]] for number in (seat, gone))
    assert (absent["played"], absent["turns"]) == (0, 0) and absent["stand_in"] > 0
    assert (left["leftover"], left["turns"]) == (0, 1) and left["played"] > 0
    assert (found["Late"]["score"], found["Late"]["turns"]) == (0, 0)
    result = late.view()["result"]
    assert result["scores"][seat]["stand_in"] == absent["stand_in"]
    assert replays(client, late)


def test_a_latecomer_without_a_turn_neither_loses_points_nor_wins(client):
    lesson = under_way(client, FOUR[:2], seats=3, rounds_played=0)
    dealt_in = lesson.join("Dealt in")
    lesson.join("At a spare table")
    body(lesson.act("pause"))
    body(lesson.act("start"))
    body(lesson.act("end"))
    scores = {name: pupil["score"] for name, pupil in marks(lesson).items()}
    assert scores["Dealt in"] == scores["At a spare table"] == 0 > scores["Ada"]
    assert dealt_in.view()["seat"] not in dealt_in.view()["result"]["winners"]


def test_a_latecomer_who_has_had_a_turn_counts_their_leftovers(client):
    lesson = under_way(client, FOUR[:2], tables=1, seats=3, rounds_played=0)
    lesson.pupils["Late"] = lesson.join("Late")
    for _ in range(3):
        lesson.movers()[0].play()
    body(lesson.act("end"))
    assert marks(lesson)["Late"]["leftover"] < 0


def test_the_mark_sheet_has_one_row_for_each_pupil_in_the_registers_order(client):
    order = [
        "=1+1",
        "ada",
        "Émile",
        "Eve",
        "Łukasz",
        "O'Neil",
        "Ørjan",
        "Sam",
        "Sam (2)",
        "Zebedee",
    ]
    lesson = under_way(client, [*order[:-2][::-1], "Sam", "Zebedee"], 0, tables=5)
    body(lesson.act("end"))
    sheet = client.get(f"{lesson.path}/report?format=csv&rows=pupils", headers=lesson.teacher)
    rows = list(csv.DictReader(sheet.data.decode("utf-8-sig").splitlines()))
    assert [row["pupil"].removeprefix("'") for row in rows] == order == list(marks(lesson))
    assert rows[0]["pupil"] == "'=1+1"
    for row, pupil in zip(rows, marks(lesson).values(), strict=True):
        numbers = [int(row[key]) for key in ("played", "leftover", "score", "turns")]
        assert numbers == [pupil[key] for key in ("played", "leftover", "score", "turns")]


def test_a_formula_that_was_taken_back_is_a_mistake_but_no_move(client):
    lesson, mover = dealt(client, "Na", "O", "O", word_list="school")
    [waiting] = (pupil for pupil in lesson.pupils.values() if pupil is not mover)
    version = mover.view()["version"]
    for symbols in (["Na", "O", "O"], ["Na", "O", "O"], ["O", "O"], ["O", "Na"]):
        assert mover.take_back(symbols).status_code == 204
    assert refused(mover.take_back(["U", "U"])) == (422, "not_on_rack")
    assert refused(waiting.take_back(["O", "Na"])) == (422, "not_your_turn")
    assert mover.view()["version"] == version and not lesson.view()["tables"][0]["stuck"]
    mover.lay(["O", "Na"])
    mover.take_back(["O", "Na"])
    found = [(m["formula"], m["times"], m["taken_back"]) for m in lesson.report()["mistakes"]]
    assert sorted(found) == [("NaO2", 1, True), ("ONa", 1, False)]


@pytest.mark.parametrize("is_over", [False, True])
def test_a_formula_that_the_teacher_allows_is_no_longer_a_mistake(client, is_over):
    lesson, mover = dealt(client, "Na", "O", "O", word_list="school")
    for symbols in (["Na", "O", "O"], ["O", "O", "Na"]):
        mover.lay(symbols)
    if is_over:
        body(lesson.act("end"))
    body(lesson.act("allow", formula="NaO2"))
    assert [mistake["formula"] for mistake in lesson.report()["mistakes"]] == ["O2Na"]
    [pupil] = (pupil for pupil in marks(lesson).values() if pupil["refusals"])
    assert [refusal["since_allowed"] for refusal in pupil["refusals"]] == [True, False]


def test_an_open_question_hides_what_earlier_moves_said_of_its_formula(make_client):
    client = make_client()
    lesson, first = dealt(client, "H", "H", "H", challenge="teach")
    [second] = (pupil for pupil in lesson.pupils.values() if pupil is not first)

    def lay_and_challenge(squares):
        tiles = [{"row": row, "col": col, "symbol": "H"} for row, col in squares]
        body(first.send(first.view(), {"type": "play", "placements": tiles}))
        return body(second.send(second.view(), {"type": "challenge"}))

    lay_and_challenge([(7, 7), (7, 8)])
    game = client.services.hosting.open(first.view()["id"]).game
    body(first.send(first.view(), {"type": "answer", "choice": game.question.right}))
    told = body(second.send(second.view(), {"type": "pass"}))["moves"]
    assert "hydrogen" in str(told) and "explanation" in str(told)
    hidden = str(lay_and_challenge([(8, 7)])["moves"])
    assert "hydrogen" not in hidden and "explanation" not in hidden
    after = body(first.send(first.view(), {"type": "answer", "choice": 0}))["moves"]
    assert after[: len(told)] == told


def test_a_report_opens_no_verdicts_if_every_play_was_valid(client, monkeypatch):
    lesson, mover = dealt(client, "O", "O")
    body(mover.lay(["O", "O"]))
    monkeypatch.setattr("service.storage.games.GameStore.verdicts", lambda *_: pytest.fail())
    assert sum(len(pupil["plays"]) for pupil in marks(lesson).values()) == 1
