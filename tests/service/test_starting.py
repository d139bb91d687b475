"""A teacher's start, and the image's: `--room`, a taken port, a barred data folder and PORT."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import psutil
import pytest

from cache.local.database import LocalCache
from chem.core.substance import HouseRuling
from service.cli import browser, ports
from service.cli.serve import _default_port, network_addresses
from tests.needs import need
from tests.serving import COMMAND, WINDOWS, Server, environment, free_port
from tests.tables import Table, eventually, next_version, refused

DOCKERFILE = (Path(__file__).parents[2] / "Dockerfile").read_text()
IMAGE = dict([re.search(r"(IN_MOLSCRABBLE_IMAGE)=(\S+)", DOCKERFILE).groups()])
DOCKERS_GRACE = 10
unix = pytest.mark.skipif(WINDOWS, reason="for Unix")
linux = pytest.mark.skipif(sys.platform != "linux", reason="for Linux")


def instruction(start):
    return json.loads(re.search(rf"^{start} (\[.*)", DOCKERFILE, re.MULTILINE)[1])


def image_command():
    """The image's own, with this checkout's program."""
    words = [*instruction("ENTRYPOINT"), *instruction("CMD"), "--workers", "1"]
    return [COMMAND if word == "molscrabble" else word for word in words]


def wrapper(*words):
    """The start of a command line, if this machine lets it work."""
    works = shutil.which(words[0]) and not subprocess.run([*words, "true"]).returncode
    need(works, f"a machine that allows {words[0]}")
    return list(words)


def read_only(folder):
    return wrapper(
        "unshare", "-rm", "sh", "-c", 'mount -o bind,ro "$0" "$0" && exec "$@"', str(folder)
    )


def unprivileged():
    """Without its capabilities, root is bound by permissions as anyone is."""
    return [] if os.getuid() else wrapper("setpriv", "--bounding-set=-all", "--inh-caps=-all")


class Started(Server):
    """A server with any command line, and more variables. PORT is its port."""

    def __init__(self, data_dir, command, variables, **settings):
        super().__init__(data_dir, **settings)
        self._command = [word.replace("$PORT", str(self.port)) for word in command]
        self._environment |= {"PORT": str(self.port)} | variables


def refusal(command, data_dir, **variables):
    """The one line with which a start fails."""
    chosen = environment(data_dir=data_dir) | {"PORT": str(free_port())} | variables
    done = subprocess.run(command, env=chosen, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@linux
def test_the_image_refuses_a_read_only_folder(data):
    words = refusal([*read_only(data), *image_command()], data, **IMAGE)
    assert f"{data} can't be written: it is mounted read-only. Mount it writable" in words


@linux
@pytest.mark.parametrize("name", ["", "games.sqlite3-wal"])
def test_the_image_refuses_what_is_another_users(data, name):
    if os.getuid():
        pytest.skip("only root can give a file away")
    (data / name).touch()
    os.chown(data / name, 4321, 4321)
    words = refusal([*unprivileged(), *image_command()], data, **IMAGE)
    assert f"{data / name} can't be written: it belongs to user 4321" in words
    assert f"chown -R 0 {data}" in words


@unix
def test_a_room_is_not_served_without_its_games(data):
    (data / "games.sqlite3").touch(0o444)
    command = [*unprivileged(), COMMAND, "serve", "--room", "--port", str(free_port())]
    assert f"chmod u+rwX {data}/games.sqlite3" in refusal(command, data, BROWSER="true")


@linux
def test_elsewhere_verdicts_go_on_and_games_follow_the_mend(data):
    data.chmod(0o555)
    command = [*unprivileged(), COMMAND, "serve", "--port", "$PORT", "--workers", "1"]
    with Started(data, command, {"PORT": "not ours"}) as server:
        assert server.post("/v1/verdicts", json={"tiles": [*"HHO"]}).json()["valid"]
        assert refused(server.get("/readyz")) == (503, "database_unavailable")
        data.chmod(0o755)
        assert Table(server).move("pass")["moves"]
    assert f"Warning: {data} can't be written" in server.log.read_text()


@linux
def test_a_replica_on_postgresql_needs_nothing_writable(data, postgres):
    script = 'for each in "$0" /tmp /var/tmp; do mount -o bind,ro "$each" "$each"; done; cd "$0"'
    jail = wrapper("unshare", "-rm", "sh", "-c", f'{script} && exec "$@"', str(data))
    command, url = [*jail, *image_command()], postgres.new_database()
    with Started(data, command, IMAGE | {"TMPDIR": ""}, database_url=url) as server:
        assert Table(server).move("pass")["moves"] and server.get("/readyz").ok
    assert not list(data.iterdir())
    LocalCache(data).set_ruling(HouseRuling("H2O", 0, False, ""))  # which it would have to ignore
    assert "read-only" in refusal(command, data, MOLSCRABBLE_DATABASE_URL=url, **IMAGE)


@pytest.mark.parametrize("text", ["0", "65536", "http", "80 80", "tcp://db:5432", "²"])
def test_only_the_image_reads_port(monkeypatch, text):
    monkeypatch.setenv("PORT", text)
    assert _default_port() == 8000
    monkeypatch.setenv(*next(iter(IMAGE.items())))
    with pytest.raises(ports.CommandError, match="PORT must be a number from 1 to 65535"):
        _default_port()
    monkeypatch.setenv("PORT", "")
    assert _default_port() == 8000


def first_process(server):
    return eventually(psutil.Process(server.pid).children)[0]


@linux
def test_the_image_follows_port_and_stops_in_time_however_busy(data):
    def is_healthy():
        check = [sys.executable, *instruction(" +CMD")[1:]]
        variables = os.environ | {"PORT": str(server.port), "http_proxy": "http://[no proxy"}
        return not subprocess.run(check, env=variables, capture_output=True).returncode

    with (
        Started(data, [*wrapper("unshare", "-rpf"), *image_command()], IMAGE) as server,
        server.get(f"{Table(server).path}/events", stream=True) as stream,
        socket.create_connection(("127.0.0.1", server.port)) as slow,
        socket.create_connection(("127.0.0.1", server.port)) as waiting,
    ):
        assert is_healthy()
        lines, first = stream.iter_lines(1), first_process(server)
        next_version(lines)
        rack = b'{"rack": ["H", "H", "O"]}'
        assert server.post("/v1/hints", data=rack).ok
        (search,) = (p for p in server.family() if "--multiprocessing-fork" in p.cmdline())
        search.suspend()  # so that its next job never ends
        head = f"POST /v1/hints HTTP/1.1\r\nHost: a\r\nContent-Length: {len(rack)}\r\n"
        for client, body in ((slow, rack[:5]), (waiting, rack)):
            client.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
            assert client.recv(99).startswith(b"HTTP/1.1 100")  # the server has begun on it
            client.sendall(body)
        began = time.monotonic()
        first.terminate()
        list(lines)
        assert server.process.wait(60) == 0 and time.monotonic() - began < DOCKERS_GRACE
        assert slow.recv(99).startswith(b"HTTP/1.1 408")
        assert waiting.recv(99).startswith(b"HTTP/1.1 503")
    assert not is_healthy() and "Traceback" not in server.log.read_text()


@linux
def test_the_image_stops_while_python_still_loads(data):
    server = Started(data, [*wrapper("unshare", "-rpf"), *image_command()], IMAGE).launch()
    try:
        first = first_process(server)
        # A new Process each time, since one remembers the first program that it was seen to run.
        eventually(lambda: "python" in psutil.Process(first.pid).exe())
        first.terminate()
        assert server.process.wait(60) in (0, 128 + signal.SIGTERM)
    finally:
        server.kill()
    assert "Traceback" not in server.log.read_text()


@unix
def test_a_worker_heeds_a_stop_that_comes_as_it_is_born():
    script = """
import os, signal
from service.http.gunicorn_server import Gunicorn
Gunicorn(
    print, 20, bind="127.0.0.1:0",
    post_fork=lambda arbiter, worker: os.kill(os.getpid(), signal.SIGTERM),
    child_exit=lambda arbiter, worker: os._exit(7),
).run()
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 7


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Installs a browser that notes each address. Returns a function that lists them."""
    notes, program = tmp_path / "opened", tmp_path / "browser"
    notes.touch()
    program.write_text(f'#!/bin/sh\necho "$1" >>"{notes}"; echo noise; echo noise >&2')
    program.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(program))
    return lambda: notes.read_text().split()


@unix
def test_a_room_opens_the_pupils_address_and_so_does_a_second_start(data, opened, molscrabble):
    command = [COMMAND, "serve", "--room", "--port", "$PORT", "--workers", "1"]
    with Started(data, command, {}) as server:
        url = f"http://{[*network_addresses(), 'localhost'][0]}:{server.port}/"
        assert eventually(opened) == [url]
        again = molscrabble("serve", "--room", "--port", server.port)
        assert again.returncode == 0 and "already running at" in again.stdout
        eventually(lambda: opened() == [url, url])
    assert "noise" not in server.log.read_text() + again.stdout + again.stderr


def test_a_second_start_says_where_the_first_is(server, molscrabble):
    done = molscrabble("serve", "--port", server.port)
    assert done.returncode == 2 and f"already running at {server.url}/" in done.stderr
    if network_addresses():
        done = molscrabble("serve", "--room", "--port", server.port)
        assert done.returncode == 2 and "serves only this machine" in done.stderr


@pytest.fixture
def helpers(monkeypatch):
    """The processes that `open_when_ready` starts."""
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)))
    return started


@unix
def test_no_browser_opens_for_a_server_that_fails_to_start(opened, helpers):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        browser.open_when_ready("http://room/", *listener.getsockname())
        listener.accept()[0].close()
    helpers[0].wait(60)
    assert not opened()


@linux
def test_without_a_screen_no_text_browser_starts(server, opened, helpers, tmp_path, monkeypatch):
    (tmp_path / "browser").rename(tmp_path / "lynx")
    for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    browser.open_when_ready(server.url, "127.0.0.1", server.port)
    assert helpers[0].wait(60) == 0 and not opened()


@pytest.mark.parametrize(("theirs", "ours"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_another_program_is_found_even_where_both_could_listen(monkeypatch, theirs, ours):
    class Other(SimpleHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n{"status": "ok"}')

    monkeypatch.setattr(ports, "_listen", lambda *_: None)  # it succeeds on Windows and macOS
    with HTTPServer((theirs, 0), Other) as other:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        with pytest.raises(ports.CommandError, match=r"taken by another program.*--port"):
            ports.take_port(ours, other.server_port, [])
        other.shutdown()
