"""Rate limits for each client address, counted in the database so that all workers agree."""

import time
from ipaddress import ip_address, ip_network

import sqlalchemy as sa

from service.problems import ProblemError
from service.storage.database import Database
from service.storage.games import digest
from service.storage.schema import attempts

PERIOD = 600  # seconds


def _network(address: str) -> str:
    """Returns what counts as one client: an IPv4 address, or an IPv6 address's /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if parsed.version == 4 or getattr(parsed, "ipv4_mapped", None):
        return address
    return str(ip_network((parsed, 64), strict=False))


class RateLimit:
    def __init__(self, database: Database, what: str, most: int) -> None:
        self._database, self._what, self._most = database, what, most

    def _key(self, address: str) -> dict[str, object]:
        return {
            "bucket": digest(f"{self._what} {_network(address)}"),
            "period": int(time.time() // PERIOD),
        }

    def check(self, address: str) -> None:
        count = self._database.value(sa.select(attempts.c.count).filter_by(**self._key(address)))
        if (count or 0) >= self._most:
            wait = PERIOD - int(time.time() % PERIOD)
            detail = f"Too many {self._what} from this address. Try again in {wait} seconds."
            raise ProblemError(429, "rate_limited", detail, headers={"Retry-After": str(wait)})

    def count(self, connection: sa.Connection, address: str) -> None:
        first = self._database.upsert(attempts).values(**self._key(address), count=1)
        again = {"count": attempts.c.count + 1}
        connection.execute(
            first.on_conflict_do_update(index_elements=["bucket", "period"], set_=again)
        )


def forget_old_attempts(database: Database) -> None:
    database.write(attempts.delete().where(attempts.c.period < int(time.time() // PERIOD)))
