"""`molscrabble serve`, which first prints where to open the pages."""

import gc
import os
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
from service.cli.browser import open_when_ready
from service.cli.ports import EVERYWHERE, AlreadyRunningError, take_port
from service.settings import Settings

_STOP_SECONDS_IN_IMAGE = 6  # Docker kills after ten, and closing down may take two more
_VIRTUAL = re.compile(  # adapters of containers, virtual machines and VPNs
    r"^(br-|bridge|docker|lxc|lxd|podman|tap|u?tun|veth|virbr|wg|zt)"
    r"|tailscale|vbox|virtualbox|vmnet|vmware|vpn|wireguard",
    re.IGNORECASE,
)


def network_addresses() -> list[str]:
    """Returns this machine's addresses, the likeliest for a room first. It sends no packet."""
    try:
        adapters, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:  # a sandbox may forbid asking
        return []
    down = {name for name, state in states.items() if not state.isup}
    found = [
        (name, ip_address(entry.address))
        for name, entries in adapters.items()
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


def _own_url(host: str, port: int) -> str:
    return _url("localhost" if host in EVERYWHERE else host, port)


def _room_urls(settings: Settings, host: str, port: int) -> list[str] | None:
    """Returns what pupils can open, the likeliest first, or None if no room is served."""
    if settings.public_url:
        return [f"{settings.public_url}/"]
    if _serves_a_room(host) and not settings.proxies:
        return [_url(h, port) for h in (network_addresses() if host in EVERYWHERE else [host])]
    return None


def _invitation(urls: list[str] | None) -> Iterator[str]:
    if urls == []:
        yield "This machine is on no network, so other devices can't reach it yet."
    elif urls:
        yield f"\nPupils open {urls[0]} or scan this. Use that address on this machine too.\n"
        yield from qr_code(urls[0], sys.stdout.encoding)
        if urls[1:]:
            yield f"\nIf that fails, this machine is also at {', '.join(urls[1:])}"


def welcome(settings: Settings, host: str, port: int) -> Iterator[str]:
    yield f"molscrabble is starting at {_own_url(host, port)}"
    yield from _invitation(_room_urls(settings, host, port))


def _open_browser(settings: Settings, host: str, port: int) -> None:
    """Opens the pupils' address, since the page's QR codes carry the one that it was opened by."""
    urls = _room_urls(settings, host, port) or [_own_url(host, port)]
    open_when_ready(urls[0], "127.0.0.1" if host in EVERYWHERE else host, port)


def _join_first(settings: Settings, host: str, port: int, first: str, room: bool) -> None:
    """Says where the server is that answers at `first`. Only opening its room is a success."""
    running = f"molscrabble is already running at {_url(first, port)}"
    if _serves_a_room(host) and not _serves_a_room(first) and network_addresses():
        raise CommandError(
            f"{running} but serves only this machine. Stop it with Ctrl+C in its window and "
            "start again, or choose another --port."
        )
    if not room:
        raise CommandError(f"{running}\nOpen that, or choose another --port for a second one.")
    found = first if _serves_a_room(first) else host
    click.echo("\n".join([running, *_invitation(_room_urls(settings, found, port))]))
    _open_browser(settings, found, port)


def _in_image() -> bool:
    return os.environ.get("IN_MOLSCRABBLE_IMAGE") == "1"


def _default_port() -> int:
    """Returns 8000, or in the image a platform's PORT. Elsewhere that may be another program's."""
    text = (_in_image() and os.environ.get("PORT", "").strip()) or "8000"
    if not (re.fullmatch("[0-9]{1,5}", text) and 1 <= int(text) <= 65535):
        raise CommandError(f"PORT must be a number from 1 to 65535, not {text!r}.")
    return int(text)


@click.command()
@click.option("--room", is_flag=True, help="Serve the network, and open the browser there.")
@click.option("--host", help="By default 127.0.0.1. 0.0.0.0 serves the network.")
@click.option(
    "--port", type=click.IntRange(1, 65535), help="By default 8000, or in the Docker image $PORT."
)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    help="By default one for each core, up to 4. Windows always has one.",
)
@click.pass_obj
def serve(
    settings: Settings, room: bool, host: str | None, port: int | None, workers: int | None
) -> None:
    """Run the service, under waitress on Windows and gunicorn elsewhere."""
    host, port = host or ("0.0.0.0" if room else "127.0.0.1"), port or _default_port()
    if room and not _serves_a_room(host):
        raise CommandError(f"A room can't reach {host}. Leave out --host or --room.")
    # A line for each request would scroll the QR code away. And a click in Windows' console stops
    # its output, and so every request that has a line to write.
    quiet = sys.stderr.isatty() and (_serves_a_room(host) or sys.platform == "win32")
    if quiet and "log_level" not in settings.model_fields_set:
        settings = settings.model_copy(update={"log_level": "warning"})
    gc.disable()  # until all is loaded, since nothing loaded is garbage
    try:  # first, so that of two starts at once the second finds the port taken
        listener = take_port(host, port, network_addresses())
    except AlreadyRunningError as first:
        _join_first(settings, host, port, first.address, room)
        return
    from service.cli.permissions import storage_fault  # noqa: PLC0415 - loads SQLAlchemy

    with listener, ExitStack() as stack:
        if fault := storage_fault(settings):
            if room or _in_image():
                raise CommandError(fault)
            click.echo(f"Warning: {fault} Verdicts go on meanwhile.", err=True)
        if settings.server == "gunicorn":
            from service.monitoring.folder import shared_metrics  # noqa: PLC0415 - not on Windows

            stack.enter_context(shared_metrics())
        from service.http import connections, server  # noqa: PLC0415

        click.echo("\n".join(welcome(settings, host, port)))
        if room:
            _open_browser(settings, host, port)
        stop_seconds = _STOP_SECONDS_IN_IMAGE if _in_image() else connections.STOP_SECONDS
        server.serve(settings, listener, workers, stop_seconds)
