"""A group of commands that keeps their order, and knows a near miss for one."""

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.spelling import nearest


class Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word, names = args[0], self.list_commands(ctx)
        if word not in names and not ctx.resilient_parsing:
            ask, near = f"{ctx.command_path} --help", nearest(word, names)
            raise WrongUsage("arguments.no_such_command", word=word, nearest=near, ask=ask)
        return super().resolve_command(ctx, args)
