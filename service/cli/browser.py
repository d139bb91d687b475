"""Opens a page in the user's browser, once the server answers.

This file also runs as a script, in a process apart. So the server has no thread when it forks,
a browser can neither write to the terminal nor take it over, and Ctrl+C leaves the browser open.
"""

import os
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPConnection

_PATIENCE = 120  # seconds


def open_when_ready(url: str, address: str, port: int) -> None:
    """Returns at once, and opens `url` when the server that listens at `address` has answered."""
    # Without TERM, Python does not fall back on a text browser where there is no screen.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    with suppress(OSError):  # the address is printed too
        subprocess.Popen(
            [sys.executable, "-I", __file__, url, address, str(port)],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )


def _wait_and_open(url: str, address: str, port: str) -> None:
    import webbrowser  # noqa: PLC0415 - the server has no use for it

    # The request waits in the port's queue while the server loads, and raises if that fails.
    connection = HTTPConnection(address, int(port), timeout=_PATIENCE)
    connection.request("GET", "/healthz")
    connection.getresponse().read()
    connection.close()
    webbrowser.open(url)


if __name__ == "__main__":
    _wait_and_open(*sys.argv[1:])
