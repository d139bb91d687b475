"""Keeping the score of a real board."""

from playwright.sync_api import expect

from tests.browser.finger import Finger
from tests.browser.visitor import MARKUP, PHONE, Visitor


def start(visitor, *names, ticked=()):
    visitor.open("/score")
    for number, name in enumerate(names, 1):
        visitor.page.get_by_label(f"Player {number}").fill(name)
    for label in ticked:
        visitor.page.get_by_label(label).check()
    visitor.page.get_by_label("Player 1").press("Enter")
    expect(visitor.heading).to_have_text(f"{names[0]} to play")


def scores(visitor):
    return visitor.page.locator(".scoreboard li:not(.bag) .score")


def test_a_game_by_touch_from_its_first_play_to_its_notebook(new_visitor):
    visitor = new_visitor(device=PHONE | {"viewport": {"width": 360, "height": 640}})
    page, finger = visitor.page, Finger(visitor, PHONE)
    start(visitor, "Ada", MARKUP)
    for target in (visitor.square(7, 7), *map(visitor.tile, "HHO")):
        finger.tap(target)
    expect(visitor.verdict).to_contain_text("(1 + 1 + 1) × 2 = 6")
    expect(visitor.button("Score")).to_be_in_viewport(ratio=1)
    finger.tap(visitor.button("Score"))
    expect(visitor.recent).to_contain_text("Ada scored 6 points")

    finger.tap(visitor.button("Pass"))
    finger.again(200)
    expect(visitor.heading).to_have_text("Ada to play")
    for target in (visitor.square(7, 10), visitor.tile("?")):
        finger.tap(target)
    finger.tap(visitor.dialog.get_by_role("button", name="O, oxygen"))
    finger.tap(visitor.button("Score"))
    expect(scores(visitor)).to_have_text(["9", "0"])

    finger.tap(visitor.button("End"))
    finger.tap(visitor.dialog.get_by_label(f"{MARKUP}'s tiles"))
    finger.tap(visitor.dialog.get_by_role("button", name="Au, gold"))
    finger.tap(visitor.button("Add up"))
    expect(visitor.errors).to_have_text("Ada must have tiles left, unless the bag is empty.")
    finger.tap(visitor.dialog.get_by_label("The bag is empty"))
    visitor.button("Add up").scroll_into_view_if_needed()
    finger.tap(visitor.button("Add up"))
    expect(visitor.heading).to_have_text("Ada wins")
    expect(scores(visitor)).to_have_text(["19", "−10"])

    finger.tap(page.get_by_role("link", name="Lab notebook"))
    expect(page.locator(".specimen")).to_contain_text(["water", "hydrogen peroxide"])
    with page.expect_download() as download:
        finger.tap(visitor.button("Spreadsheet (CSV)"))
    assert "H2O2,0,hydrogen peroxide,known" in download.value.path().read_text("utf-8")


def test_by_keyboard_with_a_charge_a_reload_and_undo(visitor):
    page, keys = visitor.page, visitor.page.keyboard
    start(visitor, "Ada", ticked=["Ion Rules"])
    expect(visitor.button("Pass")).to_have_count(0)
    keys.type("SO3")
    expect(visitor.verdict).to_contain_text("sulfur trioxide")
    page.get_by_label("Charge of S·O·O·O").select_option("-2")
    page.reload()
    expect(visitor.verdict).to_contain_text("sulfite")
    visitor.square(7, 7).press("Enter")
    expect(visitor.recent).to_contain_text("sulfite")
    page.reload()
    expect(scores(visitor)).to_have_text(["12"])
    assert visitor.violations() == []

    visitor.button("End").press("Space")
    expect(visitor.dialog.get_by_label("Ada's tiles")).to_be_focused()
    keys.type("NaCl h?\n")
    expect(visitor.errors).to_be_visible()
    assert visitor.violations() == []
    visitor.dialog.get_by_label("Ada's tiles").fill("NaCl h ?")
    keys.press("Enter")
    expect(visitor.heading).to_have_text("Rank: Lab Visitor")
    expect(scores(visitor)).to_have_text(["5"])

    visitor.button("Undo").press("Space")
    expect(scores(visitor)).to_have_text(["12"])
    visitor.button("Undo").press("Space")
    expect(scores(visitor)).to_have_text(["0"])
    expect(visitor.laid).to_have_text(list("SOOO"))
    expect(visitor.verdict).to_contain_text("sulfite")

    visitor.button("Forget this game").press("Space")
    visitor.button("Forget it").press("Space")
    expect(visitor.heading).to_have_text("Keep the score")
    assert page.evaluate("localStorage.length") == 0


def test_a_rejected_play_can_cost_its_turn_and_passes_end_the_game(visitor):
    start(visitor, "Ada", "Ben")
    visitor.page.keyboard.type("ClNa\n")
    expect(visitor.dialog).to_contain_text("NaCl")
    visitor.button("Take it back and lose the turn").press("Space")
    expect(visitor.recent).to_contain_text("Ada lost the turn")
    expect(visitor.played).to_have_count(0)
    for name in ("Ben", "Ada") * 2:
        expect(visitor.heading).to_have_text(f"{name} to play")
        visitor.button("Pass").press("Space")
    visitor.button("Enter the tiles left").press("Space")
    expect(visitor.dialog).to_be_visible()
    for key in ("H", "Tab", "O", "Enter"):
        visitor.page.keyboard.press(key)
    expect(visitor.heading).to_have_text("Ada and Ben share the win")


def test_a_slow_or_lost_answer_and_a_second_tab_lose_no_turn_and_add_none(visitor):
    page = visitor.page
    start(visitor, "Ada", "Ben", "Cy")
    other = Visitor(page.context.new_page(), visitor.site)
    other.open("/score")
    expect(other.heading).to_have_text("Ada to play")
    held = visitor.delay("**/v1/score-sheets")
    page.keyboard.type("O2")
    expect(visitor.verdict).to_contain_text("oxygen")
    page.keyboard.press("Enter")
    held().abort()
    expect(visitor.errors).to_contain_text("can't be reached")
    expect(visitor.laid).to_have_text(["O", "O"])
    page.keyboard.press("Enter")
    expect(other.heading).to_have_text("Ben to play")

    held = visitor.delay("**/v1/score-sheets")
    visitor.button("Exchange").dblclick()
    held().continue_()
    expect(other.heading).to_have_text("Cy to play")
    visitor.type_at(7, 9, "O")
    expect(visitor.verdict).to_be_visible()
    expect(page.get_by_role("list", name="Turns").get_by_role("listitem")).to_have_count(2)


def test_a_late_ruling_asks_nothing_on_another_page(visitor):
    start(visitor, "Ada")
    held = visitor.delay("**/v1/score-sheets")
    visitor.page.keyboard.type("ClNa\n")
    route = held()
    visitor.open("/box")
    expect(visitor.heading).to_have_text("Print a box")
    with visitor.page.expect_request_finished(lambda request: "score-sheets" in request.url):
        route.continue_()
    visitor.page.get_by_role("checkbox", name="Board").uncheck()
    expect(visitor.button("Print 5 sheets")).to_be_visible()
    expect(visitor.dialog).to_have_count(0)


def test_a_game_that_the_box_no_longer_allows_can_be_wound_back(visitor):
    start(visitor, "Ada")
    visitor.page.keyboard.type("O2\n")
    expect(scores(visitor)).to_have_text(["4"])
    visitor.page.evaluate(
        """(key) => { localStorage[key] = localStorage[key].replaceAll('"O"', '"U"') }""",
        "molscrabble:score-sheet",
    )
    visitor.page.reload()
    expect(visitor.page.get_by_role("main")).to_contain_text("the box has none")
    visitor.press("Undo the last turn")
    expect(visitor.heading).to_have_text("Ada to play")
