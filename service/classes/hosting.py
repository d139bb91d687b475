"""Sets up classes, seats their pupils, and carries out what the teacher asks."""

import hmac
import secrets
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from sqlalchemy.exc import IntegrityError

from game.live import refused_formulas
from game.moves import LayTiles
from game.state import Setup
from molscrabble.messages.verdicts import Verdict
from service.classes import claims, enrolment, places
from service.classes.changes import AnyChange, Change, HomeworkChange
from service.classes.report import right_form
from service.problems import ProblemError, bad_field
from service.storage.classes import ID_PREFIX, AnyClass, Homework, Refused, SchoolClass, SetPuzzle
from service.storage.games import Request, StaleError, Table, digest, keyed
from service.tables.hosting import Hosting, is_id, key_reused, new_code, new_token
from service.tables.seating import token_for

_TRIES = 50


class ClassHosting:
    def __init__(self, hosting: Hosting) -> None:
        self.hosting, self.store = hosting, hosting.classes
        self.work = hosting.homework
        self._turns = threading.Lock()  # a class joins all at once, and would only collide

    def _create(
        self, draft: Callable[[str, str, str], AnyChange], tables: int, address: str
    ) -> tuple[AnyClass, str]:
        """Stores the class that `draft` makes of an id, a code and the digest of a new token."""
        self.hosting.new_tables.check(address)
        token = new_token()
        while True:
            change = draft(ID_PREFIX + secrets.token_urlsafe(12), new_code(), digest(token))
            for _ in range(tables):
                change.also(lambda connection: self.hosting.new_tables.count(connection, address))
            with suppress(IntegrityError):  # the code is taken
                change.commit(is_new=True)
                return change.school_class, token

    def create(
        self, title: str, setup: Setup, tables: int, same_racks: bool, address: str
    ) -> tuple[AnyClass, str]:
        def draft(class_id: str, code: str, teacher: str) -> Change:
            rules = replace(setup, in_class=True), same_racks
            change = Change(SchoolClass(class_id, code, title, teacher, *rules), self.hosting)
            for _ in range(tables):
                change.add_table()
            return change

        return self._create(draft, tables, address)

    def set_homework(
        self, title: str, puzzles: Iterable[SetPuzzle], address: str
    ) -> tuple[AnyClass, str]:
        """Stores new homework, which counts as one table towards the address's limit."""
        once = tuple(dict.fromkeys(puzzles))

        def draft(class_id: str, code: str, teacher: str) -> HomeworkChange:
            return HomeworkChange(Homework(class_id, code, title, teacher, once), self.hosting)

        return self._create(draft, 1, address)

    def open(self, class_id: str) -> AnyClass:
        if school_class := self.store.by_id(class_id) if is_id(class_id) else None:
            return school_class
        raise ProblemError(404, "unknown_class", "There is no class with this id.")

    def for_teacher(self, class_id: str, token: str) -> AnyClass:
        school_class = self.open(class_id)
        if not hmac.compare_digest(school_class.teacher, digest(token)):
            raise ProblemError(403, "wrong_token", "Only the teacher's token opens a class.")
        return school_class

    def change(
        self, class_id: str, plan: Callable[[AnyChange], object], request: Request | None = None
    ) -> None:
        """Plans and stores a change, again if a pupil's move came between. A retry does nothing."""
        with self._turns:
            for _ in range(_TRIES):
                school_class = self.open(class_id)
                if request and (first := self.store.answered(class_id, request.key)):
                    if first != request.digest:
                        raise key_reused("a different request")
                    return
                match school_class:
                    case SchoolClass():
                        change: AnyChange = Change(school_class, self.hosting)
                    case Homework():
                        change = HomeworkChange(school_class, self.hosting)
                plan(change)
                with suppress(StaleError, IntegrityError):
                    change.commit(request)
                    return
        raise ProblemError(409, "stale_version", "The class keeps changing. Try again.")

    def join(
        self, school_class: AnyClass, names: list[str], key: str | None
    ) -> tuple[str, list[str]]:
        """Does as `admit` for a client that asked for a table, which homework can't give."""
        if isinstance(school_class, Homework):
            detail = "This is homework's code. A pupil joins it at /v1/classes/join."
            raise bad_field("code", "in_class", detail, 409)
        return self.admit(school_class, names, key, namesakes=True)

    def admit(
        self, school_class: AnyClass, names: list[str], key: str | None, namesakes: bool
    ) -> tuple[str, list[str]]:
        """Takes in pupils who share a device. Returns their table's or homework's id, and tokens.

        A retry gets the same seats and tokens.
        """

        def plan(change: AnyChange) -> None:
            if isinstance(change, Change):
                places.join(change, pupils, namesakes)
            elif len(pupils) == 1:
                enrolment.join(change, pupils[0], namesakes)
            else:
                raise bad_field("companions", "invalid_value", "Each pupil joins homework alone.")

        tokens = [
            token_for(school_class.id, f"{key} {name} {n}") if key else new_token()
            for n, name in enumerate(names)
        ]
        pupils = list(map(places.Pupil, names, map(digest, tokens)))
        request = keyed(key, "join", f"{key} {names}")
        self.change(school_class.id, plan, request)
        if (game_id := self.store.seat_of(self.open(school_class.id), tokens[0])) is None:
            raise key_reused("a seat that is no longer its own")
        return game_id, tokens

    def readmit(self, class_id: str, passcode: str, address: str) -> str:
        """Returns a new token for the pupil with this passcode. A wrong one counts as a guess."""
        token = new_token()

        def plan(change: AnyChange) -> None:
            if isinstance(change, HomeworkChange) and (
                pupil := enrolment.with_passcode(change.pupils, passcode)
            ):
                return enrolment.admit(change, pupil, digest(token))
            with self.hosting.database.writing() as connection:
                self.hosting.guesses.count(connection, address)
            detail = "Nobody in this class has that passcode."
            raise bad_field("passcode", "unknown_pupil", detail, 404)

        self.change(class_id, plan)
        return token

    def withdraw(self, class_id: str, index: int) -> None:
        """Excuses every pupil of homework from one of its puzzles."""

        def plan(change: AnyChange) -> None:
            if isinstance(change, HomeworkChange):
                change.withdraw(index)

        self.change(class_id, plan)

    def claim(self, school_class: AnyClass, name: str, key: str | None) -> tuple[str, int]:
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
