"""What a seat asks for, and the record of what then happened."""

from dataclasses import dataclass

from chem.core.codes import Code
from game.board import Cell, Tile
from game.play import Play, StatedCharge


class Action(Code):
    PLAY = "play"
    EXCHANGE = "exchange"
    PASS = "pass"
    END = "end"
    RESIGN = "resign"
    ACCEPT = "accept"
    CHALLENGE = "challenge"
    ANSWER = "answer"
    HINT = "hint"  # the seat took one more step of a hint, and still has the turn
    # The table's own doings.
    JOIN = "join"
    START = "start"
    REVEAL = "reveal"  # a hand-over is done, so the clock runs again
    RESEAT = "reseat"  # the host issued the seat a new token
    RENAME = "rename"
    WITHDRAW = "withdraw"  # a pupil who has done nothing leaves, and the seat is open again
    REMATCH = "rematch"
    AMEND = "amend"  # the teacher changed what counts, or the preview
    # Interventions, which need no turn.
    VACATE = "vacate"  # before the start, a seat is open again
    SKIP = "skip"
    REPLACE = "replace"  # a bot stands in for a person
    RECLAIM = "reclaim"  # that person is back
    REMOVE = "remove"  # resigns for a player
    HOST = "host"  # a player becomes a host, since the host is away
    LAST_ROUND = "last_round"
    END_NOW = "end_now"
    PAUSE = "pause"
    RESUME = "resume"


GONE = "gone"  # a `reseat` with this text sends away a pupil whose game is already over


@dataclass(frozen=True)
class Move:
    action: Action
    seat: int | None = None
    placed: tuple[tuple[Cell, Tile], ...] = ()
    charges: tuple[StatedCharge, ...] = ()
    tiles: tuple[str, ...] = ()  # to exchange
    choice: int | None = None  # an answer
    text: str = ""  # a player's name, a stand-in's level, or the rematch's id
    timed_out: bool = False
    date: float | None = None  # of a move that may start the game, in seconds since 1970
    bot: str = ""  # the level of a bot that joins
    late: bool = False  # who is dealt in owes nothing for their rack until they have had a turn
    allowed: tuple[str, ...] = ()  # an amendment's lists and preview, in full
    banned: tuple[str, ...] = ()
    preview: bool = True


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]
    right: int
    explanation: str
    structures: tuple[str, ...] = ()  # SMILES for each choice, where the choices are sketches


class Outcome(Code):
    STANDS = "stands"
    TAKEN_BACK = "taken_back"


@dataclass(frozen=True)
class Event:
    """A move with all that chance and the lexicon added, so that replaying it needs neither."""

    move: Move
    at: float  # seconds by a clock that never jumps, and so is no date
    play: Play | None = None
    outcome: Outcome | None = None  # of the play that this event settles
    draws: tuple[tuple[int, tuple[str, ...]], ...] = ()  # (seat, tiles)
    order: tuple[int, ...] = ()  # the order of play, when this event starts the game
    question: Question | None = None
