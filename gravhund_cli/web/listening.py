"""Where the server listens. Nothing is sent to find that out."""

import socket
from collections.abc import Sequence
from contextlib import ExitStack
from ipaddress import IPv4Address

import ifaddr

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import failure

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8464


def home_addresses() -> list[str]:
    """This machine's private ones, with those of a home router first."""
    found = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    private = (a for a in found if a.is_private and not (a.is_loopback or a.is_link_local))
    return sorted(map(str, private), key=lambda a: (a[:4] != "192.", a[:3] != "10.", a))


def listen(addresses: Sequence[str], port: int | None) -> list[socket.socket]:
    """All on one port. With none asked for, the usual one if it is free."""
    try:
        return _bound(addresses, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return listen(addresses, 0)
        raise WrongUsage("web.cannot_listen", port=port, why=failure(error)) from None


def _bound(addresses: Sequence[str], port: int) -> list[socket.socket]:
    with ExitStack() as stack:
        first = stack.enter_context(socket.create_server((addresses[0], port)))
        port = first.getsockname()[1]
        rest = [stack.enter_context(socket.create_server((a, port))) for a in addresses[1:]]
        stack.pop_all()
    return [first, *rest]
