"""Connections, transactions and migrations. Only this file knows which database it is."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from service.problems import ProblemError
from service.settings import Settings
from service.storage.schema import REVISION

SQLITE_FILE = "games.sqlite3"
_MIGRATION_LOCK = 0x6D6F6C73  # any number will do, so long as all replicas agree

_log = logging.getLogger(__name__)


class NewerFormatError(Exception):
    pass


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for patience in reversed(range(50)):
        try:  # SQLite does not wait for its lock here, and workers start together
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if not patience or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.05)
    connection.execute("PRAGMA synchronous = FULL")  # a move is on disk before it is acknowledged
    connection.execute("PRAGMA foreign_keys = ON")


def database_url(settings: Settings) -> sa.URL:
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str(settings.data_dir / SQLITE_FILE))
    url = sa.make_url(settings.database_url.get_secret_value())
    return url if url.drivername == "sqlite" else url.set(drivername="postgresql+psycopg")


class Database:
    """It connects on first use, and again after any failure, so a mended database just works."""

    def __init__(self, settings: Settings) -> None:
        url = database_url(settings)
        self._file = Path(url.database or "") if url.drivername == "sqlite" else None
        self._engine = sa.create_engine(
            url,
            isolation_level="AUTOCOMMIT",  # `writing` begins its own transactions
            pool_size=8,
            max_overflow=0,
            pool_timeout=5,
            pool_pre_ping=self._file is None,
            hide_parameters=True,  # they hold racks
            connect_args={"timeout": 5}
            if self._file
            else {"connect_timeout": 3, "tcp_user_timeout": 5000},
        )
        if self._file:
            sa.event.listen(self._engine, "connect", _tune_sqlite)
        # SQLite's own lock polls with sleeps, so this worker's threads queue here instead.
        self._one_writer: AbstractContextManager[object] = (
            threading.Lock() if self._file else nullcontext()
        )
        self._migrating, self._ready, self._failing = threading.Lock(), False, False
        self._inode: int | None = None

    def upsert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        return sqlite.insert(table) if self._file else postgresql.insert(table)

    @contextmanager
    def _transaction(self, connection: sa.Connection) -> Iterator[None]:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self._file else "BEGIN")
        try:
            yield
            connection.exec_driver_sql("COMMIT")
        except BaseException:
            if not connection.invalidated:
                connection.connection.rollback()
            raise

    def _migrate(self) -> None:
        if self._file:
            self._file.parent.mkdir(parents=True, exist_ok=True)
        with self._engine.connect() as connection, self._transaction(connection):
            if not self._file:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            found = "0"
            if sa.inspect(connection).has_table("alembic_version"):
                found = (
                    connection.scalar(sa.text("SELECT version_num FROM alembic_version")) or found
                )
            if int(found) > int(REVISION):
                raise NewerFormatError(f"a newer release wrote it, in format {found}")
            if found != REVISION:
                from alembic import command, config  # noqa: PLC0415 - slow, and seldom needed

                options = config.Config(attributes={"connection": connection})
                options.set_main_option("script_location", "service.storage:migrations")
                command.upgrade(options, "head")

    def _follow_file(self, file: Path) -> None:
        """SQLite would go on writing to a deleted file, and acknowledge moves that are lost."""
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
            if self._file:
                self._follow_file(self._file)
            if not self._ready:
                if not self._migrating.acquire(timeout=5):
                    raise TimeoutError("it is still being opened")
                try:
                    if not self._ready:
                        self._migrate()
                        self._ready = True
                finally:
                    self._migrating.release()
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
            self._engine.dispose()
            # PostgreSQL's messages name its host and user, which are not a client's business.
            why = f": {cause}" if isinstance(cause, sqlite3.Error | NewerFormatError) else ""
            detail = f"The games database can't be used just now{why}. Try again later."
            raise ProblemError(
                503, "database_unavailable", detail, headers={"Retry-After": "5"}
            ) from None

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, durable once the block has ended."""
        with self._one_writer, self.reading() as connection, self._transaction(connection):
            yield connection

    def close(self) -> None:
        self._engine.dispose()
