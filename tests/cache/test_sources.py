"""What entries rest on: the outside lists, and the names that may be shipped."""

from collections import defaultdict
from dataclasses import replace
from importlib.metadata import distributions

import pytest

from cache.build.confirmation import ListedPhase, confirm, read_phases, unanswered
from cache.build.curation import ligand_spellings
from cache.build.numbers import Register
from cache.build.sources import published_numbers, read_records
from cache.curated import read_curated
from cache.pubchem.names import tidy_name
from cache.shipped.rows import read_row
from chem.core import grammar
from tests.helpers import look_up
from tests.needs import need


@pytest.fixture
def build_extra():
    installed = {package.name.lower() for package in distributions()}
    need({"chemicals", "cantera", "phreeqc", "pychnosz"} <= installed, "the build extra")


def phase(text, charge=0):
    formula = grammar.read(text)._replace(charge=charge, typed=text)
    return ListedPhase("phreeqc", "", formula, dissolved=bool(charge))


def bare(lexicon, hill):
    return [replace(entry, sources=("curated",)) for entry in lexicon.entries(hill)]


@pytest.mark.parametrize(
    ("text", "source"),
    [("Mg2SiO4", "chnosz"), ("KO2", "nasa"), ("CaMg(CO3)2", "phreeqc"), ("SO4^2-", "phreeqc")],
)
def test_a_list_confirms_an_entry(lexicon, text, source):
    substance = look_up(lexicon, text).substance
    assert substance.confirmed and source in substance.sources
    assert "model-labelled" not in substance.evidence_note


@pytest.mark.parametrize("text", ["Sr3(MnO4)2", "HoB12", "AgOH"])
def test_the_note_says_when_only_our_tables_speak(lexicon, text):
    substance = look_up(lexicon, text).substance
    assert not substance.confirmed and "model-labelled" in substance.evidence_note


def test_a_list_confirms_only_the_isomer_and_charge_that_it_holds(lexicon):
    shelves = {hill: bare(lexicon, hill) for hill in ("CH4N2O", "MnO4")}
    confirm(shelves, [phase("NH4OCN"), phase("MnO4", -2)], [])
    credited = [e for shelf in shelves.values() for e in shelf if "phreeqc" in e.sources]
    assert [entry.name for entry in credited] == ["ammonium cyanate", "manganate"]


def test_a_disagreement_must_be_answered(lexicon):
    shelves = {"ClNa": bare(lexicon, "ClNa")}
    problems = "\n".join(unanswered(shelves, [phase("NaCl"), phase("NaCl7"), phase("CuF")]))
    assert "NaCl7 () of phreeqc is in no curated file" in problems
    assert "NaCl " not in problems and "CuF " not in problems  # known, and declined
    assert "HfI2 of declined.tsv" in problems  # which these lists don't hold


def test_the_shipped_lexicon_answers_every_list(lexicon, build_extra):
    phases = list(read_phases())
    shelves = {p.formula.hill: list(lexicon.entries(p.formula.hill)) for p in phases}
    assert len(phases) > 5000 and list(unanswered(shelves, phases)) == []


def test_no_name_is_shipped_from_a_restricted_record(lexicon, build_extra):
    by_hill = defaultdict(list)  # not by number, since some numbers are withheld
    for record in read_records():
        by_hill[record.hill].append(record)
    ours = {row["name"] for row in read_curated("titles.tsv")}
    checked = 0
    for entry in map(read_row, lexicon.rows()):
        own = by_hill[entry.hill]
        restricted = any(record.restricted and record.cid == entry.cid for record in own)
        if "curated" in entry.sources or entry.kind == "ionic" or not restricted:
            continue  # named by the tables, by rule, or by PubChem
        free = {tidy_name(name) for record in own if not record.restricted for name in record.names}
        free |= {tidy_name(record.names[-1]) for record in own if record.cid}  # PubChem's own
        assert {entry.name, *entry.synonyms} <= free | ours | {entry.formula}, entry.name
        checked += 1
    assert checked > 1500


def test_no_number_is_shipped_that_only_cas_gives(lexicon, build_extra):
    records = list(read_records())
    public = published_numbers(records) | {row["cas"] for row in read_curated("numbers.tsv")}
    assert {record.cas for record in records} - public  # so there is something to withhold
    assert {number for row in lexicon.rows() for number in read_row(row).cas} <= public


def test_every_title_of_ours_is_used(lexicon):
    names = {read_row(row).name for row in lexicon.rows()}
    assert {row["name"] for row in read_curated("titles.tsv")} <= names


def test_ligands_stand_in_any_order():
    spellings = set(ligand_spellings("[Co(C2H8N2)2Cl2]Br"))
    assert len(spellings) == 6 and "[CoCl2(H2NCH2CH2NH2)2]Br" in spellings
    assert list(ligand_spellings("[Co(NH3)5SO4]Br")) == ["[Co(NH3)5SO4]Br"]


@pytest.mark.parametrize(
    "text", ["Zn2V2O7", "Sr3(MnO4)2", "CrBO3", "K[Pt(C2H4)Br3]", "[Cr(NH2CH2CH2NH2)3]I3", "NdClO"]
)
def test_families_are_filled(lexicon, text):
    assert look_up(lexicon, text).status == "known"


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("gypsum", "CaSO4·2H2O"),
        ("washing soda", "Na2CO3·10H2O"),
        ("epsom salts", "MgSO4·7H2O"),
        ("borax", "Na2B4O7·10H2O"),
        ("blue vitriol", "CuSO4·5H2O"),
        ("sugar of lead", "Pb(CH3COO)2·3H2O"),
        ("citrate", "C6H5O7"),
    ],
)
def test_a_name_sits_on_the_usual_form_alone(lexicon, name, formula):
    entries = map(read_row, (row for row in lexicon.rows() if name in row.lower()))
    named = [e.formula for e in entries if name in map(str.lower, (e.name, *e.synonyms))]
    assert named == [formula]


def test_a_cid_is_not_that_of_a_record_with_another_substances_number(lexicon, build_extra):
    records = list(read_records())
    register = Register(
        records, [entry for hill in ("Cu3P", "F2Hg") for entry in lexicon.entries(hill)]
    )

    def cid(hill, linked):
        return register.numbered([replace(lexicon.entries(hill)[0], cid=linked)])[0].cid

    assert cid("Cu3P2", 159399) is None  # that record has the number and the name of Cu3P
    assert cid("F2Hg", 161006) == 82209  # the record that has mercury(II) fluoride's number
    assert cid("H2O", 962) == 962
