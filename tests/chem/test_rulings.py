"""A ruling carries its own code and facts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chem.bonding.charge import balance_composition, can_balance
from chem.core.formula import from_tiles
from chem.verdicts.ruleset import Mode, Ruleset, WordList
from chem.verdicts.ruling import rule
from tests.helpers import play, rules, tiles

BAG = [*"HHHHOOOOCCNNSPFK", "Cl", "Na", "Fe", "Cu", "Mg", "Xe", "Mn"]


@pytest.mark.parametrize(
    ("formula", "facts"),
    [
        ("NeO", {"noble_gas": "Ne", "valid_in_theory": False}),
        ("H3N", {"written": "H3N", "valid_in_theory": True}),
        ("KF2", {"total": -1}),
    ],
)
def test_a_refusal_gives_its_facts(lexicon, formula, facts):
    assert play(lexicon, formula).reason.facts.to_dict().items() >= facts.items()


@pytest.mark.parametrize(
    ("formula", "shortage", "element", "offered", "ends"),
    [
        ("CF2", "too_few_partners", "C", 2, 6),
        ("Si2", "triple_bond_limit", "Si", 3, 8),
        ("OF4", "too_many_partners", "O", 4, 6),
        ("F4", "too_few_bonds", "F", 3, 4),
        ("C3F7", "odd_sum", "C", 13, 19),
    ],
)
def test_the_valency_facts(lexicon, formula, shortage, element, offered, ends):
    valency = play(lexicon, formula).reason.facts.valency
    assert (valency.shortage, valency.element) == (shortage, element)
    assert (valency.offered, valency.bond_ends) == (offered, ends)


def test_the_facts_name_the_isomer_that_would_count(lexicon):
    facts = play(lexicon, "CH2CHOH").reason.facts
    assert (facts.entry.evidence, facts.isomer.evidence) == ("transient", "isolated")


@given(
    st.lists(st.sampled_from(BAG), min_size=1, max_size=6),
    st.sampled_from(["", "ions", "organic", "ions organic"]),
    st.sampled_from([None, None, 0, -1]),
)
def test_a_refusal_knows_what_theory_mode_would_say(lexicon, symbols, variants, charge):
    formula = from_tiles(symbols, charge)
    standard, theory = (rule(formula, rules(f"{m} {variants}"), lexicon) for m in ("", "theory"))
    assert theory.valid == (standard.valid or standard.valid_in_theory)


@given(st.lists(st.sampled_from(BAG), min_size=1, max_size=14))
def test_the_quick_charge_test_agrees_with_the_full_one(symbols):
    composition = from_tiles([*symbols, "Ca", "O"]).composition
    assert can_balance(composition) == balance_composition(composition, 0).balanced


def test_a_word_list_narrows_standard_mode_only(lexicon):
    def code(formula, mode):
        return rule(
            from_tiles(tiles(formula)), Ruleset(mode, word_list=WordList.SCHOOL), lexicon
        ).code

    assert code("H2O", Mode.STANDARD) == code("RbAu", Mode.THEORY) == "known_substance"
    assert code("RbAu", Mode.STANDARD) == "not_on_list"
