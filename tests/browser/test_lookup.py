"""The lookup page never shows one substance for another."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_pages import look_up, ruling
from tests.browser.visitor import LAPTOP, PHONE, SMALL_PHONE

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
    ("[14C]O2", "¹⁴CO₂ carbon-14-labelled carbon dioxide", "Known", "46.00 g/mol"),
    ("D2O", "D₂O heavy water", "Known", "20.03 g/mol"),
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


def expect_in_view(visitor, *parts):
    """The box and each of these parts are whole on the first screen."""
    page = visitor.page
    for part in (page.get_by_label("Formula or name"), *parts):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def expect_card_in_view(visitor, title, *parts):
    expect(heading(visitor)).to_contain_text(title)
    expect_in_view(
        visitor,
        heading(visitor),
        ruling(visitor, "Standard"),
        ruling(visitor, "Theory").locator(".status"),
        *parts,
    )


def enter(visitor, text):
    visitor.page.get_by_label("Formula or name").fill(text)
    visitor.page.keyboard.press("Enter")


@pytest.mark.parametrize("device", [SMALL_PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_answer_is_in_view_without_scrolling(new_visitor, device):
    visitor = new_visitor(device=device)
    page = visitor.page
    sketch = page.get_by_role("group", name="Sketch").get_by_role("img").first
    visitor.open("/lookup")
    page.get_by_role("link", name="caffeine").click()
    expect_card_in_view(visitor, "caffeine", sketch)
    enter(visitor, "acetic acid")
    expect_card_in_view(visitor, "acetic acid", sketch, page.get_by_text("Systematic name:"))
    enter(visitor, "hno")
    expect_card_in_view(visitor, "nitroxyl", sketch, page.locator(".notice"))
    assert visitor.violations() == []

    enter(visitor, "NaCl2")
    suggestion = ruling(visitor, "Standard").get_by_role("link").first
    expect_card_in_view(visitor, "NaCl₂", suggestion)
    suggestion.click()
    expect_card_in_view(visitor, "sodium chloride", sketch)

    enter(visitor, "vinegar")
    expect_in_view(visitor, page.locator(".notice"), page.get_by_role("link", name="water"))
    enter(visitor, "co")
    expect_in_view(visitor, visitor.errors, page.get_by_role("link", name="Co", exact=True))
    visitor.open("/lookup/C·C·O·O?as=tiles")
    expect_card_in_view(visitor, "C₂O₂", sketch)


def test_a_wordy_card_fits_a_phone_and_only_formulas_get_subscripts(new_visitor):
    visitor = new_visitor(device=SMALL_PHONE)
    name = "4-bromo-2-chloro-5-ethyl-3-hydroxy-6,7,7-trimethyldec-8-enoic acid"
    plain = ["SMILES:C1CCCCC1", name, "vitamin B12", "InChI=1S/CH4/h1H4"]
    identifiers = {"smiles": "C" * 90, "inchikey": "ABCDEFGHIJKLMN-OPQRSTUVWX-N"}

    def lengthen(route):
        found = route.fetch().json()
        found["verdict"] |= {
            "name": name,
            "substance": None,
            "notice": "The chain is numbered from the wrong end. The acid's own carbon comes first,"
            " whatever else is on the chain. The groups are then listed in alphabetical order.",
            "suggestions": [*plain, "CH3-C≡C-CH=CH2"],
        }
        found["verdict"]["structure"] = structure and structure | identifiers
        route.fulfill(json=found)

    structure = visitor.api("lookup?q=C2O2&mode=theory")["verdict"]["structure"]
    visitor.page.route("**/v1/lookup?*", lengthen)
    visitor.open("/lookup/C2O2")
    links = ruling(visitor, "Standard").get_by_role("link")
    expect_card_in_view(visitor, name, links.first, visitor.page.locator(".sketch"))
    expect(links.filter(has=visitor.page.locator("sub"))).to_have_text(["CH3-C≡C-CH=CH2"])
    expect(links.filter(has_not=visitor.page.locator("sub"))).to_have_text(plain)
    expect(visitor.page.get_by_role("article").locator("code")).to_have_text(
        [*identifiers.values()]
    )
    assert visitor.violations() == []


def test_tiles_stay_under_the_finger(new_visitor):
    visitor = new_visitor(device=SMALL_PHONE)
    page, sodium = visitor.page, visitor.button("Na, sodium")
    visitor.open("/lookup/co")
    visitor.press("Tiles")
    page.evaluate("scrollTo(0, 40)")
    place = sodium.bounding_box()
    for name, title in (("Na, sodium", "Na"), ("Cl, chlorine", "NaCl"), ("He, helium", "He")):
        visitor.button(name).tap()
        expect(heading(visitor)).to_contain_text(title)
        assert sodium.bounding_box() == place
        expect(ruling(visitor, "Standard").locator(".status")).to_be_in_viewport(ratio=0.99)
    visitor.button("Clear").tap()
    expect(heading(visitor)).to_have_count(0)
    assert sodium.bounding_box() == place


def test_a_card_says_each_thing_once_and_keeps_oxidation_states_short(visitor):
    card = visitor.page.get_by_role("article")
    visitor.open("/lookup/caffeine")
    expect(card.get_by_text("a known substance")).to_have_count(1)
    expect(card.locator(".states")).to_have_text("H +1, C −2 to +4, N −3, O −2")
    expect(card.get_by_text("the charges cancel")).to_be_hidden()
    card.get_by_text("Working").click()
    expect(card.get_by_text("the charges cancel")).to_be_visible()

    # Theory Mode's reason ends with the notice.
    visitor.open("/lookup/C·H·H·C·H·O·H?as=tiles")
    expect(card).to_contain_text("vinyl alcohol")
    assert card.text_content().count("This order spells another isomer") == 1
