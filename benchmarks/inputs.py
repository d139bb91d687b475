"""Seeded formulas that are varied and all different."""

import random
from collections.abc import Iterator

from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import tiles_of
from chem.core.substance import Lexicon
from chem.verdicts.ruleset import Ruleset
from game.board import SIZE, WILD
from molscrabble.tile_sets import TileSets

Tiles = list[str]

TILE_SETS = TileSets()


def drawn(seed: int) -> Iterator[Tiles]:
    """Endless handfuls of 2 to 15 tiles from the default bag. A wild is any element."""
    chance, bag, symbols = random.Random(seed), TILE_SETS.tile_set(Ruleset()).bag, list(ELEMENTS)
    while True:
        faces = chance.sample(bag, chance.randint(2, SIZE))
        yield [chance.choice(symbols) if face == WILD else face for face in faces]


def known(lexicon: Lexicon) -> list[Tiles]:
    """Each known formula that fits on the board, in its usual spelling."""
    entries = [lexicon.entries(hill)[0] for hill in lexicon.words()]
    words = [tiles_of(grammar.read(e.formula).word) for e in entries if e.known and not e.charge]
    random.Random(1).shuffle(words)
    return [tiles for tiles in words if len(tiles) > 1]


def varied(lexicon: Lexicon, count: int) -> list[Tiles]:
    """A third are known formulas, for as long as those last, and the rest random handfuls."""
    found = dict.fromkeys(map(tuple, known(lexicon)[: count // 3]))
    for tiles in drawn(2):
        if len(found) == count:
            break
        found[tuple(tiles)] = None
    return random.Random(3).sample([list(tiles) for tiles in found], count)
