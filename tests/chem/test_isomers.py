import itertools
import random
from urllib.parse import quote

import pytest
from rdkit import Chem

from chem.bonding.enumeration import enumerate_isomers
from chem.core import grammar

VALENCY = {"C": 4, "N": 3, "O": 2, "S": 2, "F": 1, "Cl": 1}
COUNTS = {
    **{"C4H10O": 7, "C4H8O": 26, "C4H6": 9, "C2H4O2": 10, "C3H8O2": 11, "C8H18": 18, "C9H20": 35},
    **{"C5H12O": 14, "C6H12": 25, "C5H8": 26, "C6H14O": 32, "C3H9N": 4, "C4H11N": 8, "C3H7N": 12},
    **{"C5H11Cl": 8, "C3H4O": 13, "C2H6S": 2, "CH4": 1, "C5H6": 40},
}


def listed(client, text, limit=50):
    answer = client.get(f"/v1/formulas/{quote(text)}/structures?limit={limit}")
    assert answer.status_code == 200, answer.text
    return answer.json


def by_brute_force(symbols, hydrogens):
    """Counts skeletons by trying each order of bond between each pair of the other atoms."""
    pairs, found = list(itertools.combinations(range(len(symbols)), 2)), set()

    def fill(place, free, bonded):
        if sum(free) == hydrogens:
            molecule = Chem.RWMol()
            for symbol, held in zip(symbols, free, strict=True):
                atom = Chem.Atom(symbol)
                atom.SetNoImplicit(True)
                atom.SetIsotope(held + 1)  # stands for its hydrogens
                molecule.AddAtom(atom)
            for pair in bonded:
                molecule.AddBond(*pair, Chem.BondType.SINGLE)
            found.add(Chem.MolToSmiles(molecule))
        elif sum(free) > hydrogens and place < len(pairs):
            pair = pairs[place]
            for order in range(min(3, *(free[atom] for atom in pair)) + 1):
                left = [n - order * (atom in pair) for atom, n in enumerate(free)]
                fill(place + 1, left, [*bonded, pair] if order else bonded)

    fill(0, [VALENCY[symbol] for symbol in symbols], [])
    return sum("." not in smiles for smiles in found)


def test_the_search_agrees_with_brute_force(lexicon):
    chance, whole = random.Random(1), 0
    for _ in range(150):
        symbols = chance.choices([*"CCC", *VALENCY], k=chance.randint(2, 5))
        hydrogens = sum(map(VALENCY.get, symbols)) % 2 + 2 * chance.randint(0, 4)
        if count := by_brute_force(symbols, hydrogens):
            atoms = grammar.read("".join(symbols) + "H" * hydrogens).composition
            found = enumerate_isomers(atoms, lexicon.habits)
            assert (len(found.graphs), found.complete) == (min(count, 51), count <= 50), atoms
            whole += found.complete
    assert whole > 50


@pytest.mark.parametrize(("formula", "count"), COUNTS.items())
def test_each_isomer_is_listed_once(client, formula, count):
    body = listed(client, formula)
    smiles = {Chem.CanonSmiles(way["smiles"]) for way in body["items"]}
    assert (len(body["items"]), len(smiles), body["complete"]) == (count, count, True)
    known = [way["known"] for way in body["items"]]
    assert known == sorted(known, reverse=True)


@pytest.mark.parametrize(
    ("formula", "limit", "count", "complete"),
    [
        ("C4H10O", 7, 7, True),
        ("C4H10O", 6, 6, False),
        ("C6H6", 50, 50, False),
        ("SO4^2-", 50, 1, False),
        ("SiO2", 50, 1, False),
        ("NH4Cl", 50, 1, False),
        ("C2H7", 50, 0, True),
        ("C100H202", 50, 0, False),
    ],
)
def test_complete_is_true_only_of_a_whole_list(client, formula, limit, count, complete):
    body = listed(client, formula, limit)
    assert (len(body["items"]), body["complete"]) == (count, complete)


@pytest.mark.parametrize(
    ("formula", "count", "smiles"), [("C2H6OS", 8, "CS(C)=O"), ("CH3NO2", 16, "C[N+](=O)[O-]")]
)
def test_a_known_isomer_counts_at_any_valency(client, formula, count, smiles):
    items = listed(client, formula)["items"]
    assert (len(items), Chem.CanonSmiles(items[0]["smiles"])) == (count, smiles)


def test_a_salt_is_not_listed_again_as_a_molecule(client):
    assert [way["kind"] for way in listed(client, "FeCl3")["items"]] == ["ionic"]
    assert "CCO[O-].[Na+]" in [way["smiles"] for way in listed(client, "C2H5NaO2")["items"]]


def test_stereoisomers_go_under_a_parent_without_stereo(client):
    (way,) = (way for way in listed(client, "C4H8")["items"] if way["stereoisomers"])
    assert (way["name"], way["smiles"], way["known"]) == ("but-2-ene", "CC=CC", True)
    assert {each["name"] for each in way["stereoisomers"]} == {"cis-but-2-ene", "trans-but-2-ene"}
    drawings = {client.get(each["sketch"]).text for each in way["stereoisomers"]}
    assert len(drawings) == 2


@pytest.mark.parametrize(
    "text", ["C4H8", "C4H4O4", "C3H7NO2", "CH3-S-O-CHFBr", "C2H5NaO2", "Au2(SO3)3", "CH3OOOF"]
)
def test_each_sketch_url_draws_its_own_item(client, text):
    for way in listed(client, text, 20)["items"]:
        assert way["description"] in client.get(way["sketch"]).text
        for each in (way, *way["stereoisomers"]):
            assert not each["name"] or f", {each['name']}" in client.get(each["sketch"]).text


def test_hypothetical_isomers_are_named(client):
    items = listed(client, "C4H8BrF")["items"]
    assert len({way["name"] for way in items} - {None}) == len(items) == 12
