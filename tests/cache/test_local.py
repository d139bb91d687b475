import gzip

import pytest
from click.testing import CliRunner

from cache.local.layered import Lexicons
from cache.pubchem.bulk import BulkError, import_bulk
from service.cli import main
from tests.helpers import as_json, laid, look_up, play, tiles

FILES = {
    "CID-Mass.gz": "1\tC2H5IOTe\t1\t1\n2\tC2H5IOTe\t1\t1\n3\tC2H4IOTe-\t1\t1\n"
    "4\tC40H81At\t1\t1\nrubbish\n5\tC2H5AtO\t1\t1\n",
    "CID-SMILES.gz": "1\tCOC[Te]I\n2\tOCC[Te]I\n3\t[O-]CC[Te]I\n5\tCCO.[At]\n",
    "CID-Title.gz": "2\t2-Hydroxyethanetellurenyl iodide\n",
    "CID-PMID.gz": "2\t11\t1\n2\t12\t1\n",
}


@pytest.fixture
def lexicons(lexicon, tmp_path):
    return Lexicons(tmp_path, lexicon)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bulk").mkdir()
    for name, text in FILES.items():
        (tmp_path / "bulk" / name).write_bytes(gzip.compress(text.encode()))
    return tmp_path / "bulk"


@pytest.fixture
def command(tmp_path):
    return lambda *words: CliRunner().invoke(
        main, ["lexicon", *words], env={"MOLSCRABBLE_DATA_DIR": str(tmp_path)}
    )


def test_an_import_adds_records_best_known_first(lexicons, folder, command):
    before = lexicons.current().version
    assert (
        "Imported 2 records; 0 were there already. Left out 1 "
        in command("import", str(folder)).stdout
    )
    verdict = look_up(lexicons.current(), "C2H5IOTe")
    assert (verdict.valid, verdict.substance.cid, verdict.substance.evidence) == (
        False,
        2,
        "recorded",
    )
    assert verdict.lexicon != before
    assert "Imported 0 records; 2 were" in command("import", str(folder)).stdout
    assert lexicons.current().version == verdict.lexicon


def test_pubchemlite_is_read_by_column_name(lexicons, tmp_path):
    path = tmp_path / "PubChemLite_x.csv"
    path.write_bytes(
        '\ufeffCompoundName,SMILES,Identifier,MolecularFormula\r\n"1,2-thing",OCC[Te]I,7,C2H5IOTe\r\n'.encode()
    )
    assert import_bulk([path], lexicons.local, 15).imported == 1
    assert lexicons.current().entries("C2H5IOTe")[0].name == "1,2-thing"


def test_a_failed_import_changes_nothing(lexicons, folder, command, monkeypatch, tmp_path):
    command("ban", "NO")
    before, title = lexicons.current().version, folder / "CID-Title.gz"
    whole = title.read_bytes()
    title.write_bytes(whole[:-9])
    with pytest.raises(BulkError, match=r"CID-Title\.gz is damaged"):
        import_bulk([folder], lexicons.local, 15)
    title.write_bytes(whole)

    def interrupt(*_):  # after the rows have gone in, just before the commit
        raise KeyboardInterrupt

    monkeypatch.setattr(type(lexicons.local), "_renew_digest", interrupt)
    with pytest.raises(KeyboardInterrupt):
        import_bulk([folder], lexicons.local, 15)
    assert lexicons.current().version == before and lexicons.local.records("C2H5IOTe") == []
    assert not list(tmp_path.glob("import-*"))


def test_an_import_names_what_it_lacks(folder, command):
    assert (
        "needs both CID-Mass and CID-SMILES"
        in command("import", str(folder / "CID-Mass.gz")).stderr
    )


def test_allowing_and_banning(lexicons, command):
    original = lexicons.current().version
    assert command("ban", "CO", "--note", "Too easy.").exit_code == 0
    for verdict in (play(lexicons.current(), "CO"), play(lexicons.current(), "OC", "theory")):
        assert (verdict.valid, verdict.reason.code) == (False, "house_banned")
        assert "Too easy." in verdict.reason.message and verdict.lexicon != original
    for text in ("FeI3", "KCl2", "BrK", "CH3^+"):
        assert command("allow", text, "--note", "In our book.").exit_code == 0
        verdict = look_up(lexicons.current(), text)
        assert (
            verdict.valid
            and verdict.house_ruling.allowed
            and "In our book." in verdict.reason.message
        )
        assert sum(atom.charge for atom in verdict.structure.atoms) == verdict.charge
    assert not look_up(lexicons.current(), "KCl2").structure.real
    assert len(command("rulings").stdout.splitlines()) == 5
    for text in ("CO", "FeI3", "KCl2", "KBr", "CH3+"):
        assert command("unrule", text).exit_code == 0
    assert lexicons.current().version == original and command("unrule", "CO").exit_code == 1
    assert command("allow", "Qq").exit_code == 2


def test_a_running_service_follows_a_ruling(make_client, command):
    client, ask = make_client(), {"board": as_json(laid("7,7 > K Cl")), "rack": ["Cl"]}
    assert not client.post("/v1/verdicts", json={"tiles": tiles("KCl2")}).json["valid"]
    before = client.post("/v1/hints", json=ask).json["plays"]
    command("allow", "KCl2")
    verdict = client.post("/v1/verdicts", json={"tiles": tiles("KCl2")}).json
    assert verdict["valid"] and client.get(verdict["structure"]["sketch"]).status_code == 200
    assert len(client.post("/v1/hints", json=ask).json["plays"]) == len(before) + 1


def test_a_damaged_cache_stops_only_what_needs_it(make_client, command, tmp_path):
    command("ban", "NO")
    path = tmp_path / "lexicon.sqlite3"
    good = path.read_bytes()
    path.write_bytes(b"rubbish" * 999)
    client = make_client()
    assert client.get("/v1/formulas/H2O").json["valid"]
    assert (client.get("/readyz").status_code, client.get("/readyz").json["code"]) == (
        503,
        "cache_unavailable",
    )
    assert command("rulings").exit_code == 2
    path.write_bytes(good)
    assert (
        client.get("/readyz").status_code == 200 and not client.get("/v1/formulas/NO").json["valid"]
    )
