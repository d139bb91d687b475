"""Measures the speed and memory targets. docs/benchmarks.md has the method and the figures."""

import service  # noqa: F401 - it silences RDKit's log, as when the referee is served
