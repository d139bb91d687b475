"""Homework, through the teacher's pages and the pupils'."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.deals import seeds
from tests.browser.test_classroom import STORED, lose_answer, teach
from tests.browser.visitor import MARKUP, PAIR, PHONE
from tests.classes import Lesson
from tests.homework import OXIDE, WATER, Homework
from tests.service.test_backups import run
from tests.serving import Server
from tests.tables import body

SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
OWN, SHARED = "Mine, or my family's", "Other pupils use it too"


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name, exact=True)


def start(pupil, code, name, device=OWN):
    pupil.open(f"/join/{code}")
    pupil.page.get_by_label(device).check()
    pupil.page.get_by_label("Your first name").fill(name)
    pupil.press("Start")


def check(visitor):
    assert visitor.violations() == []
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def tap_out(pupil, faces):
    pupil.button("Clear").tap()
    for face in faces.split():
        pupil.page.locator(f'.piles button:has([data-symbol="{face}"])').tap()
    pupil.button("Check").tap()


def reach(visitor, target):
    """By Tab alone."""
    expect(target).to_be_visible()
    for _ in range(60):
        if target.evaluate("(element) => element === document.activeElement"):
            return visitor.page.keyboard
        visitor.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_on_phones_from_a_pasted_list_to_school_to_home_to_the_report(new_visitor):
    teacher, school, home = (new_visitor(device=SHORT_PHONE) for _ in range(3))
    teacher.open("/")
    link(teacher, "Set homework").tap()
    teacher.page.get_by_label("My own substances").tap()
    teacher.page.get_by_label("Names or formulas, one").fill("Na2O\nunobtainium\nwater")
    teacher.button("Set the homework").tap()
    expect(teacher.errors).to_contain_text("Some can't be used")
    expect(teacher.page.locator(".pasted > li")).to_contain_text(["unobtainium", "Na₂O", "H₂O"])
    check(teacher)
    teacher.button("Set the homework").tap()
    code = teacher.page.locator(".invitation .table-code").inner_text()

    start(school, code, MARKUP)
    link(school, "Make sodium oxide.").tap()
    school.page.route("**/attempts", lose_answer, times=3)  # as many as are sent for one press
    tap_out(school, "Na O")
    expect(school.errors).to_contain_text("can't be reached")
    school.button("Check").tap()
    expect(school.page.locator(".advice")).to_contain_text("NaO")
    expect(school.page.locator(".advice")).not_to_contain_text("Clue")
    school.button("I'm stuck").tap()
    expect(school.page.locator(".advice")).to_contain_text("Clue")
    school.button("Finish on another device").tap()
    passcode = school.dialog.locator(".table-code").last.inner_text()
    check(school)

    start(home, code, MARKUP)
    home.confirm("Yes, and I have my passcode")
    expect(home.page.get_by_label("Your passcode", exact=True)).to_be_focused()
    home.page.keyboard.type(passcode.lower())
    check(home)
    home.button("Carry on").tap()
    link(home, "Make sodium oxide.").tap()
    expect(home.page.locator(".advice")).to_contain_text("Clue")
    tap_out(home, "Na Na O")
    home.button("Next puzzle").tap()
    expect(home.page.locator(".solver > h2")).to_have_text("Make water.")
    tap_out(home, "H H O")
    home.button("See how you did").tap()
    expect(home.page.get_by_text("You solved 2 of 2")).to_be_visible()
    check(home)
    home.open("/")
    expect(home.page.locator(".own-homework")).to_contain_text("2 of 2 done")

    expect(teacher.page.locator(".class-summary")).to_contain_text("1 pupil · 1 finished")
    check(teacher)
    link(teacher, "Report").tap()
    row = teacher.page.get_by_role("row").last
    expect(row.locator("> *")).to_contain_text([MARKUP, *"1100", "After help", "First time"])
    expect(teacher.page.locator(".wrong-answers")).to_contain_text("NaO from 1 pupil")
    check(teacher)
    with teacher.page.expect_download() as download:
        teacher.button("Marks as CSV").tap()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert rows[1] == [MARKUP, *"110000", "after_help", "first_time"]

    teacher.button("Delete the homework").tap()
    teacher.confirm("Delete it")
    expect(teacher.page).to_have_url(re.compile("#/$"))
    home.page.reload()
    # A card that has not been drawn yet would count as hidden too.
    expect(home.page.locator(".own-homework[hidden]")).to_be_attached()
    assert "img" not in home.page.evaluate(STORED)


def test_by_keyboard_alone(new_visitor):
    teacher, pupil = new_visitor(), new_visitor()
    teacher.open("/teach/homework")
    reach(teacher, teacher.page.get_by_role("checkbox", name="Brackets")).press("Space")
    reach(teacher, teacher.page.get_by_label("Number of puzzles")).type("1\n")
    code = teacher.page.locator(".invitation .table-code").inner_text()
    pupil.open(f"/join/{code}")
    reach(pupil, pupil.page.get_by_label("Your first name")).type("Ada\n")
    expect(pupil.errors).to_have_text("First say whose device this is.")
    expect(pupil.page.get_by_label(OWN)).to_be_focused()
    pupil.page.keyboard.press("Space")
    reach(pupil, pupil.button("Start")).press("Enter")
    reach(pupil, link(pupil, "Start")).press("Enter")
    reach(pupil, pupil.page.get_by_label("Or type the formula"))
    for name in ("I'm stuck", "Show the solution", "See how you did"):
        reach(pupil, pupil.button(name)).press("Space")
    expect(pupil.page.locator(".own-tasks")).to_contain_text("Not solved")
    reach(teacher, teacher.page.get_by_role("button", name="Ada 1 of 1")).press("Enter")
    reach(teacher, teacher.dialog.get_by_label("Name")).type("Ada L\n")
    expect(teacher.page.get_by_role("button", name="Ada L 1 of 1")).to_be_focused()
    reach(teacher, teacher.button("Close homework")).press("Enter")
    reach(teacher, teacher.button("Close it")).press("Enter")
    expect(teacher.button("Open again")).to_be_visible()
    pupil.page.reload()
    expect(pupil.page.locator(".lead")).to_have_text("Ada L · 1 of 1 done, and closed")


def test_a_shared_device_keeps_its_pupils_apart(new_visitor, server):
    homework, device = Homework(server, substances=[WATER, OXIDE]), new_visitor()
    start(device, homework.code, "Ada")
    link(device, "Make water.").click()
    device.page.get_by_label("Or type the formula").fill("H2O")
    device.press("Check")
    expect(device.button("Next puzzle")).to_be_visible()
    device.open(f"/join/{homework.code}")
    expect(link(device, "Carry on as Ada")).to_be_visible()
    start(device, homework.code, "Ben", SHARED)
    expect(device.page.locator(".lead")).to_have_text("Ben · 0 of 2 done")
    later = device.page.context.new_page()
    later.goto(device.page.url)
    expect(later.get_by_text("enter its code on the front page")).to_be_visible()
    later.goto(device.site)
    expect(later.locator(".own-homework li")).to_contain_text(["Ada · 1 of 2 done"])
    assert "Ben" not in later.evaluate(STORED)
    start(device, homework.code, "Cy")
    expect(device.page.locator(".lead")).to_have_text("Cy · 0 of 2 done")


def test_a_request_from_a_shared_device_lets_in_no_later_pupil(visitor, server):
    homework = Homework(server, ["Ada"])
    start(visitor, homework.code, "Ada", SHARED)
    visitor.confirm("Yes, but I have no passcode")
    number = int(visitor.page.locator(".claim-ticket > b").inner_text())
    visitor.open("/")
    body(homework.act("give_back", claim=number))
    later = visitor.page.context.new_page()
    later.goto(f"{visitor.site}/#/join/{homework.code}")
    expect(later.get_by_label("Your first name")).to_be_visible()
    assert "Ada" not in later.evaluate(STORED)
    visitor.open(f"/join/{homework.code}")
    expect(visitor.page.locator(".lead")).to_have_text("Ada · 0 of 3 done")


def test_a_pupil_finishes_without_the_substances_that_the_host_bans(new_visitor, tmp_path):
    with Server(tmp_path, workers=1) as server:
        homework, pupil = Homework(server), new_visitor(server.url, device=SHORT_PHONE)
        start(pupil, homework.code, "Ada")
        link(pupil, "Make sodium oxide.").tap()
        expect(pupil.button("Check")).to_be_visible()
        for formula in ("Na2O", "Ca(NO3)2"):
            assert run(tmp_path, "lexicon", "ban", formula).exit_code == 0
        tap_out(pupil, "Na Na O")
        link(pupil, "Make calcium nitrate.").tap()
        expect(pupil.page.locator(".lead")).to_have_text("Ada · 2 of 3 done")
        link(pupil, "Start").tap()
        tap_out(pupil, "H H O")
        pupil.button("See how you did").tap()
        expect(pupil.page.get_by_text("You solved 1 of 1")).to_be_visible()
        check(pupil)


def test_a_request_without_a_passcode_waits_for_the_teacher(new_visitor, server):
    homework, teacher, home = Homework(server, ["Ada"]), new_visitor(), new_visitor()
    body(homework.pupils["Ada"].lay(WATER))
    start(home, homework.code, "ada")
    home.confirm("Yes, but I have no passcode")
    number = home.page.locator(".claim-ticket > b").inner_text()
    home.open("/")
    teach(teacher, homework)
    expect(teacher.page.get_by_role("list", name="Requests")).to_contain_text(f"shows {number}.")
    teacher.press("Give them their work")
    expect(teacher.button("Turn down")).to_be_hidden()
    home.open(f"/join/{homework.code}")
    expect(home.page.locator(".lead")).to_have_text("Ada · 1 of 3 done")

    teacher.page.get_by_role("button", name="Ada 1 of 3").click()
    teacher.confirm("Remove")
    teacher.confirm("Remove them")
    expect(teacher.page.get_by_text("Pupils appear here")).to_be_visible()
    home.page.reload()
    expect(home.page.get_by_text("The teacher has removed this work")).to_be_visible()


def test_one_press_in_a_lessons_report_sets_homework(visitor, server):
    rules = {"word_list": "school", "tile_set": "salts"}
    seed = next(seeds({"kind": "online", "players": PAIR, **rules}, "Na O", ""))
    lesson = Lesson(server, ("Ada", "Ben"), tables=1, same_racks=True, seed=seed, **rules)
    body(lesson.act("start"))
    assert lesson.movers()[0].lay(["Na", "O"]).json()["code"] == "invalid_formula"
    body(lesson.act("end"))
    teach(visitor, lesson)
    link(visitor, "Report").click()
    visitor.button("Set homework on these mistakes").dblclick()
    expect(visitor.heading).to_have_text("9B: corrections")
    expect(visitor.page.locator(".set-tasks")).to_have_text("Make sodium oxide.")
    visitor.open("/")
    classes = visitor.page.get_by_role("list", name="Your classes").get_by_role("listitem")
    expect(classes).to_have_text(
        [re.compile("^9B: correctionsOpen homework"), re.compile("^9BEnd")]
    )
