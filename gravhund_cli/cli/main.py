"""The program's entry point: the table of commands, `--lang`, and how a run ends."""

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
from gravhund_cli.base.ctrl_c import ctrl_c_held
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.words import nearest_word

_LANGUAGE_KEY = "gravhund.lang"
INTERRUPTED = 130

# Section, command: the module that defines it, and its line in `--help`.
COMMANDS = {
    "For a family": {
        "record": ("record", "Record a game at the table, one short answer a turn."),
        "serve": ("serve", "Record by tapping in a browser, also on a phone."),
        "dispute": ("dispute", "Say who is right, and by which rule."),
        "ask": ("ask", "Answer a question about the game, in plain words."),
        "narrate": ("narrate", "Tell the game as a bedtime tale, or step by step."),
        "report": ("report", "Make an HTML page to replay and share."),
    },
    "Look at a game": {
        "demo": ("narrate", "Verify and narrate a made-up game."),
        "status": ("status", "Show the board now, and whose turn it is."),
        "verify": ("verify", "Check logs, and give the true result."),
        "replay": ("replay", "Show the board roll by roll, or under other rules."),
        "odds": ("odds", "Show each player's chances and luck."),
    },
    "Record by commands": {
        "new": ("new", "Create a log from flags."),
        "roll": ("play", "Add rolls for whoever's turn it is."),
        "field": ("play", "Say what fields on the board really hold."),
        "observe": ("play", "Check what the board shows against the log."),
        "skip": ("play", "Let the player whose turn it is lose it."),
        "leave": ("play", "Take a player's dog out of the race."),
        "join": ("play", "Let a new player in, or one who left come back."),
        "adopt": ("play", "Take up a house rule from now on, or play on after a win."),
        "agree": ("play", "Settle an open question for the rest of the game."),
        "note": ("play", "Add a remark."),
        "end": ("play", "Claim a winner, or give the game up."),
    },
    "Put a mistake right": {
        "undo": ("mend", "Take back the latest thing done, or earlier ones."),
        "correct": ("mend", "Fix a roll that is wrong, forgotten or doubled."),
        "adjust": ("play", "Play on from what the board shows."),
        "mend": ("mend", "Correct the set-up, and keep every roll."),
    },
    "For a club": {
        "standings": ("standings", "Show who has won most in a folder of games."),
        "import": ("import_sheets", "Make a sealed log from a score sheet or another log."),
        "diff": ("diff", "Say whether two logs are the same game, and where they part."),
        "sheet": ("sheet", "Write an empty score sheet, to type in or to print."),
        "dice": ("standings", "Say whether the die looks fair."),
        "manifest": ("manifest", "List a folder's fingerprints, to prove it untouched later."),
    },
    "Rules": {
        "rules": ("rules", "List, show, compare, explain and make rulesets."),
        "simulate": ("odds", "Compare the length and fairness of rulesets."),
        "schema": ("rules", "Print a published JSON Schema."),
    },
}
_ALL_COMMANDS = {name: entry for section in COMMANDS.values() for name, entry in section.items()}


class Group(click.Group):
    """A group of commands that keeps their order, and suggests the nearest to a misspelt one."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word, names = args[0], self.list_commands(ctx)
        if word not in names and not ctx.resilient_parsing:
            ask = f"{ctx.command_path} --help"
            near = nearest_word(word, names)
            raise WrongUsage("arguments.no_such_command", word=word, nearest=near, ask=ask)
        return super().resolve_command(ctx, args)


def language_option() -> click.Option:
    return click.Option(
        ["--lang"],
        type=click.Choice(LANGUAGES, case_sensitive=False),
        expose_value=False,
        callback=_remember_language,
        help="The language of what the table hears. Default: GRAVHUND_LANG, else da.",
    )


def _remember_language(ctx: click.Context, option: click.Parameter, lang: str | None) -> None:
    if lang:
        ctx.meta[_LANGUAGE_KEY] = lang


def chosen_language(ctx: click.Context) -> str:
    """Returns the language from `--lang`, else from GRAVHUND_LANG, else the default."""
    lang: str = ctx.meta.get(_LANGUAGE_KEY) or os.environ.get("GRAVHUND_LANG") or LANGUAGES[0]
    code = lang.lower().partition("_")[0]
    if code not in LANGUAGES:
        raise WrongUsage("arguments.no_such_language", word=lang, languages=LANGUAGES)
    return code


class LazyGroup(Group):
    """The top group, which imports a command's module only when that command is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_ALL_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _ALL_COMMANDS:
            return None
        module_name, summary = _ALL_COMMANDS[cmd_name]
        with ctrl_c_held():  # an import that is interrupted may swallow it
            members = vars(import_module(f"gravhund_cli.cli.{module_name}")).values()
        command = next(c for c in members if isinstance(c, click.Command) and c.name == cmd_name)
        if command.short_help is None:
            command.short_help = summary
            command.help = f"{summary}\n\n{cleandoc(command.help or '')}"
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _ALL_COMMANDS))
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
    """Runs one command, and returns its exit code."""
    try:
        # click would expand a note as if it were a path.
        code = cli.main(arguments, "gravhund", standalone_mode=False, windows_expand_args=False)
        return code or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except (click.UsageError, WrongUsage) as error:
        from gravhund_cli.cli.usage_errors import explain_usage_error

        click.echo("\n".join(explain_usage_error(error, arguments or sys.argv[1:])), err=True)
        return error.exit_code
    except click.Abort as abort:
        if isinstance(abort.__cause__, EOFError):  # click takes a cut module for Ctrl-D
            raise abort.__cause__ from None
        return INTERRUPTED
    except OSError as error:
        if {"-h", "--help", "--version"}.isdisjoint(arguments or sys.argv):
            raise
        from gravhund_cli.cli.console import Console

        Console(LANGUAGES[0]).lost(sys.stdout, error)  # click prints these, and not our console
        return Refusal.exit_code


def _prepare_stream(stream: TextIO | None) -> TextIO:
    """Returns a stream that is safe to print on: a console may lack æ, ø and å, or have been closed
    before we began."""
    stream = stream or io.TextIOWrapper(io.BytesIO())
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
        if windows.IS_WINDOWS and stream.isatty():
            windows.obeys_escapes(stream)  # for the progress bar and the QR code too
        elif windows.IS_WINDOWS and not os.environ.get("PYTHONIOENCODING", "").partition(":")[0]:
            stream.reconfigure(encoding="utf-8", errors="replace")
    return stream


def main() -> None:
    """Runs the program on the process's arguments, and exits."""
    gc.set_threshold(50_000)  # we make many small objects, and next to no cycles
    sys.stdout, sys.stderr = _prepare_stream(sys.stdout), _prepare_stream(sys.stderr)
    code = run()
    gc.freeze()  # else Python sweeps all its objects on the way out, for an eighth of a roll's time
    sys.exit(code)
