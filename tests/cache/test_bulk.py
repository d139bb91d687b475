"""Bulk files as they arrive: saved again by a spreadsheet, damaged, or stopped half-way."""

import gzip
import os
import signal
import subprocess

import pytest

from cache.bulk import BulkError, Tally, import_bulk
from cache.local import LocalCache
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
    ],
)
def test_a_table_saved_any_way_gives_the_same_records(load, local, content):
    assert load({"PubChemLite.csv": content}) == Tally(imported=2)
    assert stored(local) == BEST_KNOWN_FIRST


def test_what_is_left_out_is_counted(load):
    masses = "8\tC2H5IOTe\nTitle\n1.702\tCH4\n9\t\n10\tsalt\n11\tCH4\n12\tCH4\n"
    tally = load({"CID-Mass": masses, "CID-SMILES": "8\tCOC[Te]I\n11\tC(\n12\tCC\n"})
    assert tally == Tally(imported=1, unsound=2, malformed=4)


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
