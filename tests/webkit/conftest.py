from importlib.util import find_spec

import pytest

from tests.needs import need

need(find_spec("selenium"), "selenium")

from tests.webkit.browser import DRIVER, MINI_BROWSER, XVFB, webkit  # noqa: E402
from tests.webkit.visitor import Visitor  # noqa: E402


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    need(DRIVER and MINI_BROWSER and XVFB, "WebKit (webkit2gtk-driver and xvfb)")
    with webkit(tmp_path_factory.mktemp("webkit")) as running:
        yield running


@pytest.fixture
def visitor(driver, server):
    visitor = Visitor(driver, server.url)
    yield visitor
    assert visitor.mishaps() == []
