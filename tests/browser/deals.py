"""Finds the seed for a wanted rack by dealing here, which is far quicker than asking a server."""

from collections import Counter
from dataclasses import replace
from functools import cache

from cache.shipped.lexicon import ShippedLexicon
from game.live import make_move
from game.moves import Start
from game.state import new_game
from molscrabble.tile_sets import TileSets
from service.schemas.games import GameRequest

_lexicon, _tile_sets = cache(ShippedLexicon), cache(TileSets)


def seeds(table, holding="", but_no="", in_class=False):
    """Those at which seat 0 starts and holds these tiles, and besides them none of `but_no`."""
    request, wanted = GameRequest.model_validate(table, strict=False), Counter(holding.split())
    sitters = tuple(player.sitter for player in request.players)
    for seed in range(100_000):
        setup = request.setup(request.kind, sitters, _tile_sets(), str(seed))
        game = new_game(replace(setup, in_class=in_class))
        if all(sitter.name for sitter in sitters):
            game = make_move(game, Start(), _lexicon()).game
        rack = Counter(game.seats[0].rack)
        if not game.turn and wanted <= rack and not set(but_no.split()) & set(rack - wanted):
            yield seed
