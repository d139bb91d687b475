from decimal import ROUND_HALF_UP, Decimal
from importlib import import_module
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chem.core.elements import ELEMENTS
from chem.core.formula import compose
from chem.core.masses import weigh
from tests.helpers import look_up, play
from tests.needs import need


@pytest.mark.parametrize(("text", "mass"), [("Fe", 55.85), ("Mg", 24.31), ("Si", 28.09)])
def test_a_half_rounds_up(lexicon, text, mass):
    assert look_up(lexicon, text).molar_mass == mass


REVISED_IN_2024 = {"Gd": 157.249, "Lu": 174.96669, "Zr": 91.222}


def test_every_standard_atomic_weight_is_the_current_one():
    need(find_spec("molmass"), "molmass")
    known = import_module("molmass").ELEMENTS
    weights = {symbol: each.mass for symbol, each in ELEMENTS.items() if "." in str(each.mass)}
    assert len(weights) == 84
    for symbol, ours in weights.items():
        theirs = REVISED_IN_2024.get(symbol) or known[symbol].mass
        half_a_digit = Decimal(5).scaleb(ours.as_tuple().exponent - 1)
        assert abs(ours - Decimal(str(theirs))) <= half_a_digit, symbol


@given(st.dictionaries(st.sampled_from(sorted(ELEMENTS)), st.integers(1, 9999), min_size=1))
def test_the_working_agrees_with_decimal_arithmetic(counts):
    def rounded(number):
        return float(number.quantize(Decimal("0.01"), ROUND_HALF_UP))

    exact = {symbol: ELEMENTS[symbol].mass * count for symbol, count in counts.items()}
    total, weighing = sum(exact.values()), weigh(compose(counts))
    assert weighing.molar_mass == rounded(total)
    assert {share.element: (share.subtotal, share.percent) for share in weighing.shares} == {
        symbol: (float(mass), rounded(100 * mass / total)) for symbol, mass in exact.items()
    }


def test_rejected_tiles_have_a_composition_in_hill_order(lexicon):
    rows = [
        (row.element, row.count, row.atomic_mass, row.subtotal, row.mass_percent)
        for row in play(lexicon, "BrBrC").composition
    ]
    assert rows == [("C", 1, 12.011, 12.011, 6.99), ("Br", 2, 79.904, 159.808, 93.01)]


def test_an_isotope_has_a_row_of_its_own(lexicon):
    rows = [row.to_dict() for row in look_up(lexicon, "(CH2D)2").composition]
    assert [(row["element"], row.get("mass_number"), row["subtotal"]) for row in rows] == [
        ("C", None, 24.022),
        ("H", None, 4.032),
        ("H", 2, 4.0282),
    ]
