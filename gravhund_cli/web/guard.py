"""Who may ask. Another site in the same browser, or a stranger on the network, may not."""

import re
from collections.abc import Collection
from hmac import compare_digest
from html import unescape

from flask import Flask, Response, abort, request

MAX_REQUEST_BYTES = 16 * 1024
KEY = "key"

_POLICY = re.compile(rb'^<!DOCTYPE html>.*?"Content-Security-Policy" content="([^"]+)"', re.DOTALL)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the key is in the address
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, key: str, hosts: Collection[str]) -> None:
    """`hosts` are the names, with their port, by which the server may be called."""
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
