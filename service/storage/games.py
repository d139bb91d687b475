"""The storage of games, each as its setup and its events."""

import hashlib
import logging
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import NamedTuple

import sqlalchemy as sa
from pydantic_core import from_json, to_json

from game.events import Event
from game.progress import advance
from game.state import GameState, Setup, new_game
from molscrabble.messages.verdicts import Verdict
from molscrabble.records.stored import StoredEvent, StoredSetup, open_event, store_event
from service.problems import ProblemError
from service.storage.database import Database
from service.storage.schema import class_tables, events, games
from service.storage.verdicts import open_verdict, store_verdict

# Replaying a whole game takes 10 ms, so recent ones stay in memory, at about 3 kB an event.
_REMEMBERED_EVENTS = 5000
_BETWEEN_REMOVALS = 0.01  # seconds
# Read as text, so that a damaged game's rematch is found too.
_REMATCH = re.compile(r'\{"move":\{"action":"rematch",.*?"text":"([\w-]+)"')

_log = logging.getLogger(__name__)

_ID = sa.bindparam("game", type_=sa.Text)
_EVENTS_FROM = (
    sa.select(events.c.event)
    .where(events.c.game_id == _ID, events.c.version >= sa.bindparam("first"))
    .order_by(events.c.version)
)
_ADVANCE = games.update().where(games.c.id == _ID, games.c.version == sa.bindparam("was"))
_VERSIONS = sa.select(games.c.id, games.c.version).where(
    games.c.id.in_(sa.bindparam("ids", expanding=True))
)


class StaleError(Exception):
    """Raised when another request has changed the game or the class first."""


def unknown_game() -> ProblemError:
    return ProblemError(
        404, "unknown_game", "There is no game with this id. It may have been deleted."
    )


class DamagedError(ProblemError):
    def __init__(self) -> None:
        detail = "What is stored of this game is damaged. A backup may hold it whole."
        super().__init__(409, "damaged_game", detail)


@contextmanager
def _checking(game_id: str) -> Iterator[None]:
    """Turns the errors of reading a damaged game into DamagedError."""
    try:
        yield
    except (ValueError, LookupError, TypeError, StopIteration) as error:
        _log.error("The stored game %s is damaged: %s", game_id, type(error).__name__)
        raise DamagedError from None


class Table(NamedTuple):
    id: str
    code: str | None
    game: GameState


class Request(NamedTuple):
    key: str
    digest: str


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def keyed(key: str | None, scope: object, asked: str) -> Request | None:
    """Returns the digests by which a retry is recognised, or None without an Idempotency-Key."""
    return Request(digest(f"{scope} {key}"), digest(asked)) if key else None


def rematches(stored_events: Iterable[str]) -> list[str]:
    """Returns the ids of the games that a game's events began."""
    return [found[1] for text in stored_events if (found := _REMATCH.match(text))]


def _standing(game: GameState, now: float) -> dict[str, object]:
    due_at = now if game.bot_to_move else game.deadline
    return {
        "version": game.version,
        "finished": bool(game.result),
        "due_at": due_at,
        "touched_at": now,
    }


def _event_row(table: Table, version: int) -> dict[str, object]:
    text = store_event(table.game.history[version - 1]).model_dump_json(exclude_defaults=True)
    return {"game_id": table.id, "version": version, "event": text}


def _weight(game: GameState) -> int:
    """Returns how many events a game counts as in memory. Its setup takes as much as three.

    A finished game is seldom read again, so it counts four times, and few of them are kept.
    """
    return (game.version + 3) * (4 if game.result else 1)


class GameStore:
    """Reads and writes games. Methods that take a connection join the caller's transaction."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._events = 0
        self._lock = threading.Lock()

    def _remember(self, table: Table) -> Table:
        with self._lock:
            self._forget(table.id)
            self._recent[table.id] = table
            self._events += _weight(table.game)
            while self._events > _REMEMBERED_EVENTS:
                self._forget(next(iter(self._recent)))
        return table

    def _forget(self, game_id: str) -> None:
        if table := self._recent.pop(game_id, None):
            self._events -= _weight(table.game)

    def load(self, game_id: str) -> Table | None:
        with _checking(game_id):
            return self._load(game_id)

    def _load(self, game_id: str) -> Table | None:
        def read_events(first: int) -> list[Event]:
            rows = connection.scalars(_EVENTS_FROM, {"game": game_id, "first": first})
            return [open_event(StoredEvent.model_validate_json(text)) for text in rows]

        with self.database.reading() as connection:
            table = self._recent.get(game_id)
            # The last remembered event is read again, in case a backup has been restored since.
            later = read_events(table.game.version) if table and table.game.history else []
            if not table or not later or later.pop(0) != table.game.history[-1]:
                row = connection.execute(sa.select(games).where(games.c.id == game_id)).first()
                if row is None:
                    return None
                setup = StoredSetup.model_validate_json(row.setup).opened(Setup)
                table = Table(game_id, row.code, new_game(setup))
                later = read_events(1)
                if len(later) < row.version:
                    if not connection.scalar(_VERSIONS, {"ids": [game_id]}):
                        return None  # it was deleted meanwhile
                    raise LookupError("an event is missing")
        return self._remember(table._replace(game=reduce(advance, later, table.game)))

    def insert(self, connection: sa.Connection, table: Table, now: float) -> None:
        setup = StoredSetup.of(table.game.setup).model_dump_json()
        row = {"id": table.id, "code": table.code, "setup": setup, **_standing(table.game, now)}
        connection.execute(games.insert(), row)
        for version in range(1, table.game.version + 1):
            connection.execute(events.insert(), _event_row(table, version))

    def append(
        self,
        connection: sa.Connection,
        table: Table,
        verdicts: list[Verdict],
        request: Request | None = None,
    ) -> None:
        """Stores the game's newest event. Raises StaleError if another was stored first."""
        game = table.game
        standing = {
            "game": table.id,
            "was": game.version - 1,
            **_standing(game, game.history[-1].at),
        }
        if connection.execute(_ADVANCE, standing).rowcount != 1:
            raise StaleError
        if game.result:  # or it would stay in memory as the running game that it was
            with self._lock:
                self._forget(table.id)
        key, request_digest = request or (None, None)
        row = {
            "verdicts": to_json(list(map(store_verdict, verdicts))).decode(),
            "request_key": key,
            "request_digest": request_digest,
        }
        connection.execute(events.insert(), _event_row(table, game.version) | row)

    def find_code(self, code: str) -> str | None:
        return self.database.value(sa.select(games.c.id).filter_by(code=code))

    def answered(self, game_id: str, key: str) -> tuple[int, str] | None:
        """Returns the version that a request with this key made, and that request's digest."""
        query = sa.select(events.c.version, events.c.request_digest)
        found = self.database.rows(query.filter_by(game_id=game_id, request_key=key))
        return found[0] if found else None

    def verdicts(self, game_id: str) -> dict[int, list[Verdict]]:
        """Returns each play's verdicts as they were given at the time, by version."""
        query = sa.select(events.c.version, events.c.verdicts).where(events.c.game_id == game_id)
        rows = self.database.rows(query)
        if not rows and not self.versions([game_id]):
            raise unknown_game()
        with _checking(game_id):
            return {n: [open_verdict(v) for v in from_json(text or "[]")] for n, text in rows}

    def versions(self, ids: Collection[str]) -> dict[str, int]:
        return dict(self.database.rows(_VERSIONS, ids=list(ids)))

    def claim_due(self, now: float, lease: float) -> str | None:
        """Returns the id of a game whose bot or clock is due, and claims it for `lease` seconds.

        The claim lapses, so that a killed worker's games are taken up by another.
        """
        is_due = games.c.due_at <= now
        first = sa.select(games.c.id).where(is_due).order_by(games.c.due_at).limit(1)
        if (game_id := self.database.value(first)) is None:
            return None
        claim = games.update().where(games.c.id == game_id, is_due).values(due_at=now + lease)
        return str(game_id) if self.database.write(claim) else None

    def count_due(self, now: float) -> int:
        query = sa.select(sa.func.count()).select_from(games).where(games.c.due_at <= now)
        return self.database.value(query) or 0

    def set_aside(self, game_id: str) -> None:
        """Stops the bots and clocks of a damaged game."""
        self.database.write(games.update().filter_by(id=game_id).values(due_at=None))

    def remove(self, game_id: str) -> bool:
        """Removes a game with all the rematches that came of it, since they hold the same names."""
        due, removed = [game_id], 0
        with self.database.writing() as connection:
            for each in due:
                # Locked first, so that no rematch is added between the reading and the removal.
                connection.execute(games.update().filter_by(id=each).values(due_at=None))
                texts = connection.scalars(_EVENTS_FROM, {"game": each, "first": 1})
                due += rematches(texts)
                if connection.execute(games.delete().filter_by(id=each)).rowcount:
                    self.database.note_deletion(connection, each)
                    removed += 1
                with self._lock:
                    self._forget(each)
        self.database.empty_log()
        return bool(removed)

    def remove_untouched(self, since: float, finished: bool) -> int:
        alone = games.c.id.not_in(sa.select(class_tables.c.game_id))  # a class's go with it
        old, removed = (games.c.touched_at < since, games.c.finished == finished, alone), 0
        for game_id, version in self.database.rows(
            sa.select(games.c.id, games.c.version).where(*old)
        ):
            with self.database.writing() as connection:  # one at a time, so that moves get between
                if connection.execute(games.delete().filter_by(id=game_id).where(*old)).rowcount:
                    self.database.note_deletion(connection, game_id, version)
                    removed += 1
            time.sleep(_BETWEEN_REMOVALS)
        return removed
