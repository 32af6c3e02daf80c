"""Writes `commands.md` from `--help`. Run: python docs/generate_commands.py"""

from collections.abc import Iterator
from pathlib import Path

import click

from gravhund_cli.cli.main import cli

INTRODUCTION = """\
# Commands

Generated from `--help` by `python docs/generate_commands.py`. [Scripting](scripting.md) has the
exit codes and the JSON.

PLAYER is a name or a colour in any letter case, and `roed`, `blaa` and `groen` work. RULES is a
shipped ruleset's name, a ruleset file or a log. Where a log is only read, `-` is standard input.
"""


def sections(command: click.Command, parent: click.Context | None = None) -> Iterator[str]:
    settings = {**command.context_settings, "terminal_width": 88}
    context = click.Context(command, parent, command.name, **settings)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            subcommand = command.get_command(context, name)
            assert subcommand
            yield from sections(subcommand, context)


def reference() -> str:
    return "\n".join([INTRODUCTION, *sections(cli)])


if __name__ == "__main__":
    Path(__file__).with_name("commands.md").write_text(reference(), encoding="utf-8", newline="\n")
