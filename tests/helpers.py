"""One-line notation for tiles and boards."""

from chem import notation
from chem.formula import from_tiles, tiles_of
from chem.reading import read_text
from chem.ruleset import Mode, Ruleset, Variant
from chem.verdict import judge
from game.board import Tile


def rules(text=""):
    """ "theory ions" is Theory Mode under Ion Rules."""
    words = text.split()
    variants = frozenset(Variant(word) for word in words if word != "theory")
    return Ruleset(Mode.THEORY if "theory" in words else Mode.STANDARD, variants)


def tiles(formula):
    return tiles_of(notation.read(formula).word)


def play(lexicon, formula, under="", charge=None):
    return judge(from_tiles(tiles(formula), charge), rules(under), lexicon)


def look_up(lexicon, text, under=""):
    return judge(read_text(text, lexicon).formula, rules(under), lexicon)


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
