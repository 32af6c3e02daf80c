"""`manifest`: one proof for a whole folder."""

import os
from collections.abc import Mapping, Sequence

import click

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.files import replace_file
from gravhund_cli.base.messages import Message
from gravhund_cli.base.processes import map_in_parallel
from gravhund_cli.cli.common import FILE, check_replaceable, command, json_option, paths_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.progress import logs_to_wait_for, progress_bar
from gravhund_cli.log.finder import LogFinder
from gravhund_cli.season import manifest as manifests
from gravhund_cli.season.manifest import Manifest
from gravhund_cli.season.scan import batches
from gravhund_cli.text.uncounted_logs import hidden_folders, some_of


@command("manifest", "manifest klub -o liste.txt", writes=True)
@paths_argument
@click.option("-o", "--output", required=True, type=FILE, metavar="FILE", help="The list to write.")
@click.option("--anyway", is_flag=True, help="Renew the list though listed logs have changed.")
@json_option
def manifest(
    console: Console, paths: Sequence[str], output: str, anyway: bool, as_json: bool
) -> None:
    """It prints one fingerprint for the list. `verify --manifest` later names each log that is
    missing, changed, cut short, added to or not listed. An earlier list is renewed only for new
    logs and further play."""
    check_replaceable(output, ".txt", manifests.is_manifest, *paths)
    listing, files = _build_manifest(console, paths)
    if not listing:
        return
    if output != "-" and os.path.exists(output) and os.path.getsize(output) and not anyway:
        _check_renewable(console, output, listing, files)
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


def _check_renewable(
    console: Console, output: str, listing: Manifest, files: Mapping[str, str]
) -> None:
    """Refuses to replace the list in `output` if that would hide a change, and names each."""
    changes = manifests.changes_to_be_hidden(manifests.read_manifest(output), listing, files)
    if changes:
        voice = console.voice
        said = [voice.say(f"manifest.since.{how}", file=name) for name, how in changes.items()]
        console.aside(some_of(voice, said))
        raise Refusal("manifest.not_renewed", file=output)


def _build_manifest(console: Console, paths: Sequence[str]) -> tuple[Manifest, dict[str, str]]:
    """Returns the manifest of the logs under the paths, and the path of each name in it."""
    root = manifests.root_of(paths)
    listing, files = {}, {}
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
                name = manifests.name_in(root, file)
                listing[name], files[name] = entry, file
                if is_damaged:
                    problems.append(Message("manifest.damaged", file=file))
                    console.exit_code = console.exit_code or 1
    console.aside(map(console.voice.tell, problems))
    if listing:
        console.aside(hidden_folders(console.voice, finder.hidden_folders))
    return listing, files
