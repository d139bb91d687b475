from pathlib import Path

from playwright.sync_api import expect

from tests.browser.visitor import MARKUP


def test_a_teacher_marks_a_file_and_downloads_it(visitor):
    visitor.open("/lookup")
    visitor.page.get_by_role("link", name="Mark a list").click()
    sheet = f"Pupil,Name,Formula\nZoë {MARKUP},sodium oxide,NaO2\nBen,water,H2O\n"
    file = {"name": "9B.csv", "mimeType": "text/csv", "buffer": sheet.encode("cp1252")}
    visitor.page.get_by_label("CSV file").set_input_files(file)
    visitor.press("Mark")
    marks = visitor.page.get_by_role("region", name="Marks")
    expect(marks).to_contain_text("1 right, 1 wrong")
    expect(marks.get_by_role("row").nth(1)).to_contain_text(f"Zoë {MARKUP}")
    with visitor.page.expect_download() as download:
        visitor.press("Download CSV")
    assert "NaO2,wrong,Na2O" in Path(download.value.path()).read_text("utf-8-sig")


def test_the_lookup_page_takes_the_school_list(visitor):
    visitor.open("/lookup/NaO2")
    standard = visitor.page.get_by_role("region", name="Standard Mode")
    expect(standard).to_contain_text("Known")
    visitor.page.get_by_label("School list").check()
    expect(standard).to_contain_text("not on the school list")
    standard.get_by_role("link").first.click()
    expect(visitor.page.get_by_label("School list")).to_be_checked()
