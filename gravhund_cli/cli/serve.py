"""`serve`: record by tapping, in a browser."""

import os
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from gravhund_cli.base.errors import CannotWrite, WrongUsage
from gravhund_cli.cli.common import FILE, command
from gravhund_cli.cli.console import Console
from gravhund_cli.render.qr_code import code_for_a_page, code_for_a_terminal
from gravhund_cli.web import keys, server
from gravhund_cli.web.addresses import USUAL_PORTS, checked_address, home_addresses, listen
from gravhund_cli.web.app import make_app
from gravhund_cli.web.folder import Folder
from gravhund_cli.web.keys import Entrance, KeyFile


@command("serve", "serve", "serve klub --lan", writes=True)
@click.argument("folder", type=FILE, default=".")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Default: the folder's port from last time. 0 takes any free one.",
)
@click.option("--lan", is_flag=True, help="Let in phones on the home network, by a QR code.")
@click.option("--address", metavar="IP", help="As --lan, but on this address of the computer.")
@click.option("--new-key", is_flag=True, help="Shut out everybody who has the old address.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(
    console: Console,
    folder: str,
    port: int | None,
    lan: bool,
    address: str | None,
    new_key: bool,
    no_browser: bool,
) -> None:
    """The first line printed is its address, with a key that lets a browser in. The key is kept
    for FOLDER, so a bookmark works next time. It reaches only the logs in FOLDER, and never
    overwrites or deletes one. Ctrl-C stops it."""
    if not os.path.isdir(folder):
        raise WrongUsage("serve.not_a_folder", file=folder)
    settings = Path(click.get_app_dir("gravhund", roaming=False))
    key_file = KeyFile(settings, Path(folder).resolve())
    kept = key_file.load() or Entrance(keys.new_key())
    key = keys.new_key() if new_key else kept.key

    wanted = [checked_address(address)] if address is not None else []
    ports = [port] if port is not None else [*filter(None, [kept.port]), *USUAL_PORTS, 0]
    sockets = listen(wanted or (home_addresses() if lan else []), ports)
    names = [each.getsockname()[0] for each in sockets]
    bound = sockets[0].getsockname()[1]
    hosts = [name if bound == 80 else f"{name}:{bound}" for name in (*names, "localhost")]
    here, *for_phones, _ = (f"http://{host}/?{server.KEY}={key}" for host in hosts)

    # A port that stands in for a taken one is not kept, so the bookmark works again next time.
    is_kept = _keep(key_file, Entrance(key, kept.port if port == 0 else port or kept.port or bound))
    if new_key and not is_kept:
        raise CannotWrite("serve.old_key_stays", folder=settings)
    codes = [code_for_a_page(each) for each in for_phones]
    app = make_app(Folder(folder), settings / "questions", console.voice.lang, key, hosts, codes)
    server.shut_when_replaced(app, key, key_file)

    console.verbatim([here])
    console.say("serve.running", folder=os.path.abspath(folder))
    if not is_kept:
        console.say("serve.key_not_kept", folder=settings)
    if port is None and kept.port not in (None, bound):
        console.say("serve.other_port", port=kept.port)
    _invite_phones(console, for_phones, are_wanted=lan or bool(wanted))
    if _has_a_display() and not no_browser:
        # Some browsers keep the caller waiting until they are closed.
        Thread(target=webbrowser.open, args=[here], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run(app, sockets)


def _keep(key_file: KeyFile, entrance: Entrance) -> bool:
    """Saves the entrance if it is new, and returns whether it is now saved."""
    with suppress(CannotWrite):
        if key_file.load() != entrance:
            key_file.save(entrance)
    kept = key_file.load()
    return kept is not None and kept.key == entrance.key


def _invite_phones(console: Console, addresses: Sequence[str], *, are_wanted: bool) -> None:
    """Prints the addresses for phones, and last a code for the first, so that it stays in view."""
    if not addresses:
        console.say("serve.no_network" if are_wanted else "serve.here_only")
        return
    first, *others = addresses
    console.say("serve.lan")
    if others:
        console.say("serve.other_addresses")
        console.verbatim(others)
    console.say("serve.scan")
    code = code_for_a_terminal(
        first, has_colour=console.has_colour, needs_ascii=console.needs_ascii
    )
    console.verbatim([*code, first])


def _has_a_display() -> bool:
    """Whether a browser would get a window. Without one, a text browser takes over the terminal."""
    is_named = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(is_named) or sys.platform in ("win32", "darwin")
