"""What the referee says is on the screen, with no scrolling, and the focus is somewhere useful."""

from itertools import islice

import pytest
from playwright.sync_api import expect

from tests.browser.deals import seeds
from tests.browser.visitor import PAIR, PHONE, SMALL_PHONE

FOUR = [*PAIR, {"name": "Rosalind Franklin"}, {"name": "Dmitri Mendeleev"}]
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def expect_in_view(visitor, *parts):
    for part in (visitor.page.get_by_role("grid"), *parts):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert visitor.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("size", [(360, 560), (375, 553), (390, 720), (667, 375)], ids=str)
def test_a_phone_shows_the_board_the_rack_the_buttons_and_the_latest_message(new_visitor, size):
    visitor = new_visitor(device=PHONE | {"viewport": {"width": size[0], "height": size[1]}})
    page = visitor.page
    rack, buttons = page.get_by_role("group", name="Your rack"), page.locator(".controls")
    rules = {"challenge": "teach", "variants": ["junior", "speed_lab"]}
    visitor.sit_down("H H O", "pass_and_play", FOUR, **rules)
    visitor.reveal("Ada")
    visitor.type_at(7, 7, "OHH\n")
    expect_in_view(visitor, rack, buttons, visitor.errors, page.get_by_role("timer"))
    for control in page.locator(".controls .button").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44

    visitor.press("Recall")
    visitor.type_at(7, 7, "HHO\n")
    expect_in_view(visitor, visitor.hand_over, visitor.recent)
    visitor.reveal("Ben")
    expect_in_view(visitor, rack, page.get_by_role("region", name="Accept or challenge"))
    visitor.press("Challenge")
    visitor.reveal("Ada")
    expect_in_view(visitor, rack, page.get_by_role("region", name="The referee's question"))
    visitor.wrong_answer.click()
    expect(visitor.recent).to_contain_text("Ada loses that turn.")
    expect_in_view(visitor, visitor.hand_over, visitor.recent.locator("p").first)


def test_a_formula_that_misses_the_star_is_not_marked_as_wrong(new_visitor):
    visitor = new_visitor(device=SMALL_PHONE)
    visitor.sit_down("H H O")
    visitor.type_at(3, 3, "HHO\n")
    expect(visitor.errors).to_contain_text("must cover the centre star")
    expect_in_view(visitor, visitor.errors)
    expect(visitor.page.locator(".fault")).to_have_count(0)

    visitor.press("Recall")
    visitor.type_at(7, 7, "OHH")
    expect(visitor.verdict).to_contain_text("O·H·H Rejected")
    expect_in_view(visitor, visitor.verdict)


def test_the_rack_and_the_focus_stay_while_a_bot_thinks(new_visitor):
    visitor = new_visitor(device=SMALL_PHONE)
    page = visitor.page
    visitor.sit_down("H H O", "pass_and_play", [PAIR[0], {"bot": "hard"}, {"bot": "hard"}])
    rack = page.get_by_role("group", name="Your rack")
    rack.evaluate("""(rack) => new MutationObserver(() => {
        window.wasGone ||= rack.hidden || !rack.childElementCount;
    }).observe(rack, {attributes: true, childList: true})""")
    visitor.type_at(7, 7, "HHO")
    visitor.press("Play")
    expect(visitor.recent.locator("p")).to_have_count(3)
    expect(visitor.button("Play")).to_be_enabled()
    assert page.evaluate("window.wasGone") is False
    expect(page.locator(".square:focus")).to_have_count(1)
    expect(visitor.recent.locator("p").first).to_contain_text("Hard bot")
    expect_in_view(visitor, rack, visitor.recent.locator("p").first)


def test_a_challenger_sees_whole_formulas_and_is_told_of_a_lost_turn(visitor):
    page = visitor.page
    visitor.sit_down("C O O", "pass_and_play", PAIR, challenge="double")
    visitor.reveal("Ada")
    visitor.type_at(7, 7, "CO\n")
    visitor.reveal("Ben")
    expect(page.locator(".prompts")).to_be_focused()
    visitor.press("Challenge")
    expect(visitor.recent).to_contain_text("The play stands. Ben loses a turn.")
    expect(page.locator(".prompts")).to_be_focused()

    visitor.reveal("Ada")
    visitor.type_at(7, 9, "O\n")
    visitor.reveal("Ben")
    prompt = page.get_by_role("region", name="Accept or challenge")
    expect(prompt.get_by_role("img")).to_have_accessible_name("C O O")
    visitor.press("Accept")
    expect(page.locator(".square:focus")).to_have_count(1)


def test_sketches_to_choose_from_are_drawn_and_fit_a_phone(new_visitor):
    visitor = new_visitor(device=SMALL_PHONE)
    table = {"kind": "pass_and_play", "players": PAIR, "challenge": "teach"}
    placements = [{"row": 7, "col": 7 + n, "symbol": symbol} for n, symbol in enumerate("COO")]
    for seed in islice(seeds(table, "C O O"), 40):
        game = visitor.api("games", table | {"seed": seed})
        path, token = f"games/{game['id']}", game["token"]
        view = visitor.api(path)
        for move in ({"type": "play", "placements": placements}, {"type": "challenge"}):
            view = visitor.api(f"{path}/moves", move | {"version": view["version"]}, token)
        if view["question"]["sketches"]:
            break
    visitor.open(f"/seat/{game['id']}/{token}")
    visitor.reveal("Ada")
    for place, choice in enumerate(view["question"]["choices"]):
        answer = visitor.answers.nth(place)
        expect(answer).to_have_accessible_name(choice)
        expect(answer.locator("img")).not_to_have_js_property("naturalWidth", 0)
        expect_in_view(visitor, answer)


def test_an_invention_is_always_called_hypothetical(visitor):
    visitor.sit_down("C C O O", mode="theory")
    visitor.type_at(7, 7, "CCOO")
    expect(visitor.verdict).to_contain_text("Hypothetical")
    visitor.press("Play")
    expect(visitor.recent).to_contain_text("C₂O₂ (hypothetical)")
    expect(visitor.tab("Moves")).to_contain_text("Hypothetical")


def test_a_projector_shows_large_scores_and_questions(new_visitor):
    ada, room = new_visitor(), new_visitor(device=PROJECTOR)
    game = ada.sit_down("C C O O", "pass_and_play", FOUR, mode="theory", challenge="teach")
    room.open(f"/table/{game['id']}")
    ada.reveal("Ada")
    ada.type_at(7, 7, "CCOO\n")
    ada.reveal("Ben")
    ada.press("Challenge")
    question = room.page.get_by_role("region", name="The referee's question")
    expect_in_view(room, question)
    for selector, least in ((".score", 48), (".prompt h2", 32), (".answers button", 28)):
        size = room.page.locator(selector).first.evaluate("(e) => getComputedStyle(e).fontSize")
        assert float(size.removesuffix("px")) >= least
