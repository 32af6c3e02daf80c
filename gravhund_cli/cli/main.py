"""The `gravhund` program. A command's module loads only when that command runs."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from inspect import cleandoc
from typing import TextIO

import click

from gravhund_cli import LANGUAGES, __version__
from gravhund_cli.base import windows
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.saving import ctrl_c_held
from gravhund_cli.cli.group import Group
from gravhund_cli.cli.language import language_option

INTERRUPTED = 130

# Section, command: the module that defines it, and its line in `--help`.
COMMANDS = {
    "For a family": {
        "record": ("record", "Record a game at the table, one short answer a turn."),
        "serve": ("serving", "Record by tapping in a browser, also on a phone."),
        "dispute": ("disputing", "Say who is right, and by which rule."),
        "narrate": ("viewing", "Tell the game as a bedtime tale, or step by step."),
        "report": ("reporting", "Make an HTML page to replay and share."),
    },
    "Look at a game": {
        "demo": ("viewing", "Verify and narrate a made-up game."),
        "status": ("viewing", "Show the board now, and whose turn it is."),
        "verify": ("verifying", "Check logs, and give the true result."),
        "replay": ("replaying", "Show the board roll by roll, or under other rules."),
        "odds": ("chances", "Show each player's chances and luck."),
    },
    "Record by commands": {
        "new": ("starting", "Create a log without asking anything."),
        "roll": ("writing", "Add rolls for whoever's turn it is."),
        "field": ("writing", "Say what fields on the board really hold."),
        "observe": ("writing", "Check what the board shows against the log."),
        "skip": ("writing", "Let the player whose turn it is lose it."),
        "leave": ("writing", "Take a player's dog out of the race."),
        "join": ("writing", "Let a new player in, or one who left come back."),
        "adopt": ("writing", "Take up a house rule from now on, or play on after a win."),
        "agree": ("writing", "Settle an open question for the rest of the game."),
        "note": ("writing", "Add a remark."),
        "end": ("writing", "Claim a winner, or give the game up."),
    },
    "Put a mistake right": {
        "undo": ("writing", "Take back the latest event, or earlier ones."),
        "correct": ("writing", "Fix a roll that is wrong, forgotten or doubled."),
        "adjust": ("writing", "Play on from what the board shows."),
        "mend": ("mending", "Correct the set-up, and keep every roll."),
    },
    "For a club": {
        "standings": ("season", "Show who has won most in a folder of games."),
        "import": ("importing", "Make a sealed log from a score sheet or another log."),
        "sheet": ("starting", "Write an empty score sheet, to type in or to print."),
        "dice": ("season", "Say whether the die looks fair."),
        "manifest": ("manifest", "List a folder's fingerprints, to prove it untouched later."),
    },
    "Rules": {
        "rules": ("rules", "List, show, compare, explain and make rulesets."),
        "simulate": ("chances", "Compare the length and fairness of rulesets."),
        "schema": ("schema", "Print a published JSON Schema."),
    },
}
_ALL = {name: entry for section in COMMANDS.values() for name, entry in section.items()}


class LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_ALL)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _ALL:
            return None
        module_name, summary = _ALL[cmd_name]
        with ctrl_c_held():  # an import that is interrupted may swallow it
            members = vars(import_module(f"gravhund_cli.cli.{module_name}")).values()
        command = next(c for c in members if isinstance(c, click.Command) and c.name == cmd_name)
        if command.short_help is None:
            command.short_help = summary
            command.help = f"{summary}\n\n{cleandoc(command.help or '')}"
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _ALL))
        for section, commands in COMMANDS.items():
            with formatter.section(section):
                formatter.write_dl([(n.ljust(width), line) for n, (_, line) in commands.items()])


@click.group(
    "gravhund",
    cls=LazyGroup,
    params=[language_option()],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="\b\nExamples:\n  gravhund demo\n  gravhund record spil.jsonl",
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def cli() -> None:
    """Record, verify and narrate games of the dachshund race.

    Exit codes: 0 done; 1 the log or ruleset has an error; 2 wrong usage, or a file that cannot
    be opened; 3 a write was refused or failed, and nothing was written.
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and gives its exit code."""
    try:
        # click would expand a note as if it were a path.
        code = cli.main(arguments, "gravhund", standalone_mode=False, windows_expand_args=False)
        return code or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except (click.UsageError, WrongUsage) as error:
        from gravhund_cli.cli.misuse import explained

        click.echo("\n".join(explained(error, arguments or sys.argv[1:])), err=True)
        return error.exit_code
    except click.Abort:
        return INTERRUPTED
    except OSError as error:
        if {"-h", "--help", "--version"}.isdisjoint(arguments or sys.argv):
            raise
        from gravhund_cli.cli.console import Console

        Console(LANGUAGES[0]).lost(sys.stdout, error)  # click prints these, and not our console
        return Refusal.exit_code


def _forgiving(stream: TextIO | None) -> TextIO:
    """A console may lack æ, ø and å, or have been closed before we began."""
    stream = stream or io.TextIOWrapper(io.BytesIO())
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
        if windows.HERE and stream.isatty():
            windows.obeys_escapes(stream)  # for the progress bar and the QR code too
        elif windows.HERE and not os.environ.get("PYTHONIOENCODING", "").partition(":")[0]:
            stream.reconfigure(encoding="utf-8", errors="replace")
    return stream


def main() -> None:
    gc.set_threshold(50_000)  # we make many small objects, and next to no cycles
    sys.stdout, sys.stderr = _forgiving(sys.stdout), _forgiving(sys.stderr)
    code = run()
    gc.freeze()  # else Python sweeps all its objects on the way out, for an eighth of a roll's time
    sys.exit(code)
