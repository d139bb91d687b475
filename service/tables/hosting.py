"""Sets up hosted tables, and makes each change to one durable."""

import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import NamedTuple, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from cache.local.layered import Lexicons
from game.live import make_move
from game.moves import Action, BecomeHost, Move, Reclaim, Reveal, Start, Vacate
from game.placement import IllegalMoveError
from game.progress import advance
from game.state import GameKind, GameState, Setup, new_game
from game.turns import check_playing, timeout_move
from molscrabble.messages.verdicts import Verdict
from service.problems import ProblemError, bad_field
from service.schemas.games import MoveRequest
from service.settings import Settings
from service.storage.classes import ClassStore
from service.storage.clock import GameClock
from service.storage.database import Database
from service.storage.games import GameStore, Request, StaleError, Table, digest, keyed, unknown_game
from service.storage.homework import HomeworkStore
from service.storage.limits import RateLimit
from service.storage.tokens import Holder, TokenStore
from service.tables.names import told_apart

# No two of these look or sound alike when a teacher reads them out or a pupil copies them.
CODE_LETTERS = "ACFHJKLQRUWXY34679"
CODE_LENGTH = 7
_ID = re.compile(r"[\w-]{1,40}", re.ASCII)

_MOST_NEW_TOKENS, _MOST_REPEATS = 50, 20

_T = TypeVar("_T")
_Also = Callable[[sa.Connection], None]


class Unsaved(NamedTuple):
    """A table after a move that is not stored yet."""

    table: Table
    verdicts: list[Verdict]


def new_seed() -> str:
    return secrets.token_hex(16)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def tidy_code(text: str) -> str:
    """Returns a code without spaces and punctuation, in capitals, or "" if it is not ASCII."""
    code = re.sub(r"[\W_]", "", text).upper()
    return code if code.isascii() else ""


def stale(table: Table) -> ProblemError:
    detail = f"The game has moved on to version {table.game.version}. Fetch it again."
    return bad_field("version", "stale_version", detail, 409)


def check_repeats(game: GameState, action: Action) -> None:
    """Raises IllegalMoveError if the table has had too many of a move that needs no turn."""
    made = sum(event.move.action is action for event in game.history)
    if action is Action.RESEAT and made >= _MOST_NEW_TOKENS:
        message = f"This table has had its {_MOST_NEW_TOKENS} new tokens."
        raise IllegalMoveError("too_many_tokens", message)
    if action is not Action.RESEAT and made >= _MOST_REPEATS:
        message = f"A table takes at most {_MOST_REPEATS} moves of the type {action}."
        raise IllegalMoveError("too_many_moves", message)


def key_reused(purpose: str) -> ProblemError:
    detail = f"This Idempotency-Key has been used for {purpose}."
    return ProblemError(422, "idempotency_key_reused", detail)


def not_host(move: Move | None = None) -> ProblemError:
    if isinstance(move, BecomeHost):
        detail = "A player can become a host only once every host has been away for three minutes."
        return ProblemError(403, "not_host", detail)
    return ProblemError(403, "not_host", "Only the table's host can do this.")


def may_intervene(holder: Holder, move: Move) -> bool:
    """Tells whether a token may: a host's anywhere, and a player's for their own seat."""
    if isinstance(move, BecomeHost):
        return holder.host_is_away and move.seat == holder.seat
    return holder.host or (isinstance(move, Vacate | Reclaim) and move.seat == holder.seat)


class Hosting:
    def __init__(self, settings: Settings, lexicons: Lexicons) -> None:
        self.database = Database(settings)
        self.clock = GameClock(self.database)
        self.store, self.lexicons = GameStore(self.database), lexicons
        self.tokens, self.classes = TokenStore(self.database), ClassStore(self.database)
        self.homework = HomeworkStore(self.database)
        self.new_tables = RateLimit(self.database, "new tables", settings.table_limit)
        self.guesses = RateLimit(self.database, "wrong codes", settings.guess_limit)
        self.on_change: Callable[[Table], None] = lambda _: None

    def make(self, table: Table, move: Move) -> Unsaved:
        lexicon, now = self.lexicons.current(), self.clock.now()
        game, verdicts = make_move(table.game, move, lexicon, now, date=time.time())
        return Unsaved(table._replace(game=game), [Verdict.of(v) for v in verdicts])

    def apply(
        self, table: Table, move: Move, request: Request | None = None, also: _Also | None = None
    ) -> Table:
        """Returns only once the move is durable. Raises StaleError if another came first."""
        table, verdicts = self.make(table, move)
        with self.database.writing() as connection:
            self.store.append(connection, table, verdicts, request)
            if also:
                also(connection)
        self.on_change(table)
        return table

    def open(self, game_id: str) -> Table:
        """Returns the table, after making the move of any clock that has run out."""
        while True:
            table = self.store.load(game_id) if is_id(game_id) else None
            if table is None:
                raise unknown_game()
            move = timeout_move(table.game, self.clock.now())
            with suppress(StaleError):
                return self.apply(table, move) if move else table

    def find_holder(self, game_id: str, token: str, *, unseen: bool = False) -> Holder | None:
        return self.tokens.holder(game_id, digest(token), self.clock.now(), unseen=unseen)

    def holder(self, game_id: str, token: str, *, unseen: bool = False) -> Holder:
        """Returns what a token may do, or raises a 403. Unless `unseen`, a host counts as present.

        Call it after `open`, so that a seat that changes hands in between makes the move stale.
        """
        if holder := self.find_holder(game_id, token, unseen=unseen):
            return holder
        detail = "This token opens no seat here. It may have been replaced."
        raise ProblemError(403, "wrong_token", detail)

    def insist(self, game_id: str, attempt: Callable[[Table], _T]) -> _T:
        """Runs `attempt` on the newest table, and again whenever another change came first."""
        for _ in range(20):
            with suppress(StaleError, IntegrityError):
                return attempt(self.open(game_id))
        raise stale(self.open(game_id))

    def lay_table(self, setup: Setup) -> Table:
        """Returns a new table that is not stored yet. Play starts at once if no seat is open."""
        has_code = setup.kind is GameKind.ONLINE and not setup.in_class  # a class has one for all
        table = Table(secrets.token_urlsafe(12), new_code() if has_code else None, new_game(setup))
        return table if table.game.open_seats else self.make(table, Start()).table

    def create(self, setup: Setup, address: str) -> tuple[Table, str]:
        self.new_tables.check(address)
        setup = replace(setup, sitters=told_apart(setup.sitters))
        while True:
            table, token = self.lay_table(setup), new_token()
            is_shared = setup.kind is GameKind.PASS_AND_PLAY
            seat = None if is_shared else next(iter(table.game.people), None)
            with suppress(IntegrityError):  # the code is taken
                with self.database.writing() as connection:
                    self.new_tables.count(connection, address)
                    self.store.insert(connection, table, self.clock.now())
                    self.tokens.grant(connection, table.id, digest(token), Holder(seat, host=True))
                self.on_change(table)
                return table, token

    def wrong_code(self, address: str, what: str) -> ProblemError:
        """Returns the 404 for a wrong code, and counts the guess against its address."""
        with self.database.writing() as connection:
            self.guesses.count(connection, address)
        return bad_field("code", "unknown_code", f"No {what} has this code.", 404)

    def reveal(self, game_id: str, seat: int) -> Table:
        """Starts the turn clock, if it waits for this seat's player to look at their rack."""

        def start_clock(table: Table) -> Table:
            waits = table.game.turn == seat and table.game.clock_is_held
            return self.apply(table, Reveal(seat)) if waits else table

        return self.insist(game_id, start_clock)

    def _first_answer(self, game_id: str, request: Request | None) -> Table | None:
        if not request or not (found := self.store.answered(game_id, request.key)):
            return None
        if found[1] != request.digest:
            raise key_reused("a different move")
        table = self.open(game_id)
        history = table.game.history[: found[0]]
        return table._replace(game=reduce(advance, history, new_game(table.game.setup)))

    def move(self, table: Table, holder: Holder, asked: MoveRequest, key: str | None) -> Table:
        """Makes a player's move. A retry with the same key gets the game as the first left it."""
        request = keyed(key, holder.seat, f"{asked.version} {asked.move(0)}")
        if first := self._first_answer(table.id, request):
            return first
        seat = table.game.turn if table.game.setup.kind is GameKind.PASS_AND_PLAY else holder.seat
        if asked.version == table.game.version:
            if seat is not None and table.game.seats[seat].bot:
                raise IllegalMoveError("not_your_turn", "A bot is playing this seat.")
            with suppress(StaleError):
                return self.apply(table, asked.move(check_playing(table.game, seat)), request)
        if first := self._first_answer(table.id, request):  # its twin may just have won the race
            return first
        raise stale(self.open(table.id))

    def intervene(
        self, game_id: str, token: str, move: Move, version: int | None, key: str | None
    ) -> None:
        """Intervenes in the game as it stands, unless a version is named. A retry does nothing."""
        request = keyed(key, token, f"{version} {move}")

        def attempt(table: Table) -> None:
            holder = self.holder(game_id, token)
            if self._first_answer(game_id, request):
                return
            if not may_intervene(holder, move):
                raise not_host(move)
            if version not in (None, table.game.version):
                raise stale(table)

            def change_rights(connection: sa.Connection) -> None:
                match move:
                    case Vacate(seat):
                        self.tokens.unseat(connection, game_id, seat, revoke=seat != holder.seat)
                    case BecomeHost(seat):
                        self.tokens.make_host(connection, game_id, seat, self.clock.now())

            self.apply(table, move, request, also=change_rights)

        self.insist(game_id, attempt)
