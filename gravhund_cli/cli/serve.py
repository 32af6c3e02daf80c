"""`serve`: record by tapping, in a browser."""

import io
import logging
import os
import secrets
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click
import segno
from waitress.server import create_server

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.cli.common import FILE, command
from gravhund_cli.cli.console import Console
from gravhund_cli.web.app import Folder, make_app
from gravhund_cli.web.server import KEY, LOOPBACK, MAX_REQUEST_BYTES, home_addresses, listen

THREADS = 8


@command("serve", "serve", "serve klub --lan", writes=True)
@click.argument("folder", type=FILE, default=".")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 takes a free one.")
@click.option("--lan", is_flag=True, help="Let in phones on the home network, by a QR code.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(console: Console, folder: str, port: int | None, lan: bool, no_browser: bool) -> None:
    """The first line printed is its address, with a key that every request needs. It reaches only
    the logs in FOLDER, and never overwrites or deletes one. Ctrl-C stops it."""
    if not os.path.isdir(folder):
        raise WrongUsage("serve.not_a_folder", file=folder)
    home = home_addresses() if lan else []
    sockets = listen([LOOPBACK, *home], port)
    port = sockets[0].getsockname()[1]
    key = secrets.token_urlsafe(16)
    names = [LOOPBACK, *home, "localhost"]
    hosts = [name if port == 80 else f"{name}:{port}" for name in names]
    questions = Path(click.get_app_dir("gravhund", roaming=False), "questions")
    server = create_server(
        make_app(Folder(folder), questions, console.voice.lang, key, hosts),
        sockets=sockets,
        threads=THREADS,
        max_request_body_size=2 * MAX_REQUEST_BYTES,
        max_request_header_size=MAX_REQUEST_BYTES,
    )
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it would report every short queue
    here, *elsewhere, _ = (f"http://{host}/?{KEY}={key}" for host in hosts)
    console.verbatim([here])
    if elsewhere:
        console.say("serve.scan")
        console.verbatim([*_qr_code(elsewhere[0], console.needs_ascii), *elsewhere])
        console.say("serve.lan")
    else:
        console.say("serve.no_network" if lan else "serve.here_only")
    console.say("serve.running", folder=os.path.abspath(folder))
    if not no_browser:  # some browsers keep the caller waiting until they are closed
        Thread(target=webbrowser.open, args=[here], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _qr_code(address: str, needs_ascii: bool) -> list[str]:
    drawn = io.StringIO()
    segno.make(address).terminal(drawn, border=2, compact=not needs_ascii)
    return drawn.getvalue().splitlines()
