"""What each token may do at a table, and whether the table's host is still there."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from service.problems import ProblemError
from service.storage.database import Database
from service.storage.schema import games, tokens

AWAY_SECONDS = 180  # without a request by a host
_NOTE_EVERY = 20  # seconds. An open page asks every 30

_HOLDER = (
    sa.select(tokens.c.seat, tokens.c.host, games.c.code, games.c.host_seen_at)
    .select_from(tokens.join(games))
    .where(tokens.c.game_id == sa.bindparam("game"), tokens.c.digest == sa.bindparam("token"))
)


class Holder(NamedTuple):
    """What a token may do. The pass-and-play device has no one seat, and a host needs none."""

    seat: int | None
    host: bool = False
    host_is_away: bool = False


def _host_seen(game_id: str, now: float) -> sa.Update:
    return games.update().filter_by(id=game_id).values(host_seen_at=now)


class TokenStore:
    """Keeps tokens by their digests. Methods that take a connection join a transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def holder(self, game_id: str, digest: str, now: float, *, unseen: bool) -> Holder | None:
        """Returns what a token may do, or None. Unless `unseen`, a host is marked as present."""
        if not (rows := self._database.rows(_HOLDER, game=game_id, token=digest)):
            return None
        [row] = rows
        if row.code is None:  # a class, or a single device, whose host never changes
            return Holder(row.seat, row.host)
        absence = now - (row.host_seen_at or now)
        if not unseen and (row.host_seen_at is None or (row.host and absence > _NOTE_EVERY)):
            # A full disk must not keep anyone from looking at the game.
            with suppress(ProblemError):
                self._database.write(_host_seen(game_id, now))
        return Holder(row.seat, row.host, not row.host and absence > AWAY_SECONDS)

    def of_seat(self, game_id: str, seat: int) -> str | None:
        query = sa.select(tokens.c.digest).filter_by(game_id=game_id, seat=seat)
        return self._database.value(query)

    def grant(self, connection: sa.Connection, game_id: str, digest: str, holder: Holder) -> None:
        """Sets what a token may do, whether it is new here or not."""
        rights = {"seat": holder.seat, "host": holder.host}
        new = self._database.upsert(tokens).values(game_id=game_id, digest=digest, **rights)
        connection.execute(
            new.on_conflict_do_update(index_elements=tokens.primary_key, set_=rights)
        )

    def make_host(self, connection: sa.Connection, game_id: str, seat: int, now: float) -> None:
        connection.execute(tokens.update().filter_by(game_id=game_id, seat=seat).values(host=True))
        connection.execute(_host_seen(game_id, now))

    def reissue(self, connection: sa.Connection, game_id: str, digest: str, seat: int) -> None:
        """Replaces a seat's token. The new one keeps the old one's rights as a host."""
        old = tokens.update().filter_by(game_id=game_id, seat=seat)
        if not connection.execute(old.values(digest=digest)).rowcount:
            self.grant(connection, game_id, digest, Holder(seat))

    def unseat(self, connection: sa.Connection, game_id: str, seat: int, *, revoke: bool) -> None:
        """Takes a seat from its token. `revoke` also deletes the token, unless it is a host's."""
        if revoke:
            connection.execute(tokens.delete().filter_by(game_id=game_id, seat=seat, host=False))
        connection.execute(tokens.update().filter_by(game_id=game_id, seat=seat).values(seat=None))

    def carry_over(
        self, connection: sa.Connection, old_id: str, new_id: str, seats: Mapping[int, int | None]
    ) -> None:
        """Lets the hosts' tokens open a rematch, and those of `seats`, each with its new seat."""
        for row in connection.execute(sa.select(tokens).filter_by(game_id=old_id)).all():
            if row.host or row.seat in seats:
                self.grant(connection, new_id, row.digest, Holder(seats.get(row.seat), row.host))
