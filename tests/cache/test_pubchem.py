import re
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from cache.local.database import LocalCache
from cache.pubchem.live import ask_pubchem
from service.cli import main
from tests.cache.mock_pubchem import Compound, MockPubChem, Reply, fault
from tests.helpers import tiles
from tests.serving import Server, free_port

MELTS = {"Melting Point": ["41-43 °C"]}
COMPOUNDS = {
    901: Compound("C2H5BrOSe", "[Se].CCOBr", "a mixture", 900, MELTS),
    902: Compound("C2H5BrOSe", "[2H]C(O)C[Se]Br", "an isotopologue", 800, MELTS),
    903: Compound("C2H5BrOSe", "COC[Se]Br", "SCHEMBL903", 1),
    904: Compound("C2H5BrOSe", "OCC[Se]Br", "2-Hydroxyethaneselenenyl bromide", 7, MELTS),
    905: Compound("C2H5IOTe", "OCC[Te]I", "2-Hydroxyethanetellurenyl iodide"),
    906: Compound("C2H5BrOSe+", "OCC[Se+]Br", "a cation", 700, MELTS),
}
PATH = "/v1/formulas/C2H5BrOSe"
START = 1_800_000_000
BUSY = fault("PUGREST.ServerBusy")


@pytest.fixture
def pubchem():
    with MockPubChem(dict(COMPOUNDS)) as mock:
        yield mock
        mock.shutdown()


@pytest.fixture
def clock(monkeypatch):
    """Sleeping moves the client's time on at once."""
    clock = SimpleNamespace(slept=0)
    clock.sleep = lambda seconds: setattr(clock, "slept", clock.slept + seconds)
    clock.time = clock.monotonic = lambda: START + clock.slept
    for module in ("pacing", "live"):
        monkeypatch.setattr(f"cache.pubchem.{module}.time", clock)
    return clock


@pytest.fixture
def online(make_client, pubchem, clock):
    return make_client(pubchem=True, pubchem_url=pubchem.url)


@pytest.fixture
def sync(pubchem, clock, tmp_path):
    env = {"MOLSCRABBLE_DATA_DIR": str(tmp_path), "MOLSCRABBLE_PUBCHEM_URL": pubchem.url}
    return lambda *formulas: CliRunner().invoke(main, ["lexicon", "sync", *formulas], env=env)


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
        Reply(503, BUSY),
        Reply(404, "<html>proxy</html>"),
        Reply(200, "<html>sign in</html>"),
        Reply(200, {"odd": 1}),
        Reply(429, ""),
        Reply(500, fault("PUGREST.ServerError")),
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
    pubchem.trouble = {"fastformula": Reply(404, fault("PUGREST.NotFound"), delay=1.5)}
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


def test_sync(pubchem, sync):
    done = sync("C2H5BrOSe", "H2O", "C2H5AtO")
    assert done.exit_code == 0
    assert [line.split()[1] for line in done.stdout.splitlines()] == ["found.", "not", "absent."]
    pubchem.trouble = {"": Reply(503, "")}
    assert sync("C2H5IOTe").exit_code == 1


def test_words_and_estimates_are_no_evidence(online, pubchem):
    said = {"Melting Point": ["Not applicable", "88 °C (est)"], "Boiling Point": ["Decomposes"]}
    pubchem.compounds[904] = COMPOUNDS[904]._replace(properties=said)
    verdict = online.get(PATH).json
    assert (verdict["valid"], verdict["substance"]["evidence"]) == (False, "recorded")


@pytest.mark.parametrize(
    ("typed", "hill", "smiles", "title", "outcome"),
    [
        ("AlB", "AlB", "B#[Al]", "Aluminium boride", "absent"),
        ("H2SeSn", "H2SeSn", "[Se]=[SnH2]", "Tin selenide", "absent"),
        ("Si2H6Te", "H6Si2Te", "[SiH3][SiH2][TeH]", "Disilicon telluride", "absent"),
        ("N4H4O4", "H4N4O4", "[NH4+].[N-]([N+](=O)[O-])[N+](=O)[O-]", "Dinitramide", "absent"),
        ("TeBrI", "BrITe", "Br[Te]I", "Tellurium bromide iodide", "found"),
        ("C2H5AtO", "C2H5AtO", "OCC[At]", "SCHEMBL77", "found"),
    ],
)
def test_a_measurement_does_not_excuse_a_failed_check(
    online, pubchem, typed, hill, smiles, title, outcome
):
    pubchem.compounds[1] = Compound(hill, smiles, title, 5, MELTS)
    verdict = online.get(f"/v1/formulas/{typed}").json
    assert (verdict["valid"], verdict["pubchem"]) == (False, outcome)


def test_a_salt_held_as_an_acid_and_a_base_is_found(online, pubchem):
    pubchem.compounds[1] = Compound("CH6INO3", "CN.OI(=O)=O", "iodic acid;methanamine", 5, MELTS)
    verdict = online.get("/v1/formulas/CH3NH3IO3").json
    assert (verdict["status"], verdict["pubchem"]) == ("known", "found")
    assert verdict["substance"]["name"] == "methylammonium iodate"


def test_a_substance_is_stored_once(pubchem, clock, tmp_path):
    pubchem.compounds[903] = COMPOUNDS[904]._replace(title="Hydroxyethylselenium bromide", fame=1)
    found = ask_pubchem("C2H5BrOSe", pubchem.url, LocalCache(tmp_path / "other"), 8)
    assert [entry.cid for entry in found] == [904]


def lights(count="Green", time="Green", service="Green"):
    parts = {"Request Count": count, "Request Time": time, "Service": service}
    return {"X-Throttling-Control": ", ".join(f"{k} status: {v} (60%)" for k, v in parts.items())}


@pytest.mark.parametrize(
    ("reply", "pause"),
    [
        (Reply(503, BUSY, {"Retry-After": "30"}), 30),
        (Reply(429, "", {"Retry-After": formatdate(START + 90, usegmt=True)}), 90),
        (Reply(503, "<html>", {"Retry-After": "9" * 400}), 24 * 3600),
        (Reply(503, BUSY, lights(count="Black")), 60),
        (Reply(404, fault("PUGREST.NotFound"), lights(time="Red")), 5),
        (Reply(404, fault("PUGREST.NotFound"), lights(service="Black")), 60),
    ],
)
def test_a_pause_holds_for_every_worker_and_no_lookup_waits_for_it(
    online, make_client, pubchem, clock, reply, pause
):
    pubchem.trouble = {"": reply}
    online.get("/v1/formulas/C2H5AtO")
    pubchem.trouble = {}
    other = make_client(pubchem=True, pubchem_url=pubchem.url)
    assert "PubChem is busy" in other.get(PATH).json["notice"] and clock.slept == 0
    clock.sleep(pause - 3)
    assert other.get(PATH).json["pubchem"] == "unavailable" and len(pubchem.seen) == 1
    clock.sleep(3)
    assert other.get(PATH).json["valid"]


@pytest.mark.parametrize(
    ("headers", "gap"),
    [
        (lights(), 0.25),
        (lights(service="Yellow"), 0.25),
        (lights(count="Yellow"), 0.5),
        ({"X-Throttling-Control": "?", "Retry-After": "soon"}, 0.25),
    ],
)
def test_a_yellow_light_slows_the_requests(online, pubchem, clock, headers, gap):
    pubchem.headers = headers
    assert online.get(PATH).json["valid"]
    assert clock.slept == gap * (len(pubchem.seen) - 1)


def test_refusals_in_a_row_double_the_pause_and_an_answer_resets_it(online, pubchem, clock):
    def refused():
        pubchem.trouble = {"": Reply(503, BUSY)}
        seconds = int(re.search(r"(\d+) s\.", online.get(PATH).json["notice"])[1])
        clock.sleep(seconds)
        pubchem.trouble = {}
        return seconds

    assert [refused() for _ in range(5)] == [1, 2, 4, 8, 16]
    assert online.get("/v1/formulas/C2H5AtO").json["pubchem"] == "absent"
    assert refused() == 1


def test_a_clock_that_is_put_back_ends_the_pause(online, pubchem, clock):
    pubchem.trouble = {"": Reply(503, BUSY, {"Retry-After": "30"})}
    online.get(PATH)
    pubchem.trouble, clock.slept = {}, -7200
    assert online.get(PATH).json["valid"]


def test_sync_waits_and_asks_again(pubchem, sync, clock):
    pubchem.next_replies = [Reply(503, BUSY, {"Retry-After": "20"})] * 2
    done = sync("C2H5BrOSe")
    assert done.exit_code == 0 and "(isolated)" in done.stdout and clock.slept >= 40


def test_sync_gives_up_on_a_long_pause(pubchem, sync, clock):
    pubchem.trouble = {"": Reply(503, BUSY, {"Retry-After": "3600"})}
    done = sync(*(f"C{n}At2" for n in range(1, 9)))
    assert (done.exit_code, len(pubchem.seen), clock.slept) == (1, 1, 0)
    assert "60 min" in done.stdout and "Run this again later" in done.stderr
