"""A notebook that can be handed in."""

import re
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_seats import intervene, on_each_device, touch
from tests.browser.visitor import PAIR, SMALL_PHONE


def figures(texts):
    return [int(text.replace("−", "-")) for text in texts]


@on_each_device
def test_a_player_hands_in_a_notebook_that_adds_up(new_visitor, device):
    zoe = new_visitor(device=device)
    page, players = zoe.page, [{"name": "Zoë"}, PAIR[1]]
    game = zoe.sit_down("", "online", players, variants=["biology"])
    path = f"games/{game['id']}"
    tokens = [game["token"], zoe.api(f"{path}/tokens", {"seat": 1}, game["token"])["token"]]
    for token in tokens * 6:
        view = zoe.api(path, token=token)
        hints = zoe.api("hints", {"board": view["board"], "rack": view["rack"], "limit": 1})
        plays = [{"type": "play", "placements": play["placements"]} for play in hints["plays"]]
        move = plays[0] if plays else {"type": "exchange", "tiles": view["rack"]}
        zoe.api(f"{path}/moves", move | {"version": view["version"]}, token)
    score = intervene(zoe, game, "end_now")["players"][0]["score"]

    touch(page.get_by_role("link", name="Lab notebook"))
    expect(page.get_by_role("heading", level=2, name="Zoë", exact=True)).to_be_visible()
    expect(
        page.get_by_text(re.compile(r"\d{4}-\d\d-\d\d · Online table · Standard Mode · Bio"))
    ).to_be_visible()
    expect(page).to_have_title(re.compile("^Lab notebook, Zoë, "))
    cards = " ".join(page.locator(".entry").all_inner_texts())
    formulas, *others, total = figures(page.get_by_role("cell").all_text_contents())
    assert sum(figures(re.findall(r"(\d+) points?", cards))) == formulas and "Ben" not in cards
    assert formulas + sum(others) == total == score
    assert zoe.violations() == []
    with page.expect_download() as download:
        touch(page.get_by_role("link", name="CSV"))
    assert re.fullmatch(r"notebook-Zoë-[\d-]{10}\.csv", download.value.suggested_filename)

    touch(page.get_by_role("link", name="The whole table"))
    expect(page.locator(".entry").filter(has_text="Ben").first).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", level=2, name="Zoë", exact=True)).to_be_visible()
    page.emulate_media(media="print")
    expect(page.get_by_role("table", name="Score")).to_be_visible()
    expect(page.get_by_role("link", name="The whole table")).to_be_hidden()


def test_after_a_quick_game_against_a_bot_the_notebook_is_the_pupils_own(new_visitor):
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour > 10 else "Etc/GMT+12"  # another day
    zoe = new_visitor(device=SMALL_PHONE | {"timezone_id": zone})
    page = zoe.page
    zoe.open("/")
    zoe.press("Play a bot")
    expect(zoe.rack.first).to_be_visible()
    game = zoe.view()
    token = page.evaluate(
        "(id) => import('./web/table/seats.js').then((m) => m.tokenFor(id))", game["id"]
    )
    intervene(zoe, game | {"token": token}, "end_now")
    touch(page.get_by_role("link", name="Lab notebook"))
    expect(page.get_by_role("heading", level=2, name="Player 1", exact=True)).to_be_visible()
    page.get_by_label("Your name").fill("Zoë")
    zoe.press("Save")
    expect(page.get_by_role("heading", level=2, name="Zoë", exact=True)).to_be_visible()
    assert zoe.violations() == []

    head = page.locator(".notebook-heading").inner_text()
    facts = re.search(r"(\d{4}-\d\d-\d\d).*(Rank: [^\n]* of 2).*(Hints taken: 0)", head, re.S)
    assert facts[1] == page.evaluate("new Date().toLocaleDateString('sv')")
    with page.expect_download() as download:
        touch(page.get_by_role("link", name="HTML"))
    assert download.value.suggested_filename == f"notebook-Zoë-{facts[1]}.html"
    assert all(fact in Path(download.value.path()).read_text("utf-8") for fact in facts.groups())

    touch(page.get_by_role("link", name="Back to the table"))
    expect(zoe.tab("Moves")).to_contain_text("Zoë took this name.")
    zoe.open("/")
    zoe.press("Play alone")
    expect(zoe.rack.first).to_be_visible()
    assert zoe.view()["players"][0]["name"] == "Zoë"
