"""The state of a game on a real board."""

from game.moves import Action
from molscrabble.messages.common import Body
from molscrabble.messages.plays import LaidTile
from molscrabble.messages.score_sheets import SheetLine
from service.schemas.games import ResultBody


class SheetPlayer(Body):
    name: str
    """The name as given, with a number if an earlier player has it too."""
    score: int
    """The score so far, or the final one."""


class ScoreSheet(Body):
    players: list[SheetPlayer]
    """In the order of play."""
    turn: int | None
    """The seat to move. Null once passes or `end` have ended the game."""
    actions: list[Action]
    """The types of turn that it may take."""
    board: list[LaidTile]
    """The tiles that stayed on the board."""
    bag: int
    """The tiles that the bag should hold. No turn is refused by it, since real tiles get lost."""
    lines: list[SheetLine]
    """One for each turn."""
    result: ResultBody | None
    """The final scores. Null until the request has an `end`."""
