"""The beginner bot."""

import pytest

from game.bots import bot_move
from game.events import Played
from game.live import make_move
from game.moves import Level, Start
from game.selfplay import bot_game, summarise
from game.state import Challenge, Ending, GameKind, Setup, Sitter, Timing, new_game
from tests.helpers import rules

BEGINNER = Level.BEGINNER


def test_it_scores_a_little_over_half_as_much_as_the_easy_bot(word_index, tile_sets):
    ruleset = rules("school")
    tile_set, levels = tile_sets.tile_set(ruleset), [BEGINNER, Level.EASY]
    played = [list(bot_game(levels, ruleset, tile_set, f"test {n}", word_index)) for n in range(4)]
    games = [summarise(states, word_index) for states in played]
    beginner, easy = (
        sum(game.points[seat] for game in games) / sum(game.turns[seat] for game in games)
        for seat in (0, 1)
    )
    assert 0.45 < beginner / easy < 0.65  # four games are few, so the bounds are wider

    own = (event for states in played for _, event in states[-1].own_events(0))
    lengths = [len(event.play.formulas[0].symbols) for event in own if isinstance(event, Played)]
    assert sum(length <= 5 for length in lengths) > 0.95 * len(lengths)


@pytest.mark.parametrize(
    ("under", "challenge"),
    [
        ("theory", Challenge.SINGLE),
        ("organic", Challenge.DOUBLE),
        ("ions biology", Challenge.TEACH),
        ("senior junior", Challenge.NONE),
    ],
)
def test_its_plays_count_under_any_rules(word_index, tile_sets, under, challenge):
    ruleset, sitters = rules(under), (Sitter("Bot", BEGINNER),) * 2
    tile_set = tile_sets.tile_set(ruleset)
    setup = Setup(GameKind.ONLINE, ruleset, challenge, tile_set, sitters, "1", timing=Timing(5))
    game = make_move(new_game(setup), Start(), word_index.lexicon).game
    while game.is_on:
        game = make_move(game, bot_move(game, BEGINNER, word_index), word_index.lexicon).game
    plays = [event.play for event in game.history if isinstance(event, Played)]
    assert game.result.ending is Ending.LIMIT
    assert len(plays) > 2 and not any(play.fault for play in plays)


def test_it_plays_whenever_the_easy_bot_could(word_index, tile_sets):
    ruleset = rules("school organic")
    for game in bot_game([BEGINNER] * 2, ruleset, tile_sets.tile_set(ruleset), "2", word_index):
        if game.is_on:
            beginner, easy = (bot_move(game, level, word_index) for level in (BEGINNER, Level.EASY))
            assert beginner.action == easy.action
    assert game.result
