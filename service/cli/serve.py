"""`molscrabble serve`."""

import gc
import re
import sys
from contextlib import ExitStack

import click

from service.cli import CommandError
from service.cli.welcome import serves_a_room, welcome
from service.settings import Settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the network.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    help="By default one for each core, up to 4. Windows always has one.",
)
@click.pass_obj
def serve(settings: Settings, host: str, port: int, workers: int | None) -> None:
    """Run the service, under waitress on Windows and gunicorn elsewhere."""
    # A line for each request would scroll the QR code away. And a click in Windows' console stops
    # its output, and so every request that has a line to write.
    quiet = sys.stderr.isatty() and (serves_a_room(host) or sys.platform == "win32")
    if quiet and "log_level" not in settings.model_fields_set:
        settings = settings.model_copy(update={"log_level": "warning"})
    gc.disable()  # until all is loaded, since nothing loaded is garbage
    with ExitStack() as stack:
        if settings.server == "gunicorn":
            from service.monitoring.folder import shared_metrics  # noqa: PLC0415 - not on Windows

            stack.enter_context(shared_metrics())
        from service.http import server  # noqa: PLC0415

        try:  # gunicorn would retry for five seconds and then say little
            server.listen(host, port).close()
        except OSError as error:
            why = re.sub(r"\.? \(while attempting.*", "", error.strerror or str(error))
            raise CommandError(
                f"Can't listen on {host}, port {port}: {why}. Try --host or --port."
            ) from None
        click.echo("\n".join(welcome(settings, host, port)))
        server.serve(settings, host, port, workers)
