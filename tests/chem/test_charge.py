from fractions import Fraction

import pytest

from chem.bonding.charge import balance_composition, balance_known
from chem.bonding.oxidation import atom_states
from chem.core import grammar
from chem.verdicts.wording import explain_balance
from tests.helpers import judged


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
        ("CH3COOH", "C -3 1, C 3 1, H 1 4, O -2 2"),
        ("Na2S4O6", "Na 1 2, S 0 2, S 5 2, O -2 6"),
        ("Na2S2O3", "Na 1 2, S 2 2, O -2 3"),
        ("N2O", "N 1 2, O -2 1"),
        ("Al2(CH3)6", "Al 3 2, C -4 6, H 1 18"),
        ("[Fe(CN)5NO]^2-", "Fe 2 1, C 2 5, N -3 5, N 3 1, O -2 1"),
        ("Re2O5", "Re 5 2, O -2 5"),
        ("PON", "P 5 1, O -2 1, N -3 1"),
        ("VO2Cl", "V 5 1, O -2 2, Cl -1 1"),
        ("(NH4)3PMo12O40", "N -3 3, H 1 12, P 5 1, Mo 6 12, O -2 40"),
    ],
)
def test_oxidation_states_of_known_substances(lexicon, formula, expected):
    balance = judged(lexicon, formula).charge_balance
    assert balance.balanced and states(balance) == wanted(expected)


@pytest.mark.parametrize(
    ("formula", "balanced", "words"),
    [
        ("RaO2", True, "as peroxide"),
        ("FrN3", True, "as azide"),
        ("Ni3O4", True, "one nickel atom counts +2"),
        ("K3MnO4", True, "manganese counts +5"),
        ("KCuO2", True, "Copper counts +3"),
        ("CaS2O4", True, "sulfur atoms counts +3"),
        ("CuCl3", False, "Copper counts +2"),
        ("AlO2F", False, "+3 − 4 − 1 = −2"),
        ("K3O", False, "+3 − 2 = +1, so the charges don't cancel"),
    ],
)
def test_balance_from_the_atoms_alone(formula, balanced, words):
    balance = balance_composition(grammar.read(formula).composition, 0)
    assert balance.balanced is balanced and words in explain_balance(balance).replace("One", "one")


def test_it_never_vetoes_a_known_substance(lexicon):
    for formula in ("Fe3C", "LaB6"):
        verdict = judged(lexicon, formula)
        assert verdict.ruling.valid and verdict.charge_balance.balanced is None


@pytest.mark.parametrize(("formula", "element", "state"), [("Fe2(CO)9", "Fe", 0), ("NOBr", "N", 3)])
def test_bridging_carbonyls_and_nitrosyl_halides(lexicon, formula, element, state):
    assert {
        s.state for s in judged(lexicon, formula).charge_balance.states if s.element == element
    } == {state}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [("CH3CN", [-3, 3, -3, 1, 1, 1]), ("NaN3", [1, None, None, None]), ("SiO2", [None] * 3)],
)
def test_an_atom_has_a_state_only_where_it_is_sure(lexicon, formula, expected):
    found = atom_states(judged(lexicon, formula).structure)
    assert sorted(found, key=str) == sorted(expected, key=str)


def test_a_mean_is_called_one(lexicon):
    assert "+2 on average" in explain_balance(judged(lexicon, "K2S2O3").charge_balance)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("MoCl5", "Molybdenum counts +5,"),
        ("AgO", "+2 on average"),
        ("OsSi2", "don't describe"),
        ("Rh2(CO)4Cl2", "don't describe"),
        ("CaB6", "don't describe"),
    ],
)
def test_known_solids_get_no_state_by_accident(formula, words):
    assert words in explain_balance(balance_known(grammar.read(formula).composition, 0))
