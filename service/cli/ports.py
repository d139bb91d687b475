"""Takes the server's port, or finds out who has it."""

import errno
import json
import re
import socket
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from service.cli import CommandError

EVERYWHERE = ("0.0.0.0", "::")
_BACKLOG = 2048
_TO_CONNECT = 1  # seconds. This machine accepts at once, but Windows takes two seconds to refuse
_TO_ANSWER = 10  # a server that is still loading has its port, and answers afterwards


class AlreadyRunningError(Exception):
    """Another molscrabble has the port, and answers at `address`."""

    def __init__(self, address: str) -> None:
        self.address = address


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both)


def _is_bound(address: str, port: int) -> bool:
    """Returns whether a socket has this port there. It never listens, so no firewall asks."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            probe.bind((address, port))
    except OSError as error:  # Windows says EACCES of a port that is held exclusively
        return error.errno in (errno.EADDRINUSE, errno.EACCES)
    return False


def _accepts(address: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((address, port), _TO_CONNECT):
        return True
    return False


def _is_molscrabble(address: str, port: int) -> bool:
    with (
        suppress(OSError, HTTPException, ValueError),
        closing(HTTPConnection(address, port, timeout=_TO_ANSWER)) as connection,
    ):
        connection.request("GET", "/healthz")
        health = json.loads(connection.getresponse().read(500))
        return isinstance(health, dict) and health.keys() >= {"status", "version", "lexicon"}
    return False


def _taken(port: int) -> CommandError:
    return CommandError(
        f"Port {port} is taken by another program. Close that, or choose another port, "
        f"as with --port {port + 1 if port < 65535 else 8000}."
    )


def take_port(host: str, port: int, network: Sequence[str]) -> socket.socket:
    """Returns a listening socket. `network` has this machine's addresses, the likeliest first.

    Raises AlreadyRunningError, or CommandError if the port can't be had for another reason.
    """
    # Windows and macOS let one socket listen on every address and another on just one, which then
    # gets that address's visitors. So it is not enough that our own socket can listen.
    own = [*network, "127.0.0.1"]
    addresses = own if host in EVERYWHERE else [host]
    is_own = host in (*EVERYWHERE, *own, "localhost", "::1") or _is_bound(host, port)
    if is_own and any(_is_bound(address, port) for address in ("0.0.0.0", *addresses)):
        for address in addresses:
            if _accepts(address, port):
                raise (
                    AlreadyRunningError(address) if _is_molscrabble(address, port) else _taken(port)
                )
    try:
        return _listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _taken(port) from None
        why = re.sub(r"\.? \(while attempting.*", "", error.strerror or str(error))
        raise CommandError(
            f"Can't listen on {host}, port {port}: {why}. Try --host or --port."
        ) from None
