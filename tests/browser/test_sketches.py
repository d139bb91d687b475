import re

from playwright.sync_api import expect


def test_a_lookup_pages_through_the_ways_to_bond(visitor):
    visitor.open("/lookup/C2H6O")
    viewer = visitor.page.get_by_role("group", name="Sketch")
    expect(viewer).to_contain_text("1 of 2")
    visitor.press("Next way to bond")
    expect(viewer).to_contain_text("dimethyl ether")
    visitor.press("Lone pairs")
    expect(viewer.get_by_role("img")).to_have_attribute("src", re.compile("style=lewis"))
    viewer.get_by_role("img").click()
    expect(visitor.dialog.get_by_role("img")).to_have_js_property("complete", True)
    visitor.confirm("Close")
    expect(visitor.dialog).to_have_count(0)


def test_a_hypothetical_salt_is_named_as_one(visitor):
    visitor.open("/lookup/Au2(SO4)3")
    heading = visitor.page.get_by_role("heading", level=2).first
    expect(heading).to_contain_text("gold(III) sulfate (hypothetical)")


def test_a_solid_is_shown_with_its_free_molecule(visitor):
    visitor.open("/lookup/SnCl2")
    viewer = visitor.page.get_by_role("group", name="Sketch")
    expect(viewer.get_by_role("img")).to_have_count(2)
    expect(viewer).to_contain_text("Bent")
