"""The fallbacks, in a Chromium that is kept from understanding what Safari 15.0 doesn't."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_box import check_prints
from tests.browser.test_questions import TABLE, move

_TOO_NEW = re.compile(r"container|(?<=\d)(cq|sv)|(?<=:)(has\(|focus-visible|backdrop)")


@pytest.fixture
def visitor(visitor):
    def garble(route):
        route.fulfill(content_type="text/css", body=_TOO_NEW.sub(r"x\g<0>", route.fetch().text()))

    visitor.page.route("**/*.css", garble)
    visitor.page.add_init_script("delete HTMLDialogElement.prototype.showModal")
    return visitor


def test_printed_tiles_have_their_points_names_and_numbers(visitor):
    visitor.open("/box")
    tile = visitor.page.locator('.tile-sheet [data-symbol="H"]').first
    expect(tile).to_have_text("1 H hydrogen 1", use_inner_text=True)
    check_prints(visitor, visitor.page.locator(".sheet").count(), visitor.api("rules"))


def test_a_dialog_works_and_a_question_hides_the_links_to_its_answer(visitor):
    game = visitor.sit_down("H H O", **TABLE)
    visitor.reveal("Ada")
    visitor.press("Pass")
    visitor.confirm("Cancel")
    expect(visitor.dialog).to_have_count(0)

    link = visitor.page.get_by_role("link", name="Look up")
    move(visitor, game, "play", (7, 7, "H"), (7, 8, "H"), (7, 9, "O"))
    move(visitor, game, "challenge")
    expect(visitor.recent).to_contain_text("Ben challenged")  # or an earlier hand-over is slid
    visitor.reveal("Ada")
    expect(visitor.right_answer).to_be_visible()
    expect(link).to_be_hidden()
    visitor.right_answer.click()
    expect(link).to_be_visible()
