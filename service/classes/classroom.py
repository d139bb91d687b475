"""Sets up classes, seats their pupils, and carries out what the teacher asks."""

import hmac
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from cache.layered import Lexicons
from game.live import refused_formulas
from game.moves import Action, Move
from game.state import Game, Phase, Setup
from game.turns import open_seats
from molscrabble.bodies.verdicts import verdict_body
from service.classes.changes import Change
from service.classes.report import right_form
from service.problems import ProblemError
from service.storage.classes import ID_PREFIX, ClassStore, Lesson, Refused, Stage
from service.storage.format import StoredVerdict
from service.storage.games import Holder, StaleError, Table, digest
from service.tables.hosting import Hosting, is_id, new_code, new_token, tidy_code
from service.tables.names import distinct_name
from service.tables.seating import token_for

_T = TypeVar("_T")
_TRIES = 50


class Seated(NamedTuple):
    game_id: str
    tokens: list[str]


def _is_under_way(game: Game) -> bool:
    return game.phase is not Phase.WAITING


class Classroom:
    def __init__(self, hosting: Hosting, lexicons: Lexicons) -> None:
        self._hosting, self._lexicons = hosting, lexicons
        self.store = ClassStore(hosting.database)
        self._turns = threading.Lock()  # a class joins all at once, and would only collide

    def create(
        self, title: str, setup: Setup, tables: int, same_racks: bool, address: str
    ) -> tuple[Lesson, str]:
        self._hosting.new_tables.check(address)
        token, setup = new_token(), replace(setup, in_class=True)
        while True:
            class_id = ID_PREFIX + secrets.token_urlsafe(12)
            lesson = Lesson(class_id, new_code(), title, digest(token), setup, same_racks)
            change = Change(lesson, self._hosting, self.store)
            for _ in range(tables):
                change.add_table()
                change.also(lambda connection: self._hosting.new_tables.count(connection, address))
            try:
                change.commit(is_new=True)
            except IntegrityError:  # the code is taken
                continue
            return lesson, token

    def open(self, class_id: str) -> Lesson:
        if lesson := self.store.load(class_id) if is_id(class_id) else None:
            return lesson
        raise ProblemError(404, "unknown_class", "There is no class with this id.")

    def for_teacher(self, class_id: str, token: str) -> Lesson:
        lesson = self.open(class_id)
        if not hmac.compare_digest(lesson.teacher, digest(token)):
            raise ProblemError(403, "wrong_token", "Only the teacher's token opens a class.")
        return lesson

    def find(self, code: str) -> Lesson | None:
        code = tidy_code(code)
        return self.store.by_code(code) if code.isascii() else None

    def change(self, class_id: str, plan: Callable[[Change], _T]) -> _T:
        """Plans again on the class as it then stands, if a pupil's move came between."""
        with self._turns:
            for _ in range(_TRIES):
                change = Change(self.open(class_id), self._hosting, self.store)
                result = plan(change)
                try:
                    change.commit()
                except (StaleError, IntegrityError):
                    continue
                return result
        raise ProblemError(409, "stale_version", "The class keeps changing. Try again.")

    def join(self, lesson: Lesson, names: Sequence[str], key: str | None) -> Seated:
        """Seats pupils who share a device at one table. A retry with the same key gets the same."""
        tokens = [
            token_for(lesson.id, f"{key} {name} {n}") if key else new_token()
            for n, name in enumerate(names)
        ]

        def seat(change: Change) -> Seated:
            if game_id := self.store.seat_of(change.lesson, tokens[0]):
                return Seated(game_id, tokens)
            if change.lesson.stage is Stage.FINISHED:
                raise ProblemError(409, "class_over", "This class has ended.")
            games = [table.game for table in change.tables]
            roomy = [n for n, game in enumerate(games) if len(open_seats(game)) >= len(names)]
            if not roomy:
                seats = "a free seat" if len(names) == 1 else f"{len(names)} free seats"
                detail = f"No table has {seats}. Ask the teacher to add a table."
                raise ProblemError(409, "class_full", detail)
            # Tables fill one by one, and a latecomer joins a game that is under way.
            number = min(roomy, key=lambda n: (not _is_under_way(games[n]), not games[n].taken))
            for name, token in zip(names, tokens, strict=True):
                self._seat(change, number, name, token)
            return Seated(change.tables[number].id, tokens)

        return self.change(lesson.id, seat)

    def _seat(self, change: Change, number: int, name: str, token: str) -> None:
        """The report knows a pupil by name, so no two in a class share one."""
        table = change.tables[number]
        everyone = (seat.sitter for each in change.tables for seat in each.game.seats)
        seat = open_seats(table.game)[0]
        change.make(number, Move(Action.JOIN, seat, text=distinct_name(name, everyone)))

        def grant(connection: sa.Connection) -> None:
            self._hosting.store.grant(connection, table.id, token, Holder(seat))

        change.also(grant)

    def note_refusal(self, table: Table, move: Move) -> None:
        """Keeps each formula of a refused play for the teacher."""
        assert move.seat is not None
        verdicts = refused_formulas(table.game, move, self._lexicons.current())
        where = table.id, move.seat, table.game.version
        refused = [
            Refused(
                *where,
                v.formula.written,
                v.ruling.code,
                message,
                right_form(StoredVerdict.of(verdict_body(v))),
            )
            for v, message in verdicts
        ]
        if refused:
            self.store.record(refused, self._hosting.clock.now())
