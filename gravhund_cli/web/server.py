"""The server, and which requests it lets in."""

import logging
import re
import socket
from collections.abc import Collection
from datetime import timedelta
from hashlib import sha256
from hmac import compare_digest
from html import unescape
from urllib.parse import urlencode

from flask import Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue as Answer
from waitress.server import create_server

from gravhund_cli.web.keys import KeyFile

MAX_REQUEST_BYTES = 16 * 1024
KEY = "key"
COOKIE_LASTS = timedelta(days=400)
"""The longest that a browser keeps one. Each page that is opened renews it."""
MOST_CONNECTIONS = 200
IDLE_SECONDS = 10
"""How long a connection may say nothing. A screen asks for news more often than that."""

_POLICY = re.compile(rb'^<!DOCTYPE html>.*?"Content-Security-Policy" content="([^"]+)"', re.DOTALL)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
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

    The key comes in the address or in a cookie. A browser that opens an address with it gets the
    cookie and is sent on to the bare address, so that no page, link or printout holds the key.
    `hosts` are the names, with their port, by which the server may be called.
    """
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    # A browser shares its cookies between a computer's ports, so each folder needs its own name.
    cookie = f"gravhund-{sha256(key.encode()).hexdigest()[:8]}"

    def is_let_in() -> bool:
        host = request.headers.get("Host", "").lower()
        is_ours = host in hosts and request.headers.get("Origin") in (None, f"http://{host}")
        given = request.args.get(KEY, ""), request.cookies.get(cookie, "")
        return is_ours and any(
            compare_digest(each.encode(errors="replace"), key.encode()) for each in given
        )

    @app.before_request
    def check() -> Answer | None:
        if not is_let_in():
            abort(403)
        if KEY in request.args and _opens_a_page():
            rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != KEY])
            return redirect(f"{request.base_url}?{rest}" if rest else request.base_url, 303)
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        if is_let_in() and (KEY in request.args or _opens_a_page()):
            response.set_cookie(cookie, key, COOKIE_LASTS, httponly=True, samesite="Lax")
        # A page names its own styles and script. Only a header can keep it out of a frame.
        own = _POLICY.search(response.get_data()[:2000])
        policy = unescape(own[1].decode()) if own else "default-src 'none'"
        response.headers["Content-Security-Policy"] = f"{policy}; frame-ancestors 'none'"
        response.headers.update(_HEADERS)
        return response


def _opens_a_page() -> bool:
    """Whether the request is a browser's for a page to show, and not a script's."""
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")
