"""On macOS, Python asks the system for its proxy, and that can crash a forked process."""

import os
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import getproxies_environment

_ASK = """
import sys, urllib.request as system
scheme, host = sys.argv[1:]
print("" if system.proxy_bypass(host) else system.getproxies().get(scheme, ""))
"""


def settle_proxy(url: str) -> None:
    """Puts the system's answer for this address in the environment, where Python looks first.

    A fresh process asks, so that this one loads none of the system's frameworks before it forks.
    """
    if getproxies_environment():
        return
    address, proxy = urlsplit(url), ""
    with suppress(OSError, subprocess.SubprocessError):
        command = [sys.executable, "-c", _ASK, address.scheme, address.hostname or ""]
        proxy = subprocess.check_output(command, text=True, timeout=10).strip()
    os.environ.update({f"{address.scheme}_proxy": proxy} if proxy else {"no_proxy": "*"})
