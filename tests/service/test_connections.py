"""Slow, broken, unfinished and forwarded requests, under each web server."""

import json
import re
import select
import socket
import struct
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest

from service.http.connections import ANSWERING, MOST_READ, MOST_UNFINISHED
from tests.serving import SERVERS, WINDOWS, Server
from tests.tables import Table, body, refused

POST = "POST /v1/verdicts HTTP/1.1\r\nHost: a\r\n"
CHUNKED = f"{POST}Transfer-Encoding: chunked\r\n\r\n"
PAGE = "https://school.example"
OWN = f"Origin: {PAGE}\r\nX-Request-Id: mine\r\n"
HALVES = {
    "line": "GET /hea",
    "head": f"{POST}Content-Le",
    "body": f"{POST}Content-Length: 99\r\n\r\n{{",
    "chunk": f"{CHUNKED}20\r\n{{",
    "unwanted body": "GET /healthz HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n",
}


@pytest.fixture(scope="module", params=SERVERS)
def patient(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("patient")
    with pytest.MonkeyPatch.context() as patch:  # as hosting platforms set them, or worse
        patch.setenv("FORWARDED_ALLOW_IPS", "*,proxy.example")
        patch.setenv("GUNICORN_CMD_ARGS", "--forwarded-allow-ips=* --header-map=dangerous")
        server = Server(folder, workers=1, server=request.param, request_timeout=600)
    with server as running:
        yield running
    assert '"error"' not in running.log.read_text()


@pytest.fixture(scope="module", params=SERVERS)
def hasty(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hasty")
    behind = {"proxies": 2, "cors_origins": PAGE}
    with Server(folder, workers=1, server=request.param, request_timeout=0.5, **behind) as running:
        yield running


@pytest.fixture
def many_files():
    if not WINDOWS:
        resource = pytest.importorskip("resource")
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))


def begin(server, text):
    client = socket.create_connection(("127.0.0.1", server.port), 60)
    client.sendall(text.encode())
    return client


def problem(client, **headers):
    with HTTPResponse(client) as reply:
        reply.begin()
        assert reply.headers["Content-Type"] == "application/problem+json"
        usual = {"X_Content_Type_Options": "nosniff", "Cache_Control": "no-store"}
        for name, value in (usual | headers).items():
            assert reply.headers.get_all(name.replace("_", "-")) == [value]
        assert reply.headers["X-Request-Id"] and reply.headers["Date"]
        found = json.load(reply)
    assert found["status"] == reply.status
    return found


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("nonsense\r\n\r\n", 400, "line"),
        (f"{POST}Bad Name: 1\r\n\r\n", 400, "header"),
        (f"{POST}Content-Length: -1\r\n\r\n", 400, "content-length"),
        (f"GET /{'H' * 17_000} HTTP/1.1\r\n\r\n", 414, "line"),
        (f"{POST}Expect: more\r\n\r\n", 417, "expect"),
        (f"{POST}Cookie: {'a' * 9000}\r\n\r\n", 431, "header"),
        (f"{POST}Transfer-Encoding: other\r\n\r\n", 400, "transfer"),
        (f"{POST}Content-Length: {'9' * 5000}\r\n\r\n", 400, "content-length"),
        (f"{POST}Host: b\r\n\r\n", 400, "host"),
        ("GET / HTTP/1.1\r\nHost: a b\r\n\r\n", 400, "host"),
        ("GET / HTTP/2.0\r\n\r\n", 400, "version"),
        ("GET http://[/ HTTP/1.1\r\n\r\n", 400, ""),
        (POST + "".join(f"A-{n}: 1\r\n" for n in range(101)) + "\r\n", 431, "header"),
        (f"{CHUNKED}zz\r\n{{}}\r\n0\r\n\r\n", 400, "chunk size"),
        (f"{CHUNKED}2\r\n{{}}xx0\r\n\r\n", 400, "chunk"),
        (f"{CHUNKED}2;\x01\r\n{{}}\r\n0\r\n\r\n", 400, "chunk extension"),
    ],
    ids=lambda value: str(value)[-16:].encode("unicode_escape").decode(),
)
def test_a_broken_request_gets_a_problem(patient, text, status, words):
    with begin(patient, text) as client:
        found = problem(client, Access_Control_Allow_Origin="*")
    assert (found["status"], found["code"]) == (status, "bad_request")
    assert words in found["detail"].lower()


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (f"{POST}{OWN}Bad Name: 1\r\n\r\n", 400),
        (f"{POST}{OWN}Content-Length: 9\r\n\r\n", 408),
        (f"{POST}{OWN}Content-Length: {1 << 30}\r\n\r\n", 413),
        (f"GET /{'H' * 40_000} HTTP/1.1\r\n{OWN}\r\n", 414),
        (f"{POST}Expect: more\r\n{OWN}\r\n", 417),
        (f"{POST}Cookie: {'a' * 9000}\r\n{OWN}\r\n", 431),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_a_page_of_an_allowed_origin_can_read_a_refusal(hasty, text, status):
    with begin(hasty, text) as client:
        found = problem(client, Access_Control_Allow_Origin=PAGE, X_Request_Id="mine")
    assert found["status"] == status
    records = map(json.loads, re.findall('{.*"mine".*"status".*}', hasty.log.read_text()))
    assert status in [record["status"] for record in records]


def test_a_line_without_end_is_too_long(patient):
    over = 3 if patient.settings["server"] == "gunicorn" else 0  # no more, or Windows would reset
    with begin(patient, "GET /".ljust(MOST_READ + over, "H")) as client:
        assert problem(client)["status"] == 414


def test_another_origin_is_not_allowed_by_a_refusal(hasty):
    with begin(hasty, f"{POST}Origin: https://else.example\r\nA B: 1\r\n\r\n") as client:
        assert b"Allow-Origin" not in client.recv(4096)


def test_no_answer_to_a_head_has_a_body(patient):
    for path, more in ((f"{Table(patient).path}/events", ""), ("/", "Bad Name: 1\r\n")):
        ask = f"HEAD {path} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n{more}\r\n"
        with begin(patient, ask) as client, client.makefile("rb") as reply:
            assert reply.read().partition(b"\r\n\r\n")[1:] == (b"\r\n\r\n", b"")


def seen_as(server, headers):
    """The start of the server's links, and the client's address in its log."""
    table = {"kind": "online", "players": [{"name": "Ada"}, {"open": True}]}
    reply = server.post("/v1/games", json=table, headers=headers)
    [line] = re.findall(f".*{reply.headers['X-Request-Id']}.*", server.log.read_text())
    return body(reply, 201)["invitation"].partition("/#")[0], json.loads(line)["client"]


FORWARDED = {
    "X-Forwarded-For": "192.0.2.9, 192.0.2.1, 192.0.2.2",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "school.example",
    "X-Forwarded-Prefix": "/lab",
}
UNDOCUMENTED = {
    "X-Forwarded-Ssl": "on",
    "X-Forwarded-Protocol": "ssl",
    "X-Forwarded-Port": "81",
    "X-Real-Ip": "192.0.2.3",
    "Forwarded": "for=192.0.2.3;proto=https;host=else.example",
    "SCRIPT_NAME": "/v1",
    "PATH_INFO": "/else",
    **{name.replace("-", "_"): value for name, value in FORWARDED.items()},
}


def test_without_proxies_no_forwarded_header_is_believed(patient):
    for headers in (FORWARDED, UNDOCUMENTED, UNDOCUMENTED | {"X-Forwarded-Proto": "http"}):
        assert seen_as(patient, headers) == (patient.url, "127.0.0.1")


def test_behind_two_proxies_only_the_documented_headers_are_believed(hasty):
    assert seen_as(hasty, UNDOCUMENTED) == (hasty.url, "127.0.0.1")
    assert seen_as(hasty, UNDOCUMENTED | FORWARDED) == (f"{PAGE}/lab", "192.0.2.1")


def test_links_keep_a_host_with_an_underscore(patient):
    assert seen_as(patient, {"Host": "lab_pc:8000"})[0] == "http://lab_pc:8000"


@pytest.mark.parametrize("half", HALVES)
def test_a_request_that_is_cut_short_is_named(patient, half):
    with begin(patient, HALVES[half]) as client:
        client.shutdown(socket.SHUT_WR)
        assert "before the whole request" in problem(client)["detail"]


def test_a_reset_is_no_failure_of_the_server(patient):
    for text in HALVES.values():
        with begin(patient, text) as client:
            assert patient.get("/healthz").ok  # by now it is waiting for the rest
            linger = struct.pack("hh" if WINDOWS else "ii", 1, 0)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    assert 'status="500"' not in patient.get("/metrics").text
    assert '"error"' not in patient.log.read_text()


def test_bodies_in_chunks_and_over_the_limit(patient):
    assert body(patient.post("/v1/verdicts", data=iter([b'{"tiles": ["O",', b'"O"]}'])))["valid"]
    large = b" " * (1 << 20) + b"{}"
    for data in (large, iter([large])):
        assert refused(patient.post("/v1/verdicts", data=data)) == (413, "body_too_large")
    with begin(patient, f"{POST}Content-Length: {1 << 30}\r\n\r\n") as client:
        assert problem(client)["code"] == "body_too_large"


@pytest.mark.parametrize("half", HALVES)
def test_a_half_sent_request_is_closed(hasty, half):
    with begin(hasty, HALVES[half]) as client:
        found = problem(client)
        assert (found["status"], found["code"]) == (408, "request_timeout")
        assert "0.5 seconds" in found["detail"] and client.recv(1) == b""


def test_a_trickle_does_not_renew_the_time(hasty):
    with begin(hasty, f"{POST}Cookie: ") as client, suppress(ConnectionError):
        for _ in range(600):
            if select.select([client], [], [], 0.1)[0]:
                break
            client.sendall(b"a")
        else:
            pytest.fail("it is still open")


def test_a_request_that_came_too_late_is_not_acted_on(hasty):
    table = Table(hasty)
    before = table.mover()
    token = table.tokens[before["turn"]]
    move = json.dumps({"type": "pass", "version": before["version"]})
    head = f"POST {table.path}/moves HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n"
    with begin(hasty, f"{head}Content-Length: {len(move) + 1}\r\n\r\n{move}") as client:
        assert problem(client)["status"] == 408
    with begin(hasty, f"{head}Content-Length: {len(move)}\r\n\r\n{move}") as client:
        assert client.recv(12).endswith(b"200")  # a second pass at that version would get a 409


def test_each_request_of_a_connection_has_its_own_time(hasty):
    ask = "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
    with begin(hasty, ask) as client:
        for following in (ask, HALVES["line"]):
            with HTTPResponse(client) as reply:
                reply.begin()
                assert json.load(reply)["status"] == "ok"
            with begin(hasty, HALVES["line"]) as other:
                assert problem(other)["status"] == 408  # so the time for a request has passed
            client.sendall(following.encode())
        assert problem(client)["status"] == 408


def test_a_stream_outlives_the_time_for_a_request(hasty):
    table = Table(hasty)
    with begin(hasty, f"GET {table.path}/events HTTP/1.1\r\nHost: a\r\n\r\n") as stream:
        with begin(hasty, HALVES["line"]) as later:
            assert problem(later)["status"] == 408
        version = table.move("pass")["version"]
        with stream.makefile("rb") as lines:
            assert f"id: {version}\n".encode() in lines


def test_half_sent_requests_never_take_the_last_place(patient, many_files):
    texts = ["", *HALVES.values()]
    with ExitStack() as stack:
        oldest = stack.enter_context(begin(patient, HALVES["body"]))
        for number in range(ANSWERING + MOST_UNFINISHED + 100):
            stack.enter_context(begin(patient, texts[number % len(texts)]))
        assert patient.get("/healthz").ok
        assert problem(oldest)["code"] == "request_timeout"


def test_more_streams_than_windows_can_select(patient, many_files):
    table = Table(patient)
    with ExitStack() as stack:
        ask, streams = f"GET {table.path}/events HTTP/1.1\r\nHost: a\r\n\r\n", []
        for _ in range(600):
            client = stack.enter_context(begin(patient, ask))
            streams.append(stack.enter_context(client.makefile("rb")))
            assert b" 200 " in streams[-1].readline()
        version = table.move("pass")["version"]
        assert all(f"id: {version}\n".encode() in stream for stream in streams)
