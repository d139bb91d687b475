"""Sheets through the route and the command: what comes back, and what is refused."""

import base64
import csv
import io
import zipfile

import odfdo
import openpyxl
import pytest
from click.testing import CliRunner
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from service.cli import main
from service.sheets.grid import Additions, Source
from service.sheets.workbooks import read_workbook, write_workbook
from tests.tables import body, refused
from tests.workbooks import ods, xlsx

SHEET = """Year 9 homework
Pupil;Substance;Answer;Note

Zoë;sodium oxide;NaO2;=late
Amber;calcium hydroxide;Ca(OH)2;-2
Ben;unobtainium;Uo;-2+3
"""
FORM = """Timestamp,Email,Name,What is the formula of sodium oxide?,2. Name FeCl3,Any comments?
9:01,a@example.org,Ada,NaO,iron(III) chloride,
9:02,r@example.org,Ruby,Na2O,iron(III) chloride,none
9:03,j@example.org,Jade,NaO,,
9:04,b@example.org,Ben,=1+1,iron chloride,
"""
ROWS = [["Pupil", "Substance", "Formula", "Age"], ["Łucja", "water", "HO2", 14]]


def as_file(data, **more):
    return {"file": base64.b64encode(data).decode(), **more}


@pytest.fixture
def check(tmp_path):
    def check(content, *flags):
        (file := tmp_path / "sheet").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        arguments = ["check", "--mark", "--file", str(file), *flags]
        env = {"MOLSCRABBLE_DATA_DIR": str(tmp_path)}
        return CliRunner().invoke(main, arguments, env=env)

    return check


def test_a_sheet_comes_back_as_it_was_with_its_marks(client):
    for encoding, name in ("utf-8", "utf-8"), ("cp1252", "windows-1252"), ("utf-16", "utf-16"):
        request = as_file(SHEET.encode(encoding))
        assert body(client.post("/v1/marks", json=request))["encoding"] == name
        sheet = client.post("/v1/marks?format=csv", json=request).data.decode("utf-8-sig")
        title, heading, gap, *rows = csv.reader(sheet.splitlines(), delimiter=";")
        assert (title[0], gap) == ("Year 9 homework", [])
        assert heading[3:] == ["Note", "mark", "right formula", "why"]
        assert [row[:6] for row in rows] == [
            ["Zoë", "sodium oxide", "NaO2", "'=late", "wrong", "Na2O"],
            ["Amber", "calcium hydroxide", "Ca(OH)2", "-2", "right", "Ca(OH)2"],
            ["Ben", "unobtainium", "Uo", "'-2+3", "unmarked", ""],
        ]


def test_a_form_has_totals_and_commonest_wrong_answers(client):
    sheet = body(client.post("/v1/marks", json={"text": FORM}))
    assert (sheet["kind"], sheet["pupil_columns"]) == ("form", [2])
    assert [row["total"] for row in sheet["rows"]] == [None, 1, 2, 0, 0]
    found = [(q["given"], q["right"], q["commonest_wrong"], q["times"]) for q in sheet["questions"]]
    assert found == [("sodium oxide", 1, "NaO", 2), ("FeCl3", 2, "iron chloride", 1)]
    assert "Any comments?" in sheet["description"]


@pytest.mark.parametrize(
    "sheet", [SHEET, FORM.replace("=1+1", "SO"), "water;H2O\nsodium oxide;NaO2"], ids=range(3)
)
def test_marking_again_changes_only_the_marks_of_changed_answers(check, sheet):
    once = check(sheet).stdout
    assert check(once).stdout == once
    mended = check(sheet.replace("NaO2", "Na2O").replace("Ada,NaO", "Ada,Na2O")).stdout
    assert (
        once
        != mended
        == check(once.replace(";NaO2", ";Na2O").replace("Ada,NaO", "Ada,Na2O")).stdout
    )


def test_a_marked_form_ends_with_each_question(check):
    rows = list(csv.reader(check(FORM).stdout.splitlines()))
    assert [row[6] for row in rows[:5]] == ["total right", "1", "2", "0", "0"]
    assert rows[-1][6:9] == ["commonest wrong answer", "NaO", "from 2"]


def test_an_encoding_can_be_chosen(client, check):
    data = "Pupil,Name,Formula\nŠťastná,water,H2O\n".encode("cp1250")
    problem = client.post("/v1/marks", json=as_file(data))
    assert (problem.status_code, problem.json["field"]) == (422, "encoding")
    sheet = body(client.post("/v1/marks", json=as_file(data, encoding="cp1250")))
    assert (sheet["rows"][1]["cells"][0], sheet["encoding"]) == ("Šťastná", "windows-1250")
    assert "--encoding" in check(data).stderr
    assert "Šťastná" in check(data, "--encoding", "windows-1250").stdout
    for encoding in ("unicode_escape", "rot13", "utf-7", "none", "\0"):
        assert refused(client.post("/v1/marks", json=as_file(data, encoding=encoding)))[0] == 422


def test_an_xlsx_keeps_its_other_tabs_formulas_and_styles(client):
    def change(book):
        book.active["A2"].font = Font(bold=True)
        book.active.append(["Ben", "water", "x", "=D2+1"])
        book.active["C3"] = CellRichText(
            "H", TextBlock(InlineFont(vertAlign="superscript"), "2"), "O"
        )
        book.active.append(["Cy", "water", "=C2"])
        book.create_sheet("Notes")["A1"] = "kept"

    answer = client.post("/v1/marks?format=file", json=as_file(xlsx(ROWS, change)))
    assert answer.mimetype.endswith("spreadsheetml.sheet")
    book = openpyxl.load_workbook(io.BytesIO(answer.data))
    assert [row[:6] for row in book.active.values][1:] == [
        ("Łucja", "water", "HO2", 14, "wrong", "H2O"),
        ("Ben", "water", "H2O", "=D2+1", "wrong", "H2O"),
        ("Cy", "water", "=C2", None, "unmarked", None),
    ]
    assert book.active["A2"].font.bold and book["Notes"]["A1"].value == "kept"


def test_marks_go_beside_merged_and_hidden_cells_and_leave_the_other_parts_alone(check):
    def change(book):
        book.active.merge_cells("E1:F2")
        book.active.column_dimensions["G"].hidden = True

    data = xlsx(ROWS, change)
    marked = check(data).stdout_bytes
    tab = openpyxl.load_workbook(io.BytesIO(marked)).active
    assert (tab["H2"].value, str(tab.merged_cells)) == ("wrong", "E1:F2")
    before, after = (zipfile.ZipFile(io.BytesIO(file)) for file in (data, marked))
    changed = [part for part in before.namelist() if before.read(part) != after.read(part)]
    assert changed == ["xl/worksheets/sheet1.xml"]


def test_an_ods_comes_back_as_an_ods(check):
    def repeat(table):
        row = table.get_row(1)
        row.repeated = 2
        table.set_row(1, row)

    done = check(ods(ROWS, repeat))
    table = odfdo.Document(io.BytesIO(done.stdout_bytes)).body.tables[0]
    assert [row[:5] for row in table.get_values()[1:]] == [[*ROWS[1], "wrong"]] * 2


def test_text_that_is_written_into_a_workbook_is_never_a_formula():
    source = Source(xlsx(ROWS))
    file = write_workbook(source, read_workbook(source, "xlsx"), Additions(4, {2: ["=1+1"]}))
    assert openpyxl.load_workbook(io.BytesIO(file)).active["E2"].data_type == "s"


def test_a_tab_can_be_chosen():
    data = xlsx([["Read me"]], lambda book: book.create_sheet("9B").append(["water", "H2O"]))
    assert read_workbook(Source(data), "xlsx").tabs == ("Sheet", "9B")
    assert read_workbook(Source(data, tab="9B"), "xlsx").rows == {1: ["water", "H2O"]}


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_a_file_that_cannot_be_marked_says_why(client):
    for data, cause in [
        (b"", "empty"),
        (b"H2O\nCO2", "needs a column"),
        (b"a,b\nc,d", "No two columns"),
        (b"Name,Formula", "No answers"),
        (b"water,H2O\n" * 601, "600 rows"),
        (b"\n" * 5000 + b"x", "2,000 lines"),
        (b"," * 999 + b"x", "250 columns"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", ".xlsx or .ods"),
        (zipped("word/document.xml", ""), "no .xlsx"),
        (zipped("xl/workbook.xml", " " * (21 << 20)), "unpacks"),
        (zipped("xl/workbook.xml", "<"), "damaged"),
    ]:
        problem = client.post("/v1/marks", json=as_file(data))
        assert refused(problem) == (422, "unreadable_sheet") and cause in problem.json["detail"]
    rows = body(client.post("/v1/marks", json={"text": "Name,Formula\n" + "water,H2O\n" * 600}))
    assert len(rows["rows"]) == 601


def test_columns_in_doubt_are_proposed_and_marked_only_when_named(client):
    request = {"text": "water,H2O,HO2\nammonia,NH3,NH3"}
    assert refused(client.post("/v1/marks", json=request)) == (422, "unreadable_sheet")
    proposal = body(client.post("/v1/marks/layout", json=request))
    assert proposal["doubt"] and proposal["rows"][0]["cells"] == ["water", "H2O", "HO2"]
    sheet = body(client.post("/v1/marks", json=request | {"name_column": 0, "formula_column": 2}))
    assert [row["mark"]["outcome"] for row in sheet["rows"]] == ["wrong", "right"]


def test_the_command_says_which_columns_it_used_and_names_the_flags(check):
    done = check("Ada,sodium oxyde,Nao\nBen,water,H2O\n")
    assert done.exit_code == 2 and "1 right, 0 wrong, 1 unmarked" in done.stderr
    assert "column C" in done.stderr and "--columns B,C" in done.stderr
    sheet = "water,H2O,HO2\nammonia,NH3,NH3"
    done = check(sheet)
    assert (done.exit_code, done.stdout) == (2, "") and "--columns" in done.stderr
    assert [check(sheet, "--columns", pair).exit_code for pair in ("A,B", "a,c", "A")] == [0, 1, 2]


def test_the_installed_command_checks_a_workbook_by_the_school_list(molscrabble, tmp_path):
    (tmp_path / "list.xlsx").write_bytes(xlsx([["Formula"], ["AgOH"]]))
    done = molscrabble("check", "--file", tmp_path / "list.xlsx", "--word-list", "school")
    assert done.returncode == 0 and "AgOH: hypothetical" in done.stdout
