"""One-line notation for tiles and boards."""

from chem.core import grammar
from chem.core.formula import from_tiles, hill_terms, tiles_of
from chem.core.substance import KNOWN_EVIDENCE
from chem.text.typed import read_text
from chem.verdicts.judgement import judge
from chem.verdicts.ruleset import Mode, Ruleset, Variant, WordList
from game.board import Tile
from molscrabble import Verdict


def rules(text=""):
    """ "theory ions" is Theory Mode under Ion Rules."""
    words = text.split()
    variants = frozenset(Variant(word) for word in words if word not in ("theory", *WordList))
    listed = next((each for each in WordList if each in words), WordList.ALL)
    return Ruleset(Mode.THEORY if "theory" in words else Mode.STANDARD, variants, listed)


def tiles(formula):
    return tiles_of(grammar.read(formula).word)


def known_hills(lexicon, most):
    """The known formulas of up to so many atoms, the smallest first."""
    cells = (row.split("\t", 3) for row in lexicon.rows())
    known = (hill for hill, _, evidence, _ in cells if evidence in KNOWN_EVIDENCE)
    sizes = {hill: sum(count for _, count in hill_terms(hill)) for hill in known}
    return sorted((hill for hill in sizes if sizes[hill] <= most), key=sizes.get)


def answer(verdict):
    """The verdict as a client gets it."""
    return Verdict.of(verdict)


def judged(lexicon, text, under=""):
    return judge(read_text(text, lexicon).formula, rules(under), lexicon)


def play(lexicon, formula, under="", charge=None):
    return answer(judge(from_tiles(tiles(formula), charge), rules(under), lexicon))


def look_up(lexicon, text, under=""):
    return answer(judged(lexicon, text, under))


def laid(*runs):
    """ "7,6 > H H o" runs across and "7,6 v …" down. Lower case is a wild, and "." is skipped."""
    board = {}
    for run in runs:
        start, arrow, *symbols = run.split()
        row, col = map(int, start.split(","))
        for step, symbol in enumerate(symbols):
            if symbol != ".":
                cell = (row, col + step) if arrow == ">" else (row + step, col)
                board[cell] = Tile(symbol.capitalize(), symbol.islower())
    return board


def as_json(board):
    return [{"row": r, "col": c, "symbol": t.symbol, "wild": t.wild} for (r, c), t in board.items()]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
