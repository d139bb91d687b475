"""A lookup at PubChem ends in time, whatever holds it up, and leaves nothing behind."""

import socket
import sqlite3
import threading
import time
from contextlib import closing

import pytest
import requests

from cache.local.database import LocalCache
from cache.pubchem.deadline import MOST_AT_ONCE, within
from cache.pubchem.live import PubChemUnavailableError, ask_pubchem
from tests.cache.mock_pubchem import Compound, MockPubChem, Reply, Trickle
from tests.tables import eventually

HILL, OK = "C2H5BrOSe", b"HTTP/1.1 200 OK\r\n"
SECONDS, SLACK = 0.4, 5  # without the deadline, each of these takes from ten seconds to for ever


@pytest.fixture
def pubchem(monkeypatch):
    monkeypatch.setattr("cache.pubchem.pacing._SPACING", 0)
    with MockPubChem({904: Compound(HILL, "OCC[Se]Br", "a selenenyl bromide")}) as mock:
        yield mock
        mock.shutdown()


@pytest.fixture
def local(tmp_path):
    return LocalCache(tmp_path)


def threads():
    return [thread for thread in threading.enumerate() if thread.name == "pubchem"]


def given_up(address, local, seconds=SECONDS):
    began = time.monotonic()
    with pytest.raises(PubChemUnavailableError) as raised:
        ask_pubchem(HILL, address, local, seconds)
    assert time.monotonic() - began < seconds + SLACK
    return str(raised.value)


def cut_off(pubchem, address, local):
    """Asks until the mock has been reached, which on a loaded machine takes more time."""
    for seconds in (SECONDS, 3, 20):
        fault = given_up(address, local, seconds)
        if pubchem.seen:
            break
    assert pubchem.seen and "in time" in fault
    eventually(lambda: not (pubchem.trickling or threads()), SLACK)


@pytest.mark.parametrize(
    "start",
    [
        OK + b"Server: ",
        OK + b"Content-Length: 99999\r\n\r\n",
        OK + b'\r\n{"IdentifierList": {"CID": []}}',
        OK + b"Transfer-Encoding: chunked\r\n\r\n",
        b"HTTP/1.1 302 Found\r\nLocation: /else\r\n\r\n",
    ],
    ids=["headers", "body", "body without a length", "chunk size", "redirect"],
)
def test_a_trickle_is_cut_off_and_not_kept(pubchem, local, start):
    pubchem.trouble = {"": Trickle(start)}
    cut_off(pubchem, pubchem.url, local)
    pubchem.trouble = {}
    assert ask_pubchem(HILL, pubchem.url, local, 60)


def test_a_proxy_that_trickles_is_cut_off(pubchem, local, monkeypatch):
    monkeypatch.setenv("https_proxy", pubchem.url)
    monkeypatch.setenv("no_proxy", "localhost")
    pubchem.trouble = {"": Trickle(OK + b"Via: ")}
    cut_off(pubchem, pubchem.url.replace("http", "https"), local)


def test_a_mirror_whose_address_gets_quoted_is_cut_off_too(pubchem, local):
    pubchem.trouble = {"": Trickle(OK + b"\r\n")}
    cut_off(pubchem, f"{pubchem.url}/our mirror", local)


def test_all_requests_share_the_time(pubchem, local):
    pubchem.next_replies = [
        Reply(200, {"IdentifierList": {"CID": list(range(1, 401))}}, delay=0.15),
        *[Reply(200, {"PropertyTable": {"Properties": []}}, delay=0.15)] * 2,
    ]
    given_up(pubchem.url, local)


def test_a_silent_name_server_holds_up_no_lookup_and_few_threads(pubchem, local, monkeypatch):
    answers, find = threading.Event(), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda *asked: answers.wait(60) and find(*asked))
    try:
        given_up(pubchem.url, local)
        for _ in range(MOST_AT_ONCE + 5):
            with pytest.raises(requests.Timeout):
                within(lambda: 0.001, answers.wait)
        assert len(threads()) == MOST_AT_ONCE
    finally:
        answers.set()
    eventually(lambda: not threads())
    assert not pubchem.seen


@pytest.mark.parametrize("name", ["pubchem.sqlite3", "lexicon.sqlite3"])
def test_a_locked_file_is_not_waited_for(pubchem, local, name):
    ask_pubchem(HILL, pubchem.url, local, 60)
    with closing(sqlite3.connect(local.path.with_name(name))) as importer:
        importer.execute("BEGIN IMMEDIATE")
        given_up(pubchem.url, local)
    eventually(lambda: not threads())
