"""WebKit, the engine of Safari and of every browser on an iPad, on a screen of its own."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import requests
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.serving import free_port

DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)


@contextmanager
def _running(command, **options):
    """Runs a program, and afterwards ends it and all that it started."""
    process = subprocess.Popen(command, start_new_session=True, **options)
    try:
        yield process
    finally:
        family = []
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(process.pid).children(recursive=True)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)  # so that Xvfb removes its socket
        process.wait()


@contextmanager
def _screen(log):
    """Gives the name of a display that no other test has."""
    command = [XVFB, "-displayfd", "1", "-screen", "0", "1400x1400x24", "-nolisten", "tcp"]
    with _running(command, stdout=subprocess.PIPE, stderr=log) as xvfb, xvfb.stdout:
        number = xvfb.stdout.readline().decode().strip()
        assert number, f"Xvfb did not start: see {log.name}"
        yield f":{number}"


def _wait_for(driver, url):
    while driver.poll() is None:
        with suppress(requests.ConnectionError):
            return requests.get(f"{url}/status", timeout=60)
        time.sleep(0.02)
    raise RuntimeError("WebKitWebDriver did not start.")


@contextmanager
def webkit(home):
    """Gives a Selenium driver. The browser's files and its log go in `home`.

    The driver is started here and only attached to, so Selenium Manager, which would download
    drivers and send statistics, never runs.
    """
    theme = home / ".config" / "gtk-3.0" / "gtk.css"
    theme.parent.mkdir(parents=True, exist_ok=True)
    theme.write_text(
        "* { min-width: 0; padding: 0; margin: 0; }"
    )  # or no window is a phone's width
    with ExitStack() as stack:
        log = stack.enter_context((home / "webkit.log").open("ab"))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": stack.enter_context(_screen(log)),
            # There is no desktop and no graphics card.
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        port = free_port()
        command, url = [DRIVER, f"--port={port}"], f"http://127.0.0.1:{port}"
        process = stack.enter_context(_running(command, env=environment, stdout=log, stderr=log))
        _wait_for(process, url)
        options = WebKitGTKOptions()
        options.binary_location = str(MINI_BROWSER)
        options.add_argument("--automation")
        direct = Proxy({"proxyType": ProxyType.DIRECT})
        connection = RemoteConnection(client_config=ClientConfig(url, proxy=direct, timeout=120))
        yield stack.enter_context(Remote(connection, options=options))
