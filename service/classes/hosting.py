"""Sets up classes, seats their pupils, and carries out what the teacher asks."""

import hmac
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy.exc import IntegrityError

from cache.local.layered import Lexicons
from game.live import refused_formulas
from game.moves import LayTiles
from game.state import Setup
from molscrabble.messages.verdicts import Verdict
from service.classes import claims, places
from service.classes.changes import Change
from service.classes.report import right_form
from service.problems import ProblemError
from service.storage.classes import ID_PREFIX, ClassStore, Refused, SchoolClass, Stage
from service.storage.games import Request, StaleError, Table, digest
from service.tables.hosting import Hosting, is_id, key_reused, new_code, new_token, tidy_code
from service.tables.seating import token_for

_TRIES = 50


class Seated(NamedTuple):
    game_id: str
    tokens: list[str]


def check_open(school_class: SchoolClass) -> None:
    if school_class.stage is Stage.FINISHED:
        raise ProblemError(409, "class_over", "This class has ended.")


def keyed(key: str | None, purpose: str, asked: object) -> Request | None:
    """Returns the digests by which a retry is recognised, or None without an Idempotency-Key."""
    return Request(digest(f"{purpose} {key}"), digest(f"{key} {asked}")) if key else None


class ClassHosting:
    def __init__(self, hosting: Hosting, lexicons: Lexicons) -> None:
        self._hosting, self._lexicons = hosting, lexicons
        self.store = ClassStore(hosting.database)
        self._turns = threading.Lock()  # a class joins all at once, and would only collide

    def create(
        self, title: str, setup: Setup, tables: int, same_racks: bool, address: str
    ) -> tuple[SchoolClass, str]:
        self._hosting.new_tables.check(address)
        token, setup = new_token(), replace(setup, in_class=True)
        while True:
            class_id = ID_PREFIX + secrets.token_urlsafe(12)
            school_class = SchoolClass(
                class_id, new_code(), title, digest(token), setup, same_racks
            )
            change = Change(school_class, self._hosting, self.store)
            for _ in range(tables):
                change.add_table()
                change.also(lambda connection: self._hosting.new_tables.count(connection, address))
            try:
                change.commit(is_new=True)
            except IntegrityError:  # the code is taken
                continue
            return school_class, token

    def open(self, class_id: str) -> SchoolClass:
        if school_class := self.store.load(class_id) if is_id(class_id) else None:
            return school_class
        raise ProblemError(404, "unknown_class", "There is no class with this id.")

    def for_teacher(self, class_id: str, token: str) -> SchoolClass:
        school_class = self.open(class_id)
        if not hmac.compare_digest(school_class.teacher, digest(token)):
            raise ProblemError(403, "wrong_token", "Only the teacher's token opens a class.")
        return school_class

    def find(self, code: str) -> SchoolClass | None:
        code = tidy_code(code)
        return self.store.by_code(code) if code.isascii() else None

    def change(
        self, class_id: str, plan: Callable[[Change], object], request: Request | None = None
    ) -> None:
        """Plans and stores a change, again if a pupil's move came between. A retry does nothing."""
        with self._turns:
            for _ in range(_TRIES):
                school_class = self.open(class_id)
                if request and (first := self.store.answered(school_class, request.key)):
                    if first != request.digest:
                        raise key_reused("a different request")
                    return
                change = Change(school_class, self._hosting, self.store)
                plan(change)
                try:
                    change.commit(request)
                except (StaleError, IntegrityError):
                    continue
                return
        raise ProblemError(409, "stale_version", "The class keeps changing. Try again.")

    def join(
        self,
        school_class: SchoolClass,
        names: Sequence[str],
        key: str | None,
        *,
        namesakes: bool = True,
    ) -> Seated:
        """Seats pupils who share a device at one table. A retry gets the same seats and tokens."""
        tokens = [
            token_for(school_class.id, f"{key} {name} {n}") if key else new_token()
            for n, name in enumerate(names)
        ]

        def seat(change: Change) -> None:
            check_open(change.school_class)
            for n, name in enumerate(() if namesakes else names):
                if stay := places.stay_of(change.tables, name):
                    field = f"companions[{n - 1}]" if n else "name"
                    detail = f"{field}: {stay.name} is already in this class."
                    raise ProblemError(409, "name_taken", detail, field=field)
            places.join(change, list(map(places.Pupil, names, map(digest, tokens))))

        self.change(school_class.id, seat, keyed(key, "join", list(names)))
        if (game_id := self.store.seat_of(self.open(school_class.id), tokens[0])) is None:
            raise key_reused("a seat that is no longer its own")
        return Seated(game_id, tokens)

    def claim(self, school_class: SchoolClass, name: str, key: str | None) -> tuple[str, int]:
        """Returns a token that opens the seat once the teacher agrees, and the claim's number."""
        token = token_for(school_class.id, f"claim {key}") if key else new_token()

        def ask(change: Change) -> None:
            check_open(change.school_class)
            claims.ask(change, name, digest(token))

        self.change(school_class.id, ask, keyed(key, "claim", name))
        own = (
            each.number for each in self.store.claims(school_class) if each.digest == digest(token)
        )
        return token, next(own, 0)

    def note_refusal(self, table: Table, move: LayTiles, *, taken_back: bool = False) -> None:
        """Keeps each rejected formula of a play for the teacher."""
        verdicts = refused_formulas(table.game, move, self._lexicons.current())
        where = table.id, move.seat, table.game.version
        refused = [
            Refused(
                *where,
                v.formula.written,
                v.ruling.code,
                message,
                right_form(Verdict.of(v)),
                taken_back,
            )
            for v, message in verdicts
        ]
        if refused:
            self.store.record(refused, self._hosting.clock.now())
