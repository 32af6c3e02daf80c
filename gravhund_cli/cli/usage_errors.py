"""Words a wrong argument in the user's language, where click would use English."""

import os
from collections.abc import Sequence
from itertools import pairwise

import click

from gravhund_cli import LANGUAGES
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import nearest_word
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.voice import Voice


def explain_usage_error(
    error: click.UsageError | WrongUsage, arguments: Sequence[str]
) -> list[str]:
    """Returns the lines to print: the cause, and an example or where to find help."""
    voice = Voice(_language_of(arguments))
    if isinstance(error, WrongUsage):
        return [voice.tell(error.message)]
    ctx = error.ctx
    epilog = (ctx.command.epilog or "") if ctx else ""
    examples = [line for line in epilog.splitlines() if line.startswith("  gravhund ")]
    ask = f"{ctx.command_path if ctx else 'gravhund'} --help"
    cause = voice.tell(_cause(voice, error))
    if not examples:
        return [cause, voice.say("arguments.help", ask=ask)]
    return [cause, voice.say("arguments.example", ask=ask), examples[0]]


def _language_of(arguments: Sequence[str]) -> str:
    """Returns the language asked for, looking for `--lang` in arguments that click refused."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    named = [word for flag, word in pairwise(words) if flag == "--lang"]
    wishes = [*reversed(named), os.environ.get("GRAVHUND_LANG", "")]
    codes = (wish.lower().partition("_")[0] for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), LANGUAGES[0])


def _cause(voice: Voice, error: click.UsageError) -> Message:
    if isinstance(error, click.NoSuchOption):
        nearest = nearest_word(error.option_name, error.possibilities or (), 0.6)
        return Message("arguments.no_such_flag", flag=error.option_name, nearest=nearest)
    if isinstance(error, click.BadOptionUsage):
        takes_none = "does not take" in error.message
        key = "arguments.takes_no_value" if takes_none else "arguments.needs_a_value"
        return Message(key, flag=error.option_name)
    if not (isinstance(error, click.BadParameter) and error.param):
        return Message("arguments.no_command")
    name, kind = _name_of(voice, error.param), error.param.type
    if isinstance(error, click.MissingParameter):
        return Message("arguments.missing", name=name)
    if isinstance(kind, click.Choice):
        return Message("arguments.not_a_choice", name=name, choices=kind.choices)
    if isinstance(kind, click.IntRange):
        key = "arguments.not_at_least" if kind.max is None else "arguments.not_in_range"
        return Message(key, name=name, low=kind.min or 0, high=kind.max)
    return Message("arguments.not_a_number", name=name)


def _name_of(voice: Voice, parameter: click.Parameter) -> Message:
    if isinstance(parameter, click.Option):
        key = "arguments.file_after" if parameter.metavar == "FILE" else "arguments.flag"
        return Message(key, flag=parameter.opts[0])
    keys = (f"many_{parameter.name}" if parameter.nargs < 0 else "", parameter.name, "other")
    names = entry(voice.lang, "arguments.names")
    return Message(f"arguments.names.{next(key for key in keys if key in names)}")
