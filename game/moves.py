"""The moves of a game, with a type for each kind."""

from dataclasses import dataclass
from typing import ClassVar

from chem.core.codes import Code
from game.board import Cell, Tile
from game.play import StatedCharge


class Level(Code):
    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Action(Code):
    PLAY = "play"
    EXCHANGE = "exchange"
    PASS = "pass"
    END = "end"
    RESIGN = "resign"
    ACCEPT = "accept"
    CHALLENGE = "challenge"
    ANSWER = "answer"
    HINT = "hint"
    JOIN = "join"
    START = "start"
    REVEAL = "reveal"
    RESEAT = "reseat"
    RENAME = "rename"
    WITHDRAW = "withdraw"
    REMATCH = "rematch"
    AMEND = "amend"
    VACATE = "vacate"
    SKIP = "skip"
    REPLACE = "replace"
    RECLAIM = "reclaim"
    REMOVE = "remove"
    HOST = "host"
    LAST_ROUND = "last_round"
    END_NOW = "end_now"
    PAUSE = "pause"
    RESUME = "resume"


@dataclass(frozen=True)
class SeatMove:
    """A move by one seat, or about one. `action` is its name in the API and in storage."""

    action: ClassVar[Action]
    seat: int


@dataclass(frozen=True)
class TableMove:
    """A move about the whole table."""

    action: ClassVar[Action]
    seat: ClassVar[None] = None


Move = SeatMove | TableMove

# What a player does.


@dataclass(frozen=True)
class LayTiles(SeatMove):
    action = Action.PLAY
    placed: tuple[tuple[Cell, Tile], ...]
    charges: tuple[StatedCharge, ...] = ()


@dataclass(frozen=True)
class Exchange(SeatMove):
    action = Action.EXCHANGE
    tiles: tuple[str, ...]


@dataclass(frozen=True)
class Pass(SeatMove):
    action = Action.PASS
    timed_out: bool = False


class EndSolitaire(SeatMove):
    action = Action.END


class Resign(SeatMove):
    action = Action.RESIGN


@dataclass(frozen=True)
class AcceptPlay(SeatMove):
    action = Action.ACCEPT
    timed_out: bool = False


class ChallengePlay(SeatMove):
    action = Action.CHALLENGE


@dataclass(frozen=True)
class AnswerQuestion(SeatMove):
    action = Action.ANSWER
    choice: int


class TakeHint(SeatMove):
    action = Action.HINT  # one more step of a hint, which does not end the turn


# What the table does.


@dataclass(frozen=True)
class Join(SeatMove):
    action = Action.JOIN
    name: str
    bot: Level | None = None
    late: bool = False  # a latecomer loses no points for their rack until they have had a turn


@dataclass(frozen=True)
class Start(TableMove):
    action = Action.START
    late: bool = False  # the rest of the class has started, so all count as latecomers


class Reveal(SeatMove):
    action = Action.REVEAL  # a hand-over is done, so the clock runs again


@dataclass(frozen=True)
class Reseat(SeatMove):
    action = Action.RESEAT  # the seat got a new token
    gone: bool = False  # or its pupil, whose game is already over, was sent away


@dataclass(frozen=True)
class Rename(SeatMove):
    action = Action.RENAME
    name: str


class Withdraw(SeatMove):
    action = Action.WITHDRAW  # a pupil who has done nothing leaves, and the seat is open again


@dataclass(frozen=True)
class Rematch(TableMove):
    action = Action.REMATCH
    game_id: str


@dataclass(frozen=True)
class Amend(TableMove):
    action = Action.AMEND  # the teacher's new lists and preview, in full
    allowed: tuple[str, ...]
    banned: tuple[str, ...]
    preview: bool


# Interventions, which need no turn.


class Vacate(SeatMove):
    action = Action.VACATE  # before the start, a seat is open again


class Skip(SeatMove):
    action = Action.SKIP


@dataclass(frozen=True)
class Replace(SeatMove):
    action = Action.REPLACE  # a bot stands in for a person
    level: Level = Level.EASY


class Reclaim(SeatMove):
    action = Action.RECLAIM  # that person is back


class Remove(SeatMove):
    action = Action.REMOVE  # resigns for a player


class BecomeHost(SeatMove):
    action = Action.HOST


class LastRound(TableMove):
    action = Action.LAST_ROUND


class EndNow(TableMove):
    action = Action.END_NOW


class Pause(TableMove):
    action = Action.PAUSE


class Resume(TableMove):
    action = Action.RESUME


SEAT_MOVES = {kind.action: kind for kind in SeatMove.__subclasses__()}
TABLE_MOVES = {kind.action: kind for kind in TableMove.__subclasses__()}


def is_timeout(move: Move) -> bool:
    return isinstance(move, Pass | AcceptPlay) and move.timed_out
