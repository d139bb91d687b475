"""A shared device shows a rack only to a player who asks for it by a slide."""

import random

from playwright.sync_api import expect

from tests.browser.visitor import PAIR, SMALL_PHONE
from tests.classes import Lesson

# Notes whatever tile is ever on the rack or laid, however briefly.
_WATCH = """() => {
    const tiles = () => document.querySelector(".rack .tile, .laid .tile");
    window.sightings = [];
    const note = () => tiles() && sightings.push(document.querySelector("h1").textContent);
    new MutationObserver(note).observe(document.body, {childList: true, subtree: true});
}"""


def touch(screen, kind, *points):
    points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
    screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def tap_about(visitor, screen, chance, times):
    """On the board and the rack, with the wobble of a real finger."""
    for _ in range(times):
        x, y = chance.uniform(5, 355), chance.choice((200, 385, 385)) + chance.uniform(0, 42)
        touch(screen, "touchStart", (x, y))
        touch(screen, "touchMove", (x + chance.uniform(-9, 9), y))
        touch(screen, "touchEnd")


def try_all_but_a_slide(visitor, screen):
    page, box = visitor.page, visitor.slider.bounding_box()
    y = box["y"] + box["height"] / 2
    left, right = (box["x"] + 20, y), (box["x"] + box["width"] - 10, y)
    for point in (left, right, right):
        page.touchscreen.tap(*point)
    touch(screen, "touchStart", left)
    touch(screen, "touchStart", left, right)  # two thumbs, whose taps overlap
    touch(screen, "touchEnd")
    page.get_by_role("slider").focus()
    for key in ("Enter", "Space"):
        for _ in range(5):
            page.keyboard.down(key)
        page.keyboard.up(key)


def slide(visitor, screen):
    box = visitor.slider.bounding_box()
    y = box["y"] + box["height"] / 2
    touch(screen, "touchStart", (box["x"] + 20, y))
    touch(screen, "touchMove", (box["x"] + box["width"] - 20, y))
    touch(screen, "touchEnd")
    expect(visitor.rack.first).to_be_visible()


def test_tapping_as_the_clock_runs_out_never_shows_the_next_rack(new_visitor):
    visitor, chance = new_visitor(device=SMALL_PHONE), random.Random(20)
    page = visitor.page
    screen = page.context.new_cdp_session(page)
    visitor.sit_down("H H O", "pass_and_play", PAIR, "?", turn_seconds=5)
    slide(visitor, screen)
    page.evaluate(_WATCH)
    while visitor.heading.text_content() == "Ada's turn":
        tap_about(visitor, screen, chance, 3)
    tap_about(visitor, screen, chance, 20)
    try_all_but_a_slide(visitor, screen)
    touch(screen, "touchStart", (180, visitor.slider.bounding_box()["y"] + 20))
    page.wait_for_timeout(800)  # a slow tap
    touch(screen, "touchEnd")

    assert visitor.view()["moves"][-1].get("timed_out")
    assert not visitor.view()["clock"]["running"]
    assert set(page.evaluate("sightings")) == {"Ada's turn"}
    assert visitor.violations() == []
    slide(visitor, screen)
    expect(visitor.heading).to_have_text("Ben's turn")


def test_a_round_or_a_pause_that_the_device_slept_through_ends_in_a_hand_over(visitor):
    game = visitor.sit_down("H H O", "pass_and_play", PAIR)
    for deeds in (
        [{"type": "pause"}, {"type": "resume"}],
        [{"type": "skip", "seat": 0}, {"type": "skip", "seat": 1}],
    ):
        visitor.reveal("Ada")
        fetch = visitor.delay("**/v1/games/*?seat=*")
        for deed in deeds:
            visitor.api(f"games/{game['id']}/interventions", deed, game["token"])
        fetch().continue_()
        expect(visitor.hand_over).to_contain_text("Pass the device to Ada")
        expect(visitor.rack).to_have_count(0)


def test_pupils_who_share_a_device_get_a_hand_over_after_a_pause_and_a_skip(new_visitor, server):
    lesson, visitor = Lesson(server, ("Ada", "Ben"), tables=1), new_visitor(device=SMALL_PHONE)
    page, path = visitor.page, lesson.pupils["Ada"].path
    screen = page.context.new_cdp_session(page)
    lesson.act("start")
    for pupil in lesson.pupils.values():
        visitor.open(f"/seat/{path.rpartition('/')[2]}/{pupil.token}")
        expect(page.get_by_role("grid")).to_be_visible()
        visitor.open("/")
        expect(page.get_by_label("Class or table code")).to_be_visible()
    page.go_back()
    slide(visitor, screen)
    visitor.square(7, 7).click()
    page.locator(".rack button:not(:has([data-wild]))").first.click()
    expect(visitor.laid).to_have_count(1)

    lesson.act("pause")
    expect(visitor.heading).to_have_text("Paused")
    expect(page.locator(".rack .tile, .board .tile")).to_have_count(0)
    page.evaluate(_WATCH)
    lesson.act("resume")
    try_all_but_a_slide(visitor, screen)
    assert page.evaluate("sightings") == []
    slide(visitor, screen)
    expect(visitor.laid).to_have_count(1)

    skip = {"type": "skip", "seat": visitor.view()["turn"]}
    server.post(f"{path}/interventions", json=skip, headers=lesson.teacher)
    expect(visitor.hand_over).to_be_visible()
    page.evaluate(_WATCH)
    tap_about(visitor, screen, random.Random(1), 10)
    assert page.evaluate("sightings") == []
