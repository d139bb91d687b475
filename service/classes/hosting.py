"""Sets up classes, seats their pupils, and carries out what the teacher asks."""

import hmac
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from sqlalchemy.exc import IntegrityError

from game.live import refused_formulas
from game.moves import LayTiles
from game.state import Setup
from molscrabble.messages.verdicts import Verdict
from service.classes import claims, places
from service.classes.changes import Change
from service.classes.report import right_form
from service.problems import ProblemError
from service.storage.classes import ID_PREFIX, Refused, SchoolClass
from service.storage.games import Request, StaleError, Table, digest, keyed
from service.tables.hosting import Hosting, is_id, key_reused, new_code, new_token
from service.tables.seating import token_for

_TRIES = 50


class ClassHosting:
    def __init__(self, hosting: Hosting) -> None:
        self.hosting, self.store = hosting, hosting.classes
        self._turns = threading.Lock()  # a class joins all at once, and would only collide

    def create(
        self, title: str, setup: Setup, tables: int, same_racks: bool, address: str
    ) -> tuple[SchoolClass, str]:
        self.hosting.new_tables.check(address)
        token, setup = new_token(), replace(setup, in_class=True)
        while True:
            class_id = ID_PREFIX + secrets.token_urlsafe(12)
            school_class = SchoolClass(
                class_id, new_code(), title, digest(token), setup, same_racks
            )
            change = Change(school_class, self.hosting)
            for _ in range(tables):
                change.add_table()
                change.also(lambda connection: self.hosting.new_tables.count(connection, address))
            with suppress(IntegrityError):  # the code is taken
                change.commit(is_new=True)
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

    def change(
        self, class_id: str, plan: Callable[[Change], object], request: Request | None = None
    ) -> None:
        """Plans and stores a change, again if a pupil's move came between. A retry does nothing."""
        with self._turns:
            for _ in range(_TRIES):
                school_class = self.open(class_id)
                if request and (first := self.store.answered(class_id, request.key)):
                    if first != request.digest:
                        raise key_reused("a different request")
                    return
                change = Change(school_class, self.hosting)
                plan(change)
                with suppress(StaleError, IntegrityError):
                    change.commit(request)
                    return
        raise ProblemError(409, "stale_version", "The class keeps changing. Try again.")

    def join(
        self, school_class: SchoolClass, names: list[str], key: str | None, namesakes: bool = True
    ) -> tuple[str, list[str]]:
        """Seats pupils who share a device at one table, and returns its id and their tokens.

        A retry gets the same seats and tokens.
        """
        tokens = [
            token_for(school_class.id, f"{key} {name} {n}") if key else new_token()
            for n, name in enumerate(names)
        ]
        pupils = list(map(places.Pupil, names, map(digest, tokens)))
        request = keyed(key, "join", f"{key} {names}")
        self.change(school_class.id, lambda change: places.join(change, pupils, namesakes), request)
        if (game_id := self.store.seat_of(self.open(school_class.id), tokens[0])) is None:
            raise key_reused("a seat that is no longer its own")
        return game_id, tokens

    def claim(self, school_class: SchoolClass, name: str, key: str | None) -> tuple[str, int]:
        """Returns a token that opens the seat once the teacher agrees, and the claim's number."""
        token = token_for(school_class.id, f"claim {key}") if key else new_token()
        own, request = digest(token), keyed(key, "claim", f"{key} {name}")
        self.change(school_class.id, lambda change: claims.ask(change, name, own), request)
        numbers = {each.digest: each.number for each in self.store.claims(school_class.id)}
        return token, numbers.get(own, 0)

    def note_refusal(self, table: Table, move: LayTiles, *, taken_back: bool = False) -> None:
        """Keeps each rejected formula of a play for the teacher."""
        where, refused = (table.id, move.seat, table.game.version), []
        for judged in refused_formulas(table.game, move, self.hosting.lexicons.current()):
            verdict = Verdict.of(judged)
            why = verdict.reason.code, verdict.reason.message, right_form(verdict)
            refused.append(Refused(*where, judged.formula.written, *why, taken_back))
        if refused:
            self.store.record(refused, self.hosting.clock.now())
