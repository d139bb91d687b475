"""Solitaire's ranks, which a limit lowers in step with the length of the game."""

from dataclasses import replace
from itertools import chain, repeat

from chem.verdicts.ruleset import Mode
from game.state import GameState
from game.tile_set import Rank

# As the bots that set the ranks lay them, from the lowest rank up. The last holds for the rest.
_TILES_A_TURN = {Mode.STANDARD: (3,), Mode.THEORY: (3, 3, 3, 4.5, 6)}


def _turns_allowed(game: GameState) -> int | None:
    """A minute counts as a turn, and so does each turn that a faster player fits in."""
    timing, taken = game.setup.timing, game.round - 1
    limits = (timing.rounds, timing.minutes and max(timing.minutes, taken))
    return min(filter(None, limits), default=None)


def ranks_of(game: GameState) -> tuple[Rank, ...]:
    """Each is scaled by the share of the tiles that a player of that rank would have laid."""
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
