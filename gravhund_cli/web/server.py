"""Where the server listens, and which requests it lets in."""

import re
import socket
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from hmac import compare_digest
from html import unescape
from ipaddress import IPv4Address

import ifaddr
from flask import Flask, Response, abort, request

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import failure_message

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8464
MAX_REQUEST_BYTES = 16 * 1024
KEY = "key"

_POLICY = re.compile(rb'^<!DOCTYPE html>.*?"Content-Security-Policy" content="([^"]+)"', re.DOTALL)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the key is in the address
    "X-Content-Type-Options": "nosniff",
}


def home_addresses() -> list[str]:
    """Returns this machine's private IPv4 addresses, those typical of a home router first.

    They are read from the network adapters: nothing is sent to find them.
    """
    found = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    private = (a for a in found if a.is_private and not (a.is_loopback or a.is_link_local))
    return sorted(
        map(str, private), key=lambda a: (not a.startswith("192."), not a.startswith("10."), a)
    )


def listen(addresses: Sequence[str], port: int | None) -> list[socket.socket]:
    """Returns a listening socket for each address, all on one port.

    With no `port` it takes the usual one if that is free, and else any.
    """
    try:
        return _bind_all(addresses, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return listen(addresses, 0)
        raise WrongUsage("serve.cannot_listen", port=port, why=failure_message(error)) from None


def guard(app: Flask, key: str, hosts: Collection[str]) -> None:
    """Makes the app refuse a request that is too large, lacks the key or comes from another site.

    It also puts the key in every link, and security headers on every response. `hosts` are the
    names, with their port, by which the server may be called.
    """
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES

    @app.before_request
    def check() -> None:
        host = request.headers.get("Host", "").lower()
        is_ours = host in hosts and request.headers.get("Origin") in (None, f"http://{host}")
        given = request.args.get(KEY, "").encode(errors="replace")
        if not (is_ours and compare_digest(given, key.encode())):
            abort(403)

    @app.url_defaults
    def carry_the_key(_endpoint: str, values: dict[str, object]) -> None:
        values[KEY] = key

    @app.after_request
    def add_headers(response: Response) -> Response:
        # A page names its own styles and script. Only a header can keep it out of a frame.
        own = _POLICY.search(response.get_data()[:2000])
        policy = unescape(own[1].decode()) if own else "default-src 'none'"
        response.headers["Content-Security-Policy"] = f"{policy}; frame-ancestors 'none'"
        response.headers.update(_HEADERS)
        return response


def _bind_all(addresses: Sequence[str], port: int) -> list[socket.socket]:
    """Binds every address to the port that the first one gets. If one fails, all are closed."""
    with ExitStack() as stack:
        first = stack.enter_context(socket.create_server((addresses[0], port)))
        port = first.getsockname()[1]
        rest = [stack.enter_context(socket.create_server((a, port))) for a in addresses[1:]]
        stack.pop_all()
    return [first, *rest]
