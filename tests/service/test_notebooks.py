import csv
import io
import shutil
import subprocess

import pytest
from rdkit import Chem

from chem.core import grammar
from chem.core.structure import read_graph
from tests.needs import need
from tests.tables import Table, body

MARKUP = "<img src=x onerror=alert(1)>"
ITEMS = [
    {"tiles": ["Na", "O", "Cl"], "player": "=1+1", "points": 7},
    {"tiles": ["Na", "Cl", "O"], "player": "Ben"},
    {"tiles": [*"SHHHH"], "mode": "theory", "player": MARKUP},
    {"tiles": [*"CHH"], "player": "$$$$"},
]


@pytest.fixture
def render(client):
    return lambda form: client.post(
        f"/v1/notebooks/render?format={form}", json={"items": ITEMS, "title": MARKUP}
    )


def test_each_species_appears_once_under_its_first_maker(render):
    entries = body(render("json"))["entries"]
    assert [(e["verdict"]["status"], e["player"], e["times"]) for e in entries] == [
        ("known", "=1+1", 2),
        ("hypothetical", MARKUP, 1),
        ("rejected", "$$$$", 1),
    ]


def test_html_is_self_contained_and_keeps_text_as_text(render):
    page = render("html").text
    assert page.count("<svg") == 2 and "sodium hypochlorite" in page
    assert "&lt;img src=x" in page and not any(tag in page for tag in ("<img", "<script", "<link"))


def test_csv_runs_no_formula(render):
    rows = list(csv.DictReader(io.StringIO(render("csv").data.decode("utf-8-sig"))))
    assert [(row["player"], row["points"]) for row in rows] == [
        ("'=1+1", "7"),
        (MARKUP, ""),
        ("$$$$", ""),
    ]


def test_sdf_reads_back(render):
    molecules = list(
        Chem.ForwardSDMolSupplier(io.BytesIO(render("sdf").data), sanitize=False, removeHs=False)
    )
    assert [(m.GetNumAtoms(), m.GetProp("player").strip()) for m in molecules] == [
        (3, "=1+1"),
        (5, MARKUP),
        (0, "$$$$"),
    ]


AWKWARD = (
    *("K4[Fe(CN)6]", "[Cu(NH3)4]^2+", "Ni(CO)4", "Na3AlF6", "CuSO4·5H2O"),
    *("B2H6", "ClO2", "XeO4", "NO", "SiO2"),
)
WANTED = [(grammar.read(text.split("^")[0]).composition, 2 * text.count("+")) for text in AWKWARD]


def contents(smiles):
    graph = read_graph(smiles)
    return graph.composition, graph.charge


@pytest.fixture
def awkward(client):
    def text(form):
        items = [{"text": text} for text in AWKWARD]
        answer = client.post(f"/v1/notebooks/render?format={form}", json={"items": items})
        return answer.data.decode("utf-8-sig")

    return text("sdf"), [row["smiles"] for row in csv.DictReader(io.StringIO(text("csv")))]


def test_default_rdkit_reads_the_sdf_and_the_csv(awkward):
    sdf, smiles = awkward
    for molecules in (
        Chem.ForwardSDMolSupplier(io.BytesIO(sdf.encode())),
        map(Chem.MolFromSmiles, smiles),
    ):
        assert [contents(Chem.MolToSmiles(molecule)) for molecule in molecules] == WANTED


def test_open_babel_reads_the_sdf_and_the_csv(awkward):
    program, (sdf, smiles) = need(shutil.which("obabel"), "Open Babel"), awkward
    for form, text in (("sdf", sdf), ("smi", "\n".join(smiles))):
        command = [program, f"-i{form}", "-osmi"]
        read = subprocess.run(command, input=text, capture_output=True, encoding="utf-8").stdout
        assert [contents(line.split()[0]) for line in read.splitlines()] == WANTED


def test_a_games_notebook_has_only_what_stayed(client):
    table = Table(client, challenge="single")

    def entries():
        return body(client.get(f"{table.path}/notebook"))["entries"]

    mover = table.mover()
    table.play()
    assert entries() == []  # it would give the verdict away before the challenge
    scored = table.move("accept")["moves"][-2]["formulas"][0]
    (entry,) = entries()
    assert (entry["seat"], entry["points"], entry["verdict"]["display"]) == (
        mover["seat"],
        scored["score"],
        scored["display"],
    )
    assert client.get(entry["verdict"]["structure"]["sketch"]).text.startswith("<svg")
