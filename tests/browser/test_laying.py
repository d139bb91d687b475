"""Getting tiles onto the board, and what the page says of them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PAIR, PHONE


def test_tiles_are_dragged_to_the_board_along_it_and_back(visitor):
    visitor.sit_down("H O")
    order = visitor.rack.all_text_contents()
    visitor.tile("O").drag_to(visitor.square(7, 7))
    visitor.square(7, 7).drag_to(visitor.square(3, 4))
    expect(visitor.square(3, 4)).to_have_accessible_name(re.compile("O, oxygen.*not played yet"))
    visitor.tile("H").drag_to(visitor.square(3, 4))
    expect(visitor.laid).to_have_text(["O"])

    visitor.square(3, 4).drag_to(visitor.page.locator(".slot").last)
    order.remove("O")
    expect(visitor.rack).to_have_text([*order, "O"])


def test_a_finger_drags_and_taps_in_either_order(new_visitor):
    visitor = new_visitor(device=PHONE)
    visitor.sit_down("H H O")
    visitor.tile("H").tap()
    visitor.square(7, 7).tap()
    visitor.square(8, 7).tap()
    visitor.square(8, 7).tap()
    visitor.tile("H").tap()
    visitor.tile("O").tap()
    expect(visitor.square(9, 7)).to_contain_text("O")
    expect(visitor.verdict).to_contain_text("H₂O water")
    visitor.square(9, 7).tap()
    expect(visitor.laid).to_have_text(["H", "H"])

    touch = visitor.page.context.new_cdp_session(visitor.page)
    for kind, place in (("touchStart", visitor.tile("O")), ("touchMove", visitor.square(6, 7))):
        box = place.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(visitor.laid).to_have_text(["O", "H", "H"])


@pytest.mark.parametrize(
    ("holding", "spellings"),
    [
        ("N Na", {"Na": "Na", "na": "Na", "NNa": "N Na", "NaN": "Na N"}),
        ("C Cl O", {"ClC": "Cl C", "co": "C O", "CCL": "C Cl"}),
        ("H H O", {"H2O": "H H O", "hho": "H H O"}),
    ],
)
def test_typing_tells_one_letter_symbols_from_two(visitor, holding, spellings):
    visitor.sit_down(holding)
    for text, tiles in spellings.items():
        visitor.type_at(7, 7, text)
        expect(visitor.laid).to_have_text(tiles.split())
        visitor.press("Recall")
    visitor.type_at(7, 7, "Xe")
    expect(visitor.errors).to_contain_text("There is no Xe on your rack.")


def test_enter_plays_only_what_was_typed_in_full(visitor):
    visitor.sit_down("H H O C", mode="theory", but_no="H O C N Cl Co ?")
    sent = []
    visitor.page.on("request", lambda request: sent.append(request.url))
    for col, text, laid, cause in [
        (7, "HOCN", "H O C", "There is no N on your rack."),
        (13, "H2O", "H H", "runs off the edge"),
        (7, "CH3O", "C H H", "You have only 2 H"),
        (7, "OCO", "O C", "You have only 1 O"),
        (7, "Co", "", "There is no Co on your rack."),
        (7, "H20", "H H", "You have only 2 H"),
        (7, "C(OH)2", "C O H", "You have only 1 O"),
        (7, "CO(H", "C O", "Brackets come in pairs"),
        (7, "OH-", "O H", "Tiles carry no charge"),
        (7, "CO?", "C O", "There is no wild"),
    ]:
        visitor.type_at(7, col, f"{text}\n")
        expect(visitor.laid).to_have_text(laid.split())
        expect(visitor.errors).to_contain_text(cause)
        visitor.page.keyboard.press("ArrowLeft")
        visitor.press("Play")
        expect(visitor.errors).to_contain_text(f"{text}: ")
        visitor.press("Recall")
        expect(visitor.errors).to_have_count(0)
    assert not [url for url in sent if url.endswith("/moves")]

    visitor.type_at(7, 7, "(H)2ON+")
    for key in ("Backspace", "Backspace", "Enter"):
        visitor.page.keyboard.press(key)
    expect(visitor.played).to_have_text(["H", "H", "O"])


def test_a_formula_may_be_typed_through_tiles_on_the_board(visitor):
    visitor.sit_down("Mg O O", mode="theory")
    visitor.type_at(7, 7, "MgO\n")
    expect(visitor.played).to_have_count(2)
    assert "Mg" not in visitor.rack.all_text_contents()
    visitor.type_at(7, 7, "MgO2")
    expect(visitor.laid).to_have_text(["O"])
    expect(visitor.verdict).to_contain_text("MgO₂")


def test_a_refused_exchange_or_a_cancelled_pass_leaves_the_laid_tiles(visitor):
    visitor.sit_down("H H O", "pass_and_play", PAIR)
    visitor.reveal("Ada")
    visitor.type_at(7, 7, "HHO")
    visitor.press("Pass")
    visitor.confirm("Cancel")
    visitor.press("Exchange")
    visitor.confirm("Exchange")
    expect(visitor.dialog.get_by_role("alert")).to_contain_text("Choose at least one")
    expect(visitor.laid).to_have_text(["H", "H", "O"])

    visitor.dialog.locator(".tile-button").last.click()
    visitor.confirm("Exchange")
    visitor.reveal("Ben")
    visitor.pass_turn()
    visitor.reveal("Ada")
    expect(visitor.rack).to_have_count(7)


def test_the_keyboard_alone_starts_a_game_and_reaches_the_board(visitor):
    keyboard = visitor.page.keyboard
    visitor.open("/")
    expect(visitor.page.get_by_role("main")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        keyboard.press(key)
    expect(visitor.heading).to_have_text("Your turn")
    keyboard.press("Tab")
    expect(visitor.square(7, 7)).to_be_focused()
    expect(visitor.square(7, 7)).to_have_accessible_name(re.compile("Row 8, column 8: centre star"))


def test_keys_move_turn_take_back_and_play(visitor):
    visitor.sit_down("H H O")
    visitor.square(7, 7).focus()
    for key in ("ArrowUp", "Space", "H", "O", "Backspace", "H", "O"):
        visitor.page.keyboard.press(key)
    expect(visitor.square(9, 7)).to_be_focused()
    visitor.page.keyboard.press("Enter")
    expect(visitor.played).to_have_text(["H", "H", "O"])
    expect(visitor.page.get_by_role("log")).to_contain_text("Ada played H₂O for")


def test_a_wild_opens_the_periodic_table(visitor):
    visitor.sit_down("? O")
    visitor.square(7, 7).click()
    visitor.tile("?").click()
    expect(visitor.dialog.locator(".tile")).to_have_count(118)
    visitor.confirm("Ba, barium")
    visitor.tile("O").click()
    expect(visitor.verdict).to_contain_text("barium oxide")
    expect(visitor.square(7, 7)).to_have_accessible_name(re.compile("wild as barium, 0 points"))


def test_a_rejected_play_is_explained_and_stays_to_be_mended(visitor):
    visitor.sit_down("H H O")
    visitor.type_at(7, 7, "OHH")
    expect(visitor.verdict).to_contain_text("O·H·H")
    expect(visitor.verdict).to_contain_text("Rejected")
    visitor.press("Play")
    expect(visitor.errors).to_contain_text("chemists write it H₂O")
    expect(visitor.page.locator(".laid.fault")).to_have_count(3)


def test_a_charge_is_stated_under_ion_rules(visitor):
    visitor.sit_down("O O", variants=["ions"])
    visitor.type_at(7, 7, "O2")
    visitor.page.get_by_label("Charge of O·O").select_option(label="2−")
    expect(visitor.verdict).to_contain_text("peroxide")
    visitor.press("Play")
    expect(visitor.tab("Notebook")).to_contain_text("O₂²⁻")


def test_an_exchange_takes_the_chosen_tile_and_keeps_the_rest_in_order(visitor):
    visitor.sit_down("Na Na")
    kept = visitor.rack.all_text_contents()
    kept.remove("Na")
    visitor.press("Exchange")
    visitor.confirm("Exchange")
    expect(visitor.dialog.get_by_role("alert")).to_have_text(
        "Choose at least one tile to exchange."
    )
    visitor.dialog.get_by_role("button", name="Na, sodium").first.click()
    visitor.confirm("Exchange")
    expect(visitor.page.get_by_role("list", name="Scores")).to_contain_text("2 swaps left")
    rest = iter(visitor.rack.all_text_contents())
    assert all(face in rest for face in kept)
    size = visitor.view()["bag"]["size"]
    expect(visitor.tab("Bag")).to_contain_text(f"The bag holds {size} tiles.")


def test_only_junior_chemists_get_hints_and_the_card(visitor):
    visitor.sit_down("H H O")
    expect(visitor.button("Hint")).to_have_count(0)
    expect(visitor.page.get_by_role("tab", name="Card")).to_have_count(0)

    visitor.sit_down("H H O", mode="theory", variants=["junior"])
    expect(visitor.tab("Card")).to_contain_text("carbon dioxide")
    visitor.press("Hint")
    visitor.confirm("Give me a clue")
    visitor.confirm("Show the play")
    points = visitor.dialog.locator(".option > b").text_content()
    visitor.dialog.locator(".option").click()
    expect(visitor.verdict).to_contain_text(points)
