"""A stored class is its teacher, its options and its tables. Its pupils are those tables' seats."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from game.state import Setup
from service.storage.database import Database
from service.storage.format import StoredSetup
from service.storage.games import StaleError, digest
from service.storage.schema import class_tables, classes, games, refusals, tokens

_MOST_REFUSALS = 1000  # for one table
_WITH_GAMES = class_tables.join(games, games.c.id == class_tables.c.game_id)


ID_PREFIX = "class-"  # one registry of event streams holds both games and classes


class Stage(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"


class Lesson(NamedTuple):
    """A class as it is stored. `class` is a word that Python keeps for itself."""

    id: str
    code: str
    title: str
    teacher: str  # the digest of the teacher's token
    setup: Setup  # that of a new table
    same_racks: bool
    stage: Stage = Stage.WAITING
    version: int = 0  # of this row alone
    game_ids: tuple[str, ...] = ()


class Refused(NamedTuple):
    """A formula of a play that the referee did not let a pupil make."""

    game_id: str
    seat: int
    version: int  # the game's, which a refusal leaves as it is
    written: str
    code: str
    message: str
    meant: str | None


def _row(lesson: Lesson, now: float) -> dict[str, object]:
    row = lesson._asdict() | {"setup": StoredSetup.of(lesson.setup).model_dump_json()}
    del row["game_ids"]
    return row | {"touched_at": now}


class ClassStore:
    """Methods that take a connection are parts of a caller's transaction."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def _load(self, where: sa.ColumnElement[bool]) -> Lesson | None:
        with self.database.reading() as connection:
            if (row := connection.execute(sa.select(classes).where(where)).first()) is None:
                return None
            own = sa.select(class_tables.c.game_id).filter_by(class_id=row.id)
            ids = tuple(connection.scalars(own.order_by(class_tables.c.number)))
        setup = StoredSetup.model_validate_json(row.setup).opened(Setup)
        fields = row.id, row.code, row.title, row.teacher, setup, row.same_racks
        return Lesson(*fields, Stage(row.stage), row.version, ids)

    def load(self, class_id: str) -> Lesson | None:
        return self._load(classes.c.id == class_id)

    def by_code(self, code: str) -> Lesson | None:
        return self._load(classes.c.code == code)

    def of_table(self, game_id: str) -> Lesson | None:
        owner = sa.select(class_tables.c.class_id).filter_by(game_id=game_id)
        return self._load(classes.c.id.in_(owner))

    def every(self) -> list[Lesson]:
        with self.database.reading() as connection:
            ids = list(connection.scalars(sa.select(classes.c.id).order_by(classes.c.touched_at)))
        return [lesson for lesson in map(self.load, ids) if lesson]

    def insert(self, connection: sa.Connection, lesson: Lesson, now: float) -> None:
        connection.execute(classes.insert(), _row(lesson, now))

    def update(self, connection: sa.Connection, lesson: Lesson, now: float) -> None:
        """Raises StaleError if the class has changed since it was loaded."""
        unchanged = classes.update().filter_by(id=lesson.id, version=lesson.version)
        row = _row(lesson._replace(version=lesson.version + 1), now)
        if connection.execute(unchanged.values(row)).rowcount != 1:
            raise StaleError

    def add_table(
        self, connection: sa.Connection, lesson: Lesson, game_id: str, number: int
    ) -> None:
        """The teacher's token is the host's at each of the class's tables."""
        row = {"class_id": lesson.id, "game_id": game_id, "number": number}
        connection.execute(class_tables.insert(), row)
        host = {"game_id": game_id, "digest": lesson.teacher, "seat": None, "host": True}
        connection.execute(tokens.insert(), host)

    def seat_of(self, lesson: Lesson, token: str) -> str | None:
        """The table at which a pupil's token has a seat."""
        here = tokens.c.game_id.in_(lesson.game_ids), tokens.c.seat.is_not(None)
        query = sa.select(tokens.c.game_id).where(*here).filter_by(digest=digest(token))
        with self.database.reading() as connection:
            found: str | None = connection.scalar(query)
        return found

    def move_token(
        self, connection: sa.Connection, old: tuple[str, int], new: tuple[str, int]
    ) -> bool:
        """Between two (game, seat). The old table keeps the token, so that it can send it on."""
        held = tokens.c.game_id == old[0], tokens.c.seat == old[1]
        if (found := connection.scalar(sa.select(tokens.c.digest).where(*held))) is None:
            return False
        connection.execute(tokens.update().where(*held).values(seat=None))
        connection.execute(tokens.delete().filter_by(game_id=new[0], digest=found))
        row = {"game_id": new[0], "digest": found, "seat": new[1], "host": False}
        connection.execute(tokens.insert(), row)
        return True

    def versions(self, ids: Collection[str]) -> dict[str, int]:
        """A number for each class that rises with every change to it or to one of its tables."""
        of_tables = sa.select(sa.func.sum(games.c.version)).select_from(_WITH_GAMES)
        total = of_tables.where(class_tables.c.class_id == classes.c.id).scalar_subquery()
        query = sa.select(classes.c.id, classes.c.version + total).where(classes.c.id.in_(ids))
        with self.database.reading() as connection:
            return {class_id: int(version) for class_id, version in connection.execute(query)}

    def record(self, refused: list[Refused], now: float) -> None:
        """The same formula in the same turn is one refusal, however often it is sent."""
        game_id = refused[0].game_id
        owner = sa.select(class_tables.c.class_id).filter_by(game_id=game_id)
        so_far = sa.select(sa.func.count()).select_from(refusals).filter_by(game_id=game_id)
        with self.database.writing() as connection:
            if (connection.scalar(so_far) or 0) < _MOST_REFUSALS:
                rows = [each._asdict() | {"at": now} for each in refused]
                connection.execute(self.database.upsert(refusals).on_conflict_do_nothing(), rows)
                news = classes.update().where(classes.c.id.in_(owner))
                connection.execute(news.values(version=classes.c.version + 1))

    def refusals(self, lesson: Lesson) -> list[Refused]:
        query = sa.select(*(refusals.c[name] for name in Refused._fields)).order_by(refusals.c.at)
        with self.database.reading() as connection:
            rows = connection.execute(query.where(refusals.c.game_id.in_(lesson.game_ids)))
            return [Refused(*row) for row in rows]

    def remove(self, class_id: str) -> None:
        own = sa.select(class_tables.c.game_id).filter_by(class_id=class_id)
        with self.database.writing() as connection:
            connection.execute(games.delete().where(games.c.id.in_(own)))
            connection.execute(classes.delete().filter_by(id=class_id))
        self.database.erase()

    def remove_untouched(self, since: float) -> int:
        active = sa.select(class_tables.c.class_id).select_from(_WITH_GAMES)
        active = active.where(games.c.touched_at >= since)
        old = sa.select(classes.c.id).where(classes.c.touched_at < since, ~classes.c.id.in_(active))
        with self.database.reading() as connection:
            ids = connection.scalars(old).all()
        for class_id in ids:
            self.remove(class_id)
        return len(ids)
