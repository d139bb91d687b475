"""No checkpoint overlaps a write, which corrupts a database on most versions of SQLite."""

import sqlite3
from contextlib import closing

import pytest

from cache.local import wal
from cache.local.database import LocalCache
from chem.core.substance import HouseRuling
from service.settings import Settings
from service.storage.database import Database

MANY_PAGES = "CREATE TABLE large AS SELECT zeroblob(6e6)"  # SQLite's own limit for a log is 4 MB


@pytest.fixture
def file(tmp_path):
    """A database with one table, which is only in its log."""
    with closing(sqlite3.connect(path := tmp_path / "Zoë #1 100%.db")) as database:
        wal.tune(database)
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE moves (n, filling)")
        yield path


def test_no_commit_of_a_game_makes_a_checkpoint(tmp_path):
    with closing(Database(Settings(data_dir=tmp_path))) as games:
        with games.writing() as connection:
            connection.exec_driver_sql(MANY_PAGES)
        assert games.file.stat().st_size < 1e6
        assert games.empty_log() and games.file.stat().st_size > 6e6


def test_the_lexicon_makes_its_checkpoints_the_same_way(tmp_path, monkeypatch):
    local, sizes = LocalCache(tmp_path), []
    local.set_ruling(HouseRuling("CO", 0, False, ""))
    assert local.digest()  # which keeps it open, as a server does

    def empty_log(file, usual=wal.empty_log):
        sizes.extend([file.stat().st_size, usual(file) and file.stat().st_size])

    monkeypatch.setattr(wal, "empty_log", empty_log)
    local.set_ruling(HouseRuling("NO", 0, False, "long" * 1_500_000))
    local.reopen()
    assert sizes[0] < 1e6 and sizes[1] > 6e6


def test_nothing_is_copied_while_a_write_is_under_way(file):
    with closing(wal.connect(file)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        before = file.stat().st_size
        assert not wal.empty_log(file) and file.stat().st_size == before
    assert wal.empty_log(file) and file.stat().st_size > before


def test_a_file_that_has_gone_is_not_made_again(tmp_path):
    assert not wal.empty_log(tmp_path / "gone") and not list(tmp_path.iterdir())


def test_no_write_can_begin_during_a_checkpoint(file, monkeypatch):
    could_write = []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(file, timeout=0)) as other:
                try:
                    could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    monkeypatch.setattr(wal, "tune", lambda new: new.set_trace_callback(try_to_write))
    wal.empty_log(file)
    assert could_write and not any(could_write)
