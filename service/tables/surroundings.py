"""What a table's view depends on beyond its own game: its class, and its rematch."""

from typing import NamedTuple

from game.state import GameState
from service.storage.classes import ClassStore, Place, Stage
from service.storage.games import GameStore, Table


class Surroundings(NamedTuple):
    place: Place | None = None
    deal_is_live: bool = False  # its racks and its seed would show those of another table
    rematch: str | None = None


def _rematch(game: GameState, games: GameStore) -> str | None:
    return game.rematch if game.rematch and games.versions([game.rematch]) else None


def surroundings(table: Table, games: GameStore, classes: ClassStore) -> Surroundings:
    game = table.game
    if not game.setup.in_class:
        return Surroundings(rematch=_rematch(game, games))
    place = classes.place_of(table.id)
    if place and not (game.result and place.same_racks):
        return Surroundings(place)
    school_class = place and classes.load(place.class_id)
    return Surroundings(
        place, deal_is_live=not school_class or school_class.stage is not Stage.FINISHED
    )
