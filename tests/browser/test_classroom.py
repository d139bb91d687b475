"""A class, through the teacher's pages and the pupils'."""

import csv
import json
import re

import requests
from playwright.sync_api import expect

from tests.browser.deals import seeds
from tests.browser.visitor import MARKUP, PAIR, SMALL_PHONE
from tests.classes import Lesson

PROJECTORS = [(1024, 768), (1280, 720), (1280, 800), (1366, 768), (1920, 1080)]
STORED = "JSON.stringify([localStorage, sessionStorage])"
# Whatever is wrong with the class's page at this size. A code's letters are all equally wide.
FLAWS = """(mustFit) => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetWidth);
  const isBroken = (code) => {
    const text = new Range();
    text.selectNodeContents(code);
    const [line, ...more] = text.getClientRects();
    return more.length || line.width > code.getBoundingClientRect().width + 1;
  };
  const isCut = (e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1;
  const isPoor = (e) => isCut(e) || parseFloat(getComputedStyle(e).fontSize) < 16;
  const page = document.documentElement;
  return Object.entries({
    code: !shown(".table-code").length || shown(".table-code").some(isBroken),
    width: page.scrollWidth > innerWidth,
    height: mustFit && page.scrollHeight > innerHeight,
    names: mustFit && shown(".class-seat bdi, .class-seats, .class-table").some(isPoor),
  }).flatMap(([flaw, isThere]) => (isThere ? flaw : []));
}"""


def teach(teacher, lesson):
    token = lesson.teacher["Authorization"].split()[1]
    teacher.open(f"/teacher/{lesson.path.rpartition('/')[2]}/{token}")
    expect(teacher.heading).to_contain_text("9B")


def give_names(pupil, code, name, *companions):
    pupil.open("/")
    pupil.page.get_by_label("Class or table code").fill(code.lower())
    pupil.press("Join")
    pupil.page.get_by_label("Your first name").fill(name)
    for companion in companions:
        pupil.press("Add someone on this device")
        pupil.page.keyboard.type(companion)
    pupil.press("Join the class")
    return pupil


def join(pupil, code, *names):
    expect(give_names(pupil, code, *names).page).to_have_url(re.compile("#/table/"))
    return pupil


def check_sizes(teacher):
    for width, height in [(320, 568), (820, 1100), *PROJECTORS]:
        teacher.page.set_viewport_size({"width": width, "height": height})
        assert teacher.page.evaluate(FLAWS, width > 1000) == [], (width, height)


def lose_answer(route):
    route.fetch()
    route.abort()


def figures(cells):
    return [int(text.replace("\N{MINUS SIGN}", "-")) for text in cells.all_text_contents()]


def table(teacher, number):
    return teacher.page.get_by_role("region", name=f"Table {number}")


def manage(teacher, name, *choices):
    teacher.page.locator("button.class-seat", has_text=re.compile(f"^{name}")).click()
    for choice in choices:
        teacher.confirm(choice)


def seed_for(holding):
    """One at which the first player of a class's table holds these tiles."""
    table = {"kind": "online", "players": PAIR, "tile_set": "salts"}
    return next(seeds(table, holding, in_class=True))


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
    page.get_by_label("Deal number").fill(str(seed_for("Na O O")))
    assert teacher.violations() == []
    teacher.press("Create the class")
    code = page.get_by_role("region", name="Invitation").locator(".table-code").text_content()
    teacher.press("Start")
    expect(teacher.errors).to_have_text("No pupil has joined yet.")

    pupils = [join(new_visitor(device=SMALL_PHONE), code, name) for name in ("Ada", MARKUP)]
    expect(pupils[0].heading).to_have_text("Waiting for the teacher")
    expect(pupils[0].page.get_by_text("9B · Table 1")).to_be_visible()
    expect(pupils[0].page.get_by_role("button")).to_have_count(0)
    expect(table(teacher, 1)).to_contain_text(MARKUP)
    assert teacher.violations() == pupils[0].violations() == []
    teacher.press("Start")
    first, second = in_turn_order(*pupils)
    mover = "Ada" if first is pupils[0] else "<img"

    first.type_at(7, 7, "NaOO")
    expect(first.verdict).to_have_text("The referee gives its verdict when you press Play.")
    expect(first.page.locator(".fault")).to_have_count(0)
    first.press("Play")
    expect(first.errors).to_contain_text("school list")
    expect(table(teacher, 1)).to_contain_text("1 refusal")
    manage(teacher, mover, "Show what was refused")
    expect(teacher.dialog).to_contain_text("freeze the projector")
    assert "NaO" not in page.locator("body").text_content()
    teacher.confirm("Show it")
    expect(teacher.dialog).to_contain_text("NaO2")
    teacher.confirm("Close")
    page.get_by_role("link", name="Report").click()
    expect(teacher.dialog).to_contain_text("freeze the projector")
    teacher.confirm("Cancel")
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
    expect(mistake.get_by_role("cell").first).to_contain_text("Na2O")
    card = page.locator(".report-pupil", has_text="Refused")
    expect(card).to_contain_text("1 hint")
    expect(card).to_contain_text("oxygen")
    assert teacher.violations() == []
    with page.expect_download() as download:
        teacher.press("Details as CSV")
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
    expect(teacher.button("Pause")).to_be_visible()  # which moves the other buttons along
    teacher.button("Add a table").dblclick()
    # A slow double click's second half, which comes once the first has been answered.
    teacher.page.wait_for_function(
        "(add) => document.body.textContent.includes('3 free seats') && !add.click()",
        arg=teacher.button("Add a table").element_handle(),
    )
    manage(teacher, "Ada", "Move to another table", "Table 2: empty")
    assert len(lesson.view()["tables"]) == 2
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


def test_a_slow_answer_loses_no_press_of_another_button(visitor, server):
    lesson, teacher = Lesson(server, ("Ada",), tables=1, seats=3), visitor
    teach(teacher, lesson)
    held = teacher.delay("**/actions")
    teacher.press("Add a bot")
    teacher.confirm("Medium bot")
    teacher.button("Start").dblclick()
    held().continue_()
    expect(table(teacher, 1)).to_contain_text("Round 1")
    expect(table(teacher, 1)).to_contain_text("Medium bot")
    expect(teacher.errors).to_have_count(0)


def test_a_slow_answer_loses_no_change_to_the_teachers_lists(visitor, server):
    lesson, teacher = Lesson(server), visitor
    lesson.act("ban", formulas=["CO", "NO", "HF"])
    teach(teacher, lesson)
    held = teacher.delay("**/actions")
    teacher.press("What counts")
    teacher.confirm("Take CO off the list")
    teacher.confirm("Take NO off the list")
    held().continue_()
    expect(teacher.dialog.locator(".chip")).to_have_count(1)
    assert lesson.view()["banned"] == ["HF"]


def test_a_pupil_whose_table_never_started_is_told_at_the_end(visitor, server):
    lesson = Lesson(server, ("Ben", "Cy"))
    lesson.act("start")
    join(visitor, lesson.code, "Ada")
    lesson.act("end")
    expect(visitor.page.get_by_role("region", name="Result")).to_contain_text("No game was played")


def test_a_pupil_who_is_removed_before_the_start_is_not_left_waiting(visitor, server):
    lesson = Lesson(server)
    join(visitor, lesson.code, "Ada")
    expect(visitor.page.get_by_text("Keep this page open")).to_be_visible()
    lesson.act("remove", **lesson.place_of("Ada"))
    visitor.page.get_by_role("link", name="Join again").click()
    expect(visitor.page.get_by_label("Class or table code")).to_be_visible()


def test_the_teachers_rulings_reach_a_pupil_in_mid_turn(new_visitor, server):
    seed = seed_for("O O")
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
    expect(table(teacher, 1)).to_contain_text("1 refusal")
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
    names, title = [f"Muhammad {n}" for n in range(32)], "9B " + "and its long title " * 5
    lesson = Lesson(server, names, tables=8, seats=4, title=title, minutes=25)
    teacher, asked = new_visitor(), []
    teacher.page.on("request", lambda request: asked.append(request))
    teach(teacher, lesson)
    check_sizes(teacher)
    lesson.act("add_table")
    teacher.press("Start")
    expect(teacher.page.locator(".small-board:visible")).to_have_count(8)
    for pupil in lesson.movers():
        pupil.play()
    laid = sum(len(each["board"]) for each in lesson.view()["tables"])
    expect(teacher.page.locator(".tile")).to_have_count(laid)
    assert laid
    teacher.page.get_by_alt_text("Enlarge the QR code").click()
    check_sizes(teacher)
    teacher.confirm("Close")
    manage(teacher, "Muhammad 27", "Cancel")

    assert sum(request.url.endswith("/events") for request in asked) == 1
    views = [r for r in asked if re.search("/v1/(classes|games)/", r.url) and "events" not in r.url]
    bodies = [json.loads(request.response().text()) for request in views]
    assert {"title" in each for each in bodies} == {True, False}
    assert not any('"rack": [' in json.dumps(each) for each in bodies)


def test_two_tables_fill_a_projector_and_pupils_change_places(visitor, server):
    lesson, teacher = Lesson(server, ("Ada", "Ben", "Cy", "Di")), visitor
    lesson.act("start")
    teach(teacher, lesson)
    teacher.page.set_viewport_size({"width": 1280, "height": 720})
    last = table(teacher, 2).bounding_box()
    assert last["x"] + last["width"] > 1250 and last["y"] + last["height"] > 700
    assert table(teacher, 2).locator(".small-board").bounding_box()["height"] > 400

    teacher.page.route("**/actions", lose_answer, times=1)
    with teacher.page.expect_response("**/actions") as retry:
        manage(teacher, "Ada", "Swap with another pupil", "Di")
    assert retry.value.ok
    expect(table(teacher, 2)).to_contain_text("Ada")
    expect(table(teacher, 1)).to_contain_text("Di")

    lesson.act("add_table")
    lesson.act("move", **lesson.place_of("Cy"), to=2)
    expect(table(teacher, 2)).to_contain_text("Beginner bot")
    manage(teacher, "Ben", "Move to another table")
    expect(teacher.dialog).to_contain_text("A beginner bot joins Di")
    teacher.confirm("Table 2: Ada (Beginner bot gives way)")
    expect(table(teacher, 1)).to_contain_text("Beginner bot")
    expect(table(teacher, 2)).not_to_contain_text("Beginner bot")

    manage(teacher, "Ben", "Remove from the class")
    expect(teacher.dialog).to_contain_text("This game ends, with only Ada left.")
    lesson.act("swap", **lesson.place_of("Ben"), to=2, to_seat=0)
    teacher.confirm("Remove")
    expect(teacher.errors).to_contain_text("Ben is no longer in that seat")
    expect(table(teacher, 2)).to_contain_text("Cy")


def test_a_lesson_with_a_dead_phone_has_marks_that_add_up(new_visitor, server):
    options = {"seed": seed_for("Na O O"), "same_racks": True, "tile_set": "salts"}
    lesson = Lesson(server, ("Zebedee", "Éloïse"), tables=1, word_list="school", **options)
    teacher, spare = new_visitor(), new_visitor(device=SMALL_PHONE)
    lesson.act("start")
    [dead] = lesson.movers()
    [(name, _), (other, _)] = sorted(lesson.pupils.items(), key=lambda each: each[1] is not dead)
    assert dead.lay(["Na", "O", "O"]).status_code == 422
    assert dead.take_back(["O", "Na"]).status_code == 204
    assert dead.lay(["O", "O"]).status_code == 200
    lesson.pupils[other].play()
    rack = sorted(dead.view()["rack"])

    teach(teacher, lesson)
    give_names(spare, lesson.code, name.lower()).confirm("Yes, ask for my seat back")
    number = spare.page.locator(".claim-ticket b").text_content()
    spare.page.reload()
    expect(spare.page.locator(".claim-ticket")).to_have_text(f"{name} {number}")
    claims = teacher.page.get_by_role("list", name="Requests")
    expect(claims).to_contain_text(f"{name} (Table 1) is on a new device, which shows {number}")
    assert teacher.violations() == spare.violations() == []
    teacher.press("Give the seat back")
    expect(spare.rack).to_have_count(7)
    assert sorted(spare.rack.all_text_contents()) == rack
    spare.make(dead.best_move(spare.view() | {"rack": rack}))

    manage(teacher, other, "Let a bot stand in", "Easy bot")
    expect(spare.heading).to_have_text("Your turn")
    lesson.act("allow", formula="NaO2")
    lesson.act("last_round")
    expect(spare.heading).to_contain_text("Last round")
    spare.pass_turn()
    expect(teacher.page.get_by_text("The class is over")).to_be_visible()
    expect(teacher.button("Delete")).to_be_visible()
    standing = spare.page.locator(".standings li", has_text=other)
    expect(standing).to_contain_text(re.compile(r"By a bot, while away\+\d"))
    final = {each["name"]: each["score"] for each in spare.view()["players"]}
    teacher.page.get_by_role("link", name="Report").click()

    with teacher.page.expect_download() as download:
        teacher.press("Marks as CSV")
    marks = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["pupil"] for row in marks] == ["Éloïse", "Zebedee"]
    for row in marks:
        card = teacher.page.get_by_role("region", name=row["pupil"])
        *plays, played, leftover, score = figures(card.get_by_role("cell"))
        assert sum(plays) == played > 0 > leftover and played + leftover == score
        assert (score, played) == (int(row["score"]), int(row["played"]))
        assert score + int(row["stand_in"]) == final[row["pupil"]]
        line = teacher.page.get_by_role("table", name="Pupils").get_by_role(
            "row", name=row["pupil"]
        )
        turns = 3 if row["pupil"] == name else 1
        assert figures(line.get_by_role("cell"))[:4] == [played, leftover, score, turns]
    expect(teacher.page.get_by_role("region", name=other)).to_contain_text("by a stand-in bot")
    for text in ("1 mistake ", "ONa (taken back)", "NaO2 (since allowed"):
        expect(teacher.page.get_by_role("region", name=name)).to_contain_text(text)
    expect(teacher.page.get_by_role("table", name="Mistakes").locator("tbody tr")).to_have_count(1)

    spare.open("/")
    expect(spare.page.get_by_role("link", name=other)).to_be_visible()
    spare.page.route("**/v1/games/*", lambda route: route.abort())
    with spare.page.expect_event("requestfailed"):
        spare.open("/guide")
    requests.delete(server.url + lesson.path, headers=lesson.teacher, timeout=30)
    spare.page.unroute("**/v1/games/*")
    assert other in spare.page.evaluate(STORED)
    for visitor, route in ((spare, "/lookup"), (teacher, "/")):
        visitor.open(route)
        # A player's collection and best play are their own, and name no person, table or class.
        visitor.page.wait_for_function(
            """() => [localStorage, sessionStorage].flatMap(Object.keys)
              .every((key) => /:(collection|best-plays)$/.test(key))"""
        )
    assert other not in spare.page.evaluate(STORED)
    expect(teacher.page.get_by_role("list", name="Your classes")).to_be_hidden()


def test_a_name_that_the_class_has_is_asked_about(new_visitor, server):
    lesson, teacher = Lesson(server, ("Ada", "Ben"), seats=3), new_visitor()
    teach(teacher, lesson)
    pupil = give_names(new_visitor(device=SMALL_PHONE), lesson.code, "\N{HANGUL FILLER} ")
    expect(pupil.errors).to_contain_text("Type a name that others can read")
    give_names(pupil, lesson.code, "Ada").confirm("Yes, ask for my seat back")
    teacher.press("Turn down")
    expect(pupil.errors).to_contain_text("did not give that seat")
    give_names(pupil, lesson.code, "Ben").confirm("Yes, ask for my seat back")
    expect(teacher.button("Turn down")).to_be_visible()
    pupil.press("Stop waiting")
    expect(teacher.button("Turn down")).to_have_count(0)
    give_names(pupil, lesson.code, "Ada").confirm("No, that is someone else")
    expect(pupil.page.get_by_role("listitem").filter(has_text="(you)")).to_contain_text("Ada (2)")

    shared = give_names(new_visitor(), lesson.code, "Ada", "Ben", "Cy")
    shared.confirm("Yes, ask for our seats back")
    expect(shared.page.get_by_text("no seat for Cy")).to_be_visible()
    for claim in lesson.view()["claims"]:
        lesson.act("give_back", claim=claim["number"])
    expect(shared.page.get_by_text("(this device)")).to_have_count(2)


def test_a_host_deletes_a_game(visitor, server):
    game = visitor.sit_down()
    visitor.tab("Table")
    visitor.press("Delete the game")
    visitor.confirm("Delete it")
    expect(visitor.heading).to_have_text("This game has been deleted")
    assert server.get(f"/v1/games/{game['id']}").status_code == 404
    assert "Ada" not in visitor.page.evaluate("JSON.stringify(localStorage)")
