"""The lookup page never shows one substance for another."""

import re

from playwright.sync_api import expect

from tests.browser.test_pages import look_up, ruling
from tests.browser.visitor import PHONE

# What is typed; the card's heading; the Standard ruling; other words that must show.
CARDS = [
    ("sugar", "C₁₂H₂₂O₁₁ sucrose", "Known", "You asked for “sugar”"),
    ("dihydrogen monoxide", "H₂O water", "Known", "You asked for “dihydrogen monoxide”"),
    ("iron 3 oxide", "Fe₂O₃ iron(III) oxide", "Known", ""),
    ("lead(IV) nitrate", "Pb(NO₃)₄ lead(IV) nitrate (hypothetical)", "Rejected", ""),
    ("hno", "HNO nitroxyl (hypothetical)", "Rejected", "Read as HNO"),
    ("nao", "NaO sodium monoxide", "Rejected", "Read as NaO"),
    ("sodium ion", "Na⁺ sodium ion", "Known", ""),
    ("nitrate ion", "NO₃⁻ nitrate ion", "Known", ""),
    ("[14C]O2", "¹⁴CO₂ carbon dioxide", "Known", "46.00 g/mol"),
    ("D2O", "D₂O water", "Known", "20.03 g/mol"),
    ("Cl", "Cl chlorine", "Rejected", ""),
    ("O", "O oxygen", "Rejected", ""),
    ("HeO", "HeO", "Rejected", ""),
    ("COOH", "COOH", "Rejected", ""),
    ("methylene", "CH₂ methylene", "Rejected", ""),
    ("CH3COOH", "CH₃COOH acetic acid", "Known", "Systematic name: ethanoic acid"),
    ("HCl(aq)", "HCl hydrochloric acid", "Known", ""),
]
LISTS = [
    ("vinegar", "Vinegar is a mixture", "acetic acid, CH₃COOH"),
    ("air", "Air is a mixture", "nitrogen, N₂"),
    ("gold nitrate", "needs a numeral", "gold(I) nitrate, AuNO₃"),
    ("gold nitrate", "needs a numeral", "gold(III) nitrate, Au(NO₃)₃"),
    ("amonia", "is not a name that the referee knows", "ammonia, NH₃"),
]


def heading(visitor):
    return visitor.page.get_by_role("article").get_by_role("heading", level=2)


def test_a_card_is_that_of_the_substance_which_was_asked_for(visitor):
    visitor.open("/lookup")
    for text, title, status, words in CARDS:
        look_up(visitor, text)
        expect(heading(visitor)).to_have_text(title)
        expect(ruling(visitor, "Standard").locator(".status")).to_have_text(status)
        expect(visitor.page.get_by_role("main")).to_contain_text(words)


def test_a_mixture_or_a_doubtful_name_gets_a_list_to_choose_from(visitor):
    page = visitor.page
    for text, words, choice in LISTS:
        visitor.open("/lookup")
        look_up(visitor, text)
        expect(page.locator(".notice")).to_contain_text(words)
        expect(page.get_by_role("article")).to_have_count(0)
        assert visitor.violations() == []
        page.get_by_role("link").filter(has_text=choice).click()
        name, formula = choice.split(", ")
        expect(heading(visitor)).to_contain_text(f"{formula} {name}")


def test_tapped_tiles_are_judged_as_tiles(visitor):
    visitor.open("/lookup/tin")
    expect(heading(visitor)).to_have_text("Sn tin")
    visitor.press("Na, sodium")
    expect(ruling(visitor, "Standard")).to_contain_text("at least two tiles")
    visitor.press("Undo a tile")
    for tile in ("Ne, neon", "O, oxygen", "N, nitrogen"):
        visitor.press(tile)
    visitor.press("Look up")
    visitor.page.reload()
    expect(heading(visitor)).to_have_text("NeON")
    expect(ruling(visitor, "Theory")).to_contain_text("noble gas")

    visitor.press("Clear")
    visitor.press("wild isotope")
    visitor.dialog.get_by_label("Symbol or name").fill("Ti")
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_label("Formula or name")).to_have_value("Ti")
    visitor.press("N, nitrogen")
    expect(heading(visitor)).to_have_text("TiN titanium nitride")
    look_up(visitor, "Na")
    expect(ruling(visitor, "Standard")).to_contain_text("Known")


def test_the_chosen_isomer_survives_a_change_of_variant(visitor):
    page = visitor.page
    visitor.open("/lookup/C6H12O6")
    page.get_by_role("link", name="fructose", exact=True).click()
    expect(heading(visitor)).to_contain_text("fructose")
    page.get_by_role("checkbox").first.check()
    expect(page).to_have_url(re.compile("variant=.*species="))
    expect(heading(visitor)).to_contain_text("fructose")


def test_an_old_verdict_is_not_shown_while_a_new_one_loads(visitor):
    page, held = visitor.page, []
    visitor.open("/lookup/water")
    expect(heading(visitor)).to_have_text("H₂O water")
    page.route("**/v1/lookup?*", lambda route: held.append(route))
    look_up(visitor, "ammonia")
    expect(page.get_by_text("Asking the referee")).to_be_visible()
    expect(page.get_by_role("article")).to_have_count(0)
    while len(held) < 2:
        page.wait_for_timeout(20)
    for route in held:
        route.continue_()
    expect(heading(visitor)).to_contain_text("ammonia")


def test_a_finger_can_hit_each_tile(new_visitor):
    visitor = new_visitor(device=PHONE)
    visitor.open("/lookup")
    tiles = visitor.page.get_by_role("group", name="Tiles to tap").get_by_role("button")
    expect(tiles.first).to_be_visible()
    boxes = [tile.bounding_box() for tile in tiles.all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
