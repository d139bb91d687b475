"""The slow and obvious way to find hints: put every arrangement to the rules."""

import itertools

from chem.core.formula import from_tiles
from chem.verdicts.ruleset import Variant
from chem.verdicts.ruling import rule
from game.board import SIZE, WILD, Direction, Tile
from game.placement import IllegalMoveError, lines_formed
from game.play import bonuses, score_formula


def stretches(board, length):
    for row, col, direction in itertools.product(range(SIZE), range(SIZE), Direction):
        down, across = direction.step
        line = ((row + down * i, col + across * i) for i in range(SIZE - (row if down else col)))
        cells = tuple(itertools.islice((cell for cell in line if cell not in board), length))
        if len(cells) == length:
            yield cells


def every_score(board, rack, ruleset, scoring, lexicon, wild_elements=()):
    """One score for each distinct play, the best of its choices for wilds; highest first."""
    rulings, scores = {}, []

    def ruling(symbols):
        if symbols not in rulings:
            rulings[symbols] = rule(from_tiles(symbols), ruleset, lexicon)
        return rulings[symbols]

    def bonus(lines, placed):
        found, tiles = [], board | placed
        for line in lines:
            found.append(ruling(tuple(tiles[cell].symbol for cell in line.cells)))
            if not found[-1].valid:
                return None
        earning = [
            n for n, r in enumerate(found) if r.natural and Variant.BIOLOGY in ruleset.variants
        ]
        return sum(one.points for one in bonuses(len(placed), earning, scoring))

    for length in range(1, len(rack) + 1):
        orders = set(itertools.permutations(rack, length))
        for cells in set(stretches(board, length)):
            try:
                lines = lines_formed(board, dict.fromkeys(cells, Tile("H")))
            except IllegalMoveError:
                continue
            for faces in orders:
                ways = [
                    [Tile(e, True) for e in wild_elements] if f == WILD else [Tile(f)]
                    for f in faces
                ]
                plays = [dict(zip(cells, way, strict=True)) for way in itertools.product(*ways)]
                if earned := [b for placed in plays if (b := bonus(lines, placed)) is not None]:
                    points = (
                        score_formula(line.cells, board, plays[0], scoring)[0] for line in lines
                    )
                    scores.append(sum(points) + max(earned))
    return sorted(scores, reverse=True)
