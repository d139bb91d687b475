"""The readable lists and the ruling are one thing, and their families are whole."""

import itertools

import pytest
from rdkit import Chem

from chem.core import grammar
from chem.core.formula import Formula, from_tiles, hill_terms, tiles_of
from chem.text.typed import read_text
from chem.verdicts.families import members
from chem.verdicts.judgement import judge
from chem.verdicts.ruleset import Ruleset, Variant, WordList
from chem.verdicts.ruling import rule
from chem.verdicts.word_lists import listed_ions, listed_items
from molscrabble import Referee
from tests.helpers import play, rules

LISTS = (WordList.SCHOOL, WordList.SENIOR)


@pytest.fixture(scope="module")
def items(lexicon):
    return {each: listed_items(each, lexicon) for each in LISTS}


def flat(smiles):
    molecule = Chem.MolFromSmiles(smiles, sanitize=False)
    Chem.SanitizeMol(molecule, catchErrors=True)
    return Chem.MolToSmiles(molecule, isomericSmiles=False)


@pytest.mark.parametrize("word_list", LISTS)
def test_all_that_is_listed_counts(lexicon, items, word_list):
    ruleset = Ruleset(word_list=word_list)
    for item in items[word_list]:
        formula = grammar.read(item.formula)._replace(typed=item.formula)
        ruling = rule(formula, ruleset, lexicon)
        assert ruling.status == ("known" if item.entry else "hypothetical"), item.formula
        if item.entry:
            assert rule(formula._replace(species=item.entry.species), ruleset, lexicon).valid
        else:
            assert judge(formula, ruleset, lexicon, drawn=False).name == item.name
    for ion in listed_ions(word_list, lexicon.ions):
        formula = grammar.read(ion.formula)._replace(typed=ion.formula, charge=ion.charge)
        assert rule(formula, ruleset, lexicon).valid, ion.reference


def test_all_of_the_lexicon_that_counts_is_listed(lexicon, items):
    """By its own entry, or as a stereoisomer of one."""
    hills = dict.fromkeys(row.partition("\t")[0] for row in lexicon.rows())
    ions = {each: {i.reference for i in listed_ions(each, lexicon.ions)} for each in LISTS}
    listed = {each: {item.entry for item in items[each]} - {None} for each in LISTS}
    for entry in (entry for hill in hills for entry in lexicon.entries(hill) if entry.known):
        atoms = tuple(sorted(hill_terms(entry.hill)))
        size, word = sum(count for _, count in atoms), entry.hill_word
        formula = Formula(word, atoms, entry.hill, size, entry.charge, entry.formula, entry.species)
        for each in LISTS:
            if rule(formula, Ruleset(word_list=each), lexicon).status != "known":
                assert entry not in listed[each]
                assert each is WordList.SENIOR or not entry.common or entry.charge
            elif entry.charge:
                assert f"{entry.formula}{entry.charge:+d}" in ions[each]
            elif entry not in listed[each]:
                alike = (flat(e.smiles) for e in listed[each] if e.hill == entry.hill)
                assert flat(entry.smiles) in alike, entry.name


@pytest.mark.parametrize("word_list", LISTS)
def test_all_short_rows_of_tiles_that_count_are_listed(lexicon, items, word_list):
    hills = {grammar.read(item.formula).hill for item in items[word_list]}
    ruleset, symbols = Ruleset(word_list=word_list), [*"HOCNS", "Na", "Cl", "Ag", "Pb"]
    rows = (row for size in (2, 3, 4) for row in itertools.product(symbols, repeat=size))
    counting = {f.hill for f in map(from_tiles, rows) if rule(f, ruleset, lexicon).valid}
    assert len(counting) > 40 and counting <= hills


def test_every_member_is_a_known_substance_and_senior_holds_school(items):
    school, senior = ({item.entry or item.formula for item in items[each]} for each in LISTS)
    assert school < senior
    hills = [grammar.read(item.formula).hill for item in items[WordList.SENIOR] if item.entry]
    names = {item.name for item in items[WordList.SENIOR]}
    for member in members(WordList.SENIOR):
        assert grammar.read(member.formula).hill in hills and member.name in {"", *names}, member


def test_a_group_comes_together(items):
    runs = [group for group, _ in itertools.groupby(item.group for item in items[WordList.SENIOR])]
    assert len(runs) == len(set(runs))


@pytest.mark.parametrize("word_list", LISTS)
@pytest.mark.parametrize(
    "alike", [("Li", "Na", "K"), ("Ca", "Sr", "Ba"), ("Cl", "Br", "I")], ids="".join
)
def test_a_compound_of_two_elements_brings_its_sisters(lexicon, items, word_list, alike):
    """If NaH is listed, so are LiH and KH."""
    listed = {grammar.read(item.formula).hill for item in items[word_list]}
    partners = {"H", "C", "B", "Na", "Mg", "Al"} if "Cl" in alike else {"H", "S", "F", "Cl"}
    checked = 0
    for item in items[word_list]:
        tiles = tiles_of(grammar.read(item.formula).word)
        own, others = set(tiles) & set(alike), set(tiles) - set(alike)
        if len(own) == len(others) == 1 and others <= partners and item.formula != "Al2Cl6":
            for sister in alike:
                checked += 1
                assert from_tiles([sister if t in own else t for t in tiles]).hill in listed, item
    assert checked >= 30


def skeletons(carbons):
    """Every alkane of so many carbon atoms."""
    return {"C"} if carbons == 1 else substituted(skeletons(carbons - 1), "C")


def substituted(parents, group):
    """Each way to put the group in place of one hydrogen atom on a carbon."""
    found = set()
    for parent in map(Chem.MolFromSmiles, parents):
        for atom in parent.GetAtoms():
            if atom.GetSymbol() == "C" and atom.GetTotalNumHs():
                joined = Chem.RWMol(Chem.CombineMols(parent, Chem.MolFromSmiles(group)))
                joined.AddBond(atom.GetIdx(), parent.GetNumAtoms(), Chem.BondType.SINGLE)
                found.add(flat(Chem.MolToSmiles(joined)))
    return found


@pytest.mark.parametrize(
    ("word_list", "group", "most"),
    [
        *(("school", *f) for f in (("C", 4), ("O", 4), ("C(=O)O", 3), ("C=C", 2), ("C=O", 2))),
        *(("senior", *f) for f in (("C", 5), ("O", 5), ("C(=O)O", 4), ("C=C", 3), ("C=O", 4))),
        *(("senior", group, 4) for group in ("Cl", "Br", "I", "N", "OC=O")),
        *(("senior", group, 3) for group in ("C#N", "OC", "NC", "C(=O)C", "OC(=O)C", "C(=O)OC")),
    ],
)
def test_an_organic_family_has_every_isomer(items, word_list, group, most):
    entries = (item.entry for item in items[WordList(word_list)] if item.section == "organic")
    listed = {flat(entry.smiles) for entry in entries}
    for carbons in range(1, most + 1):
        assert substituted(skeletons(carbons), group) - listed == set()


def test_a_refusal_names_its_own_list(lexicon):
    assert "not on the school list" in play(lexicon, "SOCl2", "school").reason.message
    assert "not on the senior list" in play(lexicon, "KCuCl3", "senior").reason.message


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        *((text, True) for text in ("CH3CH=CHCH3", "C/C=C/C", "CH3CH(NH2)COOH", "C3H7OH")),
        *((text, False) for text in ("CH3OCH3", "CH3CH2CH2CHO", "CH3CHCl2")),
    ],
)
def test_a_stated_structure_counts_only_if_it_is_listed(lexicon, text, counts):
    formula = read_text(text, lexicon).formula
    assert rule(formula, rules("school"), lexicon).valid == counts
    assert rule(formula, rules("senior"), lexicon).valid


def test_a_molecular_formula_stands_for_a_listed_isomer(lexicon, items):
    for item in items[WordList.SENIOR]:
        if item.entry and item.entry.organic:
            assert rule(grammar.read(item.entry.hill), rules("senior"), lexicon).valid, item.name


def test_hints_and_the_easy_bots_rules_follow_the_senior_list(lexicon):
    assert not rule(grammar.read("CuClO"), Ruleset(), lexicon).valid
    best = Referee(word_list="senior").hints([], ["Cu", "Cl", "O"])[0].formulas[0].verdict
    assert (best.formula, best.status) == ("CuClO", "hypothetical")
    easy = Ruleset(
        variants=frozenset({Variant.JUNIOR}), word_list=WordList.SENIOR
    ).at_school_level()
    counts = [rule(grammar.read(text), easy, lexicon).valid for text in ("AgOH", "CuClO", "NaCN")]
    assert counts == [True, False, False]
