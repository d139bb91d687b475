"""Stated structures over HTTP: the `smiles` field, their sketches, and notebooks."""

import io

import pytest
from rdkit import Chem

from molscrabble import Verdict


def look_up(client, text):
    return client.get("/v1/lookup", query_string={"q": text, "mode": "theory"}).json["verdict"]


def test_the_smiles_field_is_never_a_formula(client):
    assert client.post("/v1/formulas", json={"smiles": "CO"}).json["name"] == "methanol"
    assert client.post("/v1/formulas", json={"text": "CO"}).json["name"] == "carbon monoxide"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "missing_field"),
        ({"text": "H2O", "smiles": "O"}, "invalid_value"),
        ({"smiles": "H2O"}, "unreadable_structure"),
        ({"smiles": ""}, "unreadable_structure"),
        ({"smiles": "C" * 200}, "too_many_atoms"),
        ({"smiles": "C" * 2000}, "text_too_long"),
    ],
)
def test_a_faulty_smiles_request(client, body, code):
    answer = client.post("/v1/formulas", json=body)
    assert (answer.status_code, answer.json["code"]) == (422, code)


def drawing(svg):
    return svg[svg.index("<desc>") :]


@pytest.mark.parametrize(
    "text",
    [
        "CH3CHBrCH2CH2CH2CHO",
        "CH3CH=CHCH3",
        "(Z)-1-iodohex-3-ene",
        "trans-1,2-dimethylcyclohexane",
        "(R)-2-iodohexane",
        "sodium 2-bromooctanoate",
        "D2O",
        "CH3OD",
        "C2H5DO",
        "[235U]",
        "2,3,4,5,6,7-hexamethyl-8-(2-methylpropyl)tetradecan-1-ol",
    ],
)
def test_the_sketch_link_draws_what_was_stated(client, text):
    verdict = look_up(client, text)
    linked = client.get(verdict["structure"]["sketch"])
    assert drawing(linked.text) == drawing(Verdict.model_validate(verdict).to_svg())


def test_a_notebook_keeps_isotopes_and_stereo_apart_in_its_sdf(client):
    smiles = ["O", "[2H]O[2H]", "C/C=C/C", "C/C=C\\C", "CC=CC", "CC[C@H](C)O", "CC[C@@H](C)O"]
    texts = ["H2O", "D2O", *(f"SMILES:{each}" for each in smiles[2:])]
    items = [{"text": text} for text in texts]
    sdf = client.post("/v1/notebooks/render?format=sdf", json={"items": items}).data
    read = [Chem.MolToSmiles(each) for each in Chem.ForwardSDMolSupplier(io.BytesIO(sdf))]
    assert read == list(map(Chem.CanonSmiles, smiles))


@pytest.mark.parametrize(
    ("text", "first"), [("CH3CH=CHCH3", "but-2-ene"), ("CH3CHBrCH2CH2CHO", "4-bromopentanal")]
)
def test_the_list_of_isomers_starts_with_what_was_typed_and_each_one_draws(client, text, first):
    ways = client.get(f"/v1/formulas/{text}/structures?limit=4").json["items"]
    assert ways[0]["name"] == first and len({way["smiles"] for way in ways}) == 4
    assert [client.get(way["sketch"]).status_code for way in ways] == [200] * 4
