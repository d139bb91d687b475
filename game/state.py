"""A game at one moment."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from chem.core.codes import Code
from chem.verdicts.ruleset import Ruleset, Variant
from game.board import Board
from game.events import Event, Outcome, Played, Question
from game.moves import Level
from game.tile_set import TileSet

MAX_SEATS = 4
MOST_STAYS = 16  # in a class, one who takes a leaver's place gets a seat of their own
SOLITAIRE_SWAPS = 3
TEACH_CHALLENGES = 3
TURN_SECONDS = 60  # under Speed Lab
HINT_STEPS = 3
LONGEST_GAME = 900  # events; exchanges could otherwise go on for ever
LONGEST_WAIT = 200  # events before the start; so could joining and leaving
DAILY = "daily/"  # opens the seed of a day's deal, which goes on with its date and a slash


class GameKind(Code):
    SOLITAIRE = "solitaire"
    PASS_AND_PLAY = "pass_and_play"
    ONLINE = "online"


class Challenge(Code):
    NONE = "none"
    SINGLE = "single"
    DOUBLE = "double"
    TEACH = "teach"


class Phase(Code):
    WAITING = "waiting"
    PLAY = "play"
    CHALLENGE = "challenge"  # the next player accepts or challenges
    ANSWER = "answer"  # the challenged player faces a question
    OVER = "over"


class Ending(Code):
    WENT_OUT = "went_out"
    PASSES = "passes"
    RESIGNATION = "resignation"
    CLEAN_BENCH = "clean_bench"
    ENDED = "ended"
    LIMIT = "limit"


@dataclass(frozen=True)
class Sitter:
    name: str | None = None  # None while the seat is open
    bot: Level | None = None


@dataclass(frozen=True)
class Timing:
    """A game's limits. It ends with the round in which `rounds` or `minutes` is reached."""

    rounds: int | None = None
    minutes: int | None = None
    turn_seconds: int | None = None


@dataclass(frozen=True)
class Setup:
    kind: GameKind
    ruleset: Ruleset
    challenge: Challenge
    tile_set: TileSet
    sitters: tuple[Sitter, ...]
    seed: str
    seed_chosen: bool = False
    in_class: bool = False  # it starts only when told to, and takes latecomers
    preview: bool = True  # whether a verdict may be shown before the play is made
    timing: Timing = field(default_factory=Timing)

    @property
    def daily(self) -> str | None:
        """Returns the date whose deal this is. Such a game's tiles come in one fixed order."""
        is_daily = self.kind is GameKind.SOLITAIRE and self.seed.startswith(DAILY)
        return self.seed.split("/")[1] if is_daily else None

    @property
    def turn_seconds(self) -> int | None:
        is_speed_lab = Variant.SPEED_LAB in self.ruleset.variants
        return self.timing.turn_seconds or (TURN_SECONDS if is_speed_lab else None)


@dataclass(frozen=True)
class Seat:
    sitter: Sitter
    rack: tuple[str, ...] = ()
    score: int = 0
    passes: int = 0  # since anyone last played or exchanged
    exchanges: int = 0
    challenges: int = 0
    hints: int = 0
    resigned: bool = False
    gone: bool = False  # removed, or moved to another table. One who resigned is still there
    late: bool = False  # dealt in during play, and without a turn so far
    since: int = 0  # earlier versions' moves in this seat are those of someone who withdrew
    stand_in: Level | None = None  # a bot that plays while the sitter is away

    @property
    def bot(self) -> Level | None:
        return self.stand_in or self.sitter.bot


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
class GameResult:
    ending: Ending
    reckonings: tuple[Reckoning, ...]
    winners: tuple[int, ...]
    rank: str | None


@dataclass(frozen=True)
class GameState:
    setup: Setup
    seats: tuple[Seat, ...]
    bag: tuple[str, ...]  # sorted; it has no order to give away
    board: Board = field(default_factory=dict)  # settled tiles only
    history: tuple[Event, ...] = ()
    by_stand_in: frozenset[int] = frozenset()  # the versions made while a bot had their seat
    phase: Phase = Phase.WAITING
    order: tuple[int, ...] = ()
    turn: int | None = None  # the seat that must act next, in any phase
    round: int = 1
    last_round: int | None = None
    pending: Played | None = None  # a play that is not settled yet
    question: Question | None = None
    paused: bool = False
    played: float = 0  # seconds of play up to the last event, without pauses
    turn_ends: float | None = None  # in seconds of play
    turn_left: float | None = None  # what a pause left of the turn, while its hand-over lasts
    hint_step: int = 0  # how far the player to move has taken this turn's hint
    result: GameResult | None = None
    rematch: str | None = None

    @property
    def version(self) -> int:
        return len(self.history)

    @property
    def taken(self) -> tuple[int, ...]:
        return tuple(n for n, seat in enumerate(self.seats) if seat.sitter.name is not None)

    @property
    def open_seats(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.sitter.name is None]

    @property
    def people(self) -> tuple[int, ...]:
        """Returns the seats that belong to people, whether or not a bot stands in."""
        return tuple(seat for seat in self.taken if not self.seats[seat].sitter.bot)

    @property
    def is_on(self) -> bool:
        """Tells whether the game has started and not ended."""
        return self.turn is not None

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if not self.seats[seat].resigned)

    @property
    def contenders(self) -> tuple[int, ...]:
        """Returns the seats that can win. A latecomer needs a turn, unless nobody else is left."""
        return tuple(seat for seat in self.active if not self.seats[seat].late) or self.active

    @property
    def bot_to_move(self) -> Level | None:
        return None if self.turn is None or self.paused else self.seats[self.turn].bot

    def played_by(self, now: float) -> float:
        """Returns the seconds played by `now`, without pauses and the wait before the start."""
        is_running = self.turn is not None and not self.paused and self.history
        return self.played + (max(0, now - self.history[-1].at) if is_running else 0)

    def seconds_left(self, now: float) -> float | None:
        """Returns what is left of the limit in minutes, or None without one."""
        minutes = self.setup.timing.minutes
        return max(0, 60 * minutes - self.played_by(now)) if minutes else None

    def is_last_round(self, now: float) -> bool:
        is_due = self.round == self.last_round or self.seconds_left(now) == 0
        return is_due and self.turn is not None

    @property
    def next_hint_step(self) -> int:
        return min(self.hint_step + 1, HINT_STEPS)

    @property
    def deadline(self) -> float | None:
        """Returns the time at which the turn runs out, or None if no clock is running."""
        if self.turn_ends is None or self.paused:
            return None
        return self.history[-1].at + (self.turn_ends - self.played)

    @property
    def clock_is_held(self) -> bool:
        """Tells whether the turn clock is waiting for the next player to take the device."""
        waits = self.turn_ends is None and self.phase in (Phase.PLAY, Phase.CHALLENGE)
        return bool(self.setup.turn_seconds) and waits and not self.paused

    def is_in_question(self, symbols: tuple[str, ...]) -> bool:
        """Tells whether an open question is about these atoms, in any order."""
        asked = self.pending.play if self.question and self.pending else None
        return asked is not None and sorted(symbols) == sorted(asked.formulas[0].symbols)

    def outcomes(self) -> dict[int, Outcome]:
        """Returns the outcome of each settled play, by the version at which it was laid."""
        outcomes, latest = {}, 0
        for version, event in enumerate(self.history, 1):
            latest = version if isinstance(event, Played) else latest
            if event.outcome:
                outcomes[latest] = event.outcome
        return outcomes

    def own_events(self, seat: int) -> Iterator[tuple[int, Event]]:
        """Yields the version and event of each move by the present sitter, not a stand-in."""
        since = self.seats[seat].since
        for version, event in enumerate(self.history[since:], since + 1):
            if event.move.seat == seat and version not in self.by_stand_in:
                yield version, event

    def standing_plays(self) -> Iterator[tuple[int, Played]]:
        """Yields the version and event of each play that stayed on the board."""
        for version, outcome in self.outcomes().items():
            if outcome is Outcome.STANDS and isinstance(event := self.history[version - 1], Played):
                yield version, event

    def own_points(self, seat: int) -> int:
        """Returns the points of the sitter's plays that stood, without a stand-in's."""
        own = dict(self.own_events(seat))
        return sum(event.play.score for version, event in self.standing_plays() if version in own)

    def after(self, seat: int) -> int:
        """Returns the next seat in the order of play that has not resigned."""
        place = self.order.index(seat) + 1
        return next(s for s in self.order[place:] + self.order[:place] if s in self.active)


def new_game(setup: Setup) -> GameState:
    seats = tuple(map(Seat, setup.sitters))
    return GameState(setup, seats, setup.tile_set.bag, last_round=setup.timing.rounds)
