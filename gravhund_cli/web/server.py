"""The server, and which requests it lets in."""

import logging
import re
import socket
from collections.abc import Collection
from hmac import compare_digest
from html import unescape

from flask import Flask, Response, abort, request
from waitress.server import create_server

from gravhund_cli.web.keys import KeyFile

MAX_REQUEST_BYTES = 16 * 1024
KEY = "key"
MOST_CONNECTIONS = 200
IDLE_SECONDS = 10
"""How long a connection may say nothing. A screen asks for news more often than that."""

_POLICY = re.compile(rb'^<!DOCTYPE html>.*?"Content-Security-Policy" content="([^"]+)"', re.DOTALL)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the key is in the address
    "X-Content-Type-Options": "nosniff",
}


def run(app: Flask, sockets: list[socket.socket]) -> None:
    """Serves the app on the sockets, until Ctrl-C."""
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it would report every short queue
    create_server(
        app,
        sockets=sockets,
        threads=8,
        connection_limit=MOST_CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=1,
        max_request_body_size=2 * MAX_REQUEST_BYTES,
        max_request_header_size=MAX_REQUEST_BYTES,
    ).run()


def shut_when_replaced(app: Flask, key: str, key_file: KeyFile) -> None:
    """Makes the app refuse every request once another server has given the folder a new key."""

    @app.before_request
    def check() -> None:
        if (kept := key_file.load()) and kept.key != key:
            abort(403)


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
