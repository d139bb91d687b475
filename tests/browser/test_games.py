"""Games from the first screen to the last."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import MARKUP, PAIR, PHONE
from tests.serving import Server


def start(visitor, kind, name, seed):
    page = visitor.page
    visitor.open("/")
    page.get_by_role("radio", name=kind).check()
    page.get_by_role("textbox", name="name").first.fill(name)
    page.get_by_text("Variants and options").click()
    page.get_by_label("Deal number").fill(str(seed))
    visitor.press("Start the game")


def seat_two(new_visitor, holding="", **rules):
    """Ada, who starts, and Ben, who arrives by the seat link that she makes for him."""
    ada, ben = new_visitor(), new_visitor()
    ada.sit_down(holding, "online", PAIR, **rules)
    ben.page.goto(link_for_ben(ada))
    expect(ben.heading).to_have_text("Ada's turn")
    return ada, ben


def link_for_ben(ada):
    ada.tab("Table")
    ada.press("New link for Ben")
    ada.confirm("Make the link")
    return ada.page.get_by_label("Link for Ben alone").input_value()


def test_solitaire_is_played_to_its_rank(visitor):
    start(visitor, "Solitaire", "Marie", seed=1)
    expect(visitor.rack).to_have_count(7)
    while not visitor.view()["result"] and (play := visitor.best_play()):
        visitor.make(play)
    if not visitor.view()["result"]:
        visitor.press("End game")
        visitor.confirm("End it")

    panel = visitor.page.get_by_role("region", name="Result")
    expect(panel).to_be_visible()
    view = visitor.view()
    (sums,) = view["result"]["scores"]
    assert len(view["board"]) > 80
    expect(panel.get_by_role("heading", level=2)).to_have_text(f"Rank: {view['result']['rank']}")
    lines = [sums["played"], -sums["leftover"], sums["bonus"], sums["total"]]
    shown = [int(text.replace("−", "-")) for text in panel.locator("dd").all_text_contents()]
    assert shown == [line for line in lines if line]

    visitor.press("Play again")
    expect(visitor.heading).to_have_text("Your turn")
    expect(visitor.played).to_have_count(0)


def test_a_hand_over_hides_every_rack(visitor):
    visitor.sit_down("H H O", "pass_and_play", PAIR)
    visitor.reveal("Ada")
    visitor.type_at(7, 7, "HHO\n")

    hand_over = visitor.hand_over
    expect(hand_over).to_contain_text("Pass the device to Ben")
    assert visitor.page.locator(".rack .tile").count() == 0
    visitor.reveal("Ben")
    visitor.press("Shuffle")
    bens = visitor.rack.all_text_contents()

    visitor.page.reload()
    expect(hand_over).to_contain_text("Pass the device to Ben")
    assert visitor.page.locator(".rack .tile").count() == 0
    visitor.reveal("Ben")
    expect(visitor.rack).to_have_text(bens)
    visitor.pass_turn()
    visitor.reveal("Ada")
    expect(visitor.rack).to_have_count(7)
    expect(visitor.played).to_have_text(["H", "H", "O"])


def test_an_online_game_survives_a_reload_and_a_name_that_is_markup(new_visitor):
    host, guest = new_visitor(), new_visitor(device=PHONE)
    start(host, "Online table", MARKUP, seed=1)
    code = host.page.locator(".table-code").inner_text()
    expect(host.page.get_by_alt_text("QR code")).to_have_js_property("complete", True)
    expect(host.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    expect(host.page.get_by_label("Invitation link", exact=True)).to_have_value(
        f"{host.site}/#/join/{code}"
    )
    guest.open("/")
    guest.page.get_by_label("Table code").fill(code.lower())
    guest.press("Join")
    expect(guest.page.get_by_text(f"At this table: {MARKUP}.")).to_be_visible()
    guest.page.get_by_label("Your name").fill("Ben")
    guest.press("Take a seat")
    for player in (host, guest):
        expect(player.rack).to_have_count(7)
    first, second = ((host, guest)[seat] for seat in host.view()["order"])

    second.press("Shuffle")
    order = second.rack.all_text_contents()
    first.make(first.best_play())
    expect(second.heading).to_have_text("Your turn")
    expect(second.rack).to_have_text(order)

    play = second.best_play()
    second.lay(play)
    spare = second.rack.all_text_contents()
    second.page.reload()
    expect(second.laid).to_have_text([tile["symbol"] for tile in play["placements"]])
    assert second.rack.all_text_contents() == spare
    expect(second.verdict).to_contain_text(f"{play['score']} points")
    second.press("Play")

    for player in (first, second, first, second):
        expect(player.heading).to_have_text("Your turn")
        player.pass_turn()
        expect(player.heading).not_to_have_text("Your turn")
    for player in (host, guest):
        expect(player.page.get_by_role("region", name="Result")).to_contain_text(MARKUP)
        expect(player.tab("Notebook")).to_contain_text(MARKUP)
        expect(player.tab("Moves")).to_contain_text(f"{MARKUP} played")
        assert player.page.locator('img[src="x"]').count() == 0
    guest.open("/")
    expect(guest.page.get_by_role("link", name=f"Online table: {MARKUP} and Ben")).to_be_visible()


def test_a_dropped_connection_catches_up_and_returns_a_tile_whose_square_was_taken(new_visitor):
    ada, ben = seat_two(new_visitor, "H H O")
    order = ben.rack.all_text_contents()
    face = next(face for face in order if face != "?")
    ben.type_at(7, 7, face)
    ben.page.context.set_offline(True)
    ada.type_at(7, 7, "HHO\n")
    expect(ben.page.get_by_text("The connection is down")).to_be_visible()

    ben.page.context.set_offline(False)
    expect(ben.played).to_have_text(["H", "H", "O"])
    expect(ben.rack).to_have_text(order)
    expect(ben.page.get_by_text("The connection is down")).to_have_count(0)


def test_a_move_whose_answer_is_lost_counts_once(visitor):
    visitor.sit_down("H H O")
    lost = []

    # The route stays, since the retry would otherwise race its removal.
    def lose_the_first_answer(route):
        if lost:
            route.continue_()
        else:
            lost.append(route.fetch())
            route.abort()

    visitor.page.route("**/moves", lose_the_first_answer)
    with visitor.page.expect_response("**/moves") as retry:
        visitor.type_at(7, 7, "HHO\n")
    assert retry.value.status == lost[0].status == 200
    expect(visitor.played).to_have_count(3)
    assert [move["type"] for move in visitor.view()["moves"]] == ["start", "play"]


def test_a_bot_replies(visitor):
    visitor.sit_down("H H O", "pass_and_play", [PAIR[0], {"bot": "easy"}])
    visitor.type_at(7, 7, "HHO\n")
    expect(visitor.tab("Moves")).to_contain_text("Easy bot")
    expect(visitor.rack).to_have_count(7)
    expect(visitor.button("Play")).to_be_enabled()


def test_challenges_withhold_the_verdict_and_take_a_wrong_play_back(new_visitor):
    ada, ben = seat_two(new_visitor, "H H O", challenge="single")
    ada.type_at(7, 7, "OHH")
    expect(ada.verdict).to_have_text(re.compile("^Challenges are on"))
    ada.press("Play")
    ben.press("Challenge")
    expect(ada.tab("Moves")).to_contain_text("Ada laid O·H·H, which was taken back")
    expect(ada.rack).to_have_count(7)
    expect(ben.played).to_have_count(0)


def test_whoever_may_challenge_is_shown_a_stated_charge(new_visitor):
    ada, ben = seat_two(new_visitor, "O O", challenge="single", variants=["ions"])
    ada.type_at(7, 7, "OO")
    ada.page.get_by_label("Charge of O·O").select_option(label="2−")
    ada.press("Play")
    expect(ben.page.get_by_label("Accept or challenge")).to_contain_text("a charge of −2 across")


def test_a_right_answer_keeps_a_challenged_play(visitor):
    visitor.sit_down("H H O", "pass_and_play", PAIR, challenge="teach")
    visitor.reveal("Ada")
    visitor.type_at(7, 7, "HHO\n")
    visitor.reveal("Ben")
    visitor.press("Challenge")
    visitor.reveal("Ada")
    visitor.right_answer.click()
    expect(visitor.recent).to_contain_text("which is right. The play stands.")
    expect(visitor.played).to_have_count(3)


def test_the_clock_waits_for_a_hand_over_and_then_counts_down(visitor):
    visitor.sit_down("", "pass_and_play", PAIR, variants=["speed_lab"])
    clock = visitor.page.get_by_role("timer")
    expect(clock).to_have_class("clock stopped")
    visitor.reveal("Ada")
    expect(clock).to_have_text(re.compile(r"^[345]\d s$"))


def test_a_dialog_does_not_outlive_its_players_turn(visitor):
    game = visitor.sit_down("", "pass_and_play", PAIR)
    visitor.reveal("Ada")
    visitor.press("Exchange")
    expect(visitor.dialog).to_be_visible()
    move = {"version": visitor.view()["version"], "type": "pass"}
    visitor.api(f"games/{game['id']}/moves", move, game["token"])
    expect(visitor.dialog).to_have_count(0)
    expect(visitor.heading).to_have_text("Ben's turn")


def test_a_replaced_token_leaves_a_spectator_who_sees_a_resignation(new_visitor):
    ada, ben = seat_two(new_visitor)
    link_for_ben(ada)
    expect(ben.page.get_by_text("Your seat has moved to another device")).to_be_visible()
    expect(ben.rack).to_have_count(0)
    expect(ada.tab("Moves")).to_contain_text("new seat link")  # or her move would be stale
    ada.tab("Table")
    ada.press("Resign")
    ada.confirm("Resign")
    expect(ben.page.get_by_role("heading", name="Ben wins")).to_be_visible()


def test_errors_in_setting_up_show_beside_their_cause(visitor):
    page = visitor.page
    visitor.open("/")
    page.get_by_text("Variants and options").click()
    page.get_by_role("checkbox", name="Speed Lab").check()
    visitor.press("Start the game")
    expect(page.get_by_role("group", name="Variants", exact=True)).to_have_accessible_description(
        "Speed Lab is not for Solitaire. Choose a turn clock instead."
    )
    visitor.open("/join/AAAAAAA")
    expect(page.get_by_label("Table code")).to_have_accessible_description(
        "No table has this code."
    )


def test_everything_works_under_a_path_prefix(new_visitor, tmp_path, monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/chemistry")
    with Server(tmp_path / "data", workers=1) as server:
        visitor = new_visitor(f"{server.url}/chemistry")
        visitor.sit_down("H H O")
        visitor.type_at(7, 7, "HHO\n")
        sketch = visitor.page.locator(".sketch")
        expect(sketch).not_to_have_js_property("naturalWidth", 0)
        visitor.page.close()
