"""Short games, pauses and hints, as a player meets them."""

import re
import time

from playwright.sync_api import expect

from tests.browser.visitor import PAIR, SMALL_PHONE


def test_a_quick_game_has_hints_in_steps_and_ends_in_a_rank(new_visitor):
    visitor = new_visitor(device=SMALL_PHONE)
    visitor.open("/")
    visitor.press("Play alone")
    expect(visitor.page.locator(".limit")).to_have_text("Round1/8")
    assert visitor.view()["rules"]["hints"]

    visitor.sit_down("H H O", variants=["junior"], rounds=1)
    visitor.press("Hint")
    expect(visitor.dialog).to_contain_text("There is a play")
    visitor.confirm("Give me a clue")
    expect(visitor.dialog).to_contain_text("first tile goes on the marked square")
    visitor.confirm("Cancel")
    visitor.press("Hint")
    expect(visitor.dialog).to_contain_text("You have taken 2 hints")
    visitor.confirm("Show the play")
    visitor.dialog.locator(".option").click()
    visitor.press("Play")
    result = visitor.page.get_by_role("region", name="Result")
    expect(result).to_contain_text(re.compile("Rank: .*reached its limit.*3 hints"))


def test_the_form_sets_the_limit_the_clock_the_list_and_the_tiles(visitor):
    page = visitor.page
    visitor.open("/")
    page.get_by_label("School list").check()
    page.get_by_label("Length").select_option("20 minutes")
    page.get_by_label("Turn clock").select_option("5 minutes a turn")
    page.get_by_text("Variants and options").click()
    page.get_by_label("Salts tiles").check()
    page.get_by_label("Organic Chemistry").check()
    visitor.press("Start the game")
    expect(visitor.errors).to_contain_text("a tile set of its own")
    page.get_by_label("Organic Chemistry").uncheck()
    visitor.press("Start the game")
    expect(visitor.tab("Table")).to_contain_text("School list · Salts tiles · 20 minutes")
    chosen = {"word_list": "school", "tile_set": "salts", "minutes": 20, "turn_seconds": 300}
    assert visitor.view()["rules"].items() >= chosen.items()


def test_a_pause_hides_the_rack_and_keeps_the_tiles_that_were_laid(new_visitor):
    visitor = new_visitor(device=SMALL_PHONE)
    visitor.sit_down("H H O", "pass_and_play", PAIR, turn_seconds=600, minutes=30)
    visitor.reveal("Ada")
    visitor.type_at(7, 7, "HHO")
    visitor.press("Pause")
    expect(visitor.heading).to_have_text("Paused")
    expect(visitor.rack.first).to_be_hidden()
    assert not visitor.violations()
    expect(visitor.laid).to_have_count(0)
    visitor.press("Resume")
    visitor.reveal("Ada")
    visitor.press("Play")
    expect(visitor.played).to_have_text(["H", "H", "O"])


def test_the_hand_over_works_as_soon_as_it_shows_after_a_slow_resume(visitor):
    visitor.sit_down("", "pass_and_play", PAIR, minutes=30)
    visitor.press("Pause")
    expect(visitor.heading).to_have_text("Paused")
    held = visitor.delay("**/interventions")
    visitor.press("Resume")
    answer = held().fetch()
    # The event stream tells of the change well before its answer comes.
    visitor.page.wait_for_timeout(500)
    expect(visitor.hand_over).to_have_count(0)
    held().fulfill(response=answer)
    visitor.reveal("Ada")


def test_a_device_whose_clock_jumps_asks_for_the_right_time(visitor):
    visitor.sit_down(turn_seconds=3000)
    for jump in (1200, -1200):
        with visitor.page.expect_response("**/v1/games/*"):
            visitor.page.clock.set_system_time(time.time() + jump)
        expect(visitor.page.locator(".clock")).to_have_text(re.compile(r"4[789]:\d\d"))


def test_the_clocks_show_no_time_while_the_service_is_out_of_reach(visitor):
    visitor.sit_down(turn_seconds=3000, minutes=90)
    clocks = visitor.page.get_by_role("timer")
    visitor.page.route("**/v1/games/*", lambda route: route.abort())
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(clocks).to_have_text(["\N{EN DASH}"] * 2)
    visitor.page.unroute("**/v1/games/*")
    expect(clocks).to_have_text([re.compile(r"\d\d:\d\d")] * 2)
