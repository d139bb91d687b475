"""Nobody loses a seat, and nobody stalls a table."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from service.storage.database import SQLITE_FILE
from tests.browser.visitor import LAPTOP, PAIR, SMALL_PHONE

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
OPEN = {"open": True}
ADA = PAIR[0]
LONG_NAMES = ["Alexandria Montgomery-Smith", "Alexandria Montgomery-Jones"]

on_each_device = pytest.mark.parametrize("device", [LAPTOP, SMALL_PHONE], ids=["laptop", "phone"])


def touch(control):
    """A tap on a phone, and a click on a laptop."""
    is_phone = control.page.viewport_size["width"] < 500
    (control.tap if is_phone else control.click)()


def press(visitor, name, confirming=None):
    touch(visitor.button(name))
    if confirming:
        touch(visitor.dialog.get_by_role("button", name=confirming, exact=True))


def enter_code(visitor, game):
    visitor.open("/")
    visitor.page.get_by_label("Table code").fill(game["code"])
    press(visitor, "Join")
    expect(visitor.button("Join")).to_have_count(0)


def ask_for_seat(visitor, game, name):
    enter_code(visitor, game)
    visitor.page.get_by_label("Your name").fill(name)
    press(visitor, "Take a seat")


def join(visitor, game, name):
    ask_for_seat(visitor, game, name)
    expect_at(visitor, game)
    return visitor


def expect_at(visitor, game):
    expect(visitor.page).to_have_url(re.compile(f"#/table/{game['id']}$"))
    expect(visitor.page.locator(".lobby, .game")).to_be_visible()


def seats(visitor):
    return visitor.page.get_by_role("list", name="Seats").get_by_role("listitem")


def names(visitor, game):
    return [player["name"] for player in visitor.api(f"games/{game['id']}")["players"]]


def rack_of(visitor, game, token):
    return sorted(visitor.api(f"games/{game['id']}", token=token)["rack"])


def shown_rack(visitor):
    expect(visitor.rack).to_have_count(7)
    return sorted(visitor.rack.all_text_contents())


def own_link(visitor):
    touch(visitor.page.get_by_text("Continue on another device"))
    expect(visitor.page.get_by_role("img", name="QR code", exact=True)).to_be_visible()
    return visitor.page.get_by_label("Your own link").input_value()


def three_at_play(new_visitor, device=LAPTOP, **rules):
    """Ada hosts and Ben is at his browser. Cy has gone."""
    ada = new_visitor(device=device)
    game = ada.sit_down("", "online", [ADA, OPEN, OPEN], **rules)
    cy = ada.api("games/join", {"code": game["code"], "name": "Cy"})
    return game, ada, join(new_visitor(device=device), game, "Ben"), cy["token"]


def intervene(visitor, game, kind, seat=None):
    return visitor.api(
        f"games/{game['id']}/interventions", {"type": kind, "seat": seat}, game["token"]
    )


def skip_to(visitor, game, seat):
    while (turn := visitor.view()["turn"]) != seat:
        intervene(visitor, game, "skip", turn)


def lose_the_answers(route):
    if not route.request.post_data_json.get("watch"):
        route.fetch()
        return route.abort()
    return route.continue_()


def expect_on_screen(visitor, *parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
    width = visitor.page.evaluate("document.documentElement.scrollWidth")
    assert (width, visitor.violations()) == (visitor.page.viewport_size["width"], [])


@on_each_device
def test_a_device_that_has_a_seat_returns_to_it(new_visitor, device):
    ben = new_visitor(device=device)
    game = ben.api("games", {"kind": "online", "players": [ADA, OPEN, OPEN]})
    other_tab = ben.page.context.new_page()
    other_tab.goto(f"{ben.site}/#/join/{game['code']}")
    other_tab.get_by_label("Your name").fill("Benjamin")
    join(ben, game, "Ben").page.go_back()
    expect(ben.page.get_by_role("heading", name="New game")).to_be_visible()
    enter_code(ben, game)
    expect(seats(ben).nth(1)).to_contain_text("Ben(you)")
    other_tab.get_by_role("button", name="Take a seat").dblclick()
    expect(other_tab.get_by_role("list", name="Seats")).to_contain_text("Ben(you)")
    assert names(ben, game) == ["Ada", "Ben", None]


@on_each_device
@pytest.mark.parametrize("then", ["another name", "reload"])
def test_a_join_whose_answers_are_lost_takes_one_seat(new_visitor, device, then):
    ben = new_visitor(device=device)
    players = [ADA, OPEN] if then == "reload" else [ADA, OPEN, OPEN]
    game = ben.api("games", {"kind": "online", "players": players})
    ben.page.route("**/games/join", lose_the_answers)
    ask_for_seat(ben, game, "Ben")
    expect(ben.errors).to_contain_text("can't be reached")
    ben.page.unroute("**/games/join")
    if then == "reload":  # and the seat was the last, so play has begun
        ben.page.reload()
        expect(ben.rack).to_have_count(7)
    else:
        ben.page.get_by_label("Your name").fill("Benjamin")
        press(ben, "Take a seat")
        expect(seats(ben).nth(1)).to_contain_text("Ben(you)")
    assert names(ben, game) == ["Ada", "Ben", None][: len(players)]


def test_a_late_answer_keeps_the_seat_and_moves_nobody(new_visitor):
    ben = new_visitor(device=SMALL_PHONE)
    game = ben.api("games", {"kind": "online", "players": [ADA, OPEN, OPEN]})
    enter_code(ben, game)
    ben.page.get_by_label("Your name").fill("Ben")
    held = ben.delay("**/games/join")
    press(ben, "Take a seat")
    late = held()
    ben.page.go_back()
    expect(ben.page.get_by_role("heading", name="New game")).to_be_visible()
    late.continue_()
    while not ben.page.evaluate("localStorage.getItem('molscrabble:name')"):
        pass
    expect(ben.page).to_have_url(re.compile("#/$"))
    enter_code(ben, game)
    expect(seats(ben)).to_have_text([re.compile("Ada"), re.compile(r"Ben\(you\)"), "Open seat"])


def test_a_host_keeps_hosting_through_their_own_invitation(visitor):
    game = visitor.sit_down("", "online", [OPEN] * 3)
    visitor.page.goto(game["invitation"])
    expect_at(visitor, game)
    visitor.page.get_by_role("link", name="Take a seat").click()
    visitor.page.get_by_label("Your name").fill("Ada")
    visitor.press("Take a seat")
    expect(seats(visitor).first).to_contain_text("Ada(you)")
    expect(visitor.button("Start without the rest")).to_be_visible()

    visitor.page.get_by_role("link", name="Seat someone else").click()
    visitor.page.get_by_label("Your name").fill("Ada")
    visitor.press("Take a seat")
    expect(seats(visitor).nth(1)).to_contain_text("Ada (2)(you)")
    visitor.page.get_by_role("slider", name="switch to Ada, the host").press("End")
    expect(visitor.button("Remove Ada (2)")).to_be_visible()


@on_each_device
def test_a_pupils_link_never_silently_replaces_the_hosts_token(new_visitor, device):
    ada = new_visitor(device=device)
    game = ada.sit_down("", "online", PAIR)
    own = shown_rack(ada)
    ada.tab("Table")
    press(ada, "New link for Ben", "Make the link")
    link = ada.page.get_by_label("Link for Ben alone").input_value()
    bens = rack_of(ada, game, link.rpartition("/")[2])
    ada.page.goto(link)
    expect(ada.heading).to_have_text("Whose seat?")
    assert (ada.rack.count(), ada.violations()) == (0, [])
    press(ada, "Stay as Ada, the host")
    assert shown_rack(ada) == own

    ada.page.goto(link)
    press(ada, "Switch to Ben")
    assert shown_rack(ada) == bens != own
    ada.api(f"games/{game['id']}/tokens", {"seat": 1}, game["token"])
    expect(ada.page.get_by_text("Your seat has moved")).to_be_visible()
    expect(ada.rack).to_have_count(0)
    ada.tab("Table")
    held = ada.page.evaluate("JSON.stringify(sessionStorage)")
    touch(ada.slider)
    assert ada.page.evaluate("JSON.stringify(sessionStorage)") == held
    expect(ada.rack).to_have_count(0)
    ada.page.get_by_role("slider", name="switch to Ada, the host").press("End")
    assert shown_rack(ada) == own
    ada.page.goto(link)
    expect(ada.page.get_by_text("This seat link has been replaced")).to_be_visible()


def test_a_token_saved_by_the_first_release_still_opens_its_seat(visitor):
    game = visitor.api("games", {"kind": "online", "players": PAIR})
    visitor.open("/")
    saved = [f"molscrabble:token/{game['id']}", game["token"]]
    visitor.page.evaluate(
        "([key, token]) => localStorage.setItem(key, JSON.stringify(token))", saved
    )
    enter_code(visitor, game)
    assert shown_rack(visitor) == rack_of(visitor, game, game["token"])


def test_everyone_can_carry_on_elsewhere(new_visitor):
    teacher, tablet = new_visitor(), new_visitor(device=SMALL_PHONE)
    game = teacher.sit_down("", "online", [OPEN, OPEN])
    assert game["token"] not in teacher.page.content()
    tablet.page.goto(own_link(teacher))
    expect(tablet.button("Start without the rest")).to_be_visible()

    ben, new_phone = join(new_visitor(), game, "Ben"), new_visitor(device=SMALL_PHONE)
    teacher.api("games/join", {"code": game["code"], "name": "Cy"})
    enter_code(new_phone, game)
    expect(new_phone.page.get_by_text("ask the host for a new link")).to_be_visible()
    ben.tab("Table")
    new_phone.page.goto(own_link(ben))
    assert shown_rack(new_phone) == shown_rack(ben)
    expect(tablet.tab("Table")).to_contain_text("You are the host")


@on_each_device
def test_a_lobby_has_leave_and_remove(new_visitor, device):
    ada, ben = new_visitor(device=device), new_visitor(device=device)
    game = ada.sit_down("", "online", [ADA, OPEN, OPEN])
    join(ben, game, "Ben")
    expect(ben.button("Remove Ada")).to_have_count(0)
    ben.page.route("**/interventions", lose_the_answers, times=1)
    press(ben, "Leave", "Leave")
    expect(ben.page.get_by_text("Games that you start or join")).to_be_visible()
    expect(seats(ada).nth(1)).to_have_text("Open seat")

    join(ben, game, "Ben")
    press(ada, "Remove Ben", "Remove")
    expect(ben.page.get_by_text("The host has freed your seat")).to_be_visible()
    assert names(ada, game) == ["Ada", None, None]


@on_each_device
def test_the_host_gets_past_players_who_have_gone(new_visitor, device):
    game, ada, ben, _ = three_at_play(new_visitor, device)
    expect(ben.tab("Table").get_by_text("You are the host")).to_be_hidden()
    skip_to(ada, game, 1)
    ada.tab("Table")
    ada.page.route("**/interventions", lose_the_answers, times=1)
    version = ada.view()["version"]
    press(ada, "Skip Cy", "Skip")
    expect(ben.tab("Moves")).to_contain_text("Cy was skipped by the host")
    expect(ada.button("Skip Cy")).to_have_count(0)
    assert (ada.view()["version"], ada.violations()) == (version + 1, [])

    press(ada, "Replace Ben with a bot", "Easy bot")
    press(ben, "Take over")
    expect(ben.page.get_by_text("A bot is playing for you")).to_have_count(0)
    press(ada, "Remove Cy", "Remove")
    scores = ben.page.get_by_role("list", name="Scores").get_by_role("listitem")
    expect(scores.filter(has_text="Cy")).to_have_count(0)

    press(ada, "End the game", "Finish this round first")
    for player in (ben, ada):
        expect(player.heading).to_contain_text("Last round")
    press(ada, "End the game", "End it now")
    expect(ben.page.get_by_role("region", name="Result")).to_contain_text("The host ended the game")


def test_a_slow_answer_loses_no_other_press_of_the_hosts(new_visitor):
    _, ada, ben, _ = three_at_play(new_visitor)
    ada.tab("Table")
    held = ada.delay("**/interventions")
    press(ada, "Remove Cy", "Remove")
    press(ada, "Replace Ben with a bot", "Easy bot")
    held().continue_()
    expect(ben.page.get_by_text("A bot is playing for you")).to_be_visible()
    expect(ada.button("Remove Cy")).to_have_count(0)


def test_a_late_skip_never_takes_a_later_turn(new_visitor):
    game, ada, _, _ = three_at_play(new_visitor)
    skip_to(ada, game, 1)
    ada.tab("Table")

    def a_round_later(route):
        intervene(ada, game, "skip", 1)
        skip_to(ada, game, 1)
        route.continue_()

    ada.page.route("**/interventions", a_round_later)
    press(ada, "Skip Cy", "Skip")
    expect(ada.errors).to_contain_text("nothing was done")
    assert ada.view()["turn"] == 1


@on_each_device
def test_each_player_opts_in_to_a_rematch(new_visitor, device):
    game, ada, ben, cy = three_at_play(new_visitor, device, variants=["speed_lab"])
    intervene(ada, game, "end_now")
    ben.page.route("**/rematch/join", lose_the_answers, times=1)
    press(ben, "Play again")
    expect(seats(ben)).to_have_text([re.compile(r"Ben\(you\)"), "Open seat", "Open seat"])
    ada.api(f"games/{game['id']}/rematch/join", {}, cy)
    expect(seats(ben).nth(1)).to_contain_text("Cy")
    for right in ("Start without the rest", "Delete the game", "Remove Cy"):
        expect(ben.button(right)).to_be_hidden()
    ada.api(f"games/{ben.view()['id']}/start", {}, game["token"])
    expect(ben.rack).to_have_count(7)

    press(ada, "Join the rematch")
    expect(ada.errors).to_contain_text("no open seat")
    touch(ada.page.get_by_role("link", name="Watch the rematch"))
    expect(ada.page.get_by_text("You are watching")).to_be_visible()


def test_a_player_takes_over_from_a_host_whose_device_died(new_visitor, server):
    game, ada, ben, _ = three_at_play(new_visitor, SMALL_PHONE)
    intervene(ada, game, "pause")
    ada.page.close()
    ben.page.clock.install()
    with closing(sqlite3.connect(server.data_dir / SQLITE_FILE, timeout=30)) as database, database:
        long_ago = "UPDATE games SET host_seen_at = touched_at - 200 WHERE id = ?"
        database.execute(long_ago, [game["id"]])
    ben.page.reload()
    expect(ben.heading).to_have_text("Paused")
    expect(ben.button("Host this table")).to_be_hidden()
    ben.page.clock.fast_forward(61_000)
    press(ben, "Host this table")
    press(ben, "Resume")
    expect(ben.heading).not_to_have_text("Paused")
    ben.tab("Table")
    press(ben, "Remove Ada", "Remove")
    expect(ben.button("Delete the game")).to_be_visible()
    expect(ben.tab("Moves")).to_contain_text(re.compile("Ben.*host"))


def test_a_removed_player_is_offered_no_rematch(new_visitor):
    game, ada, ben, _ = three_at_play(new_visitor)
    intervene(ada, game, "remove", ben_seat := names(ada, game).index("Ben"))
    assert ada.view()["players"][ben_seat]["gone"]
    intervene(ada, game, "end_now")
    expect(ben.page.get_by_role("region", name="Result")).to_be_visible()
    expect(ben.button("Play again")).to_have_count(0)


def test_a_shared_device_leaves_out_whoever_left(visitor):
    game = visitor.sit_down("", "pass_and_play", [*PAIR, {"name": "Cy"}])
    visitor.tab("Table")
    press(visitor, "Remove Ben", "Remove")
    expect(visitor.button("Remove Ben")).to_have_count(0)
    intervene(visitor, game, "end_now")
    press(visitor, "Play again")
    expect(visitor.page.get_by_role("region", name="Hand-over")).to_be_visible()
    assert [player["name"] for player in visitor.view()["players"]] == ["Ada", "Cy"]


def test_solitaire_offers_no_rematch_to_join(visitor):
    visitor.sit_down()
    press(visitor, "End game", "End it")
    visitor.press("Play again")
    expect(visitor.heading).to_have_text("Your turn")
    visitor.page.go_back()
    expect(visitor.button("Go to the next game")).to_be_visible()
    expect(visitor.page.get_by_text("rematch")).to_have_count(0)


def test_changing_the_kind_of_game_keeps_the_typed_names(visitor):
    page = visitor.page
    visitor.open("/")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("radio", name="Pass and play").check()
    page.get_by_label("Player 2's name").fill("Ben")
    visitor.press("Add a player")
    page.get_by_role("combobox", name="Player 3").select_option("hard")
    for kind in ("Online table", "Solitaire"):
        page.get_by_role("radio", name=kind).check()
        expect(page.get_by_role("textbox", name="Your name")).to_have_value("Ada")
    page.get_by_role("radio", name="Pass and play").check()
    visitor.press("Start the game")
    expect(page.locator(".game")).to_be_visible()
    assert [player["name"] for player in visitor.view()["players"]] == ["Ada", "Ben", "Hard bot"]


def test_a_full_lobby_fits_a_small_phone(new_visitor):
    host = new_visitor(device=SMALL_PHONE)
    host.sit_down("", "online", [ADA, *({"name": name} for name in LONG_NAMES), OPEN])
    expect_on_screen(
        host,
        host.page.get_by_role("region", name="Invitation"),
        host.page.get_by_role("list", name="Seats"),
        host.button("Start without the rest"),
        host.page.get_by_text("Continue on another device"),
    )


def test_a_projector_that_watches_shows_a_large_code(new_visitor):
    projector = new_visitor(device=PROJECTOR)
    game = projector.api("games", {"kind": "online", "players": [OPEN] * 4})
    enter_code(projector, game)
    projector.press("Watch")
    code = projector.page.get_by_text(game["code"], exact=True)
    qr = projector.page.get_by_alt_text("QR code")
    expect_on_screen(projector, code, qr, seats(projector).last)
    assert code.bounding_box()["height"] > 180 and qr.bounding_box()["height"] > 350


def test_the_result_fits_a_small_phone_and_lists_a_resigned_player_last(new_visitor):
    ada = new_visitor(device=SMALL_PHONE)
    others = [{"name": name} for name in (*LONG_NAMES, "Ada")]
    game = ada.sit_down("H H O", "online", [ADA, *others])
    for name, ending in zip(LONG_NAMES, ("S", "J"), strict=True):
        shown = ada.page.get_by_role("list", name="Scores").get_by_title(name)
        telling = shown.locator("span").last
        expect(telling).to_have_text(re.compile(f"^{ending}"))
        right = [box["x"] + box["width"] for box in (telling.bounding_box(), shown.bounding_box())]
        assert telling.bounding_box()["width"] > 20 and right[0] <= right[1] + 1

    ada.type_at(7, 7, "HHO\n")
    expect(ada.played).to_have_count(3)
    ada.tab("Table")
    press(ada, "Resign", "Resign")
    scores = ada.page.get_by_role("list", name="Scores")
    expect(scores.locator(".player-name span").last).to_have_css(
        "text-decoration-line", "line-through"
    )
    view = intervene(ada, game, "end_now")
    assert max(view["players"], key=lambda player: player["score"]) == view["players"][0]
    result = ada.page.get_by_role("region", name="Result")
    expect(result.get_by_role("heading", level=3).last).to_have_text("Ada resigned")
    expect_on_screen(ada, result)
