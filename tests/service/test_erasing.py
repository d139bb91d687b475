"""A deleted name leaves every file of the data folder, and nobody waits for that."""

import math
import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from service.storage.database import SQLITE_FILE
from service.storage.erasing import Eraser
from service.storage.schema import games
from tests.classes import Lesson
from tests.disk import on_disk, read_by_another_program
from tests.service.test_backups import execute, run
from tests.serving import WINDOWS, Server
from tests.tables import Table, body, eventually, swap

DAY = 86_400


def tidy(client):
    hosting = client.services.hosting
    return Eraser(hosting.database, hosting.clock).tidy()


def delete(table):
    assert table.api.delete(table.path, headers=table.headers(0)).status_code == 204


def test_a_name_goes_when_a_reader_leaves_and_tables_play_meanwhile(tmp_path, molscrabble):
    with Server(tmp_path / "data", workers=2) as server:
        first, second = (Table(server, names=(name, "Ben")) for name in ("Quentin", "Xiomara"))
        other = Table(server, names=("Zebedee", "Ben"))
        with read_by_another_program(server.data_dir / SQLITE_FILE):
            delete(first)
            done = molscrabble("delete", second.code)
            assert done.returncode == 0 and "may still be on the disk" in done.stderr
            other.move("pass")
            assert on_disk(server.data_dir, "Quentin", "Xiomara") == ["Quentin", "Xiomara"]
        eventually(lambda: on_disk(server.data_dir, "Quentin", "Xiomara", "Zebedee") == ["Zebedee"])


def test_nothing_waits_for_a_reader(make_client, tmp_path, monkeypatch):
    monkeypatch.setattr("service.storage.database._PATIENCE", 3600)  # so that waiting is a hang
    monkeypatch.setattr("cache.local.wal.connect.__defaults__", (3600,))
    gone, other = Table(client := make_client()), Table(client)
    with read_by_another_program(tmp_path / SQLITE_FILE):
        delete(gone)
        assert not tidy(client)
        body(other.send(view := other.mover(), swap(view)))
    assert tidy(client)


def test_what_expires_is_erased(make_client, tmp_path):
    client = make_client(finished_days=1)
    Table(client, names=("Quentin", "Ben"))
    Table(client, names=("Xiomara", "Ben")).move("resign")
    Lesson(client, ["Yolanda"])
    names = "Quentin", "Xiomara", "Yolanda", "Zebedee"
    with client.services.hosting.database.writing() as connection:
        for table in ("games", "classes"):
            connection.exec_driver_sql(f"UPDATE {table} SET touched_at = touched_at - {91 * DAY}")
    Table(client, names=("Zebedee", "Ben"))
    assert on_disk(tmp_path, *names) == list(names)
    client.services.start()
    eventually(lambda: on_disk(tmp_path, *names) == ["Zebedee"])


def leave_stale_copies(client, folder):
    """Deletes games at random until a name stays in a page's unused space, and returns it."""
    chance, store = random.Random(1), client.services.hosting.store
    row = {"version": 0, "finished": False, "touched_at": client.services.hosting.clock.now()}
    for batch in range(50):
        names = [f"Pupil{batch:02}{n:03}" for n in range(300)]
        gone = chance.sample(names, 200)
        with store.database.writing() as connection:
            for n, name in enumerate(names):
                setup = name.center(chance.randrange(200, 1200))
                connection.execute(games.insert(), {"id": f"{batch}-{n}", "setup": setup, **row})
            for name in gone:
                connection.execute(games.delete().filter_by(id=f"{batch}-{names.index(name)}"))
            store.database.note_deletion(connection, "any")
        assert store.database.empty_log()
        if left := on_disk(folder, *gone):
            return left
    pytest.skip("this SQLite leaves no stale copies")


def test_stale_copies_of_a_row_go_too_but_a_large_file_waits_for_a_lull(
    make_client, tmp_path, later, monkeypatch
):
    left = leave_stale_copies(client := make_client(), tmp_path)
    monkeypatch.setattr("service.storage.erasing._UNNOTICED", 0)
    monkeypatch.setattr("service.storage.erasing._LULL", 1)
    assert not tidy(client) and on_disk(tmp_path, *left)
    later(1000 * DAY)
    assert tidy(client) and not on_disk(tmp_path, *left)


@pytest.fixture
def restored(make_client, tmp_path):
    """Two tables and a class, in a data folder that was restored, and the copy that it keeps."""
    data, client = tmp_path / "data", make_client(data_dir=tmp_path / "data")
    tables = [Table(client, names=(name, "Ben")) for name in ("Quentin", "Zebedee")]
    lesson = Lesson(client, ["Xiomara"])
    assert run(data, "backup", tmp_path / "saved").exit_code == 0
    lesson.join("Yolanda")
    client.services.hosting.database.close()
    done = run(data, "restore", tmp_path / "saved")
    (copy,) = data.glob(f"replaced-*/{SQLITE_FILE}")
    assert str(copy.parent) in done.output
    return client, tables[0], lesson, copy


def test_a_deletion_reaches_what_a_restore_replaced(restored):
    client, table, lesson, copy = restored
    names, data = ("Quentin", "Xiomara", "Yolanda", "Zebedee"), copy.parents[1]
    assert tidy(client) and on_disk(copy.parent, *names) == list(names)
    delete(table)
    assert client.delete(lesson.path, headers=lesson.teacher).status_code == 204
    with read_by_another_program(copy):
        assert not tidy(client)
    assert tidy(client)
    assert on_disk(data, *names) == on_disk(copy.parent, *names) == ["Zebedee"]
    client.services.hosting.database.close()
    assert run(data, "restore", copy.parent).exit_code == 0  # the rest can still be brought back


def test_what_expires_only_because_it_was_restored_can_be_brought_back(restored):
    client, _, _, copy = restored  # Yolanda joined the class after the backup
    hosting, names = client.services.hosting, ("Quentin", "Xiomara", "Yolanda")
    execute(copy, "UPDATE games SET version = version + 1 WHERE setup LIKE '%Zebedee%'")
    assert hosting.classes.remove_untouched(math.inf) == 1
    assert hosting.store.remove_untouched(math.inf, finished=False) == 2
    assert tidy(client)
    assert on_disk(copy.parents[1], *names, "Zebedee") == ["Xiomara", "Yolanda", "Zebedee"]


def test_the_command_names_the_copy_when_it_finds_nothing(restored):
    *_, copy = restored
    done = run(copy.parents[1], "delete", "ABCDEF")
    assert done.exit_code == 1 and str(copy.parent) in done.stderr


@pytest.mark.skipif(WINDOWS, reason="a link needs special rights there")
def test_a_linked_file_of_another_name_is_restored_erased_and_brought_back(make_client, tmp_path):
    data, drive = tmp_path / "data", tmp_path / "drive"
    data.mkdir(), drive.mkdir()
    (data / SQLITE_FILE).symlink_to(drive / "school.db")
    table = Table(client := make_client(data_dir=data), names=("Quentin", "Ben"))
    assert run(data, "backup", tmp_path / "saved").exit_code == 0
    newer = Table(client)
    client.services.hosting.database.close()
    assert run(data, "restore", tmp_path / "saved").exit_code == 0
    assert run(data, "delete", table.code).exit_code == 0
    assert (data / SQLITE_FILE).is_symlink() and not on_disk(drive, "Quentin")
    assert run(data, "restore", *drive.glob("replaced-*")).exit_code == 0
    assert newer.view()["status"] == "playing"


def test_a_large_file_is_rewritten_once_its_server_has_stopped(make_client, tmp_path, monkeypatch):
    table, _ = Table(client := make_client()), Table(client)
    client.services.hosting.clock.keep()
    monkeypatch.setattr("service.storage.erasing._UNNOTICED", 0)
    monkeypatch.setattr("service.storage.erasing._LULL", 1)
    assert "may still be on the disk" in run(tmp_path, "delete", table.code).stderr
    execute(tmp_path / SQLITE_FILE, f"UPDATE clock SET wall = wall - {1000 * DAY}")
    assert "may still be on the disk" not in run(tmp_path, "delete", table.code).stderr


def test_the_command_reaches_it_without_a_server(restored):
    client, table, _, copy = restored
    client.services.hosting.database.close()
    done = run(copy.parents[1], "delete", table.code)
    assert (done.exit_code, done.stderr) == (0, "")
    assert on_disk(copy.parents[1], "Quentin", "Zebedee") == ["Zebedee"]


def test_a_copy_that_is_too_damaged_to_delete_from_is_removed(restored):
    client, table, _, copy = restored
    copy.write_bytes(b"torn" * 25 + copy.read_bytes()[100:])
    assert tidy(client) and copy.exists()
    delete(table)
    assert tidy(client) and not on_disk(copy.parents[1], "Quentin")


def test_a_copy_goes_after_a_week_and_a_killed_restores_at_once(restored, later):
    client, *_, copy = restored
    killed = shutil.copytree(copy.parent, copy.parents[1] / f".restoring-{time.time_ns()}")
    own = shutil.copytree(copy.parent, copy.parents[1] / "replaced-by-hand")
    assert tidy(client) and killed.exists()
    later(6 * DAY)
    assert tidy(client) and copy.exists() and not killed.exists()
    later(2 * DAY)
    assert tidy(client) and not copy.parent.exists() and (own / SQLITE_FILE).exists()


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
def test_a_copy_in_an_older_format_loses_only_what_is_deleted(tmp_path, sample):
    stored, folder = Path(__file__).parents[1] / "stored" / sample, f"replaced-{time.time_ns()}"
    copy = shutil.copytree(stored, tmp_path / folder) / SQLITE_FILE
    shutil.copy(copy, tmp_path)
    before = execute(copy, "SELECT id FROM games ORDER BY rowid")
    assert run(tmp_path, "delete", *before[0]).exit_code == 0
    with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as live:
        kept = live.execute("SELECT id FROM games ORDER BY id").fetchall()
    assert execute(copy, "SELECT id FROM games ORDER BY id") == kept and 0 < len(kept) < len(before)
