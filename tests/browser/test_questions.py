"""Teach & Challenge: nothing on the page answers a question, and its lesson follows."""

from playwright.sync_api import expect

from tests.browser.deals import seeds
from tests.browser.test_in_view import expect_in_view
from tests.browser.visitor import PAIR, SMALL_PHONE

TABLE = {"kind": "pass_and_play", "players": PAIR, "challenge": "teach"}


def move(visitor, game, kind, *tiles, **details):
    path = f"games/{game['id']}"
    if tiles:
        details["placements"] = [{"row": r, "col": c, "symbol": symbol} for r, c, symbol in tiles]
    sent = {"type": kind, "version": visitor.api(path)["version"], **details}
    return visitor.api(f"{path}/moves", sent, game["token"])


def test_nothing_on_the_page_names_the_formula_during_a_question(visitor):
    page = visitor.page
    game = visitor.sit_down("H H H O O", variants=["junior"], **TABLE)
    move(visitor, game, "play", (7, 7, "H"), (7, 8, "H"), (7, 9, "O"))
    move(visitor, game, "accept")
    move(visitor, game, "pass")
    expect(visitor.tab("Notebook")).to_contain_text("water")
    move(visitor, game, "play", (8, 7, "O"), (9, 7, "H"))
    move(visitor, game, "challenge")
    expect(visitor.recent).to_contain_text("Ben challenged")  # or an earlier hand-over is slid
    visitor.reveal("Ada")
    for tab in ("Moves", "Card", "Notebook"):
        expect(visitor.tab(tab)).to_have_text("Closed until the question is answered.")
    expect(page.get_by_role("link", name="Look up")).to_have_count(0)
    expect(visitor.recent).not_to_contain_text("water")
    page.reload()
    visitor.reveal("Ada")
    visitor.wrong_answer.click()
    expect(visitor.tab("Notebook")).to_contain_text("water")
    expect(page.get_by_role("link", name="Look up")).to_be_visible()


def test_a_wrong_sketch_is_followed_by_the_right_one(new_visitor):
    visitor = new_visitor(device=SMALL_PHONE)
    for seed in seeds(TABLE, "C O O"):
        game = visitor.api("games", TABLE | {"seed": seed})
        move(visitor, game, "play", (7, 7, "C"), (7, 8, "O"), (7, 9, "O"))
        if (question := move(visitor, game, "challenge")["question"])["sketches"]:
            break
    assert question["right_sketch"] is None
    visitor.open(f"/seat/{game['id']}/{game['token']}")
    visitor.reveal("Ada")
    right = question["choices"].index("2 × C=O")
    drawing = visitor.answers.nth(right).locator("img").get_attribute("src")
    visitor.answers.nth(right - 1).click()
    expect(visitor.recent).to_contain_text("Ada chose a wrong sketch.")
    expect(visitor.recent).to_contain_text("The right sketch of CO₂ has 2 × C=O.")
    shown = visitor.recent.get_by_role("img", name="The right sketch")
    expect(shown).to_have_attribute("src", drawing)
    expect_in_view(visitor, shown)


def test_changes_of_seat_are_told_in_words(visitor):
    visitor.sit_down("", "online", PAIR)
    kinds = ("host", "withdraw", "reseat")
    moves = [{"version": n, "seat": 1, "type": kind} for n, kind in enumerate(kinds, 1)]
    told = visitor.page.evaluate(
        """async (view) => (await import("./web/table/history.js"))
            .movesSince(view, 0).map((line) => line.textContent)""",
        visitor.view() | {"moves": moves},
    )
    assert told == [
        "Ben became a host, since the host was away.",
        "A pupil who had not played has left this table.",
        "Ben was given a new seat link by the host.",
    ]
