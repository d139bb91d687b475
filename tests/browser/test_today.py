"""Today's puzzle and deal, the collection and its bests, and the front page that leads to them."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.test_puzzles import Pupil
from tests.browser.test_seats import intervene
from tests.browser.visitor import LAPTOP, PAIR, PHONE, Visitor

SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
WITH_A_BOT = [PAIR[0], {"bot": "beginner"}]
# Keeps what a copy would put on the clipboard, which a plain http:// page has no other way to.
COPYING = """delete Navigator.prototype.clipboard;
addEventListener("copy", ({ target: { value, selectionStart, selectionEnd } }) => {
  window.copied = value.slice(selectionStart, selectionEnd);
});"""


def set_clock(visitor, day, hour=12):
    visitor.page.clock.set_fixed_time(datetime(2027, 1, day, hour, tzinfo=UTC))


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name)


def kept(visitor, key):
    return visitor.page.evaluate(f"JSON.parse(localStorage.getItem('molscrabble:{key}'))")


def made(visitor):
    return [each["name"] for each in kept(visitor, "collection") or []]


def solution(visitor, date):
    puzzle = visitor.api(f"daily/{date}")["puzzle"]
    expect(visitor.page.get_by_role("heading", name=puzzle["task"])).to_be_visible()
    return visitor.api(f"puzzles/{puzzle['id']}/solution")


def tab_to(visitor, control):
    expect(control).to_be_visible()
    for _ in range(40):
        visitor.page.keyboard.press("Tab")
        if control.evaluate("(control) => control === document.activeElement"):
            return visitor.page.keyboard.press("Enter")
    raise AssertionError("The Tab key never got there.")


def test_a_day_on_a_phone(new_visitor):
    pupil = new_visitor(device=SHORT_PHONE | {"timezone_id": "Pacific/Auckland"})
    page = pupil.page
    page.add_init_script(COPYING)
    set_clock(pupil, 4)  # there it is the 5th already
    pupil.open("/")
    for way_in in pupil.button("Join"), pupil.button("Play a bot"), link(pupil, "Brackets"):
        expect(way_in).to_be_in_viewport(ratio=1)
    expect(pupil.button("Start the game")).to_be_hidden()
    assert pupil.violations() == []

    link(pupil, "Today's puzzle").tap()
    answer = solution(pupil, "2027-01-05")
    for tile in answer["placements"]:
        page.locator(f'.piles button:has([data-symbol="{tile["symbol"]}"])').tap()
    pupil.button("Check").tap()
    expect(pupil.button("Copy the result")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    assert pupil.violations() == []

    pupil.button("Play today's deal").tap()
    expect(pupil.rack).to_have_count(7)
    table, asked = page.url, {"rack": pupil.rack.all_text_contents(), "word_list": "school"}
    pupil.make(pupil.api("hints", asked)["plays"][0])
    pupil.open("/")
    page.get_by_role("button", name="Today's deal Carry on").tap()
    expect(page).to_have_url(table)
    pupil.button("End game").tap()
    pupil.button("End it").tap()
    expect(link(pupil, "Review the game")).to_have_attribute("href", re.compile(r"review\?seat=0"))
    pupil.button("Copy the result").tap()
    expect(pupil.button("Copied")).to_be_visible()
    result = pupil.view()["result"]
    title, puzzle, deal, turns, address = page.evaluate("copied").split("\n")
    assert (title, puzzle) == ("Molecular Scrabble, 5 January 2027", "Puzzle: solved first time")
    score = str(result["scores"][0]["total"]).replace("-", "−")
    assert re.fullmatch(f"Deal: {score} points?, {result['rank']}", deal)
    assert turns in ("★", "●") and address == f"{pupil.site}/#/today"
    assert pupil.violations() == []

    pupil.open("/")
    expect(link(pupil, "Review")).to_be_visible()
    page.get_by_role("button", name=f"Today's deal {score} point").tap()
    expect(page).to_have_url(table)  # there is no second go
    pupil.open("/")
    link(pupil, "Your collection").tap()
    expect(page.locator(".tallied")).to_contain_text(f"{len(made(pupil))} of ")
    expect(page.locator(".bests")).to_contain_text("Best daily deal")
    assert answer["verdict"]["name"] == made(pupil)[0] and len(made(pupil)) == 2
    assert pupil.violations() == []


def test_a_streak_by_keyboard_counts_each_day_once_and_ends_with_a_missed_one(new_visitor):
    pupil = new_visitor(device=LAPTOP | {"timezone_id": "UTC"})
    page = pupil.page
    text = page.get_by_label("Your result")
    for day in 4, 5, 7:
        set_clock(pupil, day)
        pupil.open("/")
        tab_to(pupil, link(pupil, "Today's puzzle"))
        formula = solution(pupil, f"2027-01-0{day}")["verdict"]["formula"]
        if day == 5:
            tab_to(pupil, pupil.button("I'm stuck"))
            expect(page.get_by_text("Clue:").first).to_be_visible()
            page.reload()  # which must not wipe the slate
            expect(pupil.button("Show the solution")).to_be_visible()
        page.keyboard.type(f"{formula}\n")
        expect(text).to_have_value(re.compile("after help" if day == 5 else "first time"))
        assert ("2 days in a row" in text.input_value()) == (day == 5)
    tab_to(pupil, pupil.button("Copy the result"))
    expect(pupil.button("Copied")).to_be_focused()
    pupil.open("/collection")
    expect(page.locator(".bests")).to_have_text("2Most days in a row Now 1 day")
    tab_to(pupil, pupil.button("Forget"))
    tab_to(pupil, pupil.dialog.get_by_role("button", name="Forget it"))
    expect(page.get_by_role("heading", name="Nothing yet")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage)") == []


def test_only_the_players_own_plays_are_collected_and_forget_lasts(visitor):
    page = visitor.page
    game = visitor.sit_down("H H O", "pass_and_play", WITH_A_BOT)
    visitor.type_at(7, 7, "HOH\n")
    expect(visitor.recent).to_contain_text("Beginner bot played")
    intervene(visitor, game, "end_now")
    expect(page.get_by_role("region", name="Result")).to_contain_text("1 new substance for")
    assert made(visitor) == ["water"]
    link(visitor, "your collection").click()
    hydrides = page.locator("details", has_text="Covalent hydrides")
    hydrides.locator("summary").click()
    expect(hydrides.locator(".made")).to_have_text("H₂O water")
    expect(page.locator(".bests")).to_contain_text("Best play")

    visitor.press("Forget")
    visitor.confirm("Forget it")
    expect(page.locator(".made, .bests")).to_have_count(0)
    visitor.open(f"/table/{game['id']}")
    expect(link(visitor, "Review the game")).to_be_visible()
    keys = page.evaluate("Object.keys(localStorage)")
    assert sorted(keys) == ["molscrabble:tables", f"molscrabble:token/{game['id']}"]


def test_forget_reaches_a_set_that_is_open_in_another_tab(visitor):
    visitor.open("/puzzles/brackets")
    visitor.press("I'm stuck")
    expect(visitor.button("Show the solution")).to_be_visible()
    other = Visitor(visitor.page.context.new_page(), visitor.site)
    other.open("/collection")
    other.press("Forget")
    other.confirm("Forget it")
    expect(visitor.heading).to_have_text("Puzzles")  # or its next answer would save it again
    assert kept(visitor, "practice/brackets") is None


def test_a_solved_position_collects_its_crossings(visitor):
    puzzle, answer = next(
        (puzzle, answer)
        for puzzle in visitor.api("puzzles?topic=best_play&count=10&seed=crossings")["items"]
        for answer in [visitor.api(f"puzzles/{puzzle['id']}/solution")]
        if len({each["verdict"]["species"] for each in answer["play"]["formulas"]}) > 1
        and not any(tile["wild"] for tile in answer["placements"])
    )
    Pupil(visitor).practise("best_play", [puzzle])
    for tile in answer["placements"]:
        visitor.tile(tile["symbol"]).click()
        visitor.square(tile["row"], tile["col"]).click()
    visitor.press("Check")
    expect(visitor.page.get_by_role("heading", name="Solved")).to_be_visible()
    assert set(made(visitor)) == {each["verdict"]["name"] for each in answer["play"]["formulas"]}


def test_a_shared_device_collects_for_its_own_player_once_a_play_stands(visitor):
    def lay(name, text, rival, verdict):
        visitor.reveal(name)
        visitor.type_at(7, 7, f"{text}\n")
        expect(visitor.hand_over).to_contain_text(rival)
        assert made(visitor) == []
        visitor.reveal(rival)
        with visitor.page.expect_response("**/moves"):
            visitor.press(verdict)

    visitor.open("/guide")
    for owner, text, verdict, expected in (
        ("Ben", "HHO", "Accept", []),
        ("Ada", "HO", "Accept", []),  # it stands, and is no substance
        ("Ada", "HHO", "Challenge", ["water"]),
    ):
        visitor.page.evaluate(f"localStorage.setItem('molscrabble:name', '\"{owner}\"')")
        visitor.sit_down("H H O", "pass_and_play", PAIR, challenge="single")
        lay("Ada", text, "Ben", verdict)
        expect(visitor.button("Pass")).to_be_visible()
        assert made(visitor) == expected


def test_a_best_game_is_kept_by_its_rules_and_never_from_a_chosen_deal(visitor):
    visitor.open("/guide")
    beaten = visitor.page.evaluate(
        """async () => {
          const { credit, noteMove } = await import("./web/player/games.js");
          const rules = { mode: "standard", word_list: "all", tile_set: "standard", variants: [],
                          challenge: "none", rounds: 8, allowed: [], banned: [] };
          return [[50], [60], [55], [90, { rounds: 20 }], [99, {}, true]].map(
            ([total, other, seed_chosen], id) => {
              const view = { id, kind: "solitaire", moves: [], rules: { ...rules, ...other } };
              noteMove(view, { type: "end" }, false);
              credit({ ...view, seed_chosen, result: { scores: [{ total }] } });
              return JSON.parse(localStorage.getItem(`molscrabble:credit/${id}`)).isBest;
            },
          );
        }"""
    )
    assert beaten == [False, True, False, False, False]
    visitor.open("/collection")
    expect(visitor.page.locator(".bests li")).to_have_text(
        [re.compile("^60Best game .* 8 rounds$"), re.compile("^90Best game .* 20 rounds$")]
    )
