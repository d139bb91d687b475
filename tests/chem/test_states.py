import itertools

import pytest

from cache.shipped.rows import read_row
from chem.bonding.charge import UNEXPLAINED, balance_composition, balance_known, can_balance
from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS, VALENCIES
from chem.core.states import STATES
from chem.naming.namer import systematic_name
from chem.naming.reader import read_name
from chem.naming.slips import Mistake, find_slip
from chem.verdicts.judgement import judge
from chem.verdicts.ruleset import Ruleset
from chem.verdicts.ruling import Fault, rule
from chem.verdicts.wording import explain
from tests.helpers import judged

RATIOS = [*((1, n) for n in range(1, 9)), *((2, n) for n in (1, 3, 5, 7)), (3, 1), (3, 2), (3, 4)]
RARER_ANIONS = ("O2-1", "O3-1", "S2-2", "C2-2", "S2O4-2", "S2O8-2", "H2PO2-1")


@pytest.fixture(scope="module")
def named(lexicon):
    """Every metal with every common anion in every ratio, if it has a name by rule."""
    ions = lexicon.ions
    anions = {
        ion.formula
        for ion in ions.listed.values()
        if ion.charge < 0 and (ion.standing == "common" or ion.reference in RARER_ANIONS)
    }
    texts = (
        grammar.repeat(metal, m) + grammar.repeat(anion, n)
        for metal, anion, (m, n) in itertools.product(ions.charges, sorted(anions), RATIOS)
    )
    formulas = (grammar.read(text)._replace(typed=text) for text in texts)
    return [formula for formula in formulas if systematic_name(formula, ions)]


def test_what_has_a_name_is_never_unbalanced(lexicon, named):
    assert len(named) > 5000
    for formula in named:
        assert can_balance(formula.composition), formula.typed
        ruling = rule(formula, Ruleset(), lexicon)
        assert ruling.code is not Fault.CHARGE_UNBALANCED
        slip = None if ruling.valid else find_slip(formula, lexicon.ions)
        assert not slip or slip.mistake is not Mistake.RATIO or slip.rival, formula.typed


def test_the_table_has_every_element_valency_and_ion(lexicon):
    assert list(STATES) == list(ELEMENTS)
    for metal in METALS:
        assert {*VALENCIES[metal]} <= {*STATES[metal].usual, *STATES[metal].paired}
    for ion in lexicon.ions.listed.values():
        if ion.formula in lexicon.ions.charges and ion.charge > 0:
            assert ion.charge in STATES[ion.formula].every, ion.reference


@pytest.mark.parametrize("text", ["NaCl2", "MgCl", "NaCO3", "CaOH", "AlO", "AgCl2", "FeO3"])
def test_a_wrong_ratio_is_explained_by_its_ions(lexicon, text):
    verdict = judged(lexicon, text)
    assert verdict.charge_balance.balanced is False
    assert " × " in explain(verdict) and "don't cancel" in explain(verdict)


@pytest.mark.parametrize("text", ["ZrF2", "NiF4", "HfF3", "AgF2", "LiO2", "Mg(N3)2", "Cr(NO3)6"])
def test_a_rare_state_balances(lexicon, text):
    verdict = judged(lexicon, text)
    assert verdict.charge_balance.balanced and "don't cancel" not in explain(verdict)


@pytest.mark.parametrize("text", ["H2^+", "Na^2+", "Mg^+", "Al^2+", "Cl^+", "SO4^-"])
def test_an_ion_gets_no_states_that_miss_its_charge(text):
    atoms, charge = text.split("^")
    charge = int(charge[-1] + (charge[:-1] or "1"))
    assert balance_composition(grammar.read(atoms).composition, charge) == UNEXPLAINED


@pytest.mark.parametrize(
    ("text", "states"),
    [
        ("PdSe2", {"Pd": 2, "Se": -1}),
        ("VS4", {"V": 4, "S": -1}),
        ("SmS2", {}),
        ("CeS2", {}),
        ("PuS2", {}),
    ],
)
def test_a_solid_gets_no_state_that_its_anion_rules_out(text, states):
    balance = balance_known(grammar.read(text).composition, 0)
    assert {each.element: each.state for each in balance.states} == states


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("calcium carbide", "CaC2"),
        ("aluminium carbide", "Al4C3"),
        ("mercury(I) nitrate", "Hg2(NO3)2"),
        ("hypophosphorous acid", "H3PO2"),
        ("manganese(V) nitrate", "Mn(NO3)5"),
        ("nickel(IV) fluoride", "NiF4"),
    ],
)
def test_the_reader_follows_the_table(lexicon, name, formula):
    assert [found.formula for found in read_name(name, lexicon.ions)] == [formula]


def test_what_has_a_name_is_never_told_that_its_charges_do_not_cancel(lexicon, named):
    for formula in (formula for formula in named if find_slip(formula, lexicon.ions)):
        verdict = judge(formula, Ruleset(), lexicon, drawn=False)
        assert verdict.charge_balance.balanced is not False, formula.typed
        assert "don't cancel" not in explain(verdict), formula.typed


def test_no_entry_has_a_name_beside_charges_that_do_not_cancel(lexicon):
    entries = (entry for entry in map(read_row, lexicon.rows()) if "curated" in entry.sources)
    texts = [entry.formula for entry in entries if not entry.known and not entry.charge]
    verdicts = [judged(lexicon, text) for text in texts]
    unbalanced = [v for v in verdicts if v.ruling.code is Fault.CHARGE_UNBALANCED]
    assert len(unbalanced) > 20 and [v.written for v in unbalanced if v.name] == []


@pytest.mark.parametrize(
    ("text", "metal", "states"),
    [
        ("TiSO4", "Ti", [2]),
        ("Mo2(SO4)3", "Mo", [3]),
        ("AuClO3", "Au", [1]),
        ("Hg2(C2H5COO)2", "Hg", [1]),
        ("Ni(C2H5COO)4", "Ni", []),  # it has no name, and its carbons could make up any sum
    ],
)
def test_an_unlisted_salt_shows_the_state_that_it_is_named_by(lexicon, text, metal, states):
    verdict = judged(lexicon, text)
    assert verdict.ruling.code is Fault.NOT_IN_LEXICON
    assert [s.state for s in verdict.charge_balance.states if s.element == metal] == states
