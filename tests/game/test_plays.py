from collections import Counter

import pytest

from game.board import PREMIUMS, Direction
from game.placement import IllegalMoveError
from game.play import JudgementMemo, StatedCharge, judge_play
from game.tile_set import Scoring
from tests.helpers import laid, rules

# The classic rules' letters, as elements of the same value: A is Ar, T is Ti, R is Rb.
CLASSIC = Scoring(
    {"C": 3, "Ar": 1, "Ti": 1, "B": 3, "Rb": 1, "S": 1, "O": 1, "H": 4, "I": 8}, 50, 5, 25
)
CAT = "7,6 > C Ar Ti"


@pytest.fixture
def referee(lexicon):
    def judge(board, placed, under="", scoring=CLASSIC, **more):
        ruleset = rules(under)
        return judge_play(
            laid(*board), laid(*placed), ruleset, scoring, JudgementMemo(ruleset, lexicon), **more
        )

    return judge


@pytest.mark.parametrize(
    ("board", "placed", "sums"),
    [
        ([], CAT, ["(3 + 1 + 1) × 2 = 10"]),
        ([CAT], "6,7 v B . Rb", ["3 + 1 + 1 = 5"]),
        ([CAT], "7,9 > S", ["3 + 1 + 1 + 1 = 6"]),
        (["4,7 > Ar Ti"], "5,7 > Ti O", ["1 + 1 = 2"] * 3),
        (["7,4 > Ar Ti"], "7,3 > H", ["4×2 + 1 + 1 = 10"]),
        (["7,3 > H Ar"], "7,5 > Ti", ["4 + 1 + 1 = 6"]),
        ([], "7,6 > c Ar Ti", ["(0 + 1 + 1) × 2 = 4"]),
        ([], "7,7 > c Ar Ti", ["(0 + 1 + 1) × 2 = 4"]),
        (["7,4 > Ar Ti"], "7,3 > h", ["0×2 + 1 + 1 = 2"]),
        (["4,5 > O O O O O"], "4,4 > S . . . . . S", ["(1 + 1 + 1 + 1 + 1 + 1 + 1) × 2 × 2 = 28"]),
        (
            ["0,1 > O O O O O O"],
            "0,0 > S . . . . . . S",
            ["(1 + 1 + 1 + 1 + 1 + 1 + 1 + 1) × 3 × 3 = 72"],
        ),
        (["5,4 > O", "4,5 > O"], "5,5 > C", ["1 + 3×3 = 10"] * 2),
    ],
)
def test_the_classic_rules_worked_examples(referee, board, placed, sums):
    play = referee(board, [placed])
    assert [formed.arithmetic for formed in play.formulas] == sums
    assert play.score == sum(int(text.split()[-1]) for text in sums)


def test_the_bonus_for_seven_tiles_comes_after_the_multipliers(referee):
    assert referee([], ["7,4 > O O O O O O O"]).score == 7 * 2 + 50
    assert referee([], ["7,4 > O O O O O O"], rack=["O"] * 6).score == 6 * 2


def test_the_biology_bonus_is_for_each_formula_after_the_multipliers(referee):
    assert referee([], ["7,7 > H H O"], "biology").score == 9 * 2 + 5
    assert referee([], ["7,7 > H H O"]).score == 9 * 2
    play = referee(["4,7 > O", "4,8 > S"], ["5,7 > O O"], "biology")
    assert [(bonus.name, bonus.formula) for bonus in play.bonuses] == [
        ("biology", 0),
        ("biology", 1),
    ]


def test_the_board_is_the_standard_one():
    assert Counter(p.name for p in PREMIUMS.values()) == {
        "double_letter": 24,
        "triple_letter": 12,
        "double_word": 17,
        "triple_word": 8,
    }
    assert all(PREMIUMS[col, row] == premium for (row, col), premium in PREMIUMS.items())


@pytest.mark.parametrize(
    ("board", "placed", "code", "cells"),
    [
        ([], ["0,0 > H H"], "off_centre", [(0, 0), (0, 1)]),
        ([], ["7,7 > H"], "too_short", [(7, 7)]),
        ([], ["7,7 > H", "8,8 > H"], "not_in_line", [(7, 7), (8, 8)]),
        ([], ["7,7 v H . . H"], "gap", [(8, 7), (9, 7)]),
        ([CAT], ["8,9 > H H"], "not_connected", [(8, 9), (8, 10)]),
        ([CAT], ["7,8 > H H"], "occupied", [(7, 8)]),
        ([CAT], ["7,9 > H o"], "not_on_rack", [(7, 10)]),
    ],
)
def test_a_fault_of_geometry_points_at_its_squares(referee, board, placed, code, cells):
    with pytest.raises(IllegalMoveError) as caught:
        referee(board, placed, rack=["H", "H", "O"])
    assert (caught.value.code, list(caught.value.cells)) == (code, cells)


def test_every_crossing_must_be_valid(referee):
    play = referee(["7,7 > C O"], ["8,7 > H H"])
    assert [formed.valid for formed in play.formulas] == [True, False, False]
    assert play.fault.cells == ((7, 7), (7, 8), (8, 7), (8, 8))


def test_a_wild_keeps_its_element(referee):
    play = referee(["7,7 > c O"], ["7,9 > O"])
    assert (play.formulas[0].verdict.name, play.score) == ("carbon dioxide", 2)


def test_a_charge_belongs_to_the_formula_through_its_square(referee):
    def stating(*charges):
        return referee(
            ["7,7 > S O O"], ["7,10 > O"], "ions", charges=[StatedCharge(*c) for c in charges]
        )

    assert stating().formulas[0].verdict.display == "SO₃"
    assert stating(((7, 7), Direction.ACROSS, -2)).formulas[0].verdict.display == "SO₃²⁻"
    with pytest.raises(IllegalMoveError, match="forms no formula down"):
        stating(((7, 7), Direction.DOWN, -2))
