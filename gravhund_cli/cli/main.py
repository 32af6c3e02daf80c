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

# Section, command: the module that defines it, and its line in `--help`. The actions in
# `recording/` declare the rest.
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
    "Record by commands": {"new": ("new", "Create a log from flags.")},
    "Put a mistake right": {
        "correct": ("mend", "Fix a roll that is wrong, forgotten or doubled."),
        "mend": ("mend", "Correct the set-up, and keep every roll."),
        "discard": ("discard", "Move a game that was not real to the bin, or bring it back."),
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
        word = args[0]
        if not (self.get_command(ctx, word) or ctx.resilient_parsing):
            ask = f"{ctx.command_path} --help"
            near = nearest_word(word, self.list_commands(ctx))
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
        return [name for lines in _help_lines().values() for name in lines]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _ALL_COMMANDS:
            return _command_of_an_action(cmd_name)
        module_name, summary = _ALL_COMMANDS[cmd_name]
        with ctrl_c_held():  # an import that is interrupted may swallow it
            members = vars(import_module(f"gravhund_cli.cli.{module_name}")).values()
        command = next(c for c in members if isinstance(c, click.Command) and c.name == cmd_name)
        if command.short_help is None:
            command.short_help = summary
            command.help = f"{summary}\n\n{cleandoc(command.help or '')}"
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for section, lines in _help_lines().items():
            with formatter.section(section):
                formatter.write_dl([(name.ljust(width), line) for name, line in lines.items()])


def _command_of_an_action(name: str) -> click.Command | None:
    with ctrl_c_held():
        from gravhund_cli.cli.actions import command_for
        from gravhund_cli.recording.actions import ACTIONS
    action = ACTIONS.get(name)
    return command_for(action, action.offer) if action and action.offer else None


def _help_lines() -> dict[str, dict[str, str]]:
    """Returns each command's line in `--help`, by section and name."""
    with ctrl_c_held():
        from gravhund_cli.recording.actions import OFFERS
    sections = {
        section: {name: line for name, (_, line) in commands.items()}
        for section, commands in COMMANDS.items()
    }
    for action, offer in OFFERS.items():
        sections[offer.section][action.command()] = (action.__doc__ or "").partition("\n")[0]
    return sections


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
