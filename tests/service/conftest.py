import subprocess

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
def molscrabble(tmp_path):
    def run(*arguments, **settings):
        chosen = environment(**{"data_dir": tmp_path / "data"} | settings)
        return subprocess.run(
            [COMMAND, *map(str, arguments)], env=chosen, capture_output=True, text=True
        )

    return run
