"""The storage of both kinds of class. A lesson's pupils are its tables' seats."""

import json
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from game.state import Setup
from molscrabble.records.stored import StoredSetup
from service.storage.database import Database
from service.storage.games import Request, StaleError, digest
from service.storage.schema import (
    claims,
    class_requests,
    class_tables,
    classes,
    devices,
    games,
    refusals,
    tokens,
)

_MOST_REFUSALS = 1000  # for one table
_WITH_GAMES = class_tables.join(games, games.c.id == class_tables.c.game_id)
_HAS_PUPILS = sa.exists().where(tokens.c.game_id == games.c.id, tokens.c.seat.is_not(None))
_TABLES = (
    sa.select(games.c.id, games.c.finished, _HAS_PUPILS.label("has_pupils"))
    .select_from(_WITH_GAMES)
    .where(class_tables.c.class_id == sa.bindparam("class"))
    .order_by(class_tables.c.number)
)
_PLACE = (
    sa.select(classes.c.id, classes.c.title, classes.c.same_racks, class_tables.c.number)
    .select_from(class_tables.join(classes))
    .where(class_tables.c.game_id == sa.bindparam("game"))
)


ID_PREFIX = "class-"  # one registry of event streams holds both games and classes


class Stage(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"


class ClassKind(StrEnum):
    LESSON = "lesson"
    HOMEWORK = "homework"


class SchoolClass(NamedTuple):
    """A class that plays at tables, as it is stored."""

    id: str
    code: str
    title: str
    teacher: str  # the digest of the teacher's token
    setup: Setup  # that of a new table
    same_racks: bool
    stage: Stage = Stage.WAITING
    version: int = 0  # of this row alone
    game_ids: tuple[str, ...] = ()


class SetPuzzle(NamedTuple):
    """A puzzle of homework. Its words are stored too, so that the report never needs its id."""

    id: str
    task: str
    answer: str
    withdrawn: bool = False  # it was found to have no solution any more, as after a host's ban


class Homework(NamedTuple):
    """A class that solves puzzles, as it is stored. It is `playing` until it is closed."""

    id: str
    code: str
    title: str
    teacher: str
    puzzles: tuple[SetPuzzle, ...]
    stage: Stage = Stage.PLAYING
    version: int = 0


AnyClass = SchoolClass | Homework


def kind_of(school_class: AnyClass) -> ClassKind:
    return ClassKind.HOMEWORK if isinstance(school_class, Homework) else ClassKind.LESSON


class Refused(NamedTuple):
    """A formula of a play that the referee did not let a pupil make."""

    game_id: str
    seat: int
    version: int  # the game's, which a refusal leaves as it is
    written: str
    code: str
    message: str
    meant: str | None
    taken_back: bool = False  # the pupil saw the preview's verdict, and never pressed Play


class Place(NamedTuple):
    """Where a table stands in its class."""

    class_id: str
    title: str
    same_racks: bool
    number: int


class Claim(NamedTuple):
    """A device's request for a pupil's seat, which waits for the teacher."""

    number: int
    name: str
    digest: str  # of the token that is to get the seat


def _row(school_class: AnyClass, now: float) -> dict[str, object]:
    row = school_class._asdict() | {"kind": kind_of(school_class), "touched_at": now}
    match school_class:
        case Homework():
            del row["puzzles"]
            setup = json.dumps({"puzzles": [each._asdict() for each in school_class.puzzles]})
            return row | {"setup": setup, "same_racks": False}
        case SchoolClass():
            del row["game_ids"]
            return row | {"setup": StoredSetup.of(school_class.setup).model_dump_json()}


class ClassStore:
    """Reads and writes classes. Methods that take a connection join the caller's transaction.

    A transaction writes the class's row before any of its tables', or PostgreSQL could deadlock.
    """

    def __init__(self, database: Database) -> None:
        self.database = database

    def _load(self, where: sa.ColumnElement[bool]) -> AnyClass | None:
        with self.database.reading() as connection:
            if (row := connection.execute(sa.select(classes).where(where)).first()) is None:
                return None
            if row.kind == ClassKind.HOMEWORK:
                puzzles = tuple(SetPuzzle(**each) for each in json.loads(row.setup)["puzzles"])
                own = puzzles, Stage(row.stage), row.version
                return Homework(row.id, row.code, row.title, row.teacher, *own)
            tables = connection.execute(_TABLES, {"class": row.id}).all()
        if not tables:  # it was deleted meanwhile
            return None
        # A class is also over once every table with pupils has finished.
        is_on = any(table.has_pupils and not table.finished for table in tables)
        is_over = not is_on and any(table.finished for table in tables)
        stage = Stage.FINISHED if is_over else Stage(row.stage)
        setup = StoredSetup.model_validate_json(row.setup).opened(Setup)
        fields = row.id, row.code, row.title, row.teacher, setup, row.same_racks
        return SchoolClass(*fields, stage, row.version, tuple(table.id for table in tables))

    def _lesson(self, where: sa.ColumnElement[bool]) -> SchoolClass | None:
        found = self._load(where)
        return found if isinstance(found, SchoolClass) else None

    def load(self, class_id: str) -> SchoolClass | None:
        """Returns a class that has tables."""
        return self._lesson(classes.c.id == class_id)

    def by_id(self, class_id: str) -> AnyClass | None:
        return self._load(classes.c.id == class_id)

    def by_code(self, code: str) -> AnyClass | None:
        return self._load(classes.c.code == code)

    def of_table(self, game_id: str) -> SchoolClass | None:
        owner = sa.select(class_tables.c.class_id).filter_by(game_id=game_id)
        return self._lesson(classes.c.id.in_(owner))

    def place_of(self, game_id: str) -> Place | None:
        found = self.database.rows(_PLACE, game=game_id)
        return Place(*found[0]) if found else None

    def every(self) -> list[AnyClass]:
        rows = self.database.rows(sa.select(classes.c.id).order_by(classes.c.touched_at))
        return [school_class for row in rows if (school_class := self.by_id(row.id))]

    def insert(self, connection: sa.Connection, school_class: AnyClass, now: float) -> None:
        connection.execute(classes.insert(), _row(school_class, now))

    def update(self, connection: sa.Connection, school_class: AnyClass, now: float) -> None:
        """Raises StaleError if the class has changed since it was loaded."""
        unchanged = classes.update().filter_by(id=school_class.id, version=school_class.version)
        row = _row(school_class._replace(version=school_class.version + 1), now)
        if connection.execute(unchanged.values(row)).rowcount != 1:
            raise StaleError

    def add_table(
        self, connection: sa.Connection, school_class: SchoolClass, game_id: str, number: int
    ) -> None:
        """Adds a table to a class, and makes the teacher's token its host."""
        row = {"class_id": school_class.id, "game_id": game_id, "number": number}
        connection.execute(class_tables.insert(), row)
        host = {"game_id": game_id, "digest": school_class.teacher, "seat": None, "host": True}
        connection.execute(tokens.insert(), host)

    def seat_of(self, school_class: AnyClass, token: str) -> str | None:
        """Returns the id of the table at which a pupil's token has a seat, or of their homework."""
        if isinstance(school_class, Homework):
            own = {"class_id": school_class.id, "digest": digest(token)}
            return self.database.value(sa.select(devices.c.class_id).filter_by(**own))
        here = tokens.c.game_id.in_(school_class.game_ids), tokens.c.seat.is_not(None)
        query = sa.select(tokens.c.game_id).where(*here).filter_by(digest=digest(token))
        return self.database.value(query)

    def answered(self, class_id: str, key: str) -> str | None:
        """Returns the digest of the request that this key has been used for, if any."""
        query = sa.select(class_requests.c.digest).filter_by(class_id=class_id, key=key)
        return self.database.value(query)

    def note_request(self, connection: sa.Connection, class_id: str, request: Request) -> None:
        connection.execute(class_requests.insert(), {"class_id": class_id, **request._asdict()})

    def claims(self, class_id: str) -> list[Claim]:
        """Returns the claims that wait for the teacher, the oldest first."""
        query = sa.select(*(claims.c[name] for name in Claim._fields)).order_by(claims.c.number)
        return [Claim(*row) for row in self.database.rows(query.filter_by(class_id=class_id))]

    def set_claims(self, connection: sa.Connection, class_id: str, waiting: list[Claim]) -> None:
        connection.execute(claims.delete().filter_by(class_id=class_id))
        for claim in waiting:
            connection.execute(claims.insert(), {"class_id": class_id, **claim._asdict()})

    def versions(self, ids: Collection[str]) -> dict[str, int]:
        """Returns a number for each class that rises with every change to it or to its tables."""
        of_tables = sa.select(sa.func.sum(games.c.version)).select_from(_WITH_GAMES)
        own = of_tables.where(class_tables.c.class_id == classes.c.id).scalar_subquery()
        total = sa.func.coalesce(own, 0)
        query = sa.select(classes.c.id, classes.c.version + total).where(classes.c.id.in_(ids))
        return {class_id: int(version) for class_id, version in self.database.rows(query)}

    def record(self, refused: list[Refused], now: float) -> None:
        """Stores refusals. The same formula in the same turn counts only once."""
        game_id = refused[0].game_id
        owner = sa.select(class_tables.c.class_id).filter_by(game_id=game_id)
        so_far = sa.select(sa.func.count()).select_from(refusals).filter_by(game_id=game_id)
        news = classes.update().where(classes.c.id.in_(owner)).values(version=classes.c.version + 1)
        new = self.database.upsert(refusals)
        again = {"taken_back": refusals.c.taken_back & new.excluded.taken_back}
        new = new.on_conflict_do_update(index_elements=refusals.primary_key, set_=again)
        with self.database.writing() as connection:
            is_there = connection.execute(news).rowcount
            if is_there and (connection.scalar(so_far) or 0) < _MOST_REFUSALS:
                for each in refused:
                    connection.execute(new, each._asdict() | {"at": now})

    def refusals(self, school_class: SchoolClass) -> list[Refused]:
        query = sa.select(*(refusals.c[name] for name in Refused._fields)).order_by(refusals.c.at)
        rows = self.database.rows(query.where(refusals.c.game_id.in_(school_class.game_ids)))
        return [Refused(*row) for row in rows]

    def remove(self, class_id: str, expired: int | None = None) -> None:
        own = sa.select(class_tables.c.game_id).filter_by(class_id=class_id)
        with self.database.writing() as connection:
            connection.execute(classes.update().filter_by(id=class_id).values(stage=Stage.FINISHED))
            connection.execute(games.delete().where(games.c.id.in_(own)))
            connection.execute(classes.delete().filter_by(id=class_id))
            self.database.note_deletion(connection, class_id, expired)
        self.database.empty_log()

    def remove_untouched(self, since: float) -> int:
        active = sa.select(class_tables.c.class_id).select_from(_WITH_GAMES)
        active = active.where(games.c.touched_at >= since)
        old = sa.select(classes.c.id).where(classes.c.touched_at < since, ~classes.c.id.in_(active))
        ids = [row.id for row in self.database.rows(old)]
        for class_id in ids:
            self.remove(class_id, self.versions([class_id]).get(class_id, 0))
        return len(ids)
