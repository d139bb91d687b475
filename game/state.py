"""A game at one moment."""

from dataclasses import dataclass, field
from enum import StrEnum

from chem.ruleset import Ruleset, Variant
from game.board import Board
from game.moves import Event, Outcome, Question
from game.tileset import Box

MAX_SEATS = 4
SOLITAIRE_SWAPS = 3
TEACH_CHALLENGES = 3
TURN_SECONDS = 60
LONGEST_GAME = 900  # events; exchanges could otherwise go on for ever


class GameKind(StrEnum):
    SOLITAIRE = "solitaire"
    PASS_AND_PLAY = "pass_and_play"
    ONLINE = "online"


class Challenge(StrEnum):
    NONE = "none"
    SINGLE = "single"
    DOUBLE = "double"
    TEACH = "teach"


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Phase(StrEnum):
    WAITING = "waiting"
    PLAY = "play"
    CHALLENGE = "challenge"  # the next player accepts or challenges
    ANSWER = "answer"  # the challenged player faces a question
    OVER = "over"


class Ending(StrEnum):
    WENT_OUT = "went_out"
    PASSES = "passes"
    RESIGNATION = "resignation"
    CLEAN_BENCH = "clean_bench"
    ENDED = "ended"


@dataclass(frozen=True)
class Sitter:
    name: str | None = None  # None while the seat is open
    bot: Level | None = None


@dataclass(frozen=True)
class Setup:
    kind: GameKind
    ruleset: Ruleset
    challenge: Challenge
    box: Box
    sitters: tuple[Sitter, ...]
    seed: str
    seed_chosen: bool = False


@dataclass(frozen=True)
class Seat:
    sitter: Sitter
    rack: tuple[str, ...] = ()
    score: int = 0
    passes: int = 0  # since anyone last played or exchanged
    exchanges: int = 0
    challenges: int = 0
    resigned: bool = False


@dataclass(frozen=True)
class Reckoning:
    """How one seat's final score came about."""

    played: int
    leftover: int = 0  # subtracted
    collected: int = 0  # from the others' racks
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.played - self.leftover + self.collected + self.bonus


@dataclass(frozen=True)
class Result:
    ending: Ending
    reckonings: tuple[Reckoning, ...]
    winners: tuple[int, ...]
    rank: str | None


@dataclass(frozen=True)
class Game:
    setup: Setup
    seats: tuple[Seat, ...]
    bag: tuple[str, ...]  # sorted; it has no order to give away
    board: Board = field(default_factory=dict)  # settled tiles only
    history: tuple[Event, ...] = ()
    phase: Phase = Phase.WAITING
    order: tuple[int, ...] = ()
    turn: int | None = None  # the seat that must act next, in any phase
    pending: Event | None = None  # a play that is not settled yet
    question: Question | None = None
    deadline: float | None = None
    result: Result | None = None
    rematch: str | None = None

    @property
    def version(self) -> int:
        return len(self.history)

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if not self.seats[seat].resigned)

    @property
    def bot_to_move(self) -> Level | None:
        return None if self.turn is None else self.seats[self.turn].sitter.bot

    @property
    def clock_is_held(self) -> bool:
        """The clock waits for a hand-over to end."""
        timed = Variant.SPEED_LAB in self.setup.ruleset.variants
        return timed and self.deadline is None and self.phase in (Phase.PLAY, Phase.CHALLENGE)

    def outcomes(self) -> dict[int, Outcome]:
        """How each settled play ended, by the version that it made."""
        outcomes, latest = {}, 0
        for version, event in enumerate(self.history, 1):
            latest = version if event.play else latest
            if event.outcome:
                outcomes[latest] = event.outcome
        return outcomes

    def after(self, seat: int) -> int:
        """The next seat in the order of play that has not resigned."""
        place = self.order.index(seat) + 1
        return next(s for s in self.order[place:] + self.order[:place] if s in self.active)


def new_game(setup: Setup) -> Game:
    return Game(setup, tuple(map(Seat, setup.sitters)), setup.box.bag)
