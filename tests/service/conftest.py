import math
import subprocess
import time
from types import SimpleNamespace

import pytest

from tests.needs import need
from tests.postgres import Postgres, find_programs
from tests.serving import COMMAND, environment


@pytest.fixture(scope="session")
def postgres():
    need(find_programs(), "PostgreSQL")
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def storage(request):
    """The settings for an empty database of each kind."""
    if request.param == "sqlite":
        return {}
    return {"database_url": request.getfixturevalue("postgres").new_database()}


@pytest.fixture
def later(monkeypatch):
    """Lets time pass for this process's servers, as if they had been running all the while."""
    passed, wall, steady = [], time.time, time.monotonic
    monkeypatch.setattr(time, "time", lambda: wall() + sum(passed))
    clocks = SimpleNamespace(time=time.time, monotonic=lambda: steady() + sum(passed))
    monkeypatch.setattr("service.storage.clock.time", clocks)
    monkeypatch.setattr("service.storage.clock._LONGEST_STEP", math.inf)
    return passed.append


@pytest.fixture
def molscrabble(tmp_path):
    def run(*arguments, **settings):
        chosen = environment(**{"data_dir": tmp_path / "data"} | settings)
        return subprocess.run(
            [COMMAND, *map(str, arguments)], env=chosen, capture_output=True, errors="replace"
        )

    return run
