import itertools
import math
import random
import re
from xml.etree import ElementTree

import pytest

from chem.core.formula import from_tiles
from chem.core.structure import Structure
from chem.core.substance import Kind
from chem.drawing.layout import lay_out
from chem.drawing.overlaps import ATOM_GAP, CLEAR_ATOMS
from chem.drawing.sketch import describe, render_png, render_svg, sketch_graphics
from chem.verdicts.judgement import judge
from tests.helpers import judged, known_hills, rules


def labels_are_apart(structure):
    gaps = itertools.starmap(math.dist, itertools.combinations(lay_out(structure), 2))
    return min(gaps, default=9) >= ATOM_GAP - 0.0015  # each coordinate is rounded to three places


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
    structure = judged(lexicon, formula).structure
    assert structure.real and structure.kind == kind and words in describe(structure)


def test_an_invention_says_so(lexicon):
    structure = judged(lexicon, "SH4", "theory").structure
    assert not structure.real and describe(structure).startswith("Hypothetical structure")


@pytest.mark.parametrize(
    ("formula", "straight"), [("CO2", True), ("XeF2", True), ("SO2", False), ("NO2", False)]
)
def test_three_atoms_are_bent_or_straight_as_in_life(lexicon, formula, straight):
    gaps = itertools.starmap(
        math.dist, itertools.combinations(lay_out(judged(lexicon, formula).structure), 2)
    )
    assert (max(gaps) > 2.99) == straight


def test_no_overlaps_up_to_30_atoms(lexicon):
    chance = random.Random(3)
    known = [
        judged(lexicon, hill, "theory")
        for hill in chance.sample(known_hills(lexicon, CLEAR_ATOMS), 300)
    ]
    bag = [*"HHHHHHCCCCOONSPB", "Cl", "Fe", "Si"]
    racks = (chance.choices(bag, k=chance.randint(4, CLEAR_ATOMS)) for _ in range(300))
    invented = [judge(from_tiles(rack), rules("theory"), lexicon) for rack in racks]
    structures = [verdict.structure for verdict in known + invented if verdict.structure]
    assert len(structures) > 450
    for structure in structures:
        assert labels_are_apart(structure), structure.smiles


@pytest.mark.parametrize("formula", ["C256", "Si60H122", "Hs200", "C60", "F51I49S40Si42"])
def test_large_structures_keep_their_atoms_apart(lexicon, formula):
    assert labels_are_apart(judged(lexicon, formula, "theory").structure)


def test_the_svg_labels_every_atom_and_escapes_its_title(lexicon):
    structure = judged(lexicon, "CH3CN").structure
    svg = ElementTree.fromstring(render_svg(structure, "<b>&"))
    letters = [graphic.text for graphic in sketch_graphics(structure) if graphic.text]
    assert sorted(letters) == sorted("CHHHCN") and svg.get("viewBox")
    assert [svg[0].text, svg[1].text] == ["<b>&", describe(structure)]
    assert render_png(structure).startswith(b"\x89PNG")


def test_the_svg_paints_each_graphic_inside_its_box(lexicon):
    structure = judged(lexicon, "NH4NO3").structure
    svg = ElementTree.fromstring(render_svg(structure, "", lewis=True))
    width, height = map(float, svg.get("viewBox").split()[2:])
    for graphic, part in zip(sketch_graphics(structure, lewis=True), svg[3:], strict=True):
        place = part.get("transform") or part.get("points") or part.get("d")
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", place)]
        assert len(numbers) == 2 * len(graphic.points)
        assert all(0 < x < width for x in numbers[::2])
        assert all(0 < y < height for y in numbers[1::2])
        assert not graphic.text or part.get("d").count("M") >= len(graphic.text)


def graphics(lexicon, formula, form, lewis=False):
    drawn = sketch_graphics(judged(lexicon, formula).structure, lewis)
    return [graphic for graphic in drawn if graphic.form == form]


@pytest.mark.parametrize(
    ("formula", "plain", "lewis", "charges"),
    [("H2S", 0, 4, 0), ("NO", 1, 7, 0), ("NO2", 1, 11, 2), ("KBr", 0, 8, 0), ("SiC", 0, 0, 0)],
)
def test_dots_and_ringed_charges(lexicon, formula, plain, lewis, charges):
    assert len(graphics(lexicon, formula, "dot")) == plain
    assert len(graphics(lexicon, formula, "dot", lewis=True)) == lewis
    assert len(graphics(lexicon, formula, "ring", lewis=True)) == charges


@pytest.mark.parametrize(("formula", "wedges"), [("PH3", 1), ("SeF6", 2), ("SO3", 0)])
def test_wedges_show_depth(lexicon, formula, wedges):
    assert len(graphics(lexicon, formula, "patch")) == wedges


def test_each_ion_is_drawn_once_with_its_count(lexicon):
    *letters, legend = (graphic.text for graphic in graphics(lexicon, "Na2CO3·10H2O", "text"))
    assert sorted(letters) == sorted(["2", "Na", *"COOO", "10", *"HOH"])
    assert legend == "the ions and water of one formula unit"


def test_a_hypothetical_salt_says_so():
    salt = Structure(Kind.IONIC, "[Au+].[O-]Cl", real=False)
    assert describe(salt).startswith("The ions of a hypothetical salt: 1 Au⁺, 1 ClO⁻")
