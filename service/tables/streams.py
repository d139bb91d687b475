"""Server-Sent Events. An event holds only the game's version, so it can hold no secret."""

import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from service.problems import ProblemError

MAX_STREAMS = 1000  # for each worker, which has 100 threads more, so streams never starve requests
HEARTBEAT_SECONDS = 15


@dataclass(eq=False)
class _Listener:
    watched: str  # the id of a game or a class
    version: int | None  # None once that is deleted
    woken: threading.Event = field(default_factory=threading.Event)


class Streams:
    def __init__(self) -> None:
        self._listeners: set[_Listener] = set()
        self._lock, self._closing = threading.Lock(), False

    def watched(self) -> set[str]:
        with self._lock:
            return {listener.watched for listener in self._listeners}

    def publish(self, versions: Mapping[str, int | None]) -> None:
        """Tells each stream of its game's or class's version, if that is newer. None ends it."""
        with self._lock:
            for listener in self._listeners:
                version = versions.get(listener.watched, listener.version)
                if listener.version is not None and (version is None or version > listener.version):
                    listener.version = version
                    listener.woken.set()

    def listen(self, watched: str, version: int) -> Iterator[bytes]:
        if len(self._listeners) >= MAX_STREAMS or self._closing:
            detail = "This worker has no room for another event stream. Try again shortly."
            raise ProblemError(503, "too_many_streams", detail, headers={"Retry-After": "5"})
        return self._events(_Listener(watched, version))

    def _events(self, listener: _Listener) -> Iterator[bytes]:
        with self._lock:
            self._listeners.add(listener)
        try:
            sent, preamble = None, "retry: 2000\n"
            while not self._closing and (version := listener.version) is not None:
                if version == sent:
                    yield b": heartbeat\n\n"
                else:
                    yield f'{preamble}id: {version}\ndata: {{"version": {version}}}\n\n'.encode()
                sent, preamble = version, ""
                listener.woken.wait(HEARTBEAT_SECONDS)
                listener.woken.clear()
        finally:
            with self._lock:
                self._listeners.remove(listener)

    def close(self) -> None:
        """Ends every stream, since a graceful stop would otherwise wait for them."""
        self._closing = True
        self.publish(dict.fromkeys(self.watched()))
