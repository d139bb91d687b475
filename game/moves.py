"""What a seat asks for, and the record of what then happened."""

from dataclasses import dataclass
from enum import StrEnum

from game.board import Cell, Tile
from game.play import Play, StatedCharge


class Action(StrEnum):
    PLAY = "play"
    EXCHANGE = "exchange"
    PASS = "pass"
    END = "end"
    RESIGN = "resign"
    ACCEPT = "accept"
    CHALLENGE = "challenge"
    ANSWER = "answer"
    # The table's own doings.
    JOIN = "join"
    START = "start"
    REVEAL = "reveal"  # a hand-over is done, so the clock runs again
    RESEAT = "reseat"  # the host issued the seat a new token
    REMATCH = "rematch"


@dataclass(frozen=True)
class Move:
    action: Action
    seat: int | None = None
    placed: tuple[tuple[Cell, Tile], ...] = ()
    charges: tuple[StatedCharge, ...] = ()
    tiles: tuple[str, ...] = ()  # to exchange
    choice: int | None = None  # an answer
    text: str = ""  # a joining player's name, or the rematch's id
    timed_out: bool = False


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]
    right: int
    explanation: str


class Outcome(StrEnum):
    STANDS = "stands"
    TAKEN_BACK = "taken_back"


@dataclass(frozen=True)
class Event:
    """A move with all that chance and the lexicon added, so that replaying it needs neither."""

    move: Move
    at: float  # seconds since 1970
    play: Play | None = None
    outcome: Outcome | None = None  # of the play that this event settles
    draws: tuple[tuple[int, tuple[str, ...]], ...] = ()  # (seat, tiles)
    order: tuple[int, ...] = ()  # the order of play, when this event starts the game
    question: Question | None = None
