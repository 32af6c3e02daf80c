"""`manifest`: one proof for a whole folder."""

from collections.abc import Sequence

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import replace_file
from gravhund_cli.base.messages import Message
from gravhund_cli.base.processes import map_in_parallel
from gravhund_cli.cli.common import FILE, check_replaceable, command, json_option, paths_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.progress import logs_to_wait_for, progress_bar
from gravhund_cli.log.finder import LogFinder
from gravhund_cli.season import manifest as manifests
from gravhund_cli.season.scan import batches
from gravhund_cli.text.uncounted_logs import hidden_folders


@command("manifest", "manifest klub -o liste.txt", writes=True)
@paths_argument
@click.option("-o", "--output", required=True, type=FILE, metavar="FILE", help="The list to write.")
@json_option
def manifest(console: Console, paths: Sequence[str], output: str, as_json: bool) -> None:
    """It prints one fingerprint for the list. `verify --manifest` later names each log that is
    missing, changed, cut short, added to or not listed."""
    check_replaceable(output, ".txt", manifests.is_manifest, *paths)
    listing = _build_manifest(console, paths)
    if not listing:
        return
    digits = manifests.fingerprint_of(listing)
    if output == "-":
        console.binary(manifests.as_bytes(listing))
        console.warn("manifest.fingerprint", digits=digits)
        return
    replace_file(output, manifests.as_bytes(listing))
    if as_json:
        console.json({"file": output, "logs": len(listing), "fingerprint": digits})
    else:
        console.say("manifest.written", file=output, n=len(listing), digits=digits)


def _build_manifest(console: Console, paths: Sequence[str]) -> manifests.Manifest:
    root = manifests.root_of(paths)
    listing = {}
    problems = []
    finder = LogFinder(paths)
    with progress_bar(console.voice.say("season.reading"), logs_to_wait_for(paths)) as advance:
        for batch in map_in_parallel(manifests.list_batch, batches(finder)):
            advance(len(batch))
            for read in batch:
                if isinstance(read, Message):
                    problems.append(read)
                    console.exit_code = WrongUsage.exit_code
                    continue
                file, entry, is_damaged = read
                listing[manifests.name_in(root, file)] = entry
                if is_damaged:
                    problems.append(Message("manifest.damaged", file=file))
                    console.exit_code = console.exit_code or 1
    console.aside(map(console.voice.tell, problems))
    if listing:
        console.aside(hidden_folders(console.voice, finder.hidden_folders))
    return listing
