import shutil
from importlib.util import find_spec

import pytest

from tests.needs import need

need(find_spec("playwright"), "playwright")

from playwright.sync_api import expect, sync_playwright  # noqa: E402

from tests.browser.visitor import AXE, LAPTOP, Visitor  # noqa: E402

_PATIENCE_MS = 20_000
# The headless shell has the same engine, and opens a page in a fraction of the time.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="package")
def browser(pytestconfig):
    need(AXE.exists(), "axe-core (npm install)")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        if pytestconfig.getoption("firefox"):
            path = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
            yield playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        else:
            path = need(next(filter(None, map(shutil.which, _CHROMIUMS)), None), "Chromium")
            yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def new_visitor(browser, server):
    """Each visitor has a browser context of their own, in which nothing may go amiss."""
    visitors = []

    def arrive(site=server.url, device=LAPTOP):
        context = browser.new_context(**device)
        context.set_default_timeout(_PATIENCE_MS)
        visitors.append(Visitor(context.new_page(), site))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [mishap for visitor in visitors for mishap in visitor.mishaps] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
