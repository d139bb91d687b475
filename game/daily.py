"""What every player gets on one date: a puzzle's topic, and a short Solitaire."""

from datetime import date

from chem.verdicts.ruleset import Ruleset, WordList
from game.events import Played
from game.hints.word_index import WordIndex
from game.moves import Level
from game.puzzles.topics import Topic
from game.selfplay import bot_game
from game.state import DAILY, Challenge, GameKind, Setup, Sitter, Timing
from game.tile_set import TileSet

DEAL_RULES = Ruleset(word_list=WordList.SCHOOL)
DEAL_ROUNDS = 8
_MOST_SHUFFLES = 20


def topic_of(day: date) -> Topic:
    """Returns the day's topic. They take turns."""
    return list(Topic)[day.toordinal() % len(Topic)]


def _seed(day: date, tile_set: TileSet, word_index: WordIndex) -> str:
    """Returns the seed of the day's deal: the first on which the easy bot never has to swap.

    If a host's tiles or bans allow no such deal, it is the one that gets furthest without a swap.
    """
    runs: dict[str, int] = {}
    for shuffle in range(_MOST_SHUFFLES):
        seed = f"{DAILY}{day}/{shuffle}"
        _, *turns = bot_game([Level.EASY], DEAL_RULES, tile_set, seed, word_index, DEAL_ROUNDS)
        stuck = (n for n, game in enumerate(turns) if not isinstance(game.history[-1], Played))
        runs[seed] = next(stuck, DEAL_ROUNDS)
        if runs[seed] == DEAL_ROUNDS:
            break
    return max(runs, key=runs.__getitem__)


def deal_of(day: date, name: str, tile_set: TileSet, word_index: WordIndex) -> Setup:
    """Returns the day's Solitaire for one player."""
    return Setup(
        GameKind.SOLITAIRE,
        DEAL_RULES,
        Challenge.NONE,
        tile_set,
        (Sitter(name),),
        _seed(day, tile_set, word_index),
        seed_chosen=True,
        timing=Timing(DEAL_ROUNDS),
    )
