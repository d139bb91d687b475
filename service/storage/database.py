"""Connections, transactions and migrations. The stores need not know which database it is."""

import logging
import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from cache.local import wal
from service.problems import ProblemError
from service.settings import Settings
from service.storage.schema import REVISION, deletions, metadata, revision

SQLITE_FILE = "games.sqlite3"
_MIGRATION_LOCK = 0x6D6F6C73  # any number will do, so long as all replicas agree
_PATIENCE = 5  # seconds for a lock, a free connection or a statement
_LONGEST_QUEUE = 30
_MIGRATION_PATIENCE = 3600
_ROOM = 1 << 18  # bytes; a few moves' worth
# After these the file is sound. Its connections stay open, which is what holds off a restore.
_PASSING = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")

_T = TypeVar("_T")
_log = logging.getLogger(__name__)


class NewerFormatError(Exception):
    pass


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for patience in reversed(range(50)):
        try:  # SQLite does not wait for its lock here, and workers start together
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if not patience or not wal.is_locked(error):
                raise
            time.sleep(0.05)
    wal.tune(connection)
    connection.execute("PRAGMA foreign_keys = ON")


def _connect_postgres(_dialect: object, _record: object, arguments: Any, options: Any) -> Any:
    from service.storage import postgres  # noqa: PLC0415 - a host with SQLite never loads psycopg

    return postgres.connect(_PATIENCE, *arguments, **options)


def _unavailable(why: object = None) -> ProblemError:
    detail = (
        f"The games database can't be used just now{f': {why}' if why else ''}. Try again later."
    )
    return ProblemError(503, "database_unavailable", detail, headers={"Retry-After": "5"})


def database_url(settings: Settings) -> sa.URL:
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str(settings.data_dir / SQLITE_FILE))
    url = sa.make_url(settings.database_url.get_secret_value())
    return url if url.drivername == "sqlite" else url.set(drivername="postgresql+psycopg")


class Database:
    """The games database. It connects on first use, and again after any failure."""

    def __init__(self, settings: Settings) -> None:
        url = database_url(settings)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        self._engine = sa.create_engine(
            url,
            isolation_level="AUTOCOMMIT",  # `writing` begins its own transactions
            pool_size=8,
            max_overflow=0,
            pool_timeout=_PATIENCE,
            pool_pre_ping=self.file is None,
            hide_parameters=True,  # they hold racks
            connect_args={"timeout": _PATIENCE}
            if self.file
            else {"connect_timeout": 3, "tcp_user_timeout": 5000},
        )
        if self.file:
            sa.event.listen(self._engine, "connect", _tune_sqlite)
        else:
            sa.event.listen(self._engine, "do_connect", _connect_postgres)
        # SQLite's own lock polls with sleeps, so this worker's threads queue here instead.
        self._one_writer = threading.Lock()
        self._migrating, self._ready, self._failing = threading.Lock(), False, False
        self._inode: int | None = None

    def upsert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    @contextmanager
    def _holding(self, lock: threading.Lock) -> Iterator[None]:
        """Holds a lock. Raises a 503 after a long wait, or sooner if the database is failing."""
        end = time.monotonic() + _LONGEST_QUEUE
        while not lock.acquire(timeout=_PATIENCE):
            if self._failing or time.monotonic() > end:
                raise _unavailable("it is not answering")
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _transaction(self, connection: sa.Connection) -> Iterator[None]:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
        try:
            yield
            connection.exec_driver_sql("COMMIT")
        except BaseException:
            if not connection.invalidated:
                connection.connection.rollback()
            raise

    def _migrate(self) -> None:
        if self.file:
            self.file.parent.mkdir(parents=True, exist_ok=True)
        with self._engine.connect() as connection, self._transaction(connection):
            if not self.file:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if not sa.inspect(connection).has_table(revision.name):
                # A new database needs no Alembic, which would stay in the worker's memory: 9 MB.
                for tables in (metadata, revision.metadata):
                    tables.create_all(connection, checkfirst=False)
                connection.execute(revision.insert().values(version_num=REVISION))
            found = connection.scalar(sa.select(revision.c.version_num)) or "0"
            if int(found) > int(REVISION):
                raise NewerFormatError(f"a newer release wrote it, in format {found}")
            if found != REVISION:
                from alembic import command, config  # noqa: PLC0415 - slow, and seldom needed

                if not self.file:
                    driver: Any = connection.connection.driver_connection
                    driver.patience = _MIGRATION_PATIENCE
                    connection.detach()  # so that it does not go back to the pool
                options = config.Config(attributes={"connection": connection})
                options.set_main_option("script_location", f"{__package__}:migrations")
                command.upgrade(options, "head")

    def _follow_file(self, file: Path) -> None:
        """Reconnects if the file was replaced, and raises if it was deleted.

        SQLite would go on writing to a deleted file, and acknowledge moves that are lost.
        """
        try:
            inode = file.stat().st_ino
        except FileNotFoundError:
            if self._inode is None:
                return
            raise sqlite3.DatabaseError(f"its file {file.name} has gone") from None
        if self._inode not in (None, inode):
            self._engine.dispose()
            self._ready = False
        if self._ready or self._inode:
            self._inode = inode

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            if self.file:
                self._follow_file(self.file)
            if not self._ready:
                with self._holding(self._migrating):
                    if not self._ready:
                        self._migrate()
                        self._ready = True
            with self._engine.connect() as connection:
                yield connection
            self._failing = False
        except IntegrityError:
            raise
        except (SQLAlchemyError, sqlite3.Error, OSError, NewerFormatError) as error:
            cause = getattr(error, "orig", None) or error
            if not self._failing:
                _log.error("The games database failed: %s", cause)
            self._ready, self._failing = False, True
            if getattr(cause, "sqlite_errorname", None) not in _PASSING:
                self._engine.dispose()
            # PostgreSQL's messages name its host and user, which are not a client's business.
            public = isinstance(cause, sqlite3.Error | NewerFormatError)
            raise _unavailable(cause if public else None) from None

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Opens a transaction, which is durable once the block has ended."""
        turn = self._holding(self._one_writer) if self.file else nullcontext()
        with turn, self.reading() as connection, self._transaction(connection):
            yield connection

    def rows(self, query: sa.Executable, **values: object) -> Sequence[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).all()

    def value(self, query: sa.Select[_T]) -> _T | None:
        """Returns the first column of a query's first row, or None if it has no row."""
        with self.reading() as connection:
            return connection.scalar(query)

    def write(self, statement: sa.Executable) -> int:
        """Runs one statement durably, and returns how many rows it changed."""
        with self.writing() as connection:
            return connection.execute(statement).rowcount

    def check(self) -> None:
        """Raises the 503 that a move would get."""
        self.rows(sa.text("SELECT 1 FROM games LIMIT 1"))
        if self.file:  # the small write below may fit in the log's slack, where a move would not
            try:
                with tempfile.TemporaryFile(dir=self.file.parent) as probe:
                    probe.write(os.urandom(_ROOM))
            except OSError as error:
                raise _unavailable(f"its disk takes no more ({error.strerror})") from None
        self.write(revision.update().values(version_num=revision.c.version_num))

    def note_deletion(
        self, connection: sa.Connection, owner: str, expired: int | None = None
    ) -> None:
        """Tells the eraser that a game or a class has gone, or has lost a name.

        `expired` is the version at which it went of old age.
        """
        if self.file:
            deletions.create(connection, checkfirst=True)
            connection.execute(deletions.insert(), {"owner": owner, "expired": expired})

    def empty_log(self) -> bool:
        """Empties SQLite's log, which holds what was deleted. Returns False if that must wait."""
        if not self.file:
            return True
        with suppress(ProblemError), self._holding(self._one_writer):
            return wal.empty_log(self.file)
        return False

    def close(self) -> None:
        self._engine.dispose()
