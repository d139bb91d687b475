"""The storage of homework's pupils, their devices and their tries."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from service.storage.classes import Stage
from service.storage.database import Database
from service.storage.games import StaleError, digest
from service.storage.schema import classes, devices, pupils, tries

MOST_DEVICES = 10  # for one pupil. The oldest gives way


class Enrolled(NamedTuple):
    """A pupil who does homework."""

    number: int  # never given twice in a class
    name: str
    passcode: str


class Try(NamedTuple):
    """An attempt that counted, or a request for help, with what the referee said at the time."""

    pupil: int
    puzzle: int  # its index in the teacher's order
    number: int  # from 0, among this pupil's at this puzzle
    solved: bool
    ended: bool  # whether the solution was shown
    misses: int
    answer: str | None
    message: str
    clue: str | None
    request_key: str | None = None
    request_digest: str | None = None


_PUPILS = sa.select(*(pupils.c[name] for name in Enrolled._fields)).order_by(pupils.c.number)
_TRIES = sa.select(*(tries.c[name] for name in Try._fields)).order_by(tries.c.number, tries.c.pupil)


class HomeworkStore:
    """Methods that take a connection join a transaction, which has written the class's row."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def pupils(self, class_id: str) -> list[Enrolled]:
        rows = self._database.rows(_PUPILS.where(pupils.c.class_id == class_id))
        return [Enrolled(*row) for row in rows]

    def holder(self, class_id: str, token: str) -> Enrolled | None:
        """Returns the pupil whose work a token opens."""
        own = devices.c.class_id == class_id, devices.c.digest == digest(token)
        rows = self._database.rows(_PUPILS.select_from(pupils.join(devices)).where(*own))
        return Enrolled(*rows[0]) if rows else None

    def put(self, connection: sa.Connection, class_id: str, pupil: Enrolled) -> None:
        """Adds a pupil, or changes their name and passcode."""
        row = pupil._asdict()
        new = self._database.upsert(pupils).values(class_id=class_id, **row)
        connection.execute(new.on_conflict_do_update(index_elements=pupils.primary_key, set_=row))

    def remove(self, connection: sa.Connection, class_id: str, pupil: int) -> None:
        connection.execute(pupils.delete().filter_by(class_id=class_id, number=pupil))

    def admit(
        self, connection: sa.Connection, class_id: str, pupil: int, token_digest: str, number: int
    ) -> None:
        """Lets one more token open a pupil's work. `number` is higher than any before it."""
        own = {"class_id": class_id, "pupil": pupil}
        connection.execute(devices.insert(), own | {"digest": token_digest, "number": number})
        newest = sa.select(devices.c.number).filter_by(**own).order_by(devices.c.number.desc())
        kept = connection.scalars(newest.limit(MOST_DEVICES)).all()
        connection.execute(devices.delete().filter_by(**own).where(devices.c.number < kept[-1]))

    def revoke(self, connection: sa.Connection, class_id: str, pupil: int) -> None:
        connection.execute(devices.delete().filter_by(class_id=class_id, pupil=pupil))

    def tries(self, class_id: str, **only: int) -> list[Try]:
        """Returns the tries in order: everyone's, or `only` those of a pupil or at a puzzle."""
        query = _TRIES.filter_by(class_id=class_id, **only)
        return [Try(*row) for row in self._database.rows(query)]

    def finished(self, class_id: str, but: Collection[int]) -> dict[int, int]:
        """Returns how many puzzles each pupil has finished, if any, leaving out some."""
        query = sa.select(tries.c.pupil, sa.func.count()).filter_by(class_id=class_id, ended=True)
        query = query.where(tries.c.puzzle.not_in(but))
        return dict(self._database.rows(query.group_by(tries.c.pupil)))

    def record(self, class_id: str, made: Try, now: float) -> None:
        """Stores a try durably, which counts as a use of the class.

        Raises StaleError if the homework was closed first, and IntegrityError if another try took
        this one's number or the pupil was removed.
        """
        is_open = classes.update().filter_by(id=class_id, stage=Stage.PLAYING)
        news = is_open.values(version=classes.c.version + 1, touched_at=now)
        with self._database.writing() as connection:
            if not connection.execute(news).rowcount:
                raise StaleError
            connection.execute(tries.insert(), {"class_id": class_id, **made._asdict()})
