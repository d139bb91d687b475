from fractions import Fraction

import pytest

from chem import notation
from chem.charge import balance_composition
from tests.helpers import look_up


def states(balance):
    return {(s.element, str(Fraction(s.state)), s.atoms) for s in balance.states}


def wanted(text):
    return {(e, state, int(n)) for e, state, n in map(str.split, text.split(","))}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("KMnO4", "K 1 1, Mn 7 1, O -2 4"),
        ("BaO2", "Ba 2 1, O -1 2"),
        ("RbO2", "Rb 1 1, O -1/2 2"),
        ("CaH2", "Ca 2 1, H -1 2"),
        ("KN3", "K 1 1, N -1/3 3"),
        ("CaC2", "Ca 2 1, C -1 2"),
        ("CsI3", "Cs 1 1, I -1/3 3"),
        ("Pb3O4", "Pb 2 2, Pb 4 1, O -2 4"),
        ("NH4NO2", "N -3 1, N 3 1, H 1 4, O -2 2"),
        ("OF2", "O 2 1, F -1 2"),
        ("PH3", "P -3 1, H 1 3"),
        ("B2H6", "B 3 2, H -1 6"),
        ("Fe(CO)5", "Fe 0 1, C 2 5, O -2 5"),
        ("K4[Fe(CN)6]", "K 1 4, Fe 2 1, C 2 6, N -3 6"),
        ("[Cu(NH3)4]^2+", "Cu 2 1, N -3 4, H 1 12"),
        ("SiO2", "Si 4 1, O -2 2"),
        ("O3", "O 0 3"),
    ],
)
def test_oxidation_states_of_known_substances(lexicon, formula, expected):
    balance = look_up(lexicon, formula).charge_balance
    assert balance.balanced and states(balance) == wanted(expected)


@pytest.mark.parametrize(
    ("formula", "balanced", "words"),
    [
        ("RaO2", True, "as peroxide"),
        ("FrN3", True, "as azide"),
        ("Ni3O4", True, "one nickel atom counts +2"),
        ("AlO2F", False, "+3 − 4 − 1 = −2"),
        ("K3O", False, "+3 − 2 = +1, so the charges don't cancel"),
    ],
)
def test_balance_from_the_atoms_alone(formula, balanced, words):
    balance = balance_composition(notation.read(formula).composition, 0)
    assert balance.balanced is balanced and words in balance.explanation.replace("One", "one")


def test_it_never_vetoes_a_known_substance(lexicon):
    for formula in ("Fe3C", "LaB6"):
        verdict = look_up(lexicon, formula)
        assert verdict.valid and verdict.charge_balance.balanced is None


@pytest.mark.parametrize(("formula", "element", "state"), [("Fe2(CO)9", "Fe", 0), ("NOBr", "N", 3)])
def test_bridging_carbonyls_and_nitrosyl_halides(lexicon, formula, element, state):
    assert {
        s.state for s in look_up(lexicon, formula).charge_balance.states if s.element == element
    } == {state}
