"""`molscrabble serve`."""

import gc
import os
import shutil
import socket
import tempfile

import click

from service.cli import InputError
from service.settings import Settings


def _check_address(host: str, port: int) -> None:
    """gunicorn would retry for five seconds and then say little."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise InputError(
            f"Can't listen on {host}, port {port}: {why}. Try --host or --port."
        ) from None


def _welcome(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        elsewhere = "Other devices put this machine's network address in place of localhost."
        return f"molscrabble is starting at http://localhost:{port}/ ({elsewhere})"
    return f"molscrabble is starting at http://{f'[{host}]' if ':' in host else host}:{port}/"


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the network.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option(
    "--workers", type=click.IntRange(1, 64), help="By default one for each core, up to 4."
)
@click.pass_obj
def serve(settings: Settings, host: str, port: int, workers: int | None) -> None:
    """Run the service under gunicorn."""
    _check_address(host, port)
    # Metrics are mapped files, and on a full disk a write to one would kill the worker.
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    master, shared = os.getpid(), tempfile.mkdtemp(prefix="molscrabble-metrics-", dir=memory)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared  # prometheus_client reads it on import
    gc.disable()  # until all is loaded, since nothing loaded is garbage
    from service import server  # noqa: PLC0415

    try:
        click.echo(_welcome(host, port))
        server.serve(settings, host, port, workers)
    finally:
        if os.getpid() == master:  # workers leave through here too
            shutil.rmtree(shared, ignore_errors=True)
