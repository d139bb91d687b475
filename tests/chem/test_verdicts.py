import pytest
from hypothesis import given
from hypothesis import strategies as st

from chem.core.elements import ELEMENTS, SymbolError, read_symbol
from chem.core.formula import from_tiles, tiles_of
from chem.verdicts.judgement import judge
from chem.verdicts.ruling import Status, rule
from tests.helpers import answer, known_hills, look_up, play, rules

KNOWN, HYPOTHETICAL = "known_substance", "valencies_satisfied"
BAG = [*"HHHHHHOOOOCCCNNSPFBKI", "Cl", "Na", "Fe", "Cu", "Mg", "Al", "Xe", "Mn"]


@pytest.mark.parametrize(
    ("formula", "standard", "theory"),
    [
        ("H2O", KNOWN, KNOWN),
        ("C2O2", "not_isolated", HYPOTHETICAL),
        ("CH2", "valency_unsatisfied", "valency_unsatisfied"),
        ("OH2", "unusual_order", KNOWN),
        ("ClNa", "unusual_order", KNOWN),
        ("HeO", "noble_gas", "noble_gas"),
    ],
)
def test_the_rules_own_table(lexicon, formula, standard, theory):
    assert play(lexicon, formula).reason.code == standard
    assert play(lexicon, formula, "theory").reason.code == theory


@pytest.mark.parametrize(
    ("formula", "under", "charge", "code"),
    [
        ("K", "", None, "too_short"),
        ("He", "theory", None, "too_short"),
        ("ArF2", "theory", None, "noble_gas"),
        ("F4Xe", "", None, "unusual_order"),
        ("KrF2", "theory", None, KNOWN),
        ("BrK", "organic", None, "unusual_order"),
        ("KBr", "organic", None, "not_organic"),
        ("CS2", "organic", None, "not_organic"),
        ("KCN", "theory organic", None, "not_organic"),
        ("C2N2", "organic", None, "not_organic"),
        ("H2CO3", "theory organic", None, "not_organic"),
        ("C4O2", "theory organic", None, "not_organic"),
        ("CH3O3H", "theory organic", None, HYPOTHETICAL),
        ("CF4", "organic", None, KNOWN),
        ("NO3", "", None, "needs_ion_rules"),
        ("PO4", "", -3, "needs_ion_rules"),
        ("H2O", "theory", 2, "needs_ion_rules"),
        ("H2O", "", 0, KNOWN),
        ("PO4", "ions", 0, "valency_unsatisfied"),
        ("PO4", "theory ions", 1, "not_in_lexicon"),
        ("MgBr", "", None, "charge_unbalanced"),
        ("KSO4", "", None, "charge_unbalanced"),
        ("MgBr", "theory", None, "valency_unsatisfied"),
        ("K2Br2", "", None, "valency_unsatisfied"),
        ("CuI2", "", None, "not_isolated"),
        ("HO6H", "", None, "not_in_lexicon"),
        ("CH3CH(OH)NHOH", "", None, "not_in_lexicon"),
        ("CH2CHOH", "", None, "not_isolated"),
    ],
)
def test_the_first_reason_that_fits(lexicon, formula, under, charge, code):
    assert play(lexicon, formula, under, charge).reason.code == code


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("CH2", "Carbon makes 4 bonds; these tiles offer it 2."),
        ("C2", "at most a triple bond"),
        ("OH3F", "Oxygen makes 2 bonds; the other 4 tiles need 4 from it."),
        ("Cl4", "takes 3 bonds, which have 6 ends"),
        ("C3H7", "odd number: 3 C × 4 + 7 H × 1 = 19"),
        ("KF2", "+1 − 2 = −1"),
        ("H3N", "chemists write it NH₃, not H₃N. It would be valid in Theory Mode."),
        ("Li2", "only in vapour"),
    ],
)
def test_rejections_show_their_cause(lexicon, formula, words):
    assert words in play(lexicon, formula).reason.message


def test_five_bond_nitrogen_comes_with_a_warning(lexicon):
    assert "octet" in play(lexicon, "NH5", "theory").reason.message
    assert "octet" not in play(lexicon, "N5H7", "theory").reason.message


def test_an_unstated_charge_takes_the_first_reading_that_fits(lexicon):
    assert play(lexicon, "NO2", "ions").charge == 0
    assert play(lexicon, "NO2", "ions", -1).substance.name == "nitrite"
    assert play(lexicon, "PO4", "ions").display == "PO₄³⁻"
    assert play(lexicon, "CO3", "theory ions").status == Status.KNOWN
    assert play(lexicon, "CO3", "theory").status == Status.HYPOTHETICAL
    assert play(lexicon, "NO3").charge == 0


def test_canonical_forms(lexicon):
    verdict = play(lexicon, "MgO2H2")
    assert (verdict.formula, verdict.hill) == ("Mg(OH)2", "H2MgO2")
    assert (verdict.display, verdict.molar_mass) == ("Mg(OH)₂", 58.32)


def test_species_tells_isomers_and_charges_apart_but_not_spellings(lexicon):
    assert play(lexicon, "KOCl").species == play(lexicon, "KClO").species
    assert play(lexicon, "C2H6O").species == play(lexicon, "HOCH2CH3").species
    assert play(lexicon, "C2H6O").species != play(lexicon, "CH3OCH3").species
    assert play(lexicon, "ClO2").species != play(lexicon, "ClO2", "ions", -1).species


def test_species_ids_stay_the_same_between_releases(lexicon):
    assert [play(lexicon, text, "theory").species for text in ("H2O", "NaCl", "SH4")] == [
        "49a5ea03bf11",
        "4fe5edf81dd0",
        "6382c6968d8d",
    ]


def test_biology_follows_the_isomer_unless_only_the_atoms_count(lexicon):
    assert play(lexicon, "C2H5OH").biological
    assert not play(lexicon, "CH3OCH3").biological
    assert play(lexicon, "CH3OCH3", "theory").biological
    for drug_or_pollutant in ("C8H10N4O2", "C10H14N2", "C6H6", "CCl4", "PbO"):
        assert not look_up(lexicon, drug_or_pollutant).biological


@given(
    st.lists(st.sampled_from(BAG), min_size=2, max_size=12),
    st.randoms(),
    st.sampled_from(["", "ions", "organic"]),
)
def test_order_changes_nothing_in_theory_mode(lexicon, symbols, chance, variant):
    ruleset = rules(f"theory {variant}")
    one = answer(judge(from_tiles(symbols), ruleset, lexicon))
    other = answer(judge(from_tiles(chance.sample(symbols, len(symbols))), ruleset, lexicon))
    assert (one.valid, one.status, one.biological) == (other.valid, other.status, other.biological)


@pytest.mark.parametrize("variant", ["", "ions", "organic"])
def test_order_changes_nothing_for_known_formulas_either(lexicon, variant):
    ruleset = rules(f"theory {variant}")
    for hill in known_hills(lexicon, 9)[::11]:
        for entry in lexicon.entries(hill)[:3]:
            ways = [tiles_of(word) for word in list(entry.words)[:3]]
            rulings = [rule(from_tiles(way), ruleset, lexicon) for way in (*ways, ways[0][::-1])]
            assert len({(r.status, r.valid and bool(r.natural)) for r in rulings}) == 1, hill


@given(
    st.lists(st.sampled_from(BAG), min_size=1, max_size=9),
    st.sampled_from(["", "theory", "ions", "theory organic"]),
)
def test_suggestions_are_valid_under_the_same_rules(lexicon, symbols, under):
    verdict = answer(judge(from_tiles(symbols), rules(under), lexicon))
    assert not (verdict.valid and verdict.suggestions)
    for text in verdict.suggestions:
        assert look_up(lexicon, text, under).valid


@pytest.mark.parametrize(
    ("formula", "first"), [("CH5", "CH4"), ("MgCl", "MgCl2"), ("FK", "KF"), ("KCO3", "K2CO3")]
)
def test_the_nearest_formula_is_suggested_first(lexicon, formula, first):
    assert play(lexicon, formula).suggestions[0] == first


def test_every_element_can_be_a_tile(lexicon):
    assert len(ELEMENTS) == 118
    for symbol, element in ELEMENTS.items():
        assert read_symbol(symbol) == symbol
        fluoride = [symbol, *"F" * min(element.valencies, default=1)]
        assert rule(from_tiles(fluoride), rules("theory"), lexicon).valid == bool(element.valencies)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("SI", "ambiguous_symbol"),
        ("no", "ambiguous_symbol"),
        ("Q", "unknown_symbol"),
        ("\u212a", "unknown_symbol"),
    ],
)
def test_doubtful_symbols_are_refused(text, code):
    with pytest.raises(SymbolError) as caught:
        read_symbol(text)
    assert caught.value.code == code


def test_theory_mode_takes_an_organic_isomer_where_the_best_known_is_not(lexicon):
    assert not play(lexicon, "NH2CONHOH", "organic").valid
    assert play(lexicon, "NH2CONHOH", "theory organic").substance.name == "N-methylnitramide"
    assert not play(lexicon, "H2CO3", "theory organic").valid


def test_a_bonus_earned_by_another_isomer_names_it(lexicon):
    assert "Its isomer" in look_up(lexicon, "C9H8O4").reason.message
    assert "Its isomer" not in look_up(lexicon, "C6H12O6").reason.message


def test_an_unknown_hydrate_is_not_blamed_for_its_valencies(lexicon):
    assert look_up(lexicon, "CuSO4·9H2O").reason.code == "not_in_lexicon"


@pytest.mark.parametrize(("text", "meant"), [("NH+4", "NH4^+"), ("PO3-4", "PO4^3-")])
def test_stacked_scripts_in_the_wrong_order_get_a_suggestion(lexicon, text, meant):
    assert look_up(lexicon, text).suggestions[0] == meant
