"""Every listed substance's right form is marked right, and a changed one never is."""

import random
import re

import pytest

from cache.local.layered import LayeredLexicon
from chem.core.formula import with_charge
from chem.naming.namer import as_ion
from chem.verdicts.ruleset import WordList
from chem.verdicts.word_lists import listed_ions, listed_items
from molscrabble.marking import mark_formula, mark_name

CHANGED = 500  # substances


@pytest.fixture(scope="module")
def layered(lexicon):
    return LayeredLexicon(lexicon)


@pytest.fixture(scope="module")
def listed(layered):
    """Each name, formula and charge."""
    lists = (WordList.SCHOOL, WordList.SENIOR)
    neutral = {(i.name, i.formula, 0) for each in lists for i in listed_items(each, layered)}
    ions = {
        (as_ion(i.name), i.formula, i.charge) for e in lists for i in listed_ions(e, layered.ions)
    }
    assert len(neutral) > CHANGED and ions
    return sorted(neutral | ions)


def changes(formula, charge, rng):
    """The formula with one count changed, with another charge, and with one capital changed."""
    term = rng.choice(list(re.finditer(r"([A-Z][a-z]?|\))([0-9]*)", formula)))
    count = int(term[2] or 1)
    other = rng.choice([n for n in (count - 1, count + 1) if n])
    recounted = f"{formula[: term.end(1)]}{other if other > 1 else ''}{formula[term.end() :]}"
    at = rng.choice([at for at, char in enumerate(formula) if char.isalpha()])
    recased = formula[:at] + formula[at].swapcase() + formula[at + 1 :]
    recharged = with_charge(formula, charge + rng.choice([-1, 1]))
    return with_charge(recounted, charge), recharged, with_charge(recased, charge)


def test_the_right_form_is_right_in_both_directions(layered, listed):
    wrong = []
    for name, formula, charge in listed:
        text = with_charge(formula, charge)
        marks = mark_formula(name, text, layered), mark_name(text, name, layered)
        wrong += [(name, text, mark) for mark in marks if mark.outcome != "right"]
    assert not wrong


def test_a_changed_count_charge_or_capital_is_wrong(layered, listed):
    rng, passed = random.Random(1), []
    for name, formula, charge in rng.sample(listed, CHANGED):
        for text in changes(formula, charge, rng):
            mark = mark_formula(name, text, layered)
            if mark.outcome != "wrong" or not mark.why:
                passed.append((name, text, mark))
    assert not passed
