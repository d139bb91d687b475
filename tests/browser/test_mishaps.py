"""Second taps and late answers make no move, and nothing of a rack outlives its turn."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.finger import Finger
from tests.browser.visitor import LAPTOP, PAIR, SMALL_PHONE

GAPS = (0, 150, 250, 600, 900)
WITH_A_BOT = [PAIR[0], {"bot": "easy"}]
on_each_device = pytest.mark.parametrize("device", [LAPTOP, SMALL_PHONE], ids=["laptop", "phone"])


def drum(finger, target, across=0.5):
    finger.tap(target, across)
    for gap in GAPS:
        finger.again(gap)


def show_tiles(finger, visitor):
    finger.slide(visitor.slider)
    for gap in GAPS:
        finger.again(gap)


@on_each_device
def test_repeated_taps_make_one_move_and_show_no_rack(new_visitor, device):
    visitor = new_visitor(device=device)
    finger = Finger(visitor, device)
    visitor.sit_down("H H O", "pass_and_play", PAIR, challenge="teach")
    show_tiles(finger, visitor)
    finger.tap(visitor.button("Recall"))
    finger.tap(visitor.square(7, 7))
    visitor.page.keyboard.type("HHO")

    drum(finger, visitor.button("Play"))
    finger.again(5000)
    expect(visitor.hand_over).to_contain_text("Pass the device to Ben")
    show_tiles(finger, visitor)
    drum(finger, visitor.button("Challenge"))
    expect(visitor.hand_over).to_contain_text("Pass the device to Ada")
    show_tiles(finger, visitor)
    drum(finger, visitor.answers.first)
    expect(visitor.hand_over).to_contain_text("Pass the device to Ben")
    assert finger.moves == ["play", "challenge", "answer"]


@on_each_device
def test_a_pass_asks_first_and_counts_once_against_a_quick_bot(new_visitor, device):
    visitor = new_visitor(device=device)
    finger = Finger(visitor, device)
    visitor.sit_down("", "pass_and_play", WITH_A_BOT)
    drum(finger, visitor.button("Pass"))
    assert finger.moves == []
    finger.tap(visitor.dialog.get_by_role("button", name="Pass"))
    expect(visitor.recent).to_contain_text("Easy bot")
    for gap in GAPS:
        finger.again(gap)
    assert finger.moves == ["pass"]
    expect(visitor.dialog).to_have_count(0)


def test_a_hand_over_by_keyboard_leads_back_to_the_tiles_that_were_waiting(visitor):
    keyboard = visitor.page.keyboard
    visitor.sit_down("H H O", "pass_and_play", PAIR)
    visitor.reveal("Ada")
    visitor.type_at(7, 7, "HHO")
    visitor.press("Hide tiles")
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowRight"):
        keyboard.press(key)
    expect(visitor.square(7, 10)).to_be_focused()
    keyboard.press("Enter")
    expect(visitor.played).to_have_count(3)


def test_a_rack_is_hidden_again_without_the_network(visitor):
    visitor.sit_down("H H O", "pass_and_play", PAIR)
    counts = visitor.tab("Bag").inner_text()
    visitor.reveal("Ada")
    visitor.press("Shuffle")
    visitor.type_at(7, 7, "HHO")
    visitor.page.context.set_offline(True)
    visitor.press("Hide tiles")
    expect(visitor.hand_over).to_be_visible()
    expect(visitor.page.locator(".rack .tile, .board .tile")).to_have_count(0)
    expect(visitor.page.get_by_role("log")).to_have_text("Ada's turn.")
    assert visitor.tab("Bag").inner_text() == counts

    visitor.page.get_by_role("slider").press("End")
    expect(visitor.errors).to_contain_text("can't be reached")
    visitor.page.context.set_offline(False)
    expect(visitor.errors).to_have_text("The connection is back. Try that again.")
    expect(visitor.hand_over).to_be_visible()
    visitor.reveal("Ada")
    expect(visitor.laid).to_have_text(["H", "H", "O"])
    expect(visitor.errors).to_have_count(0)


def test_late_answers_show_as_work_and_end_with_their_turn(visitor):
    page = visitor.page
    visitor.sit_down("H H O", "pass_and_play", PAIR, variants=["junior"])
    visitor.reveal("Ada")
    hints, move = visitor.delay("**/hints"), visitor.delay("**/moves")
    visitor.type_at(7, 7, "HH")
    expect(visitor.verdict).to_contain_text("hydrogen")
    verdict = visitor.delay("**/plays")
    page.keyboard.type("O")
    expect(page.get_by_text("H₂ hydrogen")).to_be_hidden()
    visitor.press("Hint")
    expect(visitor.dialog).to_contain_text("Looking for plays")
    visitor.confirm("Cancel")
    visitor.pass_turn()
    expect(page.get_by_text("Waiting for the referee")).to_be_visible()
    move().continue_()
    expect(visitor.hand_over).to_be_visible()

    for route in (hints(), verdict()):
        route.continue_()
        route.request.response().finished()
    visitor.reveal("Ben")
    expect(visitor.dialog).to_have_count(0)
    assert "water" not in page.locator(".bench").text_content()


def test_a_move_that_landed_unheard_leaves_no_error_behind(visitor):
    visitor.sit_down("H H O")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    visitor.page.route("**/moves", lose_the_answer)
    visitor.type_at(7, 7, "HHO\n")
    expect(visitor.played).to_have_count(3)
    expect(visitor.errors).to_have_count(0)


def test_a_turn_that_is_ended_from_outside_takes_its_dialog_and_its_drag_along(visitor):
    page = visitor.page
    game = visitor.sit_down("H H O", "online", PAIR)
    move = {"version": visitor.view()["version"], "type": "pass"}
    visitor.type_at(7, 7, "HH")
    visitor.press("Exchange")
    visitor.api(f"games/{game['id']}/moves", move, game["token"])
    expect(visitor.dialog).to_have_count(0)
    expect(visitor.rack).to_have_count(7)

    game = visitor.sit_down("H H O", "pass_and_play", PAIR)
    visitor.reveal("Ada")
    visitor.tile("O").hover()
    page.mouse.down()
    visitor.square(3, 3).hover()
    expect(page.locator(".ghost")).to_be_visible()
    visitor.api(f"games/{game['id']}/moves", move, game["token"])
    expect(page.locator(".ghost")).to_have_count(0)


# Hidden elements too. The bag, the card and the periodic table list every tile, whoever holds it.
_PAGE_TEXT = """() => {
    const page = document.body.cloneNode(true);
    for (const list of page.querySelectorAll("#panel-Bag, #panel-Card, #board-help")) list.remove();
    const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    return texts.join(" ");
}"""


def words(text):
    return set(re.findall(r"[A-Z][a-z]?(?![a-z])|[a-z]+", text))


def choose_target(visitor, chance):
    """Any control, but leaning to those that move the game on."""
    page = visitor.page
    if visitor.dialog.count():
        onward = ".primary:not(:text('See the square')), .option, :text('Show the play')"
        groups = ["dialog button", f"dialog :is({onward})"]
    elif visitor.laid.count():
        groups = [".bench button, .hide", ".controls .primary", ".controls .primary", ".laid"]
    else:
        groups = [".bench button, .hide", ".bench .button", ".bench .button:text('Hint')"]
        groups += [".board .square[data-row='7']"]
    wild = page.locator("[data-symbol='?']")
    for group in (chance.choice(groups), ".bench button"):
        found = page.locator(group).filter(visible=True, has_not=wild)
        if count := found.count():
            return found.nth(chance.randrange(count))
    raise AssertionError("There is nothing to tap.")


@pytest.mark.parametrize(("device", "challenge"), [(LAPTOP, "none"), (SMALL_PHONE, "single")])
def test_random_tapping_never_finds_another_players_tiles(new_visitor, device, challenge):
    visitor, chance = new_visitor(device=device), random.Random(13)
    page, finger = visitor.page, Finger(visitor, device)
    players = [*PAIR, {"name": "Cleo"}]
    game = visitor.sit_down(
        "Na Cl", "pass_and_play", players, "?", challenge=challenge, variants=["junior"]
    )
    names = {tile["symbol"]: tile["name"] for tile in visitor.api("rules")["tiles"]}
    racks, holder, secrets_kept = {}, None, 0

    def check():
        nonlocal holder, secrets_kept
        view = visitor.view()
        if (turn := view["turn"]) is None:
            return False
        racks[turn] = visitor.api(f"games/{game['id']}?seat={turn}", token=game["token"])["rack"]
        holder = holder if holder == turn else None
        public = words(json.dumps([view["board"], view["moves"]], ensure_ascii=False))
        faces = {face for rack in racks.values() for face in rack} - {"?", "I"}
        faces -= public | set(racks.get(holder, ()))
        secrets = (faces | {names[face] for face in faces}) - public
        shown = f"{page.evaluate(_PAGE_TEXT)} {page.locator('body').aria_snapshot()}"
        # A hint may spend a wild as any element.
        if "?" not in racks.get(holder, ()):
            assert not secrets & words(shown.replace(game["id"], ""))
        assert holder is not None or not page.locator(".rack .tile, .laid").count()
        secrets_kept += bool(secrets)
        return True

    for _ in range(50):
        if visitor.slider.count():
            holder = visitor.view()["turn"]
            finger.slide(visitor.slider)
        else:
            target = choose_target(visitor, chance)
            holder = None if target.text_content() == "Hide tiles" else holder
            finger.tap(target, across=chance.uniform(0.1, 0.9))
        if chance.random() < 0.5:
            finger.again(chance.choice(GAPS))
        if not check():
            break
    assert len(racks) == len(players) and "play" in finger.moves and secrets_kept > 20
