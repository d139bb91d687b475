import io
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from tests.browser.visitor import MARKUP, PHONE
from tests.workbooks import xlsx


def choose(visitor, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.get_by_label("choose a CSV").set_input_files(file)
    visitor.press("Mark")
    return visitor.page.get_by_role("region", name="Marks")


def downloaded(visitor, label):
    with visitor.page.expect_download() as download:
        visitor.press(label)
    return Path(download.value.path()).read_bytes()


def test_a_teacher_marks_a_file_chooses_its_encoding_and_comes_back(visitor):
    visitor.open("/lookup")
    visitor.page.get_by_role("link", name="Mark a list").click()
    sheet = f"Pupil;Name;Formula\nŁucja {MARKUP};sodium oxide;NaO2\nBen;water;H2O\n"
    marks = choose(visitor, "9B.csv", sheet.encode("cp1250"))
    expect(marks).to_contain_text("read as windows-1252")
    visitor.page.get_by_label("encoding").select_option("windows-1250")
    expect(marks.get_by_role("row").nth(1)).to_contain_text(f"Łucja {MARKUP}")
    visitor.page.get_by_role("link", name="How to play").click()
    expect(marks).to_be_hidden()
    visitor.page.go_back()
    expect(marks).to_contain_text("1 right, 1 wrong")
    file = downloaded(visitor, "Download CSV").decode("utf-8-sig")
    assert f"Łucja {MARKUP};sodium oxide;NaO2;wrong;Na2O" in file
    visitor.press("Clear")
    assert "ucja" not in visitor.page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_without_headings_nothing_is_marked_until_the_columns_are_confirmed(new_visitor):
    visitor = new_visitor(device=PHONE)
    visitor.open("/mark")
    visitor.page.get_by_label("Paste").fill("Ada\twater\tH2O\tHO2\nBen\tammonia\tNH3\tNH3")
    visitor.press("Mark")
    marks = visitor.page.get_by_role("region", name="Marks")
    expect(marks).to_contain_text("Are these the right columns?")
    assert visitor.page.get_by_role("group", name="The sheet").bounding_box()["height"] < 200
    assert not visitor.violations()
    visitor.page.get_by_role("combobox").nth(1).select_option("3")
    visitor.press("Mark these columns")
    expect(marks).to_contain_text("1 right, 1 wrong")
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not visitor.violations()


def test_a_form_comes_back_as_a_workbook_with_totals(visitor):
    visitor.open("/mark")
    rows = [
        ["Name", "What is the formula of water?", "Name NaCl"],
        ["Ada", "HO2", "sodium chloride"],
    ]
    marks = choose(visitor, "quiz.xlsx", xlsx(rows))
    expect(marks).to_contain_text("Ada: 1 of 2 right", timeout=60_000)
    book = openpyxl.load_workbook(io.BytesIO(downloaded(visitor, "Download XLSX")))
    assert [cell.value for cell in book.active["D"][:2]] == ["total right", 1]


def test_the_lookup_page_takes_the_school_list(visitor):
    visitor.open("/lookup/NaO2")
    standard = visitor.page.get_by_role("region", name="Standard Mode")
    expect(standard).to_contain_text("Known")
    visitor.page.get_by_label("School list").check()
    expect(standard).to_contain_text("not on the school list")
    standard.get_by_role("link").first.click()
    expect(visitor.page.get_by_label("School list")).to_be_checked()
