"""Measures the speed and memory targets. docs/benchmarks.md has the method and the figures."""
