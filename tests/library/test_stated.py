"""What is typed is what is judged: bonds, charges, isotopes, SMILES, InChI and organic names."""

import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rdkit import Chem

from chem.core import grammar
from molscrabble import InputError, Referee
from tests.chem.school_lines import school_line

STANDARD, THEORY = Referee(), Referee("theory")


def drawn(verdict):
    return Chem.CanonSmiles(verdict.structure.smiles)


def refusal(text):
    with pytest.raises(InputError) as caught:
        STANDARD.check(text)
    return caught.value


def test_a_random_condensed_formula_is_its_own_molecule_in_every_notation():
    chance, unread = random.Random(1), []
    for _ in range(300):
        text, smiles = school_line(chance)
        verdict = THEORY.check(text)
        if verdict.reason.code == "unclear_structure":
            unread.append(text)
            continue
        assert drawn(verdict) == Chem.CanonSmiles(smiles), text
        name = verdict.to_dict().get("systematic_name", verdict.name)
        inchi = Chem.MolToInchi(Chem.MolFromSmiles(smiles))
        for other in filter(None, (f"SMILES:{smiles}", name, "N" not in smiles and inchi)):
            assert THEORY.check(other).species == verdict.species, (text, other)
        assert STANDARD.check(text).species == verdict.species, text
    assert len(unread) <= 3, unread


def test_a_random_formula_with_a_hydrogen_too_many_is_refused_and_mended():
    chance, mended = random.Random(2), 0
    for _ in range(100):
        text, smiles = school_line(chance, crowded=True)
        verdict = THEORY.check(text)
        assert not verdict.valid, text
        if "too many hydrogens" in verdict.reason.message and verdict.suggestions:
            mended += drawn(THEORY.check(verdict.suggestions[0])) == Chem.CanonSmiles(smiles)
    assert mended >= 90


@pytest.mark.parametrize(
    ("text", "name", "smiles"),
    [
        ("CH3CHClCH2CH2CH2CHO", "5-chlorohexanal", "CC(Cl)CCCC=O"),
        ("CH3CH2CH(I)CH(CH3)2", "3-iodo-2-methylpentane", "CCC(I)C(C)C"),
        ("(CH3CH2CHBrCOO)2Cu", "copper(II) 2-bromobutanoate", "[Cu+2]" + ".CCC(Br)C(=O)[O-]" * 2),
        ("5-iodopentan-2-ol", "5-iodopentan-2-ol", "CC(O)CCCI"),
    ],
)
def test_an_unlisted_structure_is_never_replaced_by_a_known_isomer(text, name, smiles):
    refused, invented = STANDARD.check(text), THEORY.check(text)
    assert (refused.reason.code, refused.name, refused.substance) == ("not_in_lexicon", name, None)
    assert "Theory Mode" in refused.reason.message
    assert (invented.status, invented.name) == ("hypothetical", name)
    assert drawn(invented) == Chem.CanonSmiles(smiles) and invented.species == refused.species


def test_tiles_keep_their_free_order():
    assert (
        THEORY.check(list("CHHCHOH")).name == THEORY.check("C·H·H·C·H·O·H").name == "acetaldehyde"
    )


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CH2CHOH", "vinyl alcohol"),
        ("ONOOH", "peroxynitrous acid"),
        ("NaONOO", "sodium peroxynitrite"),
        ("NCC(CH3)2CH2CH2CH2Br", "5-bromo-2,2-dimethylpentanenitrile"),
    ],
)
def test_typed_text_is_not_taken_for_its_known_isomer(text, name):
    assert (THEORY.check(text).name, THEORY.check(text).status) == (name, "hypothetical")
    assert not STANDARD.check(text).valid


@pytest.mark.parametrize(
    ("text", "words", "meant"),
    [
        ("CH3CH-CH2", "single bond", "CH3CH=CH2"),
        ("CH3CH2=CH2", "double bond", "CH3CH=CH2"),
        ("CH2≡CH2", "triple bond", "CH≡CH"),
        ("S-C-S", "single bond", "S=C=S"),
        ("N=N", "double bond", "N≡N"),
        ("C=O", "double bond", "C≡O"),
        ("H-H-S", "second hydrogen has 2", "H2S"),
        ("K=Br", "double bond", "K-Br"),
        ("CH3CH3CH2Br", "second carbon has 5. It has too many hydrogens", "CH3CH2CH2Br"),
        ("CH3CH2(OH)CH3", "too many hydrogens", "CH3CH(OH)CH3"),
        ("CH3COOHCH3", "second oxygen has 3", "CH3COOCH3"),
        ("CH3CH2HO", "wrong order", "CH3CH2OH"),
        ("CH3CH2COO", "lacks a charge", "CH3CH2COO^-"),
        ("CH3CH2COH", "wrong order", "CH3CH2CHO"),
    ],
)
@pytest.mark.parametrize("referee", [STANDARD, THEORY, Referee(word_list="school")])
def test_a_wrong_bond_or_hydrogen_is_named(referee, text, words, meant):
    verdict = referee.check(text)
    assert verdict.reason.code == "valency_unsatisfied" and words in verdict.reason.message
    assert verdict.suggestions[0] == meant and STANDARD.check(meant).valid
    assert verdict.charge_balance.oxidation_states == [] and verdict.name is None


@pytest.mark.parametrize("text", ["C≡O", "O=O-O", "H-O-O-H", "K-Br", "Ca=O", "(CH3)2-CH-OH"])
def test_the_real_bonds_of_a_known_substance_are_right(text):
    assert STANDARD.check(text).status == "known"


@pytest.mark.parametrize(
    ("texts", "name", "smiles"),
    [
        ("CH3CH=CHC2H5;CH3CHCHCH2CH3;pent-2-ene;2-pentene;CC=CCC", None, "CC=CCC"),
        ("HO2CCH=CHCO2H;butenedioic acid", "butenedioic acid", "OC(=O)C=CC(=O)O"),
        ("cis-2-butene;(Z)-but-2-ene;cis-CH3CH=CHCH3;C/C=C\\C", "cis-but-2-ene", "C/C=C\\C"),
        ("CH3CH(NH2)CO2H;2-aminopropanoic acid", "alanine", "CC(N)C(=O)O"),
        ("H3N+CH2COO-;+H3NCH2COO-;[NH3+]CC([O-])=O", "glycine zwitterion", "[NH3+]CC([O-])=O"),
    ],
)
def test_stereo_and_charges_are_neither_added_nor_dropped(texts, name, smiles):
    verdicts = [STANDARD.check(text) for text in texts.split(";")]
    assert {drawn(verdict) for verdict in verdicts} == {Chem.CanonSmiles(smiles)}
    assert len({(verdict.species, verdict.name, verdict.status) for verdict in verdicts}) == 1
    assert verdicts[0].status == "known" and name in (None, verdicts[0].name)


def test_a_sugar_without_its_stereo_is_known_but_is_no_one_sugar():
    verdict = STANDARD.check("CH2OH(CHOH)4CHO")
    assert (verdict.status, verdict.name) == ("known", "2,3,4,5,6-pentahydroxyhexanal")
    assert "open-chain glucose" in verdict.notice


def test_the_two_sides_of_a_ring_are_told_apart():
    cis, trans = (STANDARD.check(f"{side}-1,3-dimethylcyclohexane") for side in ("cis", "trans"))
    assert (cis.name, trans.name) == (
        "cis-1,3-dimethylcyclohexane",
        "trans-1,3-dimethylcyclohexane",
    )
    assert drawn(cis) == Chem.CanonSmiles("C[C@H]1CCC[C@@H](C)C1") != drawn(trans)
    assert cis.to_svg() != trans.to_svg() and cis.species != trans.species


def test_a_bracket_is_never_held_by_a_quadruple_bond():
    assert THEORY.check("(C)C").reason.code == "valency_unsatisfied"
    assert THEORY.check("(Si)C").name == "silicon carbide"


def test_a_radical_may_have_its_dot():
    assert STANDARD.check("•CH3").name == STANDARD.check("CH3•").name == "methyl radical"


@pytest.mark.parametrize("text", ["CH3CH2•", "•CH2CH2CH3", "(CH3)3C•"])
def test_a_radical_is_not_told_to_add_a_hydrogen(text):
    verdict = STANDARD.check(text)
    assert verdict.reason.message.endswith("this is a radical.") and verdict.suggestions == []


def test_a_summed_group_is_shown_as_one_isomer_with_the_others_named():
    verdict = STANDARD.check("C4H9OH")
    assert verdict.name == "butan-1-ol" and "butan-2-ol" in verdict.notice
    assert "ether" not in verdict.notice
    assert "notice" not in STANDARD.check("butanal").to_dict()  # though it is written C3H7CHO


@pytest.mark.parametrize("text", ["CH3CHO·H2O", "C7H9CH2CH2I"])
def test_groups_that_spell_no_structure_are_not_taken_for_an_isomer(text):
    assert THEORY.check(text).reason.code == "unclear_structure"


@pytest.mark.parametrize(
    ("texts", "formula"),
    [
        ("K+Br-;K⁺Br⁻;K+ Br-;[K+][Br-];[K+].[Br-]", "KBr"),
        ("Ca2+O2-;Ca^2+O^2-;Ca+2O-2;Ca²⁺O²⁻", "CaO"),
        ("(K+)2SO42-;2K+SO4^2-", "K2SO4"),
        ("Mg2+(NO3-)2;Mg2+ 2NO3-", "Mg(NO3)2"),
        ("C2H5COO-K+;CH3CH2COO⁻K⁺;CH3-CH2-COO-K+", "C2H5COOK"),
        ("NH4+NO3-", "NH4NO3"),
    ],
)
def test_a_salt_may_be_typed_as_its_ions(texts, formula):
    for text in texts.split(";"):
        verdict = STANDARD.check(text)
        assert (verdict.species, verdict.charge) == (STANDARD.check(formula).species, 0), text


@pytest.mark.parametrize(
    ("text", "words", "meant"),
    [("Ca2+Br-", "give +1", ["CaBr2"]), ("K2+O2-", "potassium ion is K⁺", ["K2O"])],
)
def test_ions_that_make_no_salt_are_refused(text, words, meant):
    assert words in refusal(text).message and refusal(text).suggestions == meant


@pytest.mark.parametrize(
    "text", ["Li1.1V3O8", "Na0.5Bi0.5TiO3", "Fe2.5Zn2.5O4", "Mg2.5SiO4", "C6H7.5O2", "Li1,2Mn2O4"]
)
def test_a_decimal_count_is_never_a_dot(text):
    assert "decimal count" in refusal(text).message


@pytest.mark.parametrize("text", ["CoCl2.6H2O", "CaCl2.8NH3", "3CaO.Al2O3.3CaSO4.32H2O"])
def test_a_dot_between_substances_is_no_decimal_point(text):
    assert STANDARD.check(text).reason.facts.written == text.replace(".", "·")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CCC(=O)O", "propanoic acid"),
        ("Oc1ccccc1", "phenol"),
        ("C1CCCC1", "cyclopentane"),
        ("C2CCCC2", "cyclopentane"),
        ("c2ccccc2", "benzene"),
        ("C1O2", "carbon dioxide"),
        ("Pb1C1O3", "lead(II) carbonate"),
        ("C=C", "ethene"),
        ("o-HOC6H4COOH", "salicylic acid"),
        ("m-C6H4(CH3)2", "m-xylene"),
        ("1,4-C6H4Cl2", "1,4-dichlorobenzene"),
        ("p-CH3C6H4OH", "p-cresol"),
        ("CH3C6H4CH2CH2I", "1-(2-iodoethyl)-4-methylbenzene"),
        ("-OOCCOO-", "oxalate ion"),
        ("c-C5H10", "cyclopentane"),
        ("n-C5H12", "pentane"),
        ("s-C4H9OH", "butan-2-ol"),
        ("H3CH2CH2C-OH", "propan-1-ol"),
        ("-OOCCH3", "acetate ion"),
        ("(R)-alanine", "D-alanine"),
        ("Cl2C=CCl2", "tetrachloroethene"),
        ("ClC(Cl)Cl", "chloroform"),
        ("smiles CO", "methanol"),
        ("SMILES:FCl(F)F", "chlorine trifluoride"),
        ("SMILES:O=[Si]=O", "silicon dioxide"),
        ("InChI=1S/CH4O/c1-2/h2H,1H3", "methanol"),
        ("InChI=1S/C6H12BrNO/c1-2-3-4-5(7)6(8)9/h5H,2-4H2,1H3,(H2,8,9)", "2-bromohexanamide"),
        ("CAS No. 64-17-5", "ethanol"),
        ("000067-56-1", "methanol"),
    ],
)
def test_other_notations(text, name):
    assert THEORY.check(text).name == name


@pytest.mark.parametrize("metal", ["Sn", "Pb", "Sb", "Sc", "In", "Nb"])
def test_the_counts_of_a_salt_are_never_ring_numbers(metal):
    for anion in ("(NO2)2", "(BO2)2", "(SO3)3", "(CO3)3", "(PO3)3", "(SO4)4"):
        found = STANDARD.look_up(metal + anion)
        assert found.verdict.hill == grammar.read(metal + anion).hill and "SMILES" not in found.note


def test_a_formula_that_is_smiles_too_stays_a_formula_and_offers_the_other():
    found = STANDARD.look_up("CO")
    assert (found.verdict.name, found.choices[0].name) == ("carbon monoxide", "methanol")
    [other] = STANDARD.look_up("CCCCCCCCCCCCCOCCI").choices
    assert THEORY.check(other.lookup, species=other.species).name == other.name


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("C1CCC", "not SMILES"),
        ("c1cccc1", "no aromatic ring"),
        ("C[C@H](C)O", "can have none"),
        ("C1/C=C/CCC1", "can have none"),
        ("SMILES:" + "C" * 86, "at most 256 atoms"),
        ("SMILES:[77CH4]", "No isotope"),
        ("InChI=1S/C9999", "at most 256 atoms"),
        ("InChI=1S/", "not an InChI"),
        ("CH4•", "unpaired electron"),
        ("-CH2-CH2-", "repeat unit"),
        ("CH3-CH2-", "repeat unit"),
        ("t-C5H11Cl", "prefix t-"),
        ("Fe2(III)O3", "Roman numeral"),
        ("Pb(IV)O2", "Roman numeral"),
        ("Pbl2", "capital I of iodine"),
        ("64-17-6", "last digit"),
        ("3,3,3-trimethylpentane", "5 bonds"),
    ],
)
def test_what_describes_no_structure_says_why(text, words):
    assert words in refusal(text).message


def test_separate_molecules_and_wrong_ions_are_no_substance():
    for text in ("CCO.CO", "C2H4.Cl2"):
        assert THEORY.check(text).reason.code == "not_one_substance"
    assert not THEORY.check("SMILES:[Na-].[Cl+]").valid


@pytest.mark.parametrize(
    ("pair", "ions"),
    [
        ("CN.Cl", "C[NH3+].[Cl-]"),
        ("Nc1ccccc1.Cl", "[NH3+]c1ccccc1.[Cl-]"),
        ("N.N.OS(=O)(=O)O", "[NH4+].[NH4+].[O-]S(=O)(=O)[O-]"),
        ("N.OCl(=O)(=O)=O", "[NH4+].[O-]Cl(=O)(=O)=O"),
        ("CNNCc1ccc(C(=O)NC(C)C)cc1.Cl", "procarbazine hydrochloride"),
        ("CCCCCCCCCCCCCN.Br", "CCCCCCCCCCCCC[NH3+].[Br-]"),
    ],
)
def test_an_acid_beside_a_base_is_their_salt(pair, ions):
    verdict = THEORY.check(pair)
    assert verdict.valid
    assert verdict.species == THEORY.check(ions).species


@pytest.mark.parametrize("smiles", ["CCO.Cl", "N.O", "N.N.Cl"])
def test_a_pair_that_makes_no_one_salt_is_a_mixture(smiles):
    assert THEORY.check(f"SMILES:{smiles}").reason.code == "not_one_substance"


def test_a_structure_has_its_inchikey_unless_no_bonds_are_claimed():
    assert STANDARD.check("C2H5OH").structure.inchikey == "LFQSCWFLJHTTHZ-UHFFFAOYSA-N"
    assert STANDARD.check("D2O").structure.inchikey == "XLYOFNOQVPJJNP-ZSJDYOACSA-N"
    assert "inchikey" not in STANDARD.check("SiO2").to_dict()["structure"]


def test_an_isotope_stays_on_the_atom_where_it_was_typed():
    on_oxygen, on_carbon = STANDARD.check("CH3OD"), STANDARD.check("CH2DOH")
    assert (drawn(on_oxygen), drawn(on_carbon)) == ("[2H]OC", "[2H]CO")
    assert on_oxygen.species == STANDARD.check("[2H]OC").species != on_carbon.species
    assert STANDARD.check("heavy water").name == STANDARD.check("D2O").name == "heavy water"
    assert "doesn't say which atoms" in STANDARD.check("C2H5DO").notice


@pytest.mark.parametrize(
    ("text", "words", "meant"),
    [
        ("MgCI2", "capital I", "MgCl2"),
        ("HC1", "digit 1", "HCl"),
        ("MgCo3", "Co is cobalt", "MgCO3"),
        ("KCo3", "Co is cobalt", "K2CO3"),
        ("No3-", "nobelium", "NO3^-"),
        ("KFl", "Fluorine is F", "KF"),
        ("Ca+", "calcium ion is Ca²⁺", "Ca^2+"),
        ("K2+", "potassium ion is K⁺", "K^+"),
        ("H2+", "hydrogen ion is H⁺", "H^+"),
        ("CO3-", "carbonate ion is CO₃²⁻", "CO3^2-"),
        ("PO4", "phosphate ion is PO₄³⁻", "PO4^3-"),
    ],
)
def test_a_slip_is_named_and_what_was_meant_comes_first(text, words, meant):
    verdict = STANDARD.check(text)
    assert words in verdict.reason.message and verdict.suggestions[0] == meant
    assert "Theory" not in verdict.reason.message and "bonds" not in verdict.reason.message
    assert verdict.charge_balance.oxidation_states == []


@pytest.mark.parametrize(
    ("text", "right"), [("pentan-4-ol", "pentan-2-ol"), ("2-ethylbutane", "3-methylpentane")]
)
def test_a_misnumbered_name_gives_its_molecule_and_its_right_name(text, right):
    verdict = STANDARD.check(text)
    assert verdict.species == STANDARD.check(right).species and right in verdict.notice


PIECES = "C CH CH2 CH3 H H3 O OH N Cl Na D c n 1 2 ( ) [ ] = - # + . @ / \\ ^ 13"


@settings(max_examples=500)
@given(
    st.sampled_from(["", "", "SMILES:", "InChI=1S/"]),
    st.lists(st.sampled_from(PIECES.split()), max_size=10),
)
@example("", ["C256"])
@example("", ["C257"])  # too large for a structure
def test_any_structure_gets_a_verdict_that_draws_or_a_clear_error(prefix, pieces):
    try:
        verdict = THEORY.check(prefix + "".join(pieces))
    except InputError as error:
        assert error.message
    else:
        is_drawn = verdict.valid and sum(part.count for part in verdict.composition) <= 256
        assert verdict.reason.message and bool(verdict.to_svg()) == is_drawn
