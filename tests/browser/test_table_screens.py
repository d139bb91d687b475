"""What a table's screen says of where it is, who is at it, and what lies on its board."""

import re

from playwright.sync_api import expect

from tests.browser.test_in_view import expect_in_view
from tests.browser.visitor import PAIR, PHONE, SMALL_PHONE
from tests.classes import Lesson, across

NAMES = ("Muhammad Abdullah Khan", "Muhammad Ali", "Éloïse", "Zebedee")
_IS_CUT = "(name) => [name, ...name.children].some((e) => e.scrollWidth > e.clientWidth + 1)"


def scores(visitor):
    return visitor.page.get_by_role("list", name="Scores").locator("li:not(.bag)")


def resize(visitor, width, height):
    visitor.page.set_viewport_size({"width": width, "height": height})


def test_a_class_table_says_where_it_is_on_the_wall_and_on_a_phone(new_visitor, server):
    lesson = Lesson(server, NAMES, tables=1, seats=4, rounds=8)
    lesson.act("start")
    lesson.movers()[0].play()
    pupil, class_id = lesson.pupils["Zebedee"], lesson.path.rpartition("/")[2]
    game_id = pupil.path.rpartition("/")[2]

    wall = new_visitor()
    wall.open(f"/teacher/{class_id}/{lesson.teacher['Authorization'].split()[1]}")
    wall.page.get_by_role("link", name="Table 1").click()
    back = wall.page.get_by_role("link", name="Back to the class")
    expect(back).to_have_attribute("href", f"#/class/{class_id}")
    for size in ((1024, 768), (1280, 720), (1920, 1080)):
        resize(wall, *size)
        expect_in_view(wall, back, wall.page.get_by_text("Table 1"), scores(wall).last)
        names = scores(wall).locator(".name")
        assert names.evaluate_all(f"(names) => names.map({_IS_CUT})") == [False] * 4

    phone = new_visitor(device=SMALL_PHONE)
    phone.open(f"/seat/{game_id}/{pupil.token}")
    own = scores(phone).filter(has_text="you")
    expect(own).to_contain_text("Zebedee")
    place = phone.page.locator(".place")
    expect(place).to_have_text("Table 19B")
    expect_in_view(phone, place, own.locator(".you"), phone.page.locator(".controls"))
    assert phone.violations() == []

    lesson.act("remove", **lesson.place_of("Zebedee"))
    for _ in range(2):
        expect(phone.page.locator(".banner")).to_contain_text("The teacher has taken you off")
        phone.page.reload()
    expect(scores(wall)).to_have_count(3)


def test_a_moved_pupil_is_announced_and_keeps_both_notebooks(new_visitor, server):
    lesson = Lesson(server, ("Ada", "Ben", "Cy", "Di"), same_racks=True)
    lesson.act("start")
    for _ in range(2):
        for pupil in lesson.movers():
            pupil.play()
    ben, phone = lesson.pupils["Ben"], new_visitor(device=SMALL_PHONE)
    score = ben.view()["players"][ben.view()["seat"]]["score"]
    phone.open(f"/seat/{ben.path.rpartition('/')[2]}/{ben.token}")
    expect(phone.rack).to_have_count(7)
    to, to_seat = lesson.place_of("Cy").values()
    lesson.act("swap", **lesson.place_of("Ben"), to=to, to_seat=to_seat)
    expect(phone.page.locator(".place")).to_contain_text("Table 2")
    expect(phone.tab("Moves")).to_contain_text("Ben has joined this table.")

    ben.follow()
    ben.send(ben.view(), {"type": "resign"})
    result = phone.page.get_by_role("region", name="Result")
    expect(result).to_contain_text("racks stay hidden for now")
    expect(result.locator(".tile")).to_have_count(0)
    expect(result.get_by_role("link", name="Save the record")).to_have_count(0)
    result.get_by_role("link", name="Lab notebook").click()
    heading = phone.page.locator(".notebook-heading")
    expect(heading).to_contain_text("9B, Table 2")
    expect(heading).to_contain_text(f"Also played at Table 1, with a score of {score}.")

    phone.open("/")
    left = phone.page.get_by_role("listitem").filter(has_text="Moved to another table")
    left.get_by_role("link", name="Notebook").click()
    expect(heading).to_contain_text("9B, Table 1")
    expect(heading.get_by_role("row").last).to_have_text(f"Score so far{score}")


def test_a_removed_player_is_told_and_a_bots_opponent_knows_their_score(visitor):
    game = visitor.api("games", {"kind": "online", "players": [*PAIR, {"bot": "easy"}]})
    path = f"games/{game['id']}"
    ben = visitor.api(f"{path}/tokens", {"seat": 1}, game["token"])["token"]
    visitor.api(f"{path}/interventions", {"type": "remove", "seat": 1}, game["token"])
    visitor.open(f"/seat/{game['id']}/{ben}")
    expect(visitor.page.locator(".banner")).to_contain_text("The host has removed you")

    visitor.sit_down("", "pass_and_play", [PAIR[0], {"bot": "easy"}])
    expect(scores(visitor).filter(has_text="you")).to_contain_text("Ada")


def test_a_tablet_is_filled_a_clue_is_marked_and_an_exchange_names_its_cost(new_visitor):
    visitor = new_visitor(device=PHONE)
    page = visitor.page
    visitor.sit_down("H H O", variants=["junior"], rounds=8)
    for width, height in ((768, 1024), (1024, 1366), (820, 1100)):
        resize(visitor, width, height)
        expect_in_view(visitor, page.locator(".controls"), visitor.verdict)
        assert page.get_by_role("grid").bounding_box()["width"] > 0.88 * width

    visitor.press("Hint")
    visitor.confirm("Give me a clue")
    expect(visitor.dialog).to_contain_text("marked square")
    row, col = re.search(r"row (\d+), column (\d+)", visitor.dialog.inner_text()).groups()
    visitor.confirm("See the square")
    clue = page.locator(".clue")
    expect(clue).to_have_accessible_name(re.compile(f"Row {row}, column {col}:.*clue's square"))

    visitor.press("Exchange")
    expect(visitor.dialog).to_contain_text("An exchange uses one of your 8 rounds.")
    visitor.dialog.locator(".tile-button").first.click()
    visitor.confirm("Exchange")
    expect(page.locator(".limit")).to_have_text("Round2/8")
    expect(clue).to_have_count(0)


def test_a_screen_reader_has_the_formulas_that_stand_and_no_answer(visitor):
    game = visitor.sit_down("C O O O", "pass_and_play", PAIR, challenge="teach")
    formulas = visitor.page.get_by_role("list", name="Formulas on the board").locator("li")

    def move(kind, **more):
        request = {"version": visitor.view()["version"], "type": kind, **more}
        visitor.api(f"games/{game['id']}/moves", request, game["token"])

    for placements, name in ((across("CO"), "CO, carbon monoxide"), (across("COO")[2:], "CO₂, .*")):
        move("play", placements=placements)
        move("accept")
        expect(formulas).to_have_text([re.compile(f"^{name}: across from row 8, column 8$")])
        move("pass")

    move("play", placements=[{"row": 8, "col": 7, "symbol": "O"}])
    move("challenge")
    expect(formulas).to_have_text(["C·O: not settled yet", re.compile("^CO₂")])
    assert "monoxide" not in " ".join(formulas.all_text_contents())
