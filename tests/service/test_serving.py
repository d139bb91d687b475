"""Starting and stopping, and what the command prints."""

import mimetypes
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import click
import psutil
import pytest
import segno

from service.cli.serve import qr_code, welcome
from service.settings import Settings
from tests.serving import COMMAND, SERVERS, WINDOWS, Server, environment
from tests.tables import Table, eventually, next_version

unix = pytest.mark.skipif(WINDOWS, reason="for Unix")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def on_hangup(action):
    """A server inherits an ignored SIGHUP from the tests, which may themselves run under nohup."""
    if WINDOWS:
        yield
        return
    usual = signal.signal(signal.SIGHUP, action)
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, usual)


@pytest.mark.parametrize("name", SERVERS)
@pytest.mark.parametrize("how", ["asked"] if WINDOWS else ["asked", "SIGINT", "SIGHUP"])
def test_a_stop_ends_streams_and_leaves_no_process(tmp_path, name, how):
    with (
        on_hangup(signal.SIG_DFL),
        Server(tmp_path / "data", workers=1, server=name) as server,
        server.get(f"{Table(server).path}/events", stream=True) as stream,
    ):
        lines = stream.iter_lines(1)
        next_version(lines)
        eventually(lambda: server.post("/v1/hints", json={"rack": [*"HHO"]}).ok)
        family = server.family()
        if how == "asked":
            server.ask_to_stop()
        else:  # a terminal signals the whole group
            os.killpg(server.pid, getattr(signal, how))
        list(lines)  # which raises if the stream is cut, not ended
        assert server.process.wait(60) == 0
        eventually(lambda: all(map(has_ended, family)))
    assert '"error"' not in server.log.read_text() and "Traceback" not in server.log.read_text()


@unix
@pytest.mark.parametrize("name", SERVERS)
def test_under_nohup_it_outlives_its_terminal(tmp_path, name):
    with on_hangup(signal.SIG_IGN):
        server = Server(tmp_path / "data", workers=1, server=name).launch()
    try:
        server.wait()
        os.killpg(server.pid, signal.SIGHUP)
        assert Table(server).move("pass")["moves"] and server.process.poll() is None
    finally:
        server.stop()


@unix
def test_the_next_server_removes_the_metrics_of_a_killed_one(tmp_path):
    def folder(server):
        (worker,) = psutil.Process(server.pid).children()
        (lock,) = (
            file.path
            for file in worker.open_files()
            if "-metrics-" in file.path and ".db" not in file.path
        )
        return Path(lock).parent

    with Server(tmp_path / "data", workers=1) as living:
        with Server(tmp_path / "data", workers=1) as killed:
            left, family = folder(killed), killed.family()
            killed.kill()
            eventually(lambda: all(map(has_ended, family)))
        with Server(tmp_path / "data", workers=1) as third:
            own = folder(third)
            assert not left.exists() and folder(living).exists()
    assert not own.exists()


@pytest.fixture
def adapters(monkeypatch):
    def install(**addresses):
        entries = {
            n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return install


def printed(host, **settings):
    return click.unstyle("\n".join(welcome(Settings(**settings), host, 8000)))


def test_a_room_gets_the_address_of_the_real_network(adapters):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", unplugged="10.0.0.9", wlan0="192.168.1.20")
    text = printed("0.0.0.0")
    assert "Pupils open http://192.168.1.20:8000/" in text and "10.0.0.9" not in text
    assert text.endswith("also at http://172.17.0.1:8000/")
    assert (
        click.unstyle("\n".join(qr_code("http://192.168.1.20:8000/", sys.stdout.encoding))) in text
    )
    assert "open http://10.1.1.1:8000/" in printed("10.1.1.1")
    assert "open https://lab.example/" in printed("0.0.0.0", public_url="https://lab.example")
    assert "Pupils" not in printed("127.0.0.1") + printed("0.0.0.0", proxies=1)
    adapters(lo="127.0.0.1")
    assert "no network" in printed("0.0.0.0")


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "cp1252"])
def test_the_printed_code_has_the_modules_of_the_address(encoding):
    url = "http://192.168.1.20:8000/"
    lines = [click.unstyle(line) for line in qr_code(url, encoding)]
    if encoding == "cp1252":
        dark = [[char == " " for char in line[::2]] for line in lines]
    else:
        dark = [[char not in lit for char in line] for line in lines for lit in ("█▀", "█▄")][:-1]
    assert [row[2:-2] for row in dark[2:-2]] == [list(row) for row in segno.make_qr(url).matrix]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1252", ["H2O", "NH4^+", "SO4²-"]), ("cp1251", ["SO4^2-"]), ("utf-8", ["H₂O", "SO₄²⁻"])],
)
def test_a_console_that_lacks_subscripts(tmp_path, encoding, words):
    command = [COMMAND, "check", "--variant", "ions", "H₂O", "NH4+", "SO4 2-", "NaCl2"]
    chosen = environment(data_dir=tmp_path) | {"PYTHONIOENCODING": encoding}
    done = subprocess.run(command, env=chosen, capture_output=True, encoding=encoding)
    assert (done.returncode, done.stderr) == (1, "")
    assert all(word in done.stdout for word in words) and "?" not in done.stdout


def test_scripts_keep_their_type_whatever_the_system_says(make_client):
    mimetypes.add_type("text/plain", ".js")
    with make_client().get("/docs/start.js") as script:
        assert script.mimetype == "text/javascript"
