import random

import pytest

from cache.curated import read_curated
from chem.bonding.learning import is_usual
from chem.core.formula import from_tiles
from chem.core.structure import read_graph
from chem.verdicts.judgement import judge
from game.questions import ask, drafts
from tests.helpers import judged, rules


def answers(lexicon, text):
    return {d.text: d for d in drafts(judged(lexicon, text, "theory"), lexicon)}


@pytest.mark.parametrize(
    ("text", "question", "right", "miss"),
    [
        ("Fe(OH)3", "What is Fe(OH)₃ called?", "iron(III) hydroxide", "iron(II) hydroxide"),
        ("Al2S3", "What is Al₂S₃ called?", "aluminium sulfide", "aluminium sulfate"),
        ("Al2S3", "Which ions make up Al₂S₃?", "Al³⁺ and S²⁻", "Al²⁺ and S³⁻"),
        ("NH3", "What shape is the NH₃ molecule?", "trigonal pyramidal", "trigonal planar"),
        ("H2SO3", "What is the oxidation state of sulfur in H₂SO₃?", "+4", "+6"),
        ("H2O2", "What is the oxidation state of oxygen in H₂O₂?", "−1", "−2"),
        ("HCOOH", "What is HCOOH called?", "methanoic acid", "ethanoic acid"),
        ("CO2", "Which CO₂ has the usual valencies?", "2 × C=O", "1 × C=O, 1 × C–O"),
    ],
)
def test_wrong_choices_are_near_misses(lexicon, text, question, right, miss):
    draft = answers(lexicon, text)[question]
    assert draft.right == right and miss in draft.misses[:5]


@pytest.mark.parametrize(
    ("text", "also_right"),
    [
        ("P4", "phosphorus"),
        ("O3", "oxygen"),
        ("N2O4", "nitrogen dioxide"),
        ("S8", "sulfur"),
        ("NaH2PO4", "sodium phosphate"),
        ("NaH2PO4", "sodium hydrogen phosphate"),
        ("NH3", "tetrahedral"),
        ("SO2", "trigonal planar"),
    ],
)
def test_an_answer_that_could_be_right_is_no_wrong_choice(lexicon, text, also_right):
    assert all(also_right not in draft.misses for draft in answers(lexicon, text).values())


@pytest.mark.parametrize(
    ("topic", "formulas"),
    [
        ("oxidation", "NCl3 PH3 SiH4 B2H6 H3PO3 CS2 O3 FeP TiN ZrI CuMnO4"),
        ("called", "CaC2 BiOCl ErAlO3 UTe2 CuMnO4"),
        ("ions", "TiO2 MnO2 FeH3 ErAlO3 CuMnO4"),
        ("shape", "AlBr3 SbF5 AlHO HCB"),
        ("bonds", "SO2 C6H6 PN SO"),
    ],
)
def test_no_question_has_an_answer_that_books_dispute(lexicon, topic, formulas):
    for formula in formulas.split():
        assert not [text for text in answers(lexicon, formula) if topic in text]


def test_an_explanation_claims_only_what_is_so(lexicon):
    assert "as if" in answers(lexicon, "SnCl4")["What is SnCl₄ called?"].why
    assert "as if" not in answers(lexicon, "NaCl")["What is NaCl called?"].why
    [mass] = answers(lexicon, "C6H5Cl").values()
    assert "Cl as 35.5" in mass.text and mass.right == "112.5"


def test_every_valid_formula_gets_four_different_choices(lexicon):
    chance = random.Random(9)
    bag = [*"HHHOOOCCNSF", "Cl", "Na", "Fe", "Al"]
    laid = (from_tiles(chance.choices(bag, k=chance.randint(2, 6))) for _ in range(400))
    verdicts = [judge(formula, rules("theory ions"), lexicon) for formula in laid]
    verdicts += [judged(lexicon, row["formula"]) for row in read_curated("school.tsv")]
    sketched = 0
    for verdict in (verdict for verdict in verdicts if verdict.ruling.valid):
        question = ask(verdict, lexicon, chance)
        assert len(set(question.choices)) == 4, verdict.written
        # It stands alone, and so reads the same after a wrong answer.
        said = (verdict.display, question.choices[question.right])
        assert all(part in question.explanation for part in said), question
        if question.structures:
            sketched += 1
            sound = [is_usual(read_graph(smiles)) for smiles in question.structures]
            assert sound == [place == question.right for place in range(4)], question
    assert sketched > 5
