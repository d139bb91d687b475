import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def test_a_teacher_reads_a_list_and_reuses_their_own(new_visitor):
    teacher = new_visitor(device=PHONE)
    page = teacher.page
    teacher.open("/")
    page.get_by_role("link", name="Word lists").click()
    expect(page.get_by_role("table", name="Ions by charge")).to_contain_text("SO₄²⁻ sulfate")
    expect(page.locator(".pairs").first).to_contain_text("K·H")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("searchbox").fill("silver hydroxide")
    expect(page.locator(".family li")).to_have_text(["AgOH† silver hydroxide"])
    assert teacher.violations() == []

    teacher.open("/teach")
    page.get_by_text("Allow or ban formulas").click()
    page.get_by_label("Formulas, typed or pasted").fill("CO₂\nH20")
    teacher.press("Ban")
    expect(page.get_by_role("list", name="Queries")).to_contain_text("Oxygen is the letter O")
    assert not page.evaluate("document.querySelector('form').checkValidity()")
    teacher.press(re.compile(r"^Ban\sH ?2 ?O$"))
    page.get_by_label("Save as").fill("Gases")
    teacher.press("Save")

    page.reload()
    page.get_by_text("Allow or ban formulas").click()
    teacher.press("Add “Gases”")
    expect(teacher.button("Take H2O off the list")).to_be_visible()
    teacher.press("Create the class")
    teacher.press("What counts")
    expect(teacher.dialog).to_contain_text(re.compile("Banned:.*CO2.*H2O"))
