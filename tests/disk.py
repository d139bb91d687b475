"""Looks at a data folder as another program would."""

import subprocess
import sys
from contextlib import contextmanager

_READER = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("BEGIN")
print(database.execute("SELECT count(*) FROM games").fetchone(), flush=True)
sys.stdin.read()
"""
# In another process, since closing a file drops all of a process's locks on it.
_SEARCH = """
import pathlib, sys
held = b"".join(f.read_bytes() for f in pathlib.Path(sys.argv[1]).rglob("*") if f.is_file())
print(*(name for name in sys.argv[2:] if name.encode() in held))
"""


def on_disk(folder, *names):
    command = [sys.executable, "-S", "-c", _SEARCH, folder, *names]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


@contextmanager
def read_by_another_program(file):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _READER, file], **pipes) as reader:
        assert reader.stdout.readline()
        yield
