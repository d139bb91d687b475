import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.constants_ast import Constants

from cache.shipped.lexicon import ShippedLexicon
from game.hints.word_index import WordIndex
from molscrabble.tile_sets import TileSets
from service.http.app import create_app
from service.services import Services
from service.settings import Settings
from tests.serving import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
Server.warm_up = 0


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="drive Firefox in place of Chromium")


@pytest.fixture(scope="session", autouse=True)
def same_examples():
    """Keeps Hypothesis to its seed. It has no setting for this.

    It would also draw constants from the modules loaded so far, which differ from run to run.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hypothesis.internal.conjecture.providers._get_local_constants", Constants)
        yield


@pytest.fixture(scope="session")
def lexicon():
    return ShippedLexicon()


@pytest.fixture(scope="session")
def word_index(lexicon):
    return WordIndex(lexicon)


@pytest.fixture(scope="session")
def tile_sets():
    return TileSets()


@pytest.fixture
def make_client(lexicon, tmp_path):
    """An app of the test's own, with these settings."""
    made = []

    def make(**chosen):
        made.append(Services(Settings(**{"data_dir": tmp_path} | chosen), lexicon))
        client = create_app(made[-1]).test_client()
        client.services = made[-1]
        return client

    yield make
    for services in made:
        services.close()


@pytest.fixture(scope="session")
def client(lexicon, tmp_path_factory):
    """A shared app. It is not started, since its threads would run into other tests' patches."""
    services = Services(Settings(data_dir=tmp_path_factory.mktemp("client")), lexicon)
    yield create_app(services).test_client()
    services.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real command: gunicorn with two workers, or waitress on Windows."""
    with Server(tmp_path_factory.mktemp("server"), warm_up=1) as running:
        yield running
