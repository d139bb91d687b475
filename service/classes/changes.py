"""One change to a class: moves at several of its tables, stored together or not at all."""

from collections.abc import Callable
from dataclasses import replace

import sqlalchemy as sa

from game.moves import EndNow, Move
from game.state import GameState, new_game
from service.problems import ProblemError, bad_field
from service.schemas.classes import MOST_TABLES
from service.storage.classes import SchoolClass, Stage
from service.storage.games import DamagedError, Request, Table, digest
from service.tables.hosting import Hosting, Unsaved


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


class Change:
    """A change being planned. `tables` shows each move at once, and `commit` stores them all."""

    def __init__(self, school_class: SchoolClass, hosting: Hosting) -> None:
        self.school_class, self._hosting = school_class, hosting
        self.store, self.tokens = hosting.classes, hosting.tokens
        self.tables = open_tables(school_class, hosting)
        self._new: dict[int, Table] = {}
        self._made: list[Unsaved] = []
        self._also: list[Callable[[sa.Connection], None]] = []

    def check_open(self) -> None:
        if self.school_class.stage is Stage.FINISHED:
            raise ProblemError(409, "class_over", "This class has ended.")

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

    def also(self, step: Callable[[sa.Connection], None]) -> None:
        self._also.append(step)

    def make_everywhere(self, move: Move, applies: Callable[[GameState], bool]) -> None:
        for number, table in enumerate(self.tables):
            if applies(table.game):
                self.make(number, move)

    def set_stage(self, stage: Stage) -> None:
        self.school_class = self.school_class._replace(stage=stage)

    def commit(self, request: Request | None = None, *, is_new: bool = False) -> None:
        """Raises StaleError if the class, or a table that it moves at, has changed meanwhile."""
        now, games = self._hosting.clock.now(), self._hosting.store
        with self._hosting.database.writing() as connection:
            (self.store.insert if is_new else self.store.update)(connection, self.school_class, now)
            if request:
                self.store.note_request(connection, self.school_class.id, request)
            for number, table in self._new.items():
                games.insert(connection, table, now)
                self.store.add_table(connection, self.school_class, table.id, number)
            for table, verdicts in self._made:
                games.append(connection, table, verdicts)
            for step in self._also:
                step(connection)
        for made in self._made:
            self._hosting.on_change(made.table)
