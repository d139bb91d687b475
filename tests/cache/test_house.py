import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from cache.local.database import FORMAT
from cache.local.layered import Lexicons
from molscrabble import Referee
from service.cli import main
from tests.helpers import look_up, play

RELEASED = Path(__file__).parents[1] / "stored" / "format-1" / "lexicon.sqlite3"


@pytest.fixture
def house(lexicon, tmp_path):
    """Runs a `lexicon` command, and gives the lexicon that results."""
    lexicons = Lexicons(tmp_path, lexicon)

    def run(*words):
        env = {"MOLSCRABBLE_DATA_DIR": str(tmp_path)}
        assert CliRunner().invoke(main, ["lexicon", *words], env=env).exit_code == 0
        return lexicons.current()

    return run


def counts(lexicon, *formulas):
    return [play(lexicon, formula).valid for formula in formulas]


@pytest.mark.parametrize(
    ("text", "known"),
    [
        ("CH3CH(OH)NHOH", "CH3COONH4"),
        ("CH3CH2CH2OOOH", "C3H5(OH)3"),
        ("C6H4(OOH)OOOCH3", "C7H8O5"),  # a ring that the reader can't follow
        ("HOONHNH2", "NH4NO2"),
    ],
)
def test_an_allowed_isomer_is_not_taken_for_the_known_one(house, lexicon, text, known):
    ruled = house("allow", text, "--note", "Ours.")
    verdict, relative = look_up(ruled, text), look_up(ruled, known)
    assert (verdict.reason.code, verdict.substance.name) == ("house_allowed", text)
    assert verdict.house_ruling.note == "Ours."
    if look_up(lexicon, known).valid:
        assert relative.species == look_up(lexicon, known).species != verdict.species
        assert relative.house_ruling is None


def test_an_allowed_isomer_is_drawn_as_spelled(house):
    verdict = look_up(house("allow", "CH3CH2OOOH"), "CH3CH2OOOH")
    assert verdict.structure.smiles in ("CCOOO", "OOOCC")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("OH2", "water"),
        ("OCO", "carbon dioxide"),
        ("H6C2O", "ethanol"),
        ("NO3NH4", "ammonium nitrate"),
    ],
)
def test_another_order_stays_the_known_substance(house, text, name):
    assert play(house("allow", text), text).substance.name == name


@pytest.mark.parametrize(
    ("text", "organic"),
    [
        ("CH3CH2OOOH", True),
        ("CH4O5", True),
        ("Au(CH3COO)2", True),
        ("Fe(CO3)2", False),
        ("H2O5", False),
    ],
)
def test_an_allowed_formula_is_organic_if_it_spells_that(house, text, organic):
    ruled = house("allow", text)
    assert look_up(ruled, text).valid
    assert look_up(ruled, text, "organic").valid is organic


def test_allowed_spellings_add_up_and_go_one_by_one(house):
    house("allow", "OH2", "--note", "First.")
    house("allow", "H3N")
    ruled = house("allow", "HOH", "--note", "Second.")
    assert [play(ruled, text).house_ruling.note for text in ("OH2", "HOH")] == ["First.", "Second."]
    assert counts(house("unrule", "HOH"), "OH2", "H3N") == [True, True]
    house("allow", "HOH")
    assert counts(house("unrule", "H2O"), "OH2", "HOH", "H3N") == [False, True, True]


def test_a_ban_and_an_allowance_replace_each_other(house):
    house("allow", "OH2")
    assert counts(house("ban", "H2O"), "OH2", "H2O") == [False, False]
    assert counts(house("allow", "HOH"), "OH2", "H2O") == [False, True]


def test_a_released_cache_is_read_as_it_is_and_upgraded_by_a_ruling(house, tmp_path):
    def stored_format():
        with closing(sqlite3.connect(tmp_path / RELEASED.name)) as connection:
            return connection.execute("PRAGMA user_version").fetchone()[0]

    shutil.copyfile(RELEASED, tmp_path / RELEASED.name)
    assert counts(house("rulings"), "NaO", "ONa", "CO") == [True, False, False]
    assert stored_format() == 1
    ruled = house("allow", "ONa")
    assert counts(ruled, "NaO", "ONa", "CO") == [True, True, False]
    assert ruled.entries("C2H5ITe") and stored_format() == FORMAT


def test_hints_follow_the_house_rulings(house, tmp_path):
    def hinted():
        plays = Referee(data_dir=tmp_path).hints([], ["Na", "Cl", "Cl"], limit=50)
        return {"".join(tile.symbol for tile in play.placements) for play in plays}

    assert hinted() == {"NaCl", "ClCl"}
    house("allow", "NaCl2")
    house("ban", "Cl2")
    assert hinted() == {"NaCl", "NaClCl"}
