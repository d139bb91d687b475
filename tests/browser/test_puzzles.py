"""Solving puzzles of both kinds, and practising a topic."""

import json

from playwright.sync_api import expect

from tests.browser.finger import Finger
from tests.browser.visitor import PHONE

SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
ATTEMPTS = "**/attempts"
_SOLVE_POSITION = """async (position) => {
  const { solver } = await import("./web/puzzles/solver.js");
  const { attemptPosition } = await import("./web/api/puzzles.js");
  const rules = await (await fetch("v1/rules")).json();
  document.querySelector("main").replaceChildren(solver({
    puzzle: { task: "Find the best play.", name: null, ...position },
    rules: { ...rules, variants: position.variants },
    judge: (placements, misses, charges) =>
      attemptPosition({ ...position, placements, misses, charges }),
    signal: new AbortController().signal,
  }));
}"""


class Pupil:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.task = self.page.locator(".solver > h2")
        self.row = self.page.locator(".tray .tile-symbol")
        self.box = self.page.get_by_label("Or type the formula")
        self.advice = self.page.locator(".advice")
        self.ending = self.page.locator(".ending")
        self.heard = self.page.get_by_role("log")

    def practise(self, topic, items):
        """Opens a topic whose set is these puzzles, whatever its seed."""
        self.page.context.route(
            "**/v1/puzzles?*", lambda route: route.fulfill(json={"items": items})
        )
        practice = json.dumps({"seed": "kept", "count": len(items), "done": [], "last": None})
        self.page.add_init_script(
            f"localStorage['molscrabble:practice/{topic}'] ??= {json.dumps(practice)}"
        )
        self.visitor.open(f"/puzzles/{topic}")
        expect(self.task).to_have_text(items[0]["task"])

    def make(self, *names):
        own = self.visitor.api("puzzles", {"text": "\n".join(names)})["items"]
        self.practise("brackets", [item["puzzle"] for item in own])

    def stack(self, face):
        return self.page.locator(f'.piles button:has([data-symbol="{face}"])')

    def tap(self, faces):
        for face in faces.split():
            self.stack(face).tap()


def test_a_pupil_climbs_the_ladder_of_help_by_touch_and_the_summary_says_how_it_went(new_visitor):
    visitor = new_visitor(device=SHORT_PHONE)
    pupil, page = Pupil(visitor), visitor.page
    finger = Finger(visitor, SHORT_PHONE)
    pupil.make("sodium chloride", "calcium nitrate", "magnesium chloride")
    pupil.tap("Na Cl")
    finger.tap(visitor.button("Check"))
    expect(pupil.ending).to_contain_text("Solved")
    expect(pupil.ending.get_by_role("img")).to_be_visible()
    finger.tap(visitor.button("Next puzzle"))

    expect(pupil.task).to_have_text("Make calcium nitrate.")
    finger.wait(1500)
    where = pupil.stack("O").bounding_box()
    pupil.tap("Ca Ca N O O O")
    pupil.row.first.tap()
    expect(pupil.row).to_have_text(["Ca", "N", "O", "O", "O"])
    finger.tap(visitor.button("Check"))
    finger.again(100)
    expect(visitor.errors).to_contain_text("checked these tiles already")
    expect(pupil.advice).to_contain_text("CaNO₃")
    expect(pupil.advice).not_to_contain_text("Clue")
    finger.tap(visitor.button("I'm stuck"))
    finger.again(100)
    expect(pupil.advice).to_contain_text("Ca²⁺")
    expect(pupil.advice).to_be_in_viewport(ratio=1)
    expect(pupil.heard).to_contain_text("Ca²⁺")

    page.reload()
    expect(pupil.advice).to_contain_text("Ca²⁺")
    pupil.tap("N O O O")
    expect(page.locator(".piles > :active")).to_have_count(0)  # a pile dips while it is pressed
    assert pupil.stack("O").bounding_box() == where
    finger.tap(visitor.button("Check"))
    expect(pupil.ending).to_contain_text("Solved")
    finger.tap(visitor.button("Next puzzle"))
    finger.tap(visitor.button("I'm stuck"))
    finger.tap(visitor.button("Show the solution"))
    expect(pupil.row).to_have_text(["Mg", "Cl", "Cl"])
    finger.tap(visitor.button("See how you did"))

    page.reload()
    expect(page.get_by_role("heading", level=2)).to_have_text("You solved 2 of 3")
    expect(page.locator(".summary > ul > li")).to_have_text(
        [
            "First time: 1NaCl sodium chloride",
            "After help: 1Ca(NO₃)₂ calcium nitrate",
            "Not solved: 1MgCl₂ magnesium chloride",
        ]
    )
    with page.expect_request("**/v1/puzzles?*") as asked:
        finger.tap(visitor.button("Another set"))
    assert "seed=kept" not in asked.value.url
    expect(page.locator(".progress")).to_contain_text("1 of 10")


def test_a_keyboard_types_or_picks_the_tiles_and_every_state_passes_axe(visitor):
    pupil, keys = Pupil(visitor), visitor.page.keyboard
    pupil.make("calcium nitrate", "water")
    assert visitor.violations() == []
    keys.type("Ca(NO3)2Xe\n")
    expect(visitor.errors).to_contain_text("no Xe")
    expect(pupil.advice).to_be_empty()
    keys.press("Escape")
    expect(pupil.box).to_have_value("")

    pupil.stack("Ca").focus()
    keys.press("Enter")
    keys.press("Enter")
    keys.press("Backspace")
    keys.type("NO3\n")
    expect(pupil.advice).to_contain_text("CaNO₃")
    assert visitor.violations() == []
    for _ in "NO3":
        keys.press("Backspace")
    keys.type("(NO3)2\n")
    expect(pupil.ending).to_be_focused()
    expect(pupil.heard).to_contain_text("Solved")
    assert visitor.violations() == []

    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    expect(pupil.task).to_contain_text("water")
    keys.type("h2o\n")
    visitor.press("See how you did")
    expect(visitor.page.get_by_text("First time: 1")).to_be_visible()
    assert visitor.violations() == []


def test_a_slow_or_lost_network_loses_no_tile_and_costs_no_try(visitor):
    pupil, page = Pupil(visitor), visitor.page
    pupil.make("calcium nitrate")
    held = visitor.delay("**/plays/typed")
    page.keyboard.type("CaN")
    pupil.stack("O").click()
    held().continue_()
    expect(pupil.row).to_have_text(["Ca", "N", "O"])
    expect(pupil.box).to_have_value("")

    page.context.set_offline(True)
    page.keyboard.type("O2NO3\n")
    expect(visitor.errors).to_contain_text("can't be reached")
    expect(page.locator(".typing")).to_be_empty()
    page.route(ATTEMPTS, lambda route: route.abort(), times=1)
    page.context.set_offline(False)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/attempts")):
        visitor.press("Check")
    expect(visitor.errors).to_contain_text("can't be reached")
    visitor.press("Check")
    visitor.press("See how you did")
    expect(page.get_by_text("First time: 1")).to_be_visible()


def test_a_long_row_wraps_inside_its_tray_and_a_second_tab_keeps_up(new_visitor):
    visitor = new_visitor(device=SHORT_PHONE)
    pupil = Pupil(visitor)
    pupil.make("sucrose", "water")
    other = visitor.page.context.new_page()
    other.goto(visitor.page.url)
    expect(other.locator(".progress")).to_contain_text("1 of 2")
    where = pupil.stack("O").bounding_box()
    pupil.box.fill("C12H22O11")
    expect(pupil.row).to_have_count(45)
    assert pupil.stack("O").bounding_box() == where
    visitor.press("Check")
    expect(pupil.ending).to_contain_text("Solved")
    visitor.press("Next puzzle")
    expect(other.locator(".progress")).to_contain_text("2 of 2")


def test_the_best_play_is_laid_by_tap_and_drag_and_outlives_a_reload(new_visitor):
    visitor = new_visitor(device=SHORT_PHONE)
    pupil = Pupil(visitor)
    items = visitor.api("puzzles?topic=best_play&seed=1&count=1")["items"]
    first, *rest = tiles = visitor.api(f"puzzles/{items[0]['id']}/solution")["placements"]
    pupil.practise("best_play", items)
    expect(visitor.button("Check")).to_be_in_viewport(ratio=1)
    visitor.tile(first["symbol"]).drag_to(visitor.square(first["row"], first["col"]))
    for tile in rest:
        visitor.tile(tile["symbol"]).tap()
        visitor.square(tile["row"], tile["col"]).tap()
    visitor.page.reload()
    expect(visitor.laid).to_have_text([tile["symbol"] for tile in tiles])
    assert visitor.violations() == []
    visitor.press("Check")
    expect(pupil.ending).to_contain_text("Solved")
    expect(visitor.page.locator(".board .fresh")).to_have_count(len(tiles))
    expect(visitor.button("See how you did")).to_be_in_viewport()


def test_any_position_takes_typing_a_wild_and_a_stated_charge(visitor):
    page = visitor.page
    visitor.open("/puzzles/alchemy")
    expect(page.get_by_text("no topic called “alchemy”")).to_be_visible()
    assert visitor.violations() == []
    page.evaluate(_SOLVE_POSITION, {"board": [], "rack": ["O", "?"], "variants": ["ions"]})
    page.keyboard.type("O?")
    visitor.dialog.get_by_label("Symbol or name").fill("H")
    page.keyboard.press("Enter")
    page.get_by_label("Charge of O·H").select_option("-1")
    with page.expect_request(ATTEMPTS) as sent:
        visitor.press("Check")
    assert [stated["charge"] for stated in sent.value.post_data_json["charges"]] == [-1]
    expect(Pupil(visitor).ending).to_contain_text("hydroxide")


def test_one_tap_on_the_front_page_starts_a_set_and_back_carries_on_with_it(new_visitor):
    visitor = new_visitor(device=SHORT_PHONE)
    pupil, page = Pupil(visitor), visitor.page
    visitor.open("/")
    page.get_by_role("link", name="Simple salts").tap()
    task = pupil.task.text_content()
    page.locator(".piles button").first.tap()
    page.go_back()
    page.get_by_role("link", name="Simple salts").tap()
    expect(pupil.task).to_have_text(task)
    expect(pupil.row).to_have_count(1)
