"""Positions from self-play in which one school formula clearly scores most."""

import itertools
import random
from collections.abc import Iterator
from functools import lru_cache

from chem.core import grammar
from chem.core.formula import Formula, from_tiles, tiles_of
from chem.core.substance import Lexicon
from chem.verdicts.ruleset import Ruleset, WordList
from chem.verdicts.ruling import Status, rule
from game.board import RACK_SIZE, WILD, Board
from game.hints import find_hints
from game.hints.shortlist import FoundPlay
from game.hints.word_index import WordIndex
from game.placement import lines_formed, symbols_formed
from game.puzzles.best_play import BestPlay
from game.puzzles.ids import Setting
from game.puzzles.topics import known_items
from game.tile_set import TileSet

SCHOOL_RULES = Ruleset(word_list=WordList.SCHOOL)

_TURNS = 8  # of a game, so that the board stays small enough for a phone
_MOST_GAMES = 200  # then the tile set can't give such positions
_MOST_DRAWS = 30
_RIVALS = 8
_LEAD, _LEAST_LEAD = 1.2, 3  # over any other formula: as a factor, and in points
_LEAST_HELD = 3  # tiles of a formula that a rack is drawn for


@lru_cache(maxsize=1)
def _everyday(lexicon: Lexicon) -> dict[tuple[str, ...], str]:
    """Returns the Hill formulas of the school list's everyday substances, by their sorted tiles."""
    items = known_items(WordList.SCHOOL, lexicon)
    formulas = (grammar.read(item.formula) for item, entry in items if entry.common)
    return {tuple(sorted(tiles_of(formula.word))): formula.hill for formula in formulas}


def _draw_rack(
    bag: list[str], used: set[str], chance: random.Random, lexicon: Lexicon
) -> tuple[str, ...]:
    """Returns a rack by chance, but redraws a few times for one that holds a new formula.

    Few other racks have a clear best play, and looking is far quicker than searching. Carbon to
    spare is avoided too: its many spellings hide the best play, and double the search.
    """
    everyday = _everyday(lexicon)
    for _ in range(_MOST_DRAWS):
        rack = tuple(sorted(chance.sample(bag, min(RACK_SIZE, len(bag)))))
        sizes = range(_LEAST_HELD, RACK_SIZE + 1)
        subsets = (tiles for size in sizes for tiles in itertools.combinations(rack, size))
        held = (t for t in subsets if t in everyday and t.count("C") == rack.count("C") < 2)
        if any(everyday[tiles] not in used for tiles in held):
            break
    return rack


def _main_formula(board: Board, play: FoundPlay) -> Formula:
    return from_tiles(symbols_formed(board, play.placed)[0])


def _is_clear(best: FoundPlay, formula: Formula, rival: FoundPlay, lexicon: Lexicon) -> bool:
    """Says whether the play is well ahead, and lays a real substance as a textbook spells it."""
    if best.score < max(rival.score * _LEAD, rival.score + _LEAST_LEAD):
        return False
    is_taught = rule(formula, SCHOOL_RULES.usually_spelled(), lexicon).status is Status.KNOWN
    return is_taught and len(best.placed) > 1


def goal_in(setting: Setting, tile_set: TileSet, word_index: WordIndex) -> BestPlay:
    return BestPlay(*setting, SCHOOL_RULES, tile_set.scoring, word_index)


def draw_positions(
    tile_set: TileSet, chance: random.Random, word_index: WordIndex
) -> Iterator[tuple[Setting, int]]:
    """Yields positions by chance, with their difficulty. No two have one answer."""
    lexicon, rulings = word_index.lexicon, word_index.rulings(SCHOOL_RULES)
    answers: set[str] = set()
    for _ in range(_MOST_GAMES):
        bag = [face for face in tile_set.bag if face != WILD]  # with a wild, the best is obscure
        board: Board = {}
        for _ in range(_TURNS):
            rack = _draw_rack(bag, answers, chance, lexicon)
            if not (plays := find_hints(board, rack, rulings, tile_set.scoring, _RIVALS).plays):
                continue
            played, formula = plays[0], _main_formula(board, plays[0])
            others = (play for play in plays if _main_formula(board, play).hill != formula.hill)
            rival = next(others, plays[-1])  # no play that is not listed beats the last one
            if board and formula.hill not in answers and _is_clear(played, formula, rival, lexicon):
                answers.add(formula.hill)
                lines = len(lines_formed(board, played.placed))
                yield Setting(board, rack), len(board) + 2 * len(played.placed) + 4 * lines
                played = rival  # or the game's later boards would show this answer
            board = {**board, **played.placed}
            for tile in played.placed.values():
                bag.remove(tile.face)
