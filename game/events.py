"""Events: moves with all that chance and the lexicon added, so that a replay needs neither."""

from dataclasses import dataclass

from chem.core.codes import Code
from game.moves import Amend, ChallengePlay, Join, LayTiles, Move, Start
from game.play import Play

Draws = tuple[tuple[int, tuple[str, ...]], ...]  # (seat, tiles)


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
    move: Move
    at: float  # seconds by the game's clock, which never jumps and so is no date
    draws: Draws = ()
    outcome: Outcome | None = None  # of the play that this event settles


@dataclass(frozen=True, kw_only=True)
class Dealt(Event):
    """The event that starts the game."""

    move: Start | Join
    order: tuple[int, ...]
    date: float | None  # in seconds since 1970


@dataclass(frozen=True, kw_only=True)
class Played(Event):
    move: LayTiles
    play: Play


@dataclass(frozen=True, kw_only=True)
class Amended(Event):
    """An amendment as a game's history has it. `undo` is worked out in play, and never stored."""

    move: Amend
    undo: Amend


@dataclass(frozen=True, kw_only=True)
class Asked(Event):
    """A challenge under Teach & Challenge."""

    move: ChallengePlay
    question: Question
