"""Connections to PostgreSQL that give up on a server which has stopped answering.

TCP's timeouts don't fire for a frozen server, since its kernel still acknowledges packets.
"""

from typing import Any

import psycopg
from psycopg.errors import _WaitTimeout


class Connection(psycopg.Connection[Any]):
    patience: float  # seconds for each statement

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except _WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer in {self.patience:g} seconds") from None


def connect(patience: float, *arguments: Any, **options: Any) -> Connection:
    connection = Connection.connect(*arguments, autocommit=True, **options)
    connection.patience = patience
    # Or the server would go on waiting for a lock, or holding one, for a client that has given up.
    for name, seconds in (("lock_timeout", patience), ("idle_in_transaction_session_timeout", 30)):
        connection.execute("SELECT set_config(%s, %s, false)", (name, f"{seconds:g}s"))
    return connection
