"""`python -m benchmarks [PART…]` runs these parts, or all of them."""

import os
import subprocess
import sys
from importlib import import_module

PARTS = (
    "start",
    "verdicts",
    "inventions",
    "isomers",
    "names",
    "typed",
    "search",
    "throughput",
    "growth",
    "memory",
    "limits",
    "stalls",
    "hints",
    "tables",
    "lesson",
    "erasing",
    "puzzles",
    "review",
    "homework",
    "fairness",
    "sheets",
)

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `molscrabble` command has it
if not set(sys.argv[1:]) <= set(PARTS):
    sys.exit(f"The parts are: {', '.join(PARTS)}")
if len(sys.argv) == 2:
    print(f"\n{sys.argv[1]}", flush=True)
    import_module(f"benchmarks.{sys.argv[1]}").run()
else:
    for part in sys.argv[1:] or PARTS:  # each in a process of its own, with nothing remembered
        subprocess.run([sys.executable, "-m", "benchmarks", part], check=True)
