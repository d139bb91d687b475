"""What a table's view depends on beyond its own game: its class, and its rematch."""

from typing import NamedTuple

from service.storage.classes import ClassStore, Place, Stage
from service.storage.games import GameStore, Table


class Surroundings(NamedTuple):
    place: Place | None = None
    deal_is_live: bool = False  # its racks and its seed would show those of another table
    rematch: str | None = None


def surroundings(table: Table, games: GameStore, classes: ClassStore) -> Surroundings:
    game = table.game
    if not game.setup.in_class:
        is_there = game.rematch and games.versions([game.rematch])
        return Surroundings(rematch=game.rematch if is_there else None)
    place = classes.place_of(table.id)
    if place and not (game.result and place.same_racks):
        return Surroundings(place)
    school_class = place and classes.load(place.class_id)
    return Surroundings(
        place, deal_is_live=not school_class or school_class.stage is not Stage.FINISHED
    )
