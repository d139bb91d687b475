import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from service.cli import main
from service.sheets.files import MAX_FILE, read_grid
from service.sheets.grid import SheetError, Source
from service.sheets.lists import read_list

FORMULAS = ["H2O", "CuSO4·5H2O", "Ca(OH)2", "NaCl2"]
SHEET = (
    'Name,Formula,Mass\nwater,H2O,18\nvitriol,CuSO4·5H2O,250\n"lime, slaked",Ca(OH)2,74\n,NaCl2,\n'
)


@pytest.fixture
def read(lexicon):
    """The formulas, and the numbers of the lines that were skipped."""

    def read(content, column=None, encoding=None):
        data = content.encode() if isinstance(content, str) else content
        items, skipped = read_list(read_grid(Source(data, encoding)), lexicon, column)
        return [item.text for item in items], [item.line for item in skipped]

    return read


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_encoding_and_line_ending(read, encoding, ending):
    assert read(SHEET.replace("\n", ending).encode(encoding)) == (FORMULAS, [])


@pytest.mark.parametrize("encoding", ["utf-16-be", "mac-roman", "windows-1250"])
def test_another_encoding_is_read_when_it_is_named(read, encoding):
    assert read(SHEET.encode(encoding), encoding=encoding) == (FORMULAS, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("bullet", "•–")
def test_bullets_are_dropped_in_any_encoding(read, encoding, bullet):
    text = "".join(f"{bullet} {formula}\n" for formula in FORMULAS)
    assert read(text.encode(encoding)) == (FORMULAS, [])


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        *((SHEET.replace(",", mark), []) for mark in (";", "\t", "|", ", ")),
        ("sep=;\n" + SHEET.replace(",", ";"), []),
        (f"Chemical formulas,,\nRoom,B12,\n,,\n{SHEET},,\nTotal,,342\n", [1, 2, 10]),
        (SHEET.replace("Name,Formula,Mass", "# of tile,Summenformel,Formula mass"), []),
        (SHEET.replace("Mass", "BP").replace("H2O,18", '="H2O",Empirical formula'), []),
        (SHEET.replace("water", '"water\n(tap)"'), []),
        (SHEET.partition("\n")[2], []),
        ("Week three\n\n1. H2O\n2) CuSO4·5H2O\n# harder\n- Ca(OH)2\n• NaCl2", [1, 5]),
        ("```csv\n" + "\n".join(FORMULAS) + "\n```", []),
        ("H2O, CuSO4·5H2O, Ca(OH)2, NaCl2", []),
        ("| Formula |\n|:---|\n" + "".join(f"| {formula} |\n" for formula in FORMULAS), []),
    ],
)
def test_any_layout(read, text, skipped):
    assert read(text) == (FORMULAS, skipped)


@pytest.mark.parametrize(
    "text",
    [
        "Easy formulas\nH2O\nCuSO4·5H2O\nHard formulas\nCa(OH)2\nNaCl2",
        "H2O\nCuSO4·5H2O\nMore formulas\nCa(OH)2\nNaCl2",
        "Formula,Name\nH2O,water\nCuSO4·5H2O,vitriol\n\nName,Formula\nlime,Ca(OH)2\nsalt,NaCl2",
        "Name,Formula\nwater,H2O,CuSO4·5H2O\nlime,Ca(OH)2\nsalt,NaCl2",
        "H2O,CuSO4·5H2O\nCa(OH)2,lime\nNaCl2,salt",
    ],
)
def test_no_formula_is_lost_to_a_later_header_or_an_unheaded_column(read, text):
    assert read(text) == (FORMULAS, [])


@pytest.mark.parametrize(
    "typo",
    ["NaCll", "NaClll", "Nacll", "NAQH", "naoj", "KMnQ4", "cuso4x", "H2 SQ4", "C17H35COOQ", "KQ"],
)
@pytest.mark.parametrize("layout", ["{}\nH2O\n", "{},salt\nH2O,water\n", "{}, H2O"])
def test_a_typo_on_the_first_line_is_no_title(read, layout, typo):
    assert read(layout.format(typo)) == ([typo, "H2O"], [])


def test_a_typo_is_kept_below_a_title_and_above_a_header(read):
    assert read("Quiz\nNacll\nH2O") == (["Nacll", "H2O"], [1])
    assert read("NaCll\nMore formulas\nH2O") == (["NaCll", "H2O"], [])


@pytest.mark.parametrize(
    "title",
    ["Homework", "Y9 T1", "Bases", "WEEK 3", "Set 1", "To do", "Week3", "KS3 chemistry", "Список"],
)
def test_a_title_is_skipped(read, title):
    assert read(f"{title}\nH2O\nNaCl") == (["H2O", "NaCl"], [1])


def test_a_column_is_chosen_by_its_heading(read):
    text = "Formula,Answer\nH2O,HO2\nNaCl,NaCl\n"
    assert read(text) == (["H2O", "NaCl"], [])
    assert read(text, " answer") == (["HO2", "NaCl"], [])
    with pytest.raises(SheetError, match="No column is headed 'Mark'"):
        read(text, "Mark")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no formulas"),
        ("Name,Formula\n", "holds no formulas"),
        (b"PK\x03\x04sheet", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (SHEET.encode("utf-16-be"), "name its encoding"),
        (SHEET.replace("water", '"water'), "Line 2 has a quote that is never closed"),
        ('H2O\n"NaCl\nCO2\n', "Line 2 has a quote that is never closed"),
        pytest.param("H" * (MAX_FILE + 1), "limit of 5 MB", id="large"),
    ],
)
def test_a_refusal_names_its_cause(read, content, cause):
    with pytest.raises(SheetError, match=cause):
        read(content)


@given(st.lists(st.sampled_from(["H2O", "Formula", "water", "# ", '"', ",", ";", "\n", "sep="])))
def test_any_text_gives_formulas_or_a_refusal(lexicon, pieces):
    text = "".join(pieces)
    try:
        items, _ = read_list(read_grid(Source(text.encode())), lexicon)
    except SheetError as error:
        assert str(error)
    else:
        assert items and all(1 <= item.line <= text.count("\n") + 1 for item in items)


def test_a_typo_on_the_first_line_fails_the_command(tmp_path):
    env = {"MOLSCRABBLE_DATA_DIR": str(tmp_path)}
    result = CliRunner().invoke(main, ["check", "--file", "-"], input="NaCll\nH2O\n", env=env)
    assert result.exit_code == 2 and "NaCll: unreadable (line 1)" in result.stdout


def test_the_command_says_what_it_skipped_and_where_it_could_not_read(tmp_path):
    result = CliRunner().invoke(
        main,
        ["check", "--file", "-"],
        input="Week three\nH2O\nKQ\n",
        env={"MOLSCRABBLE_DATA_DIR": str(tmp_path)},
    )
    assert result.exit_code == 2 and "Skipped line 1" in result.stderr
    assert "H2O: known" in result.stdout and "KQ: unreadable (line 3)" in result.stdout
