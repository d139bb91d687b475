"""`lexicon build --check` builds only when something has changed, and can fail."""

import shutil
from functools import partial

import pytest
from click.testing import CliRunner

from cache.build import stamp
from service.cli import lexicon as command


@pytest.fixture
def root(tmp_path, monkeypatch):
    for package in ("cache", "chem"):
        skipped = shutil.ignore_patterns("__pycache__", "data")
        shutil.copytree(stamp.ROOT / package, tmp_path / package, ignore=skipped)
    (tmp_path / "cache/data").mkdir()
    monkeypatch.setattr(stamp, "version", lambda package: "1.0")
    return tmp_path


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def test_the_stamp_follows_each_kind_of_input(root, monkeypatch):
    seen = [stamp.input_stamp(root)]
    for name in (
        "cache/curated/salts.tsv",
        "cache/curated/substances/unisolated-new.tsv",
        "cache/build/harvest.py",
        "chem/core/grammar.py",
        "chem/core/elements.tsv",
    ):
        append(root / name, "# changed\n")
        seen.append(stamp.input_stamp(root))
    monkeypatch.setattr(stamp, "version", lambda package: "2.0" if package == "rdkit" else "1.0")
    assert len({*seen, stamp.input_stamp(root)}) == 7


def test_the_stamp_ignores_line_endings_and_what_the_build_does_not_read(root):
    before = stamp.input_stamp(root)
    for name in ("cache/curated/salts.tsv", "cache/build/harvest.py"):
        lines = (root / name).read_bytes().splitlines()
        (root / name).write_bytes(b"\r\n".join([*lines, b""]))
    for name in ("cache/pubchem/live.py", "cache/curated/mixtures.tsv", "cache/curated/README.md"):
        append(root / name, "# changed\n")
    assert stamp.input_stamp(root) == before


def test_a_new_import_brings_its_module_and_tables_in(root):
    wanted = {root / "cache/shipped/everyday.py", root / "cache/curated/mixtures.tsv"}
    assert wanted.isdisjoint(stamp.inputs(root))
    append(root / "cache/build/harvest.py", "def later():\n    from ..shipped import everyday\n")
    assert wanted <= set(stamp.inputs(root))


def test_the_check_builds_only_after_a_change_and_then_compares(root, monkeypatch):
    lexicon, habits, table = (
        root / "cache/data/l",
        root / "cache/data/h",
        root / "cache/shipped/rows.py",
    )
    words = root / "cache/data/w"
    builds, gives = [], {lexicon: "head\nrow\n", habits: "habit\n", words: "word\n"}
    for name, value in {
        "LEXICON_FILE": lexicon,
        "HABITS_FILE": habits,
        "WORDS_FILE": words,
        "STAMP_FILE": root / "cache/data/stamp.txt",
        "input_stamp": partial(stamp.input_stamp, root),
        "output_stamp": partial(stamp.output_stamp, root=root),
        "_built_files": lambda: builds.append(1) or gives,
    }.items():
        monkeypatch.setattr(command, name, value)

    def run(*flags):
        builds.clear()
        return CliRunner().invoke(command.build, flags).exit_code, len(builds)

    assert run() == (0, 1)
    assert run("--check") == (0, 0)
    for built in (habits, words):
        append(built, "edited by hand\n")
        assert run("--check") == (1, 1)
        assert run() == (0, 1)
    append(table, "# a change that builds the same\n")
    assert run("--check") == (0, 1)
    gives[lexicon] += "another row\n"
    assert run("--check") == (1, 1)
