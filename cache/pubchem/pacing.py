"""Spaces the requests to PubChem, and backs off when it asks. All workers share one pace."""

import re
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from pathlib import Path

BUSY = frozenset({403, 429, 503})  # PubChem sends 503, and a proxy before it the others

_SPACING = 0.25  # seconds between requests; PubChem allows 5 a second
_FIRST_BACKOFF, _LONGEST_BACKOFF = 1, 300  # seconds, doubled by each refusal in a row
_LONGEST_PAUSE = 24 * 3600
# Seconds to pause. "Request" lights count this host's use, and "Service" is everyone's.
_LIGHTS = {
    "request": {"yellow": 0.5, "red": 5, "black": 60},
    "service": {"red": 0.5, "black": 60},
}
_LIGHT = re.compile(r"(request|service)[a-z ]*status: *([a-z]+)")


def _retry_after(text: str, now: float) -> float:
    """Returns the seconds that a Retry-After header asks for, as a number or as a date."""
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", text):
        return float(text)
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(text)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now
    return 0


def _asked_pause(headers: Mapping[str, str], now: float) -> float:
    lights = _LIGHT.findall(headers.get("X-Throttling-Control", "").lower())
    pauses = [_LIGHTS[scope].get(colour, 0) for scope, colour in lights]
    pauses.append(_retry_after(headers.get("Retry-After", "").strip(), now))
    return min(max(pauses), _LONGEST_PAUSE)


@dataclass
class _PaceRow:
    now: float
    next_turn: float = 0
    paused_until: float = 0
    backoff: float = 0


class Pace:
    """When PubChem may next be asked. It is kept in SQLite, to hold across processes."""

    def __init__(self, path: Path, kind: type[sqlite3.Connection]) -> None:
        self._path, self._kind = path, kind

    @contextmanager
    def _state(self) -> Iterator[_PaceRow]:
        with (
            closing(sqlite3.connect(self._path, factory=self._kind, isolation_level=None)) as db,
            db,
        ):
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("BEGIN IMMEDIATE")
            db.execute("CREATE TABLE IF NOT EXISTS pace (at, next_turn, paused_until, backoff)")
            now = time.time()
            # What was written in the future is dropped, since clocks get reset.
            row = db.execute("SELECT * FROM pace WHERE at <= ?", (now + 1,)).fetchone()
            state = _PaceRow(now, *(row[1:] if row else ()))
            yield state
            db.execute("DELETE FROM pace")
            db.execute("INSERT INTO pace VALUES (?, ?, ?, ?)", astuple(state))

    def pause(self) -> float:
        """Returns the seconds that are left of the current pause."""
        with self._state() as state:
            return max(0, state.paused_until - state.now)

    def reserve(self, patience: float) -> float | None:
        """Takes the next turn. Returns the seconds until then, or None if that is too long."""
        with self._state() as state:
            wait = max(0, state.next_turn - state.now)
            if wait > patience:
                return None
            state.next_turn = state.now + wait + _SPACING
            return wait

    def heed(self, status: int, headers: Mapping[str, str]) -> None:
        """Starts or lengthens a pause, if the reply's status or headers ask for one."""
        with self._state() as state:
            # Replies that come in during a pause were asked for before it, and tell nothing new.
            if state.paused_until <= state.now:
                doubled = min(2 * state.backoff or _FIRST_BACKOFF, _LONGEST_BACKOFF)
                state.backoff = doubled if status in BUSY else 0
            pause = max(_asked_pause(headers, state.now), state.backoff * (status in BUSY))
            state.paused_until = max(state.paused_until, state.now + pause)
