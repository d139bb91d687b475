"""A class, through the teacher's pages and the pupils'."""

import json
import re

from playwright.sync_api import expect

from tests.browser.visitor import MARKUP, SMALL_PHONE
from tests.classes import Lesson

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def teach(teacher, lesson):
    token = lesson.teacher["Authorization"].split()[1]
    teacher.open(f"/teacher/{lesson.path.rpartition('/')[2]}/{token}")
    expect(teacher.heading).to_have_text("9B")


def join(pupil, code, name, *companions):
    pupil.open("/")
    pupil.page.get_by_label("Class or table code").fill(code.lower())
    pupil.press("Join")
    pupil.page.get_by_label("Your first name").fill(name)
    for companion in companions:
        pupil.press("Add someone on this device")
        pupil.page.keyboard.type(companion)
    pupil.press("Join the class")
    expect(pupil.page).to_have_url(re.compile("#/table/"))
    return pupil


def table(teacher, number):
    return teacher.page.get_by_role("region", name=f"Table {number}")


def manage(teacher, name, *choices):
    teacher.page.locator("button.class-seat", has_text=re.compile(f"^{name}")).click()
    for choice in choices:
        teacher.confirm(choice)


def seed_for(server, *symbols):
    """One at which the first player of a class's table holds these tiles."""
    for seed in range(500):
        lesson = Lesson(server, ("A", "B"), tables=1, seed=seed, same_racks=True, tile_set="salts")
        lesson.act("start")
        rack = lesson.movers()[0].view()["rack"]
        if all(rack.count(symbol) >= symbols.count(symbol) for symbol in symbols):
            return seed
    raise AssertionError("no seed deals these tiles")


def in_turn_order(*pupils):
    for pupil in pupils:
        expect(pupil.rack).to_have_count(7)
    return sorted(pupils, key=lambda pupil: pupil.heading.text_content() != "Your turn")


def test_a_class_runs_from_its_creation_to_its_report_and_deletion(new_visitor, server):
    teacher = new_visitor()
    page = teacher.page
    teacher.open("/")
    page.get_by_role("link", name="Set up a class").click()
    page.get_by_label("Class name").fill("9B")
    page.get_by_label("Same racks").check()
    page.get_by_label("No live preview").check()
    page.get_by_text("Variants and options").click()
    page.get_by_label("Deal number").fill(str(seed_for(server, "Na", "O", "O")))
    assert teacher.violations() == []
    teacher.press("Create the class")
    code = page.get_by_role("region", name="Invitation").locator(".table-code").text_content()
    teacher.press("Start")
    expect(teacher.errors).to_have_text("No pupil has joined yet.")

    pupils = [join(new_visitor(device=SMALL_PHONE), code, name) for name in ("Ada", MARKUP)]
    expect(pupils[0].heading).to_have_text("Waiting for the teacher")
    expect(pupils[0].page.get_by_role("button")).to_have_count(0)
    expect(table(teacher, 1)).to_contain_text(MARKUP)
    assert teacher.violations() == pupils[0].violations() == []
    teacher.press("Start")
    first, second = in_turn_order(*pupils)

    first.type_at(7, 7, "NaOO")
    expect(first.verdict).to_have_text("The referee gives its verdict when you press Play.")
    expect(first.page.locator(".fault")).to_have_count(0)
    first.press("Play")
    expect(first.errors).to_contain_text("school list")
    expect(table(teacher, 1)).to_contain_text("tried NaO2")
    first.press("Recall")
    first.type_at(7, 7, "ONa\n")
    expect(table(teacher, 1)).to_contain_text("is stuck")
    assert teacher.violations() == []
    first.press("Recall")
    first.press("Hint")
    expect(first.dialog).to_contain_text("You have taken 1 hint.")
    first.confirm("Cancel")
    first.type_at(7, 7, "OO\n")
    expect(table(teacher, 1).locator(".tile-symbol")).to_have_text(["O", "O"])
    expect(table(teacher, 1)).not_to_contain_text("stuck")

    teacher.press("Pause")
    expect(second.page.get_by_text("The teacher has paused the game")).to_be_visible()
    teacher.press("Resume")
    expect(second.heading).to_have_text("Your turn")
    teacher.press("End")
    teacher.confirm("End the class now")
    result = second.page.get_by_role("region", name="Result")
    expect(result).to_contain_text("The teacher ended the game.")
    expect(result.get_by_role("button")).to_have_count(0)

    teacher.open("/")
    page.get_by_role("list", name="Your classes").get_by_role("link", name="Report").click()
    mistake = page.get_by_role("table", name="Mistakes").get_by_role("row", name="NaO₂")
    expect(mistake.get_by_role("cell").first).to_have_text("Na2O")
    card = page.locator(".report-pupil", has_text="Refused")
    expect(card).to_contain_text("1 hint")
    expect(card).to_contain_text("oxygen")
    assert teacher.violations() == []
    with page.expect_download() as download:
        teacher.press("Download CSV")
    assert download.value.suggested_filename == "9B report.csv"
    assert "class mistake,NaO2,1" in download.value.path().read_text("utf-8-sig")

    teacher.press("Delete the class")
    teacher.confirm("Delete it")
    expect(page.get_by_role("heading", name="For teachers")).to_be_visible()
    expect(page.get_by_role("list", name="Your classes")).to_be_hidden()
    expect(first.heading).to_have_text("This game has been deleted")
    assert "Ada" not in first.page.evaluate("JSON.stringify(localStorage)")
    assert server.post("/v1/classes/find", json={"code": code}).status_code == 404


def test_pupils_who_share_a_device_hand_it_over(new_visitor, server):
    lesson = Lesson(server, seats=3)
    shared = join(new_visitor(device=SMALL_PHONE), lesson.code, "Ada", "Ben")
    lesson.pupils["Cy"] = cy = lesson.join("Cy")
    lesson.act("start")
    view, racks = cy.view(), {}
    for seat in view["order"]:
        name = view["players"][seat]["name"]
        expect(shared.heading).to_have_text(f"{name}'s turn")
        expect(shared.rack).to_have_count(0)
        if name == "Cy":
            expect(shared.hand_over).to_be_hidden()
            cy.send(cy.view(), {"type": "pass"})
            continue
        shared.reveal(name)
        racks[name] = shared.rack.all_text_contents()
        shared.press("Hide tiles")
        expect(shared.rack).to_have_count(0)
        shared.page.reload()
        shared.reveal(name)
        expect(shared.rack).to_have_text(racks[name])
        shared.pass_turn()
    assert racks["Ada"] != racks["Ben"]

    lesson.act("move", table=0, seat=0, to=1)
    expect(shared.page.locator(".banner")).to_contain_text("moved one of you")
    expect(shared.rack).to_have_text(racks["Ben"])
    lesson.act("move", table=0, seat=1, to=1)
    expect(shared.page.get_by_text("(this device)")).to_have_count(2)


def test_a_device_takes_one_seat_even_if_the_answer_is_lost(visitor, server):
    lesson = Lesson(server)

    def lose_answer(route):
        route.fetch()
        route.abort()

    visitor.page.route("**/v1/classes/join", lose_answer)
    visitor.open(f"/join/{lesson.code}")
    visitor.page.get_by_label("Your first name").fill("Ada")
    visitor.press("Join the class")
    expect(visitor.errors).to_contain_text("can't be reached")
    visitor.page.unroute("**/v1/classes/join")
    visitor.page.reload()
    expect(visitor.heading).to_have_text("Waiting for the teacher")
    visitor.open("/guide")
    expect(visitor.heading).to_have_text("How to play")
    visitor.open(f"/join/{lesson.code}")
    expect(visitor.heading).to_have_text("Waiting for the teacher")
    assert [pupil["name"] for pupil in lesson.report()["pupils"]] == ["Ada"]


def test_the_teacher_moves_reseats_and_removes_pupils(new_visitor, server):
    lesson, teacher = Lesson(server, ("Ben", "Cy"), tables=1, seats=3), new_visitor()
    ada = join(new_visitor(), lesson.code, "Ada")
    teach(teacher, lesson)
    teacher.press("Start")
    expect(ada.rack).to_have_count(7)
    teacher.press("Add a table")
    expect(teacher.page.get_by_text("3 free seats")).to_be_visible()
    manage(teacher, "Ada", "Move to another table", "Table 2: empty")
    expect(ada.heading).to_have_text("Waiting for the teacher")
    expect(table(teacher, 1)).not_to_contain_text("Ada")
    table(teacher, 2).get_by_role("button", name="Add a bot").click()
    teacher.confirm("Medium bot")
    teacher.press("Start new tables")
    expect(ada.rack).to_have_count(7)
    rack = sorted(ada.rack.all_text_contents())
    late = join(new_visitor(), lesson.code, "Di")
    expect(late.rack).to_have_count(7)

    manage(teacher, "Ada", "Give the seat back on a new device", "Show the link")
    spare = new_visitor()
    spare.page.goto(teacher.dialog.get_by_label("Link for Ada alone").input_value())
    teacher.confirm("Close")
    expect(spare.rack).to_have_count(7)
    assert sorted(spare.rack.all_text_contents()) == rack
    expect(ada.rack).to_have_count(0)
    spare.open(f"/join/{lesson.code}")
    expect(spare.page).to_have_url(re.compile("#/table/"))

    manage(teacher, "Di", "Let a bot stand in", "Easy bot")
    expect(late.page.get_by_text("A bot is playing for you.")).to_be_visible()
    manage(teacher, "Di", "Remove from the class", "Remove")
    expect(late.page.locator(".banner")).to_contain_text("no longer has a seat")
    expect(table(teacher, 2)).not_to_contain_text("Di")


def test_a_pupil_whose_table_never_started_is_told_at_the_end(visitor, server):
    lesson = Lesson(server, ("Ben", "Cy"))
    lesson.act("start")
    join(visitor, lesson.code, "Ada")
    lesson.act("end")
    expect(visitor.page.get_by_role("region", name="Result")).to_contain_text("No game was played")


def test_the_teachers_rulings_reach_a_pupil_in_mid_turn(new_visitor, server):
    seed = seed_for(server, "O", "O")
    lesson, teacher = Lesson(server, seed=seed, same_racks=True, tile_set="salts"), new_visitor()
    pupils = [join(new_visitor(), lesson.code, name) for name in ("Ada", "Ben")]
    lesson.act("start")
    pupil, _ = in_turn_order(*pupils)
    pupil.type_at(7, 7, "OO")
    expect(pupil.verdict).to_contain_text("Known")

    teach(teacher, lesson)
    teacher.press("What counts")
    teacher.dialog.get_by_label("Formula").fill("O2")
    teacher.confirm("Ban")
    expect(pupil.verdict).to_contain_text("Rejected")
    expect(pupil.recent).to_contain_text("The teacher banned O2.")
    pupil.press("Play")
    expect(table(teacher, 1)).to_contain_text("tried O2")
    teacher.dialog.get_by_label("Live preview").uncheck()
    expect(pupil.verdict).to_contain_text("when you press Play")
    expect(pupil.recent).to_contain_text("turned the preview of verdicts off")
    teacher.confirm("Take O2 off the list")
    expect(pupil.recent).to_contain_text("no longer lists O2")
    pupil.press("Play")
    expect(pupil.played).to_have_count(2)


def test_the_private_link_opens_the_class_and_leaves_the_address_bar(new_visitor, server):
    lesson, teacher, other = Lesson(server, ("Ada",)), new_visitor(), new_visitor()
    token = lesson.teacher["Authorization"].split()[1]
    teach(teacher, lesson)
    other.page.goto(teacher.page.url)
    expect(other.page.get_by_text("This page is the teacher's")).to_be_visible()

    expect(teacher.page.locator(".seat-link")).to_have_count(0)
    teacher.press("Private link")
    teacher.confirm("Show the link")
    other.page.goto(teacher.dialog.get_by_label("Your private link").input_value())
    teacher.confirm("Close")
    expect(table(other, 1)).to_contain_text("Ada")
    assert token not in other.page.url + teacher.page.content()

    other.press("Delete")
    other.confirm("Delete it")
    expect(teacher.heading).to_have_text("This class has been deleted")


def test_a_projector_shows_every_board_by_one_stream_and_gets_no_rack(new_visitor, server):
    lesson = Lesson(server, [f"Pupil {n}" for n in range(28)], tables=8, seats=4)
    teacher, asked = new_visitor(device=PROJECTOR), []
    teacher.page.on("request", lambda request: asked.append(request))
    teach(teacher, lesson)
    teacher.press("Start")
    expect(teacher.page.locator(".small-board:visible")).to_have_count(7)
    for pupil in lesson.movers():
        pupil.play()
    laid = sum(len(each["board"]) for each in lesson.view()["tables"])
    expect(teacher.page.locator(".tile")).to_have_count(laid)
    assert laid and teacher.page.evaluate("document.documentElement.scrollHeight") <= 1080
    manage(teacher, "Pupil 27", "Cancel")

    assert sum(request.url.endswith("/events") for request in asked) == 1
    views = [r for r in asked if re.search("/v1/(classes|games)/", r.url) and "events" not in r.url]
    bodies = [json.loads(request.response().text()) for request in views]
    assert {"title" in each for each in bodies} == {True, False}
    assert not any('"rack": [' in json.dumps(each) for each in bodies)


def test_a_host_deletes_a_game(visitor, server):
    game = visitor.sit_down()
    visitor.tab("Table")
    visitor.press("Delete the game")
    visitor.confirm("Delete it")
    expect(visitor.heading).to_have_text("This game has been deleted")
    assert server.get(f"/v1/games/{game['id']}").status_code == 404
    assert "Ada" not in visitor.page.evaluate("JSON.stringify(localStorage)")
