"""`schema`: the public contract for logs and ruleset files."""

import click

from gravhund_cli.base.resources import SCHEMAS
from gravhund_cli.cli.command import command
from gravhund_cli.cli.console import Console


@command("schema", "schema event")
@click.argument("name", type=click.Choice(["event", "ruleset"], case_sensitive=False))
def schema(console: Console, name: str) -> None:
    """It is the very file that logs or rulesets are checked against."""
    console.binary((SCHEMAS / f"{name}.schema.json").read_bytes())
