import itertools
import math
import random
from xml.etree import ElementTree

import pytest

from chem.formula import from_tiles
from chem.layout import lay_out
from chem.sketch import describe, render_png, render_svg
from chem.spacing import ATOM_GAP, CLEAR_ATOMS
from chem.verdict import judge
from tests.helpers import look_up, rules


def closest(structure):
    return min(
        itertools.starmap(math.dist, itertools.combinations(lay_out(structure), 2)), default=9
    )


@pytest.mark.parametrize(
    ("formula", "kind", "words"),
    [
        ("CO", "molecular", "1 triple C–O"),
        ("NO2", "molecular", "1 single N–O, 1 double N–O"),
        ("O3", "molecular", "1 single O–O, 1 double O–O"),
        ("B2H6", "molecular", "Bonds: 8 single B–H."),
        ("HNO3", "molecular", "2 single N–O, 1 double N–O"),
        ("NaCl", "ionic", "1 Na⁺, 1 Cl⁻"),
        ("CaCO3", "ionic", "1 Ca²⁺, 1 CO₃²⁻"),
        ("Fe2O3", "ionic", "2 Fe³⁺, 3 O²⁻"),
        ("SiC", "network", "One formula unit of a network solid"),
        ("Cu", "metallic", "One formula unit of a metallic solid"),
    ],
)
def test_known_substances_get_their_real_structure(lexicon, formula, kind, words):
    structure = look_up(lexicon, formula).structure
    assert structure.real and structure.kind == kind and words in describe(structure)


def test_an_invention_says_so(lexicon):
    structure = look_up(lexicon, "SH4", "theory").structure
    assert not structure.real and describe(structure).startswith("Hypothetical structure")


@pytest.mark.parametrize(
    ("formula", "straight"), [("CO2", True), ("XeF2", True), ("SO2", False), ("NO2", False)]
)
def test_three_atoms_are_bent_or_straight_as_in_life(lexicon, formula, straight):
    gaps = itertools.starmap(
        math.dist, itertools.combinations(lay_out(look_up(lexicon, formula).structure), 2)
    )
    assert (max(gaps) > 2.99) == straight


def test_no_overlaps_up_to_30_atoms(lexicon):
    chance = random.Random(3)
    known = [
        look_up(lexicon, hill, "theory")
        for hill in chance.sample(list(lexicon.playable(CLEAR_ATOMS)), 300)
    ]
    bag = [*"HHHHHHCCCCOONSPB", "Cl", "Fe", "Si"]
    racks = (chance.choices(bag, k=chance.randint(4, CLEAR_ATOMS)) for _ in range(300))
    invented = [judge(from_tiles(rack), rules("theory"), lexicon) for rack in racks]
    structures = [verdict.structure for verdict in known + invented if verdict.structure]
    assert len(structures) > 450
    for structure in structures:
        assert closest(structure) >= ATOM_GAP - 0.01, structure.smiles


@pytest.mark.parametrize("formula", ["C256", "Si60H122", "Hs200", "C60"])
def test_large_structures_keep_their_atoms_apart(lexicon, formula):
    assert closest(look_up(lexicon, formula, "theory").structure) > 0.01


def test_the_svg_labels_every_atom_and_escapes_its_title(lexicon):
    structure = look_up(lexicon, "CH3CN").structure
    svg = ElementTree.fromstring(render_svg(structure, "<b>&"))
    labelled = {node.get("class") for node in svg.iter() if node.get("fill")}
    assert {f"atom-{index}" for index in range(6)} <= labelled
    assert [svg[0].text, svg[1].text] == ["<b>&", describe(structure)]
    assert render_png(structure).startswith(b"\x89PNG")
