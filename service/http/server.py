"""Makes the app, and hands it to gunicorn or to waitress."""

import ctypes
import gc
import logging.config
import os
import platform
import socket
import sys
import tempfile

from service.http.app import create_app
from service.http.connections import ANSWERING
from service.monitoring.logs import logging_config
from service.services import Services
from service.settings import Settings


def _allow_open_files() -> None:
    """Raises the limit on open files. Each connection is one, and macOS allows only 256."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * ANSWERING if hard == resource.RLIM_INFINITY else min(hard, 4 * ANSWERING)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _share_one_heap() -> None:
    """Makes all threads allocate from one heap, which spares a worker 16 MB on two cores.

    glibc would make up to eight heaps a core, and each keeps what was freed in it.
    """
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        m_arena_max = -8
        ctypes.CDLL(None).mallopt(m_arena_max, 1)


def _find_temporary_folder() -> None:
    """Falls back on memory where the root is read-only, for gunicorn's and workbooks' files."""
    try:
        tempfile.gettempdir()
    except FileNotFoundError:
        os.environ["TMPDIR"] = "/dev/shm"


def serve(
    settings: Settings, listener: socket.socket, workers: int | None, stop_seconds: int
) -> None:
    """Serves until stopped, and then gives the requests under way `stop_seconds`."""
    services = Services(settings)
    app = create_app(services)
    _ = services.lexicons.shipped.neighbours  # built once, and not in each worker
    _allow_open_files()
    _share_one_heap()
    _find_temporary_folder()
    gc.freeze()
    gc.enable()
    # Given as `logconfig_dict`, this would make gunicorn format an access line for each request.
    logging.config.dictConfig(logging_config(settings.log_level))
    if settings.server == "waitress":
        from service.http import waitress_server  # noqa: PLC0415 - a machine may have only one

        waitress_server.run(app, services, listener, stop_seconds)
    else:
        from service.http import gunicorn_server  # noqa: PLC0415

        gunicorn_server.run(app, services, listener, workers, stop_seconds)
