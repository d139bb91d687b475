"""What `serve` prints: where to open the pages, and for a room, a QR code of that address."""

import re
import socket
import sys
from collections.abc import Iterator
from ipaddress import ip_address

import click
import psutil
import segno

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


def serves_a_room(host: str) -> bool:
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
        for row in rows:
            yield "".join(
                click.style("  ", bg="black")
                if dark
                else click.style("##", "bright_white", "bright_white")
                for dark in row
            )


def welcome(settings: Settings, host: str, port: int) -> Iterator[str]:
    yield f"molscrabble is starting at {_url('localhost' if host in _EVERYWHERE else host, port)}"
    if settings.public_url:
        urls = [f"{settings.public_url}/"]
    elif serves_a_room(host) and not settings.proxies:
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
