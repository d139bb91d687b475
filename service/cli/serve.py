"""`molscrabble serve`, which first prints where to open the pages."""

import gc
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from ipaddress import ip_address

import click
import psutil
import segno

from service.cli import CommandError
from service.settings import Settings

_EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = re.compile(  # adapters of containers, virtual machines and VPNs
    r"^(br-|bridge|docker|lxc|lxd|podman|tap|u?tun|veth|virbr|wg|zt)"
    r"|tailscale|vbox|virtualbox|vmnet|vmware|vpn|wireguard",
    re.IGNORECASE,
)


def network_addresses() -> list[str]:
    """Returns this machine's addresses, the likeliest for a room first. It sends no packet."""
    down = {name for name, adapter in psutil.net_if_stats().items() if not adapter.isup}
    found = [
        (name, ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in down
    ]
    found.sort(key=lambda f: (f[1].is_link_local, bool(_VIRTUAL.search(f[0])), not f[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _serves_a_room(host: str) -> bool:
    return host not in ("localhost", "::1") and not host.startswith("127.")


def qr_code(url: str, encoding: str) -> Iterator[str]:
    """Yields a QR code's lines, coloured to be dark on light in any terminal."""
    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=2)]
    if "█▀▄".encode(encoding, "ignore").decode(encoding) == "█▀▄":
        pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
        for pair in pairs:
            line = "".join("█▄▀ "[upper + 2 * lower] for upper, lower in zip(*pair, strict=True))
            yield click.style(line, fg="bright_white", bg="black")
    else:
        light = click.style("##", "bright_white", "bright_white")
        dark = click.style("  ", bg="black")
        yield from ("".join(dark if square else light for square in row) for row in rows)


def welcome(settings: Settings, host: str, port: int) -> Iterator[str]:
    yield f"molscrabble is starting at {_url('localhost' if host in _EVERYWHERE else host, port)}"
    if settings.public_url:
        urls = [f"{settings.public_url}/"]
    elif _serves_a_room(host) and not settings.proxies:
        urls = [_url(h, port) for h in (network_addresses() if host in _EVERYWHERE else [host])]
    else:
        return
    if not urls:
        yield "This machine is on no network, so other devices can't reach it yet."
        return
    yield f"\nPupils open {urls[0]} or scan this. Use that address on this machine too.\n"
    yield from qr_code(urls[0], sys.stdout.encoding)
    if urls[1:]:
        yield f"\nIf that fails, this machine is also at {', '.join(urls[1:])}"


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
    quiet = sys.stderr.isatty() and (_serves_a_room(host) or sys.platform == "win32")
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
