"""The lookup, the guide and the notebook, and what must hold on every screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LAPTOP, MARKUP, PAIR, PHONE


def look_up(visitor, text):
    visitor.page.get_by_label("Formula or name").fill(text)
    visitor.press("Look up")


def ruling(visitor, mode):
    return visitor.page.get_by_role("region", name=f"{mode} Mode")


def test_a_lookup_shows_both_modes_and_has_its_own_address(visitor):
    page = visitor.page
    visitor.open("/lookup")
    for name in ("C, carbon", "C, carbon", "O, oxygen", "O, oxygen"):
        visitor.press(name)
    expect(page).to_have_url(re.compile(r"#/lookup/C%C2%B7C%C2%B7O%C2%B7O\?as=tiles$"))
    page.reload()
    expect(ruling(visitor, "Standard")).to_contain_text("Rejected")
    expect(ruling(visitor, "Theory")).to_contain_text("Hypothetical")
    expect(page.get_by_role("article")).to_contain_text("56.02 g/mol")
    expect(page.get_by_role("article")).to_contain_text("C +2, O −2")
    expect(page.get_by_alt_text("Hypothetical structure")).not_to_have_js_property(
        "naturalWidth", 0
    )

    ruling(visitor, "Standard").get_by_role("link", name="CO2").click()
    expect(ruling(visitor, "Standard")).to_contain_text("carbon dioxide")
    page.go_back()
    expect(ruling(visitor, "Theory")).to_contain_text("Hypothetical")


def test_a_name_finds_its_substance_and_leads_to_its_isomers(visitor):
    page = visitor.page
    visitor.open("/lookup")
    look_up(visitor, "Ethanol")
    expect(page.get_by_role("link", name="Compound 702")).to_have_attribute(
        "href", "https://pubchem.ncbi.nlm.nih.gov/compound/702"
    )
    page.get_by_role("link", name="dimethyl ether", exact=True).click()
    expect(page.get_by_role("heading", level=2)).to_contain_text("dimethyl ether")
    look_up(visitor, "7732-18-5")
    expect(page.get_by_role("heading", level=2)).to_have_text("H₂O water")


def test_unreadable_text_is_explained_at_the_field(visitor):
    field = visitor.page.get_by_label("Formula or name")
    visitor.open("/lookup/co")
    expect(field).to_have_accessible_description(re.compile("Did you mean CO or Co"))
    visitor.page.get_by_role("link", name="Co", exact=True).click()
    expect(ruling(visitor, "Standard")).to_contain_text("cobalt")
    look_up(visitor, "H2O)/#?%")
    expect(field).to_have_accessible_description(re.compile("position 4"))
    visitor.page.reload()
    expect(field).to_have_value("H2O)/#?%")


def test_the_guide_shows_the_box_that_the_api_describes(visitor):
    tiles = visitor.api("rules")["tiles"]
    visitor.open("/guide")
    rows = visitor.page.get_by_role("table", name="Tiles").locator("tbody tr")
    expect(rows.locator("td:nth-of-type(2)")).to_have_text([str(t["points"]) for t in tiles])
    expect(rows.locator("td:nth-of-type(3)")).to_have_text([str(t["count"]) for t in tiles])
    expect(visitor.page.get_by_role("list", name="Examples")).to_contain_text("noble gas")


def test_the_notebook_tells_inventions_apart_downloads_and_prints(visitor):
    page = visitor.page
    visitor.sit_down("H H O O", mode="theory")
    visitor.type_at(7, 7, "HHO\n")
    expect(visitor.played).to_have_count(3)
    visitor.make(visitor.best_play())
    page.get_by_role("link", name="Print or download").click()
    expect(visitor.heading).to_have_text("Lab notebook")
    for status, frame in (("Known", "solid"), ("Hypothetical", "dashed")):
        card = page.get_by_role("listitem").filter(has_text=status).first
        expect(card).to_have_css("border-top-style", frame)
    for label in ("HTML", "CSV", "SDF", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("link", name=label).click()
        assert "water" in download.value.path().read_text()

    page.emulate_media(media="print", color_scheme="dark")
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(visitor.heading).to_have_css("color", "rgb(27, 40, 43)")


def screens(visitor):
    """Brings up each screen in turn, and yields its name with something that shows it is ready."""
    page = visitor.page
    visitor.open("/")
    if page.viewport_size["width"] < 500:  # there the form is folded
        page.get_by_text("New game").click()
    page.get_by_role("radio", name="Pass and play").check()
    page.get_by_text("Variants and options").click()
    yield "home", visitor.button("Add a player")
    visitor.open("/guide")
    yield "guide", page.get_by_role("table", name="Tiles")
    visitor.open("/lookup/C2O2")
    yield "lookup", ruling(visitor, "Theory")
    visitor.open("/lookup")
    visitor.press("wild isotope")
    yield "periodic table", visitor.dialog
    visitor.open("/lookup/co")
    yield "unreadable lookup", visitor.errors
    visitor.open("/table/gone")
    yield "unknown table", page.get_by_text("There is no game")

    seats = [PAIR[0], {"open": True}]
    visitor.sit_down("", "online", seats)
    yield "lobby", page.get_by_alt_text("QR code")
    game = visitor.api("games", {"kind": "online", "players": seats})
    visitor.open(f"/join/{game['code']}")
    yield "join", visitor.button("Take a seat")

    players = [PAIR[0], {"name": MARKUP + "W" * 12}]
    rules = {"challenge": "teach", "variants": ["junior", "ions"]}
    visitor.sit_down("H H O", "pass_and_play", players, **rules)
    visitor.reveal("Ada")
    visitor.type_at(7, 7, "HHO\n")
    yield "hand-over", page.get_by_role("region", name="Hand-over")
    visitor.reveal(players[1]["name"])
    yield "challenge", visitor.button("Accept")
    visitor.press("Challenge")
    visitor.reveal("Ada")
    visitor.tab("Card")
    yield "question", visitor.right_answer
    visitor.right_answer.click()
    visitor.reveal(players[1]["name"])
    visitor.tab("Moves")
    yield "moves", page.get_by_role("tabpanel").get_by_text("The play stands")

    visitor.sit_down("H H O", variants=["junior"])
    visitor.type_at(7, 7, "OHH\n")
    visitor.tab("Bag")
    yield "rejected play", visitor.errors
    visitor.press("Exchange")
    yield "exchange", visitor.dialog
    visitor.confirm("Cancel")
    visitor.press("Hint")
    visitor.confirm("Give me a clue")
    visitor.confirm("Show the play")
    yield "hints", visitor.dialog.locator(".option")
    visitor.dialog.locator(".option").first.click()
    visitor.tab("Table")
    yield "valid play", visitor.verdict.get_by_text("points")
    visitor.press("Play")
    expect(visitor.laid).to_have_count(0)
    visitor.press("End game")
    visitor.confirm("End it")
    visitor.tab("Notebook")
    yield "result", page.get_by_role("region", name="Result")
    page.get_by_role("link", name="Lab notebook").click()
    yield "notebook", visitor.button("Print")


@pytest.mark.parametrize(
    "device",
    [LAPTOP | {"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}],
    ids=["laptop-light", "phone-dark"],
)
def test_every_screen_fits_and_has_no_serious_violation(new_visitor, device):
    visitor, faults = new_visitor(device=device), {}
    for name, sign in screens(visitor):
        expect(sign).to_be_visible()
        found = visitor.violations()
        width = visitor.page.evaluate("document.documentElement.scrollWidth")
        if width > device["viewport"]["width"]:
            found.append(f"{width} px wide")
        if found:
            faults[name] = found
    assert faults == {}


def test_the_api_reference_loads_offline_without_a_serious_violation(visitor):
    visitor.page.goto(f"{visitor.site}/docs")
    expect(visitor.page.get_by_text("Rule on a sequence of tiles")).to_be_visible()
    assert visitor.violations() == []


def test_pages_come_with_a_strict_policy(server):
    policy = server.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    policy = policy.replace("img-src 'self' data:;", "")  # the sketches among a question's choices
    assert set(re.findall(r"(?<= )[^ ;]+(?=;|$)", policy)) == {"'none'", "'self'"}
