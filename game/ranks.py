"""Solitaire's ranks, whose scores are lowered for a game with a limit in rounds or minutes."""

from dataclasses import replace
from itertools import chain, repeat

from chem.verdicts.ruleset import Mode
from game.state import GameState
from game.tile_set import Rank

# As the bots that set the ranks lay them, from the lowest rank up. The last holds for the rest.
_TILES_A_TURN = {Mode.STANDARD: (3,), Mode.THEORY: (3, 3, 3, 4.5, 6)}


def _turns_allowed(game: GameState) -> int | None:
    """Returns the turns that the limits allow, or None without a limit.

    A limit in minutes allows one a minute, or as many as the player has really taken.
    """
    timing, taken = game.setup.timing, game.round - 1
    limits = (timing.rounds, timing.minutes and max(timing.minutes, taken))
    return min(filter(None, limits), default=None)


def ranks_of(game: GameState) -> tuple[Rank, ...]:
    """Returns the ranks, each scaled to the share of the tiles that its player would have laid."""
    tile_set, turns = game.setup.tile_set, _turns_allowed(game)
    if turns is None:
        return tile_set.ranks
    paces, tiles = _TILES_A_TURN[game.setup.ruleset.mode], max(1, len(tile_set.bag))
    shares = (min(1, turns * pace / tiles) for pace in chain(paces, repeat(paces[-1])))
    return tuple(
        replace(rank, least=rank.least and round(rank.least * share))
        for rank, share in zip(tile_set.ranks, shares, strict=False)
    )


def rank_for(game: GameState, score: int) -> str:
    return [rank.name for rank in ranks_of(game) if rank.least is None or rank.least <= score][-1]
