"""Bulk files as they arrive: saved again by a spreadsheet, damaged, or stopped half-way."""

import gzip
import os
import signal
import subprocess

import pytest
from click.testing import CliRunner

from cache.local.database import LocalCache
from cache.local.layered import Lexicons
from cache.pubchem.bulk import BulkError, ImportCounts, forecast, import_bulk
from chem.core import grammar
from chem.verdicts.ruleset import Mode, Ruleset, Variant
from chem.verdicts.ruling import rule
from service.cli import main
from tests.serving import COMMAND, environment

HEADER = "Identifier,PubMed_Count,MolecularFormula,SMILES,CompoundName\n"
LITE = f"{HEADER}8,3,C2H5IOTe,COC[Te]I,ether\n1702,1200,C2H5IOTe,OCC[Te]I,alcohol\n"
BEST_KNOWN_FIRST = [(1702, "alcohol"), (8, "ether")]


@pytest.fixture
def local(tmp_path):
    cache = LocalCache(tmp_path / "data")
    yield cache
    cache.reopen()


@pytest.fixture
def load(tmp_path, local):
    def load(contents):
        for name, data in contents.items():
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return import_bulk([tmp_path / name for name in contents], local, 15)

    return load


def stored(local):
    return [(record.cid, record.name) for record in local.records("C2H5IOTe")]


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(LITE.encode(), mtime=0),
        LITE.encode("utf-16"),
        LITE.replace("\n", "\r"),
        *(LITE.replace(",", mark) for mark in (";", "\t", ", ")),
        f"sep=,\nExported,today\n\n{LITE}",
        LITE.replace(HEADER, HEADER.upper().replace("LARF", "LAR F")),
        LITE.replace(HEADER, '"' + HEADER.replace(",", '","').replace("\n", '"\n')),
        LITE.replace("1702,1200", '"1,702","1,200"'),
        LITE.replace("1702,1200", "1702.0,1200.0"),
        LITE.replace("1702", "１７０２"),
        f"{LITE},,,,\n,,,,\n",
    ],
)
def test_a_table_saved_any_way_gives_the_same_records(load, local, content):
    assert load({"PubChemLite.csv": content}) == ImportCounts(imported=2)
    assert stored(local) == BEST_KNOWN_FIRST


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_greek_letter_in_a_name_is_read(load, local, encoding, pack):
    load({"PubChemLite.csv": pack(LITE.replace("ether", "α-ether").encode(encoding))})
    assert stored(local) == [(1702, "alcohol"), (8, "alpha-ether")]


def test_a_windows_file_keeps_its_numbers(load, local):
    load({"PubChemLite.csv": LITE.replace("1702,1200", "1\xa0702,1\xa0200").encode("cp1252")})
    assert stored(local) == BEST_KNOWN_FIRST


def test_a_late_byte_of_another_encoding_is_refused(load, local):
    content = LITE + (" " * 999 + "\n") * 1100 + "9,3,CH4,C,méthane\n"
    with pytest.raises(BulkError, match=r"stops being utf-8 text at .*9,3,CH4,C,m\\xe9"):
        load({"PubChemLite.csv": content.encode("cp1252")})
    assert not local.digest()


def test_what_is_left_out_is_counted(load):
    masses = "8\tC2H5IOTe\nTitle\n1.702\tCH4\n9\t\n10\tsalt\n11\tCH4\n12\tCH4\n"
    counts = load({"CID-Mass": masses, "CID-SMILES": "8\tCOC[Te]I\n11\tC(\n12\tCC\n"})
    assert counts == ImportCounts(imported=1, unsound=2, malformed=4)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"PubChemLite.csv": ""}, "lacks the columns Identifier, MolecularFormula, SMILES"),
        ({"PubChemLite.csv": LITE.replace("SMILES", "InChI")}, r"lacks the columns SMILES\."),
        ({"PubChemLite.csv": HEADER}, "no row with a CID"),
        ({"PubChemLite.csv": LITE.replace("ether", '"ether')}, "damaged or cut short"),
        ({"PubChemLite.csv": gzip.compress(LITE.encode(), mtime=0)[:-9]}, "damaged or cut short"),
        ({"CID-Mass": "8,CH4\n", "CID-SMILES": "8\tC\n"}, "CID-Mass has no line with a CID, a tab"),
        ({"compounds.csv": LITE}, "compounds.csv is not named as one of"),
    ],
)
def test_a_refused_file_changes_nothing(load, local, contents, cause):
    with pytest.raises(BulkError, match=cause):
        load(contents)
    assert not local.digest() and not list(local.path.parent.glob("import-*"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_an_import_that_is_stopped_leaves_the_cache_as_it_was(load, local, tmp_path, stop):
    load({"PubChemLite.csv": LITE})
    before, pipe = local.digest(), tmp_path / "PubChemLite-more.csv"
    os.mkfifo(pipe)
    command = [COMMAND, "lexicon", "import", pipe]
    with (
        subprocess.Popen(command, env=environment(data_dir=local.path.parent)) as process,
        pipe.open("w") as rows,
    ):
        # More than a pipe holds, so the import is under way once this is written.
        rows.write(HEADER + "".join(f"{n},9999,C2H5IOTe,COC[Te]I,new\n" for n in range(1, 20_000)))
        rows.flush()
        process.send_signal(getattr(signal, stop))
        assert process.wait(30) != 0
    assert (local.digest(), stored(local)) == (before, BEST_KNOWN_FIRST)
    if stop == "SIGTERM":
        assert not list(local.path.parent.glob("import-*"))


def test_bulk_records_pass_the_checks_of_live_ones(load, local):
    rows = "1,9,AlB,B#[Al],boride\n2,9,CH6INO3,CN.OI(=O)=O,iodic acid;methanamine\n"
    assert load({"PubChemLite.csv": HEADER + rows}) == ImportCounts(imported=1, unsound=1)
    assert local.records("CH6INO3")[0].formula == "CH3NH3IO3"


@pytest.mark.parametrize("lite", [True, False])
def test_an_import_changes_no_ruling(load, local, lexicon, lite):
    records = {
        "C2H5IOTe": "OCC[Te]I",
        "C2H6O": "COC",
        "BrITe": "Br[Te]I",
        "CH6INO3": "CN.OI(=O)=O",
        "C2H5AtO": "OCC[At]",
    }
    spellings = [*records, "HOCH2CH2TeI", "CH3OCH3", "TeBrI", "CH3NH3IO3", "HOC2H4At"]
    lexicons = Lexicons(local.path.parent, lexicon)
    rulesets = [
        Ruleset(mode, frozenset(variants))
        for mode in Mode
        for variants in ((), (Variant.ORGANIC,), (Variant.IONS,))
    ]

    def rulings():
        formulas, current = map(grammar.read, spellings), lexicons.current()
        return [rule(f, ruleset, current).status for f in formulas for ruleset in rulesets]

    before = rulings()
    rows = [(cid, *record) for cid, record in enumerate(records.items(), 1)]
    files = {
        "CID-Mass": "".join(f"{cid}\t{hill}\n" for cid, hill, _ in rows),
        "CID-SMILES": "".join(f"{cid}\t{smiles}\n" for cid, _, smiles in rows),
    }
    table = HEADER + "".join(f"{cid},9999,{hill},{smiles},famous\n" for cid, hill, smiles in rows)
    assert load({"PubChemLite.csv": table} if lite else files).imported == len(records)
    assert rulings() == before
    lexicons.local.reopen()


def test_the_command_says_what_to_expect_before_it_reads(tmp_path):
    path = tmp_path / "PubChemLite.csv"
    path.write_text("x" * 2000)
    env = {"MOLSCRABBLE_DATA_DIR": str(tmp_path / "data")}
    done = CliRunner().invoke(main, ["lexicon", "import", str(path)], env=env)
    assert "lacks the columns" in done.stderr
    assert done.stdout.startswith("An import changes no ruling.")
    assert "Reading 2.00kB will take under a minute." in done.stdout


def test_the_forecast_allows_for_compression(tmp_path):
    for name in ("CID-Mass.gz", "CID-SMILES"):
        with (tmp_path / name).open("wb") as file:
            file.truncate(400_000_000)
    assert "Reading 800MB will take roughly 3 minutes." in forecast([tmp_path], 15)
