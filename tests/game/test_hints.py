import itertools
import random
from dataclasses import replace

import pytest

from chem.core.elements import ELEMENTS
from game.hints import find_hints
from game.moves import Level
from game.play import JudgementMemo, judge_play
from game.selfplay import bot_game
from tests.game.brute_force import every_score
from tests.helpers import laid, rules

RULESETS = [
    f"{mode} {variant}"
    for mode in ("", "theory")
    for variant in ("", "organic", "ions", "biology", "organic ions biology")
]


@pytest.fixture
def agrees(word_index, tile_sets):
    def check(board, rack, ruleset, limit=12):
        scoring, lexicon = tile_sets.scoring(ruleset), word_index.lexicon
        hints = find_hints(board, rack, word_index.rulings(ruleset), scoring, limit)
        wanted = every_score(board, rack, ruleset, scoring, lexicon, ELEMENTS)[:limit]
        assert hints.complete and [hint.score for hint in hints.plays] == wanted, (board, rack)
        for hint in hints.plays:
            play = judge_play(
                board, hint.placed, ruleset, scoring, JudgementMemo(ruleset, lexicon), rack=rack
            )
            assert (play.fault, play.score) == (None, hint.score)
        return len(wanted)

    return check


@pytest.mark.parametrize("under", RULESETS)
def test_hints_equal_brute_force(agrees, word_index, tile_sets, under):
    ruleset, chance = rules(under), random.Random(under)
    tile_set = tile_sets.tile_set(ruleset)
    bag = [face for face in tile_set.bag if face != "?"]
    games = itertools.islice(bot_game([Level.MEDIUM], ruleset, tile_set, under, word_index), 5)
    found = 0
    for game in games:
        found += agrees(
            dict(game.board), chance.sample(bag, 4), ruleset, limit=chance.choice([1, 12, 10_000])
        )
        found += agrees(
            dict(game.board),
            [*chance.sample(bag, 1), "?"],
            ruleset,
            limit=chance.choice([5, 10_000]),
        )
    assert found > 20


@pytest.mark.parametrize("under", ["", "theory biology", "theory organic"])
def test_two_wilds(agrees, under):
    assert agrees(laid("0,0 > C O"), ["?", "?"], rules(under), limit=100) >= 2


@pytest.mark.parametrize("under", ["", "theory"])
def test_a_full_reaction(agrees, under):
    assert agrees({}, ["H", "H", "S", "O", "O", "O", "O"], rules(under))


def test_a_teachers_own_formulas_are_hinted_beside_the_lexicons(agrees):
    board, rack = laid("7,7 > Na Cl"), ["Cl", "Na", "O", "O"]
    own = replace(rules(), allowed=frozenset({"NaCl2", "ONa"}))
    assert agrees(board, rack, own, limit=1000) > agrees(board, rack, rules(), limit=1000) > 0


def test_a_noble_gas_is_playable_only_in_a_known_compound(agrees):
    assert agrees(laid("7,7 > xe F"), ["?"], rules("theory"), limit=100) > 1


def test_a_search_that_runs_out_of_time_says_so(word_index, tile_sets):
    for ruleset in (rules(), rules("theory")):
        rulings, scoring = word_index.rulings(ruleset), tile_sets.scoring(ruleset)
        assert not find_hints(
            {}, ["H", "H"], rulings, scoring, 5, out_of_time=lambda: True
        ).complete
