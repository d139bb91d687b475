"""Everything that changes a hosted table."""

import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from cache.layered import Lexicons
from game.moves import Action, Move
from game.placement import IllegalMoveError
from game.progress import advance
from game.referee import make_move
from game.state import GameKind, Phase, Setup, new_game
from game.turns import timeout_move
from service.problems import ProblemError
from service.schemas.verdicts import verdict_body
from service.settings import Settings
from service.storage.database import Database
from service.storage.games import GameStore, Holder, Request, StaleError, Table, digest
from service.storage.limits import RateLimit

# No two of these look or sound alike when a teacher reads them out or a pupil copies them.
CODE_LETTERS = "ACFHJKLQRUWXY34679"
CODE_LENGTH = 7
_ID = re.compile(r"[\w-]{1,40}", re.ASCII)

_Also = Callable[[sa.Connection], None]


def new_seed() -> str:
    return secrets.token_hex(16)


def tidy_code(text: str) -> str:
    return re.sub(r"[\W_]", "", text).upper()


def stale(table: Table) -> ProblemError:
    detail = f"version: The game has moved on to version {table.game.version}. Fetch it again."
    return ProblemError(409, "stale_version", detail, field="version")


class Hosting:
    def __init__(self, settings: Settings, lexicons: Lexicons) -> None:
        self.database = Database(settings)
        self.store, self._lexicons = GameStore(self.database), lexicons
        self._new_tables = RateLimit(self.database, "new tables", settings.table_limit)
        self._guesses = RateLimit(self.database, "wrong codes", settings.guess_limit)
        self.on_change: Callable[[Table], None] = lambda _: None

    def apply(
        self, table: Table, move: Move, request: Request | None = None, also: _Also | None = None
    ) -> Table:
        """Returns only once the move is durable. Raises StaleError if another came first."""
        made = make_move(table.game, move, self._lexicons.current(), time.time())
        table = table._replace(game=made.game)
        verdicts = [verdict_body(verdict) for verdict in made.verdicts]
        with self.database.writing() as connection:
            self.store.append(connection, table, verdicts, request)
            if also:
                also(connection)
        self.on_change(table)
        return table

    def open(self, game_id: str) -> Table:
        """The table as it now stands, with any clock that has run out enforced."""
        while True:
            table = self.store.load(game_id) if _ID.fullmatch(game_id) else None
            if table is None:
                raise ProblemError(404, "unknown_game", "There is no game with this id.")
            move = timeout_move(table.game, time.time())
            try:
                return self.apply(table, move) if move else table
            except StaleError:
                continue

    def _insist(self, game_id: str, attempt: Callable[[Table], Table]) -> Table:
        """For changes that name no version, and so are simply tried again on the newer one."""
        for _ in range(20):
            try:
                return attempt(self.open(game_id))
            except (StaleError, IntegrityError):
                continue
        raise stale(self.open(game_id))

    def _lay_table(self, setup: Setup, *, start: bool) -> Table:
        game = new_game(setup)
        if start:
            game = make_move(game, Move(Action.START), self._lexicons.current(), time.time()).game
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        return Table(
            secrets.token_urlsafe(12), code if setup.kind is GameKind.ONLINE else None, game
        )

    def create(self, setup: Setup, address: str) -> tuple[Table, str]:
        self._new_tables.check(address)
        named = (
            seat for seat, sitter in enumerate(setup.sitters) if sitter.name and not sitter.bot
        )
        seat = None if setup.kind is GameKind.PASS_AND_PLAY else next(named, None)
        full = all(sitter.name for sitter in setup.sitters)
        while True:
            table, token = self._lay_table(setup, start=full), secrets.token_urlsafe(24)
            try:
                with self.database.writing() as connection:
                    self._new_tables.count(connection, address)
                    self.store.insert(connection, table, time.time())
                    self.store.grant(connection, table.id, token, Holder(seat, host=True))
            except IntegrityError:  # the code is taken
                continue
            self.on_change(table)
            return table, token

    def find(self, code: str, address: str) -> str:
        self._guesses.check(address)
        code = tidy_code(code)
        game_id = self.store.find_code(code) if code.isascii() else None
        if game_id is None:
            with self.database.writing() as connection:
                self._guesses.count(connection, address)
            raise ProblemError(404, "unknown_code", "code: No table has this code.", field="code")
        return game_id

    def join(self, game_id: str, name: str) -> tuple[Table, str]:
        token = secrets.token_urlsafe(24)

        def take_seat(table: Table) -> Table:
            seat = next((n for n, s in enumerate(table.game.seats) if s.sitter.name is None), None)
            if seat is None or table.game.phase is not Phase.WAITING:
                raise ProblemError(
                    409, "table_full", "This table has no open seat. You can still watch."
                )
            move = Move(Action.JOIN, seat, text=name)
            return self.apply(
                table, move, also=lambda c: self.store.grant(c, game_id, token, Holder(seat))
            )

        return self._insist(game_id, take_seat), token

    def start(self, game_id: str) -> Table:
        return self._insist(game_id, lambda table: self.apply(table, Move(Action.START)))

    def reseat(self, game_id: str, holder: Holder) -> str:
        """A new token for a seat. Everyone sees that it was issued, since it opens that rack."""
        token, move = secrets.token_urlsafe(24), Move(Action.RESEAT, holder.seat)

        def issue(table: Table) -> Table:
            if sum(event.move.action is Action.RESEAT for event in table.game.history) >= 50:
                raise IllegalMoveError("too_many_tokens", "This table has had its 50 new tokens.")
            return self.apply(
                table, move, also=lambda c: self.store.grant(c, game_id, token, holder)
            )

        self._insist(game_id, issue)
        return token

    def reveal(self, game_id: str, seat: int) -> Table:
        """Looking at a rack ends the hand-over, so nobody can think while the clock stands."""

        def start_clock(table: Table) -> Table:
            waits = table.game.turn == seat and table.game.clock_is_held
            return self.apply(table, Move(Action.REVEAL, seat)) if waits else table

        return self._insist(game_id, start_clock)

    def rematch(self, game_id: str, address: str) -> Table:
        """One new game for the same seats, whoever asks. Their tokens carry over."""

        def arrange(table: Table) -> Table:
            if table.game.rematch:
                return self.open(table.game.rematch)
            self._new_tables.check(address)
            sitters = tuple(seat.sitter for seat in table.game.seats)
            setup = replace(table.game.setup, sitters=sitters, seed=new_seed(), seed_chosen=False)
            new = self._lay_table(setup, start=True)

            def create(connection: sa.Connection) -> None:
                self._new_tables.count(connection, address)
                self.store.insert(connection, new, time.time())
                self.store.copy_tokens(connection, game_id, new.id)

            self.apply(table, Move(Action.REMATCH, text=new.id), also=create)
            return new

        return self._insist(game_id, arrange)

    def _first_answer(self, game_id: str, request: Request | None) -> Table | None:
        found = self.store.answered(game_id, request.key) if request else None
        if not request or not found:
            return None
        if found[1] != request.digest:
            detail = "This Idempotency-Key has been used for a different move."
            raise ProblemError(422, "idempotency_key_reused", detail)
        table = self.open(game_id)
        history = table.game.history[: found[0]]
        return table._replace(game=reduce(advance, history, new_game(table.game.setup)))

    def move(
        self, table: Table, holder: Holder, version: int, move: Move, key: str | None
    ) -> Table:
        """A seat's move. A retry with the same key gets the game as the first try left it."""
        request = (
            Request(digest(f"{holder.seat} {key}"), digest(f"{version} {move}")) if key else None
        )
        if first := self._first_answer(table.id, request):
            return first
        seat = table.game.turn if table.game.setup.kind is GameKind.PASS_AND_PLAY else holder.seat
        if version == table.game.version:
            if seat is not None and table.game.seats[seat].sitter.bot:
                raise IllegalMoveError("not_your_turn", "It is a bot's turn.")
            with suppress(StaleError):
                return self.apply(table, replace(move, seat=seat), request)
        if first := self._first_answer(table.id, request):  # its twin may just have won the race
            return first
        raise stale(self.open(table.id))
