"""A backup is whole or absent, and `restore` proves that before it replaces anything."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.serving import COMMAND, WINDOWS, Server, environment
from tests.tables import Table, body

GAMES, LEXICON, SUMS = "games.sqlite3", "lexicon.sqlite3", "SHA256SUMS"


def run(data, *arguments):
    return CliRunner().invoke(main, map(str, arguments), env={"MOLSCRABBLE_DATA_DIR": str(data)})


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def execute(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
def data(make_client, tmp_path):
    client = make_client(data_dir=tmp_path / "data")
    Table(client)
    client.services.close()
    subprocess.run(
        [COMMAND, "lexicon", "ban", "CO"], env=environment(data_dir=tmp_path / "data"), check=True
    )
    return tmp_path / "data"


@pytest.fixture
def saved(data, tmp_path):
    assert run(data, "backup", tmp_path / "saved").exit_code == 0
    return tmp_path / "saved"


def test_backup_while_running_and_restore(tmp_path, molscrabble):
    with Server(tmp_path / "data", workers=1) as server:
        table = Table(server)
        saved = table.move("pass")
        assert molscrabble("lexicon", "ban", "CO").returncode == 0
        assert molscrabble("backup", tmp_path / "saved").returncode == 0
        table.move("pass")
        assert molscrabble("lexicon", "unrule", "CO").returncode == 0
        live, refusal = table.view(), molscrabble("restore", tmp_path / "saved")
        assert refusal.returncode == 2 and "stop the service first" in refusal.stderr
        assert table.view() == live and body(server.get("/v1/formulas/CO"))["valid"]
        assert not [path for path in server.data_dir.iterdir() if path.is_dir()]
    assert molscrabble("restore", tmp_path / "saved").returncode == 0
    with server:
        assert table.view(saved["seat"]) == saved
        assert not body(server.get("/v1/formulas/CO"))["valid"]
    assert list(server.data_dir.glob("replaced-*/games.sqlite3"))


def test_a_server_that_was_killed_holds_up_no_restore(saved, data):
    server = Server(data, workers=1).launch().wait()
    Table(server)
    server.kill()
    assert run(data, "restore", saved).exit_code == 0
    assert execute(data / GAMES, "SELECT count(*) FROM games") == [(1,)]
    (replaced,) = data.glob(f"replaced-*/{GAMES}")
    assert execute(replaced, "SELECT count(*) FROM games") == [(2,)]


@pytest.mark.skipif(WINDOWS, reason="an open file can't be lost there")
def test_games_that_are_lost_come_back_under_a_running_server(make_client, data, tmp_path):
    table = Table(client := make_client(data_dir=data))
    view = table.view()
    assert run(data, "backup", tmp_path / "saved").exit_code == 0
    (data / GAMES).unlink()
    assert client.get(table.path).status_code == 503
    assert run(data, "restore", tmp_path / "saved").exit_code == 0
    assert table.view() == view


def test_a_server_on_postgresql_keeps_its_lexicon(make_client, postgres, data, saved, molscrabble):
    url = postgres.new_database()
    assert not body(make_client(data_dir=data, database_url=url).get("/v1/formulas/CO"))["valid"]
    assert "stop the service first" in molscrabble("restore", saved, database_url=url).stderr


@pytest.mark.skipif(WINDOWS, reason="no limit on a file's size there")
@pytest.mark.parametrize("exists", [False, True])
def test_a_backup_that_runs_out_of_room_leaves_nothing(data, tmp_path, exists):
    resource, drive = pytest.importorskip("resource"), tmp_path / "drive"
    execute(data / GAMES, "CREATE TABLE large AS SELECT zeroblob(500000)")
    drive.mkdir()
    done = subprocess.run(
        [COMMAND, "backup", drive if exists else drive / "saved"],
        env=environment(data_dir=data),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and "No backup was made" in done.stderr
    assert contents(drive) == {}


def test_whatever_tables_there_are_come_back(data, tmp_path):
    execute(data / GAMES, "CREATE TABLE later AS SELECT 'kept'")
    (tmp_path / "drive").mkdir()
    assert run(data, "backup", tmp_path / "drive").exit_code == 0
    before = contents(tmp_path / "drive")
    assert run(tmp_path / "new", "restore", tmp_path / "drive").exit_code == 0
    assert execute(tmp_path / "new" / GAMES, "SELECT * FROM later") == [("kept",)]
    assert contents(tmp_path / "drive") == before and set(before) == {GAMES, LEXICON, SUMS}


def test_a_backup_by_the_first_release_is_restored(saved, tmp_path):
    (saved / SUMS).unlink()
    assert run(tmp_path / "new", "restore", saved).exit_code == 0
    assert execute(tmp_path / "new" / GAMES, "SELECT count(*) FROM games") == [(1,)]


DAMAGE = {
    "empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-4096]),
    "no database": lambda file: file.write_bytes(b"torn" * 500),
    "the other file": lambda file: shutil.copy(file.with_name(LEXICON), file),
    "newer": lambda file: execute(file, "UPDATE alembic_version SET version_num = '99'"),
}
SEEN_BY_SUMS = {
    "missing": Path.unlink,
    "changed": lambda file: execute(file, "UPDATE games SET setup = ''"),
    "sums lost": lambda file: file.with_name(SUMS).write_bytes(b""),
}


def test_a_damaged_backup_replaces_nothing(data, saved, tmp_path):
    before = contents(data)
    for name, damage in (DAMAGE | SEEN_BY_SUMS).items():
        folder = shutil.copytree(saved, tmp_path / name)
        if name in DAMAGE:
            (folder / SUMS).unlink()
        damage(folder / GAMES)
        done = run(data, "restore", folder)
        assert done.exit_code == 2 and GAMES in done.stderr, name
        assert contents(data) == before, name


def test_a_restore_that_fails_halfway_is_undone(data, saved, monkeypatch):
    def rename(old, new, usual=Path.rename):
        if old == data / GAMES:
            raise PermissionError("it is held")
        return usual(old, new)

    execute(data / LEXICON, "DELETE FROM house_rulings")
    before = contents(data)
    monkeypatch.setattr(Path, "rename", rename)
    assert run(data, "restore", saved).exit_code == 2
    assert contents(data) == before
