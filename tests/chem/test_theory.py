import itertools
import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cache.shipped.habits import shipped_habits
from chem.bonding.invention import likeliest
from chem.bonding.topology import without_charges
from chem.bonding.valency import can_bond, is_realisable, lowest_valencies
from chem.core import grammar
from chem.core.elements import NOBLE_GASES, VALENCIES
from chem.core.formula import from_tiles
from chem.core.structure import read_graph, write_smiles

BONDING = sorted(VALENCIES.keys() - NOBLE_GASES)
MIXED = [*"HHHHOOCCNSPFBVWU", "Fe", "Cu", "Mn", "Os", "Au"]


@cache
def found_by_search(valencies):
    """Tries every bond order between every pair of atoms."""
    pairs = list(itertools.combinations(range(len(valencies)), 2))

    def fill(place, free, groups):
        if place == len(pairs):
            return not any(free) and len(set(groups)) == 1
        a, b = pairs[place]
        if any(free[:a]):
            return False
        for order in range(min(3, free[a], free[b]) + 1):
            left = [n - order * (i in (a, b)) for i, n in enumerate(free)]
            joined = [groups[a] if order and g == groups[b] else g for g in groups]
            if fill(place + 1, left, joined):
                return True
        return False

    return fill(0, valencies, range(len(valencies)))


def test_the_closed_form_agrees_with_exhaustive_search():
    for atoms in range(2, 6):
        for valencies in itertools.combinations_with_replacement(range(8, 0, -1), atoms):
            assert is_realisable(valencies) == found_by_search(valencies), valencies


@settings(max_examples=400)
@given(st.lists(st.sampled_from(MIXED), min_size=2, max_size=14))
def test_the_choice_of_valencies_agrees_with_trying_them_all(symbols):
    composition = from_tiles(symbols).composition
    choices = (itertools.combinations_with_replacement(VALENCIES[s], n) for s, n in composition)
    every = (sum(choice, ()) for choice in itertools.product(*choices))
    sums = [sum(valencies) for valencies in every if is_realisable(valencies)]
    assert can_bond(composition) == bool(sums)
    assert sum(v for _, v in lowest_valencies(composition) or ()) == min(sums, default=0)


def check_structure(symbols):
    composition = from_tiles(symbols).composition
    if not can_bond(composition):
        return False
    graph = without_charges(read_graph(write_smiles(likeliest(composition, shipped_habits()))))
    assert Counter(atom.element for atom in graph.atoms) == Counter(symbols)
    assert len(graph.pieces()) == 1 and not any(atom.charge for atom in graph.atoms)
    for atom, around in zip(graph.atoms, graph.neighbours, strict=True):
        assert sum(around.values()) in VALENCIES[atom.element]
    assert {bond.order for bond in graph.bonds} <= {1, 2, 3}
    return True


def test_every_structure_has_exactly_the_tiles_atoms():
    chance = random.Random(1)
    bags = (MIXED, BONDING, ["C", "Si", "W", "Os", "H"])
    made = [
        check_structure(chance.choices(chance.choice(bags), k=chance.randint(2, 16)))
        for _ in range(1500)
    ]
    assert sum(made) > 700


@pytest.mark.parametrize(
    "formula",
    ["C256", "N86S85Fe85", "C84H169F", "S51H200F4", "O256", "Hs256", "Mn40H202", "C128O128"],
)
def test_the_largest_inputs_are_built(formula):
    symbols = [s for s, n in grammar.read(formula).composition for _ in range(n)]
    assert check_structure(symbols)


def test_256_mixed_tiles_are_built():
    chance = random.Random(2)
    assert all(check_structure(chance.choices(BONDING, k=256)) for _ in range(3))


@pytest.mark.parametrize(
    ("formula", "smiles"),
    [
        ("C2O2", "O=C=C=O"),
        ("SH4", "[SH4]"),
        ("N4H6", "NNNN"),
        ("C5O2", "O=C=C=C=C=C=O"),
        ("CO4H4", "OC(O)(O)O"),
        ("Fe2O3H2", "[OH][Fe][O][Fe][OH]"),
    ],
)
def test_the_structure_is_a_plausible_one(formula, smiles):
    def bonds(graph):
        return Counter(
            (*sorted(graph.atoms[i].element for i in b[:2]), b.order) for b in graph.bonds
        )

    built = likeliest(grammar.read(formula).composition, shipped_habits())
    assert bonds(built) == bonds(read_graph(smiles))
