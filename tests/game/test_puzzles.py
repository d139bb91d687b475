"""Puzzles of every topic, solved through the referee as an outside client would."""

import random
from collections import Counter

import pytest

from chem.core.formula import display
from game.puzzles.ids import id_of
from game.puzzles.topics import HEADINGS, Topic
from molscrabble import InputError, Referee, puzzles
from molscrabble.answers import Answers
from molscrabble.messages.puzzles import PositionAttempt, PuzzleAttempt
from tests.helpers import tiles

MAKING = [topic for topic in Topic if topic is not Topic.BEST_PLAY]


@pytest.fixture(scope="module")
def answers() -> Answers:
    return Referee()._answers


def row(symbols):
    return [{"row": 7, "col": col, "symbol": symbol} for col, symbol in enumerate(symbols)]


def attempt(answers, puzzle_id, placements, misses=0):
    request = PuzzleAttempt.model_validate({"placements": placements, "misses": misses})
    return puzzles.attempt(answers, puzzle_id, request, "")


def make(answers, name, formula, misses=0):
    return attempt(answers, id_of(name), row(tiles(formula)) if formula else [], misses)


def thousand(answers, topic):
    """The puzzles of fifty sets of twenty. One that comes in several sets is given once."""
    drawn = []
    for seed in range(50):
        items = puzzles.puzzle_set(answers, [topic], 20, str(seed)).items
        assert len({item.name or item.id for item in items}) == 20
        drawn += items
    return list(dict.fromkeys(drawn))


@pytest.mark.parametrize("topic", MAKING)
def test_a_thousand_substances_are_made(answers, topic):
    referees = {name: Referee(word_list=name) for name in ("school", "senior")}
    for puzzle in thousand(answers, topic):
        referee, solution = (
            referees[puzzle.rules.word_list],
            puzzles.solution(answers, puzzle.id, ""),
        )
        symbols = [tile.symbol for tile in solution.placements]
        verdict = referee.check(symbols)
        assert verdict.status == "known", puzzle.name
        assert verdict.hill == solution.verdict.hill == referee.check(puzzle.name).hill
        assert referee.mark(puzzle.name, verdict.formula), puzzle.name
        assert Counter(symbols) <= Counter(puzzle.rack)
        assert len(symbols) <= 15 and {tile.col for tile in solution.placements} <= set(range(15))
        assert attempt(answers, puzzle.id, row(symbols)).solved
        assert ("(" in verdict.formula) or topic is not Topic.BRACKETS
        assert ("(" in puzzle.name) or topic is not Topic.ROMAN_NUMERALS


def test_a_thousand_best_plays_are_found(answers):
    referee = Referee(word_list="school")
    for puzzle in thousand(answers, Topic.BEST_PLAY):
        best, *others = referee.hints(puzzle.board, puzzle.rack, limit=2)
        laid = puzzles.solution(answers, puzzle.id, "").placements
        ruling = referee.play(puzzle.board, laid, rack=puzzle.rack)
        assert ruling.valid and ruling.score == best.score and puzzle.board
        answer = ruling.formulas[0].verdict
        assert answer.status == "known"
        for other in others:
            assert other.formulas[0].verdict.hill == answer.hill or other.score <= best.score - 3


@pytest.mark.parametrize("topic", Topic)
def test_the_largest_set_is_whole_and_one_more_is_refused(answers, topic):
    most = HEADINGS[topic].most
    assert len({each.id for each in puzzles.puzzle_set(answers, [topic], most, "").items}) == most
    with pytest.raises(InputError, match=f"most {most}"):
        puzzles.puzzle_set(answers, [topic], most + 1, "")


@pytest.mark.parametrize("topic", MAKING)
def test_a_set_grows_harder(answers, topic):
    first = last = 0
    for seed in "abcde":
        items = puzzles.puzzle_set(answers, [topic], 10, seed).items
        sizes = [len(puzzles.solution(answers, item.id, "").placements) for item in items]
        first, last = first + sum(sizes[:3]), last + sum(sizes[-3:])
    assert last > 1.2 * first


def test_topics_share_a_set_and_never_repeat_a_substance(answers):
    topics = [Topic.BRACKETS, Topic.ROMAN_NUMERALS, Topic.BEST_PLAY]
    items = puzzles.puzzle_set(answers, topics, 30, "seed").items
    assert len({item.name for item in items if item.name}) == 20
    assert items == puzzles.puzzle_set(answers, topics[::-1], 30, "seed").items
    assert items != puzzles.puzzle_set(answers, topics, 30, "another").items


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("calcium nitrate", "CaNO3 CaNO6 Ca2NO3 Ca(NO3)3 Ca3N2 Ca(NO2)2 C(NO3)2"),
        ("sodium sulfide", "NaS NaS2 Na2SO4 Na2SO3 S2S"),
        ("iron(III) oxide", "FeO Fe3O2 Fe3O FeO3 I2O3 Fe(OH)3"),
        ("lead(IV) oxide", "PbO Pb2O4 PbO4 Pb4O2"),
        ("ammonium sulfate", "NH4SO4 NH8SO4 NH4(SO4)2 (NH4)3SO4 (NH3)2SO4"),
        ("potassium chloride", "KCl2 K2Cl PCl KClO3"),
        ("pentane", "C5H10 C6H14 C4H10"),
        ("hydrochloric acid", "H2Cl HClO3 ClH"),
    ],
)
def test_the_rack_holds_the_usual_wrong_answers(answers, name, wrong):
    for formula in wrong.split():
        result = make(answers, name, formula)
        assert not result.solved and result.misses == 1, (formula, result.message)


def test_the_rack_does_not_tell_one_salt_from_its_neighbours(answers):
    names = ("sodium sulfide", "sodium sulfite", "sodium sulfate")
    assert len({tuple(puzzles.read_puzzle(answers, id_of(name)).rack) for name in names}) == 1


@pytest.mark.parametrize(
    ("name", "formula", "said"),
    [
        ("calcium hydroxide", "CaO2H2", "Right."),
        ("water", "HOH", "Right."),
        ("ethanol", "C2H6O", "Your C₂H₆O counts too"),
        ("propan-2-ol", "C3H8O", "Right."),
        ("silver hydroxide", "AgOH", "Right."),
        ("aluminium sulfate", "Al2(SO4)3", "Right."),
        ("calcium hydroxide", "CaOH2", "need brackets"),
        ("calcium nitrate", "Ca(NO3)3", "Your tiles spell Ca(NO₃)₃."),
        ("calcium nitrate", "Ca3N2", "Ca₃N₂ is calcium nitride"),
        ("sodium oxide", "NaO2", "don't cancel"),
        ("sulfuric acid", "SO4H2", "not their order"),
        ("propan-2-ol", "CH3CH2CH2OH", "spells propan-1-ol"),
        ("ethanoic acid", "HCOOCH3", "HCOOCH₃. The atoms are right, but this order spells methyl"),
        ("1-chlorobutane", "CH2CH2CH3CH2Cl", "The atoms are right, but"),
        ("oxygen", "O", "has more atoms"),
        ("propane", "C3H6", "It has too few hydrogen atoms."),
    ],
)
def test_what_an_attempt_is_told(answers, name, formula, said):
    result = make(answers, name, formula)
    assert said in result.message
    assert (
        result.solved
        == result.message.startswith("Right.")
        == ("Right." in said or "counts too" in said)
    )


def test_a_changed_row_is_right_only_with_the_right_atoms_and_never_told_the_answer(answers):
    chance, misses = random.Random(1), 0
    for puzzle in puzzles.puzzle_set(answers, MAKING, 50, "changed").items:
        solution = puzzles.solution(answers, puzzle.id, "")
        right = [tile.symbol for tile in solution.placements]
        answer = solution.message.split()[-1].rstrip(".")
        for symbols in (
            right[:-1],
            [*right, chance.choice(puzzle.rack)],
            chance.sample(right, len(right)),
            chance.sample(puzzle.rack, 9),
        ):
            result = attempt(answers, puzzle.id, row(symbols), misses=1)
            if result.solved:
                assert Counter(symbols) == Counter(right)
            else:
                misses += 1
                words = f"{result.message} {result.clue}".replace(".", " ").replace(",", " ")
                assert answer not in words.split(), words
    assert misses > 150


def test_help_comes_a_step_at_a_time(answers):
    steps = [make(answers, "calcium nitrate", "CaNO3", misses) for misses in range(3)]
    assert [(bool(step.clue), bool(step.solution)) for step in steps] == [
        (False, False),
        (True, False),
        (True, True),
    ]
    assert "Ca²⁺" in steps[1].clue and "NO₃⁻" in steps[1].clue
    assert steps[2].solution.verdict.display == "Ca(NO₃)₂" and steps[2].answer == "CaNO₃"
    clue = make(answers, "calcium nitrate", None)
    assert clue.clue and not clue.solution and clue.answer is None
    assert make(answers, "calcium nitrate", None, clue.misses).solution


@pytest.mark.parametrize(
    ("name", "clue"),
    [
        ("sulfuric acid", "sulfate is SO₄²⁻"),
        ("hydrobromic acid", "bromide is Br⁻"),
        ("but-1-ene", "But- means 4 carbon atoms, and -ene means one C=C"),
        ("ethanal", "-al means a CHO group"),
        ("dinitrogen tetroxide", "di- means 2 and tetra- means 4"),
        ("ammonia", "4 atoms in all, of nitrogen (N) and hydrogen (H)."),
    ],
)
def test_clues(answers, name, clue):
    assert clue in make(answers, name, None).clue


@pytest.mark.parametrize(
    "placements",
    [
        [{"row": 7, "col": 7, "symbol": "Na"}, {"row": 7, "col": 9, "symbol": "Cl"}],
        [{"row": 7, "col": 7, "symbol": "Na"}, {"row": 8, "col": 7, "symbol": "Cl"}],
        [{"row": 7, "col": 7, "symbol": "Na"}, {"row": 7, "col": 8, "symbol": "Cl", "wild": True}],
        row(["Xe", "Cl"]),
    ],
)
def test_misplaced_tiles_are_no_miss(answers, placements):
    result = attempt(answers, id_of("sodium chloride"), placements, misses=2)
    assert (result.solved, result.misses, result.answer, result.solution) == (False, 2, None, None)


def test_any_position_can_be_tried(answers):
    def tried(*symbols, **more):
        placements = [{**tile, "col": tile["col"] + 7} for tile in row(symbols)]
        position = {"rack": ["Na", "Cl", "H", "H", "O"], "word_list": "school"}
        request = PositionAttempt.model_validate(
            {**position, "placements": placements, **more}, strict=False
        )
        return puzzles.attempt_position(answers, request, "")

    best = tried(misses=2).solution
    assert best.verdict.formula == "NaClO"
    weak = tried("H", "H", "O")
    assert not weak.solved and f"scores {best.play.score}" in weak.message and weak.answer == "H₂O"
    assert tried("O", "H", "H").answer == "OH₂"
    assert tried("Na", "O", "Cl").solved
    assert tried("H", "H", "O", rules={"tile_values": {"H": 50, "Na": 0, "Cl": 0}}).solved
    with pytest.raises(InputError, match="No play"):
        tried(rack=["He"])


def test_a_teachers_own_substances(answers):
    text = (
        "Calcium Nitrate, Al2(SO4)3\nglucose; fructose, cyclopropane, butan-3-ol, Ca(NO3)2, CH3COOH"
    )
    made = {own.puzzle.name: own.answer for own in puzzles.own_puzzles(answers, text).items}
    assert made == {
        "calcium nitrate": "Ca(NO₃)₂",
        "aluminium sulfate": "Al₂(SO₄)₃",
        "ethanoic acid": "CH₃COOH",
        "glucose": "C₆H₁₂O₆",
        "fructose": "C₆H₁₂O₆",
        "cyclopropane": "C₃H₆",
        "butan-2-ol": display("CH3CH(OH)CH2CH3"),
    }
    assert puzzles.solution(answers, id_of("fructose"), "").verdict.name == "fructose"


@pytest.mark.parametrize(
    "text",
    [
        "iron oxide",
        "iron nitride",
        "propanol",
        "air",
        "sulfate",
        "D2O",
        "NaCO3",
        "H20",
        "Fe",
        "C60",
    ],
)
def test_no_puzzle_is_guessed(answers, text):
    [own] = puzzles.own_puzzles(answers, text).items
    assert own.puzzle is None and own.why
