"""What typed text is taken for. A verdict must be that of the substance that was asked for."""

import shutil
from collections import Counter
from importlib import import_module
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cache.curated import items, read_curated
from cache.local.layered import LayeredLexicon
from cache.pubchem.records import same_skeleton
from cache.shipped.everyday import everyday_names, systematic_names
from cache.shipped.rows import read_row
from chem.core import grammar
from chem.core.formula import hill_terms, with_charge
from chem.naming.folding import fold
from chem.spelling.identity import same_constitution
from chem.verdicts.judgement import judge
from chem.verdicts.ruleset import Ruleset
from molscrabble import InputError, Referee
from molscrabble.lookup.choice import choose
from tests.needs import need

STANDARD, THEORY = Referee(), Referee("theory")


def lookup_text(verdict):
    return with_charge(verdict.formula, verdict.charge)


@pytest.mark.parametrize(
    ("texts", "formula"),
    [
        ("Water;7732-18-5;ice;dihydrogen monoxide;What is the formula of water?", "H2O"),
        ("sulphuric  acid;dilute sulfuric acid;dihydrogen sulfate", "H2SO4"),
        ("chromium 3 oxide;Chromium (III) Oxide;chromium(111) oxide;chromic oxide", "Cr2O3"),
        ("copper sulfate;copper two sulphate;anhydrous copper sulfate", "CuSO4"),
        ("washing soda;soda crystals", "Na2CO3·10H2O"),
        ("gypsum", "CaSO4·2H2O"),
        ("Epsom salts", "MgSO4·7H2O"),
        ("cobalt chloride hexahydrate", "CoCl2·6H2O"),
        ("barium dihydroxide", "Ba(OH)2"),
        ("ethanoic acid;Acetic Acid", "CH3COOH"),
        ("2-propanone;propanone", "CH3COCH3"),
        ("potassium ion;potassium ions;potassium cation;K ion", "K^+"),
        ("bicarbonate;hydrogencarbonate ion", "HCO3^-"),
        ("hydrogen ion;proton", "H^+"),
        ("iron 3+;ferric ion;iron(III)", "Fe^3+"),
        ("zinc;zinc metal;zinc powder;Zn foil;Zn;zn", "Zn"),
        ("bromine;bromine molecule;liquid bromine;Br2 vapour", "Br2"),
        ("bromine atom;Br", "Br"),
        ("tin;Tin;TIN", "Sn"),
        ("TiN;titanium nitride", "TiN"),
        ("neon;NEON", "Ne"),
        ("no;NO;nitrogen(II) oxide", "NO"),
        ("No", "No"),
        ("heavy water;D2O", "D2O"),
        ("uranium 235;uranium-235", "[235U]"),
        ("KHP", "KHC8H4O4"),
        ("gold(I) phosphide", "Au3P"),
        ("tin(IV) bromate", "Sn(BrO3)4"),
    ],
)
def test_text_that_means_one_substance(texts, formula):
    for text in texts.split(";"):
        assert lookup_text(STANDARD.look_up(text).verdict) == formula, text


@pytest.mark.parametrize(
    ("text", "taken_as", "first"),
    [
        ("brass", "mixture", "Cu"),
        ("bleach", "mixture", "NaClO"),
        ("Lime water", "mixture", "Ca(OH)2"),
        ("potassium hydroxide solution", "mixture", "KOH"),
        ("PVC", "mixture", "CH2CHCl"),  # though it reads as three elements
        ("gas", "mixture", None),  # not GaS
        ("iron bromide", "name", "FeBr2"),
        ("copper ion", "name", "Cu^2+"),
        ("chlorine ion", "name", "Cl^-"),
        ("bromobutane", "name", "C4H9Br"),
        ("D-ascorbic acid", "name", "C6H8O6"),  # the mirror image of the vitamin
        ("sodium peroxynitrite", "name", "NaNO3"),  # only its isomer is listed
        ("amonia", "unknown", "NH3"),
        ("potassium permang", "unknown", "KMnO4"),
        ("12-dichloroethane", "unknown", "CH2ClCH2Cl"),
        ("benzole", "unknown", "C6H6"),  # a database's synonyms, and no names of their own
        ("carbon chloride", "unknown", "CCl4"),
        ("sodium(II) chloride", "unknown", "NaCl"),
        ("xyzzy", "unknown", None),
    ],
)
def test_other_text_gets_a_list_and_no_verdict(text, taken_as, first):
    found, hits = STANDARD.look_up(text), STANDARD.find(text)
    assert (found.verdict, found.taken_as) == (None, taken_as) and found.note
    assert next((hit.lookup for hit in found.choices), None) == first
    assert "exact" not in [hit.match for hit in hits]
    with pytest.raises(InputError) as refusal:
        STANDARD.check(text)
    assert found.note in str(refusal.value)


@pytest.mark.parametrize("word", ["sin", "coin", "banish", "genius", "bacon", "crown"])
def test_a_word_that_spells_elements_is_not_judged_as_them(word):
    assert THEORY.look_up(word).verdict is None


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("2,5-trimethylhexane", "needs 3 numbers"),
        ("1,6-dichloropentane", "no carbon 6"),
        ("cyclohexanal", "a ring has no end"),
        ("1,2-fluoroethene", "write “difluoro”"),
    ],
)
def test_a_faulty_name_is_told_its_fault_though_a_database_lists_it(lexicon, name, fault):
    assert any(name in entry.synonyms for entry in lexicon.names.bearing(name))
    found = STANDARD.look_up(name)
    assert found.verdict is None and fault in found.note


def test_the_mercury_of_an_organic_salt_needs_and_keeps_its_numeral():
    choices = STANDARD.look_up("mercury propanoate").choices
    assert {choice.name for choice in choices} == {
        "mercury(I) propanoate",
        "mercury(II) propanoate",
    }
    assert STANDARD.check("mercury(I) propanoate").formula == "Hg2(C2H5COO)2"
    assert STANDARD.check("mercuric hexanoate").name == "mercury(II) hexanoate"


def test_a_short_word_that_is_read_as_a_formula_is_told_so():
    found = STANDARD.look_up("fun")
    assert "not a name" in found.note and found.verdict.notice == "Read as FUN."


def test_the_other_reading_of_a_name_is_offered():
    assert STANDARD.look_up("tin").suggestions == ["TiN"]
    assert STANDARD.look_up("vinager").suggestions == ["vinegar"]
    with pytest.raises(InputError, match="CO or Co"):
        STANDARD.look_up("co")


def test_a_search_says_how_well_each_hit_matches():
    exact, *others = STANDARD.find("methanol")
    assert (exact.formula, exact.match) == ("CH3OH", "exact")
    assert others and {hit.match for hit in others} == {"partial"}
    assert [(hit.formula, hit.match) for hit in STANDARD.find("flourine")] == [("F2", "similar")]
    unlisted = STANDARD.find("tin(IV) bromate")[0]
    assert (unlisted.match, unlisted.evidence, unlisted.hill) == ("exact", "unlisted", "Br4O12Sn")
    assert THEORY.check(unlisted.lookup, species=unlisted.species).name == "tin(IV) bromate"


@pytest.mark.parametrize(
    "name", ["methylene", "cyclobutadiene", "vinyl alcohol", "hydroxyl radical"]
)
@pytest.mark.parametrize("referee", [STANDARD, THEORY])
def test_an_entry_that_is_not_known_opens_as_itself(referee, name):
    """Three of these have the atoms of a known substance or ion."""
    hit = referee.find(name)[0]
    for verdict in (referee.check(name), referee.check(hit.lookup, species=hit.species)):
        assert verdict.name == name and verdict.status != "known"


@pytest.mark.parametrize("variants", [(), ("ions",)])
def test_a_bare_symbol_is_never_its_ion(variants):
    verdict = Referee(variants=variants).check("Cl")
    assert (verdict.name, verdict.charge, verdict.substance.evidence) == (
        "chlorine",
        0,
        "transient",
    )


@pytest.mark.parametrize(
    ("text", "name", "systematic"),
    [
        ("CH3COOH", "acetic acid", "ethanoic acid"),
        ("CH3COOK", "potassium acetate", "potassium ethanoate"),
        ("MnO2", "manganese dioxide", "manganese(IV) oxide"),
        ("N2O", "nitrous oxide", "dinitrogen monoxide"),
        ("HCl(aq)", "hydrochloric acid", "aqueous hydrogen chloride"),
        ("HCl(g)", "hydrogen chloride", None),
        ("NaCl (aq)", "sodium chloride", None),
        ("TiN", "titanium nitride", None),
        ("SO4 2-", "sulfate ion", None),
    ],
)
def test_the_systematic_name_stands_beside_the_common_one(text, name, systematic):
    verdict = STANDARD.check(text).to_dict()
    assert (verdict["name"], verdict.get("systematic_name")) == (name, systematic)


def test_every_short_entry_is_found_by_the_name_that_it_is_shown_under(lexicon):
    layered, lost, doubled = LayeredLexicon(lexicon), [], []
    entries = [read_row(row) for row in lexicon.rows()]
    short = [entry for entry in entries if sum(n for _, n in hill_terms(entry.hill)) <= 15]
    for entry in short:
        formula = grammar.read(entry.formula)._replace(
            charge=entry.charge or None, typed=entry.formula, species=entry.species
        )
        shown = judge(formula, Ruleset(), lexicon, drawn=False)
        meaning = choose(shown.name, layered).meaning
        found = meaning.exact and meaning.exact.entry
        # A name states only its own stereo, though the record that bears it may have more or less.
        if found != entry and not (
            found and entry.smiles and same_constitution(entry.smiles, [found])
        ):
            (doubled if entry in [c.entry for c in meaning.choices] else lost).append(shown.name)
    assert len(short) > 10_000 and lost == []
    assert len(doubled) <= 5, doubled  # two entries have one name, and so both are offered


def test_the_everyday_tables_name_known_substances_once_each():
    names = [
        fold(name)
        for table in ("everyday.tsv", "mixtures.tsv")
        for row in read_curated(table)
        for name in items(row["names"])
    ]
    assert [name for name, count in Counter(names).items() if count > 1] == []
    for row in everyday_names().values():
        found = STANDARD.look_up(row.name)
        if row.single:
            assert found.verdict and found.verdict.status == "known", row.name
        else:
            assert found.taken_as == "mixture" and found.note, row.name
            known = [hit for hit in found.choices if hit.evidence in ("isolated", "solution")]
            assert len(known) == len(row.substances), row.name


def test_each_systematic_name_is_shown_and_leads_back():
    for common, systematic in systematic_names().items():
        verdict = STANDARD.check(systematic)
        assert (verdict.name, verdict.systematic_name) == (common, systematic)


def test_opsin_reads_each_systematic_name_as_its_entry(lexicon):
    need(find_spec("py2opsin") and shutil.which("java"), "py2opsin and Java")
    read = import_module("cache.build.opsin").read_names(systematic_names().values())
    for common, systematic in systematic_names().items():
        entry = next(e for e in lexicon.names.bearing(common) if e.name == common)
        if entry.organic:
            assert same_skeleton(read[systematic], entry.smiles), systematic


WORDS = "iron sodium ion acid solution gas atom 3 (II) oxide D- of ; - + é 水 hydrate di a"


@given(
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=4),
    st.sampled_from(" -"),
)
def test_any_text_is_answered_or_refused(words, joint):
    try:
        found = THEORY.look_up(text := joint.join(words))
        hits = THEORY.find(text)
    except InputError as error:
        assert error.message
    else:
        assert found.verdict is not None or found.note
        assert "exact" not in [hit.match for hit in hits[1:]]
