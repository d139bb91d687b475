import random

import pytest

from cache.curated import read_curated
from chem.bonding.learning import is_usual
from chem.core.formula import from_tiles
from chem.core.structure import read_graph
from chem.verdicts.verdict import judge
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
        ("NH3", "What shape is NH₃?", "trigonal pyramidal", "trigonal planar"),
        ("H2SO3", "What is the oxidation state of sulfur in H₂SO₃?", "+4", "+6"),
        ("CO2", "Which sketch of CO₂ is right?", "2 × C=O", "1 × C=O, 1 × C–O"),
    ],
)
def test_wrong_choices_are_near_misses(lexicon, text, question, right, miss):
    draft = answers(lexicon, text)[question]
    assert draft.right == right and miss in draft.misses[:5]


@pytest.mark.parametrize(
    ("text", "also_right"),
    [("P4", "phosphorus"), ("O3", "oxygen"), ("N2O4", "nitrogen dioxide"), ("S8", "sulfur")],
)
def test_a_name_that_could_be_right_is_no_wrong_choice(lexicon, text, also_right):
    assert all(also_right not in draft.misses for draft in answers(lexicon, text).values())


def test_no_question_hangs_on_how_a_book_draws_resonance(lexicon):
    assert not any("bonds" in text or "sketch" in text for text in answers(lexicon, "SO2"))


def test_every_valid_formula_gets_four_different_choices(lexicon):
    chance = random.Random(9)
    bag = [*"HHHOOOCCNSF", "Cl", "Na", "Fe", "Al"]
    laid = (from_tiles(chance.choices(bag, k=chance.randint(2, 6))) for _ in range(400))
    verdicts = [judge(formula, rules("theory ions"), lexicon) for formula in laid]
    verdicts += [judged(lexicon, row["formula"]) for row in read_curated("school.tsv")]
    sketched = 0
    for verdict in (verdict for verdict in verdicts if verdict.ruling.valid):
        question = ask(verdict, lexicon, chance)
        assert len(set(question.choices)) == 4 and question.explanation, verdict.written
        if question.structures:
            sketched += 1
            sound = [is_usual(read_graph(smiles)) for smiles in question.structures]
            assert sound == [place == question.right for place in range(4)], question
    assert sketched > 5
