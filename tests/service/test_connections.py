"""Slow, broken and unfinished requests, under each web server."""

import json
import select
import socket
import struct
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest

from service.http.connections import ANSWERING, MOST_UNFINISHED
from tests.serving import SERVERS, WINDOWS, Server
from tests.tables import Table, body, refused

POST = "POST /v1/verdicts HTTP/1.1\r\nHost: a\r\n"
CHUNKED = f"{POST}Transfer-Encoding: chunked\r\n\r\n"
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
    with Server(folder, workers=1, server=request.param, request_timeout=600) as running:
        yield running
    assert '"error"' not in running.log.read_text()


@pytest.fixture(scope="module", params=SERVERS)
def hasty(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hasty")
    with Server(folder, workers=1, server=request.param, request_timeout=0.5) as running:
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


def problem(client):
    with HTTPResponse(client) as reply:
        reply.begin()
        assert reply.headers["Content-Type"] == "application/problem+json"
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
        (f"{POST}Transfer-Encoding: other\r\n\r\n", 501, "transfer"),
        (f"{CHUNKED}zz\r\n{{}}\r\n0\r\n\r\n", 400, "chunk size"),
        (f"{CHUNKED}2\r\n{{}}xx0\r\n\r\n", 400, "chunk"),
        (f"{CHUNKED}2;\x01\r\n{{}}\r\n0\r\n\r\n", 400, "chunk extension"),
    ],
    ids=lambda value: str(value)[-16:].encode("unicode_escape").decode(),
)
def test_a_broken_request_gets_a_problem(patient, text, status, words):
    with begin(patient, text) as client:
        found = problem(client)
    assert (found["status"], found["code"]) == (status, "bad_request")
    assert words in found["detail"].lower()


def test_a_script_name_header_is_refused_or_ignored(patient):
    reply = patient.get("/healthz", headers={"SCRIPT_NAME": "/elsewhere"})
    if patient.settings["server"] == "gunicorn":
        assert refused(reply) == (400, "bad_request") and "SCRIPT_NAME" in reply.json()["detail"]
    else:
        assert reply.ok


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
