"""The files of docs/school-server.md, in a real Caddy and systemd's checker. All on loopback."""

import http.client
import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
import requests

from tests.helpers import bearer
from tests.needs import need
from tests.serving import COMMAND, Server, environment, free_port
from tests.tables import Table, body, eventually, next_version, refused

FILES = Path(__file__).parents[2] / "docs" / "school-server"
UNITS = ["molscrabble.service", "molscrabble-backup.service", "molscrabble-backup.timer"]
ONLINE = {"kind": "online", "players": [{"name": "Ada"}, {"open": True}]}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the recipe is for Linux")


def unit(name, root):
    """A unit's text, with its programs where they are here, and its folders under `root`."""
    text = (FILES / name).read_text().replace("/var/", f"{root}/var/")
    text = text.replace("/opt/molscrabble/bin", str(Path(COMMAND).parent))
    return text.replace("/usr/local/bin", str(FILES))


def invocation(text):
    """A unit's command, and its environment."""
    (command,) = re.findall("^ExecStart=(.*)", text, re.MULTILINE)
    pairs = shlex.split(" ".join(re.findall("^Environment=(.*)", text, re.MULTILINE)))
    return shlex.split(command), environment() | dict(pair.split("=", 1) for pair in pairs)


class Referee(Server):
    def __init__(self, root):
        super().__init__(root / "var/lib/molscrabble")
        self.data_dir.mkdir(parents=True, exist_ok=True)
        text = unit("molscrabble.service", root).replace("--port 8000", f"--port {self.port}")
        self._command, self._environment = invocation(text)


class Site:
    """A client that trusts only the root certificate that Caddy made."""

    def __init__(self, folder):
        self.port, self.plain_port, self.log = free_port(), free_port(), folder / "log"
        self.url = f"https://127.0.0.1:{self.port}"
        self.trusted = str(folder / ".local/share/caddy/pki/authorities/local/root.crt")

    def get(self, path, **options):
        return requests.get(self.url + path, timeout=60, verify=self.trusted, **options)

    def post(self, path, **options):
        return requests.post(self.url + path, timeout=60, verify=self.trusted, **options)

    def connection(self):
        """From an address that is not the proxy's."""
        trust = ssl.create_default_context(cafile=self.trusted)
        return http.client.HTTPSConnection(
            "127.0.0.1", self.port, source_address=("127.0.0.2", 0), context=trust, timeout=60
        )

    def answers(self):
        with suppress(OSError):
            return self.get("/healthz").status_code


def caddy(*arguments):
    return [need(shutil.which("caddy"), "Caddy"), *arguments]


@contextmanager
def proxy(folder, referee_port, option=""):
    """Caddy as on a network with no public name, so that it asks nobody for a certificate."""
    site, config = Site(folder), (FILES / "Caddyfile").read_text()
    ports = f"default_bind 127.0.0.1\nhttps_port {site.port}\nhttp_port {site.plain_port}"
    for shipped, here in {
        "# local_certs": f"local_certs\n{ports}\n{option}",
        "molscrabble.example.org": "127.0.0.1",
        "127.0.0.1:8000": f"127.0.0.1:{referee_port}",
    }.items():
        assert shipped in config
        config = config.replace(shipped, here)
    (folder / "Caddyfile").write_text(config)
    with site.log.open("w") as log:
        process = subprocess.Popen(caddy("run"), cwd=folder, env={"HOME": folder}, stderr=log)
    try:
        eventually(lambda: process.poll() is not None or site.answers())
        assert process.poll() is None, site.log.read_text()
        yield site
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("school")


@pytest.fixture(scope="module")
def referee(root):
    with Referee(root) as running:
        yield running


@pytest.fixture(scope="module")
def site(root, referee):
    with proxy(root, referee.port) as running:
        yield running


def complaints(folder, right="", wrong=""):
    """What systemd says of the units. It only warns of a line that it ignores, so all counts."""
    analyze = need(shutil.which("systemd-analyze"), "systemd")
    for name in UNITS:
        (folder / name).write_text(unit(name, folder).replace(right, wrong))
    command = [analyze, "verify", "--man=no", *(folder / name for name in UNITS)]
    done = subprocess.run(command, capture_output=True, text=True)
    return [line for line in done.stderr.splitlines() if done.returncode or "molscrabble" in line]


def test_systemd_accepts_the_units(tmp_path):
    assert complaints(tmp_path) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("ProtectHome", "ProtectHouse"), ("03:30", "33:30"), ("molscrabble serve", "missing serve")],
)
def test_systemd_would_notice_a_broken_unit(tmp_path, right, wrong):
    assert wrong.split()[0] in "".join(complaints(tmp_path, right, wrong))


def test_a_whole_game_and_its_events_pass_over_https(site):
    table = Table(site)
    with site.get(f"{table.path}/events", stream=True) as stream:
        events, view = stream.iter_lines(1), table.mover()
        while view["status"] != "finished":
            view = table.play()
            while next_version(events) < view["version"]:  # held back, it would never come
                pass
    assert all(player["score"] > 0 for player in view["players"]) and len(view["moves"]) > 10
    plain = requests.get(f"http://127.0.0.1:{site.plain_port}/", allow_redirects=False, timeout=60)
    assert plain.headers["Location"].startswith("https://127.0.0.1")


@pytest.mark.parametrize(
    "forged",
    [
        {},
        {
            "X-Forwarded-For": "192.0.2.1",
            "X-Forwarded-Proto": "http",
            "X-Forwarded-Host": "forged.example",
            "X-Forwarded-Prefix": "/forged",
        },
        {"X_Forwarded_For": "192.0.2.1", "X_Forwarded_Prefix": "/forged"},
        {"Connection": "X-Forwarded-For, X-Forwarded-Proto"},
        {"SCRIPT_NAME": "/v1"},
    ],
)
def test_links_and_addresses_are_the_proxys_whatever_a_client_says(site, referee, forged):
    identity = str(time.time_ns())
    with closing(site.connection()) as pupil:
        pupil.request("POST", "/v1/games", json.dumps(ONLINE), forged | {"X-Request-Id": identity})
        assert json.load(pupil.getresponse())["invitation"].startswith(f"{site.url}/#/join/")
    (line,) = (line for line in referee.log.read_text().splitlines() if identity in line)
    assert json.loads(line)["client"] == "127.0.0.2"


def test_the_referees_refusals_come_through(site):
    assert body(site.get("/v1/formulas/SO4%202-?variants=ions"))["valid"]
    assert body(site.post("/v1/verdicts", data=b'{"tiles": ["O", "O"]}'.ljust(1 << 20)))["valid"]
    chunks = iter([b" " * ((1 << 20) + 1)])
    assert refused(site.post("/v1/verdicts", data=chunks)) == (413, "body_too_large")
    assert refused(site.get("/" + "H" * 17_000)) == (414, "bad_request")
    assert refused(site.get("/", headers={"Cookie": "a" * 17_000})) == (431, "bad_request")


def test_without_the_referee_it_refuses_with_a_problem_and_logs_no_secret(tmp_path):
    with proxy(tmp_path, free_port(), "debug") as site:  # at which it says the most
        headers = bearer("secret") | {"Idempotency-Key": "secret"}
        answer = site.post("/v1/games/secret/moves?secret", headers=headers)
        assert refused(answer) == (503, "busy") and answer.headers["Retry-After"]
        with closing(site.connection()) as pupil:  # no body, so that no hang-up can cut it short
            pupil.request("POST", "/v1/verdicts", headers={"Content-Length": str((1 << 20) + 1)})
            assert json.load(pupil.getresponse())["code"] == "body_too_large"
    assert "connection refused" in site.log.read_text() and "secret" not in site.log.read_text()


def test_a_public_name_gets_https_from_a_public_authority():
    """Caddy only reads the file here. Run, it would ask for that certificate."""
    apps = json.loads(subprocess.check_output(caddy("adapt"), cwd=FILES))["apps"]
    (server,) = apps["http"]["servers"].values()
    assert server["listen"] == [":443"] and "tls" not in apps and "automatic_https" not in server


def back_up(root, *ages):
    """Runs the backup's unit among backups of these ages in days. Returns what is then there."""
    folder, earlier = root / "var/backups/molscrabble", {}
    folder.mkdir(parents=True, exist_ok=True)
    for age in ages:
        then = time.time() - age * 86_400
        name = time.strftime("%Y-%m-%dT%H%M%SZ", time.gmtime(then))
        (folder / name).mkdir()
        (folder / name / "games.sqlite3").touch()
        os.utime(folder / name, (then, then))
        earlier[name] = age
    for name in (".unfinished-1", ".new", "mine"):  # what kills left, and the host's own folder
        (folder / name).mkdir()
        os.utime(folder / name, (0, 0))
    command, variables = invocation(unit("molscrabble-backup.service", root))
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    (folder / "mine").rmdir()
    kept = sorted(age for name, age in earlier.items() if (folder / name).exists())
    return done, kept, [path for path in folder.iterdir() if path.name not in earlier]


def test_the_nightly_backup_restores_and_old_ones_go(root, referee, tmp_path, molscrabble):
    table = Table(referee)
    saved = table.play()
    done, kept, (new,) = back_up(root, 1, 2, 3, 13.9, 14.1, 400)
    assert (done.returncode, done.stdout, kept) == (0, f"Saved {new}\n", [1, 2, 3, 13.9])
    table.play()
    assert molscrabble("restore", new).returncode == 0
    with Server(tmp_path / "data", workers=1) as table.api:
        assert table.view()["moves"] == saved["moves"]


@pytest.mark.parametrize("fault", ["damaged", "lost"])
def test_failing_backups_leave_the_last_good_ones(tmp_path, molscrabble, fault):
    data = tmp_path / "var/lib/molscrabble"
    if fault == "damaged":
        data.mkdir(parents=True)
        (data / "games.sqlite3").write_text("not a database" * 100)
    else:  # `molscrabble backup` is content with the lexicon alone
        assert molscrabble("lexicon", "ban", "H2O", data_dir=data).returncode == 0
    done, kept, new = back_up(tmp_path, 100, 101, 102, 103)
    assert done.returncode and "No backup was made" in done.stderr
    assert (kept, new) == ([100, 101, 102], [])
