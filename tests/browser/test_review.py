import json
import re

import requests
from playwright.sync_api import expect

from tests.browser.deals import seeds
from tests.browser.finger import Finger
from tests.browser.test_puzzles import Pupil
from tests.browser.visitor import MARKUP, PAIR, PHONE
from tests.classes import Lesson, across
from tests.tables import Table, body

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}


def finished(server, names=("Ada",)):
    """A game of exchanges, and then each player's best play. Gives its address and its review."""
    table = Table(server, "pass_and_play" if names[1:] else "solitaire", names, seed=3)
    for _ in names * 2:
        table.move("exchange", tiles=table.mover()["rack"][:2])
    for _ in names:
        table.play()
    table.move("resign" if names[1:] else "end")
    return table, body(server.get(f"{table.path}/review"))


def address(table, query=""):
    return f"/table/{table.path.rpartition('/')[2]}/review{query}"


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name)


def card(visitor, title):
    return visitor.page.get_by_role("region", name=title, exact=True)


def ringed(visitor):
    return visitor.page.locator(".board:visible .fresh .tile-symbol")


def symbols(play):
    return [tile["symbol"] for tile in play["placements"]]


def test_a_turn_is_tried_again_by_touch_before_its_answer_is_shown(new_visitor, server):
    table, review = finished(server)
    [summary], visitor = review["summaries"], new_visitor(device=SMALL)
    page, finger = visitor.page, Finger(visitor, SMALL)
    number, best = summary["costliest"][0] + 1, review["turns"][summary["costliest"][0]]["best"]
    name = best["formulas"][0]["verdict"]["name"]
    visitor.open(address(table))
    expect(page.locator(".review-points")).to_have_text(
        f"{summary['scored']} points scored, of {summary['on_offer']} on offer"
    )
    assert name not in page.locator("main").inner_text()

    finger.tap(link(visitor, f"See turn {number}"))
    expect(card(visitor, "Played")).to_contain_text("Exchanged 2 tiles")
    assert name not in page.locator("main").text_content()
    expect(page.locator(".fresh")).to_have_count(0)

    finger.tap(link(visitor, "Try again"))
    expect(page.get_by_role("heading", level=2)).to_contain_text(f"scores {best['score']} points")
    for tile in best["placements"]:
        assert not tile["wild"]
        finger.tap(visitor.tile(tile["symbol"]))
        finger.tap(visitor.square(tile["row"], tile["col"]))
    finger.tap(visitor.button("Check"))
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()

    link(visitor, "Compare with the game").scroll_into_view_if_needed()
    finger.tap(link(visitor, "Compare with the game"))
    expect(card(visitor, "Best play")).to_contain_text(name)
    expect(card(visitor, "Best play").locator("img.sketch")).to_be_visible()
    expect(ringed(visitor)).to_have_count(0)
    finger.tap(page.get_by_role("button", name="Best play"))
    expect(ringed(visitor)).to_have_text(symbols(best))
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_keyboard_steps_through_the_turns_with_one_request(visitor, server):
    table, review = finished(server)
    page, asked = visitor.page, []
    page.on("request", lambda request: "/review?" in request.url and asked.append(request.url))
    visitor.open(address(table, "?seat=0"))
    page.locator(".every-turn a").first.press("Enter")
    expect(visitor.heading).to_have_text("Turn 1 of 3")
    visitor.button("Show it").press("Space")
    expect(card(visitor, "Best play")).to_be_focused()
    expect(ringed(visitor)).to_have_text(symbols(review["turns"][0]["best"]))
    assert visitor.violations() == []

    page.keyboard.press("ArrowRight")
    expect(visitor.button("Show it")).to_be_visible()
    page.get_by_label("Always show the best play").press("Space")
    expect(ringed(visitor)).to_have_text(symbols(review["turns"][1]["best"]))
    visitor.button("Next turn").press("Enter")
    expect(page.get_by_text("Top score", exact=True)).to_be_visible()
    expect(card(visitor, "Played").locator("img.sketch")).to_be_visible()
    assert len(asked) == 1

    page.reload()
    expect(visitor.heading).to_have_text("Turn 3 of 3")
    page.go_back()
    expect(page.get_by_role("heading", name="Every turn")).to_be_visible()
    assert visitor.violations() == []


def test_a_turn_is_solved_by_typing_and_its_help_survives_a_reload(visitor, server):
    table, review = finished(server)
    page, best = visitor.page, review["turns"][0]["best"]
    visitor.open(address(table, "?seat=0&try=1"))
    visitor.button("I'm stuck").press("Space")
    expect(page.locator(".advice")).to_contain_text("Clue")
    page.reload()
    expect(page.locator(".advice")).to_contain_text("Clue")
    first, last = best["placements"][0], best["placements"][-1]
    visitor.square(7, 7).focus()
    assert first["row"] == last["row"] == 7
    for _ in range(7 - first["col"]):
        page.keyboard.press("ArrowLeft")
    page.keyboard.type("".join(symbols(best)))
    expect(visitor.laid).to_have_text(symbols(best))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    link(visitor, "Try turn 2").press("Enter")
    expect(visitor.heading).to_have_text("Turn 2 again")


def test_a_saved_record_opens_in_the_same_page(visitor, server, tmp_path):
    table, review = finished(server, ("Ada", MARKUP))
    page, file = visitor.page, tmp_path / "game.json"
    record = body(server.get(f"{table.path}/record"))
    requests.delete(server.url + table.path, headers=table.headers(0), timeout=30)
    visitor.open(address(table))
    link(visitor, "Open a saved record").click()
    for text, complaint in (
        ("Name,Formula", "not the record of a game"),
        (json.dumps(record | {"scores": [999, 0]}), "The moves give"),
    ):
        file.write_text(text)
        page.get_by_label("Record").set_input_files(file)
        expect(visitor.errors).to_contain_text(complaint)
    assert visitor.violations() == []
    file.write_text(json.dumps(record), "utf-8-sig")
    page.get_by_label("Record").set_input_files(file)
    link(visitor, MARKUP).click()
    page.reload()
    expect(visitor.heading).to_have_text(f"Review {MARKUP}")
    expect(page.locator(".review-points b")).to_have_text(
        f"{review['summaries'][1]['scored']} points"
    )
    visitor.open("/collection")
    visitor.press("Forget")
    visitor.confirm("Forget it")
    expect(page.get_by_role("log")).to_contain_text("Forgotten")
    page.go_back()  # as the next pupil at this computer might
    expect(visitor.heading).to_have_text("Review a saved game")


def test_a_bluff_is_explained_and_an_unfinished_game_must_wait(visitor, server):
    rules = {"kind": "pass_and_play", "players": PAIR, "challenge": "single"}
    table = Table(server, seed=next(seeds(rules, "H H O")), **rules)
    table.move("play", placements=across("OHH"))
    visitor.open(address(table, "?seat=0&turn=1"))
    expect(visitor.page.get_by_role("alert")).to_contain_text("waits for the game's end")
    table.move("challenge")
    table.move("resign")
    visitor.press("Reload")
    expect(card(visitor, "Played")).to_contain_text("O·H·H")
    expect(visitor.page.get_by_text(re.compile("It was taken back.*H₂O"))).to_be_visible()


def test_a_pupil_reviews_their_own_turns_while_other_tables_have_the_same_racks(visitor, server):
    lesson = Lesson(server, ["Ada", "Ben", "Cy", "Di"], same_racks=True)
    body(lesson.act("start"))
    pupil = lesson.movers()[0]
    body(pupil.send(pupil.play(), {"type": "resign"}))
    visitor.open(f"/seat/{pupil.path.rpartition('/')[2]}/{pupil.token}")
    expect(visitor.page.get_by_role("region", name="Result")).to_be_visible()
    visitor.open(address(pupil))
    expect(visitor.page.get_by_text("other players' turns stay hidden")).to_be_visible()
    expect(visitor.page.locator(".every-turn li")).to_have_count(1)


def test_only_what_the_collection_lacked_before_the_game_is_new(visitor):
    page, chips = visitor.page, visitor.page.locator(".review-formulas > ul .chip")
    for marks in (1, 0):
        visitor.sit_down("H H O")
        visitor.make({"placements": [tile | {"wild": False} for tile in across("HHO")]})
        visitor.press("End game")
        visitor.confirm("End it")
        link(visitor, "Review the game").click()
        expect(chips).to_contain_text(["water"])
        expect(chips.locator("mark")).to_have_count(marks)
        expect(page.get_by_role("heading", name="1 made")).to_have_text(
            "1 made" + " · 1 new to you" * marks
        )


def test_what_a_puzzle_adds_during_a_game_is_not_new_in_its_review(visitor):
    page = visitor.page
    visitor.sit_down("H H H O")
    table = page.url
    visitor.make({"placements": [tile | {"wild": False} for tile in across("HHO")]})
    pupil = Pupil(visitor)
    pupil.make("H2")
    pupil.box.fill("H2")
    pupil.box.press("Enter")
    expect(pupil.ending).to_contain_text("Solved")
    page.goto(table)
    first = visitor.view()["board"][0]
    visitor.type_at(first["row"] + 1, first["col"], "H\n")
    expect(visitor.played).to_have_count(4)
    visitor.press("End game")
    visitor.confirm("End it")
    link(visitor, "Review the game").click()
    chips = page.locator(".review-formulas > ul .chip")
    expect(chips).to_have_text(["H₂O water new", "H₂ hydrogen"])
