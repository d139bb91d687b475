"""compose.yaml, read by Compose, and its proxy in a real nginx. All on loopback."""

import json
import re
import shutil
import socket
import socketserver
import struct
import subprocess
import sys
import textwrap
import threading
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from service.http.connections import STOP_SECONDS
from service.settings import read_settings
from tests.needs import need
from tests.serving import Server, free_port
from tests.tables import Table, body, eventually, next_version, refused

COMPOSE = Path(__file__).parents[2] / "compose.yaml"
MAIN = """daemon off; master_process off; pid pid; events {}
http { access_log log; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
uwsgi_temp_path t; scgi_temp_path t; include proxy.conf; }"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")


def compose_reads(text, **variables):
    """Runs `docker-compose config`, which needs no Docker engine."""
    program = shutil.which("docker-compose")
    version = program and subprocess.check_output([program, "version", "--short"], text=True)
    numbers = tuple(map(int, re.findall(r"\d+", version or "")))  # conda-forge's build has none
    need(program and (not numbers or numbers >= (2, 23, 1)), "docker-compose 2.23.1 or later")
    command = [program, "--project-name", "test", "--file", "-", "config", "--format", "json"]
    return subprocess.run(command, input=text, env=variables, capture_output=True, text=True)


def test_compose_accepts_the_file_and_it_suits_the_image():
    done = compose_reads(COMPOSE.read_text(), POSTGRES_PASSWORD="chosen")
    assert (done.returncode, done.stderr) == (0, "")
    referee = json.loads(done.stdout)["services"]["referee"]
    assert read_settings(referee["environment"]).proxies == 1
    assert int(referee["stop_grace_period"].removesuffix("s")) > STOP_SECONDS
    # Only a named volume takes its owner from the image's folder.
    ((kind, folder),) = [(volume["type"], volume["target"]) for volume in referee["volumes"]]
    image = COMPOSE.with_name("Dockerfile").read_text()
    assert kind == "volume" and f"MOLSCRABBLE_DATA_DIR={folder}" in image


@pytest.mark.parametrize(
    ("right", "wrong"), [("restart:", "restrat:"), ("source: proxy", "source: missing")]
)
def test_compose_would_notice_a_broken_file(right, wrong):
    done = compose_reads(COMPOSE.read_text().replace(right, wrong), POSTGRES_PASSWORD="chosen")
    assert done.returncode and wrong.split()[-1].strip(":") in done.stderr


def test_compose_asks_for_a_password():
    done = compose_reads(COMPOSE.read_text())
    assert done.returncode and "choose a password" in done.stderr


class Names(socketserver.BaseRequestHandler):
    """A stand-in for Docker's DNS."""

    def handle(self):
        (query, line), addresses = self.request, self.server.addresses
        head = query[:2] + struct.pack("!5H", 0x8180, 1, len(addresses), 0, 0) + query[12:]
        record = struct.pack("!HHHIH", 0xC00C, 1, 1, 600, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in addresses)
        line.sendto(head + answers, self.client_address)


@pytest.fixture
def proxy(tmp_path):
    nginx = need(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    with (
        Server(tmp_path / "data", workers=1, proxies=1) as server,
        socketserver.UDPServer(("127.0.0.1", 0), Names) as names,
    ):
        server.names, names.addresses, port = names, ["127.0.0.1"], free_port()
        threading.Thread(target=names.serve_forever).start()
        config = textwrap.dedent(COMPOSE.read_text().split("content: |\n")[1].split("\n\n")[0])
        for docker, here in {
            "$$": "$",
            "listen 80": f"listen 127.0.0.1:{port}",
            "127.0.0.11": f"127.0.0.1:{names.server_address[1]}",
            "referee:8000": f"referee:{server.port}",
        }.items():
            assert docker in config
            config = config.replace(docker, here)
        (tmp_path / "proxy.conf").write_text(config)
        (tmp_path / "main.conf").write_text(MAIN)
        with (tmp_path / "log").open("a") as log:
            command = [nginx, "-p", tmp_path, "-c", "main.conf", "-e", "stderr"]
            process = subprocess.Popen(command, stderr=log)
        try:
            server.url = f"http://127.0.0.1:{port}"
            eventually(lambda: process.poll() is not None or status(server) == 200)
            yield server
        finally:
            process.terminate()
            process.wait()
            names.shutdown()


def status(proxy):
    with suppress(requests.ConnectionError):
        return proxy.get("/healthz").status_code


def test_it_follows_the_replicas_as_they_move_and_logs_no_path(proxy, tmp_path):
    proxy.names.addresses = ["127.0.0.2"]  # where nothing listens
    eventually(lambda: status(proxy) == 503)
    assert refused(proxy.post("/v1/verdicts", json={})) == (503, "busy")
    proxy.names.addresses = ["127.0.0.2", "127.0.0.1"]
    eventually(lambda: status(proxy) == 200)
    assert all(proxy.post("/v1/verdicts", json={"tiles": ["O", "O"]}).ok for _ in range(10))
    assert "/v1/verdicts" not in (tmp_path / "log").read_text()


def test_it_passes_requests_on_and_refuses_with_problems(proxy):
    table = Table(proxy)
    with proxy.get(f"{table.path}/events", stream=True) as stream:
        assert next_version(stream.iter_lines(1)) == 1
    assert body(proxy.get("/v1/formulas/SO4%202-?variants=ions"))["valid"]
    assert body(proxy.post("/v1/verdicts", data=b'{"tiles": ["O", "O"]}'.ljust(1 << 20)))["valid"]
    for data in (b" " * (2 << 20), iter([b" " * (2 << 20)])):
        assert refused(proxy.post("/v1/verdicts", data=data)) == (413, "body_too_large")
    assert refused(proxy.get("/" + "H" * 17_000)) == (400, "bad_request")
    assert refused(proxy.get("/", headers={"Cookie": "a" * 17_000})) == (400, "bad_request")
    assert refused(requests.request("TRACE", proxy.url, timeout=30)) == (400, "bad_request")
