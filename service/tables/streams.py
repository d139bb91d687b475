"""Server-Sent Events. An event holds only the game's version, so it can hold no secret."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field

from service.problems import ProblemError

MAX_STREAMS = 1000  # for each worker, which has 100 threads more, so streams never starve requests
HEARTBEAT_SECONDS = 15


@dataclass
class _Channel:
    version: int
    listeners: int = 0
    is_deleted: bool = False
    changed: threading.Condition = field(default_factory=threading.Condition)


class Streams:
    def __init__(self) -> None:
        self._channels: dict[str, _Channel] = {}
        self._lock, self._open, self._closing = threading.Lock(), 0, False

    def watched(self) -> dict[str, int]:
        with self._lock:
            return {game_id: channel.version for game_id, channel in self._channels.items()}

    def publish(self, game_id: str, version: int) -> None:
        if channel := self._channels.get(game_id):
            with channel.changed:
                if version > channel.version:
                    channel.version = version
                    channel.changed.notify_all()

    def end(self, game_id: str) -> None:
        """Ends the streams of a game or a class that was deleted."""
        if channel := self._channels.get(game_id):
            with channel.changed:
                channel.is_deleted = True
                channel.changed.notify_all()

    def listen(self, game_id: str, version: int) -> Iterator[bytes]:
        if self._open >= MAX_STREAMS or self._closing:
            detail = "This worker has no room for another event stream. Try again shortly."
            raise ProblemError(503, "too_many_streams", detail, headers={"Retry-After": "5"})
        return self._events(game_id, version)

    def _events(self, game_id: str, version: int) -> Iterator[bytes]:
        with self._lock:
            channel = self._channels.setdefault(game_id, _Channel(version))
            channel.listeners += 1
            self._open += 1
        try:
            self.publish(game_id, version)
            sent, preamble = -1, "retry: 2000\n"
            while not (self._closing or channel.is_deleted):
                with channel.changed:
                    if channel.version == sent and not (self._closing or channel.is_deleted):
                        channel.changed.wait(HEARTBEAT_SECONDS)
                if channel.version == sent:
                    yield b": heartbeat\n\n"
                else:
                    sent = channel.version
                    yield f'{preamble}id: {sent}\ndata: {{"version": {sent}}}\n\n'.encode()
                    preamble = ""
        finally:
            with self._lock:
                channel.listeners -= 1
                self._open -= 1
                if not channel.listeners:
                    del self._channels[game_id]

    def close(self) -> None:
        """Ends every stream, since a graceful stop would otherwise wait for them."""
        self._closing = True
        with self._lock:
            channels = list(self._channels.values())
        for channel in channels:
            with channel.changed:
                channel.changed.notify_all()
