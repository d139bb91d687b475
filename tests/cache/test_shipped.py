from dataclasses import replace

import pytest

from cache.pubchem.admission import faults
from cache.shipped.rows import read_row, write_row
from cache.shipped.words import words_of
from chem.core.formula import hill_terms
from tests.helpers import look_up


@pytest.fixture(scope="module")
def entries(lexicon):
    return list(map(read_row, lexicon.rows()))


def size(entry):
    return sum(count for _, count in hill_terms(entry.hill))


def test_its_size(entries):
    known = {entry.hill: size(entry) for entry in entries if entry.known and not entry.charge}
    assert len(known) >= 20_000 and sum(atoms <= 15 for atoms in known.values()) >= 4_000


def test_every_entry_has_a_source_and_its_own_species(entries):
    assert all(entry.sources and entry.name for entry in entries)
    known = [entry.species for entry in entries if entry.known]
    assert len(set(known)) == len(known)


def test_every_small_formula_has_been_ruled_on(entries):
    assert [e.formula for e in entries if size(e) <= 4 and "curated" not in e.sources] == []


def test_rows_read_back_and_pass_the_audit(lexicon, entries):
    for row, entry in list(zip(lexicon.rows(), entries, strict=True))[::20]:
        assert write_row(entry) == row and not list(faults(entry))


def test_the_shipped_words_are_those_of_the_entries(lexicon):
    shipped = lexicon.words()
    hills = list(dict.fromkeys(row.partition("\t")[0] for row in lexicon.rows()))[::10]
    wanted = words_of(entry for hill in hills for entry in lexicon.entries(hill))
    assert len(wanted) > 500
    assert {hill: shipped[hill] for hill in hills if hill in shipped} == wanted


def test_the_audit_catches_disagreement(lexicon):
    ethanol = lexicon.entries("C2H6O")[0]
    for wrong in (
        {"smiles": "CCC"},
        {"formula": "C2H5SH"},
        {"name": "64-17-5"},
        {"name": "ethyl chloride"},
        {"smiles": ""},
    ):
        assert list(faults(replace(ethanol, **wrong))), wrong
    assert list(faults(ethanol, reading="COC")) and not list(faults(ethanol, reading="OCC"))


@pytest.mark.parametrize(
    ("formula", "name", "evidence", "cid"),
    [
        ("H2O", "water", "isolated", 962),
        ("H2CO3", "carbonic acid", "solution", 767),
        ("FeO", "iron(II) oxide", "isolated", 14945),
        ("C2H6O", "ethanol", "isolated", 702),
        ("CH2", "methylene", "transient", 123164),
    ],
)
def test_what_raw_records_get_wrong(lexicon, formula, name, evidence, cid):
    substance = look_up(lexicon, formula).substance
    assert (substance.name, substance.evidence, substance.cid) == (name, evidence, cid)


@pytest.mark.parametrize(
    ("formula", "name"),
    [
        ("Ca(AlO2)2", "calcium aluminate"),
        ("FeO·Cr2O3", "iron(II) chromite"),
        ("(NH4)2SO4·FeSO4·6H2O", "ammonium iron(II) sulfate hexahydrate"),
        ("K2SO4·Al2(SO4)3·24H2O", "potash alum (double formula)"),
        ("NH2COONH4", "ammonium carbamate"),
        ("Na2[Pb(OH)4]", "sodium tetrahydroxoplumbate(II)"),
        ("FeOH^2+", "hydroxoiron(III)"),
        ("CH3CH=CHCH2OH", "but-2-en-1-ol"),
        ("CH3CH=CHCH2CH3", "pent-2-ene"),
        ("CH3CH2CH=CHCH2CH3", "hex-3-ene"),
        ("(CH3)2CHMgBr", "isopropylmagnesium bromide"),
    ],
)
def test_formulas_as_textbooks_write_them(lexicon, formula, name):
    verdict = look_up(lexicon, formula)
    assert verdict.valid and verdict.substance.name == name


@pytest.mark.parametrize(
    ("formula", "name"),
    [("NH4ClO", "ammonium hypochlorite"), ("NH2COOH", "carbamic acid"), ("Cu2Cl2", "CuCl")],
)
def test_a_denial_names_what_was_meant(lexicon, formula, name):
    verdict = look_up(lexicon, formula)
    assert not verdict.valid and name in verdict.reason.message


def test_charge_balance_alone_is_no_evidence(lexicon):
    for formula in ("CuI2", "PbI4", "AgOH", "Al2(CO3)3", "NCl5"):
        assert not look_up(lexicon, formula).valid
    for formula in ("Fe3O4", "Li2O", "S8", "P4", "CaC2", "Ag2S", "Dy2S3"):
        assert look_up(lexicon, formula).valid
