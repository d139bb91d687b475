"""One change to a class: moves at several of its tables, stored together or not at all."""

from collections.abc import Callable
from dataclasses import replace

import sqlalchemy as sa

from game.moves import EndNow, Move
from game.state import new_game
from service.problems import ProblemError
from service.schemas.classes import MOST_TABLES
from service.storage.classes import Claim, ClassStore, Lesson
from service.storage.games import DamagedError, Request, Table, digest
from service.tables.hosting import Hosting, Unsaved


def open_tables(lesson: Lesson, hosting: Hosting) -> list[Table]:
    """A damaged table stands as an empty, finished one, so that the class can go on."""
    tables = []
    for game_id in lesson.game_ids:
        try:
            tables.append(hosting.open(game_id))
        except DamagedError:
            empty = Table(game_id, None, new_game(lesson.setup))
            tables.append(hosting.make(empty, EndNow()).table)
    return tables


class Change:
    """`tables` shows each move at once, so that a later step sees the earlier ones."""

    def __init__(self, lesson: Lesson, hosting: Hosting, store: ClassStore) -> None:
        self.lesson, self._hosting, self.store = lesson, hosting, store
        self.tokens = hosting.tokens
        self.tables = open_tables(lesson, hosting)
        self._new: dict[int, Table] = {}
        self._made: list[Unsaved] = []
        self._also: list[Callable[[sa.Connection], None]] = []

    def table(self, number: int, field: str = "table") -> Table:
        if number >= len(self.tables):
            detail = f"{field}: The tables are numbered from 0 to {len(self.tables) - 1}."
            raise ProblemError(422, "unknown_table", detail, field=field)
        return self.tables[number]

    def add_table(self) -> int:
        if len(self.tables) >= MOST_TABLES:
            raise ProblemError(409, "class_full", f"A class has at most {MOST_TABLES} tables.")
        setup = self.lesson.setup
        if not self.lesson.same_racks:
            # A finished game's record shows its seed, which must not tell the other tables'.
            setup = replace(setup, seed=digest(f"{setup.seed}/{len(self.tables)}")[:32])
        self._new[len(self.tables)] = table = self._hosting.lay_table(setup, start=False)
        self.tables.append(table)
        return len(self.tables) - 1

    def make(self, number: int, move: Move) -> None:
        self._made.append(self._hosting.make(self.tables[number], move))
        self.tables[number] = self._made[-1].table

    def also(self, step: Callable[[sa.Connection], None]) -> None:
        self._also.append(step)

    def set_claims(self, waiting: list[Claim]) -> None:
        self.also(lambda connection: self.store.set_claims(connection, self.lesson, waiting))

    def commit(self, request: Request | None = None, *, is_new: bool = False) -> None:
        """Raises StaleError if the class, or a table that it moves at, has changed meanwhile."""
        now, games = self._hosting.clock.now(), self._hosting.store
        with self._hosting.database.writing() as connection:
            (self.store.insert if is_new else self.store.update)(connection, self.lesson, now)
            if request:
                self.store.note_request(connection, self.lesson, request)
            for number, table in self._new.items():
                games.insert(connection, table, now)
                self.store.add_table(connection, self.lesson, table.id, number)
            for table, verdicts in self._made:
                games.append(connection, table, verdicts)
            for step in self._also:
                step(connection)
        for made in self._made:
            self._hosting.on_change(made.table)
