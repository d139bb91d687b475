"""Typed formulas, which the server reads, and the mistakes that a class keeps."""

import re

from playwright.sync_api import expect

from tests.browser.deals import seeds
from tests.browser.finger import Finger
from tests.browser.visitor import LAPTOP
from tests.classes import Lesson


def squares(visitor):
    return visitor.page.locator(".laid").evaluate_all(
        "(all) => all.map((s) => [+s.dataset.row, +s.dataset.col, s.firstChild.dataset.symbol])"
    )


def test_a_new_game_takes_typing_at_once_and_typing_uses_the_boards_tiles(visitor):
    visitor.sit_down("H H H H O")
    visitor.page.keyboard.type("H2\n")
    expect(visitor.played).to_have_text(["H", "H"])
    visitor.square(7, 7).click()
    visitor.page.keyboard.type(" H2O")
    expect(visitor.verdict).to_contain_text("water")
    assert squares(visitor) == [[8, 7, "H"], [9, 7, "O"]]


def test_a_slow_network_lays_the_same_tiles_and_a_wild_takes_a_missing_tiles_place(visitor):
    page = visitor.page
    visitor.sit_down("H H O ?", but_no="S ?")

    def type_all():
        visitor.square(3, 3).click()
        for key in ("O", "N", "a", "Backspace", "Escape"):
            page.keyboard.press(key)
        visitor.square(7, 7).click()
        page.keyboard.type("H2S?S\n")

    type_all()
    expect(visitor.verdict).to_contain_text("hydrogen sulfide")
    quickly = squares(visitor)
    assert quickly == [[7, 7, "H"], [7, 8, "H"], [7, 9, "S"]]
    visitor.press("Recall")

    held = visitor.delay("**/plays/typed")
    type_all()
    expect(page.get_by_text("Laying O…")).to_be_visible()
    held().continue_()
    expect(visitor.verdict).to_contain_text("hydrogen sulfide")
    assert squares(visitor) == quickly
    visitor.press("Recall")

    page.route("**/plays/typed", lambda route: route.abort(), times=1)
    visitor.type_at(7, 7, "S")
    expect(visitor.errors).to_contain_text("can't be reached")
    page.keyboard.press("Enter")
    expect(visitor.errors).to_contain_text("Type ? instead")


def test_a_class_keeps_a_rejected_formula_that_was_given_up_and_no_stage(visitor, server):
    table = {"kind": "solitaire", "players": [{"name": "Ada"}], "tile_set": "salts"}
    for seed in seeds(table, "Na O H Cl"):
        lesson = Lesson(server, "AB", tables=1, seed=seed, same_racks=True, tile_set="salts")
        lesson.act("start")
        if {"Na", "O", "H", "Cl"} <= set((pupil := lesson.movers()[0]).view()["rack"]):
            break
    finger, keyboard = Finger(visitor, LAPTOP), visitor.page.keyboard
    visitor.open(f"/seat/{pupil.path.rpartition('/')[2]}/{pupil.token}")

    def lay(faces, lingering):
        for face in faces.split():
            visitor.tile(face).click()
        finger.settle()
        expect(visitor.verdict).to_contain_text(re.compile("Rejected|point"))
        finger.wait(lingering)

    def afresh():
        visitor.press("Recall")
        visitor.square(7, 7).click()

    afresh()
    lay("Na O", 5000)  # a stage on the way up,
    lay("H", 0)
    keyboard.press("Backspace")
    lay("", 5000)  # and on the way down
    afresh()
    lay("O Cl", 500)  # a slip
    for _ in range(2):
        afresh()
        lay("Cl Na", 2500)
    afresh()
    lay("O Na", 2500)
    visitor.press("Play")  # recorded by the server
    expect(visitor.errors).to_be_visible()
    afresh()
    lay("Cl H", 2500)
    visitor.press("Pass")
    finger.tap(visitor.dialog.get_by_role("button", name="Pass"))
    expect(visitor.recent).to_contain_text("passed")

    refusals = [each for pupil in lesson.report()["pupils"] for each in pupil["refusals"]]
    assert [(each["formula"], each["taken_back"]) for each in refusals] == [
        ("ClNa", True),
        ("ONa", False),
        ("ClH", True),
    ]
