"""The printed box."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LAPTOP, PHONE
from tests.serving import Server

MARGIN_MM = 15
WIDTH_MM, HEIGHT_MM = 210 - 2 * MARGIN_MM, 279.4 - 2 * MARGIN_MM  # of A4, and of Letter
MEASURE = """(elements) => elements.map((element) => {
    const { width, height } = element.getBoundingClientRect();
    return [width, height].map((pixels) => Math.round((pixels / 96) * 254) / 10);
})"""
SPILLING = """(elements) => elements.filter((element) => {
    const frame = element.parentElement.closest(".cell, .sheet").getBoundingClientRect();
    const { left, right, top, bottom, width } = element.getBoundingClientRect();
    const over = [frame.left - left, right - frame.right, frame.top - top, bottom - frame.bottom];
    return width > 1 && Math.max(...over) > 1.5;
}).map((element) => element.outerHTML.slice(0, 80))"""
ROOM_BELOW = """(sheets) => sheets.map((sheet) =>
    sheet.getBoundingClientRect().bottom - sheet.lastChild.getBoundingClientRect().bottom)"""
OWN_SET = """
wilds = 0
reference_card = [{card}]
tiles = {{ H = {{ points = 1, count = 200 }}, Rf = {{ points = 100, count = 25 }} }}
bonuses = {{ full_reaction = 40 }}
ranks = {{ names = ["Novice", "Sage"], standard = [77], theory = [99] }}
""".format(card=", ".join(['"C4H10O"'] * 30))


def check_prints(visitor, sheets, rules):
    """Each sheet is one page of either paper, and the tiles are the set's and fit the squares."""
    page = visitor.page
    expect(page.locator(".sheet")).to_have_count(sheets)
    page.emulate_media(media="print")
    for width, height in page.locator(".sheet").evaluate_all(MEASURE):
        assert width <= WIDTH_MM
        assert height <= HEIGHT_MM
    assert page.locator(".sheet *").evaluate_all(SPILLING) == []
    squares, tiles = page.locator(".board-sheet .cell"), page.locator(".tile-sheet .tile")
    assert squares.evaluate_all(MEASURE) == [[22, 22]] * 225
    faces = tiles.evaluate_all(
        "(all) => all.map((tile) => `${tile.dataset.symbol} ${tile.lastChild.textContent}`)"
    )
    assert tiles.evaluate_all(MEASURE) == [[22, 22]] * len(faces)
    assert Counter(faces) == Counter(
        {f"{tile['symbol']} {tile['points']}": tile["count"] for tile in rules["tiles"]}
    )
    assert min(page.locator(".sheet").evaluate_all(ROOM_BELOW)) >= 1  # for the last row's line
    margins = dict.fromkeys(("top", "right", "bottom", "left"), f"{MARGIN_MM}mm")
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper, margin=margins)
        assert len(re.findall(rb"/Type /Page\b", pdf)) == sheets


@pytest.mark.parametrize(
    ("choice", "query"),
    [
        ("list=senior", "word_list=senior"),
        ("tiles=organic", "variants=organic&word_list=school"),
    ],
)
def test_each_box_prints_on_nine_sheets(visitor, choice, query):
    rules = visitor.api(f"rules?{query}")
    visitor.open(f"/box?{choice}")
    check_prints(visitor, 9, rules)
    expect(visitor.page.locator(".ions li")).to_have_count(len(rules["ions"]))
    premiums = visitor.page.locator(".board-sheet .inked").evaluate_all(
        "(all) => all.map((mark) => [mark.parentElement.dataset.square, mark.dataset.kind])"
    )
    assert dict(premiums) == {f"{p['row']},{p['col']}": p["kind"] for p in rules["premiums"]}


def test_a_hosts_own_set_takes_the_sheets_that_it_needs(new_visitor, tmp_path):
    (tmp_path / "set.toml").write_text(OWN_SET)
    with Server(tmp_path / "data", workers=1, tile_set=tmp_path / "set.toml") as server:
        visitor = new_visitor(server.url)
        visitor.open("/box?list=senior")
        check_prints(visitor, 4 + 3 + 2 + 1 + 1, visitor.api("rules"))
        expect(visitor.page.locator(".rules-sheet")).to_contain_text("Mix the 225 tiles")
        expect(visitor.page.locator(".rules-sheet")).to_contain_text("Full Reaction, worth 40")
        expect(visitor.page.locator(".score-sheet")).to_contain_text("Sage from 77")


def test_from_the_dark_it_prints_black_and_needs_no_backgrounds(new_visitor):
    visitor = new_visitor(device=LAPTOP | {"color_scheme": "dark"})
    visitor.open("/box")
    expect(visitor.button("Print 9 sheets")).to_be_visible()
    visitor.page.emulate_media(media="print")
    expect(visitor.heading).to_be_hidden()
    inks = visitor.page.locator(".sheet, .sheet *").evaluate_all(
        """(all) => all.map((element) => getComputedStyle(element))
            .map((style) => `${style.color} on ${style.backgroundColor}`)"""
    )
    assert set(inks) == {"rgb(0, 0, 0) on rgba(0, 0, 0, 0)"}


def test_a_teacher_chooses_the_parts_on_a_phone_and_keeps_them(new_visitor):
    visitor = new_visitor(device=PHONE)
    page = visitor.page
    visitor.open("/box")
    for part in ("Board", "Reference card", "Score sheet"):
        page.get_by_role("checkbox", name=part).tap()
    page.get_by_role("checkbox", name="Rules").press("Space")
    page.get_by_role("radio", name="Salts tiles").tap()
    page.reload()
    expect(page.locator(".sheet h2")).to_have_text([f"Salts tiles: sheet {n} of 2" for n in "12"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert visitor.violations() == []
    page.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    visitor.button("Print 2 sheets").press("Enter")
    expect(page).to_have_title("printed")

    page.route("**/v1/rules*", lambda route: route.abort())
    page.get_by_role("radio", name="Organic tiles").tap()
    expect(visitor.errors).to_contain_text("can't be reached")
    expect(page.locator(".sheet")).to_have_count(0)
    page.unroute("**/v1/rules*")
    visitor.press("Try again")
    expect(page.locator(".sheet h2").first).to_contain_text("Organic tiles")
