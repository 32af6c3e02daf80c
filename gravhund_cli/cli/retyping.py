"""The command that is running, to be typed again with other flags."""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run


def this_command_with(*more: str | Message, **changed: Any) -> Run:
    """Returns the running command with `more` words at its end.

    `changed` gives some of its parameters other values, by their names. None leaves one out.
    """
    context = click.get_current_context()
    values = context.params | changed
    parameters = sorted(context.command.params, key=lambda each: isinstance(each, click.Option))
    file, *words = (
        word for each in parameters for word in _words(each, values.get(each.name or ""))
    )
    return Run(context.command.name or "", *words, *more, log=file)


def colours_to_fill_in(names: Iterable[str]) -> Iterator[str | Message]:
    """Yields a `--colour` flag for each of the players, with the colour left blank."""
    for name in dict.fromkeys(names):
        yield from ("--colour", Message("refusals.colour_of", name=name))


def _words(parameter: click.Parameter, value: object) -> Iterator[str]:
    flag = parameter.opts[:1] if isinstance(parameter, click.Option) else []
    if isinstance(value, bool):
        yield from flag if value else ()
    elif value is not None:
        for each in value if isinstance(value, tuple) else [value]:
            yield from (*flag, str(each))
