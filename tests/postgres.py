"""A throwaway PostgreSQL server on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.serving import WINDOWS, free_port


def find_programs():
    """The folder of initdb, which Debian keeps off the PATH. This set-up is for Unix."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return not WINDOWS and found and Path(found).resolve().parent


class Postgres:
    def __init__(self):
        self._folder, self._port = Path(tempfile.mkdtemp()), free_port()
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self._names = (f"test_{number}" for number in itertools.count())
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb",
            "--username=referee",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )

    def _run(self, program, *arguments):
        command = [find_programs() / program, "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        self._run("pg_ctl", "start", "--log=log", "-o", f"-h 127.0.0.1 -p {self._port} -k ''")

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """It takes connections and packets, and answers none."""
        pid = int((self._folder / "data/postmaster.pid").read_text().split()[0])
        (master := psutil.Process(pid)).suspend()
        children = master.children()
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, master):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def new_database(self):
        url, name = f"postgresql://referee:hunter2@127.0.0.1:{self._port}/", next(self._names)
        with psycopg.connect(url + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return url + name

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)
