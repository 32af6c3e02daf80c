"""What every command shares: a console, `--lang`, an example, and errors as exit codes."""

from collections.abc import Callable

import click

from gravhund_cli.base.errors import GravhundError, Refusal, WrongUsage
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.language import chosen_language, language_option
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import read_game, replay_what_is_left
from gravhund_cli.log.reading import read_log

Function = Callable[..., None]

FILE = click.Path(readable=False)  # for completion alone: we word what is wrong with a file
COUNT = click.IntRange(0, MAX_NUMBER)

log_argument = click.argument("log", type=FILE)
paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=FILE)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
front_option = click.option("--front", type=COUNT, metavar="N", help="The field of the front paws.")
pieces_option = click.option("--pieces", type=COUNT, metavar="N", help="The dog's body pieces.")


class Command(click.Command):
    """Its function gets the console first."""

    writes = False
    allow_extra_args = True  # so that we can refuse them in the user's language

    def invoke(self, ctx: click.Context) -> None:
        assert self.callback
        console = Console(chosen_language(ctx))
        if log := ctx.params.get("log"):
            console.voice = console.voice.about(log)
        try:
            if ctx.args:
                raise WrongUsage("arguments.too_many", words=ctx.args[:5])
            ctx.invoke(self.callback, console, **ctx.params)
        except GravhundError as error:
            console.aside([console.voice.tell(error.message)])
            ctx.exit(error.exit_code)
        except MemoryError:
            console.warn("files.out_of_memory")
            ctx.exit(WrongUsage.exit_code)
        # After a write, 3 would claim that nothing was written, and invite a second try.
        is_lost = console.output_lost and not self.writes
        ctx.exit(Refusal.exit_code if is_lost else console.exit_code)


def command(name: str, *examples: str, writes: bool = False) -> Callable[[Function], Command]:
    def decorate(function: Function) -> Command:
        lines = "\n".join(f"  gravhund {example}" for example in examples)
        heading = "Examples" if len(examples) > 1 else "Example"
        made = click.command(name, cls=Command, epilog=f"\b\n{heading}:\n{lines}")(function)
        made.params.append(language_option())
        made.writes = writes
        return made

    return decorate


def open_game(console: Console, path: str) -> Game:
    """As much of the game as the log can vouch for."""
    return console.attend_to(replay_what_is_left(read_log(path)))


def open_whole_game(console: Console, path: str) -> Game:
    """For questions that a part of a game cannot answer."""
    return console.attend_to(read_game(path))
