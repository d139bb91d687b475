"""Which rows and columns of a sheet are marked. A slash stands for a line's end."""

import random

import pytest

from cache.local.layered import LayeredLexicon
from molscrabble.answers import Answers
from molscrabble.marking import Subject
from molscrabble.tile_sets import TileSets
from service.sheets.contents import Contents
from service.sheets.files import read_grid
from service.sheets.grid import SheetError, Source
from service.sheets.headings import question_in
from service.sheets.layouts import Instructions
from service.sheets.marking import mark_sheet
from service.sheets.proposing import propose


@pytest.fixture(scope="module")
def marked(lexicon):
    """The proposal, and the first letter of each outcome, with a space between rows."""
    layered = LayeredLexicon(lexicon)
    answers = Answers(lambda: layered, TileSets(None, None))

    def each(job, items):
        return (job(answers, item) for item in items)

    def marked(text, **choice):
        grid = read_grid(Source(text.replace(" / ", "\n").encode()))
        proposal = propose(grid, Instructions(**choice), Contents(each))
        rows = mark_sheet(grid, proposal.layout, each).values()
        return proposal, " ".join("".join(m.mark.outcome[0] for m in row) for row in rows)

    return marked


@pytest.mark.parametrize(
    ("sheet", "outcomes"),
    [
        ("Pupil,Year,Name,Formula / Ada,Y9,potassium,K", "r"),
        ("Pupil,Salt,Answer / Ada,sodium oxide,Na2O / Ben,sodium chloride,NaCl2", "r w"),
        ("Name,Substance,Formula / Ruby,sodium oxide,Na2O / Jade,water,H2O", "r r"),
        ("Name,Question,Compound,Answer / Ruby,1,sodium oxide,Na2O / Jade,2,water,", "r w"),
        ("Name,Correct formula,Formula / water,H2O,HO2 / ammonia,NH3,NH3", "w r"),
        ("Name,Key,Pupil's / water,H2O,HO2 / ammonia,NH3,NH3", "w r"),
        ("Name of compound,Formula of compound,Formula mass / water,H2O,18", "r"),
        ("Homework / Name:,Ada Smith,Class:,9B / Substance,Formula / water,H2O", "r"),
        ("Element,Symbol / sodium,Na / chlorine,Cl", "r r"),
        ("Name,Formula / sodium,Na / chlorine,Cl", "r w"),
        ("Name,Formula / sodium,Na+", "w"),
        ("Ion,Formula / sodium,Na+ / chloride,Cl- / calcium,Ca", "r r w"),
        ("Name,Formula / sodium,Na / sodium ion,Na+", "r r"),
        ("Name,Formula / water,H2O / Ion,Formula / sodium,Na+", "r r"),
        ("Name,Formula,Answer / Ada,H2O,water / Ben,NH3,amonia", "r w"),
        ("Name,Question,Answer / Ruby,What is the formula of water?,H2O / Jade,Name CO,CO", "r w"),
        ("Pupil,sodium oxide,water / Ada,Na2O,H2O / Ruby,NaO,", "rr ww"),
        ("Name,water,Potassium,ammonia / Ada,H2O,P, / Ben,H2O,Po,", "rww rww"),
        ("Name,Water,Ammonia / Answer key,H2O,NH3 / Ada,H2O,NH4 / Average,,", "rw"),
        ("Name,Formula of water,Formula of ammonia / Smith, Ada,H2O,NH3", "uu"),
        ("Name of oxide,Formula of oxide / sodium oxide,Na2O / calcium oxide,CaO", "r r"),
        ("Element,Formula of ion / sodium,Na+ / oxygen,O2-", "r r"),
        ("Ion,Symbol,Charge / sodium,Na,+1 / sulfate,SO4,2- / calcium,Ca,1+", "r r w"),
        ("Element,Symbol,Element,Symbol / sodium,Na,potassium,P / zinc,Zn,,", "rw r"),
        ("Question 1,Response 1,Question 2,Response 2 / Formula of water?,H2O,Name CO2,", "rw"),
        ("Name,Structural formula / ethanol,C2H6O / ethanol,CH3CH2OH", "w r"),
        ("Name,Formula with state symbol [1 mark] / oxygen,O(g)", "w"),
        ("Pupil,Write the formula of,Answer / Ada,water,H2O / Ben,salt,no answer", "r w"),
        ("Question,Answer / # set 1 / water,H2O / NaCl,sodium chloride / Total,2", "r r"),
        ("Pupil,NaCl,FeCl3 / Ada,sodium chloride,iron chloride", "rw"),
        ("Name,Formula of water,Points - Formula of water,Name of school / Ada,H2O,1,Hill", "r"),
    ],
)
def test_headings_decide(marked, sheet, outcomes):
    proposal, found = marked(sheet)
    assert (proposal.basis, found) == ("headings", outcomes)


@pytest.mark.parametrize(
    ("sheet", "outcomes"),
    [
        ("Ada,Y9,potassium,K", "r"),
        ("Y10,Ada,water,H2O / Y10,Ben,ammonia,NH4", "r w"),
        ("Ruby,sodium oxide,Na2O / Jade,water,H2O / Amber,water,HO2", "r r w"),
        ("Ada,lithium oxyde,Lio / Ben,water,H2O", "u r"),
        ("watter,dunno / water,H2O", "u r"),
        ("Ada,salt,dunno / Ben,water,H2O", "w r"),
        ("water,H2O / Name,Formula / ammonia,NH3", "r r"),
        ("water,HO2,wrong,H2O,No / methane,CH4,right,CH4,", "w r"),
        ("Uczeń,Nazwa,Wzór / Łukasz,water,H2O", "r"),
        ("Name,Topic,Formula / Ada,sodium oxide,Na2O / Jade,water,H2O", "r r"),
        ("sodium,Na / oxygen,O / potassium,P", "r r w"),
        ("Name,Formula / sodium,Na+ / sulfate,SO42-", "r r"),
        ("Formula,Name / FeCl3,iron chloride / NaCl,sodium chloride", "w r"),
        ("Formula,Name / FeCl3,iron chloride / NaCl2,sodium chloride / H20,water", "r w w"),
        ("Salt,Name / NaCl,sodium chloride / KBr,potassium bromine", "r w"),
        ("Compound,Formula,Ada,Ben / water,H2O,H2O,HO / ammonia,NH3,,NH3", "rw wr"),
        ("Compound,Pupil,Formula / water,Ada,H2O / ,Ben,HO / ,Cy,", "r w w"),
        ("Name these compounds / Name,Formula / iron chloride,FeCl3", "w"),
        ("Ada,What is the formula of water?,H2O / Ada,ammonia,NH4", "r w"),
    ],
)
def test_contents_only_propose(marked, sheet, outcomes):
    proposal, found = marked(sheet)
    assert (proposal.basis, proposal.doubt, found) == ("contents", "", outcomes)


@pytest.mark.parametrize(
    "sheet",
    [
        "water,H2O,HO2 / ammonia,NH3,NH3",
        "water,H2O,CO2 / ammonia,NH3,NaCl",
        "Name,Formula,Answer / water,H2O,HO2",
        "Compound,Formula,Student / water,H2O,HO",
        "sodium,Na,potassium,K / iron,Fe,lead,Ld",
        "Pupil,Formula / Zoë,NaO2 / Ruby,H2O",
        "Metal,Formula of chloride / sodium,NaCl",
        "Surname,Response 1,Response 2 / L,H2O,sodium chloride / M,HO,sodium chloride",
    ],
)
def test_columns_that_could_be_meant_otherwise_are_a_doubt(marked, sheet):
    assert marked(sheet)[0].doubt


def test_no_row_is_marked_by_a_guess_at_what_it_asks(marked):
    assert marked("Name,Formula / 1,2-dibromoethane,C2H4Br2 / water,H2O")[1] == "u r"
    assert marked("Ada,sodium oxide,Na2O / Ben,,Ca(OH)2 / Cy,,H2O")[1] == "r u u"
    with pytest.raises(SheetError, match="Empirical"):
        marked("Compound,Empirical formula / ethane,CH3")


def test_the_teacher_has_the_last_word(marked):
    sheet = "Name,Formula,Answer / sodium,Na+,Na / iron,Fe2+,Fe"
    assert marked(sheet, name_column="name", formula_column="ANSWER")[1] == "r r"
    assert marked(sheet, formula_column=2, subject=Subject.IONS)[1] == "w w"
    assert marked(sheet, name_column=0, formula_column=2, header_row=0)[1].endswith("r r")
    with pytest.raises(SheetError, match="More than one column is headed"):
        marked("Name,Try,Try / water,H2O,HO2", formula_column="Try")


def test_the_order_of_columns_and_their_neighbours_change_no_mark(marked):
    chance = random.Random(1)
    answers = {"Substance": ["water", "iron", "zinc oxide"], "Formula": ["H2O", "I", "ZnO2"]}
    others = {
        "Name": ["Ruby", "Jade", "Amber"],
        "Class": ["Y10"] * 3,
        "Initials": ["CO", "NO", "KI"],
        "Grade": ["B", "C", "U"],
        "Room": ["S8", "C60", "P4"],
        "Right formula": ["H2O", "Fe", "ZnO"],
    }
    for _ in range(40):
        columns = [*answers.items(), *chance.sample(list(others.items()), chance.randrange(7))]
        chance.shuffle(columns)
        rows = zip(*([heading, *cells] for heading, cells in columns), strict=True)
        proposal, found = marked(" / ".join(map(",".join, rows)))
        assert (proposal.doubt, proposal.layout.tasks[0].answers, found) == (
            "",
            "formulas",
            "r w w",
        ), columns


@pytest.mark.parametrize(
    ("heading", "given"),
    [
        ("Q1 Write the formula of calcium nitrate (1 mark)", "calcium nitrate"),
        (
            "2) What's the chemical formula for 2-methylpropane? Use plain digits *",
            "2-methylpropane",
        ),
        ("Write the formulae [iron(II) oxide]", "iron(II) oxide"),
        ("Name this compound: CH3CH2OH", "CH3CH2OH"),
        ("What is CO2 called?", "CO2"),
        ("Water formula", "Water"),
        ("What is the formula of water? [Score]", None),
        ("What is the empirical formula of glucose?", None),
        ("What is the formula of ethane? (empirical)", None),
        ("Name the compound with the formula CO2", "CO2"),
        ("The formula of ammonia is ____", "ammonia"),
        ("Write the formula of zinc oxide. Use capital letters.", "zinc oxide"),
        ("What is the formula mass of water?", None),
        ("What is the formula of each substance?", None),
    ],
)
def test_a_question_is_read_from_its_words(heading, given):
    assert (question_in(heading) and question_in(heading).given) == given
