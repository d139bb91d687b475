"""One change to a class, such as moves at several of its tables, stored whole or not at all."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar

import sqlalchemy as sa

from game.moves import EndNow, Move
from game.state import GameState, new_game
from service.problems import ProblemError, bad_field
from service.schemas.classes import MOST_TABLES
from service.storage.classes import AnyClass, Claim, Homework, SchoolClass, Stage
from service.storage.games import DamagedError, Request, Table, digest
from service.tables.hosting import Hosting, Unsaved

_Kind = TypeVar("_Kind", SchoolClass, Homework)


def open_tables(school_class: SchoolClass, hosting: Hosting) -> list[Table]:
    """Returns a class's tables. A damaged one comes as empty and finished, so the class goes on."""
    tables = []
    for game_id in school_class.game_ids:
        try:
            tables.append(hosting.open(game_id))
        except DamagedError:
            empty = Table(game_id, None, new_game(school_class.setup))
            tables.append(hosting.make(empty, EndNow()).table)
    return tables


def check_open(school_class: AnyClass) -> None:
    if school_class.stage is Stage.FINISHED:
        is_homework = isinstance(school_class, Homework)
        detail = "The teacher has closed this homework." if is_homework else "This class has ended."
        raise ProblemError(409, "class_over", detail)


class _ClassChange(Generic[_Kind]):
    """A change being planned, which `commit` stores."""

    school_class: _Kind

    def __init__(self, school_class: _Kind, hosting: Hosting) -> None:
        self.school_class, self._hosting, self.store = school_class, hosting, hosting.classes
        # For a claim or a pupil. The version never repeats, so an old button acts on no other.
        self.next_number = school_class.version + 1
        self._also: list[Callable[[sa.Connection], None]] = []

    def check_open(self) -> None:
        check_open(self.school_class)

    def also(self, step: Callable[[sa.Connection], None]) -> None:
        self._also.append(step)

    def set_stage(self, stage: Stage) -> None:
        self.school_class = self.school_class._replace(stage=stage)

    def claims(self) -> list[Claim]:
        return self.store.claims(self.school_class.id)

    def keep_claims(self, claims: list[Claim]) -> None:
        """Makes these the claims that wait."""
        self.also(lambda c: self.store.set_claims(c, self.school_class.id, claims))

    def _write(self, connection: sa.Connection, now: float) -> None:
        for step in self._also:
            step(connection)

    def commit(self, request: Request | None = None, *, is_new: bool = False) -> None:
        """Raises StaleError if the class, or a table that it moves at, has changed meanwhile."""
        now = self._hosting.clock.now()
        with self._hosting.database.writing() as connection:
            (self.store.insert if is_new else self.store.update)(connection, self.school_class, now)
            if request:
                self.store.note_request(connection, self.school_class.id, request)
            self._write(connection, now)


class HomeworkChange(_ClassChange[Homework]):
    """A change to homework. `pupils` stay as they were before it."""

    def __init__(self, homework: Homework, hosting: Hosting) -> None:
        super().__init__(homework, hosting)
        self.work = hosting.homework
        self.pupils = self.work.pupils(homework.id)

    def erase_name(self) -> None:
        """Has a name that this change takes away erased from the disk too."""
        self.also(lambda c: self._hosting.database.note_deletion(c, self.school_class.id))

    def withdraw(self, index: int) -> None:
        puzzles = list(self.school_class.puzzles)
        puzzles[index] = puzzles[index]._replace(withdrawn=True)
        self.school_class = self.school_class._replace(puzzles=tuple(puzzles))


class Change(_ClassChange[SchoolClass]):
    """A change to a lesson. `tables` shows each move at once."""

    def __init__(self, school_class: SchoolClass, hosting: Hosting) -> None:
        super().__init__(school_class, hosting)
        self.tokens, self.tables = hosting.tokens, open_tables(school_class, hosting)
        self._new: dict[int, Table] = {}
        self._made: list[Unsaved] = []

    def table(self, number: int, field: str = "table") -> Table:
        if number >= len(self.tables):
            detail = f"The tables are numbered from 0 to {len(self.tables) - 1}."
            raise bad_field(field, "unknown_table", detail)
        return self.tables[number]

    def add_table(self) -> None:
        if len(self.tables) >= MOST_TABLES:
            raise ProblemError(409, "class_full", f"A class has at most {MOST_TABLES} tables.")
        setup = self.school_class.setup
        if not self.school_class.same_racks:
            # A finished game's record shows its seed, which must not tell the other tables'.
            setup = replace(setup, seed=digest(f"{setup.seed}/{len(self.tables)}")[:32])
        self._new[len(self.tables)] = table = self._hosting.lay_table(setup)
        self.tables.append(table)

    def make(self, number: int, move: Move) -> None:
        self._made.append(self._hosting.make(self.tables[number], move))
        self.tables[number] = self._made[-1].table

    def make_everywhere(self, move: Move, applies: Callable[[GameState], bool]) -> None:
        for number, table in enumerate(self.tables):
            if applies(table.game):
                self.make(number, move)

    def _write(self, connection: sa.Connection, now: float) -> None:
        for number, table in self._new.items():
            self._hosting.store.insert(connection, table, now)
            self.store.add_table(connection, self.school_class, table.id, number)
        for table, verdicts in self._made:
            self._hosting.store.append(connection, table, verdicts)
        super()._write(connection, now)

    def commit(self, request: Request | None = None, *, is_new: bool = False) -> None:
        super().commit(request, is_new=is_new)
        for made in self._made:
            self._hosting.on_change(made.table)


AnyChange = Change | HomeworkChange
