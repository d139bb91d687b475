"""Prometheus metrics. Under `serve`, every worker's figures are summed through shared files."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        labels = ("method", "route")
        requests = Counter(
            "molscrabble_requests",
            "Requests answered.",
            (*labels, "status"),
            registry=self._registry,
        )
        seconds = Histogram(
            "molscrabble_request_seconds",
            "Time until an answer began.",
            labels,
            buckets=_BUCKETS,
            registry=self._registry,
        )
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)

    def observe(self, method: str, route: str, status: str, seconds: float) -> None:
        self._requests(method, route, status).inc()
        self._seconds(method, route).observe(seconds)

    def render(self) -> bytes:
        if SHARED_FOLDER not in os.environ:
            return generate_latest(self._registry)
        everyone = CollectorRegistry()
        MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
        return generate_latest(everyone)
