from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.cache.mock_pubchem import MockPubChem, fault
from tests.helpers import tiles
from tests.serving import Server, free_port

COMPOUNDS = {
    901: ("C2H5BrOSe", "[Se].CCOBr", "a mixture", 900, True),
    902: ("C2H5BrOSe", "[2H]C(O)C[Se]Br", "an isotopologue", 800, True),
    903: ("C2H5BrOSe", "COC[Se]Br", "SCHEMBL903", 1, False),
    904: ("C2H5BrOSe", "OCC[Se]Br", "2-Hydroxyethaneselenenyl bromide", 7, True),
    905: ("C2H5IOTe", "OCC[Te]I", "2-Hydroxyethanetellurenyl iodide", 0, False),
}
PATH = "/v1/formulas/C2H5BrOSe"


@pytest.fixture
def pubchem():
    with MockPubChem(COMPOUNDS) as mock:
        yield mock
        mock.shutdown()


@pytest.fixture
def online(make_client, pubchem, monkeypatch):
    monkeypatch.setattr("cache.pubchem._SPACING", 0)
    return make_client(pubchem=True, pubchem_url=pubchem.url, pubchem_timeout=2)


def test_a_miss_is_weighed_and_stored(online, pubchem, make_client):
    before = online.get("/healthz").json["lexicon"]
    verdict = online.get(PATH).json
    assert (verdict["status"], verdict["pubchem"]) == ("known", "found")
    assert verdict["substance"]["cid"] == 904 and verdict["lexicon"] != before
    asked = len(pubchem.seen)
    offline = make_client().post("/v1/verdicts", json={"tiles": tiles("HOCH2CH2SeBr")}).json
    assert offline["substance"]["name"] == "2-hydroxyethaneselenenyl bromide" and offline["valid"]
    assert online.get(PATH).json["valid"] and len(pubchem.seen) == asked


def test_a_bare_record_is_not_enough(online):
    verdict = online.get("/v1/formulas/C2H5IOTe").json
    assert (verdict["valid"], verdict["substance"]["evidence"]) == (False, "recorded")
    assert online.get("/v1/formulas/C2H5IOTe").json["lexicon"] == verdict["lexicon"]


def test_not_found_is_remembered(online, pubchem):
    for _ in range(2):
        assert online.get("/v1/formulas/C2H5AtO").json["pubchem"] == "absent"
    assert len(pubchem.seen) == 1


def test_only_a_lookup_that_misses_asks(online, pubchem, make_client):
    online.get("/v1/formulas/H2O")
    online.get("/v1/formulas/CH2")
    online.post("/v1/verdicts", json={"tiles": tiles("C2H5BrOSe")})
    make_client(pubchem_url=pubchem.url).get(PATH)
    assert pubchem.seen == []


@pytest.mark.parametrize("stage", ["fastformula", "property", "pug_view"])
@pytest.mark.parametrize(
    "trouble",
    [
        (503, fault("PUGREST.ServerBusy"), 0),
        (404, "<html>proxy</html>", 0),
        (200, "<html>sign in</html>", 0),
        (200, {"odd": 1}, 0),
        (429, "", 0),
    ],
)
def test_an_outage_is_never_stored(online, pubchem, stage, trouble):
    pubchem.trouble = {stage: trouble}
    reply = online.get(PATH)
    assert (reply.json["pubchem"], reply.json["substance"]) == ("unavailable", None)
    assert reply.headers["Cache-Control"] == "no-store"
    pubchem.trouble = {}
    assert online.get(PATH).json["status"] == "known"


def test_a_slow_or_absent_pubchem_is_given_up_on(make_client, pubchem):
    pubchem.trouble = {"fastformula": (404, fault("PUGREST.NotFound"), 1.5)}
    slow = make_client(pubchem=True, pubchem_url=pubchem.url, pubchem_timeout=0.5)
    assert "in time" in slow.get(PATH).json["notice"]
    absent = make_client(pubchem=True, pubchem_url=f"http://127.0.0.1:{free_port()}")
    assert "could not be reached" in absent.get(PATH).json["notice"]


def test_the_rate_holds_across_workers(pubchem, tmp_path):
    with Server(
        tmp_path / "data", pubchem="on", pubchem_url=pubchem.url, pubchem_timeout=20
    ) as server:
        paths = [f"/v1/formulas/C{n}At2" for n in range(1, 13)]
        with ThreadPoolExecutor(12) as pool:
            assert {reply.json()["pubchem"] for reply in pool.map(server.get, paths)} == {"absent"}
    times = sorted(at for at, _ in pubchem.seen)
    assert len(times) == 12 and times[-1] - times[0] >= 11 / 5


def test_sync(pubchem, tmp_path):
    def sync(*formulas):
        env = {"MOLSCRABBLE_DATA_DIR": str(tmp_path), "MOLSCRABBLE_PUBCHEM_URL": pubchem.url}
        return CliRunner().invoke(main, ["lexicon", "sync", *formulas], env=env)

    done = sync("C2H5BrOSe", "H2O", "C2H5AtO")
    assert done.exit_code == 0
    assert [line.split()[1] for line in done.stdout.splitlines()] == ["found.", "not", "absent."]
    pubchem.trouble = {"": (503, "", 0)}
    assert sync("C2H5IOTe").exit_code == 1
