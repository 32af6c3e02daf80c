"""Makes a command of an action's declaration."""

from collections.abc import Callable
from typing import Any

import click

from gravhund_cli.cli.common import COUNT, Command, Function, command, json_option, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.recording.action import Action, Asked, Offer, Parameter
from gravhund_cli.recording.undo import Undo
from gravhund_cli.recording.write import write
from gravhund_cli.render.json import written_json
from gravhund_cli.text.confirmations import confirmation, what_next
from gravhund_cli.text.retyping import commands_to_retype

_TYPES = {"number": click.INT, "count": COUNT}


def command_for(action: type[Action], offer: Offer) -> Command:
    """Returns the command that takes a log and the action's fields, and writes it."""
    parameters = action.parameters()

    def run(console: Console, log: str, as_json: bool, **typed: Any) -> None:
        values = {each.name: _value_of(each, typed[each.name]) for each in parameters}
        write_and_confirm(console, log, action(**values), as_json)

    for each in reversed(parameters):
        (flag(each.name, each.asked, each.is_required) if each.is_a_flag else _argument(each))(run)
    run.__doc__ = action.__doc__
    return command(action.command(), *offer.examples, writes=True)(log_argument(json_option(run)))


def flag(name: str, asked: Asked, required: bool = False) -> Callable[[Function], Function]:
    """Returns the decorator that gives a command the flag for a field."""
    spelling = "--" + name.replace("_", "-")
    if asked.kind == "switch":
        return click.option(spelling, is_flag=True, help=asked.help)
    return click.option(
        spelling,
        type=_TYPES.get(asked.kind),
        metavar=asked.metavar,
        help=asked.help,
        multiple=asked.several,
        required=required,
    )


def _argument(parameter: Parameter) -> Callable[[Function], Function]:
    asked = parameter.asked
    return click.argument(
        parameter.name,
        type=_TYPES.get(asked.kind),
        metavar=asked.metavar,
        nargs=-1 if asked.several or asked.kind == "text" else 1,
        required=parameter.is_required,
    )


def _value_of(parameter: Parameter, typed: Any) -> object:
    """Returns a field's value from what click made of it. A text needs no quotation marks."""
    if parameter.asked.kind == "text" and not parameter.is_a_flag:
        typed = " ".join(typed)
    parse = parameter.asked.parse
    if parse is None or typed is None:
        return typed
    return tuple(map(parse, typed)) if parameter.asked.several else parse(typed)


def write_and_confirm(console: Console, log: str, action: Action, as_json: bool) -> None:
    """Carries out an action on a log, and says what was written and what comes next."""
    written = write(log, action, console.attend_to)
    console.attend_to(written.after)
    if as_json:
        console.json(written_json(console.voice, written.after, len(written.before.log.events)))
    else:
        console.prose(confirmation(console.voice, written))
        if isinstance(action, Undo) and action.to is not None:
            console.prose(commands_to_retype(console.voice, written))
        console.prose(what_next(console.voice, written.after))
    news = set(written.news)
    console.findings([f for f in written.after.findings if f.is_error or f in news])
