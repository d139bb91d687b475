"""A process's first hint, and the best ten plays on boards from the middle of bots' games."""

import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence

from benchmarks.inputs import TILE_SETS
from benchmarks.measuring import report
from cache.shipped.lexicon import ShippedLexicon
from chem.verdicts.ruleset import Mode, Ruleset
from game.board import WILD, Board
from game.hints import find_hints
from game.hints.word_index import WordIndex
from game.moves import Level
from game.selfplay import bot_game
from tests.game.brute_force import every_score

_GAMES = 10
_TARGETS = {Mode.STANDARD: 20, Mode.THEORY: 150}  # ms
_FIRST_HINT = """
import sys, time
began = time.process_time()
from molscrabble import Referee
referee = Referee(sys.argv[1])
assert referee.check("H2O").valid
checked = time.process_time()
assert referee.hints([], sys.argv[2:])
print((time.process_time() - checked) / (checked - began))
"""


def _positions(ruleset: Ruleset, word_index: WordIndex) -> list[tuple[Board, Sequence[str]]]:
    return [
        (game.board, game.seats[game.turn].rack)
        for seed in range(_GAMES)
        for game in bot_game(
            [Level.MEDIUM] * 2, ruleset, TILE_SETS.tile_set(ruleset), str(seed), word_index
        )
        if game.turn is not None and 30 <= len(game.board) <= 80
    ]


def _measure(mode: Mode, lexicon: ShippedLexicon) -> None:
    ruleset = Ruleset(mode)
    positions, scoring = _positions(ruleset, WordIndex(lexicon)), TILE_SETS.scoring(ruleset)
    word_index = WordIndex(lexicon)  # one that has seen none of these boards
    _ = word_index.trie
    gc.freeze()

    def search(board: Board, rack: Sequence[str]) -> tuple[float, list[int]]:
        began = time.thread_time()
        found = find_hints(board, rack, word_index.rulings(ruleset), scoring, 10)
        return time.thread_time() - began, [play.score for play in found.plays]

    results = [search(*position) for position in positions]
    median = statistics.median(seconds for seconds, _ in results)
    report(f"{mode}: median of {len(positions)} positions", median * 1e3, "ms", most=_TARGETS[mode])
    wild = (
        search(board, [WILD, WILD, *[t for t in rack if t != WILD][:5]])
        for board, rack in positions
    )
    report(
        "  the slowest with two wilds on the rack", max(seconds for seconds, _ in wild), "s", most=2
    )

    # Brute force takes up to minutes, so it gets the position with the median time and no wild.
    plain = sorted((results[n], n) for n, (_, rack) in enumerate(positions) if WILD not in rack)
    (seconds, scores), place = plain[len(plain) // 2]
    began = time.thread_time()
    assert (
        every_score(dict(positions[place][0]), positions[place][1], ruleset, scoring, lexicon)[:10]
        == scores
    )
    report(
        "  against brute force, which found the same scores",
        (time.thread_time() - began) / seconds,
        "×",
    )


def _first_hint(mode: Mode, rack: list[str]) -> None:
    command = [sys.executable, "-c", _FIRST_HINT, mode, *rack]
    ratio = statistics.median(float(subprocess.check_output(command)) for _ in range(3))
    report(
        f"{mode}: a process's first hint, against its import and first verdict",
        ratio,
        "×",
        most=0.5,
    )


def run() -> None:
    _first_hint(Mode.STANDARD, ["H", "H", "O", "O", "C", "Na", "Cl"])
    _first_hint(Mode.THEORY, ["H", "H", "O", "O", "C", "Na", WILD])  # only a wild needs an index
    lexicon = ShippedLexicon()
    for mode in Mode:
        _measure(mode, lexicon)
