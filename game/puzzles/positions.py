"""Positions from self-play in which one school formula clearly scores most."""

import random
from collections.abc import Iterator

from chem.core.formula import from_tiles
from chem.verdicts.ruleset import Ruleset, WordList
from chem.verdicts.ruling import Status, rule
from game.board import RACK_SIZE, WILD, Board
from game.hints import find_hints
from game.hints.shortlist import FoundPlay
from game.hints.word_index import WordIndex
from game.placement import lines_formed
from game.puzzles.ids import Setting
from game.tile_set import TileSet

SCHOOL_RULES = Ruleset(word_list=WordList.SCHOOL)

_LEAST_PLAYS, _MOST_PLAYS = 2, 9  # on the board: enough to build on, and few enough for a phone
_MOST_GAMES = 200  # then the tile set can't give such positions
_RIVALS, _LEAD, _LEAST_LEAD, _LEAST_ATOMS = 6, 1.25, 3, 3


def _main_formula(board: Board, play: FoundPlay) -> list[str]:
    after = {**board, **play.placed}
    return [after[cell].symbol for cell in lines_formed(board, play.placed)[0].cells]


def _clear_winner(board: Board, plays: list[FoundPlay], word_index: WordIndex) -> str | None:
    """Returns the first play's Hill formula, if it is real and no other formula comes close."""
    laid = [from_tiles(_main_formula(board, play)) for play in plays]
    best, top = laid[0], plays[0].score
    rival = next((p.score for p, f in zip(plays, laid, strict=True) if f.hill != best.hill), None)
    if rival is None or top < max(rival * _LEAD, rival + _LEAST_LEAD) or best.size < _LEAST_ATOMS:
        return None
    is_taught = (
        rule(best, SCHOOL_RULES.usually_spelled(), word_index.lexicon).status is Status.KNOWN
    )
    return best.hill if is_taught and len(plays[0].placed) > 1 else None


def _turns(
    tile_set: TileSet, chance: random.Random, word_index: WordIndex
) -> Iterator[tuple[Board, tuple[str, ...], list[FoundPlay]]]:
    """Yields each position of a game's opening, with its top plays. Every turn has a fresh rack."""
    bag = [face for face in tile_set.bag if face != WILD]  # with a wild, the best is obscure
    board: Board = {}
    rulings, plays = word_index.rulings(SCHOOL_RULES), 0
    for _ in range(2 * _MOST_PLAYS):
        rack = tuple(sorted(chance.sample(bag, min(RACK_SIZE, len(bag)))))
        if found := find_hints(board, rack, rulings, tile_set.scoring, _RIVALS).plays:
            if plays >= _LEAST_PLAYS:
                yield board, rack, found
            if (plays := plays + 1) > _MOST_PLAYS:
                return
            board = {**board, **found[0].placed}
            for tile in found[0].placed.values():
                bag.remove(tile.face)


def draw_positions(
    tile_set: TileSet, chance: random.Random, word_index: WordIndex
) -> Iterator[tuple[Setting, int]]:
    """Yields positions by chance, with their difficulty. No two have the same formula for their answer."""
    answers: set[str | None] = {None}
    for _ in range(_MOST_GAMES):
        for board, rack, plays in _turns(tile_set, chance, word_index):
            if (answer := _clear_winner(board, plays, word_index)) not in answers:
                answers.add(answer)
                crossings = len(lines_formed(board, plays[0].placed)) - 1
                yield Setting(board, rack), len(board) + 2 * len(plays[0].placed) + 4 * crossings
                break  # a later board of this game would show this answer
