"""A real `molscrabble serve` for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import requests

COMMAND = str(Path(sys.executable).with_name("molscrabble"))
WINDOWS = sys.platform == "win32"
SERVERS = ["waitress"] if WINDOWS else ["gunicorn", "waitress"]
_PRESS_CTRL_C = """
import ctypes, sys
system = ctypes.windll.kernel32
system.FreeConsole()
assert system.AttachConsole(int(sys.argv[1]))
system.SetConsoleCtrlHandler(None, True)
system.GenerateConsoleCtrlEvent(0, 0)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**settings):
    """This process's environment with these settings and none of the user's own."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("MOLSCRABBLE_")}
    return inherited | {f"MOLSCRABBLE_{k.upper()}": str(v) for k, v in settings.items()}


class Server:
    warm_up = 1  # the tests turn it off for their many short-lived servers

    def __init__(self, data_dir, workers=2, **settings):
        self.data_dir, self.port = Path(data_dir), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self._command = [COMMAND, "serve", "--port", str(self.port), "--workers", str(workers)]
        self._environment = environment(data_dir=data_dir, **{"warm_up": self.warm_up} | settings)
        self.settings, self.process = settings, None

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command,
                env=self._environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=subprocess.CREATE_NO_WINDOW if WINDOWS else 0,  # its own console
            )
        return self

    @property
    def pid(self):
        return self.process.pid

    def wait(self):
        while self.process.poll() is None:
            with suppress(requests.ConnectionError):
                self.get("/healthz")
                return self
            time.sleep(0.02)
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        """Kills the server and every process that it started."""
        if WINDOWS:
            family = self.family()
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            psutil.wait_procs(family, 20)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def family(self):
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                return [first := psutil.Process(self.pid), *first.children(recursive=True)]
        return []

    def ask_to_stop(self):
        if not WINDOWS:
            self.process.terminate()
        elif self.process.poll() is None:
            subprocess.run([sys.executable, "-c", _PRESS_CTRL_C, str(self.pid)], check=True)

    def stop(self):
        self.ask_to_stop()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def __enter__(self):
        return self.launch().wait()

    def __exit__(self, *_):
        self.stop()

    def get(self, path, **options):
        return requests.get(self.url + path, timeout=30, **options)

    def delete(self, path, **options):
        return requests.delete(self.url + path, timeout=30, **options)

    def post(self, path, **options):
        return requests.post(self.url + path, timeout=30, **options)
